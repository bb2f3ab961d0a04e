use crate::kit::{frame, png};
use hotarubi_assets::{Decode, Files, Map, Shape};
use hotarubi_core::Block;
use hotarubi_core::prelude::*;

/// Of cells 32 wide and 16 high.
fn map([width, height]: [usize; 2], cells: &str, objects: &str) -> Map {
    let text = format!(
        r#"<map orientation="isometric" width="{width}" height="{height}" tilewidth="32" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="32" tileheight="32"><image source="t.png"/></tileset>
        <layer name="walls" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>
        <objectgroup>{objects}</objectgroup></map>"#
    );
    Map::decode("a", &Files::default().with("a", text).with("t.png", png(32, 32, [9; 3]))).unwrap()
}

#[test]
fn cells_and_points_convert_both_ways() {
    let map = map([3, 2], "0,0,1,0,0,0", "");
    assert_eq!((map.bounds().min(), map.bounds().max()), (Vec2::ZERO, vec2(80.0, 40.0)));
    assert_eq!(
        [ivec2(0, 0), ivec2(2, 0), ivec2(0, 1)].map(|cell| map.cell_center(cell)),
        [vec2(32.0, 8.0), vec2(64.0, 24.0), vec2(16.0, 16.0)]
    );
    // The corner of a diamond's box belongs to its neighbour.
    assert_eq!(
        [vec2(78.0, 24.0), vec2(50.0, 17.0), vec2(0.0, 0.0)].map(|at| map.cell_at(at)),
        [ivec2(2, 0), ivec2(1, 0), ivec2(-1, 1)]
    );
    assert!(
        map.tile_at("walls", vec2(78.0, 24.0)).is_some() && map.tile_at("walls", vec2(50.0, 17.0)).is_none()
    );
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        let at = rng.direction() * rng.range(0.0..500.0);
        assert!(map.to_world(map.to_flat(at)).distance(at) < 1e-3);
    }
}

#[test]
fn things_collide_on_the_flat() {
    let map = map([3, 2], "0,0,1,0,0,0", "");
    let (walls, start) = (map.grid("walls"), map.to_flat(map.cell_center(IVec2::ZERO)));
    assert_eq!((start, walls.at(vec2(40.0, 8.0))), (vec2(8.0, 8.0), Block::Solid));
    let slide = walls.slide(Rect::new(start, vec2(4.0, 4.0)), vec2(40.0, 0.0));
    assert!(slide.hit_wall && map.cell_at(map.to_world(slide.center)) == ivec2(1, 0));
}

#[test]
fn shapes_lie_on_the_ground_and_tiles_stand_on_it() {
    let objects = r#"<object x="16" width="16" height="16"/><object width="16" height="16"><ellipse/></object>
        <object gid="1" x="16" y="16" width="32" height="32"/><object x="8" y="8"><point/></object>"#;
    let map = map([3, 2], "0,0,0,0,0,0", objects);
    let [square, circle, tree, point] = map.objects() else { panic!() };
    assert_eq!(
        square.shape,
        Shape::Polygon(vec![vec2(48.0, 8.0), vec2(64.0, 16.0), vec2(48.0, 24.0), vec2(32.0, 16.0)])
    );
    assert!(
        circle.area.center == vec2(32.0, 8.0)
            && circle.angle == 0.0
            && circle.area.size.distance(vec2(22.627, 11.314)) < 0.01
    );
    assert_eq!((tree.area.center, point.area.center), (vec2(32.0, 0.0), vec2(32.0, 8.0)));
}

#[test]
fn a_large_map_draws_all_that_is_in_view_and_little_more() {
    let (map, mut frame) = (map([300, 300], &["1"; 90_000].join(","), ""), frame());
    frame.camera(Camera::new(map.bounds().center, 1.0));
    map.draw(&mut frame);
    assert!(
        (2 * 30 * 34..2 * 35 * 41).contains(&frame.list().sprites.len()),
        "{}",
        frame.list().sprites.len()
    );
}
