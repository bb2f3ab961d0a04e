//! The two screens that wait for a choice: the muster before a run, and each dawn's boons.

use super::ballot::Ballot;
use crate::parade::Viewpoint;
use crate::rules::boons::Boon;
use crate::rules::career::FOLKS;
use crate::rules::siege::{Phase, Siege};
use crate::show::art::LazyArt;
use crate::show::colors::{COIN, DIM, FRIEND, INK, LANTERN, PAPER, WARNING};
use crate::show::{company, hud, icons};
use crate::words;
use hotarubi_core::prelude::*;
use hotarubi_core::{Form, Restore, Ui};

/// Boons cannot be taken for this many ticks, so that a tap meant for the battle takes none.
const GRACE: u32 = 40;

#[derive(Default, Checksum, Restore)]
pub struct Cards {
    form: Form,
    moon: u8,
    folk: u8,
}

enum Choice {
    Moon(usize),
    Folk(usize),
    Begin,
    Boon(Boon),
}

pub fn boon_area(number: usize, screen: Vec2) -> Rect {
    let place = number as f32 - 1.0;
    if screen.y > screen.x {
        Rect::new(screen / 2.0 + vec2(0.0, 30.0 + 152.0 * place), vec2(490.0, 138.0))
    } else {
        Rect::new(screen / 2.0 + vec2(262.0 * place, 20.0), vec2(246.0, 216.0))
    }
}

pub fn begin_area(screen: Vec2) -> Rect {
    Rect::new(vec2(screen.x / 2.0, if screen.y > screen.x { 850.0 } else { 478.0 }), vec2(300.0, 60.0))
}

impl Cards {
    pub fn update(&mut self, siege: &mut Siege, tick: &mut Tick) {
        siege.clock += 1;
        let choice = match siege.phase {
            Phase::Dawn(offers) if tick.is_unattended() => Some(Choice::Boon(offers[0])),
            Phase::Muster if tick.is_unattended() => Some(Choice::Begin),
            _ if siege.clock < GRACE => None,
            _ => self.form.update(tick, |ui| self.show(siege, None, ui)),
        };
        match choice {
            Some(Choice::Moon(moon)) => return self.moon = moon as u8,
            Some(Choice::Folk(folk)) => return self.folk = folk as u8,
            Some(Choice::Begin) => siege.begin(self.moon, self.folk, tick.rng),
            Some(Choice::Boon(boon)) => siege.take(boon, tick.rng),
            None => return,
        }
        self.form = Form::default();
    }

    fn show(&self, siege: &Siege, art: Option<&LazyArt>, ui: &mut Ui) -> Option<Choice> {
        if let Phase::Dawn(offers) = siege.phase {
            boons(offers, siege, art, ui)
        } else {
            self.muster(siege, ui)
        }
    }

    fn muster(&self, siege: &Siege, ui: &mut Ui) -> Option<Choice> {
        let screen = ui.screen().size;
        let mut choice = ui.at(begin_area(screen)).button(words::BEGIN).then_some(Choice::Begin);
        let area = |row: usize, number: usize| {
            if screen.y > screen.x {
                let top = [210.0, 530.0][row] + 136.0 * (number / 2) as f32;
                Rect::new(vec2(screen.x / 2.0 + 256.0 * ((number % 2) as f32 - 0.5), top), vec2(246.0, 126.0))
            } else {
                let at = vec2(screen.x / 2.0 + 220.0 * (number as f32 - 1.5), [190.0, 350.0][row]);
                Rect::new(at, vec2(210.0, 116.0))
            }
        };
        for (moon, &(name, about)) in words::MOONS.iter().enumerate() {
            let (is_open, is_chosen) = (siege.career.has_moon(moon), usize::from(self.moon) == moon);
            if option(
                ui,
                area(0, moon),
                name,
                if is_open { about } else { words::WIN_FIRST },
                is_open,
                is_chosen,
                0,
            ) {
                choice = Some(Choice::Moon(moon));
            }
        }
        for (folk, &(name, about)) in words::FOLKS.iter().enumerate() {
            let (is_open, is_chosen) = (siege.career.has_folk(folk), usize::from(self.folk) == folk);
            let about = if is_open { about } else { words::OUTLAST_FIRST };
            if option(ui, area(1, folk), name, about, is_open, is_chosen, FOLKS[folk].needs) {
                choice = Some(Choice::Folk(folk));
            }
        }
        choice
    }
}

/// Takes a seat's vote, by the same cards.
pub fn vote(ballot: &mut Ballot, seat: usize, siege: &Siege, tick: &mut Tick) {
    if siege.clock >= GRACE
        && let Some(Choice::Boon(boon)) =
            ballot.forms[seat].update(tick, |ui| boons(ballot.offers, siege, None, ui))
    {
        ballot.votes[seat] = Some(boon);
    }
}

fn option(
    ui: &mut Ui,
    area: Rect,
    name: Phrase,
    about: Phrase,
    is_open: bool,
    is_chosen: bool,
    needs: u8,
) -> bool {
    let is_pressed = ui.at(area).enable(is_open).button("");
    if let Some(frame) = ui.frame() {
        if is_chosen {
            frame.rect(area.center, area.size - 8.0, LANTERN.alpha(0.2));
            frame.rect(area.center, area.size - 8.0, LANTERN).stroke(2.5);
        }
        let (top, width) = (vec2(area.center.x, area.min().y), area.size.x - 24.0);
        frame
            .text(top + vec2(0.0, 26.0), name)
            .size(21.0)
            .color(if is_open { PAPER } else { DIM })
            .bold()
            .center()
            .fit(width);
        frame.text(top + vec2(0.0, 56.0), about.with("n", &needs)).size(15.0).color(DIM).center().wrap(width);
    }
    is_pressed
}

fn boons(offers: [Boon; 3], siege: &Siege, art: Option<&LazyArt>, ui: &mut Ui) -> Option<Choice> {
    let (screen, mut choice) = (ui.screen().size, None);
    for (number, boon) in offers.into_iter().enumerate() {
        let area = boon_area(number, screen);
        if ui.at(area).button("") {
            choice = Some(Choice::Boon(boon));
        }
        let (Some(frame), Some(art)) = (ui.frame(), art) else { continue };
        let (name, about) = words::boon(boon);
        let (icon, title, width) = if frame.is_portrait() {
            (area.center - vec2(180.0, 0.0), area.center + vec2(55.0, -36.0), 340.0)
        } else {
            (area.center - vec2(0.0, 52.0), area.center + vec2(0.0, 16.0), 216.0)
        };
        frame.light(icon, 70.0, LANTERN.alpha(0.25));
        icons::boon(frame, art, boon, icon, 80.0);
        frame.text(title, name).size(24.0).color(LANTERN).bold().center().fit(width);
        let size = if frame.is_portrait() { 19.0 } else { 16.0 };
        frame.text(title + vec2(0.0, 32.0), about).size(size).color(PAPER).center().wrap(width);
        if siege.boons.rank(boon) > 0.0 && boon != Boon::Treasure {
            let rank = siege.boons.rank(boon) as u32;
            frame
                .text(vec2(area.max().x - 12.0, area.min().y + 18.0), words::TAKEN.with("n", &rank))
                .size(13.0)
                .color(COIN)
                .right();
        }
    }
    choice
}

pub fn draw(game: Viewpoint, frame: &mut Frame) {
    let (siege, screen) = (&game.siege, frame.screen());
    frame.rect(screen / 2.0, screen * 4.0, INK.alpha(0.66 * (siege.clock as f32 / 20.0).min(1.0)));
    let top = vec2(screen.x / 2.0, if frame.is_portrait() { 110.0 } else { 44.0 });
    if siege.phase == Phase::Muster {
        let at = vec2(top.x, 80.0);
        frame.text(at, words::MUSTER).size(32.0).color(PAPER).bold().center().fit(screen.x - 40.0);
    } else {
        frame
            .text(top, words::DAWN.with("n", &siege.number))
            .size(38.0)
            .color(PAPER)
            .bold()
            .center()
            .fit(screen.x - 40.0);
        let (news, mut at) = (siege.news, top + vec2(0.0, 40.0));
        let folk = news.new_folk.map_or(words::TITLE, |folk| words::FOLKS[usize::from(folk)].0);
        let seconds = Ballot::TICKS.saturating_sub(siege.clock).div_ceil(ticks(1.0));
        let lines = [
            (true, if game.party.is_shared { words::INCOME_AND_VOTE } else { words::INCOME }, COIN),
            (news.lost > 0, words::LOST, PAPER),
            (news.has_new_pass, words::NEW_PASS, WARNING),
            (news.new_folk.is_some(), words::UNLOCKED, FRIEND),
        ];
        for (_, line, color) in lines.into_iter().filter(|line| line.0) {
            let line = line
                .with("coins", &news.income)
                .with("n", &news.lost)
                .with("name", &folk)
                .with("seconds", &seconds);
            frame.text(at, line).size(18.0).color(color).center().fit(screen.x - 30.0);
            at.y += if frame.is_portrait() { 30.0 } else { 23.0 };
        }
        let below = boon_area(2, screen).max().y;
        let forecast = Rect::new(vec2(top.x, below + 44.0), vec2(490.0, 46.0));
        hud::forecast(game, frame, forecast, 1.2);
        hud::star_advice(game, frame, Rect::new(forecast.center + vec2(0.0, 58.0), vec2(490.0, 60.0)), 1.2);
    }
    match &game.party.ballot {
        Some(ballot) => draw_ballot(game, ballot, frame),
        None => game.cards.form.draw(frame, |ui| game.cards.show(siege, Some(&game.art), ui)),
    }
}

/// The cards, each with the names of those who have voted for it.
fn draw_ballot(game: Viewpoint, ballot: &Ballot, frame: &mut Frame) {
    ballot.forms[game.seat].draw(frame, |ui| boons(ballot.offers, &game.siege, Some(&game.art), ui));
    for (number, boon) in ballot.offers.into_iter().enumerate() {
        let mut at = boon_area(number, frame.screen()).min() + vec2(30.0, 4.0);
        for (seat, _) in ballot.votes.iter().enumerate().filter(|&(_, &vote)| vote == Some(boon)) {
            company::badge(seat, at, 1.4, frame);
            at.x += 42.0;
        }
    }
}
