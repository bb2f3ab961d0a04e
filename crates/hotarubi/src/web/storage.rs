//! Saves in `localStorage`, as base64, and files for the player to keep.

use super::{document, window};
use hotarubi_shell::{Storage, StorageError};
use wasm_bindgen::prelude::*;

pub struct Local;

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

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), StorageError> {
        open()?.set_item(&format!("hotarubi/{key}"), &base64(bytes)).map_err(|_| StorageError)
    }
}

pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    link(name, bytes).map(|link| link.click())
}

pub fn link(name: &str, bytes: &[u8]) -> Result<web_sys::HtmlAnchorElement, JsValue> {
    let link: web_sys::HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&format!("data:application/octet-stream;base64,{}", base64(bytes)));
    link.set_download(name);
    Ok(link)
}
