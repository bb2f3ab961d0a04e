//! What a screen's items come to at the moment, and the widget for each.

use super::choice::{Choice, Go, Setting};
use super::layout::Layout;
use super::paint;
use super::setting;
use super::words;
use crate::devices::Device;
use crate::host::Screen;
use crate::play::{Context, Session};
use hotarubi_core::host::{Purpose, Sequel, Status};
use hotarubi_core::{MenuItem, Outcome, Phrase, Screen as Name, Ui};
use std::ops::Deref;

/// More than a screen of buttons could be used with.
const MAX_OFFERS: usize = 64;

/// What a screen knows that decides its items.
#[derive(Clone, Copy)]
pub struct Standing {
    pub name: Name,
    /// The screen under any dialogs.
    pub stage: Screen,
    pub can_continue: bool,
    pub has_best_recording: bool,
    pub is_new_best: bool,
}

impl Standing {
    pub const fn new(name: Name, stage: Screen) -> Self {
        Self { name, stage, can_continue: false, has_best_recording: false, is_new_best: false }
    }

    /// A game that hides the button loses its shortcut too.
    pub fn has_retry(&self, cx: &Context) -> bool {
        self.items(cx).iter().any(|item| item.purpose == Purpose::Retry)
    }

    /// The game's, or else the engine's.
    pub fn items<'a>(&self, cx: &'a Context) -> &'a [MenuItem] {
        use MenuItem as I;
        match (cx.session.spec.items.iter().find(|own| own.0 == self.name), self.name) {
            (Some((_, own)), _) => own,
            (None, Name::Title) => &[I::CONTINUE, I::MODES, I::PICK, I::BOARDS, I::SETTINGS, I::ALL_GAMES],
            (None, Name::Pause) => &[I::RESUME, I::RETRY, I::SETTINGS, I::TITLE, I::ALL_GAMES],
            (None, Name::Result) => {
                &[I::NEXT, I::RETRY, I::WATCH, I::DOWNLOAD, I::BOARDS, I::TITLE, I::ALL_GAMES]
            }
            (None, Name::Settings) => &[
                I::EFFECTS,
                I::MUSIC,
                I::SHAKE,
                I::FLASHES,
                I::LANGUAGE,
                I::DIALS,
                I::CONTROLS,
                I::SAVES,
                I::BACK,
            ],
            (None, _) => &[I::BACK],
        }
    }
}

/// One widget's worth.
#[derive(Clone, Copy)]
pub struct Offer {
    pub choice: Choice,
    pub label: Phrase,
    /// The index of an action that is pressed first.
    pub press: Option<u8>,
}

impl Offer {
    pub fn new(choice: Choice, label: Phrase) -> Self {
        Self { choice, label, press: None }
    }

    pub fn is_button(&self) -> bool {
        !matches!(self.choice, Choice::Set(..))
    }
}

impl From<Choice> for Offer {
    fn from(choice: Choice) -> Self {
        Self::new(choice, Phrase::default())
    }
}

impl From<Go> for Offer {
    fn from(go: Go) -> Self {
        Choice::Go(go).into()
    }
}

pub struct Offers {
    all: [Offer; MAX_OFFERS],
    count: usize,
}

impl Deref for Offers {
    type Target = [Offer];

    fn deref(&self) -> &[Offer] {
        &self.all[..self.count]
    }
}

impl Offers {
    /// Those of a screen's own items.
    pub fn on(cx: &Context, standing: Standing) -> Self {
        Self::of(cx, standing, standing.items(cx))
    }

    pub fn of(cx: &Context, standing: Standing, items: &[MenuItem]) -> Self {
        let mut offers = Self { all: [Choice::Mute.into(); MAX_OFFERS], count: 0 };
        let can_press = standing.stage == Screen::Paused && cx.session.run.is_live();
        for item in items.iter().filter(|item| item.action.is_none() || can_press) {
            let press = item.action.map(|action| action.index_in(&cx.session.spec.actions));
            expand(cx, standing, item.purpose, &mut |choice, label| {
                if let Some(place) = offers.all.get_mut(offers.count) {
                    *place = Offer { choice, label: item.label.unwrap_or(label), press };
                    offers.count += 1;
                }
            });
        }
        offers
    }
}

fn expand(cx: &Context, standing: Standing, purpose: Purpose, add: &mut dyn FnMut(Choice, Phrase)) {
    let (Session { spec, run, .. }, Standing { stage, name, .. }) = (&cx.session, standing);
    let (has_run, is_result) = (matches!(stage, Screen::Paused | Screen::Finished), name == Name::Result);
    let set = |setting| Choice::Set(setting, 0);
    let (choice, label) = match purpose {
        Purpose::Continue if standing.can_continue => (Choice::Go(Go::Continue), words::CONTINUE),
        Purpose::Modes | Purpose::Mode(_) => {
            for (index, mode) in spec.modes.iter().enumerate() {
                if purpose == Purpose::Modes || purpose == Purpose::Mode(mode.name) {
                    add(Choice::Go(Go::Play(index)), mode.label);
                }
            }
            return;
        }
        Purpose::Pick => match &spec.loads.pick {
            Some(pick) if pick.load.status() == Status::Ready => {
                (Choice::Unpick, Phrase::new("REMOVE MY FILE", "ファイルをはずす"))
            }
            Some(pick) => (Choice::Pick, pick.label),
            None => return,
        },
        Purpose::Resume if stage == Screen::Paused => {
            (Choice::Go(Go::Resume), Phrase::new("RESUME", "つづける"))
        }
        Purpose::Retry if has_run => (Choice::Go(Go::Play(run.mode_index())), words::RETRY),
        Purpose::Next if has_run && run.outcome() == Outcome::Won => {
            let Some(next) = spec.sequel_of(run.mode_index()) else { return };
            let is_stage = run.chosen_mode().sequel == Some(Sequel::Next);
            let label = if is_stage {
                Phrase::new("NEXT STAGE", "次のステージ")
            } else {
                spec.modes[next].label
            };
            (Choice::Go(Go::Play(next)), label)
        }
        Purpose::Watch if is_result && run.is_replay() => {
            (Choice::Go(Go::Watch), Phrase::new("WATCH AGAIN", "もう一度見る"))
        }
        Purpose::Watch if standing.has_best_recording => {
            (Choice::WatchBest, Phrase::new("WATCH BEST", "ベストを再生"))
        }
        Purpose::Download if standing.has_best_recording => {
            (Choice::DownloadBest, Phrase::new("DOWNLOAD BEST", "ベストを保存"))
        }
        Purpose::Boards if cx.has_network && spec.boards_accept.is_some() => {
            (Choice::Go(Go::Boards), Phrase::new("BOARDS", "スコアボード"))
        }
        Purpose::Title if has_run => (Choice::Go(Go::Title), words::TITLE),
        Purpose::AllGames if cx.catalog.lobby.is_some() => (Choice::Go(Go::Lobby), words::ALL_GAMES),
        Purpose::Settings => (Choice::Go(Go::Settings), words::SETTINGS),
        Purpose::Controls if cx.game.is_some() && cx.hands.device != Device::Touch => {
            (Choice::Go(Go::Controls), words::CONTROLS)
        }
        Purpose::Saves if cx.game.is_some() && !spec.slot_kinds.0.is_empty() => {
            (Choice::Go(Go::Saves), words::SAVES)
        }
        Purpose::Back if matches!(name, Name::Settings | Name::Own(_)) => (Choice::Go(Go::Back), words::BACK),
        Purpose::Open(name) if spec.own_screen(Name::Own(name)).is_some() => {
            (Choice::Go(Go::Open(name)), name.into())
        }
        Purpose::Effects => (set(Setting::Effects), Phrase::new("Sound effects", "効果音")),
        Purpose::Music => (set(Setting::Music), Phrase::new("Music", "音楽")),
        Purpose::Shake => (set(Setting::Shake), Phrase::new("Screen shake", "画面の揺れ")),
        Purpose::Flashes => (set(Setting::Flashes), Phrase::new("Flashes", "フラッシュ")),
        Purpose::Language => (set(Setting::Language), Phrase::new("Language / 言語", "言語 / Language")),
        Purpose::Dials => {
            return spec
                .dials
                .iter()
                .enumerate()
                .for_each(|(index, dial)| add(set(Setting::Dial(index)), dial.label));
        }
        Purpose::Mute => (Choice::Mute, Phrase::default()),
        Purpose::FullScreen if !cx.system.lacks_full_screen => (Choice::FullScreen, Phrase::default()),
        _ => return,
    };
    add(choice, label);
}

/// Places its widget, and puts in `chosen` what is done to that.
pub fn show(cx: &Context, ui: &mut Ui, offer: Offer, chosen: &mut Option<Offer>) {
    if let Choice::Set(setting, _) = offer.choice {
        if let Some(value) = setting::show(cx, ui, setting, offer.label) {
            *chosen = Some(Choice::Set(setting, value).into());
        }
        return;
    }
    if ui.button(offer.label) {
        *chosen = Some(offer);
    }
    let (area, unit) = (ui.last_area(), ui.screen().size.min_element() / 540.0);
    match (ui.frame(), offer.choice) {
        _ if offer.label != Phrase::default() => {}
        (Some(frame), Choice::Mute) => paint::speaker(frame, area, unit, cx.settings.muted),
        (Some(frame), Choice::FullScreen) => paint::corners(frame, area, unit),
        _ => {}
    }
}

/// Side by side, in the next cell.
pub fn show_row(cx: &Context, ui: &mut Ui, offers: &[Offer], chosen: &mut Option<Offer>) {
    ui.row(offers.len(), |ui| offers.iter().for_each(|&offer| show(cx, ui, offer, chosen)));
}

/// Mute and full screen.
pub fn show_corner(cx: &Context, ui: &mut Ui, chosen: &mut Option<Offer>) {
    let offers =
        &[Choice::Mute.into(), Choice::FullScreen.into()][..if cx.system.lacks_full_screen { 1 } else { 2 }];
    show_row(cx, ui.at(Layout::of(cx).corner(offers.len())), offers, chosen);
}
