//! Fetches a game's files, and reads the one that a player drops or picks.

use super::{App, Page, document, window};
use hotarubi_core::host::{Load, MAX_FILE_BYTES, Status, TOO_LARGE};
use js_sys::{Reflect, Uint8Array};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DragEvent, File, HtmlInputElement, ReadableStreamDefaultReader, Response};

/// Without it, nothing calls into this file and it stays out of the download.
const IS_BUILT: bool = cfg!(feature = "assets");
const CHOOSER: &str = "hotarubi-file";

/// Starts to fetch whatever the game on show is waiting for.
pub fn serve(app: &App) {
    for load in app.shell.loads() {
        if !IS_BUILT {
            panic!("this game loads files: turn on the feature \"assets\" of hotarubi");
        }
        while let Some(path) = load.next_wanted() {
            let load = load.clone();
            spawn_local(async move {
                load.receive(&path, fetch(&path, &load).await);
                if let Status::Failed(fault) = load.status() {
                    web_sys::console::error_1(&(*fault).into());
                }
            });
        }
    }
}

async fn fetch(path: &str, load: &Rc<dyn Load>) -> Result<Vec<u8>, String> {
    let broken = |_| "the connection failed".to_owned();
    let url: Vec<String> = path.split('/').map(|part| js_sys::encode_uri_component(part).into()).collect();
    let response: Response =
        JsFuture::from(window().fetch_with_str(&url.join("/"))).await.map_err(broken)?.unchecked_into();
    let Some(body) = response.body().filter(|_| response.ok()) else {
        return Err(format!("the server answered {}", response.status()));
    };
    let length =
        response.headers().get("content-length").ok().flatten().and_then(|length| length.parse::<u64>().ok());
    let (reader, mut bytes): (ReadableStreamDefaultReader, _) =
        (body.get_reader().unchecked_into(), Vec::new());
    loop {
        let read = JsFuture::from(reader.read()).await.map_err(broken)?;
        let Ok(chunk) = Reflect::get(&read, &"value".into()).and_then(JsValue::dyn_into::<Uint8Array>) else {
            return Ok(bytes);
        };
        if length.unwrap_or(0).max(bytes.len() as u64 + u64::from(chunk.length())) > MAX_FILE_BYTES as u64 {
            let _ = reader.cancel();
            return Err(TOO_LARGE.into());
        }
        bytes.extend(chunk.to_vec());
        load.note_progress(path, length.map_or(0.0, |length| bytes.len() as f32 / length as f32));
    }
}

/// Takes a file that is dropped anywhere on a game that wants one, or chosen in the dialog that [`choose`] opens.
pub fn listen(page: &Page) {
    if !IS_BUILT {
        return;
    }
    for name in ["dragover", "drop"] {
        page.on(&window(), name, move |page, event: DragEvent| {
            if page.with(|app| app.shell.pick()).flatten().is_some() {
                event.prevent_default();
                open(
                    page,
                    event.data_transfer().filter(|_| name == "drop").and_then(|data| data.files()?.get(0)),
                );
            }
        });
    }
    let chooser: HtmlInputElement = document().create_element("input").unwrap_throw().unchecked_into();
    chooser.set_type("file");
    chooser.set_id(CHOOSER);
    chooser.set_hidden(true);
    let _ = page.canvas().after_with_node_1(&chooser);
    page.on(&chooser.clone(), "change", move |page, _: web_sys::Event| {
        open(page, chooser.files().and_then(|files| files.get(0)));
        // Or choosing the same file again would be no change.
        chooser.set_value("");
    });
}

/// Opens the browser's dialog. It must be called during a gesture.
pub fn choose(app: &App) {
    if IS_BUILT && let Some((pick, chooser)) = app.shell.pick().zip(document().get_element_by_id(CHOOSER)) {
        let chooser: HtmlInputElement = chooser.unchecked_into();
        // A phone greys out every file when it does not know the extension.
        let is_phone = super::matches_media("(pointer: coarse)");
        chooser.set_accept(&if is_phone { String::new() } else { format!(".{}", pick.extension) });
        chooser.click();
    }
}

fn open(page: &Page, file: Option<File>) {
    let (page, Some(file), Some(pick)) = (page.clone(), file, page.with(|app| app.shell.pick()).flatten())
    else {
        return;
    };
    spawn_local(async move {
        let mut bytes = Some(match file.size() > MAX_FILE_BYTES as f64 {
            true => Err(TOO_LARGE.into()),
            false => match JsFuture::from(file.array_buffer()).await {
                Ok(buffer) => Ok(Uint8Array::new(&buffer).to_vec()),
                Err(_) => Err("it cannot be read".into()),
            },
        });
        pick.load.restart(Some(&file.name()));
        // Nothing that a player's file names is fetched.
        while let Some(path) = pick.load.next_wanted() {
            pick.load.receive(&path, bytes.take().unwrap_or_else(|| Err("it is not in the file".into())));
        }
        page.with(|app| app.shell.report_pick(&file.name(), pick.load.status()));
        let outcome = if pick.load.status() == Status::Ready { "loaded" } else { "refused" };
        super::announce(&page.canvas(), &format!("hotarubi:{outcome}"), &page.notice().unwrap_or_default());
    });
}
