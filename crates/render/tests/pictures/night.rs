//! Night, lamps, shadows and fog of war.

use crate::figures;
use crate::studio::*;
use hotarubi_core::Pose;
use hotarubi_core::prelude::*;

const AMBIENT: Color = Color::hex(0x202040);
const DARK: [u8; 3] = [0x20, 0x20, 0x40];

/// On a white floor.
fn at_night(walls: Vec<Wall>, draw: impl Fn(&mut Frame) + 'static) -> Picture {
    shot(move |frame| {
        frame.rect(MIDDLE, SCREEN, Color::hex(0xffffff));
        frame.night(AMBIENT, walls.iter().copied());
        draw(frame);
    })
}

#[test]
fn night_darkens_shapes_sprites_and_crowds_behind_it_and_nothing_in_front() {
    let crowd = figures::flock(&[(vec2(150.0, 40.0), Pose::new(2))]);
    let sprite = Sprite::new(&Texture::new(1, 1, vec![255; 4]));
    let picture = shot(move |frame| {
        frame.rect(vec2(50.0, 40.0), Vec2::splat(20.0), Color::hex(0xffffff));
        frame.sprite(&sprite, vec2(100.0, 40.0)).scale(20.0);
        frame.figures(&figures::set()).crowd(&crowd, |agent| *agent.data());
        frame.rect(vec2(200.0, 40.0), Vec2::splat(20.0), PURE_BLUE).layer(1);
        frame.night(AMBIENT, []);
        frame.rect(vec2(250.0, 40.0), Vec2::splat(20.0), PURE_RED);
    });
    for (x, color) in [(50, DARK), (100, DARK), (150, DARK), (200, [0, 0, 255]), (250, [255, 0, 0])] {
        picture.assert_color(x, 40, color);
    }
}

#[test]
fn a_lamp_gives_back_the_colours_at_its_middle_and_fades_out_by_its_radius() {
    let picture = at_night(Vec::new(), |frame| {
        frame.camera(Camera::new(vec2(1000.0, 0.0), 2.0));
        for _ in 0..3 {
            frame.lamp(vec2(980.0, 10.0), 30.0, Color::hex(0xff0000));
        }
    });
    picture.assert_color(120, 110, [255, 0x20, 0x40]);
    picture.assert_color(182, 110, DARK);
    assert_rises(&[176, 166, 156, 146].map(|x| f32::from(picture.at(x, 110)[0])), 15.0);
}

#[test]
fn a_cone_shines_one_way() {
    let picture = at_night(Vec::new(), |frame| _ = frame.lamp(MIDDLE, 90.0, WHITE).cone(Vec2::Y, 1.0));
    assert!(picture.light(160, 115) > 0.5);
    [(160, 65), (185, 90), (185, 110)].into_iter().for_each(|(x, y)| picture.assert_color(x, y, DARK));
}

#[test]
fn each_shape_of_wall_casts_its_own_shadow_and_shows_its_face() {
    let walls = vec![
        Wall::block(vec2(200.0, 90.0), vec2(20.0, 20.0)),
        Wall::disc(vec2(130.0, 60.0), 10.0),
        Wall::line(vec2(150.0, 120.0), vec2(130.0, 100.0), 4.0),
        Wall::block(MIDDLE, vec2(10.0, 10.0)),
    ];
    let [shadowed, open] = [true, false].map(|casts| {
        at_night(walls.clone(), move |frame| {
            let lamp = frame.lamp(MIDDLE, 200.0, WHITE);
            if !casts {
                lamp.shadowless();
            }
        })
    });
    for (x, y) in [(230, 90), (230, 106), (110, 40), (120, 130)] {
        shadowed.assert_color(x, y, DARK);
        assert!(open.light(x, y) > 0.3);
    }
    // Before each, on a face, beside a shadow, and past where the disc's box would have a corner.
    for (x, y) in [(180, 90), (194, 90), (230, 122), (160, 150), (127, 30)] {
        shadowed.assert_color(x, y, open.at(x, y));
    }
}

#[test]
fn more_lamps_and_walls_than_the_limits_are_still_drawn() {
    let walls = Vec::from_iter(
        (0..20_000).map(|index| Wall::disc(vec2((index % 200) as f32, (index / 200) as f32) * 40.0, 2.0)),
    );
    let picture = at_night(walls, |frame| {
        frame.lamp(Vec2::NAN, 50.0, WHITE);
        frame.lamp(MIDDLE, f32::INFINITY, WHITE);
        for _ in 0..5_000 {
            frame.lamp(vec2(50.0, 50.0), 16.0, WHITE);
        }
    });
    assert!(picture.light(50, 50) > 0.9);
    picture.assert_color(250, 90, DARK);
}

#[test]
fn fog_follows_its_grid_and_blends_between_cells() {
    let picture = shot(|frame| {
        frame.rect(MIDDLE, SCREEN, Color::hex(0xffffff));
        let mut cells = [255; 7 * 3];
        (cells[0], cells[20], cells[10]) = (0, 0, 128);
        frame.fog_of_war(Rect::between(vec2(20.5, 30.5), vec2(300.5, 150.5)), 7, &cells, Color::hex(0));
        frame.fog_of_war(Rect::between(Vec2::ZERO, vec2(10.0, 10.0)), 1, &[0], PURE_RED);
    });
    for (x, y, level) in
        [(40, 50, 0), (280, 130, 0), (160, 90, 128), (80, 50, 255), (60, 50, 128), (10, 50, 255)]
    {
        picture.assert_color(x, y, [level; 3]);
    }
    picture.assert_color(5, 5, [255, 0, 0]);
}
