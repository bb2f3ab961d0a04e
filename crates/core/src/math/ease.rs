//! The shapes of motion.

use super::exact::{PI, TAU, cos, pow, sin};
use crate::state::{Checksum, Restore};

// A variant's place is in games' checksums: add them only at the end.
/// The shape of a motion. `In` starts slowly, `Out` ends slowly and `InOut` does both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Checksum, Restore)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Ease {
    #[default]
    Linear,
    InQuad,
    OutQuad,
    InOutQuad,
    InCubic,
    OutCubic,
    InOutCubic,
    InOutSine,
    InExpo,
    OutExpo,
    InBack,
    OutBack,
    OutElastic,
    OutBounce,
}

impl Ease {
    /// Maps progress to eased progress. It is exactly 0 up to 0, and exactly 1 from 1 on.
    pub fn apply(self, progress: f32) -> f32 {
        let t = progress;
        if t <= 0.0 || t >= 1.0 {
            return t.clamp(0.0, 1.0);
        }
        let out = |ease: Self| 1.0 - ease.apply(1.0 - t);
        let in_out = |ease: Self| match t < 0.5 {
            true => ease.apply(2.0 * t) / 2.0,
            false => 1.0 - ease.apply(2.0 - 2.0 * t) / 2.0,
        };
        match self {
            Self::Linear => t,
            Self::InQuad => t * t,
            Self::OutQuad => out(Self::InQuad),
            Self::InOutQuad => in_out(Self::InQuad),
            Self::InCubic => t * t * t,
            Self::OutCubic => out(Self::InCubic),
            Self::InOutCubic => in_out(Self::InCubic),
            Self::InOutSine => (1.0 - cos(PI * t)) / 2.0,
            Self::InExpo => pow(2.0, 10.0 * t - 10.0),
            Self::OutExpo => out(Self::InExpo),
            // 1.70158 overshoots by a tenth.
            Self::InBack => t * t * (2.70158 * t - 1.70158),
            Self::OutBack => out(Self::InBack),
            Self::OutElastic => 1.0 + pow(2.0, -10.0 * t) * sin((10.0 * t - 0.75) * TAU / 3.0),
            // The lowest of four parabolas: the fall, then three bounces, each a quarter as high.
            Self::OutBounce => [(0.0, 0.0), (1.5, 0.75), (2.25, 0.9375), (2.625, 0.984_375)]
                .into_iter()
                .map(|(peak, rest)| (2.75 * t - peak) * (2.75 * t - peak) + rest)
                .fold(1.0, f32::min),
        }
    }
}
