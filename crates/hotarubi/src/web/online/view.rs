//! What the panel should show now.

use super::{Link, Online, Server, address, words};
use hotarubi_core::host::{Screen, Shell};
use hotarubi_rooms::protocol::Ranked;
use hotarubi_rooms::{Bout, Ending};

/// An element of `panel.html` is on show if all the words of its `data-if` are among the facts.
#[derive(Default, PartialEq)]
pub struct View {
    pub facts: Vec<&'static str>,
    /// For the elements with these `data-text`.
    pub texts: Vec<(&'static str, String)>,
    /// A sentence and an address.
    pub share: [String; 2],
}

impl View {
    fn note(&mut self, fact: &'static str, holds: bool) {
        self.facts.extend(holds.then_some(fact));
    }
}

fn fill(pattern: &str, values: [&str; 2]) -> String {
    pattern.split("{}").zip([values[0], values[1], ""]).flat_map(<[&str; 2]>::from).collect()
}

impl Online {
    pub(super) fn view(&self, shell: &Shell) -> View {
        let (mut view, is_open) = (View::default(), shell.screen() == Screen::Online);
        if !is_open && self.link.is_none() {
            return view;
        }
        view.facts.push(if is_open { "open" } else { "closed" });
        view.facts.push(match (&self.link, self.server) {
            _ if self.ranking.is_some() && is_open => "ranking",
            (Some(Link { room: None, .. }), _) => "queue",
            (Some(link), _) if link.session.seats[0].is_some() => "room",
            (Some(_), _) => "entering",
            (None, Server::On) => "home",
            (None, Server::Off) => "off",
            (None, _) => "asking",
        });
        view.facts.push(if self.identity.is_some() { "named" } else { "nameless" });
        view.note("previous", self.ranking.is_some_and(|ranking| ranking.0 > 1));
        view.note("next", self.ranking.is_some_and(|ranking| ranking.1));
        let own = self.identity.as_ref().map_or(words::GUEST.get(shell.language()), |identity| &identity.0);
        let message = self.message.unwrap_or_default().get(shell.language());
        view.texts = vec![("own", own.into()), ("message", message.into())];
        if let Some(link) = &self.link {
            self.view_link(link, shell, &mut view);
        }
        view
    }

    fn view_link(&self, Link { session, room, .. }: &Link, shell: &Shell, view: &mut View) {
        let (language, other) = (shell.language(), session.seats[1].as_ref());
        let code = room.map(|code| code.to_string()).unwrap_or_default();
        let rival =
            other.map_or(&self.rival, |seat| &seat.name).as_deref().unwrap_or(words::GUEST.get(language));
        let site = address(&format!("?game={}", shell.online_game().unwrap_or_default().0));
        let result =
            session.bout.filter(|_| !shell.is_in_match()).and_then(|bout| Some((bout, bout.ending?)));
        view.note("cut", !session.is_open());
        view.note("away", other.is_some_and(|seat| !seat.is_here));
        view.note("challenged", other.is_some_and(|seat| seat.is_ready) && !session.is_ready());
        view.facts.push(match other {
            _ if shell.is_in_match() => "fighting",
            None => "alone",
            Some(_) if session.is_ready() || result.is_none() => "ready",
            Some(_) => "unready",
        });
        view.note("idle", !shell.is_in_match());
        view.note("accompanied", other.is_some());
        view.note("inviting", other.is_none() && session.bout.is_none());
        view.note("sharing", result.is_some() || view.facts.contains(&"inviting"));
        view.share =
            [fill(words::INVITATION.get(language), [shell.title(), &code]), format!("{site}&room={code}")];
        if let Some((Bout { side, is_forfeit, ranked, .. }, ending)) = result {
            let (fact, sentence) = match ending {
                Ending::Winner(winner) if winner == usize::from(side) => ("won", words::WON),
                Ending::Winner(_) => ("lost", words::LOST),
                _ => ("drawn", words::DRAWN),
            };
            view.facts.extend([fact, "over"]);
            view.note("forfeit", is_forfeit);
            view.facts.extend(ranked.map(|ranked| match ranked {
                Ranked::Counted => "counted",
                Ranked::Unregistered => "unregistered",
                Ranked::DailyLimit => "daily-limit",
            }));
            let beaten = self.rival.as_deref().unwrap_or(rival);
            view.share = [fill(sentence.get(language), [shell.title(), beaten]), site];
        }
        view.texts.extend([("code", code), ("rival", rival.into())]);
    }
}
