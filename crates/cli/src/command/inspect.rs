//! `hotarubi inspect`. It loads a file by the path that a game's would take.

use anyhow::{Error, Result, anyhow, bail};
use hotarubi_assets::{Asset, Avatar, Decode, Model};
use hotarubi_core::host::{Load, Status};
use hotarubi_core::{Recording, Texture};
use serde_json::{Value, json};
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
    println!("{:#}", facts.as_ref().map_or_else(|error| json!({ "error": error.to_string() }), Value::clone));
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

fn model(kind: &str, model: &Model) -> Value {
    let clips: Vec<_> =
        model.clips().map(|(name, seconds)| json!({ "name": name, "seconds": seconds })).collect();
    let (min, max) = model.bounds();
    json!({ "kind": kind, "min": min.to_array(), "max": max.to_array(), "clips": clips })
}
