//! A run as a snapshot, and the way back to one.

use super::playback::Playback;
use super::run::{Run, State};
use crate::game::{Config, Game, Restorer};
use crate::state::{Restore, RestoreError, Snapshot, StateReader, StateWriter};
use std::any::{Any, TypeId};

const OF_A_RUN: &str = "a restorer is handed a run of its own game";

impl Config {
    /// Lets the engine take snapshots of `G`, the game, which derives [`Restore`]. Then continuing a run, seeking in a
    /// replay and stepping back start from a nearby tick. Without it they play the run again from its first.
    pub fn restore<G: Game + Restore>(mut self) -> Self {
        self.0.restorer = Some(Restorer {
            game: TypeId::of::<G>(),
            take: |run, snapshot| {
                let store = |game: &dyn Any, out: &mut StateWriter| {
                    game.downcast_ref::<G>().expect(OF_A_RUN).store(out)
                };
                take(run.downcast_ref().expect(OF_A_RUN), store, snapshot);
            },
            restore: |run, snapshot| {
                let fill = |game: &mut dyn Any, from: &mut StateReader| {
                    game.downcast_mut::<G>().expect(OF_A_RUN).restore(from)
                };
                restore(run.downcast_mut().expect(OF_A_RUN), fill, snapshot)
            },
        });
        self
    }
}

impl Run {
    /// Makes `snapshot` a copy of the run: its game, random numbers, input, bot, saves and recording. The game must have
    /// called [`Config::restore`].
    pub fn snapshot(&self, snapshot: &mut Snapshot) -> Result<(), RestoreError> {
        (self.spec().restorer.ok_or(RestoreError::NotRestorable)?.take)(self, snapshot);
        Ok(())
    }

    /// Returns to a snapshot of this run, or of one with the same [`Start`](crate::Start).
    ///
    /// Ticks that it then runs a second time make no effects, sounds, saves or messages, until their input is other than
    /// it was. A snapshot of another run changes nothing; after any other error the run is back at its start.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError> {
        (self.spec().restorer.ok_or(RestoreError::NotRestorable)?.restore)(self, snapshot)
    }
}

fn take(run: &Run, store_game: fn(&dyn Any, &mut StateWriter), snapshot: &mut Snapshot) {
    let (state, checksum) = (&run.state, run.checksum());
    snapshot.write(|out| {
        {
            let tape = run.black_box.tape();
            (tape.origin(), state.ticks, checksum).store(out);
            tape.journal.store(out);
        }
        state.rng.store(out);
        state.input.store(out);
        state.queue.store(out);
        let seats = run.chosen_mode().seats;
        state.bots[..seats.max(1).into()].iter().for_each(|bot| bot.store(out));
        if seats > 0 {
            state.input.present().store(out);
        }
        state.ledger.store(out);
        state.claimed.store(out);
        run.effects.audio.music.0.store(out);
        store_game(state.loaded.any(), out);
    });
}

fn restore(
    run: &mut Run,
    fill_game: fn(&mut dyn Any, &mut StateReader),
    snapshot: &Snapshot,
) -> Result<(), RestoreError> {
    let mut expected = None;
    let result = snapshot.read(|from| {
        let mut tape = run.black_box.tape();
        let header = <(u64, u32, u64)>::rebuild(from);
        let Some((_, ticks, checksum)) =
            header.filter(|header| header.0 == tape.origin() && header.1 < 1 << 31)
        else {
            return;
        };
        expected = Some(checksum);
        tape.journal.restore(from, run.state.ticks);
        tape.ticks = ticks;
        drop(tape);
        let seats = run.chosen_mode().seats;
        let State { loaded, rng, input, queue, bots, ledger, claimed, .. } = &mut run.state;
        rng.restore(from);
        input.restore(from);
        queue.restore(from);
        bots[..seats.max(1).into()].iter_mut().for_each(|bot| bot.restore(from));
        if seats > 0 {
            input.set_present(u8::rebuild(from).unwrap_or(0));
        }
        ledger.restore(from);
        claimed.restore(from);
        run.effects.audio.music.0.restore(from);
        fill_game(loaded.any_mut(), from);
        run.state.ticks = ticks;
    });
    let expected = expected.ok_or(RestoreError::OtherRun)?;
    let result = result.and_then(|()| {
        if run.checksum() == expected {
            Ok(())
        } else {
            Err(RestoreError::Mismatch("the run's own checksum"))
        }
    });
    if result.is_err() {
        // Not by `Game::restart`, which may trust what it finds.
        run.rebuild();
        return result;
    }
    run.playback.iter_mut().for_each(Playback::rewind);
    run.idle_ticks = 0;
    run.edition.changes += 1;
    run.sent.clear();
    run.typing = None;
    run.effects.audio.begin_tick();
    run.effects.audio.music.1 = 0.0;
    Ok(())
}
