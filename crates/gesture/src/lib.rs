//! Reads handwriting and gestures by matching clouds of points, as the $P family of recognizers does.
//!
//! A gesture is any list of strokes, each a list of `[x, y]` in any unit, with y down. Its size and place do
//! not matter, and the order and direction of its strokes change no bit of the answer. Reading allocates
//! nothing, and gives the same bits on every platform.
//!
//! ```
//! use hotarubi_gesture::{Recognizer, Unreadable};
//!
//! let mut recognizer = Recognizer::new();
//! recognizer.add("plus", &[[[0.0, 1.0], [2.0, 1.0]], [[1.0, 0.0], [1.0, 2.0]]])?;
//! recognizer.add("tick", &[[[0.0, 1.0], [1.0, 2.0], [3.0, 0.0]]])?;
//!
//! let written = [[[310.0, 95.0], [250.0, 160.0], [222.0, 128.0]]];
//! assert_eq!(*recognizer.read(&written).best()?.label, "tick");
//!
//! let dash = [[[0.0, 0.0], [50.0, 0.0]]];
//! assert_eq!(recognizer.read(&dash).best(), Err(Unreadable::TooFar));
//! # Ok::<(), Unreadable>(())
//! ```

mod cloud;
mod distortion;
mod hints;
mod reading;
mod recognizer;
mod strokes;

pub use distortion::Distortion;
pub use hints::Hints;
pub use reading::{Match, Reading, Unreadable};
pub use recognizer::Recognizer;
