//! Builds a folder of PO files into a game.

use crate::po::{self, Catalog, Entry};
use proc_macro2::TokenStream;
use quote::quote;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

/// Far more than the words of any game.
const MAX_FILE_BYTES: u64 = 16 << 20;
const RIGHT_TO_LEFT: [&str; 11] = ["ar", "ckb", "dv", "fa", "he", "iw", "ps", "sd", "ug", "ur", "yi"];
/// For a file that does not name its own language.
const NAMES: &str = "ar العربية,bg Български,ca Català,cs Čeština,da Dansk,de Deutsch,el Ελληνικά,en English,\
    es Español,fa فارسی,fi Suomi,fr Français,he עברית,hi हिन्दी,hu Magyar,id Bahasa Indonesia,it Italiano,ja 日本語,\
    ko 한국어,nb Norsk,nl Nederlands,pl Polski,pt Português,pt-BR Português (Brasil),ro Română,ru Русский,sv Svenska,\
    th ไทย,tr Türkçe,uk Українська,ur اردو,vi Tiếng Việt,zh 中文,zh-CN 简体中文,zh-Hans 简体中文,zh-Hant 繁體中文,\
    zh-TW 繁體中文";
/// The context of the phrase "English" that `hotarubi words` puts first.
const OWN_NAME: &str = "The name of this language, in this language";

/// An array of `Translation`s.
pub fn expand(folder: &Path) -> Result<TokenStream, String> {
    let mut paths: Vec<_> = match fs::read_dir(folder) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(format!("cannot read languages/: {error}")),
    };
    paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("po")));
    paths.sort();
    let (mut translations, mut codes) = (Vec::new(), Vec::new());
    for path in paths {
        let [file, stem] =
            [path.file_name(), path.file_stem()].map(|name| name.unwrap_or_default().to_string_lossy());
        // macOS leaves these on other systems' disks, and editors their locks.
        if file.starts_with('.') {
            continue;
        }
        let code = code_of(&stem).ok_or_else(|| {
            format!("languages/{file}: name it by its language's code, as in de.po or pt_BR.po")
        })?;
        if codes.contains(&code) {
            return Err(format!("languages/{file}: another file is for {code} too"));
        }
        if path.metadata().is_ok_and(|found| found.len() > MAX_FILE_BYTES) {
            return Err(format!("languages/{file}: it is larger than 16 MiB"));
        }
        let bytes = fs::read(&path).map_err(|error| format!("languages/{file}: {error}"))?;
        let catalog =
            po::read(&bytes).map_err(|(line, fault)| format!("languages/{file}:{line}: {fault}"))?;
        translations.push(translation(&code, &path, catalog));
        codes.push(code);
    }
    Ok(quote!([#(#translations),*]))
}

/// `pt_BR` gives `pt-BR`.
fn code_of(stem: &str) -> Option<String> {
    let mut parts: Vec<String> = stem.split(['_', '-']).map(String::from).collect();
    parts[0].make_ascii_lowercase();
    let is_part = |part: &String| {
        (2..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    (parts[0].len() <= 3 && parts.iter().all(is_part)).then(|| parts.join("-"))
}

fn translation(code: &str, path: &Path, Catalog { entries, plural }: Catalog) -> TokenStream {
    let own = entries.iter().find(|entry| entry.context == OWN_NAME).map(|entry| entry.forms[0].as_str());
    let known = NAMES.split(',').find_map(|entry| entry.strip_prefix(code)?.strip_prefix(' '));
    let (name, path) = (own.or(known).unwrap_or(code), path.to_string_lossy());
    let is_right_to_left = code.split('-').any(|part| part == "Arab")
        || RIGHT_TO_LEFT.contains(&code.split('-').next().unwrap_or(code));
    let entries =
        entries.iter().map(|Entry { context, english, forms }| quote!((#context, #english, &[#(#forms),*])));
    quote!(Translation {
        code: #code,
        name: #name,
        is_right_to_left: #is_right_to_left,
        find: |context, english, count| {
            // So that Cargo builds again when the file is saved.
            const _: &[u8] = include_bytes!(#path);
            #[allow(unused, clippy::all)]
            let form = count.map_or(0, |n: u64| #plural);
            look_up(&[#(#entries),*], context, english, form)
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_files_name_is_its_code() {
        let codes = ["de", "DE", "pt_BR", "zh-Hant", "es_419", "german", "de (1)", ""].map(code_of);
        assert_eq!(
            codes.map(Option::unwrap_or_default),
            ["de", "de", "pt-BR", "zh-Hant", "es-419", "", "", ""]
        );
    }
}
