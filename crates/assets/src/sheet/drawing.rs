//! From a drawing of Aseprite's to the sheet that it would export.

use super::Sheet;
use super::rounds::{self, MAX_STEPS, Round, timed};
use crate::aseprite::Drawing;
use crate::image::MAX_PIXELS;
use aseprite_loader::binary::chunks::tags::AnimationDirection::{PingPong, PingPongReverse, Reverse};
use hotarubi_core::{Sprite, Texture};

/// The side of a texture that all but the oldest phones take.
const PAGE: u32 = 4_096;

pub fn read(path: &str, bytes: &[u8]) -> Result<Sheet, String> {
    let drawing = Drawing::read(bytes)?;
    let (durations, file) = (drawing.durations(), path.rsplit('/').next().unwrap_or(path));
    let (title, ending) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    let name = |frame| if durations.len() == 1 { file.into() } else { format!("{title} {frame}{ending}") };
    let (mut tags, mut warnings, mut room) = (Vec::new(), Vec::new(), MAX_STEPS);
    for tag in drawing.tags() {
        let own = Vec::from_iter(
            usize::from(*tag.frames.start())..durations.len().min(usize::from(*tag.frames.end()) + 1),
        );
        let round = Round {
            is_reversed: matches!(tag.animation_direction, Reverse | PingPongReverse),
            bounces: matches!(tag.animation_direction, PingPong | PingPongReverse),
            passes: tag.animation_repeat.into(),
        };
        if own.is_empty() {
            warnings.push(format!("its tag {:?} is past its last frame", tag.name));
        } else {
            tags.push(rounds::tag(tag.name, round, &own, &durations, &mut room)?);
        }
    }
    let whole = timed("", (0..durations.len()).collect(), true, &durations);
    Ok(Sheet {
        frames: pack(&drawing, durations.len())?,
        names: (0..durations.len()).map(name).collect(),
        tags,
        whole,
        warnings,
    })
}

/// In rows, on as few textures as will hold them.
fn pack(drawing: &Drawing, count: usize) -> Result<Vec<Sprite>, String> {
    let size @ [width, height] = drawing.size();
    if u64::from(width * height) * count as u64 > MAX_PIXELS as u64 {
        return Err("its frames have over 128 million pixels in all".into());
    }
    let [across, down] = size.map(|side| (PAGE / side).max(1));
    let mut sprites = Vec::new();
    while sprites.len() < count {
        let held = ((count - sprites.len()) as u32).min(across * down);
        let columns = held.min(across);
        let (page_width, page_height) = (columns * width, held.div_ceil(columns) * height);
        let corner = |place: u32| [place % columns * width, place / columns * height];
        let mut page = vec![[0; 4]; (page_width * page_height) as usize];
        for place in 0..held {
            let [left, top] = corner(place);
            for (y, row) in
                (top..).zip(drawing.flatten(sprites.len() + place as usize)?.chunks(width as usize))
            {
                page[(y * page_width + left) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        let texture = Texture::new(page_width, page_height, page.into_flattened()).nearest();
        sprites.extend((0..held).map(|place| Sprite::part(&texture, corner(place), size)));
    }
    Ok(sprites)
}
