//! The logical screen on a canvas of any shape, at any quality.

use crate::studio::*;
use hotarubi_core::host::Quality;
use hotarubi_core::prelude::*;

#[test]
fn the_screen_is_centred_between_margins_that_the_game_cannot_draw_in() {
    for is_hud in [false, true] {
        let run = still(move |frame| {
            frame.look().backdrop = Color::hex(0x000064);
            is_hud.then(|| frame.hud());
            frame.rect(MIDDLE, 3.0 * SCREEN, WHITE);
        });
        for (canvas, shown) in [([800, 360], vec2(640.0, 360.0)), ([160, 400], vec2(160.0, 90.0))] {
            let picture = shot_sized(&run, canvas);
            assert_eq!(picture.ink(), Rect::new(vec2(canvas[0] as f32, canvas[1] as f32) / 2.0, shown));
            picture.assert_color(0, 0, [0, 0, 35]);
        }
    }
}

#[test]
fn the_scene_and_the_hud_line_up_and_keep_their_shape_in_a_letterbox() {
    for is_hud in [false, true] {
        let run = still(move |frame| {
            is_hud.then(|| frame.hud());
            frame.circle(vec2(40.0, 30.0), 10.0, WHITE);
        });
        let picture = shot_sized(&run, [640, 700]);
        assert_at(picture.centroid(), vec2(80.0, 170.0 + 60.0), 0.1);
        assert_at(picture.ink().size, Vec2::splat(40.0), 0.5);
    }
}

#[test]
fn a_sliver_of_a_canvas_is_drawn() {
    let run = still(|frame| *frame.look() = Look::default().backdrop(WHITE));
    for size in [[1, 1], [1, 300], [300, 1], [17, 9]] {
        assert!(shot_sized(&run, size).lights().any(|(_, light)| light > 0.5), "{size:?}");
    }
}

#[test]
fn lower_quality_softens_the_scene_and_keeps_the_hud_sharp() {
    let pair = |is_hud: bool| {
        let run = still(move |frame| {
            is_hud.then(|| frame.hud());
            frame.circle(vec2(100.0, 60.0), 30.0, WHITE);
        });
        [Quality::FULL, Quality { scale: 0.5, bloom_height: 0 }]
            .map(|quality| try_shot(&run, 1.0, quality, [640, 360]).unwrap())
    };
    let [full, low] = pair(false);
    assert!(low.edge_pixels() > 2.0 * full.edge_pixels());
    assert_near(low.area() / full.area(), 1.0, 0.01);
    assert_at(low.centroid(), full.centroid(), 0.1);
    let [full, low] = pair(true);
    assert_eq!(full.distance(&low), 0);
}

#[test]
fn coarser_bloom_spills_about_as_much_until_it_is_off() {
    let run = still(|frame| {
        frame.look().bloom = 1.0;
        frame.circle(MIDDLE, 10.0, PURE_RED).glow(3.0);
    });
    let spill = |scale, bloom_height| {
        try_shot(&run, 1.0, Quality { scale, bloom_height }, [640, 360]).unwrap().light(384, 180)
    };
    let full = spill(1.0, 400);
    for (scale, bloom_height) in [(0.8, 200), (0.65, 100), (0.5, 50)] {
        let ratio = spill(scale, bloom_height) / full;
        assert!((0.5..3.0).contains(&ratio), "{ratio} at {bloom_height}");
    }
    assert_eq!(spill(0.5, 0), 0.0);
}
