//! Aseprite's own files. `aseprite-loader` parses the chunks. Laying them over each other is ours, since no crate's
//! covers groups, z-indices and tilemaps, or bounds its work.

mod blend;
mod flatten;

use crate::files::mistaken_for;
use crate::image::{MAX_SIDE, is_of_aseprite};
use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::tags::{Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::header::{Header, parse_header};
use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;

const CUT_OFF: &str = "the Aseprite file is cut off";
const DAMAGED: &str = "the Aseprite file is damaged";
const MAX_LAYERS: usize = 4_096;
const MAX_CHUNKS: usize = 1_000_000;
/// Pixels that may be unpacked or laid down, in all.
const MAX_WORK: u64 = 1 << 29;

type Pixel = [u8; 4];
type Palette = [Pixel; 256];

pub struct Drawing<'a> {
    header: Header,
    /// Back to front, with each group before what it holds.
    layers: Vec<LayerChunk<'a>>,
    /// Each one's milliseconds, and which palette it has.
    frames: Vec<(u16, usize)>,
    /// By frame and layer.
    cels: BTreeMap<(usize, usize), CelChunk<'a>>,
    palettes: Vec<Palette>,
    /// Each with its pixels as they are stored, once unpacked.
    tilesets: BTreeMap<u32, (TilesetChunk<'a>, OnceCell<Vec<u8>>)>,
    tags: Vec<Tag<'a>>,
    work_left: Cell<u64>,
}

/// Takes a frame or a chunk off the front of `rest`, and gives its type and what follows that.
fn take_piece<'a>(rest: &mut &'a [u8]) -> Option<(u16, &'a [u8])> {
    let piece = rest.split_off(..u32::from_le_bytes(*rest.first_chunk()?) as usize)?;
    let (&[.., low, high], body) = piece.split_first_chunk::<6>()?;
    Some((u16::from_le_bytes([low, high]), body))
}

impl<'a> Drawing<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, String> {
        if bytes.starts_with(b"ASEF") {
            return Err("it is a swatch file of Adobe's, not a drawing of Aseprite's".into());
        } else if !is_of_aseprite(bytes) {
            return Err(mistaken_for("a drawing of Aseprite's", bytes));
        }
        let (mut rest, header) =
            parse_header(bytes).map_err(|_| if bytes.len() < 128 { CUT_OFF } else { DAMAGED })?;
        let (width, height) = (header.width, header.height);
        if [width, height].iter().any(|&side| !(1..=MAX_SIDE).contains(&side.into())) {
            return Err(format!("it is {width} × {height} pixels, and a side may have 1 to {MAX_SIDE}"));
        } else if header.frames == 0 || header.color_depth.pixel_size().is_none() {
            return Err(DAMAGED.into());
        }
        let mut drawing = Self {
            header,
            layers: Vec::new(),
            frames: Vec::new(),
            cels: BTreeMap::new(),
            palettes: vec![[[0; 4]; 256]],
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            work_left: Cell::new(MAX_WORK),
        };
        let mut chunks = 0;
        for _ in 0..header.frames {
            let frame = take_piece(&mut rest).ok_or(if header.file_size as usize > bytes.len() {
                CUT_OFF
            } else {
                DAMAGED
            })?;
            drawing.add_frame(frame, &mut chunks).ok_or(DAMAGED)?;
            if chunks > MAX_CHUNKS || drawing.layers.len() > MAX_LAYERS {
                return Err("it has over 4,096 layers, or 1,000,000 chunks".into());
            }
        }
        Ok(drawing)
    }

    /// Only the chunks that show are parsed: the crate would refuse a large palette, and trusts the sizes in user data.
    fn add_frame(&mut self, (magic, body): (u16, &'a [u8]), chunks: &mut usize) -> Option<()> {
        let (head, mut rest) = body.split_first_chunk::<10>().filter(|_| magic == 0xf1fa)?;
        let (mut palette, mut has_new_palette) = (*self.palettes.last()?, false);
        let count = match u32::from_le_bytes(*head.last_chunk()?) {
            0 => u16::from_le_bytes([head[0], head[1]]).into(),
            count => count as usize,
        };
        for _ in 0..count.min(MAX_CHUNKS + 1) {
            *chunks += 1;
            match take_piece(&mut rest)? {
                (0x2004, chunk) => self.layers.push(parse_layer_chunk(chunk).ok()?.1),
                (0x2005, chunk) => {
                    let cel = parse_cel_chunk(chunk).ok()?.1;
                    self.cels.insert((self.frames.len(), cel.layer_index.into()), cel);
                }
                (0x2018, chunk) => self.tags = parse_tags_chunk(chunk).ok()?.1.tags,
                (0x2019, chunk) => {
                    read_palette(chunk, &mut palette)?;
                    has_new_palette = true;
                }
                (kind @ (0x0004 | 0x0011), chunk) if !has_new_palette => {
                    read_old_palette(chunk, kind == 0x0011, &mut palette)?
                }
                (0x2023, chunk) => {
                    let set = parse_tileset_chunk(chunk).ok()?.1;
                    self.tilesets.insert(set.id, (set, OnceCell::new()));
                }
                _ => {}
            }
        }
        if self.palettes.last() != Some(&palette) {
            self.palettes.push(palette);
        }
        self.frames.push((u16::from_le_bytes([head[2], head[3]]), self.palettes.len() - 1));
        Some(())
    }

    pub fn size(&self) -> [u32; 2] {
        [self.header.width.into(), self.header.height.into()]
    }

    /// In milliseconds. The oldest files have one for all frames.
    #[expect(deprecated)]
    pub fn durations(&self) -> Vec<u32> {
        self.frames
            .iter()
            .map(|&(own, _)| u32::from(if own == 0 { self.header.speed } else { own }).max(1))
            .collect()
    }

    pub fn tags(&self) -> &[Tag<'a>] {
        &self.tags
    }
}

/// An image can show only the first 256 colours.
fn read_palette(chunk: &[u8], palette: &mut Palette) -> Option<()> {
    let (head, mut rest) = chunk.split_first_chunk::<20>()?;
    let [first, last] = [1, 2].map(|word| u32::from_le_bytes(head.as_chunks().0[word]) as usize);
    for slot in palette.iter_mut().take(last.saturating_add(1)).skip(first) {
        let entry;
        (rest, entry) = parse_palette_entry(rest).ok()?;
        *slot = [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
    }
    Some(())
}

fn read_old_palette(chunk: &[u8], has_six_bits: bool, palette: &mut Palette) -> Option<()> {
    let mut slots = palette.iter_mut();
    for packet in parse_old_palette_chunk(chunk).ok()?.1.packets {
        slots.by_ref().take(packet.entries_to_skip.into()).count();
        for (color, slot) in packet.colors.into_iter().zip(&mut slots) {
            let [red, green, blue] = [color.red, color.green, color.blue]
                .map(|part| if has_six_bits { part << 2 | part >> 4 } else { part });
            *slot = [red, green, blue, u8::MAX];
        }
    }
    Some(())
}
