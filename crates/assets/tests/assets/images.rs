use crate::kit::{decode, png};
use hotarubi_core::Texture;
use jpeg_encoder::{ColorType, Encoder};

fn jpeg(pixel: &[u8], is_progressive: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 95);
    encoder.set_progressive(is_progressive);
    let kind = match pixel.len() {
        1 => ColorType::Luma,
        3 => ColorType::Rgb,
        _ => ColorType::Cmyk,
    };
    encoder.encode(&pixel.repeat(99 * 70), 99, 70, kind).unwrap();
    bytes
}

#[test]
fn every_kind_of_image_gives_its_colour() {
    let orange = [250, 140, 30];
    for (bytes, [red, green, blue]) in [
        (png(99, 70, orange), orange),
        (jpeg(&orange, false), orange),
        (jpeg(&orange, true), orange),
        (jpeg(&[90], false), [90; 3]),
        (jpeg(&[0, 255, 55, 51], false), [204, 0, 160]),
    ] {
        let texture: Texture = decode(&bytes).unwrap();
        assert_eq!(texture.size(), [99, 70]);
        let expected = [red, green, blue, 255].into_iter().cycle();
        assert!(texture.rgba().iter().zip(expected).all(|(actual, expected)| actual.abs_diff(expected) <= 3));
    }
}

#[test]
fn a_cut_off_image_says_so() {
    for whole in [png(99, 70, [1, 2, 3]), jpeg(&[1, 2, 3], false), jpeg(&[1, 2, 3], true)] {
        for length in [20, whole.len() / 2, whole.len() - 40] {
            let message = decode::<Texture>(&whole[..length]).unwrap_err();
            assert!(message.starts_with("it: the ") && message.contains("cut off"), "{message}");
        }
    }
}

#[test]
fn no_wrong_byte_in_an_image_panics() {
    for whole in [png(99, 70, [1, 2, 3]), jpeg(&[1, 2, 3], false), jpeg(&[1, 2, 3], true)] {
        let is_refused = |&(at, flip): &(usize, u8)| {
            let mut bytes = whole.clone();
            bytes[at] ^= flip;
            decode::<Texture>(&bytes).is_err()
        };
        let changes = (0..whole.len()).flat_map(|at| [(at, 1), (at, 3), (at, 0xff)]);
        assert!(changes.filter(is_refused).count() > 50);
    }
}
