//! What the panel's buttons do.

use super::{Call, Effect, Online, State, words};
use hotarubi_rooms::Code;
use hotarubi_shell::Shell;

/// What is typed in the panel's fields.
#[derive(Clone, Default)]
pub struct Form {
    pub name: String,
    pub code: String,
}

/// A way to find an opponent.
#[derive(Clone, Copy)]
pub(super) enum Wish {
    Random,
    Invite,
    Join(Code),
}

impl Online {
    pub(super) fn act(&mut self, action: &str, form: &Form, shell: &mut Shell) {
        if !matches!(self.state, State::Off) {
            self.message = None;
        }
        self.read_identity(shell);
        let page = self.ranking.as_ref().map_or(0, |ranking| ranking.page);
        match action {
            "open" => shell.open_online(),
            "close" => {
                self.pending = None;
                if self.ranking.take().is_none() {
                    shell.close_online();
                }
            }
            "retry" => {
                self.message = None;
                self.check_server(shell);
            }
            "practise" => shell.start_mode(false),
            "register" => self.register(form, None, shell),
            "random" => self.register(form, Some(Wish::Random), shell),
            "create" => self.register(form, Some(Wish::Invite), shell),
            "join" => match code_in(&form.code) {
                Some(code) => self.register(form, Some(Wish::Join(code)), shell),
                None => self.message = Some(words::BAD_CODE),
            },
            "another" => {
                self.forget_unknown_key();
                self.enter_queue(shell);
            }
            "ready" => {
                if let State::Room(link, _) = &mut self.state {
                    link.session.ready();
                    link.session.check(self.now);
                }
            }
            "leave" => {
                self.forget_unknown_key();
                self.change_state(State::Home, shell);
            }
            "ranking" | "next" => self.call(Call::Ranking { page: page + 1 }, None),
            "previous" => self.call(Call::Ranking { page: page.saturating_sub(1) }, None),
            "copy" => self.effects.push(Effect::Copy),
            "copied" => self.message = Some(words::COPIED),
            _ => {}
        }
    }

    /// A name that is typed is meant to be played under, so it is taken before the wish is granted.
    fn register(&mut self, form: &Form, wish: Option<Wish>, shell: &mut Shell) {
        if self.identity.is_none() && (wish.is_none() || !form.name.trim().is_empty()) {
            let [first, second, _] = self.secrets(shell).map(u128::from_le_bytes);
            let key = format!("{first:032x}{second:032x}");
            self.call(Call::Register { name: form.name.clone(), key }, wish);
        } else if let Some(wish) = wish {
            self.grant(wish, shell);
        }
    }

    pub(super) fn grant(&mut self, wish: Wish, shell: &mut Shell) {
        match wish {
            Wish::Random => self.enter_queue(shell),
            Wish::Invite => self.call(Call::NewRoom, None),
            Wish::Join(code) => self.enter_room(code, false, shell),
        }
    }

    /// The stored key stays until another takes its place.
    fn forget_unknown_key(&mut self) {
        let State::Room(link, _) = &self.state else { return };
        let is_nameless = link.session.seats[0].as_ref().is_some_and(|own| own.name.is_none());
        if link.has_key
            && link.session.bout.is_some()
            && let Some((name, key)) = self.identity.take_if(|_| is_nameless)
        {
            self.unknown_key = Some(key);
            self.effects.push(Effect::Fill("name", name));
            self.message = Some(words::UNKNOWN_KEY);
        }
    }
}

/// A code as it was typed, or within an invitation that was pasted.
fn code_in(text: &str) -> Option<Code> {
    let Some((_, rest)) = text.rsplit_once("room=") else { return Code::parse(text) };
    Code::parse(rest.split(|letter: char| !letter.is_ascii_alphanumeric()).next()?)
}
