//! Edits the text of an open entry, with the system's input method.

use hotarubi_shell::Shell;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{Ime, KeyEvent};
use winit::keyboard::{Key, NamedKey};
use winit::window::Window;

#[derive(Default)]
pub struct Editor {
    is_open: bool,
    before_caret: String,
    /// What the input method has yet to settle.
    unsettled: String,
    after_caret: String,
}

impl Editor {
    /// Opens and closes with the entry, and takes any text that the game has put there.
    pub fn follow(&mut self, shell: &mut Shell, window: &Window) {
        let typing = shell.typing();
        if self.is_open != typing.is_some() {
            *self = Self { is_open: typing.is_some(), ..Self::default() };
            window.set_ime_allowed(self.is_open);
        }
        let Some(typing) = typing else { return };
        let (corner, size) = (typing.area.min(), typing.area.size);
        window.set_ime_cursor_area(
            PhysicalPosition::new(corner.x, corner.y),
            PhysicalSize::new(size.x, size.y),
        );
        if self.unsettled.is_empty() && self.text() != *typing.line {
            let kept =
                typing.line.floor_char_boundary(typing.line.len().saturating_sub(self.after_caret.len()));
            self.before_caret = typing.line[..kept].into();
            self.after_caret = typing.line[kept..].into();
            self.tell(shell);
        }
    }

    pub fn key(&mut self, shell: &mut Shell, event: &KeyEvent) {
        if self.is_open && event.state.is_pressed() && self.unsettled.is_empty() {
            self.edit(&event.logical_key, event.text.as_deref().unwrap_or_default());
            self.tell(shell);
        }
    }

    pub fn input_method(&mut self, shell: &mut Shell, event: Ime) {
        match event {
            Ime::Preedit(text, _) => self.unsettled = text,
            Ime::Commit(text) => self.before_caret += &text,
            Ime::Enabled | Ime::Disabled => self.unsettled.clear(),
        }
        self.tell(shell);
    }

    fn edit(&mut self, key: &Key, text: &str) {
        let Self { before_caret: before, after_caret: after, .. } = self;
        let next = after.ceil_char_boundary(after.len().min(1));
        match key {
            Key::Named(NamedKey::Backspace) => _ = before.pop(),
            Key::Named(NamedKey::Delete) => after.replace_range(..next, ""),
            Key::Named(NamedKey::ArrowLeft) => after.insert_str(0, &String::from_iter(before.pop())),
            Key::Named(NamedKey::ArrowRight) => before.extend(after.drain(..next)),
            Key::Named(NamedKey::Home) => after.insert_str(0, &std::mem::take(before)),
            Key::Named(NamedKey::End) => before.push_str(&std::mem::take(after)),
            _ => before.extend(text.chars().filter(|letter| !letter.is_control())),
        }
    }

    fn text(&self) -> String {
        [&*self.before_caret, &self.unsettled, &self.after_caret].concat()
    }

    fn tell(&self, shell: &mut Shell) {
        let caret = self.before_caret.len() + self.unsettled.len();
        shell.set_typed(&self.text(), caret, self.before_caret.len()..caret);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_moves_and_deletes_by_whole_characters() {
        let mut editor = Editor::default();
        editor.edit(&Key::Dead(None), "蛍aé\r");
        let keys = [
            NamedKey::ArrowLeft,
            NamedKey::Backspace,
            NamedKey::Home,
            NamedKey::ArrowRight,
            NamedKey::Delete,
            NamedKey::Delete,
        ];
        let seen = keys.map(|key| {
            editor.edit(&Key::Named(key), "");
            format!("{}|{}", editor.before_caret, editor.after_caret)
        });
        assert_eq!(seen, ["蛍a|é", "蛍|é", "|蛍é", "蛍|é", "蛍|", "蛍|"]);
    }
}
