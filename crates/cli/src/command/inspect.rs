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

const READ: &str =
    "images as PNG, sound as Ogg Vorbis, MP3 or WAV, models as GLB, and maps as Tiled's or LDtk's";
/// Endings that makers may bring, and what to do about each.
const UNREAD: [(&[&str], &str); 11] = [
    (
        &[
            "bmp", "webp", "avif", "tga", "tif", "tiff", "svg", "ico", "dds", "ktx", "ktx2", "qoi", "heic",
            "exr", "hdr",
        ],
        "export it as PNG",
    ),
    (&["psd", "xcf", "kra", "clip", "ora", "ai", "procreate"], "export it as PNG"),
    (
        &["gif", "apng", "piskel", "pxo", "pyxel"],
        "export it as a PNG sheet with JSON, or open it in Aseprite and save it",
    ),
    (&["atlas", "plist", "tps", "xml", "skel", "spine"], "export a sheet as PNG with JSON, and a map as TMX"),
    (
        &["flac", "opus", "m4a", "aac", "mp4", "webm", "aif", "aiff", "wma", "caf", "mp2", "qoa"],
        "export its sound as Ogg Vorbis, MP3 or WAV",
    ),
    (&["mid", "midi", "mod", "xm", "it", "s3m", "sfs", "bfxr"], "render it to Ogg Vorbis, MP3 or WAV"),
    (
        &["obj", "fbx", "blend", "dae", "stl", "ply", "3ds", "usd", "usdz", "vox", "bbmodel", "pmx"],
        "export it as glTF (.glb)",
    ),
    (&["woff", "woff2", "fnt", "bdf", "pcf", "fon"], "export the font as TTF or OTF"),
    (&["world", "tiled-project", "tiled-session"], "name one of its maps instead, saved as TMX or JSON"),
    (
        &["ogmo", "oel", "tscn", "tres", "lua", "csv"],
        "export a map as Tiled's TMX or JSON, or load the file as bytes",
    ),
    (&["zip", "7z", "rar", "unitypackage"], "unpack it, and name a file from inside"),
];

/// Gives a file's bytes, or the cause.
type Fetch<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

pub fn inspect(Options { file }: &Options) -> Result<()> {
    // A level of LDtk's finds its project by the name of its folder.
    let file = if file.extension() == Some("ldtkl".as_ref()) { &std::path::absolute(file)? } else { file };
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
        "json" if is_of_a_map_editor(&load::<Vec<u8>>(path, fetch)?) => map(&*load(path, fetch)?, path),
        "json" | "ase" | "aseprite" => sheet(&*load(path, fetch)?),
        "tmx" | "tmj" | "tsx" | "tsj" | "tx" | "tj" | "ldtk" | "ldtkl" => map(&*load(path, fetch)?, path),
        "wav" | "ogg" | "oga" | "mp3" => {
            let clip = load::<Clip>(path, fetch)?;
            let (rate, channels) = (clip.sample_rate(), 1 + usize::from(clip.is_stereo()));
            let seconds = clip.frames() as f64 / f64::from(rate);
            json!({ "kind": "sound", "sample_rate": rate, "channels": channels, "seconds": seconds })
        }
        "ttf" | "otf" | "ttc" => {
            let font = load::<Font>(path, fetch)?;
            let has = |letter: &char| font.parts().0.glyph(*letter).is_some();
            json!({ "kind": "font", "letters": ('\0'..=char::MAX).filter(has).count() })
        }
        ending if let Some((_, advice)) = UNREAD.iter().find(|(endings, _)| endings.contains(&ending)) => {
            bail!("{path}: the engine does not read .{ending} files: {advice}")
        }
        // `--record` takes any name.
        ending => match Recording::from_bytes(&load::<Vec<u8>>(path, fetch)?) {
            Ok(recording) => {
                json!({ "kind": "recording", "game": recording.game(), "ticks": recording.ticks() })
            }
            Err(hotarubi_core::RecordingError::NotARecording) if ending != "hotarubi" => {
                bail!(
                    "{path}: it is no recording, and the engine reads no asset with that ending: export {READ}"
                )
            }
            Err(why) => return Err(anyhow!("{path}: {why}")),
        },
    })
}

/// By words that no sheet has as keys, so that a damaged file too is refused as what it is.
fn is_of_a_map_editor(json: &[u8]) -> bool {
    let text = String::from_utf8_lossy(json);
    let has = |key: &str| {
        text.match_indices(&format!("\"{key}\""))
            .any(|(at, key)| text[at + key.len()..].trim_start().starts_with(':'))
    };
    !has("frames")
        && [
            "tilewidth",
            "nextobjectid",
            "compressionlevel",
            "tiledversion",
            "jsonVersion",
            "layerInstances",
            "object",
        ]
        .into_iter()
        .any(has)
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
    let mut facts = json!({ "kind": "map", "min": min, "max": max, "tile_size": map.tile_size().to_array(), "layers": layers, "objects": objects, "warnings": warnings });
    facts["orientation"] = if map.is_isometric() { "isometric" } else { "orthogonal" }.into();
    if !map.level_names().is_empty() {
        facts["levels"] = map.level_names().into();
    }
    facts
}

fn model(kind: &str, model: &Model) -> Value {
    let clips: Vec<_> =
        model.animations().map(|(name, seconds)| json!({ "name": name, "seconds": seconds })).collect();
    let (min, max) = model.bounds();
    json!({ "kind": kind, "min": min.to_array(), "max": max.to_array(), "clips": clips })
}
