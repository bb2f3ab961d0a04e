//! Clips, and second views of the world.

use crate::figures;
use crate::studio::*;
use hotarubi_core::Pose;
use hotarubi_core::prelude::*;

const PURE_WHITE: Color = Color::hex(0xffffff);
const LEFT: Rect = Rect::new(vec2(80.0, 90.0), vec2(160.0, 180.0));
const RIGHT: Rect = Rect::new(vec2(240.0, 90.0), vec2(160.0, 180.0));

#[test]
fn clips_nest_and_hold_shapes_sprites_and_text_on_any_plane_and_canvas() {
    let sprite = Sprite::new(&Texture::new(1, 1, vec![255; 4]));
    for (kind, is_hud) in [(0, false), (0, true), (1, false), (1, true), (2, true)] {
        let sprite = sprite.clone();
        let run = still(move |frame| {
            if is_hud {
                frame.hud();
            }
            frame.clip(Rect::between(vec2(100.0, 70.0), vec2(300.0, 100.0)), |frame| {
                frame.clip(Rect::between(vec2(0.0, 0.0), vec2(200.0, 180.0)), |frame| match kind {
                    0 => _ = frame.rect(MIDDLE, SCREEN, PURE_WHITE),
                    1 => _ = frame.sprite(&sprite, MIDDLE).scale(400.0),
                    _ => _ = frame.text(MIDDLE, "########").size(120.0).center().bold(),
                });
                frame.clip(Rect::new(Vec2::ZERO, Vec2::ONE), |frame| {
                    _ = frame.rect(MIDDLE, SCREEN, PURE_WHITE)
                });
            });
        });
        let ink = shot_sized(&run, [640, 400]).ink();
        assert_eq!((ink.min(), ink.max()), (vec2(200.0, 160.0), vec2(400.0, 220.0)), "{kind} {is_hud}");
    }
}

#[test]
fn each_half_of_a_split_screen_has_its_own_camera_layers_night_and_particles() {
    let burst = |_: &mut (), tick: &mut Tick| tick.ripple(vec2(1000.0, 60.0), 60.0, PURE_WHITE);
    let mut run = stage(
        || (),
        burst,
        |(), frame| {
            frame.rect(MIDDLE, SCREEN, PURE_RED).layer(90);
            for (area, x) in [(LEFT, 0.0), (RIGHT, 1000.0)] {
                frame.inset(area, Camera::new(vec2(x, 0.0), 1.0), |frame| {
                    frame.rect(vec2(0.0, -60.0), vec2(400.0, 20.0), PURE_BLUE).layer(1);
                    frame.rect(vec2(0.0, -60.0), vec2(400.0, 20.0), PURE_WHITE);
                    frame.rect(vec2(x, -20.0), vec2(160.0, 20.0), PURE_WHITE);
                    frame.night(Color::hex(0), []);
                    frame.lamp(vec2(1000.0, -20.0), 30.0, PURE_WHITE);
                });
            }
        },
    );
    run.steps(3);
    let picture = shot_at(&run, 1.0);
    for (x, y, color) in
        [(158, 30, [0, 0, 255]), (162, 30, [0; 3]), (80, 70, [0; 3]), (240, 70, [255; 3]), (10, 100, [0; 3])]
    {
        picture.assert_color(x, y, color);
    }
    let rippled = |area: Rect| {
        picture.lights().filter(|(at, light)| area.contains(*at) && at.y > 110.0 && *light > 0.2).count()
    };
    assert!(rippled(LEFT) == 0 && rippled(RIGHT) > 100);
}

#[test]
fn a_minimap_shows_the_same_crowds_under_its_own_skins_and_small_figures_as_dots() {
    let mut discs = Crowd::new(1);
    discs.spawn(Agent::new(vec2(-200.0, 0.0)).radius(60.0), ()).unwrap();
    let (posed, set) = (figures::flock(&[(vec2(400.0, 100.0), Pose::new(3))]), figures::set());
    let picture = shot(move |frame| {
        let world = |frame: &mut Frame, color| {
            frame.crowd(&discs, &[Skin::circle(color)], |()| (0, Flash::default()));
            frame.figures(&set).crowd(&posed, |agent| *agent.data());
        };
        world(frame, PURE_RED);
        frame.hud();
        frame.inset(RIGHT, Camera::new(Vec2::ZERO, 0.1), |frame| world(frame, PURE_BLUE));
        frame.rect(vec2(300.0, 20.0), Vec2::splat(10.0), PURE_WHITE);
    });
    let rim = picture.at(225, 90);
    assert!(rim[2] > 120 && rim[0] < 10, "{rim:?}");
    picture.assert_color(279, 99, [127, 0, 127]);
    picture.assert_color(300, 20, [255; 3]);
}

#[test]
fn a_background_sees_the_world_through_its_own_insets_camera() {
    const STRIPE: Shader = Shader::new(
        "stripe",
        "fn background(pixel: Pixel) -> vec3f { return vec3f(step(abs(pixel.world.x), 5.0)); }",
    );
    let picture = shot(|frame| {
        for (area, x) in [(LEFT, 20.0), (RIGHT, -30.0)] {
            frame.inset(area, Camera::new(vec2(x, 0.0), 1.0), |frame| frame.background(STRIPE, [0.0; 4]));
        }
    });
    let lit: Vec<_> = (0..320).filter(|&x| picture.light(x, 90) > 0.5).collect();
    assert_eq!(lit, Vec::from_iter((55..65).chain(265..275)));
}
