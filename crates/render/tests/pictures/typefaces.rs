//! Shaping, pixel fonts and measuring, with the font of `examples/cave`. An em of that is ten pixels.

use crate::studio::*;
use hotarubi_core::prelude::*;
use hotarubi_render::text::{InstalledFonts, ruler};

fn font() -> Font {
    Font::clone(
        &hotarubi_assets::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/cave/assets/pixel.ttf"))
            .unwrap(),
    )
}

fn written(text: &'static str, size: f32) -> Picture {
    let font = font().pixel_size(10);
    shot(move |frame| {
        _ = frame.text(vec2(100.3, 90.4), text).size(size).font(&font).color(Color::hex(0xffffff))
    })
}

#[test]
fn a_pixel_font_has_hard_edges_at_the_nearest_multiple_of_its_size() {
    for (size, scale) in [(4.0, 1.0), (11.0, 1.0), (27.0, 3.0)] {
        let picture = written("H", size);
        assert_eq!((picture.ink().size, picture.edge_pixels()), (vec2(4.0, 7.0) * scale, 0.0));
        assert_near(picture.area(), 16.0 * scale * scale, 0.3 * scale * scale);
    }
}

#[test]
fn a_pair_kerns() {
    assert_eq!([written("To", 10.0), written("TO", 10.0)].map(|picture| picture.ink().size.x), [9.0, 10.0]);
}

#[test]
fn arabic_joins_and_runs_from_the_right() {
    let gaps = |picture: &Picture| {
        let ink = picture.ink();
        (ink.min().x as u32..ink.max().x as u32)
            .filter(|&x| (70..110).all(|y| picture.light(x, y) < 0.5))
            .count()
    };
    assert_eq!((gaps(&written("لعب", 10.0)), gaps(&written("ل\u{200c}ع\u{200c}ب", 10.0))), (0, 2));
    // The tall letter comes first.
    let picture = written("لعب", 10.0);
    let ink = picture.ink();
    assert!(picture.light(ink.max().x as u32 - 1, ink.min().y as u32) > 0.9);
}

#[test]
fn brackets_face_their_words_from_right_to_left() {
    let (latin, arabic) = (written("(l)", 10.0), written("(ا)", 10.0));
    for picture in [latin, arabic] {
        let corner = picture.ink().min();
        assert_eq!([0, 1].map(|x| picture.light(corner.x as u32 + x, corner.y as u32) > 0.5), [false, true]);
    }
}

#[test]
fn text_is_as_wide_as_it_measures_in_every_kind_of_font() {
    for (text, is_own) in [
        ("HELLO WORLD", false),
        ("蛍の光と窓の雪", false),
        ("Привет, мир", false),
        ("To the WATER", true),
        ("هيا نلعب", true),
    ] {
        let font = font();
        let run = still(move |frame| {
            if is_own {
                frame.font(&font);
            }
            frame.text(vec2(20.0, 40.0), text).size(30.0);
            frame.ruler = ruler(Box::new(InstalledFonts::default()));
            let size = frame.measure(text, 30.0, f32::INFINITY);
            assert_eq!(frame.measure(text, 30.0, size.x - 1.0).y, 2.0 * size.y);
            frame.rect(vec2(20.0 + size.x / 2.0, 120.0), size, WHITE);
        });
        let picture = shot_at(&run, 1.0);
        let end = |is_text: bool| {
            picture
                .lights()
                .filter(|(at, light)| (at.y < 80.0) == is_text && *light > 0.25)
                .map(|(at, _)| at.x)
                .fold(0.0, f32::max)
        };
        assert_near(end(true), end(false) - 2.0, 2.5);
    }
}
