//! What the panel should show now.

use super::link::Link;
use super::visit::{Company, Visit};
use super::{Online, Row, State, words};
use hotarubi_rooms::protocol::Ranked;
use hotarubi_rooms::{Bout, Ending};
use hotarubi_shell::{Screen, Shell};

/// An element of `panel.html` is on show if all the words of its `data-if` are among the facts.
#[derive(Default, PartialEq)]
pub struct View {
    /// The first says whether the panel is open, and the second names its screen.
    pub facts: Vec<&'static str>,
    /// For the elements with these `data-text`.
    pub texts: Vec<(&'static str, String)>,
    /// A sentence, and the query of an address on the game's page.
    pub share: [String; 2],
    pub rows: Vec<Row>,
}

impl View {
    pub fn has(&self, fact: &str) -> bool {
        self.facts.contains(&fact)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.texts.iter().find(|(own, _)| *own == name).map(|(_, text)| text.as_str())
    }

    pub(super) fn note(&mut self, fact: &'static str, holds: bool) {
        if holds {
            self.facts.push(fact);
        }
    }
}

pub(super) fn fill(pattern: &str, values: [&str; 2]) -> String {
    pattern.split("{}").zip([values[0], values[1], ""]).flat_map(<[&str; 2]>::from).collect()
}

impl Online {
    pub fn view(&self, shell: &Shell) -> View {
        let (mut view, is_open) = (View::default(), shell.screen() == Screen::Online);
        let screen = match &self.state {
            _ if self.board.is_some() && is_open => "board",
            State::Idle => return view,
            _ if self.ranking.is_some() && is_open => "ranking",
            State::Checking => "asking",
            State::Off => "off",
            State::Home => "home",
            State::Queue(_) => "queue",
            State::Room(link, _) if link.session.party.roster.is_some() => "party",
            State::Room(link, _) if link.session.seats[0].is_some() => "room",
            State::Room(..) => "entering",
        };
        view.facts = vec![if is_open { "open" } else { "closed" }, screen];
        view.facts.push(if self.identity.is_some() { "named" } else { "nameless" });
        view.facts.push(if self.together.is_some() { "together" } else { "duel" });
        view.note("sending", self.uploads.is_sending());
        view.note("busy", self.pending.is_some() && screen != "asking");
        if let Some(ranking) = &self.ranking {
            view.note("previous", ranking.page > 1);
            view.note("next", ranking.has_more);
            view.rows.clone_from(&ranking.rows);
        }
        let own = self.identity.as_ref().map_or(shell.locale().say(words::GUEST), |(name, _)| name);
        let message = shell.locale().say(self.message.unwrap_or_default());
        view.texts = vec![("own", own.into()), ("message", message.into())];
        if let State::Queue(link) | State::Room(link, _) = &self.state {
            view.facts.push(if link.is_cut() { "cut" } else { "connected" });
            view.facts.push(if shell.is_in_match() { "fighting" } else { "idle" });
        }
        match (&self.board, &self.state) {
            (Some(board), _) => board.view(shell, &mut view),
            (None, State::Room(link, visit)) if screen == "party" => {
                visit.outing.view(&link.session.party, visit.code.to_string(), shell, &mut view)
            }
            (None, State::Room(link, visit)) => view_room(link, visit, shell, &mut view),
            (None, _) => {}
        }
        view
    }
}

fn view_room(Link { session, .. }: &Link, visit: &Visit, shell: &Shell, view: &mut View) {
    let (locale, other) = (shell.locale(), session.seats[1].as_ref());
    let guest = locale.say(words::GUEST);
    let rival = other.map_or(&visit.rival, |seat| &seat.name).as_deref().unwrap_or(guest);
    let (code, site) =
        (visit.code.to_string(), format!("?game={}", shell.online_game().unwrap_or_default().0));
    view.note("away", other.is_some_and(|seat| !seat.is_here));
    view.note("accompanied", other.is_some());
    view.share = [fill(locale.say(words::INVITATION), [shell.title(), &code]), format!("{site}&room={code}")];
    view.texts.extend([("code", code), ("rival", rival.into())]);
    if shell.is_in_match() {
        return;
    }
    view.facts.extend_from_slice(match visit.company {
        Company::Alone => &["alone"],
        Company::Awaited => &["ready"],
        Company::Resting => &["unready"],
        Company::Challenging => &["unready", "challenged"],
        Company::Gone => &["gone"],
        Company::Silent => &["silent"],
    });
    view.note("random", visit.is_random && (session.bout.is_some() || visit.company != Company::Awaited));
    let Some(Bout { side, is_forfeit, ranked, ending: Some(ending), .. }) =
        session.bout.filter(|_| !visit.has_newcomer)
    else {
        if visit.company == Company::Alone {
            view.facts.extend(["inviting", "sharing"]);
        }
        return;
    };
    let (fact, sentence) = match ending {
        Ending::Winner(winner) if winner == usize::from(side) => ("won", words::WON),
        Ending::Winner(_) => ("lost", words::LOST),
        _ => ("drawn", words::DRAWN),
    };
    view.facts.extend([fact, "over", "sharing"]);
    view.note("forfeit", is_forfeit);
    view.facts.extend(ranked.map(|ranked| match ranked {
        Ranked::Counted => "counted",
        Ranked::Unregistered => "unregistered",
        Ranked::DailyLimit => "daily-limit",
    }));
    view.share = [fill(locale.say(sentence), [shell.title(), visit.rival.as_deref().unwrap_or(rival)]), site];
}
