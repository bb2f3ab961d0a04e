//! The screens that are open, each over the last.

use crate::host::Screen;
use crate::play::Context;
use crate::screens::Page;

/// It is never empty. Dialogs lie on top, and the screen under them all is the *stage*, which runs the game.
pub struct Stack(Vec<Box<dyn Page>>);

fn is_dialog(screen: Screen) -> bool {
    matches!(screen, Screen::Settings | Screen::Controls | Screen::Saves | Screen::Own | Screen::Online)
}

impl Stack {
    pub fn new(first: Box<dyn Page>) -> Self {
        Self(vec![first])
    }

    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn top(&self) -> &dyn Page {
        &*self.0[self.0.len() - 1]
    }

    pub fn top_mut(&mut self) -> &mut dyn Page {
        let top = self.0.len() - 1;
        &mut *self.0[top]
    }

    fn stage_index(&self) -> usize {
        self.0.iter().rposition(|page| !is_dialog(page.screen())).unwrap_or(0)
    }

    pub fn stage(&self) -> &dyn Page {
        &*self.0[self.stage_index()]
    }

    pub fn stage_mut(&mut self) -> &mut dyn Page {
        let stage = self.stage_index();
        &mut *self.0[stage]
    }

    /// Replaces all but the dialogs.
    pub fn set_stage(&mut self, page: Box<dyn Page>) {
        self.0.drain(..self.stage_index());
        self.0[0] = page;
    }

    /// Puts a screen over the stage, and under any dialog.
    pub fn cover_stage(&mut self, page: Box<dyn Page>) {
        self.0.insert(self.stage_index() + 1, page);
    }

    pub fn reload(&mut self, cx: &mut Context) {
        self.0.iter_mut().for_each(|page| page.reload(cx));
    }

    pub fn push(&mut self, page: Box<dyn Page>) {
        self.0.push(page);
    }

    pub fn pop(&mut self, cx: &mut Context) {
        self.0.pop();
        self.top_mut().uncover(cx);
    }

    pub fn close_dialogs(&mut self, cx: &mut Context) {
        while is_dialog(self.top().screen()) {
            self.pop(cx);
        }
    }
}
