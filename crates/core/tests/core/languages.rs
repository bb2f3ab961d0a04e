//! Phrases, by the files in this crate's `languages/`.

use hotarubi_core::prelude::*;
use hotarubi_core::{Languages, Plural, Words, languages};

const LANGUAGES: Languages = languages!();
const KEYS: Plural = Phrase::new("{n} key", "鍵{n}本").plural("{n} keys");
const OPEN: Phrase = Phrase::new("Open", "開く");

fn said(tag: &str, words: impl Words) -> String {
    let mut text = String::new();
    words.write(LANGUAGES.find(tag).unwrap(), &mut text).unwrap();
    text
}

#[test]
fn each_file_is_offered_under_its_own_name_and_found_by_any_tag_for_it() {
    let offered = LANGUAGES.offered().map(|locale| (locale.code(), locale.name(), locale.is_right_to_left()));
    let wanted = [
        ("en", "English", false),
        ("ja", "日本語", false),
        ("ar", "العربية", true),
        ("pt-BR", "Português (Brasil)", false),
    ];
    assert_eq!(Vec::from_iter(offered), wanted);
    let found = ["ar-EG", "AR", "pt", "pt_BR.UTF-8", "pt-PT", "en-GB", "de", "arn", ""]
        .map(|tag| LANGUAGES.find(tag).map_or("", |it| it.code()));
    assert_eq!(found, ["ar", "ar", "pt-BR", "pt-BR", "pt-BR", "en", "", "", ""]);
}

#[test]
fn a_plural_follows_its_languages_rule_and_a_missing_form_is_english() {
    let forms = |tag| [0, 1, 2, 3, 11, 100, 103].map(|count| said(tag, KEYS.count(count)));
    assert_eq!(forms("ar"), ["zero", "one", "2 keys", "few 3", "many 11", "other 100", "few 103"]);
    assert_eq!(forms("pt")[..3], ["0 keys", "1 key", "2 keys"]);
    assert_eq!(forms("ja")[1..3], ["鍵1本", "鍵2本"]);
}

#[test]
fn a_context_tells_phrases_apart_and_a_file_outranks_the_built_in_japanese() {
    let both = |tag| [OPEN, OPEN.context("a verb")].map(|phrase| said(tag, phrase));
    assert_eq!(
        [both("ar"), both("pt"), both("ja")],
        [["Open", "افتح"], ["Aberto", "Open"], ["ひらく", "開く"]]
    );
}

#[test]
fn values_take_their_places_and_a_players_own_text_stays_as_it_is() {
    let (has, keys) = (Phrase::plain("{who} has {what}"), KEYS.count(3));
    assert_eq!(said("ar", has.with("who", &"{what}").with("what", &keys)), "few 3 مع {what}");
    assert_eq!(said("pt", has.with("who", &"Open").with("what", &OPEN)), "Open has Aberto");
    assert_eq!(said("en", Phrase::plain("{ {a} {b} {n} {").with("a", &1)), "{ 1 {b} {n} {");
}
