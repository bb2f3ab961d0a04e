//! Ways to damage an input.

use hotarubi_core::Rng;
use serde_json::{Value, json};

/// The ends of the usual integers, plain and as varints; then NaN and infinity.
const EXTREMES: [&[u8]; 9] = [
    &[0],
    &[0x7f],
    &[0xff],
    &[0xff, 0xff, 0xff, 0x7f],
    &[0xff, 0xff, 0x03],
    &[0xff, 0xff, 0xff, 0xff, 0x0f],
    &[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x01],
    &[0, 0, 0xc0, 0x7f],
    &[0, 0, 0x80, 0x7f],
];
const NUMERALS: [&str; 10] =
    ["0", "-1", "1", "3", "255", "65536", "2147483647", "4294967295", "1e38", "-0.5"];

/// One of `items`.
pub fn pick<'a, T>(items: &'a [T], rng: &mut Rng) -> &'a T {
    &items[rng.below(items.len() as u32) as usize]
}

/// Changes, adds, drops or repeats bytes, in one to four places.
pub fn bytes(good: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = good.to_vec();
    for _ in 0..*pick(&[1, 1, 1, 2, 4], rng) {
        let at = rng.below(bytes.len() as u32 + 1) as usize;
        let (end, extreme) = (|length: usize| bytes.len().min(at + length), *pick(&EXTREMES, rng));
        let (range, new) = match rng.below(12) {
            0..3 => (at..end(1), bytes[at..end(1)].iter().map(|byte| byte ^ 1 << rng.below(8)).collect()),
            3..6 => (at..end(1), vec![rng.bits() as u8]),
            6 | 7 => (at..end(extreme.len()), extreme.to_vec()),
            8 => (at..end(1), extreme.to_vec()),
            9 => (at..end(1 + rng.below(16) as usize), Vec::new()),
            10 => (at..at, bytes[at..end(1 + rng.below(32) as usize)].repeat(*pick(&[1, 2, 300], rng))),
            _ => (at..bytes.len(), Vec::new()),
        };
        bytes.splice(range, new);
    }
    bytes
}

/// Swaps one to three numbers in a text for awkward ones.
pub fn numerals(good: &str, rng: &mut Rng) -> String {
    let mut text = good.to_owned();
    for _ in 0..=rng.below(3) {
        let (start, _) =
            *pick(&Vec::from_iter(text.match_indices(|letter: char| letter.is_ascii_digit())), rng);
        let length = text[start..].bytes().take_while(u8::is_ascii_digit).count();
        text.replace_range(start..start + length, pick::<&str>(&NUMERALS, rng));
    }
    text
}

/// Swaps one to four values for awkward ones, or for others from the same document.
pub fn json(good: &Value, rng: &mut Rng) -> Value {
    let mut json = good.clone();
    for _ in 0..=rng.below(4) {
        let other = somewhere(&mut json, rng).clone();
        let place = somewhere(&mut json, rng);
        *place = match rng.below(8) {
            0..4 => pick(&NUMERALS, rng).parse().expect("a numeral is JSON"),
            4 => {
                pick(&[json!(null), json!(true), json!(""), json!("../é"), json!([]), json!({})], rng).clone()
            }
            5 => other,
            _ => match place.as_array() {
                Some(items) => items.iter().cycle().take(*pick(&[1, 5, 200], rng)).cloned().collect(),
                None => (place.as_i64().unwrap_or(0) + pick(&[-1, 1, 2], rng)).into(),
            },
        };
    }
    json
}

fn somewhere<'a>(json: &'a mut Value, rng: &mut Rng) -> &'a mut Value {
    let count = json.as_array().map(Vec::len).or(json.as_object().map(|fields| fields.len())).unwrap_or(0);
    if count == 0 || rng.chance(0.08) {
        return json;
    }
    let index = rng.below(count as u32) as usize;
    let inner = match json {
        Value::Object(fields) => fields.values_mut().nth(index),
        list => list.get_mut(index),
    };
    somewhere(inner.expect("the index is within it"), rng)
}
