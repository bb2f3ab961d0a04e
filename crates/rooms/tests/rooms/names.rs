use hotarubi_rooms::Code;
use hotarubi_rooms::host::{Name, NameError, client_address, is_allowed_origin};

fn clash(first: &str, second: &str) -> bool {
    Name::parse(first).unwrap().clashes_with(&Name::parse(second).unwrap())
}

#[test]
fn case_width_spaces_invisibles_and_look_alikes_make_no_second_name() {
    for other in
        ["ｗａｋａｍｅ", " wakame\u{3000}", "Wa\u{200b}kame", "W\u{430}k\u{430}m\u{435}", "Wakame\u{2800}"]
    {
        assert!(clash("Wakame", other), "{other}");
    }
    assert!(clash("BOB", "\u{412}\u{41e}\u{412}"));
    for (first, second) in
        [("Wakame", "Wakamo"), ("ドパ", "トパ"), ("ドパ", "ドバ"), ("わかめ", "ワカメ"), ("a b", "ab")]
    {
        assert!(!clash(first, second), "{first} {second}");
    }
}

#[test]
fn a_name_is_shown_as_typed_or_refused_with_the_cause() {
    for name in ["Ｗakame", "👩‍🚀", "<b>'; --", &"あ".repeat(24)] {
        assert_eq!(Name::parse(name).unwrap().shown, name);
    }
    let refused =
        [("", NameError::Empty), (" \u{200d}\u{3164}", NameError::Empty), ("a\0", NameError::Unprintable)];
    for (name, error) in refused.into_iter().chain([(&*"a".repeat(25), NameError::TooLong)]) {
        assert_eq!(Name::parse(name), Err(error), "{name:?}");
    }
}

#[test]
fn every_pair_that_unicode_folds_together_is_one_name() {
    let Some(path) = hotarubi_test_support::data("nickname-pairs.tsv") else { return };
    let table = std::fs::read_to_string(path).unwrap();
    let letter = |hex| char::from_u32(u32::from_str_radix(hex, 16).unwrap()).unwrap();
    let mut compared = 0;
    for row in
        table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()).filter(|row| row[2] == "true")
    {
        let names =
            [row[3], row[4]].map(|hex| Name::parse(&hex.split_whitespace().map(letter).collect::<String>()));
        match names {
            [Ok(first), Ok(second)] => assert!(first.clashes_with(&second), "{row:?}"),
            [first, second] => assert_eq!(first, second, "{row:?}"),
        }
        compared += 1;
    }
    assert!(compared > 30);
}

#[test]
fn a_code_is_read_whatever_its_case_width_and_spaces() {
    for typed in ["AC34", "ac34", " a c\u{3000}３４\n", "ＡＣ34"] {
        assert_eq!(Code::parse(typed).unwrap().to_string(), "AC34");
    }
    for typed in ["", "AC3", "AC344", "AC30", "ACI4", "ＡＣ3あ"] {
        assert_eq!(Code::parse(typed), None, "{typed}");
    }
    for code in (0..u32::MAX).step_by(1_000_003).map(Code::from_bits) {
        assert_eq!(Code::parse(&code.to_string()), Some(code));
    }
}

#[test]
fn only_a_trusted_proxy_is_believed_about_an_address() {
    let peer = [127, 0, 0, 1].into();
    let chain = "192.0.2.1, 192.0.2.2:80, 2001:db8::1:2";
    let seen = [0, 1, 2, 4].map(|proxies| client_address(peer, chain, proxies));
    assert_eq!(seen, ["127.0.0.1", "2001:db8::", "192.0.2.2", "127.0.0.1"]);
}

#[test]
fn an_origin_is_the_servers_own_or_a_listed_one() {
    let allows = |origin| is_allowed_origin(origin, "a.example:8", &["https://b.example/".into()]);
    assert!([None, Some("https://A.example:8"), Some("https://b.example")].into_iter().all(allows));
    assert!(
        ![Some("null"), Some("https://a.example"), Some("https://b.example.c.example")]
            .into_iter()
            .any(allows)
    );
}
