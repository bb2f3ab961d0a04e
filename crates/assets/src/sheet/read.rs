//! From a sheet's files to its frames and tags.

use super::file::{self, Pack, Page};
use super::{Sheet, Tag};
use crate::{AssetError, Decode, Files, image, json};
use hotarubi_core::{Sprite, Texture, vec2};
use std::collections::BTreeMap;

/// Where the file gives none.
const MILLISECONDS: u32 = 100;
/// Over all tags.
const MAX_STEPS: usize = 1_000_000;

impl Decode for Sheet {
    fn decode(path: &str, files: &Files) -> Result<Self, AssetError> {
        files.read(path)?;
        read(path, files).map_err(|cause| AssetError::new(path, cause))
    }
}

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

fn image_path(sheet: &str, image: Option<&str>) -> Result<String, String> {
    match image.filter(|name| !name.is_empty()) {
        // Older versions of Aseprite write the whole path on the artist's machine.
        Some(name) => Files::named_in(sheet, name)
            .or_else(|_| Files::named_in(sheet, name.rsplit(['/', '\\']).next().unwrap_or(name))),
        None => Ok(format!(
            "{}.png",
            sheet.rsplit_once('.').filter(|(_, end)| !end.contains('/')).map_or(sheet, |it| it.0)
        )),
    }
}

fn read(path: &str, files: &Files) -> Result<Sheet, String> {
    let (mut packs, mut images) = (packs(path, files)?, Vec::new());
    for (path, pack) in &mut packs {
        pack.textures.extend(pack.frames.take().map(|frames| Page { image: pack.meta.image.take(), frames }));
        for page in &pack.textures {
            images.push(image_path(path, page.image.as_deref())?);
        }
    }
    if packs.iter().flat_map(|(_, pack)| &pack.textures).all(|page| page.frames.0.is_empty()) {
        return Err("it is not a sprite sheet: it has no frames".into());
    }
    let mut textures = images.iter().zip(image::decode_all(&images, files)?);
    let (mut frames, mut names, mut durations, mut spans) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (_, pack) in &packs {
        let first = frames.len();
        for (page, (image, texture)) in pack.textures.iter().zip(&mut textures) {
            let texture =
                if ["aseprite", "libresprite"].iter().any(|app| pack.meta.app.to_lowercase().contains(app)) {
                    texture.nearest()
                } else {
                    texture
                };
            for (key, frame) in &page.frames.0 {
                let name = frame.filename.as_ref().unwrap_or(key);
                let outside = || {
                    format!("its frame {name:?} is not within {image}, which is {:?} pixels", texture.size())
                };
                frames.push(sprite(frame, &texture).ok_or_else(outside)?);
                names.push(name.clone());
                durations
                    .push(frame.duration.map_or(MILLISECONDS, |duration| duration.round() as u32).max(1));
            }
        }
        spans.push(first..frames.len());
    }
    let whole = timed("", (0..frames.len()).collect(), true, &durations);
    let numbers: BTreeMap<_, _> = names.iter().enumerate().rev().map(|(index, name)| (name, index)).collect();
    let (mut tags, mut room) = (Vec::new(), MAX_STEPS);
    for ((_, pack), span) in packs.iter().zip(spans) {
        for tag in &pack.meta.tags {
            let (order, loops) = order(tag, span.clone(), room)?;
            room -= order.len();
            tags.push(timed(&tag.name, order, loops, &durations));
        }
        for (name, listed) in
            pack.animations.iter().flat_map(|all| &all.0).filter(|(_, listed)| !listed.is_empty())
        {
            let lacks = |frame| format!("its animation {name:?} shows {frame:?}, which it does not have");
            let order = listed.iter().map(|frame| numbers.get(frame).copied().ok_or_else(|| lacks(frame)));
            tags.push(timed(name, order.collect::<Result<_, _>>()?, true, &durations));
        }
    }
    Ok(Sheet { frames, names, tags, whole })
}

fn sprite(frame: &file::Frame, texture: &Texture) -> Option<Sprite> {
    let file::Area { x, y, w, h } = frame.frame;
    let offset = frame.sprite_source_size.as_ref().map_or([0; 2], |offset| [offset.x, offset.y]);
    let whole = frame.source_size.as_ref().map_or([w, h], |size| [size.w, size.h]);
    let pivot = frame.pivot.as_ref().or(frame.anchor.as_ref()).map_or(vec2(0.5, 0.5), |at| vec2(at.x, at.y));
    Some(Sprite::packed(texture, [x, y], [w, h], frame.rotated, offset, whole)?.pivot(pivot))
}

/// The frames of a tag's round, and whether that loops. It counts within `span`, the frames of its own file.
fn order(tag: &file::Tag, span: std::ops::Range<usize>, room: usize) -> Result<(Vec<usize>, bool), String> {
    let file::Tag { name, from, to, .. } = tag;
    if from > to || *to >= span.len() {
        return Err(format!(
            "its tag {name:?} runs from frame {from} to {to}, and it has {} frames",
            span.len()
        ));
    }
    let (is_reversed, bounces) = match tag.direction.as_deref().unwrap_or("forward") {
        "forward" => (false, false),
        "reverse" => (true, false),
        "pingpong" => (false, to > from),
        "pingpong_reverse" => (true, to > from),
        other => return Err(format!("its tag {name:?} has the unknown direction {other:?}")),
    };
    let count = |repeat: &serde_json::Value| repeat.as_u64().or_else(|| repeat.as_str()?.parse().ok());
    let (passes, last) = (tag.repeat.as_ref().and_then(count).unwrap_or(0), (to - from) as u64);
    // A ping-pong shows each end once, and each way counts as a pass.
    let steps = match (bounces, passes) {
        (true, 0) => 2 * last,
        (true, _) => passes.saturating_mul(last).saturating_add(1),
        (false, _) => passes.max(1).saturating_mul(last + 1),
    };
    if steps > room as u64 {
        return Err("its tags show more than 1,000,000 frames in all".into());
    }
    let place = |step: u64| {
        (if bounces { last - (step % (2 * last)).abs_diff(last) } else { step % (last + 1) }) as usize
    };
    let frame = |step| span.start + if is_reversed { to - place(step) } else { from + place(step) };
    Ok(((0..steps).map(frame).collect(), passes == 0))
}

fn timed(name: &str, order: Vec<usize>, loops: bool, durations: &[u32]) -> Tag {
    let steps = order.into_iter().scan(0, |end, frame| {
        *end += u64::from(durations[frame]);
        Some((frame, *end))
    });
    Tag { name: name.into(), steps: steps.collect(), loops }
}
