//! Small things in `localStorage`, as base64, large ones in IndexedDB, and files for the player to keep or bring.

use super::database::{Database, Job};
use super::{Page, document, window};
use hotarubi_shell::{Pending, Shell, Storage, StorageError};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, HtmlAnchorElement, HtmlInputElement, Url};

#[derive(Default)]
pub struct Local(Database);

fn open() -> Result<web_sys::Storage, StorageError> {
    window().local_storage().ok().flatten().ok_or(StorageError)
}

pub fn from_base64(text: &str) -> Vec<u8> {
    window().atob(text).unwrap_or_default().chars().map(|byte| byte as u8).collect()
}

pub fn base64(bytes: &[u8]) -> String {
    window()
        .btoa(&bytes.iter().copied().map(char::from).collect::<String>())
        .expect_throw("each char is a byte")
}

impl Storage for Local {
    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        let stored = open()?.get_item(&format!("hotarubi/{key}")).map_err(|_| StorageError)?;
        // What is not base64 reads as empty, which is reported as damage and left alone.
        Ok(stored.as_deref().map(from_base64))
    }

    fn write(&mut self, key: &str, bytes: Option<&[u8]>) -> Result<(), StorageError> {
        let (storage, key) = (open()?, format!("hotarubi/{key}"));
        let written = match bytes {
            Some(bytes) => storage.set_item(&key, &base64(bytes)),
            None => storage.remove_item(&key),
        };
        written.map_err(|_| StorageError)
    }

    fn fetch(&mut self, prefix: &str) -> Pending {
        self.0.start(prefix, Job::Fetch)
    }

    fn put(&mut self, key: &str, bytes: Option<Vec<u8>>) -> Pending {
        self.0.start(key, bytes.map_or(Job::Delete, |bytes| Job::Put(bytes[..].into())))
    }
}

pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    link(name, bytes).map(|link| link.click())
}

pub fn link(name: &str, bytes: &[u8]) -> Result<HtmlAnchorElement, JsValue> {
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    let file = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
    link.set_href(&Url::create_object_url_with_blob(&file)?);
    link.set_download(name);
    Ok(link)
}

/// Opens the browser's dialog for a slot that was exported. It must be called during a gesture.
pub fn import(page: &Page) {
    let chooser: HtmlInputElement = document().create_element("input").unwrap_throw().unchecked_into();
    chooser.set_type("file");
    chooser.click();
    page.on(&chooser.clone(), "change", move |page, _: web_sys::Event| {
        let (page, Some(file)) = (page.clone(), chooser.files().and_then(|files| files.get(0))) else {
            return;
        };
        spawn_local(async move {
            // Of a longer file, this is enough to refuse it by.
            let start = file.slice_with_i32_and_i32(0, Shell::MAX_IMPORT_BYTES as i32).unwrap_throw();
            let buffer = JsFuture::from(start.array_buffer()).await;
            let bytes = buffer.map(|buffer| Uint8Array::new(&buffer).to_vec()).unwrap_or_default();
            page.with(|app| app.shell.import(&file.name(), &bytes));
        });
    });
}
