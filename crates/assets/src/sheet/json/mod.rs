//! From a sheet's JSON and images to its frames and tags.

mod file;
mod source;

use super::Sheet;
use super::rounds::{self, MAX_STEPS, Round, timed};
use crate::{Files, image, json};
use file::{Pack, Page};
use hotarubi_core::{Sprite, Texture, vec2};
use source::Source;
use std::collections::BTreeMap;

/// Where the file gives none.
const MILLISECONDS: u32 = 100;
/// Each tag is looked for among the frames' names.
const MAX_TAGS_BY_FRAMES: usize = 20_000_000;

/// The file at `path`, and all that it leads to, each once.
fn packs(path: &str, files: &Files) -> Result<Vec<(String, Pack)>, String> {
    // So that `./a.json` is known again when another pack calls it `a.json`.
    let own = Files::beside("", path).unwrap_or_default();
    let (mut paths, mut packs) = (vec![path.to_owned()], Vec::new());
    while let Some(path) = paths.get(packs.len()).cloned() {
        let within = |cause| if packs.is_empty() { cause } else { format!("it needs {path}: {cause}") };
        let text = files.read(&path).map_err(|fault| format!("it needs {fault}"))?;
        let pack: Pack = json::parse(text, "a sprite sheet").map_err(within)?;
        for name in &pack.meta.related_multi_packs {
            let other = Files::named_in(&path, name)?;
            if other != own && !paths.contains(&other) && paths.len() <= Files::MOST {
                // Asked for now, so that they are fetched together.
                let _ = files.read(&other);
                paths.push(other);
            }
        }
        packs.push((path, pack));
    }
    Ok(packs)
}

/// A sheet that names no image has the PNG of its own name. So does one that was renamed along with its only image.
fn image_path(sheet: &str, image: Option<&str>, is_alone: bool, files: &Files) -> Result<String, String> {
    let stem = sheet.rsplit_once('.').filter(|(_, end)| !end.contains('/')).map_or(sheet, |(stem, _)| stem);
    let own = format!("{stem}.png");
    let Some(name) = image.filter(|name| !name.is_empty()) else { return Ok(own) };
    let named = Files::named_in(sheet, name)?;
    let is_renamed = match files.is_there(&named) {
        Some(true) => false,
        Some(false) => is_alone && files.read(&own).is_ok(),
        None => is_alone && files.is_there(&own) == Some(true),
    };
    Ok(if is_renamed { own } else { named })
}

pub fn read(path: &str, files: &Files) -> Result<Sheet, String> {
    let (mut packs, mut images) = (packs(path, files)?, Vec::new());
    for (path, pack) in &mut packs {
        pack.textures.extend(pack.frames.take().map(|frames| Page { image: pack.meta.image.take(), frames }));
        for page in &pack.textures {
            images.push(image_path(path, page.image.as_deref(), pack.textures.len() == 1, files)?);
        }
    }
    if packs.iter().flat_map(|(_, pack)| &pack.textures).all(|page| page.frames.0.is_empty()) {
        return Err("it is not a sprite sheet: it has no frames. Export one as JSON from Aseprite or TexturePacker, or a map from Tiled or LDtk".into());
    }
    let mut textures = images.iter().zip(image::decode_all(&images, files)?);
    let (mut frames, mut names, mut durations, mut spans) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (_, pack) in &packs {
        let first = frames.len();
        for (page, (image, texture)) in pack.textures.iter().zip(&mut textures) {
            let texture = if pack.meta.is_of_aseprite() { texture.nearest() } else { texture };
            for (key, frame) in &page.frames.0 {
                let name = frame.filename.as_ref().unwrap_or(key);
                let outside = || {
                    format!("its frame {name:?} is not within {image}, which is {:?} pixels", texture.size())
                };
                frames.push(sprite(frame, &texture, pack.meta.is_of_aseprite()).ok_or_else(outside)?);
                names.push(name.clone());
                durations
                    .push(frame.duration.map_or(MILLISECONDS, |duration| duration.round() as u32).max(1));
            }
        }
        spans.push(first..frames.len());
    }
    let whole = timed("", (0..frames.len()).collect(), true, &durations);
    let numbers: BTreeMap<_, _> = names.iter().enumerate().rev().map(|(index, name)| (name, index)).collect();
    let (mut tags, mut warnings, mut room) = (Vec::new(), Vec::new(), MAX_STEPS);
    for ((_, pack), span) in packs.iter().zip(spans) {
        if pack.meta.tags.len().saturating_mul(span.len()) > MAX_TAGS_BY_FRAMES {
            return Err("its tags times its frames are over 20 million".into());
        }
        let source = match pack.meta.is_of_aseprite() {
            true => Source::of_aseprite(&names[span.clone()], &pack.meta.tags),
            false => Source::whole(&names[span.clone()]),
        };
        for tag in &pack.meta.tags {
            let own = Vec::from_iter(source.frames_of(tag)?.into_iter().map(|place| span.start + place));
            if own.is_empty() {
                warnings.push(format!("none of the frames of its tag {:?} was exported", tag.name));
                continue;
            }
            tags.push(rounds::tag(&tag.name, round(tag)?, &own, &durations, &mut room)?);
        }
        for (name, listed) in
            pack.animations.iter().flat_map(|all| &all.0).filter(|(_, listed)| !listed.is_empty())
        {
            let lacks = |frame| format!("its animation {name:?} shows {frame:?}, which it does not have");
            let order = listed.iter().map(|frame| numbers.get(frame).copied().ok_or_else(|| lacks(frame)));
            tags.push(timed(name, order.collect::<Result<_, _>>()?, true, &durations));
        }
    }
    Ok(Sheet { frames, names, tags, whole, warnings })
}

/// Aseprite's inner padding is within a frame's area, and is no part of its picture.
fn inner_padding(frame: &file::Frame) -> Option<u32> {
    let trimmed = frame.sprite_source_size.as_ref().filter(|trimmed| trimmed.w > 0 && trimmed.h > 0)?;
    let extra = frame.frame.w.checked_sub(trimmed.w.cast_unsigned())?;
    (extra % 2 == 0 && frame.frame.h.checked_sub(trimmed.h.cast_unsigned()) == Some(extra))
        .then_some(extra / 2)
}

fn sprite(frame: &file::Frame, texture: &Texture, is_of_aseprite: bool) -> Option<Sprite> {
    let padding = if is_of_aseprite { inner_padding(frame).unwrap_or(0) } else { 0 };
    let [x, y] = [frame.frame.x, frame.frame.y].map(|start| start.saturating_add(padding));
    let [w, h] = [frame.frame.w, frame.frame.h].map(|side| side - 2 * padding);
    let offset = frame.sprite_source_size.as_ref().map_or([0; 2], |offset| [offset.x, offset.y]);
    let whole = frame.source_size.as_ref().map_or([w, h], |size| [size.w, size.h]);
    let pivot = frame.pivot.as_ref().or(frame.anchor.as_ref()).map_or(vec2(0.5, 0.5), |at| vec2(at.x, at.y));
    Some(Sprite::packed(texture, [x, y], [w, h], frame.rotated, offset, whole)?.pivot(pivot))
}

fn round(tag: &file::Tag) -> Result<Round, String> {
    let (is_reversed, bounces) = match tag.direction.as_deref().unwrap_or("forward") {
        "forward" => (false, false),
        "reverse" => (true, false),
        "pingpong" => (false, true),
        "pingpong_reverse" => (true, true),
        other => return Err(format!("its tag {:?} has the unknown direction {other:?}", tag.name)),
    };
    let count = |repeat: &serde_json::Value| repeat.as_u64().or_else(|| repeat.as_str()?.parse().ok());
    Ok(Round { is_reversed, bounces, passes: tag.repeat.as_ref().and_then(count).unwrap_or(0) })
}
