//! A box against tiles.

use crate::checks::seeded;
use hotarubi_core::prelude::*;
use proptest::prelude::*;

const ROOM: [&str; 6] = ["########", "#......#", "#..--..#", "#.....##", "#.#....#", "########"];

fn room(corner: Vec2) -> TileGrid {
    TileGrid::new(corner, vec2(16.0, 16.0), ivec2(8, 6), |cell| {
        match ROOM[cell.y as usize].as_bytes()[cell.x as usize] {
            b'#' => Block::Solid,
            b'-' => Block::OneWay,
            _ => Block::Empty,
        }
    })
}

fn hero(x: f32, y: f32) -> Rect {
    Rect::new(vec2(x, y), vec2(10.0, 16.0))
}

#[test]
fn a_box_slides_along_what_stops_it() {
    // From, by, to, and then grounded, wall and ceiling.
    for (from, motion, to, flags) in [
        (hero(60.0, 72.0), vec2(30.0, 5.0), vec2(90.0, 72.0), [true, false, false]),
        (hero(60.0, 72.0), Vec2::ZERO, vec2(60.0, 72.0), [true, false, false]),
        (hero(60.0, 72.0), vec2(1e9, 0.0), vec2(107.0, 72.0), [true, true, false]),
        (hero(60.0, 72.0), vec2(-1e9, -3.0), vec2(53.0, 69.0), [false, true, false]),
        (hero(60.0, 72.0), vec2(0.0, -1e9), vec2(60.0, 24.0), [false, false, true]),
        (hero(60.0, 24.0), vec2(0.0, 1e9), vec2(60.0, 24.0), [true, false, false]),
        (hero(60.0, 25.0), vec2(0.0, 9.0), vec2(60.0, 34.0), [false, false, false]),
        (hero(30.0, 40.0), vec2(60.0, 0.0), vec2(90.0, 40.0), [false, false, false]),
        (hero(40.0, 72.0), vec2(20.0, f32::NAN), vec2(60.0, 72.0), [true, false, false]),
        (hero(-900.0, 40.0), vec2(1e9, 0.0), vec2(-5.0, 40.0), [false, true, false]),
        (hero(900.0, 40.0), vec2(1.0, 900.0), vec2(901.0, 940.0), [false, false, false]),
    ] {
        let slide = room(Vec2::ZERO).slide(from, motion);
        assert_eq!(
            (slide.center, [slide.is_grounded, slide.hit_wall, slide.hit_ceiling]),
            (to, flags),
            "{from:?} {motion}"
        );
    }
}

#[test]
fn a_box_can_drop_through_a_platform_and_a_door_can_open() {
    let mut room = room(Vec2::ZERO);
    assert_eq!(room.drop_through(hero(60.0, 24.0), vec2(0.0, 99.0)).center, vec2(60.0, 72.0));
    assert!(room.overlaps(hero(60.0, 25.0)) && !room.overlaps(hero(60.0, 24.0)));
    room.set(vec2(120.0, 72.0), Block::Empty);
    assert_eq!(room.slide(hero(60.0, 72.0), vec2(99.0, 0.0)).center, vec2(159.0, 72.0));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_box_never_enters_a_wall_or_leaves_the_room(
        corner in -30_000.0f32..30_000.0,
        size in (1.0f32..16.0, 1.0f32..16.0),
        moves in prop::collection::vec((-1.0f32..1.0, -1.0f32..1.0, -3..10), 200),
    ) {
        let (corner, size) = (Vec2::splat(corner), Vec2::from(size));
        let (room, mut area) = (room(corner), Rect::new(corner + 24.0, size));
        for (x, y, power) in moves {
            area.center = room.slide(area, vec2(x, y) * (1 << (power + 3)) as f32 / 8.0).center;
            let inner = area.grown(-0.05);
            prop_assert!(Rect::new(corner + vec2(64.0, 48.0), vec2(96.0, 64.0)).contains(area.center));
            for point in [inner.min(), inner.max(), vec2(inner.min().x, inner.max().y), vec2(inner.max().x, inner.min().y)] {
                prop_assert_ne!(room.at(point), Block::Solid);
            }
        }
    }
}

#[test]
fn its_solid_cells_wall_a_crowd_in() {
    let block = |cell: IVec2| [Block::OneWay, Block::Empty, Block::Empty, Block::Solid][cell.x as usize];
    let (grid, mut crowd) =
        (TileGrid::new(vec2(100.0, -50.0), vec2(20.0, 10.0), ivec2(4, 10), block), Crowd::new(1));
    let bare = crowd.checksum(0);
    grid.walls().for_each(|wall| assert!(crowd.add_wall(wall)));
    assert_eq!(crowd.walls(), [Wall::rect([170.0, 0.0], [20.0, 100.0])]);
    assert_ne!(crowd.checksum(0), bare);
    let walker = crowd.spawn(Agent::at([0.0; 2]), ()).unwrap();
    (0..300).for_each(|_| _ = crowd.step([900.0, 0.0], DT));
    assert_eq!(crowd.get(walker).unwrap().position(), [152.0, 0.0]);
}
