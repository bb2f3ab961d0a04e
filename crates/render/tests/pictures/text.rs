//! Text. Scripts other than Latin need Noto Sans CJK and DejaVu Sans, or fonts that cover as much.

use crate::studio::*;
use hotarubi_core::TextStyle;
use hotarubi_core::prelude::*;

const LEFT: Vec2 = vec2(20.0, 40.0);
/// No font has a glyph for a noncharacter.
const MISSING: &str = "\u{fdd0}";

fn styled(text: &str, at: Vec2, style: impl Fn(TextStyle) -> TextStyle + 'static) -> Run {
    let text = text.to_owned();
    still(move |frame| _ = style(frame.text(at, &text)))
}

fn written(text: &str, style: impl Fn(TextStyle) -> TextStyle + 'static) -> Picture {
    shot_at(&styled(text, LEFT, style), 1.0)
}

fn large(text: &str) -> Picture {
    written(text, |text| text.size(40.0))
}

#[test]
fn a_latin_letter_is_0_6_em_wide_and_centred_on_its_line() {
    let (one, five) = (large("H"), large("HHHHH"));
    assert_near(five.ink().size.x - one.ink().size.x, 4.0 * 24.0, 1.0);
    assert_at(one.ink().center, LEFT + vec2(12.0, 0.0), 1.0);
    assert_near(one.ink().size.y, 0.73 * 40.0, 1.5);
    // The bar of an H, and the gaps above and below it.
    assert_eq!([30, 39, 50].map(|y| one.light(32, y).round()), [0.0, 1.0, 0.0]);
}

#[test]
fn a_kanji_is_an_em_wide_and_has_its_strokes() {
    let (one, three) = (large("三"), large("三三三"));
    assert_near(three.ink().size.x - one.ink().size.x, 80.0, 1.0);
    assert_at(one.ink().center, LEFT + vec2(20.0, 0.0), 2.0);
    let strokes = (1..90).filter(|&y| one.light(40, y - 1) < 0.5 && one.light(40, y) >= 0.5);
    assert_eq!(strokes.count(), 3);
}

#[test]
fn each_script_has_glyphs_of_its_own() {
    let mut pictures = vec![large(MISSING)];
    for letter in ["é", "Ł", "Ж", "λ", "あ", "ア", "蛍", "한", "ש", "ع", "★"] {
        let picture = large(letter);
        assert!(picture.area() > 60.0, "{letter} is blank");
        assert!(pictures.iter().all(|other| picture.distance(other) > 200), "{letter} is like another");
        pictures.push(picture);
    }
}

#[test]
fn a_combining_mark_joins_its_letter() {
    for (apart, whole, bare) in [("ハ\u{309a}", "パ", "ハ"), ("e\u{301}", "é", "e")] {
        let (apart, whole, bare) = (large(apart).ink(), large(whole).ink(), large(bare).ink());
        assert_at(apart.size, whole.size, 4.0);
        assert!(apart.min().y < bare.min().y - 1.0);
    }
}

#[test]
fn an_arabic_word_is_joined_with_no_seam_and_hebrew_runs_from_the_right() {
    let word = written("سسسسس", |text| text.size(60.0));
    let (left, right) = (word.ink().min().x as u32, word.ink().max().x as u32);
    assert!(right - left > 180 && (left + 2..right - 2).all(|x| (0..180).any(|y| word.light(x, y) > 0.9)));

    // Lamed is tall and yod is small.
    let words = large("ללל ייי");
    let top = words.lights().find(|(_, light)| *light > 0.5).unwrap().0;
    assert!(top.x > words.ink().center.x - 8.0 && words.centroid().x > words.ink().center.x + 3.0);
}

#[test]
fn a_glyph_takes_nothing_from_its_neighbours_in_the_atlas() {
    // New glyphs take the next cells, and a long word's ink runs right to the edge of its own.
    let run = still(|frame| {
        frame.text(vec2(0.0, -500.0), "ـــــــــــــــــ丶");
        frame.text(vec2(100.0, 90.0), "丶").size(100.0).glow(3.0);
    });
    let picture = shot_sized(&run, [1280, 720]);
    let is_at_edge = |at: Vec2| (at.x / 4.0 - 150.0).abs() > 77.0;
    assert_eq!(picture.lights().filter(|&(at, light)| is_at_edge(at) && light > 0.001).count(), 0);
}

#[test]
fn lines_align_left_centre_and_right() {
    for text in ["HHHH", "田田田", "HH\nHHHHHH", "HHHH  "] {
        let ink = |style: fn(TextStyle) -> TextStyle| shot_at(&styled(text, MIDDLE, style), 1.0).ink();
        assert_near(ink(|text| text).min().x, 161.5, 1.5);
        assert_near(ink(|text| text.center()).center.x, 160.0, 0.6);
        assert_near(ink(|text| text.center().spacing(0.5)).center.x, 160.0, 0.6);
        assert_near(ink(|text| text.right()).max().x, 158.5, 1.5);
    }
}

#[test]
fn wrapping_breaks_where_a_person_would() {
    for (text, width, broken) in [
        ("one two three four", 110.0, "one two\nthree\nfour"),
        ("abcdefghijkl", 61.0, "abcde\nfghij\nkl"),
        ("あいうえおかき", 85.0, "あいうえ\nおかき"),
        ("あいうえ。おか", 85.0, "あいう\nえ。おか"),
        ("one\r\n\r\ntwo", 300.0, "one\n\ntwo"),
        ("ab", 0.0, "a\nb"),
    ] {
        assert_eq!(
            written(text, move |text| text.wrap(width)).distance(&written(broken, |text| text)),
            0,
            "{text}"
        );
    }
    assert_near(large("H\nH").ink().size.y - large("H").ink().size.y, 54.0, 1.0);
}

#[test]
fn fit_shrinks_and_never_grows() {
    let fitted = |width| written("HHHHHHHHHH", move |text| text.size(40.0).fit(width));
    assert!(fitted(120.0).distance(&written("HHHHHHHHHH", |text| text.size(20.0))) <= 2);
    assert_eq!(fitted(900.0).distance(&large("HHHHHHHHHH")), 0);
}

#[test]
fn bold_is_heavier_and_colour_is_exact() {
    for text in ["H", "田"] {
        assert!(written(text, |text| text.size(40.0).bold()).area() > 1.15 * large(text).area());
    }
    written("H", |text| text.size(40.0).bold().color(GOLD)).assert_color(32, 39, [0xfa, 0xcc, 0x15]);
}

#[test]
fn an_outline_borders_the_letters_and_bites_into_none() {
    let outlined = |width: f32, backdrop| {
        shot(move |frame| {
            frame.look().backdrop = backdrop;
            frame.text(LEFT, "HH蛍").size(40.0).spacing(-0.1).outline(width);
        })
    };
    let dark = [0.0, 2.0, 4.0].map(|width| SCREEN.element_product() - outlined(width, WHITE).area());
    assert_near(dark[0], 0.0, 10.0);
    assert_rises(&dark, 300.0);
    assert_near(outlined(4.0, BLACK).area() / outlined(0.0, BLACK).area(), 1.0, 0.06);
}

#[test]
fn glow_surrounds_the_letters_and_fades_out() {
    for is_hud in [false, true] {
        let pictures = [0.0, 1.0, 2.0].map(|glow| {
            shot(move |frame| {
                is_hud.then(|| frame.hud());
                frame.text(MIDDLE, "I").size(100.0).center().color(PURE_BLUE).glow(glow);
            })
        });
        assert_rises(&pictures.each_ref().map(|picture| picture.light(169, 90)), 0.02);
        pictures[2].assert_color(195, 90, [0; 3]);
    }
}

#[test]
fn text_is_sharp_at_any_scale() {
    for text in ["Sg", "蛍火"] {
        // Edges a pixel wide grow with the scale; a stretched bitmap's would grow with its square.
        let run = styled(text, MIDDLE, |text| text.size(60.0).center());
        let (small, zoomed) = (shot_sized(&run, [320, 180]), shot_sized(&run, [1600, 900]));
        assert!(zoomed.edge_pixels() < 6.0 * small.edge_pixels());
        assert_near(zoomed.area() / small.area(), 25.0, 1.0);
    }
}

#[test]
fn tiny_text_keeps_its_weight_and_shows_no_boxes() {
    let weight = |size: f32| written("Hamburgefonstiv", move |text| text.size(size)).area() / (size * size);
    // A distance field draws a stroke that is under half a pixel wide a little too heavy.
    for (size, tolerance) in [(5.0, 0.3), (8.0, 0.2), (12.0, 0.1)] {
        assert_near(weight(size) / weight(30.0), 1.0, tolerance);
    }
}

#[test]
fn blanks_and_controls_draw_nothing() {
    assert_eq!(large(" \t\u{0}\u{3000}\u{a0}\u{200b}\u{feff}\n").area(), 0.0);
    for size in [0.0, -5.0, f32::NAN, f32::INFINITY] {
        assert_eq!(written("H", move |text| text.size(size)).area(), 0.0);
    }
}

#[test]
fn past_a_full_atlas_glyphs_are_boxes_for_that_frame_only() {
    let crowded = |count: usize, layer: i8| {
        let others: String = ('\u{5000}'..).take(count).collect();
        shot(move |frame| {
            frame.text(LEFT, "鬱").size(40.0).layer(layer);
            frame.text(vec2(0.0, 1000.0), &others);
        })
    };
    let alone = large("鬱");
    assert!(crowded(1000, 1).distance(&alone) <= 2, "a thousand glyphs fit");
    assert!(crowded(1030, -1).distance(&alone) <= 2, "a glyph in use is never replaced");
    let others: String = ('\u{5000}'..).take(1030).collect();
    let boxed = shot(move |frame| {
        frame.text(vec2(0.0, 1000.0), &others);
        frame.text(LEFT, "龍").size(40.0);
    });
    assert_at(boxed.ink().size, vec2(0.44, 0.73) * 40.0, 2.0);
    boxed.assert_color(32, 40, [0; 3]);
    assert!(large("龍").ink().size.x > 34.0);
}

#[test]
fn a_game_s_own_font_draws_its_letters_and_leaves_the_rest_to_the_engine() {
    use hotarubi_assets::{Decode, Files};
    let font = Font::decode("it", &Files::default().with("it", truce_font::JETBRAINS_MONO)).unwrap();
    let (own, usual) = (written("Hg8あ", move |text| text.size(40.0).font(&font)), large("Hg8あ"));
    assert_at(own.ink().min(), usual.ink().min(), 1.0);
    assert_at(own.ink().max(), usual.ink().max(), 1.0);

    /// Each `a` is a slab, 2.5 em wide and half an em high.
    struct Slabs;
    impl hotarubi_core::host::Outlines for Slabs {
        fn glyph(&self, letter: char) -> Option<hotarubi_core::host::Glyph> {
            (letter == 'a').then_some(hotarubi_core::host::Glyph { id: 1, offset: [0.0; 2], width: 3.0 })
        }

        fn trace(&self, _: u16, line: &mut dyn FnMut([f32; 2], [f32; 2])) {
            let corners = [[0.0, 0.0], [2.5, 0.0], [2.5, 0.5], [0.0, 0.5]];
            (0..4).for_each(|at| line(corners[at], corners[(at + 1) % 4]));
        }
    }
    let slabs = shot(|frame| {
        frame.font(&Font::new(Slabs, 1));
        frame.text(LEFT, "aa").size(40.0);
    });
    assert_at(slabs.ink().size, vec2(220.0, 20.0), 1.0);
    assert_near(slabs.area(), 2.0 * 100.0 * 20.0, 120.0);
}
