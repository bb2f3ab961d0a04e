//! The order and timing of a tag's frames.

use super::Tag;

/// Over all of a sheet's tags.
pub const MAX_STEPS: usize = 1_000_000;

/// How a tag goes over its frames.
#[derive(Clone, Copy)]
pub struct Round {
    pub is_reversed: bool,
    pub bounces: bool,
    /// 0 if it loops.
    pub passes: u64,
}

/// `own` are its frames, of which there is at least one. Its steps are taken out of `room`.
pub fn tag(
    name: &str,
    round: Round,
    own: &[usize],
    durations: &[u32],
    room: &mut usize,
) -> Result<Tag, String> {
    let (Round { is_reversed, passes, .. }, last) = (round, own.len() as u64 - 1);
    let bounces = round.bounces && last > 0;
    // A ping-pong shows each end once, and each way counts as a pass.
    let steps = match (bounces, passes) {
        (true, 0) => 2 * last,
        (true, _) => passes.saturating_mul(last).saturating_add(1),
        (false, _) => passes.max(1).saturating_mul(last + 1),
    };
    if steps > *room as u64 {
        return Err("its tags show more than 1,000,000 frames in all".into());
    }
    let place = |step: u64| {
        (if bounces { last - (step % (2 * last)).abs_diff(last) } else { step % (last + 1) }) as usize
    };
    let frame = |step| own[if is_reversed { own.len() - 1 - place(step) } else { place(step) }];
    *room -= steps as usize;
    Ok(timed(name, (0..steps).map(frame).collect(), passes == 0, durations))
}

pub fn timed(name: &str, order: Vec<usize>, loops: bool, durations: &[u32]) -> Tag {
    let steps = order.into_iter().scan(0, |end, frame| {
        *end += u64::from(durations[frame]);
        Some((frame, *end))
    });
    Tag { name: name.into(), steps: steps.collect(), loops }
}
