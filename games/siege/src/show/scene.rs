//! The world: ground, figures, the night and its lamps, and what flies over it.

use super::art::{CRAGS, Picture};
use super::overlay;
use crate::parade::Viewpoint;
use crate::play::tools::Tool;
use crate::play::view::OVERVIEW;
use crate::rules::buildings::{Building, Plan};
use crate::rules::kinds::{Kind, Unit};
use crate::rules::land::{CELL, RING, cell_at, center_of};
use crate::rules::shots::{Mark, Trace};
use crate::rules::siege::{Phase, Siege};
use crate::rules::towers;
use hotarubi_core::Pose;
use hotarubi_core::prelude::*;

// Layers, from the ground up.
pub const UNDERFOOT: i8 = -1;
const DARKNESS: i8 = 10;
const GLOWS: i8 = 20;
pub const ALOFT: i8 = 30;

const MOONLIGHT: Color = Color::hex(0x38497c);
const DUSK: Color = Color::hex(0xe89c84);
const FLAME: Color = Color::hex(0xff9c5c);
const LIGHTNING: Color = Color::hex(0xa8e4ff);

pub fn draw(game: Viewpoint, frame: &mut Frame) {
    let (siege, art) = (&game.siege, &**game.art);
    let mut camera = Camera::new(frame.now(game.view.center), frame.now(game.view.zoom));
    if game.is_demo {
        // Beside the title's menu.
        let aside = if frame.is_portrait() { vec2(0.0, 20.0) } else { vec2(-430.0, 0.0) };
        camera =
            Camera::new(aside + 40.0 * vec2(sin(0.11 * frame.time()), cos(0.08 * frame.time())), OVERVIEW);
    }
    frame.camera(camera);
    ground(game, frame);

    let (steps, width) = (siege.battle.steps, siege.battle.tally.width_of(Kind::Shade));
    let open_steps =
        (1_500_000 / (siege.battle.tally.foes() * siege.battle.tally.bulk).max(1)).clamp(90, 490);
    let trees = siege.land.trees.iter().enumerate().map(|(number, &at)| {
        let is_in_village = at.length() < RING * CELL;
        let tree = if is_in_village || number / 6 % 5 == 0 { Picture::Cherry } else { Picture::Pine };
        let is_felled =
            is_in_village && [0, -1].iter().any(|&up| siege.village.at(cell_at(at) + ivec2(0, up)).is_some());
        (at, tree.pose().scale(0.8 + 0.1 * (number % 5) as f32).hide(is_felled))
    });
    let crags = siege.land.crags().map(|cell| {
        let luck = (cell.x * 7 + cell.y * 13 + cell.x * cell.y).unsigned_abs() as usize;
        let aside = vec2((luck % 7) as f32 - 3.0, (luck % 3) as f32 - 1.0) * 2.0;
        (
            center_of(cell) + aside,
            Picture::Crag(luck % CRAGS).pose().scale(0.92 + 0.06 * (luck / 3 % 4) as f32),
        )
    });
    frame
        .figures(&art.bodies)
        .crowd(&siege.battle.army, |unit| unit_pose(unit, steps, width, open_steps))
        .each(trees.chain(crags))
        .each(siege.village.buildings.iter().map(|building| (building.at(), building_pose(building, steps))))
        .each(siege.squads.hired().map(|(_, _, squad)| (squad.flag, Picture::Banner.pose())))
        .by_y()
        .overlay(&art.glows, GLOWS);

    ropes(siege, frame);
    light(siege, frame.now(game.view.darkness), frame);
    let shots = siege.battle.shots.flying.iter();
    frame
        .figures(&art.bodies)
        .each(shots.map(|shot| (shot.seen_at, Picture::Missile(shot.missile).pose().heading(shot.heading))))
        .layer(ALOFT);
    for mark in siege.battle.shots.marks.iter() {
        trace(mark, frame);
    }
    if !game.is_demo {
        overlay::draw(game, camera, frame);
    }
}

fn ground(game: Viewpoint, frame: &mut Frame) {
    let [a, b, c, d, e] = game.siege.land.passes.map(|pass| f32::from(pass.bearing));
    let first = if game.siege.phase == Phase::Sandbox { -1.0 } else { a + 256.0 * b };
    let grid = f32::from(matches!(game.hands.tool, Some(Tool::Build(_))) && !game.is_demo);
    frame.background(shader!("ground.wgsl"), [first, c + 256.0 * d, e, grid]);
}

/// Straw, hung with paper that shines.
fn ropes(siege: &Siege, frame: &mut Frame) {
    for pass in siege.barred_passes() {
        let [from, to] = pass.rope();
        let point = |along: f32| from.lerp(to, along) + vec2(0.0, 56.0 * along * (1.0 - along) - 34.0);
        for piece in 0..12 {
            let [start, end] = [piece, piece + 1].map(|knot| point(knot as f32 / 12.0));
            frame.capsule(start, end, 9.0, Color::hex([0xe0c070, 0xb89448][piece % 2]));
            if piece % 2 == 1 {
                let tip = start + vec2(3.0 * sin(2.0 * frame.time() + piece as f32), 20.0);
                frame.capsule(start + vec2(0.0, 6.0), tip, 5.0, WHITE).layer(GLOWS);
            }
        }
        for end in [from, to] {
            frame.capsule(end, end - vec2(0.0, 42.0), 9.0, Color::hex(0xd8442c));
        }
    }
}

#[inline]
fn unit_pose(unit: AgentRef<Unit>, steps: u32, swarm_width: f32, open_steps: u32) -> Pose {
    let (Unit { kind, flash, .. }, motion, own) = (*unit.data(), unit.motion(), unit.slot() as u32);
    let pace = if kind.is_foe() && !kind.is_swarm() { 5 } else { 3 };
    let is_walking = kind.is_foe() || motion != Vec2::ZERO;
    let step = (steps + 5 * own) >> pace & u32::from(is_walking);
    // Those that are pressed to a stand face the keep, or away from it if they defend it.
    let outward = if kind.is_foe() { -0.02 } else { 0.02 } * unit.at().x;
    let size = match kind {
        _ if kind.is_swarm() => swarm_width * (0.88 + 0.03 * (own & 7) as f32),
        Kind::Ram => 0.8 + 0.2 * swarm_width,
        _ => 1.0,
    };
    // Of every 512 steps, each has its eyes open for some of its own: the greater the crowd, the fewer.
    let is_lurking = kind as u8 <= Kind::Shell as u8 && (steps + own.wrapping_mul(97)) & 511 >= open_steps;
    let (step, is_large) = (step as usize, swarm_width > 1.0);
    let picture = if kind.is_swarm() {
        Picture::Swarm { kind, step, is_lurking, is_large }
    } else {
        Picture::Unit(kind, step)
    };
    picture.pose().scale(size).flip(motion.x + outward < 0.0).flash(flash)
}

fn building_pose(building: &Building, steps: u32) -> Pose {
    if !building.stands() {
        return Picture::Rubble.pose().scale(if building.plan == Plan::Keep { 3.4 } else { 1.0 });
    }
    let is_struck = building.struck_on > 0 && steps - building.struck_on < 8;
    let shudder =
        if is_struck && building.plan != Plan::Keep { [0.025, -0.025][steps as usize / 3 % 2] } else { 0.0 };
    let tint = Color::hex(0xa06858).blend(WHITE, building.health.clamp(0.0, 1.0));
    Picture::Building(building.plan, building.level.into()).pose().tint(tint).heading(vec2(1.0, shudder))
}

fn light(siege: &Siege, darkness: f32, frame: &mut Frame) {
    if darkness < 0.01 {
        return;
    }
    let ambient = if darkness < 0.4 {
        WHITE.blend(DUSK, darkness / 0.4)
    } else {
        DUSK.blend(MOONLIGHT, (darkness - 0.4) / 0.6)
    };
    // Only crags cast shadows: the light must reach those who tear at a wall.
    frame.night(ambient, siege.crag_walls()).layer(DARKNESS);
    let time = frame.time();
    for (number, building) in siege.village.standing().enumerate() {
        let (radius, color) = match building.plan {
            Plan::Wall if building.level < 2 => continue,
            Plan::Wall => (190.0, FLAME.alpha(0.13)),
            Plan::Keep => (340.0, FLAME.alpha(0.7)),
            Plan::Lantern => (towers::range(Plan::Lantern, &siege.boons), Color::hex(0xffc080).alpha(0.55)),
            Plan::House => (100.0, FLAME.alpha(0.45)),
            Plan::Fire => (300.0, Color::hex(0xff8040).alpha(0.45)),
            Plan::Thunder => (170.0, LIGHTNING.alpha(0.2)),
            Plan::Arrows | Plan::Ballista => (280.0, FLAME.alpha(0.35)),
        };
        let flicker = 1.0 + 0.025 * sin(9.0 * time + 2.4 * number as f32);
        frame.lamp(building.at(), radius * flicker, color.alpha(darkness));
    }
    for (_, kind, squad) in siege.squads.hired().filter(|(_, _, squad)| !squad.members.is_empty()) {
        let radius = if kind == Kind::Torch { 230.0 } else { 120.0 };
        frame.lamp(squad.middle, radius, FLAME.alpha(0.3 * darkness));
    }
    for mark in siege.battle.shots.marks.iter() {
        let left = 1.0 - mark.life.progress();
        match mark.trace {
            Trace::Blaze { radius } => frame.lamp(mark.at, 5.0 * radius, ORANGE.alpha(left)).shadowless(),
            Trace::Starburst { radius } => {
                frame.lamp(mark.at, 6.0 * radius, WHITE.blend(PINK, 1.0 - left).alpha(left)).shadowless()
            }
            Trace::Lightning { to } => frame.lamp(to, 70.0, LIGHTNING.alpha(0.5 * left)).shadowless(),
            Trace::Ray { .. } => continue,
        };
    }
    if siege.phase == Phase::Sunrise {
        frame
            .lamp(Vec2::ZERO, 1.6 * siege.sunlight() + 1.0, GOLD.blend(WHITE, 0.6).alpha(darkness))
            .shadowless();
        frame.shockwave(Vec2::ZERO, siege.sunlight(), 120.0, GOLD.alpha(0.6)).layer(ALOFT);
    }
}

fn trace(mark: &Mark, frame: &mut Frame) {
    let left = 1.0 - mark.life.progress();
    match mark.trace {
        Trace::Lightning { to } => {
            let kink = mark.at.lerp(to, 0.5) + (to - mark.at).perp() * 0.16 * sin(to.x + 40.0 * left);
            for (from, to) in [(mark.at, kink), (kink, to)] {
                frame.capsule(from, to, 3.4 * left, LIGHTNING).glow(1.4).layer(ALOFT);
            }
        }
        Trace::Ray { to } => {
            _ = frame
                .capsule(mark.at, to - vec2(0.0, 14.0), 4.0 * left, GOLD.alpha(0.7))
                .glow(1.0)
                .layer(ALOFT)
        }
        Trace::Blaze { radius } | Trace::Starburst { radius } => {
            frame
                .light(mark.at, radius * (2.0 - 0.6 * left), Color::hex(0xff7020).alpha(left * left))
                .layer(ALOFT);
            frame.light(mark.at, radius * left, Color::hex(0xffe090).alpha(left * left)).layer(ALOFT);
        }
    }
}
