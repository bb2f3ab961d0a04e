//! Strokes, gathered into characters.

use super::event::PointerPhase;
use super::state::{Input, Trace};
use crate::math::ticks;
use crate::state::{Checksum, Restore};
use glam::Vec2;

/// Long enough to move to the next stroke, and short enough not to feel like waiting.
const READ_AFTER: u32 = ticks(0.4);
const MAX_POINTS: usize = 1024;
const MAX_STROKES: usize = 32;
/// A finger that has stayed within this many logical pixels may be a resting palm.
const RESTING: f32 = 8.0;

/// The character that the player is writing, with a finger or the mouse. Keep one in the game, and set
/// [`Touch::Write`](crate::Touch::Write), or it gets only one point a tick.
///
/// One pointer writes at a time. A character keeps its first 32 strokes, and past 1,024 points it is thinned.
///
/// ```
/// # use hotarubi_core::{Ink, prelude::*};
/// # #[derive(Default, Checksum)] struct Slate { ink: Ink, strokes_read: u64 }
/// # impl Game for Slate {
/// fn update(&mut self, tick: &mut Tick) {
///     if self.ink.gather(tick.input) {
///         self.strokes_read += self.ink.strokes().count() as u64;
///     }
/// }
/// #     fn draw(&self, _: &mut Frame) {}
/// # }
/// ```
#[derive(Clone, Debug, Checksum, Restore)]
#[restore(check = Self::is_sound)]
pub struct Ink {
    points: [[f32; 2]; MAX_POINTS],
    /// Where each stroke starts in `points`, and then where the last ends.
    starts: [u16; MAX_STROKES + 1],
    strokes: u8,
    /// The pointer that is writing.
    pen: Option<u8>,
    /// The ticks since the last stroke ended.
    waited: u32,
}

impl Default for Ink {
    fn default() -> Self {
        Self { points: [[0.0; 2]; MAX_POINTS], starts: [0; _], strokes: 0, pen: None, waited: 0 }
    }
}

impl Ink {
    /// Takes this tick's movements; call it on every tick. It is true on the one tick that is 0.4 s after a
    /// character's last stroke ended. Read the strokes then: the next tick starts a new character.
    pub fn gather(&mut self, input: &Input) -> bool {
        if self.waited == READ_AFTER {
            self.clear();
        }
        self.waited += u32::from(self.pen.is_none() && self.strokes > 0);
        for &Trace { slot, phase, at } in input.traces() {
            match phase {
                PointerPhase::Down => self.begin(slot, at),
                _ if self.pen != Some(slot) => {}
                PointerPhase::Move => self.extend(at),
                PointerPhase::Up => {
                    self.extend(at);
                    self.pen = None;
                }
                // The system or the pause screen took the pointer, and half a character must cast nothing.
                PointerPhase::Cancel => self.clear(),
            }
        }
        self.waited == READ_AFTER
    }

    /// The strokes so far, oldest first, each as `[x, y]` on the logical screen. None is empty.
    pub fn strokes(&self) -> impl Iterator<Item = &[[f32; 2]]> + Clone {
        let ends = self.starts[..=self.strokes.into()].windows(2);
        ends.map(|ends| &self.points[ends[0].into()..ends[1].into()])
    }

    /// Whether there is no stroke.
    pub fn is_empty(&self) -> bool {
        self.strokes == 0
    }

    /// Whether the last stroke is still being drawn.
    pub fn is_drawing(&self) -> bool {
        self.pen.is_some()
    }

    /// How much of the wait after the last stroke has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.waited as f32 / READ_AFTER as f32
    }

    /// Wipes the character. A pointer that is down writes no more until it has been lifted.
    pub fn clear(&mut self) {
        (self.strokes, self.pen, self.waited) = (0, None, 0);
    }

    fn is_sound(&self) -> bool {
        let Some(starts) = self.starts.get(..=self.strokes.into()) else { return false };
        starts[0] == 0
            && starts.is_sorted_by(|start, end| start < end)
            && usize::from(starts[starts.len() - 1]) <= MAX_POINTS
            && (self.pen.is_none() || self.strokes > 0)
            && self.waited <= READ_AFTER
    }

    fn begin(&mut self, slot: u8, at: Vec2) {
        if self.pen.is_some_and(|pen| pen != slot) {
            let last = self.strokes().last().unwrap_or_default();
            if last.iter().any(|&point| Vec2::from(point).distance(last[0].into()) > RESTING) {
                return;
            }
            self.strokes -= 1;
        }
        (self.pen, self.waited) = (None, 0);
        let stroke = usize::from(self.strokes);
        if stroke < MAX_STROKES {
            self.starts[stroke + 1] = self.starts[stroke];
            (self.strokes, self.pen) = (self.strokes + 1, Some(slot));
            self.extend(at);
        }
    }

    fn extend(&mut self, at: Vec2) {
        let strokes = usize::from(self.strokes);
        if self.points[self.starts[strokes - 1].into()..self.starts[strokes].into()].last()
            == Some(&at.into())
        {
            return;
        }
        if usize::from(self.starts[strokes]) == MAX_POINTS {
            self.thin();
        }
        self.points[usize::from(self.starts[strokes])] = at.into();
        self.starts[strokes] += 1;
    }

    /// Drops every other point, but neither end of a stroke.
    fn thin(&mut self) {
        let (before, mut kept) = (self.starts, 0);
        for stroke in 0..usize::from(self.strokes) {
            let (start, end) = (before[stroke], before[stroke + 1]);
            for point in (start..end).filter(|point| (point - start) % 2 == 0 || point + 1 == end) {
                self.points[usize::from(kept)] = self.points[usize::from(point)];
                kept += 1;
            }
            self.starts[stroke + 1] = kept;
        }
    }
}
