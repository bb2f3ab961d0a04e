//! Tiled maps, and other people's maps and sheets from the folder that `HOTARUBI_TEST_DATA` names.

use crate::sprites::{QUARTERS, around};
use crate::studio::*;
use hotarubi_assets::{Decode, Files, Map, Sheet, open};
use hotarubi_core::prelude::*;
use hotarubi_render::Image;

/// Eight cells of 16 px. Tile 1 is `QUARTERS`, tile 2 is white, and tile 3 shows each in turn.
fn map(attributes: &str, body: &str) -> Map {
    let pixel = |at: usize| if at % 48 < 16 { QUARTERS[at % 48 / 8 + at / 384 * 2] } else { [255; 3] };
    let text = format!(
        r#"<map version="1.10" orientation="orthogonal" width="8" height="1" tilewidth="16" tileheight="16" {attributes}>
        <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="3" columns="3">
        <image source="set.png" width="48" height="16"/>
        <tile id="2"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="200"/></animation></tile>
        </tileset>{body}</map>"#
    );
    let image = Image { size: [48, 16], pixels: (0..48 * 16).map(pixel).collect() };
    Map::decode("map", &Files::default().with("map", text).with("set.png", image.to_png().unwrap())).unwrap()
}

fn layer(attributes: &str, cells: [u32; 8]) -> String {
    let cells = cells.map(|cell| cell.to_string()).join(",");
    format!(r#"<layer {attributes} width="8" height="1"><data encoding="csv">{cells}</data></layer>"#)
}

#[test]
fn all_eight_flips_are_as_the_editor_draws_them() {
    let map = map("", &layer("", std::array::from_fn(|flips| (flips as u32) << 29 | 1)));
    let picture = shot(move |frame| map.draw(frame));
    // As Tiled's own `tmxrasterizer` draws this map.
    let expected = [
        [0, 1, 2, 3],
        [0, 2, 1, 3],
        [2, 3, 0, 1],
        [1, 3, 0, 2],
        [1, 0, 3, 2],
        [2, 0, 3, 1],
        [3, 2, 1, 0],
        [3, 1, 2, 0],
    ];
    assert_eq!(std::array::from_fn(|cell| around(&picture, 8 + 16 * cell as u32, 8)), expected);
}

#[test]
fn groups_pass_on_their_offset_parallax_tint_and_visibility() {
    let inner = layer(r#"offsetx="10" parallaxx="0.5""#, [2, 0, 0, 0, 0, 0, 0, 0]);
    let body = format!(
        r##"<group offsety="20" parallaxx="0.5" tintcolor="#ff8000">{inner}</group><group visible="0">{}</group>"##,
        layer("", [2; 8])
    );
    let map = map(r#"parallaxoriginx="8""#, &body);
    let picture = shot(move |frame| {
        frame.camera(Camera::new(vec2(88.0, 0.0), 1.0));
        map.draw(frame);
    });
    // The view is 80 from the origin, and the layer goes three quarters of that way with it.
    assert_eq!(picture.ink(), Rect::new(MIDDLE + vec2(18.0 + 60.0 - 88.0, 28.0), vec2(16.0, 16.0)));
    picture.assert_color(150, 118, [255, 128, 0]);
}

#[test]
fn tiles_animate_and_objects_and_images_are_drawn() {
    let objects = r#"<objectgroup><object gid="2147483649" x="40" y="40" width="32" height="32" rotation="90"/>
        <object gid="1" type="coin" x="100" y="60"/></objectgroup>
        <imagelayer offsety="100" repeatx="1"><image source="set.png" trans="ffffff" width="48" height="16"/></imagelayer>"#;
    let map = map("", &(layer("", [3, 0, 0, 0, 0, 0, 0, 0]) + objects));
    let mut run = still(move |frame| map.draw(frame));
    let picture = shot_at(&run, 1.0);
    assert_eq!(
        [(8, 8), (56, 56), (296, 108)].map(|(x, y)| around(&picture, x, y)),
        [[0, 1, 2, 3], [3, 1, 2, 0], [0, 1, 2, 3]]
    );
    assert!(picture.light(108, 52) + picture.light(30, 108) < 0.01);
    run.steps(10);
    shot_at(&run, 1.0).assert_color(4, 4, [255; 3]);
}

#[test]
fn no_crack_opens_between_tiles_at_any_zoom() {
    let map = map("", &layer("", [2; 8]));
    let mut run = still(move |frame| {
        frame.camera(Camera::new(vec2(64.0 + frame.time() * 1.37, 8.0), 2.8 + frame.time() * 0.613));
        map.draw(frame);
    });
    for _ in 0..30 {
        let picture = shot_at(&run, 0.37);
        assert!((0..320).all(|x| picture.light(x, 90) > 0.98));
        run.step();
    }
}

#[test]
fn every_sample_map_and_sheet_shows() {
    let Some(root) = hotarubi_test_support::data("assets") else { return };
    let maps =
        ["base64_gzip", "csv", "base64_zlib_infinite", "flipped", "group_layers", "parallax"].map(|name| {
            let map = open::<Map>(&format!("{root}/tiled/tiled_{name}.tmx")).unwrap();
            let run = still(move |frame| {
                frame.camera(Camera::new(SCREEN * 2.0, 0.25));
                map.draw(frame);
            });
            shot_sized(&run, [1280, 720])
        });
    assert_eq!(maps[0].distance(&maps[1]), 0);
    for picture in maps {
        assert!(std::collections::BTreeSet::from_iter(&picture.0.pixels).len() > 8);
    }
    let sheets =
        ["aseprite/beetle/beetle", "aseprite/deliveryman/16x16Deliveryman"].into_iter().map(String::from);
    for file in sheets
        .chain(["building1", "building1@2x", "multi-pack-0"].map(|name| format!("texturepacker/{name}")))
    {
        let sheet = open::<Sheet>(&format!("{root}/{file}.json")).unwrap();
        let count = sheet.frames().len() as u32;
        let picture = shot(move |frame| {
            for (index, sprite) in sheet.frames().iter().enumerate() {
                frame
                    .sprite(sprite, vec2(28.0 + 52.0 * index as f32, 90.0))
                    .scale(48.0 / sprite.size().max_element());
            }
        });
        for index in 0..count {
            let is_its = |at: Vec2| (at.x - 28.0 - 52.0 * index as f32).abs() < 24.0;
            assert!(
                picture.lights().filter(|&(at, light)| is_its(at) && light > 0.02).count() > 100,
                "{file} {index}"
            );
        }
    }
}

#[test]
fn an_isometric_map_matches_tmxrasterizer() {
    // Three kinds of block, twice as high as their cells, whose every pixel differs from its neighbours.
    let pixel = |at: usize| {
        let (kind, x, y) = (at % 96 / 32, at % 32, at / 96);
        let is_hole = x.abs_diff(16) > 2 * y.min(31 - y) || y < 8 * kind;
        if is_hole { [255, 0, 255] } else { [(x * 7) as u8, (y * 7) as u8, 40 + 90 * kind as u8] }
    };
    let dir = tempfile::tempdir().unwrap();
    let image = Image { size: [96, 32], pixels: (0..96 * 32).map(pixel).collect() };
    std::fs::write(dir.path().join("set.png"), image.to_png().unwrap()).unwrap();
    let mut rng = Rng::new(4);
    let mut cells = |kinds: u32| {
        Vec::from_iter(
            (0..63)
                .map(|_| [1, 2, 3 | 1 << 31, 1 | 1 << 29, 0, 0, 0, 0, 0][rng.below(kinds) as usize])
                .map(|cell: u32| cell.to_string()),
        )
        .join(",")
    };
    let text = format!(
        r#"<map version="1.8" orientation="isometric" width="9" height="7" tilewidth="32" tileheight="16">
        <tileset firstgid="1" name="set" tilewidth="32" tileheight="32" tilecount="3" columns="3"><tileoffset x="2" y="4"/>
        <image source="set.png" trans="ff00ff" width="96" height="32"/></tileset>
        <layer width="9" height="7"><data encoding="csv">{}</data></layer><layer width="9" height="7"><data encoding="csv">{}</data></layer>
        <objectgroup><object id="1" gid="2" x="40" y="24" width="32" height="32"/><object id="2" gid="1" x="70" y="90" width="32" height="32" rotation="90"/></objectgroup></map>"#,
        cells(5),
        cells(9),
    );
    std::fs::write(dir.path().join("a.tmx"), text).unwrap();
    let Some(_) = hotarubi_test_support::run_tool(
        "tmxrasterizer",
        dir.path(),
        &["--no-smoothing", "a.tmx", "truth.png"],
    ) else {
        return;
    };
    let path = |name: &str| dir.path().join(name).to_string_lossy().into_owned();
    let (map, truth) = (open::<Map>(&path("a.tmx")).unwrap(), open::<Texture>(&path("truth.png")).unwrap());
    assert_eq!((map.bounds().size, truth.size()), (vec2(256.0, 128.0), [256, 128]));
    let picture = shot(move |frame| map.draw(frame));
    for (at, &[red, green, blue, alpha]) in (0..).zip(truth.rgba().as_chunks().0) {
        picture.assert_color(at % 256, at / 256, if alpha == 0 { [0; 3] } else { [red, green, blue] });
    }
}
