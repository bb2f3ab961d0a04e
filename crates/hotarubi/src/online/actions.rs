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

/// A way to find others.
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
            "register" => self.register(form, None, shell),
            "copied" => self.message = Some(words::COPIED),
            _ if self.board.is_some() => self.act_on_board(action, shell),
            "retry" => {
                self.message = None;
                self.check_server(shell);
            }
            "practise" => shell.start_mode(false),
            "settings" => shell.open_settings(),
            "start" => self.start_run(None),
            "start-daily" => {
                if let Some(mode) = self.together {
                    self.call(Call::board(shell.spec(), mode, true, 1), None);
                }
            }
            "download" => {
                if let State::Room(_, visit) = &self.state
                    && let Some(run) = visit.outing.recording(shell)
                {
                    let name = format!("{}-{}-{}.hotarubi", run.game(), run.mode_name(), visit.code);
                    self.effects.push(Effect::Download(name, run.to_bytes()));
                }
            }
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
            _ => {}
        }
    }

    pub(super) fn start_run(&mut self, seed: Option<u64>) {
        if let State::Room(link, _) = &mut self.state {
            link.session.party.start(seed);
            link.session.check(self.now);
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
            Wish::Invite => {
                let spec = shell.spec();
                self.call(Call::NewRoom(self.together.map(|mode| (spec.id, spec.modes[mode].name))), None);
            }
            Wish::Join(code) => self.enter_room(code, false, shell),
        }
    }

    /// A room that has been there for a while would have found the key's name.
    fn forget_unknown_key(&mut self) {
        let State::Room(link, _) = &self.state else { return };
        let is_nameless = link.session.seats[0].as_ref().is_some_and(|own| own.name.is_none());
        if link.has_key && link.session.bout.is_some() && is_nameless {
            self.forget_key();
        }
    }

    /// The stored one stays until another takes its place.
    pub(super) fn forget_key(&mut self) {
        if let Some((name, key)) = self.identity.take() {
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
