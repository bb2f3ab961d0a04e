//! Drawings, written here chunk by chunk as Aseprite's specification has them.

use crate::kit::{decode, pixels};
use crate::samples::assert_cuts_are_refused;
use hotarubi_assets::{Sheet, open};
use hotarubi_core::Texture;
use std::io::Write;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect()
}

fn piece(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(bytes).unwrap();
    zlib.finish().unwrap()
}

/// Two pixels each way. Its layers have opacity, and `composes` is whether its groups do.
fn drawing(bits: i32, composes: bool, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut header = words(&[frames.len() as i32, 2, 2, bits, if composes { 3 } else { 1 }, 0, 100]);
    header.resize(122, 0);
    let frames = frames
        .iter()
        .map(|chunks| piece(0xf1fa, &[&words(&[chunks.len() as i32, 50, 0, 0, 0]), &chunks.concat()]));
    piece(0xa5e0, &[&header, &frames.collect::<Vec<_>>().concat()])
}

/// Its kind is 0 for images, 1 for a group and 2 for a tilemap.
fn layer(flags: i32, kind: i32, level: i32, mode: i32, opacity: i32) -> Vec<u8> {
    piece(0x2004, &[&words(&[flags, kind, level, 0, 0, mode, opacity, 0, 0, 0, 0])])
}

fn plain() -> Vec<u8> {
    layer(1, 0, 0, 0, 255)
}

fn cel(layer: i32, x: i32, kind: i32, z: i32, rest: &[&[u8]]) -> Vec<u8> {
    piece(0x2005, &[&words(&[layer, x, 0]), &[255], &words(&[kind, z]), &[0; 5], &rest.concat()])
}

/// One row of two pixels.
fn image(layer: i32, x: i32, z: i32, stored: &[u8]) -> Vec<u8> {
    cel(layer, x, 2, z, &[&words(&[2, 1]), &packed(stored)])
}

fn flat(bits: i32, composes: bool, chunks: Vec<Vec<u8>>) -> Vec<[u8; 4]> {
    decode::<Texture>(&drawing(bits, composes, &[chunks])).unwrap().rgba().as_chunks().0.into()
}

fn both(color: [u8; 4]) -> Vec<u8> {
    color.repeat(2)
}

#[test]
fn hidden_layers_hidden_groups_and_references_are_left_out() {
    for upper in [
        vec![layer(0, 0, 0, 0, 255)],
        vec![layer(65, 0, 0, 0, 255)],
        vec![layer(0, 1, 0, 0, 255), layer(1, 0, 1, 0, 255)],
    ] {
        let cels = vec![image(0, -1, 0, &both(RED)), image(upper.len() as i32, 0, 0, &both(BLUE))];
        assert_eq!(flat(32, false, [vec![plain()], upper, cels].concat()), [RED, CLEAR, CLEAR, CLEAR]);
    }
}

#[test]
fn opacity_blend_modes_and_z_indices_count() {
    let over = |mode, opacity, z, color| {
        flat(
            32,
            false,
            vec![
                plain(),
                layer(1, 0, 0, mode, opacity),
                image(0, 0, 0, &both([200, 100, 0, 255])),
                image(1, 0, z, &both(color)),
            ],
        )[0]
    };
    assert_eq!(
        [over(0, 255, 0, BLUE), over(0, 255, -1, BLUE), over(0, 51, 0, BLUE)],
        [BLUE, [200, 100, 0, 255], [160, 80, 51, 255]]
    );
    // Multiply, screen, difference, saturation and addition, with grey.
    let modes = [1, 2, 10, 13, 16].map(|mode| over(mode, 255, 0, [102, 102, 102, 255]));
    assert_eq!(
        modes,
        [
            [80, 40, 0, 255],
            [222, 162, 102, 255],
            [98, 2, 102, 255],
            [119, 119, 119, 255],
            [255, 202, 102, 255]
        ]
    );
}

#[test]
fn a_group_has_an_opacity_only_where_the_file_says_so() {
    let chunks = vec![
        layer(1, 1, 0, 0, 51),
        layer(1, 0, 1, 0, 255),
        layer(1, 0, 1, 0, 255),
        image(1, 0, 0, &both(RED)),
        image(2, 0, 0, &both(BLUE)),
    ];
    assert_eq!([false, true].map(|composes| flat(32, composes, chunks.clone())[0]), [BLUE, [0, 0, 255, 51]]);
}

#[test]
fn grey_and_indexed_pixels_are_read_with_any_palette() {
    assert_eq!(
        flat(16, false, vec![plain(), image(0, 0, 0, &[9, 255, 7, 51])])[..2],
        [[9, 9, 9, 255], [7, 7, 7, 51]]
    );
    let entries = [&[0, 0][..], &RED, &[0, 0], &BLUE].concat().repeat(150);
    let large = piece(0x2019, &[&words(&[300, 0, 0, 0, 299, 0, 0, 0, 0, 0]), &entries]);
    let old = piece(0x0004, &[&[1, 0, 0, 2, 255, 0, 0, 0, 0, 255]]);
    for (palette, flags, first) in [(&large, 1, CLEAR), (&old, 1, CLEAR), (&large, 9, RED)] {
        assert_eq!(
            flat(8, false, vec![palette.clone(), layer(flags, 0, 0, 0, 255), image(0, 0, 0, &[0, 1])])[..2],
            [first, BLUE]
        );
    }
}

fn tilemap(flips: u32) -> Vec<Vec<u8>> {
    let tiles = packed([CLEAR, CLEAR, CLEAR, CLEAR, RED, BLUE, CLEAR, CLEAR].as_flattened());
    let set = piece(
        0x2023,
        &[&words(&[0, 0, 6, 0, 2, 0, 2, 2, 1]), &[0; 16], &words(&[tiles.len() as i32, 0]), &tiles],
    );
    let masks = [0x1fff_ffff_u32, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes);
    let cells = cel(
        0,
        0,
        3,
        0,
        &[&words(&[1, 1, 32]), masks.as_flattened(), &[0; 10], &packed(&(flips << 29 | 1).to_le_bytes())],
    );
    vec![set, layer(1, 2, 0, 0, 255), cells]
}

#[test]
fn a_tilemap_is_drawn_with_its_flips() {
    let drawn = [0, 4, 2, 1].map(|flips| flat(32, false, tilemap(flips)));
    assert_eq!(
        drawn,
        [
            [RED, BLUE, CLEAR, CLEAR],
            [BLUE, RED, CLEAR, CLEAR],
            [CLEAR, CLEAR, RED, BLUE],
            [RED, CLEAR, BLUE, CLEAR]
        ]
    );
}

/// Three frames, of which the last is linked to the first, with a tag and a tilemap.
pub fn animation() -> Vec<u8> {
    let tag = piece(0x2018, &[&words(&[1, 0, 0, 0, 0, 0, 9]), &[2], &words(&[2]), &[0; 10], b"\x03\0hop"]);
    let first = [tilemap(0), vec![plain(), tag, image(1, 0, 0, &both(BLUE))]].concat();
    drawing(32, true, &[first, vec![], vec![cel(1, 0, 1, 0, &[&words(&[0])])]])
}

#[test]
fn frames_are_linked_timed_and_tagged() {
    let sheet = decode::<Sheet>(&animation()).unwrap();
    assert_eq!(Vec::from_iter(sheet.frames().iter().map(|frame| pixels(frame)[0])), [BLUE, CLEAR, BLUE]);
    assert_eq!(
        (Vec::from_iter(sheet.tag("hop").frames()), sheet.tag("hop").seconds()),
        (vec![0, 1, 2, 1, 0], 0.25)
    );
}

#[test]
fn a_drawing_that_is_wrong_says_how() {
    let whole = animation();
    for length in 6..whole.len() {
        assert_eq!(decode::<Sheet>(&whole[..length]).unwrap_err(), "it: the Aseprite file is cut off");
    }
    let sized = |side: i32, frames: usize| {
        let mut bytes = drawing(32, false, &vec![vec![]; frames]);
        bytes[8..12].copy_from_slice(&words(&[side, side]));
        bytes
    };
    for (bytes, cause) in [
        (drawing(32, false, &[vec![plain(), image(0, 0, 0, &RED)]]), "the Aseprite file is damaged"),
        (
            drawing(32, false, &[vec![plain(), cel(0, 0, 2, 0, &[&words(&[-1, -1])])]]),
            "one has over 64 million",
        ),
        (drawing(32, false, &[vec![plain(); 5_000]]), "over 4,096 layers"),
        (sized(9_000, 1), "it is 9000 × 9000 pixels"),
        (sized(8_000, 3), "its frames have over 128 million pixels"),
    ] {
        let message = decode::<Sheet>(&bytes).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_beetle_matches_the_sheet_that_aseprite_exported() {
    let Some(folder) = hotarubi_test_support::data("assets/aseprite/beetle") else { return };
    let [drawn, exported, indexed] =
        ["beetle.aseprite", "beetle.json", "beetle-indexed-multi-layer.aseprite"]
            .map(|name| open::<Sheet>(&format!("{folder}/{name}")).unwrap());
    assert_eq!(Vec::from_iter(drawn.names()), Vec::from_iter(exported.names()));
    assert_eq!(format!("{:?}", drawn.tags()), format!("{:?}", exported.tags()));
    assert!(drawn.frames().iter().map(pixels).eq(exported.frames().iter().map(pixels)));
    assert!(
        indexed
            .frames()
            .iter()
            .map(pixels)
            .all(|frame| frame.contains(&CLEAR) && frame.iter().any(|pixel| pixel[3] == 255))
    );
    assert_cuts_are_refused::<Sheet>(&format!("{folder}/beetle.aseprite"));
}
