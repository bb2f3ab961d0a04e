//! Lays a frame's visible cels over each other, as the editor does for an export.

use super::blend::blend;
use super::{DAMAGED, Drawing, Pixel};
use crate::image::MAX_PIXELS;
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::LayerType;
use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

/// A layer's flags. The crate's constant for the last is wrong.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
/// The header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;
const MAX_DEPTH: usize = 32;

/// Where a layer's pixels go, and how.
struct Brush<'a> {
    canvas: &'a mut [Pixel],
    size: [i64; 2],
    mode: BlendMode,
    opacity: u8,
}

impl Brush<'_> {
    fn lay(&mut self, corner: [i64; 2], size: [i64; 2], pixel: impl Fn(usize, usize) -> Pixel) {
        let [across, down] =
            [0, 1].map(|axis| corner[axis].max(0)..self.size[axis].min(corner[axis] + size[axis]));
        for y in down {
            for x in across.clone() {
                let under = &mut self.canvas[(y * self.size[0] + x) as usize];
                *under = blend(
                    *under,
                    pixel((x - corner[0]) as usize, (y - corner[1]) as usize),
                    self.opacity,
                    self.mode,
                );
            }
        }
    }
}

impl Drawing<'_> {
    pub fn flatten(&self, frame: usize) -> Result<Vec<Pixel>, String> {
        self.compose(frame, 0..self.layers.len(), 1)
    }

    fn spend(&self, pixels: u64) -> Result<(), String> {
        let left = self.work_left.get().checked_sub(pixels).filter(|_| pixels <= MAX_PIXELS as u64 / 2);
        self.work_left
            .set(left.ok_or("its cels have over 512 million pixels in all, or one has over 64 million")?);
        Ok(())
    }

    fn compose(&self, frame: usize, layers: Range<usize>, depth: usize) -> Result<Vec<Pixel>, String> {
        let size = self.size().map(i64::from);
        let pixels = (size[0] * size[1]) as usize;
        if depth > MAX_DEPTH || depth * pixels > MAX_PIXELS {
            return Err("its groups are nested too deep for its size".into());
        }
        self.spend(pixels as u64)?;
        let mut canvas = vec![[0; 4]; pixels];
        for held in self.shown(frame, layers)? {
            let layer = &self.layers[held.start];
            let opacity = if self.header.flags & LAYERS_HAVE_OPACITY != 0 { layer.opacity } else { u8::MAX };
            let mut brush = Brush { canvas: &mut canvas, size, mode: layer.blend_mode, opacity };
            if layer.layer_type == LayerType::Group {
                let group = self.compose(frame, held.start + 1..held.end, depth + 1)?;
                brush.lay([0; 2], size, |x, y| group[y * size[0] as usize + x]);
            } else if let Some(cel) = self.source(frame, held.start) {
                brush.opacity = super::blend::scale(opacity, cel.opacity);
                self.lay_cel(cel, frame, &mut brush)?;
            }
        }
        Ok(canvas)
    }

    /// The layers to lay down, back to front, each with those that it holds. Any group among them is composed apart.
    fn shown(&self, frame: usize, layers: Range<usize>) -> Result<Vec<Range<usize>>, String> {
        let (mut shown, mut index) = (Vec::new(), layers.start);
        while index < layers.end {
            let layer = &self.layers[index];
            let held = self.layers[index + 1..layers.end]
                .iter()
                .take_while(|other| other.child_level > layer.child_level)
                .count();
            self.spend(8 + held as u64)?;
            let is_visible = layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE;
            if is_visible
                && layer.layer_type == LayerType::Group
                && self.header.flags & GROUPS_ARE_COMPOSED == 0
            {
                index += 1;
                continue;
            }
            shown.extend(is_visible.then_some(index..index + 1 + held));
            index += 1 + held;
        }
        shown.sort_by_cached_key(|held| {
            let lift = self.cels.get(&(frame, held.start)).map_or(0, |cel| cel.z_index);
            (held.start as i32 + i32::from(lift), lift)
        });
        Ok(shown)
    }

    /// A linked cel has the picture, place and opacity of another frame's.
    fn source(&self, frame: usize, layer: usize) -> Option<&CelChunk<'_>> {
        match self.cels.get(&(frame, layer))? {
            &CelChunk { content: CelContent::LinkedCel { frame_position }, .. } => {
                self.cels.get(&(frame_position.into(), layer))
            }
            own => Some(own),
        }
    }

    fn unpack<'b>(
        &self,
        data: &'b [u8],
        is_compressed: bool,
        count: u64,
        width: usize,
    ) -> Result<Cow<'b, [u8]>, String> {
        self.spend(count)?;
        let (length, mut unpacked) = (count as usize * width, Vec::new());
        if !is_compressed {
            return Ok(data.get(..length).ok_or(DAMAGED)?.into());
        }
        // One byte more is asked for, so that the stream's checksum is reached.
        let read = flate2::bufread::ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut unpacked);
        if read.is_ok_and(|read| read >= length) { Ok(unpacked.into()) } else { Err(DAMAGED.into()) }
    }

    fn lay_cel(&self, cel: &CelChunk, frame: usize, brush: &mut Brush) -> Result<(), String> {
        let (layer, corner) = (&self.layers[usize::from(cel.layer_index)], [cel.x, cel.y].map(i64::from));
        let (palette, depth) =
            (&self.palettes[self.frames[frame].1], self.header.color_depth.pixel_size().unwrap_or(4));
        let hole = (layer.flags.bits() & BACKGROUND == 0).then_some(self.header.transparent_index);
        let color = |stored: &[u8], index: usize| match stored[index * depth..][..depth] {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [number] if Some(number) != hole => palette[usize::from(number)],
            _ => [0; 4],
        };
        match cel.content {
            CelContent::Image(ref image) => {
                let size = [image.width, image.height].map(i64::from);
                let stored = self.unpack(image.data, image.compressed, (size[0] * size[1]) as u64, depth)?;
                brush.lay(corner, size, |x, y| color(&stored, y * usize::from(image.width) + x));
            }
            CelContent::CompressedTilemap {
                width, height, bits_per_tile: 32, bitmask_tile_id, data, ..
            } => {
                let (set, stored) =
                    layer.tileset_index.and_then(|id| self.tilesets.get(&id)).ok_or(DAMAGED)?;
                let (size, [across, down]) =
                    ([set.width, set.height].map(i64::from), [set.width, set.height].map(usize::from));
                if stored.get().is_none() {
                    let tiles = set
                        .tiles
                        .as_ref()
                        .ok_or("a tileset of it is in another file: export it as a sheet")?;
                    let count = u64::from(set.number_of_tiles) * (across * down) as u64;
                    _ = stored.set(self.unpack(tiles.data, true, count, depth)?.into_owned());
                }
                let (stored, cells) = (
                    stored.get().ok_or(DAMAGED)?,
                    self.unpack(data, true, u64::from(width) * u64::from(height), 4)?,
                );
                for (place, cell) in (0..).zip(cells.as_chunks().0) {
                    let cell = u32::from_le_bytes(*cell);
                    let id = cell & bitmask_tile_id;
                    if id >= set.number_of_tiles {
                        continue;
                    }
                    self.spend((across * down) as u64)?;
                    let at = [
                        corner[0] + place % i64::from(width) * size[0],
                        corner[1] + place / i64::from(width) * size[1],
                    ];
                    let [flips_across, flips_down, is_transposed] =
                        [31, 30, 29].map(|bit| cell >> bit & 1 == 1);
                    brush.lay(at, size, |x, y| {
                        let (x, y) = (
                            if flips_across { across - 1 - x } else { x },
                            if flips_down { down - 1 - y } else { y },
                        );
                        let (x, y) = if is_transposed { (y, x) } else { (x, y) };
                        if x < across && y < down {
                            color(stored, (id as usize * down + y) * across + x)
                        } else {
                            [0; 4]
                        }
                    });
                }
            }
            _ => {
                return Err(format!(
                    "its layer {:?} has a cel of an unknown kind: export it as a sheet",
                    layer.name
                ));
            }
        }
        Ok(())
    }
}
