//! Textured sprites, alone and in crowds.

use crate::studio::*;
use hotarubi_core::SpriteStyle;
use hotarubi_core::prelude::*;

pub const QUARTERS: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];

fn texture(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
    Texture::new(width, height, (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect())
}

/// Four pixels of `QUARTERS`, amid white.
fn quarters() -> Sprite {
    let sheet = texture(4, 4, |x, y| match (x, y) {
        (1..=2, 1..=2) => {
            std::array::from_fn(|at| *QUARTERS[(2 * y + x - 3) as usize].get(at).unwrap_or(&255))
        }
        _ => [255; 4],
    });
    Sprite::part(&sheet.nearest(), [1, 1], [2, 2])
}

fn styled(sprite: &Sprite, style: impl Fn(SpriteStyle) -> SpriteStyle + 'static) -> Picture {
    let sprite = sprite.clone();
    shot(move |frame| _ = style(frame.sprite(&sprite, MIDDLE)))
}

/// Which of `QUARTERS` lie around a point, in reading order.
pub fn around(picture: &Picture, x: u32, y: u32) -> [usize; 4] {
    [(x - 3, y - 3), (x + 3, y - 3), (x - 3, y + 3), (x + 3, y + 3)].map(|(x, y)| {
        let is_near = |color: &[u8; 3]| (0..3).all(|at| color[at].abs_diff(picture.at(x, y)[at]) <= 2);
        QUARTERS.iter().position(is_near).unwrap_or(9)
    })
}

#[test]
fn a_sprite_flips_and_turns_about_its_pivot() {
    let shown =
        |style: fn(SpriteStyle) -> SpriteStyle| styled(&quarters(), move |sprite| style(sprite.scale(10.0)));
    assert_eq!(around(&shown(|sprite| sprite), 160, 90), [0, 1, 2, 3]);
    assert_eq!(around(&shown(|sprite| sprite.flip(false, true)), 160, 90), [2, 3, 0, 1]);
    assert_eq!(around(&shown(|sprite| sprite.rotate(PI / 2.0)), 160, 90), [2, 0, 3, 1]);
    assert_eq!(
        around(&shown(|sprite| sprite.pivot(vec2(0.0, 1.0)).flip(true, false)), 150, 80),
        [1, 0, 3, 2]
    );
    let stretched = shown(|sprite| sprite.size(vec2(40.0, 8.0)));
    assert_eq!((stretched.ink(), stretched.edge_pixels()), (Rect::new(MIDDLE, vec2(40.0, 8.0)), 0.0));
    shown(|sprite| sprite.tint(Color::hex(0x8040ff))).assert_color(165, 95, [128, 64, 0]);
    shown(|sprite| sprite.flash(1.0)).assert_color(165, 95, [255; 3]);
}

#[test]
fn sprites_keep_their_order_among_shapes_and_their_colours_on_the_hud() {
    let (grey, colors) = (Sprite::new(&texture(9, 9, |_, _| [100, 100, 100, 255])), quarters());
    let picture = shot(move |frame| {
        frame.sprite(&colors, vec2(20.0, 20.0)).scale(9.0).layer(1);
        frame.sprite(&colors, vec2(60.0, 20.0)).scale(9.0);
        frame.rect(vec2(40.0, 20.0), vec2(80.0, 40.0), PURE_BLUE);
        frame.sprite(&colors, vec2(75.0, 35.0)).scale(9.0).additive();
        frame.sprite(&grey, Vec2::NAN);
        frame.hud();
        frame.sprite(&grey, MIDDLE);
    });
    assert_eq!([around(&picture, 20, 20), around(&picture, 60, 20)], [[0, 1, 2, 3], [2; 4]]);
    picture.assert_color(72, 32, [255, 0, 255]);
    picture.assert_color(160, 90, [100; 3]);
}

#[test]
fn nothing_bleeds_from_a_neighbour_or_an_empty_pixel() {
    let sheet = texture(48, 48, |x, y| match (x, y) {
        (22..26, 22..26) => [0, 255, 0, 0],
        (17..32, 17..32) => [255, 0, 0, 255],
        _ => [0, 255, 0, 255],
    });
    for (scale, sheet) in [0.2, 0.7, 1.0, 7.3]
        .into_iter()
        .flat_map(|scale| [(scale, sheet.clone()), (scale, sheet.clone().nearest())])
    {
        let picture =
            styled(&Sprite::part(&sheet, [17, 17], [15, 15]), move |sprite| sprite.scale(scale).rotate(0.4));
        assert!(picture.0.pixels.iter().all(|pixel| pixel[1] <= 1));
        assert_near(picture.area() / (scale * scale), 209.0, 8.0 / scale);
    }
}

#[test]
fn a_trimmed_or_turned_frame_draws_the_same_pixels_as_a_whole_one() {
    let art = |x: u32, y: u32| [40 * x as u8 + 50, 70 * y as u8 + 40, 200, 255];
    let whole =
        texture(
            12,
            8,
            |x, y| if (1..6).contains(&x) && (5..8).contains(&y) { art(x - 1, y - 5) } else { [0; 4] },
        );
    let packed = [(texture(5, 3, art), false), (texture(3, 5, |x, y| art(y, 2 - x)), true)];
    let styles: [fn(SpriteStyle) -> SpriteStyle; 4] = [
        |sprite| sprite.nearest().scale(3.0),
        |sprite| sprite.nearest().scale(8.0).flip(true, true),
        |sprite| sprite.scale(8.0).flip(true, false),
        |sprite| sprite.scale(0.5),
    ];
    for ((sheet, is_turned), style) in packed.iter().flat_map(|each| styles.map(|style| (each, style))) {
        let trimmed = Sprite::packed(sheet, [0, 0], [5, 3], *is_turned, [1, 5], [12, 8]).unwrap();
        let (whole, trimmed) = (styled(&Sprite::new(&whole), style), styled(&trimmed, style));
        assert!(whole.area() > 1.0 && whole.distance(&trimmed) <= 3, "{}", whole.distance(&trimmed));
    }
}

#[test]
fn pixel_perfect_enlarges_by_whole_numbers_and_keeps_to_whole_pixels() {
    let sprite = Sprite::new(&texture(2, 2, |x, _| [255 * x as u8, 0, 255 * (1 - x as u8), 255]));
    let draw = move |(): &(), frame: &mut Frame| _ = frame.sprite(&sprite, vec2(100.3, 50.4));
    let run = stage_with(Config::pixel_perfect, || (), |(), _| {}, draw);
    let picture = shot_sized(&run, [1200, 700]);
    // Three times the size, with margins of 120 and 80.
    assert_eq!((picture.ink(), picture.edge_pixels()), (Rect::new(vec2(420.0, 230.0), vec2(6.0, 6.0)), 0.0));
}

#[test]
fn a_crowd_wears_sprites_and_looks_at_a_point() {
    let mut crowd = Crowd::new(8);
    for (x, kind) in [(60.0, 0), (260.0, 0), (160.0, 1)] {
        crowd.spawn(Agent::at([x, 90.0]).radius(10.0), kind).unwrap();
    }
    let sprites = [quarters()].map(|sprite| [sprite.clone(), sprite.pivot(vec2(0.5, 1.0))]).concat();
    let crowd = std::rc::Rc::new(crowd);
    let shown = |turns: bool| {
        let (crowd, sprites) = (crowd.clone(), sprites.clone());
        shot(move |frame| {
            let style = frame.sprite_crowd(&crowd, &sprites, |&kind| (kind, Flash::default())).scale(2.0);
            if turns {
                style.heading_for(vec2(60.0, 900.0))
            } else {
                style.facing(vec2(200.0, 0.0))
            };
        })
    };
    let picture = shown(false);
    assert_eq!(
        [(60, 90), (260, 90), (160, 70)].map(|(x, y)| around(&picture, x, y)),
        [[0, 1, 2, 3], [1, 0, 3, 2], [0, 1, 2, 3]]
    );
    assert_near(picture.area(), 3.0 * 1600.0, 30.0);
    assert_eq!(around(&shown(true), 60, 90), [2, 0, 3, 1]);
}

#[test]
fn copies_are_drawn_as_single_sprites_are_until_there_is_no_room() {
    let (places, sprites) =
        ([vec2(-40.0, 0.0), vec2(0.0, 20.0), vec2(40.0, -20.0)], [quarters(), quarters().pivot(Vec2::ZERO)]);
    let shown = |are_copies: bool| {
        let sprites = sprites.clone();
        let draw = move |(): &(), frame: &mut Frame| {
            frame.camera(Camera::new(vec2(5.0, 0.0), 2.0));
            if are_copies {
                frame.sprites(&sprites[0], [places[0], Vec2::NAN]).scale(3.0);
                frame.sprites(&sprites[1], [places[1], places[2], Vec2::ZERO]).scale(2.0).tint(GOLD);
            } else {
                frame.sprite(&sprites[0], places[0]).scale(3.0);
                places[1..]
                    .iter()
                    .for_each(|&place| _ = frame.sprite(&sprites[1], place).scale(2.0).tint(GOLD));
            }
        };
        shot_sized(&stage_with(|config| config.max_sprites(4), || (), |(), _| {}, draw), [320, 180])
    };
    let (copies, singles) = (shown(true), shown(false));
    assert!(singles.area() > 100.0 && singles.distance(&copies) <= 2, "{}", singles.distance(&copies));
}
