//! Which effects of a tick are new, where a run goes back and plays that tick again with another player's input.
//!
//! They are counted by the line of the game that asks. Their places are not compared, since in a crowd every place
//! differs a little the second time.

use std::panic::Location;

/// More than a run is ever foreseen by.
const REMEMBERED_TICKS: usize = 64;
/// Past this many lines in a tick, the others are heard only the first time.
const MAX_SOURCES: usize = 32;

#[derive(Clone, Copy, Default)]
struct Source {
    line: u32,
    column: u32,
    /// The most that any pass of the tick has asked for, and how many this one has.
    shown: u32,
    asked: u32,
}

#[derive(Clone, Copy, Default)]
struct Heard {
    tick: u32,
    sources: [Source; MAX_SOURCES],
    count: usize,
}

pub(crate) struct Echoes {
    ticks: Vec<Heard>,
    current: usize,
    newest: u32,
    is_first_pass: bool,
}

impl Echoes {
    pub fn new() -> Self {
        Self { ticks: vec![Heard::default(); REMEMBERED_TICKS], current: 0, newest: 0, is_first_pass: true }
    }

    /// Says whether the tick is later than any before, so that the effects' own time should pass.
    pub fn begin(&mut self, tick: u32) -> bool {
        self.current = tick as usize % REMEMBERED_TICKS;
        self.is_first_pass = tick > self.newest;
        self.newest = self.newest.max(tick);
        let heard = &mut self.ticks[self.current];
        if heard.tick != tick {
            heard.tick = tick;
            heard.count = 0;
        }
        for source in &mut heard.sources[..heard.count] {
            source.asked = 0;
        }
        self.is_first_pass
    }

    pub fn is_new(&mut self, caller: &Location) -> bool {
        let heard = &mut self.ticks[self.current];
        let (line, column) = (caller.line(), caller.column());
        let known = heard.sources[..heard.count].iter().position(|it| (it.line, it.column) == (line, column));
        let index = known.unwrap_or(heard.count);
        let Some(source) = heard.sources.get_mut(index) else { return self.is_first_pass };
        if known.is_none() {
            *source = Source { line, column, shown: 0, asked: 0 };
            heard.count += 1;
        }
        source.asked += 1;
        let is_new = source.asked > source.shown;
        source.shown = source.shown.max(source.asked);
        is_new
    }
}
