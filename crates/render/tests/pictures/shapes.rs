//! Each kind of shape, against its geometry.

use crate::studio::*;
use hotarubi_core::prelude::*;

const FROM: Vec2 = vec2(100.0, 90.0);
const TO: Vec2 = vec2(220.0, 90.0);

#[track_caller]
fn assert_solid(area: f32, size: Vec2, draw: fn(&mut Frame)) -> Picture {
    let picture = shot(draw);
    assert_near(picture.area() / area, 1.0, 0.01);
    assert_at(picture.centroid(), MIDDLE, 0.1);
    assert_at(picture.ink().size, size, 2.0);
    picture
}

#[test]
fn a_circle_and_a_ring() {
    assert_solid(PI * 1600.0, Vec2::splat(80.0), |frame| _ = frame.circle(MIDDLE, 40.0, WHITE));
    let ring =
        assert_solid(TAU * 40.0 * 6.0, Vec2::splat(86.0), |frame| _ = frame.ring(MIDDLE, 40.0, 6.0, WHITE));
    ring.assert_color(160, 90, [0; 3]);
}

#[test]
fn a_box_plain_rounded_stroked_and_turned() {
    const SIZE: Vec2 = vec2(120.0, 60.0);
    assert_solid(7200.0, SIZE, |frame| _ = frame.rect(MIDDLE, SIZE, WHITE));
    assert_solid(7200.0 - (4.0 - PI) * 400.0, SIZE, |frame| _ = frame.rect(MIDDLE, SIZE, WHITE).round(20.0));
    assert_solid(7200.0 - 110.0 * 50.0, SIZE, |frame| _ = frame.rect(MIDDLE, SIZE, WHITE).stroke(5.0));
    let turned = assert_solid(7200.0, Vec2::splat(127.0), |frame| {
        _ = frame.rect(MIDDLE, SIZE, WHITE).rotate(PI / 4.0)
    });
    assert_eq!((turned.light(195, 125), turned.light(195, 55)), (1.0, 0.0), "it turns clockwise");
}

#[test]
fn a_capsule_even_of_no_length() {
    assert_solid(2400.0 + PI * 100.0, vec2(140.0, 20.0), |frame| _ = frame.capsule(FROM, TO, 20.0, WHITE));
    assert_solid(PI * 100.0, Vec2::splat(20.0), |frame| _ = frame.capsule(MIDDLE, MIDDLE, 20.0, WHITE));
}

#[test]
fn a_polygon_and_a_star_have_a_corner_on_the_right() {
    let hexagon = 3.0 * 2500.0 * sin(TAU / 6.0);
    assert_solid(hexagon, vec2(100.0, 86.6), |frame| _ = frame.polygon(MIDDLE, 50.0, 6, WHITE));
    let star = 5.0 * 50.0 * 25.0 * sin(PI / 5.0);
    let star = assert_solid(star, vec2(90.0, 94.0), |frame| _ = frame.star(MIDDLE, 50.0, 25.0, 5, WHITE));
    assert_eq!((star.light(200, 90), star.light(128, 90)), (1.0, 0.0));
}

#[test]
fn a_spark_is_brightest_at_its_head() {
    let picture = shot(|frame| _ = frame.spark(FROM, TO, 12.0, PURE_RED.alpha(0.4)));
    assert_rises(&[80, 120, 160, 215].map(|x| picture.light(x, 90)), 0.1);
    assert_near(picture.ink().max().x, 226.0, 1.5);
    assert_near(picture.ink().size.y, 12.0, 2.0);
}

#[test]
fn a_beam_has_a_white_core_and_coloured_sides_that_ripple() {
    let mut run = still(|frame| _ = frame.beam(FROM, TO, 30.0, PURE_RED));
    let picture = shot_at(&run, 1.0);
    for x in [105, 160, 215] {
        let (core, side) = (picture.at(x, 90), picture.at(x, 96));
        assert!(core[1] > 150 && side[0] > 150 && side[1] == 0, "{core:?} {side:?}");
        picture.assert_color(x, 107, [0; 3]);
    }
    run.steps(5);
    assert!(shot_at(&run, 1.0).distance(&picture) > 30);
}

#[test]
fn a_shockwave_has_a_sharp_front_and_fades_inward() {
    let picture = shot(|frame| _ = frame.shockwave(MIDDLE, 60.0, 30.0, PURE_BLUE));
    assert_rises(&[185, 203, 212, 218].map(|x| picture.light(x, 90)), 0.03);
    assert_eq!((picture.light(160, 90), picture.light(221, 90)), (0.0, 0.0));
    assert_at(picture.ink().size, Vec2::splat(120.0), 1.0);
}

#[test]
fn a_light_fades_to_nothing_at_its_radius() {
    let picture = shot(|frame| _ = frame.light(MIDDLE, 60.0, WHITE));
    assert_rises(&[219, 200, 185, 160].map(|x| picture.light(x, 90)), 0.05);
    assert_eq!(picture.light(219, 90), 0.0);
}

#[test]
fn edges_are_smoothed_over_one_pixel_at_any_scale() {
    type Draw = fn(&mut Frame);
    let draws: [(f32, Draw); 3] = [
        (TAU * 40.0, |frame| _ = frame.circle(MIDDLE, 40.0, WHITE)),
        (320.0, |frame| _ = frame.rect(MIDDLE, Vec2::splat(80.0), WHITE).rotate(0.3)),
        (250.0 * sin(PI / 5.0) * 2.0, |frame| _ = frame.polygon(MIDDLE, 50.0, 5, WHITE).rotate(0.1)),
    ];
    for ((perimeter, draw), scale) in draws.into_iter().flat_map(|draw| [(draw, 1), (draw, 3)]) {
        let picture = shot_sized(&still(draw), [320 * scale, 180 * scale]);
        assert_near(picture.edge_pixels() / (perimeter * scale as f32), 0.9, 0.15);
    }
}

#[test]
fn a_shape_moves_by_less_than_a_pixel() {
    let picture = shot(|frame| _ = frame.circle(MIDDLE + vec2(0.3, -0.2), 4.0, WHITE));
    assert_at(picture.centroid(), MIDDLE + vec2(0.3, -0.2), 0.03);
}

#[test]
fn glow_casts_a_halo_that_fades_with_no_edge() {
    for is_hud in [false, true] {
        let pictures = [0.0, 1.0, 2.0].map(|glow| {
            shot(move |frame| {
                is_hud.then(|| frame.hud());
                frame.circle(MIDDLE, 20.0, PURE_BLUE).glow(glow);
            })
        });
        assert_eq!(pictures[0].light(184, 90), 0.0);
        assert_rises(&pictures.each_ref().map(|picture| picture.light(184, 90)), 0.05);
        assert_rises(&[200, 192, 184].map(|x| pictures[1].light(x, 90)), 0.005);
        pictures[2].assert_color(209, 90, [0; 3]);
    }
}

#[test]
fn a_shape_covers_blends_with_or_adds_to_what_is_behind() {
    let picture = shot(|frame| {
        frame.rect(MIDDLE, SCREEN, PURE_RED);
        frame.circle(vec2(60.0, 90.0), 20.0, PURE_BLUE);
        frame.circle(vec2(160.0, 90.0), 20.0, PURE_BLUE.alpha(0.5));
        frame.circle(vec2(260.0, 90.0), 20.0, PURE_BLUE).additive();
    });
    picture.assert_color(60, 90, [0, 0, 255]);
    // Half the light is 188 in sRGB.
    picture.assert_color(160, 90, [188, 0, 188]);
    picture.assert_color(260, 90, [255, 0, 255]);
}

#[test]
fn a_higher_layer_or_else_the_later_shape_is_in_front() {
    for (first_layer, color) in [(1, [255, 0, 0]), (0, [0, 0, 255]), (-1, [0, 0, 255])] {
        let picture = shot(move |frame| {
            frame.circle(MIDDLE, 20.0, PURE_RED).layer(first_layer);
            frame.circle(MIDDLE, 20.0, PURE_BLUE);
        });
        picture.assert_color(160, 90, color);
    }
}

#[test]
fn a_full_frame_of_shapes_is_all_drawn() {
    let picture = shot(|frame| {
        for cell in 0..160 * 90 {
            frame.rect(vec2((cell % 160) as f32, (cell / 160) as f32) * 2.0 + 1.0, Vec2::splat(2.0), WHITE);
        }
    });
    assert!(picture.lights().all(|(_, light)| light > 0.98));
}
