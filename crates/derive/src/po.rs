//! Reads one PO file, and refuses what would show wrongly in a game.

use crate::plural;
use ferrocat_po::PoItem;
use proc_macro2::TokenStream;

pub struct Entry {
    pub context: String,
    pub english: String,
    pub forms: Vec<String>,
}

pub struct Catalog {
    /// Those that are translated, sorted.
    pub entries: Vec<Entry>,
    /// Which form a count `n` takes.
    pub plural: TokenStream,
}

/// A line's number, and what is wrong there.
pub type Fault = (usize, String);

pub fn read(bytes: &[u8]) -> Result<Catalog, Fault> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        (line, "this is not UTF-8: save the file in that encoding".to_owned())
    })?;
    let text = text.trim_start_matches('\u{feff}');
    let mut starts = entry_lines(text)?;
    let file = ferrocat_po::parse_po(text)
        .map_err(|error| (error.position().map_or(1, |at| at.line()), error.message().to_owned()))?;

    let rule = file.headers.iter().find(|header| header.key.eq_ignore_ascii_case("Plural-Forms"));
    let rule_line = text.lines().position(|line| line.contains("Plural-Forms")).unwrap_or(0) + 1;
    // A template's own header has these words in place of a rule.
    let rule = rule.map(|header| header.value.as_str()).filter(|rule| !rule.contains("EXPRESSION"));
    let (count, plural) =
        plural::compile(rule.unwrap_or("nplurals=2; plural=n != 1")).map_err(|fault| (rule_line, fault))?;

    let items: Vec<_> = file.items.into_iter().filter(|item| !item.obsolete).collect();
    // The header has a line too.
    starts.drain(..starts.len().saturating_sub(items.len()));
    let mut entries = Vec::new();
    for (item, line) in items.into_iter().zip(starts) {
        if item.msgstr.iter().any(|form| !form.is_empty()) && !item.flags.iter().any(|flag| flag == "fuzzy") {
            check(&item, count).map_err(|fault| (line, fault))?;
            let context = item.msgctxt.unwrap_or_default();
            entries.push((Entry { context, english: item.msgid, forms: item.msgstr.into_vec() }, line));
        }
    }
    entries.sort_by(|(a, _), (b, _)| (&a.context, &a.english).cmp(&(&b.context, &b.english)));
    for [(first, first_line), (second, line)] in entries.array_windows() {
        if (&first.context, &first.english) == (&second.context, &second.english)
            && first.forms != second.forms
        {
            return Err((*line, format!("line {first_line} translates {:?} another way", first.english)));
        }
    }
    Ok(Catalog { entries: entries.into_iter().map(|(entry, _)| entry).collect(), plural })
}

/// The line of each `msgid`. The library takes a string with no closing quote for an empty one, and lets keywords come in
/// any order, so this refuses both.
fn entry_lines(text: &str) -> Result<Vec<usize>, Fault> {
    let (mut starts, mut last, mut number) = (Vec::new(), "msgstr", 0);
    for line in text.lines().map(str::trim) {
        number += 1;
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let (keyword, string) = line.split_at(line.find('"').unwrap_or(line.len()));
        let inside = string.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        if inside.is_none_or(|inside| inside.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1)
        {
            return Err((
                number,
                "a line is a keyword and a text in straight double quotes, as in: msgstr \"Text\"".into(),
            ));
        }
        let keyword = keyword.trim_end();
        let allowed: &[&str] = match keyword.as_bytes() {
            b"" => continue,
            b"msgctxt" => &["msgstr"],
            b"msgid" => &["msgstr", "msgctxt"],
            b"msgid_plural" | b"msgstr" => &["msgid"],
            b"msgstr[0]" => &["msgid_plural"],
            [b'm', b's', b'g', b's', b't', b'r', b'[', b'1'..=b'9', b']'] => &["msgstr"],
            _ => return Err((number, format!("`{keyword}` is no keyword of a PO file"))),
        };
        if !allowed.contains(&last) {
            return Err((number, format!("`{keyword}` cannot follow `{last}`")));
        }
        last = keyword.split('[').next().unwrap_or(keyword);
        if keyword == "msgid" {
            starts.push(number);
        }
    }
    if last == "msgstr" {
        Ok(starts)
    } else {
        Err((number, format!("the file ends after `{last}`, with no `msgstr`")))
    }
}

/// The names in braces.
fn values(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

fn check(item: &PoItem, forms: usize) -> Result<(), String> {
    let many = item.msgid_plural.as_deref();
    if many.is_some() && item.msgstr.len() > forms {
        return Err(format!(
            "this has {} plural forms, and the header's Plural-Forms gives {forms}",
            item.msgstr.len()
        ));
    }
    let known: Vec<_> =
        values(&item.msgid).chain(many.into_iter().flat_map(|many| values(many).chain(["n"]))).collect();
    match item.msgstr.iter().flat_map(values).find(|name| !known.contains(name)) {
        Some(name) => Err(format!("the translation has {{{name}}}, which {:?} does not", item.msgid)),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = r#"msgid ""
msgstr ""
"Plural-Forms: nplurals=2; plural=n != 1;\n"

#: src/main.rs
msgctxt "door"
msgid "Open"
msgstr "Öff"
"nen"

#, fuzzy
msgid "Guess"
msgstr "Rate"

msgid "Not yet"
msgstr ""

#~ msgid "Old"
#~ msgstr "Alt"

msgid "{n} coin"
msgid_plural "{n} coins"
msgstr[0] "Eine \"Münze\""
msgstr[1] "{n} Münzen"
"#;

    fn entries(bytes: &[u8]) -> Vec<String> {
        let shown = |entry: Entry| format!("{}|{}|{}", entry.context, entry.english, entry.forms.join("|"));
        read(bytes).unwrap_or_else(|fault| panic!("{fault:?}")).entries.into_iter().map(shown).collect()
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let wanted = ["|{n} coin|Eine \"Münze\"|{n} Münzen", "door|Open|Öffnen"];
        let headless = FILE.split_once("\n\n").unwrap().1;
        for file in [
            FILE,
            &FILE.replace('\n', "\r\n"),
            &format!("\u{feff}{FILE}"),
            &FILE.replace('\n', " \n"),
            FILE.trim_end(),
            headless,
        ] {
            assert_eq!(entries(file.as_bytes()), wanted);
        }
        assert!(entries(b"").is_empty());
    }

    #[test]
    fn a_fault_names_its_line() {
        for (from, to, line, cause) in [
            ("\"Öff\"", "\"Öff", 8, "straight double quotes"),
            ("\"Öff\"", "„Öff“", 8, "straight double quotes"),
            ("\"Öff\"", "\"Ö\"ff\"", 8, "quote"),
            ("msgstr \"Rate\"", "msgtsr \"Rate\"", 13, "no keyword"),
            ("msgstr \"Rate\"\n", "", 14, "cannot follow `msgid`"),
            ("msgstr[1]", "msgstr[99999999999]", 24, "no keyword"),
            ("msgstr[1]", "msgstr[2]", 21, "3 plural forms"),
            ("{n} Münzen", "{Zahl} Münzen", 21, "{Zahl}"),
            ("n != 1", "n != ", 3, "plural"),
            (
                "msgid \"Not yet\"\nmsgstr \"\"",
                "msgctxt \"door\"\nmsgid \"Open\"\nmsgstr \"Auf\"",
                16,
                "line 7",
            ),
        ] {
            let fault =
                read(FILE.replace(from, to).as_bytes()).err().unwrap_or_else(|| panic!("{to} was read"));
            assert!(fault.0 == line && fault.1.contains(cause), "{to}: {fault:?}");
        }
        let latin1: Vec<u8> = FILE.chars().map(|letter| letter as u8).collect();
        assert_eq!(read(&latin1).err().unwrap().0, 8);
        for end in 0..FILE.len() {
            assert!(
                read(&FILE.as_bytes()[..end])
                    .map_or_else(|fault| fault.0 > 0, |file| file.entries.len() <= 2)
            );
        }
    }
}
