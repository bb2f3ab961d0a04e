//! Crowds with a pose for each agent.

use crate::studio::*;
use hotarubi_core::prelude::*;
use hotarubi_core::{Pose, SpriteSet};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// Twenty pixels a side, with a colour for each half.
fn halves(left: [u8; 3], right: [u8; 3]) -> Sprite {
    let pixel = |index: u32| [&if index % 20 < 10 { left } else { right }[..], &[255]].concat();
    Sprite::new(&Texture::new(20, 20, (0..400).flat_map(pixel).collect()).nearest())
}

/// Each is on a sheet of its own.
pub fn set() -> SpriteSet {
    SpriteSet::new(&[halves(RED, RED), halves(BLUE, BLUE), halves([255; 3], [255; 3]), halves(RED, BLUE)])
}

pub fn flock(agents: &[(Vec2, Pose)]) -> Crowd<Pose> {
    let mut crowd = Crowd::new(agents.len());
    for &(at, pose) in agents {
        crowd.spawn(Agent::new(at).radius(1.0).speed(0.0), pose).unwrap();
    }
    crowd
}

#[test]
fn each_agent_has_its_own_sprite_tint_turn_flip_and_scale_or_is_hidden() {
    let poses = [
        Pose::new(1),
        Pose::new(2).tint(Color::hex(0x00ff80)),
        Pose::new(3).angle(PI / 2.0),
        Pose::new(3).flip(true),
        Pose::new(0).scale(2.0),
        Pose::new(0).hide(true),
    ];
    let crowd = flock(&Vec::from_iter(
        (0..).zip(poses).map(|(place, pose)| (vec2(30.0 + 50.0 * place as f32, 90.0), pose)),
    ));
    let picture = shot(move |frame| _ = frame.figures(&set()).crowd(&crowd, |agent| *agent.data()));
    for (x, y, color) in [
        (30, 90, BLUE),
        (41, 90, [0; 3]),
        (80, 90, [0, 255, 128]),
        (130, 85, RED),
        (130, 95, BLUE),
        (175, 90, BLUE),
        (185, 90, RED),
        (249, 109, RED),
        (251, 90, [0; 3]),
        (280, 90, [0; 3]),
    ] {
        picture.assert_color(x, y, color);
    }
}

#[test]
fn agents_of_two_crowds_and_single_things_overlap_by_y_or_in_the_order_given() {
    let picture = |is_by_y: bool| {
        let reds = flock(&[(vec2(50.0, 95.0), Pose::new(0)), (vec2(150.0, 85.0), Pose::new(0))]);
        let blues = flock(&[50.0, 150.0, 250.0].map(|x| (vec2(x, 90.0), Pose::new(1))));
        shot(move |frame| {
            let (set, own) = (set(), |agent: AgentRef<Pose>| *agent.data());
            let figures =
                frame.figures(&set).one(vec2(250.0, 90.5), Pose::new(2)).crowd(&reds, own).crowd(&blues, own);
            if is_by_y {
                figures.by_y();
            }
        })
    };
    for (is_by_y, fronts) in [(true, [RED, BLUE, [255; 3]]), (false, [BLUE; 3])] {
        let picture = picture(is_by_y);
        [50, 150, 250].into_iter().zip(fronts).for_each(|(x, front)| picture.assert_color(x, 90, front));
    }
}

#[test]
fn a_figure_is_drawn_between_its_last_two_places() {
    let run = stage(
        || (Smooth::new(vec2(100.0, 60.0)), set()),
        |(at, _), tick| at.move_by(vec2(40.0, 16.0), tick),
        |(at, set), frame| _ = frame.figures(set).one(*at, Pose::new(2)),
    );
    for blend in [0.0, 0.25, 1.0] {
        assert_at(shot_at(&run, blend).centroid(), vec2(100.0, 60.0) + vec2(40.0, 16.0) * blend, 0.1);
    }
}

#[test]
fn an_overlay_shines_through_the_night() {
    let crowd = flock(&[(vec2(50.0, 90.0), Pose::new(0))]);
    let left_half = (0..400).flat_map(|pixel| [0, 255, 0, if pixel % 20 < 10 { 255 } else { 0 }]).collect();
    let eye = Sprite::new(&Texture::new(20, 20, left_half).nearest());
    let (bodies, eyes) = (set(), SpriteSet::new([&eye; 4]));
    let picture = shot(move |frame| {
        frame.figures(&bodies).crowd(&crowd, |agent| *agent.data()).overlay(&eyes, 2);
        frame.night(BLACK, []).layer(1);
    });
    picture.assert_color(45, 90, [0, 255, 0]);
    picture.assert_color(55, 90, [0; 3]);
}
