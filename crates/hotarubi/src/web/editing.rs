//! The engine's side of `hotarubi run`, which reloads the page after each edit.

use super::storage::{base64, from_base64};
use super::{document, window};
use hotarubi_core::Recording;
use hotarubi_core::host::Witness;
use hotarubi_shell::Shell;
use js_sys::{Array, JSON, Object, Reflect};
use wasm_bindgen::prelude::*;

const CARRIED: &str = "hotarubi/carried";

/// The shaders that were saved after the build, by path. The page is reloaded before more than these can leak.
fn newer_shaders() -> Option<Vec<(String, &'static str)>> {
    let manifest = JSON::parse(&document().get_element_by_id("hotarubi-manifest")?.text_content()?).ok()?;
    let shaders = Object::entries(Reflect::get(&manifest, &"shaders".into()).ok()?.dyn_ref()?);
    let pair = |entry: Array| Some((entry.get(0).as_string()?, &*entry.get(1).as_string()?.leak()));
    shaders.iter().map(|entry| pair(entry.unchecked_into())).collect()
}

pub fn begin(shell: &mut Shell, witness: Witness) {
    let Ok(Some(storage)) = window().session_storage() else { return };
    let carried = storage.get_item(CARRIED).ok().flatten();
    let _ = storage.remove_item(CARRIED);
    // Not through `Page::on`, because this must work after a panic too.
    let carry = Closure::<dyn FnMut()>::new(move || {
        let _ =
            witness.recording().map(|recording| storage.set_item(CARRIED, &base64(&recording.to_bytes())));
    });
    let _ =
        window().add_event_listener_with_callback("hotarubi:carry", carry.into_js_value().unchecked_ref());
    let carried = carried.and_then(|text| Recording::from_bytes(&from_base64(&text)).ok());
    shell.begin_editing(newer_shaders().unwrap_or_default(), carried);
}
