//! From a glyph's coverage to its signed distance field, which stays sharp at any scale.

use super::{CELL, OVERSAMPLE, RASTER};

/// The distance that a texel's range spans on each side of the edge, in texels. `shapes.wgsl` has it too.
const SPREAD: f32 = 11.0;
const FAR: f32 = 1e6;

pub struct DistanceField {
    /// Squared distances to the ink, then to the paper.
    squared: [Vec<f32>; 2],
    pub texels: Vec<u8>,
}

impl DistanceField {
    pub fn new() -> Self {
        Self { squared: [(); 2].map(|()| vec![0.0; RASTER * RASTER]), texels: vec![0; CELL * CELL] }
    }

    pub fn compute(&mut self, coverage: &[u8]) {
        for (side, squared) in [1.0, -1.0].into_iter().zip(&mut self.squared) {
            // A partly covered pixel places the edge within itself.
            for (seed, &covered) in squared.iter_mut().zip(coverage) {
                let gap = (side * (0.5 - f32::from(covered) / 255.0)).max(0.0);
                *seed = if gap > 0.49 { FAR } else { gap * gap };
            }
            (0..RASTER).for_each(|column| spread_along(&mut squared[column..], RASTER));
            (0..RASTER).for_each(|row| spread_along(&mut squared[row * RASTER..], 1));
        }
        for (index, texel) in self.texels.iter_mut().enumerate() {
            let corner = (index / CELL * RASTER + index % CELL) * OVERSAMPLE;
            let pixels = (0..OVERSAMPLE * OVERSAMPLE)
                .map(|part| corner + part / OVERSAMPLE * RASTER + part % OVERSAMPLE);
            let sum: f32 =
                pixels.map(|pixel| self.squared[0][pixel].sqrt() - self.squared[1][pixel].sqrt()).sum();
            let outside_by = sum / (OVERSAMPLE * OVERSAMPLE * OVERSAMPLE) as f32;
            *texel = (127.5 * (1.0 - outside_by / SPREAD)).round() as u8;
        }
    }
}

/// One axis of the exact distance transform: the lower envelope of a parabola standing on each value.
fn spread_along(values: &mut [f32], stride: usize) {
    #[derive(Clone, Copy, Default)]
    struct Parabola {
        at: f32,
        height: f32,
        lowest_from: f32,
    }
    let (mut envelope, mut count) = ([Parabola::default(); RASTER], 0);
    for index in (0..RASTER).filter(|index| values[index * stride] < FAR) {
        let mut new = Parabola { at: index as f32, height: values[index * stride], lowest_from: f32::MIN };
        while count > 0 {
            let top = envelope[count - 1];
            new.lowest_from = ((new.height - top.height) / (new.at - top.at) + new.at + top.at) / 2.0;
            if new.lowest_from > top.lowest_from {
                break;
            }
            count -= 1;
        }
        envelope[count] = new;
        count += 1;
    }
    let mut lowest = 0;
    for index in (0..RASTER).take_while(|_| count > 0) {
        while lowest + 1 < count && envelope[lowest + 1].lowest_from < index as f32 {
            lowest += 1;
        }
        let offset = index as f32 - envelope[lowest].at;
        values[index * stride] = envelope[lowest].height + offset * offset;
    }
}
