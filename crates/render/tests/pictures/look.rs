//! The whole-screen effects, each off, at its usual strength and at twice that.

use crate::studio::*;
use hotarubi_core::prelude::*;

const MID_GREY: Color = Color::hex(0x808080);

fn strengths(effect: fn(Look, f32) -> Look, draw: fn(&mut Frame)) -> [Picture; 3] {
    [0.0, 1.0, 2.0].map(|strength| {
        shot(move |frame| {
            draw(frame);
            *frame.look() = effect(*frame.look(), strength);
        })
    })
}

fn lamp(frame: &mut Frame) {
    frame.circle(MIDDLE, 10.0, PURE_RED).glow(3.0);
}

#[test]
fn with_every_effect_off_colours_come_out_as_given() {
    let picture = shot(|frame| {
        frame.look().backdrop = Color::hex(0x102030);
        frame.circle(vec2(20.0, 20.0), 15.0, RED);
        frame.hud();
        frame.circle(vec2(300.0, 160.0), 15.0, SKY);
    });
    picture.assert_color(160, 90, [0x10, 0x20, 0x30]);
    picture.assert_color(20, 20, [0xef, 0x44, 0x44]);
    picture.assert_color(300, 160, [0x38, 0xbd, 0xf8]);
}

#[test]
fn bloom_spills_a_bright_thing_s_colour_evenly_and_in_proportion() {
    let [off, usual, double] = strengths(Look::bloom, lamp);
    // Past the reach of the lamp's own halo.
    let spill = usual.light(192, 90);
    assert!(off.light(192, 90) == 0.0 && spill > 0.005, "{spill}");
    assert_near(double.light(192, 90) / spill, 2.0, 0.2);
    assert_eq!(usual.at(192, 90)[1..], [0, 0]);
    assert_rises(&[230, 210, 192, 176].map(|x| usual.light(x, 90)), 0.0005);
    assert_at(usual.centroid(), MIDDLE, 1.0);
    for (x, y) in [(127, 90), (160, 122), (160, 57), (183, 113)] {
        assert_near(usual.light(x, y) / spill, 1.0, 0.3);
    }
}

#[test]
fn bloom_leaves_dim_things_and_the_hud_alone() {
    let [off, _, double] = strengths(Look::bloom, |frame| {
        frame.circle(vec2(60.0, 90.0), 30.0, MID_GREY);
        frame.hud();
        lamp(frame);
    });
    assert!(off.distance(&double) <= 1);
}

#[test]
fn tone_mapping_burns_what_is_too_bright_toward_white_and_nothing_else() {
    let pictures = strengths(Look::tone_mapping, |frame| {
        lamp(frame);
        frame.circle(vec2(40.0, 90.0), 10.0, GOLD);
    });
    pictures[0].assert_color(160, 90, [255, 0, 0]);
    assert_rises(&pictures.each_ref().map(|picture| picture.at(160, 90)[1].into()), 20.0);
    pictures.iter().for_each(|picture| picture.assert_color(40, 90, [0xfa, 0xcc, 0x15]));
}

/// How far red lies beyond blue, in pixels, across the edge of a white bar whose middle is at `x`.
fn fringe(run: &Run, x: u32, y: u32) -> f32 {
    let picture = shot_sized(run, [1280, 720]);
    let middle = |channel: usize| {
        let weights = || (x - 40..x + 40).map(|x| (x as f32, f32::from(picture.at(x, y)[channel])));
        weights().map(|(x, weight)| x * weight).sum::<f32>() / weights().map(|it| it.1).sum::<f32>()
    };
    middle(0) - middle(2)
}

#[test]
fn aberration_parts_red_from_blue_toward_the_corners_and_trauma_adds_to_it() {
    let bars = |strength: f32, trauma: f32| {
        let draw = move |(): &(), frame: &mut Frame| {
            frame.look().aberration = strength;
            [160.0, 300.0].into_iter().for_each(|x| _ = frame.rect(vec2(x, 90.0), vec2(4.0, 400.0), WHITE));
        };
        stage(|| (), move |(), tick| tick.shake(trauma), draw)
    };
    let corners = [0.0, 1.0, 2.0].map(|strength| fringe(&bars(strength, 0.0), 1200, 20));
    assert_near(corners[0], 0.0, 0.05);
    assert_rises(&corners, 2.0);
    assert_near(fringe(&bars(2.0, 0.0), 640, 360), 0.0, 0.05);
    assert_near(fringe(&bars(1.0, 0.5), 1200, 20), corners[2], 0.7);
}

#[test]
fn the_vignette_darkens_the_corners_alike_and_not_the_middle_or_the_hud() {
    let [off, usual, double] = strengths(Look::vignette, |frame| {
        frame.look().backdrop = MID_GREY;
        frame.hud();
        frame.circle(vec2(30.0, 30.0), 5.0, WHITE);
    });
    assert_rises(&[&double, &usual, &off].map(|picture| picture.light(10, 10)), 0.05);
    assert_rises(&[(10, 10), (10, 90), (160, 90)].map(|(x, y)| usual.light(x, y)), 0.02);
    usual.assert_color(309, 169, usual.at(10, 10));
    double.assert_color(160, 90, [128; 3]);
    double.assert_color(30, 30, [255; 3]);
}

#[test]
fn scanlines_are_off_by_default_and_even_at_any_size() {
    assert_eq!(Look::default().scanlines, 0.0);
    let pictures = strengths(Look::scanlines, |frame| frame.look().backdrop = MID_GREY);
    let contrast = pictures.map(|picture| picture.light(50, 91) - picture.light(50, 90));
    assert_near(contrast[0], 0.0, 0.005);
    assert_rises(&contrast, 0.07);

    let run = still(|frame| *frame.look() = BARE.backdrop(MID_GREY).scanlines(1.0));
    for (size, pitch) in [([592, 333], 2), ([1328, 747], 3)] {
        let picture = shot_sized(&run, size);
        (pitch..size[1]).for_each(|y| picture.assert_color(50, y, picture.at(50, y % pitch)));
        assert!(picture.light(50, 1) - picture.light(50, 0) > 0.05);
    }
}

#[test]
fn a_shape_made_of_nonsense_does_not_spoil_the_rest_of_the_picture() {
    let with = |nonsense: fn(&mut Frame, Vec2)| {
        shot(move |frame| {
            *frame.look() = Look::default().backdrop(MID_GREY);
            nonsense(frame, vec2(20.0, 20.0));
        })
    };
    let far = with(|_, _| {}).at(250, 130);
    let cases: [fn(&mut Frame, Vec2); 6] = [
        |frame, at| _ = frame.circle(at, 2.0, RED.alpha(f32::NAN)),
        |frame, at| _ = frame.circle(at, 2.0, Color::rgb(f32::NAN, f32::INFINITY, -1.0)),
        |frame, at| _ = frame.circle(at, 2.0, PURE_RED).glow(f32::INFINITY),
        |frame, at| _ = frame.rect(at, Vec2::ONE, RED).rotate(f32::NAN),
        |frame, at| _ = frame.star(at, 4.0, f32::NAN, 5, RED),
        |frame, at| _ = frame.text(at, "x").color(RED.alpha(f32::NAN)).spacing(f32::NAN),
    ];
    for nonsense in cases {
        let spoiled = with(nonsense).at(250, 130);
        assert!(
            (0..3).all(|channel| spoiled[channel].abs_diff(far[channel]) <= 8),
            "{spoiled:?} for {far:?}"
        );
    }
}
