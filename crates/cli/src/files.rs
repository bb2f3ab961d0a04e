//! The files of a site: their hashed names, writing them out, and their sizes.

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::io::Write;
use std::path::Path;
use std::{fmt, fs};

const PAGE: &str = "index.html";
const HASH_DIGITS: usize = 16;

pub(crate) fn hash(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    format!("{:0HASH_DIGITS$x}", hasher.finish())
}

/// Whether [`Files::add`] could have made this name. Nothing else in the folder is ours to delete.
fn is_hashed(name: &str) -> bool {
    let stem = name.strip_suffix(".js").or(name.strip_suffix(".wasm"));
    stem.and_then(|stem| stem.rsplit_once('-')).is_some_and(|(_, hash)| {
        hash.len() == HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
    })
}

#[derive(Default)]
pub(crate) struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    /// Returns the file's name, which changes with its content so that no cache can serve a stale one.
    pub fn add(&mut self, stem: &str, extension: &str, content: Vec<u8>) -> String {
        let name = format!("{stem}-{}.{extension}", hash(&content));
        self.0.insert(name.clone(), content);
        name
    }

    /// Writes the files, then the page that names them, then removes those of earlier builds.
    /// In that order, a server on the folder never offers a page whose files are missing.
    pub fn write(&self, page: &str, dir: &Path) -> Result<Sizes> {
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
        let mut sizes = Vec::new();
        let files = self.0.iter().map(|(name, content)| (name.as_str(), content.as_slice()));
        for (name, content) in files.chain([(PAGE, page.as_bytes())]) {
            let path = dir.join(name);
            fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
            let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
            gzip.write_all(content)?;
            sizes.push(Size { name: name.to_owned(), bytes: content.len(), gzipped: gzip.finish()?.len() });
        }
        for entry in fs::read_dir(dir)? {
            let entry = entry?;
            if entry.file_name().to_str().is_some_and(|name| is_hashed(name) && !self.0.contains_key(name)) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(Sizes(sizes))
    }
}

#[derive(Debug)]
struct Size {
    name: String,
    bytes: usize,
    gzipped: usize,
}

/// The size of each file of a site, plain and gzipped. It displays as a table.
#[derive(Debug)]
pub struct Sizes(Vec<Size>);

impl fmt::Display for Sizes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kilobytes = |bytes: usize| bytes as f64 / 1000.0;
        writeln!(out, "{:<32}{:>10}{:>12}", "file", "KB", "gzipped KB")?;
        for Size { name, bytes, gzipped } in &self.0 {
            writeln!(out, "{name:<32}{:>10.1}{:>12.1}", kilobytes(*bytes), kilobytes(*gzipped))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rebuild_removes_its_own_stale_files_and_no_others() -> Result<()> {
        let dir = tempfile::tempdir()?;
        let build = |content: &str| -> Result<String> {
            let mut files = Files::default();
            let name = files.add("game", "wasm", content.into());
            files.write("page", dir.path())?;
            Ok(name)
        };
        fs::write(dir.path().join("my-script.js"), "")?;
        let (old, new) = (build("old")?, build("new")?);
        assert!(!dir.path().join(old).exists());
        assert_eq!(fs::read_to_string(dir.path().join(new))?, "new");
        assert!(dir.path().join("my-script.js").exists());
        Ok(())
    }
}
