//! Takes a run that is being played back to another tick, over as many frames as that needs.

use super::context::Context;
use super::session::Session;

/// A frame gives it this many seconds, and no more than this many ticks.
const SECONDS_A_FRAME: f64 = 0.03;
const TICKS_A_FRAME: u32 = 3_600;

#[derive(Default)]
pub struct Seek {
    /// The tick that is wanted, until the run is there.
    pub target: Option<u32>,
}

impl Seek {
    /// The tick that the run is at, or on its way to.
    pub fn place(&self, cx: &Context) -> u32 {
        self.target.unwrap_or(cx.session.run.ticks())
    }

    /// Does a frame's share, and says whether the run has yet to arrive.
    pub fn advance(&mut self, cx: &mut Context) -> bool {
        let Some(target) = self.target else { return false };
        let Session { run, history, .. } = &mut cx.session;
        history.approach(run, target);
        if hurry(cx, target, true) {
            self.target = None;
        }
        self.target.is_some()
    }
}

/// Runs ticks in silence for a frame's share, and says whether the run has reached `target` or its end.
pub fn hurry(cx: &mut Context, target: u32, keeps_history: bool) -> bool {
    let (Session { run, history, .. }, stopwatch) = (&mut cx.session, &cx.inspector.stopwatch);
    let (deadline, last) = (stopwatch() + SECONDS_A_FRAME, target.min(run.ticks() + TICKS_A_FRAME));
    while run.ticks() < last && !run.is_over() {
        run.skip_tick();
        if keeps_history {
            history.note(run);
        }
        if stopwatch() > deadline {
            break;
        }
    }
    run.ticks() >= target || run.is_over()
}
