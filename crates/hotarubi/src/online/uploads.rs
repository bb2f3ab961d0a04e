//! Sends the runs that wait for the boards, one at a time. A run is dropped only when the server has listed it, or said
//! that it never will. Times are milliseconds.

use super::calls::{Call, Failure, Reply};
use super::{Effect, Online, words};
use hotarubi_core::Recording;
use hotarubi_shell::Shell;

const FIRST_PAUSE: u64 = 5_000;
const LONGEST_PAUSE: u64 = 300_000;

#[derive(Default)]
pub struct Uploads {
    /// The number of its call, where it is kept, and the run.
    sending: Option<(u32, String, Recording)>,
    /// When to look for a run to send. `None` until something has changed.
    look_at: Option<u64>,
    pause: u64,
}

impl Uploads {
    /// There may be a new run, name or game.
    pub fn wake(&mut self) {
        self.look_at = Some(0);
        self.pause = 0;
    }

    pub fn is_sending(&self) -> bool {
        self.sending.is_some()
    }

    pub fn awaits(&self, call: u32) -> bool {
        self.sending.as_ref().is_some_and(|sending| sending.0 == call)
    }
}

impl Online {
    pub(super) fn send_runs(&mut self, shell: &mut Shell) {
        if shell.offer_finished_run() {
            self.uploads.wake();
        }
        if self.uploads.is_sending() || self.uploads.look_at.take_if(|at| *at <= self.now).is_none() {
            return;
        }
        self.read_identity(shell);
        if let (Some((_, key)), Some((place, recording))) = (&self.identity, shell.unsent_run()) {
            self.calls += 1;
            let call = Call::Upload { key: key.clone(), recording: recording.to_bytes() };
            self.effects.push(Effect::Call(self.calls, call));
            self.uploads.sending = Some((self.calls, place, recording));
        }
    }

    pub(super) fn take_verdict(&mut self, reply: Result<Reply, Failure>, shell: &mut Shell) {
        let Some((_, place, recording)) = self.uploads.sending.take() else { return };
        let error = match reply {
            Ok(Reply::Listed { rank, is_daily }) => {
                shell.report_success(
                    if is_daily { words::LISTED_TODAY } else { words::LISTED },
                    rank.to_string(),
                );
                "listed".into()
            }
            Err(Failure::Refused(error)) => error,
            Err(Failure::Unreachable) => "busy".into(),
            // A site with no server may have one at the next visit.
            Ok(_) | Err(Failure::NoServer) => return,
        };
        match &*error {
            // The first answer was lost, or another of the party was quicker.
            "listed" | "duplicate" => {}
            "busy" | "queue" | "limit" | "slow" | "files" => {
                if self.uploads.pause == 0 {
                    shell.report_failure(words::KEPT, String::new());
                }
                self.uploads.pause = (2 * self.uploads.pause).clamp(FIRST_PAUSE, LONGEST_PAUSE);
                self.uploads.look_at = Some(self.now + self.uploads.pause);
                return;
            }
            "key" => {
                self.forget_key();
                return shell.report_failure(words::UNKNOWN_KEY, String::new());
            }
            // The server may only be behind the page.
            "rules" | "mode" | "foreign" | "newer" | "route" | "origin"
                if recording.rules_version() == shell.spec().rules_version =>
            {
                return shell.report_failure(words::KEPT, String::new());
            }
            _ => shell.report_failure(words::NOT_LISTED, error),
        }
        shell.forget_unsent_run(&place, &recording);
        self.uploads.wake();
        if self.pending.is_none() {
            self.fetch_board(1, shell);
        }
    }
}
