//! `hotarubi inspect`. It loads a file by the path that a game's would take.

use super::tiled_project;
use anyhow::{Error, Result, anyhow, bail};
use hotarubi_assets::{Asset, Avatar, Decode, Map, Model, Sheet};
use hotarubi_core::host::{Load, Status};
use hotarubi_core::{Clip, Font, Recording, Texture};
use serde_json::{Value, json};
use std::io::Write;
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::rc::Rc;

#[derive(clap::Args)]
pub struct Options {
    file: PathBuf,
}

/// Gives a file's bytes, or the cause.
type Fetch<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

pub fn inspect(Options { file }: &Options) -> Result<()> {
    let path = file.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let facts = describe(&path, &mut |wanted| hotarubi_assets::read_file(wanted.as_ref()));
    let object = facts.as_ref().map_or_else(|error| json!({ "error": error.to_string() }), Value::clone);
    // A reader such as `head` may have left.
    let _ = writeln!(std::io::stdout(), "{object:#}");
    facts.map(drop)
}

fn load<T: Decode>(path: &str, fetch: Fetch) -> Result<Rc<T>> {
    let asset = Asset::<T>::new(path);
    while let Some(wanted) = asset.next_wanted() {
        asset.receive(&wanted, fetch(&wanted));
    }
    match asset.status() {
        Status::Failed(fault) => Err(Error::msg(fault.to_string())),
        _ => Ok(asset.get()),
    }
}

pub fn describe(path: &str, fetch: Fetch) -> Result<Value> {
    Ok(match &*path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase() {
        "png" | "jpg" | "jpeg" => {
            let [width, height] = load::<Texture>(path, fetch)?.size();
            json!({ "kind": "image", "width": width, "height": height })
        }
        "gltf" | "glb" => model("model", &*load::<Model>(path, fetch)?),
        "vrm" => model("avatar", load::<Avatar>(path, fetch)?.model()),
        "json" => sheet(&*load(path, fetch)?),
        "tmx" | "tmj" => map(&*load(path, fetch)?, path),
        "wav" | "ogg" | "oga" | "mp3" | "opus" | "flac" => {
            let clip = load::<Clip>(path, fetch)?;
            let (rate, channels) = (clip.sample_rate(), 1 + usize::from(clip.is_stereo()));
            let seconds = (clip.samples().len() / channels) as f64 / f64::from(rate);
            json!({ "kind": "sound", "sample_rate": rate, "channels": channels, "seconds": seconds })
        }
        "ttf" | "otf" | "ttc" | "woff" | "woff2" => {
            let font = load::<Font>(path, fetch)?;
            let has = |letter: &char| font.parts().0.glyph(*letter).is_some();
            json!({ "kind": "font", "letters": ('\0'..=char::MAX).filter(has).count() })
        }
        // `--record` takes any name.
        ending => match Recording::from_bytes(&load::<Vec<u8>>(path, fetch)?) {
            Ok(recording) => {
                json!({ "kind": "recording", "game": recording.game(), "ticks": recording.ticks() })
            }
            Err(hotarubi_core::RecordingError::NotARecording) if ending != "hotarubi" => {
                bail!("{path}: it is no recording, and the engine reads no asset with that ending")
            }
            Err(why) => return Err(anyhow!("{path}: {why}")),
        },
    })
}

fn sheet(sheet: &Sheet) -> Value {
    let tags = sheet.tags().iter().map(|tag| {
        let frames: Vec<_> = tag.frames().collect();
        json!({ "name": tag.name(), "frames": frames, "seconds": tag.seconds() })
    });
    let sizes: Vec<_> = sheet.frames().iter().map(|frame| frame.size().as_ivec2().to_array()).collect();
    let (names, tags): (Vec<_>, Vec<_>) = (sheet.names().collect(), tags.collect());
    json!({ "kind": "sheet", "frames": sizes.len(), "names": names, "sizes": sizes, "tags": tags, "warnings": sheet.warnings() })
}

fn map(map: &Map, path: &str) -> Value {
    let warnings = [map.warnings(), &tiled_project::missing_defaults(map, path.as_ref())].concat();
    let layers: Vec<_> =
        map.layers().map(|name| json!({ "name": name, "tiles": map.tiles(name).count() })).collect();
    let objects = map.objects().iter().map(|object| {
        let (properties, area): (serde_json::Map<_, _>, _) =
            (object.properties.iter().map(|(name, text)| (name.into(), text.into())).collect(), object.area);
        let (center, size) = (area.center.to_array(), area.size.to_array());
        json!({ "name": object.name, "class": object.class, "center": center, "size": size, "properties": properties })
    });
    let (min, max, objects) =
        (map.bounds().min().to_array(), map.bounds().max().to_array(), Vec::from_iter(objects));
    json!({ "kind": "map", "min": min, "max": max, "tile_size": map.tile_size().to_array(), "layers": layers, "objects": objects, "warnings": warnings })
}

fn model(kind: &str, model: &Model) -> Value {
    let clips: Vec<_> =
        model.animations().map(|(name, seconds)| json!({ "name": name, "seconds": seconds })).collect();
    let (min, max) = model.bounds();
    json!({ "kind": kind, "min": min.to_array(), "max": max.to_array(), "clips": clips })
}
