//! A run that is played together with others. Its own ticks are the confirmed ones, which alone are recorded and save.
//! A second run may go ahead of it on a guess, and is then the one that is drawn. None of this is a stable interface.

use super::run::{Run, Shared};
use super::start::Start;
use crate::effects::Echoes;
use crate::input::{Bot, Event, MAX_ACTIONS, MAX_DIALS, Queue};
use crate::state::{RestoreError, Snapshot};
use hotarubi_synth::Sound;

/// Sounds kept from one frame's ticks.
const MAX_SOUNDS: usize = 256;

#[doc(hidden)]
impl Run {
    /// Makes a new run that of the player in `seat`. Their devices then fill a queue apart, as the first player's.
    pub fn share(&mut self, seat: u8) {
        self.play_as(seat.into());
        self.effects.echoes = Some(Box::new(Echoes::new()));
        self.shared = Some(Box::new(Shared {
            own_input: Queue::default(),
            ahead: None,
            is_ahead: false,
            copy: Snapshot::default(),
            sounds: Vec::with_capacity(MAX_SOUNDS),
            blend: 1.0,
            is_joining: true,
        }));
    }

    pub fn shared(&self) -> Option<&Shared> {
        self.shared.as_deref()
    }

    pub fn shared_mut(&mut self) -> Option<&mut Shared> {
        self.shared.as_deref_mut()
    }

    /// One of the first player's events as `seat` made it, or `None` if no device could have.
    pub fn claim_event(&self, event: Event, seat: u8) -> Option<Event> {
        let same: [u8; MAX_ACTIONS] = std::array::from_fn(|index| index as u8);
        let (actions, dials) = (self.spec().actions.len(), self.spec().dials.len().min(MAX_DIALS));
        if matches!(event, Event::Message(_) | Event::Presence { .. }) {
            return None;
        }
        event.of_player(seat).renumbered(&same[..actions], &same[..dials])
    }

    /// Runs a tick whose input is final. Each second it gives the checksum.
    pub fn step_confirmed(&mut self, events: &[Event]) -> Option<u64> {
        self.step_with(events);
        if let Some(shared) = &mut self.shared {
            keep_sounds(&mut shared.sounds, &self.effects.audio.sounds);
        }
        self.last_check.filter(|&(tick, _)| tick == self.ticks()).map(|(_, checksum)| checksum)
    }

    fn step_with(&mut self, events: &[Event]) {
        for &event in events {
            self.state.queue.push_every(event);
        }
        self.step();
    }

    /// Builds the second run, which takes as long as any set-up.
    pub fn prepare_ahead(&mut self) {
        if let Some(shared) = self.shared.as_mut().filter(|shared| shared.ahead.is_none()) {
            let start = Start::new(self.origin.seed).mode(self.cartridge.spec.modes[self.origin.mode].name);
            let mut ahead = Run::new(&self.cartridge, start);
            ahead.player = self.player;
            shared.ahead = Some(ahead);
        }
    }

    /// Takes the second run back to the last confirmed tick, and shows it from now on.
    pub fn rewind_ahead(&mut self) -> Result<(), RestoreError> {
        let Some(mut shared) = self.shared.take() else { return Ok(()) };
        let copied = match &mut shared.ahead {
            Some(ahead) => self.snapshot(&mut shared.copy).and_then(|()| ahead.restore(&shared.copy)),
            None => Err(RestoreError::NotRestorable),
        };
        shared.is_ahead = copied.is_ok();
        self.shared = Some(shared);
        copied
    }

    /// Runs a tick of it. Both make their effects in one place, so that each is made once.
    pub fn step_ahead(&mut self, events: &[Event]) {
        let Some(Shared { ahead: Some(ahead), sounds, .. }) = self.shared.as_deref_mut() else { return };
        std::mem::swap(&mut self.effects, &mut ahead.effects);
        ahead.step_with(events);
        std::mem::swap(&mut self.effects, &mut ahead.effects);
        keep_sounds(sounds, &self.effects.audio.sounds);
    }

    /// A bot for [`ask_bot`](Self::ask_bot).
    pub fn new_bot(&self) -> Bot {
        Bot::new(&self.spec().actions, self.spec().bot_reaction)
    }

    /// Lets it stand in for the player's devices for a tick, going by what they are shown.
    pub fn ask_bot(&mut self, bot: &mut Bot) {
        let Some(mut shared) = self.shared.take() else { return };
        let Shared { own_input, ahead, is_ahead, .. } = &mut *shared;
        let shown = ahead.as_ref().filter(|_| *is_ahead).unwrap_or(self);
        bot.player = self.player;
        let screen = shown.screen();
        bot.play(screen, &mut |event| _ = own_input.push(event), |bot| shown.state.loaded.game().bot(bot));
        self.shared = Some(shared);
    }
}

fn keep_sounds(kept: &mut Vec<Sound>, heard: &[Sound]) {
    kept.extend(heard.iter().take(MAX_SOUNDS - kept.len()));
}
