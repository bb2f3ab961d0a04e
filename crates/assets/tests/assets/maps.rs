use crate::kit::{frame, png};
use hotarubi_assets::{Decode, Files, Map, Shape};
use hotarubi_core::Block;
use hotarubi_core::prelude::*;

const TILES: &str = r#"name="set" tilewidth="8" tileheight="8" tilecount="4" columns="4">
    <image source="tiles.png" width="32" height="8"/><tile id="1" type="one_way"/>
    <tile id="2" class="coin"><properties><property name="worth" type="int" value="1"/><property name="a" value="b"/></properties></tile>
    </tileset>"#;

/// Two cells each way, of 8 px.
pub fn tmx(attributes: &str, body: &str) -> String {
    let head = r#"version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8""#;
    format!(
        "<?xml version=\"1.0\"?>\n<map {head} {attributes}>\n<tileset firstgid=\"1\" {TILES}\n{body}</map>\n"
    )
}

pub fn layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" width="2" height="2"><data encoding="csv">{cells}</data></layer>"#)
}

fn read(text: &str) -> Result<Map, String> {
    let template = r#"<template><tileset firstgid="1" source="set.tsx"/><object name="gold" gid="3" width="8" height="8"/></template>"#;
    let files = Files::default()
        .with("面 1/a.tmx", text)
        .with("面 1/tiles.png", png(32, 8, [9; 3]))
        .with("art/set.tsx", format!("\u{feff}<tileset {}", TILES.replace("tiles.png", "絵 2/own.png")))
        .with("art/絵 2/own.png", png(32, 8, [7; 3]))
        .with("art/coin.tx", template)
        .with("art/loop.tx", r#"<template><object template="loop.tx"/></template>"#);
    Map::decode("面 1/a.tmx", &files).map_err(|fault| fault.to_string())
}

#[test]
fn objects_have_their_place_in_the_world_and_their_properties() {
    let text = tmx(
        "",
        r##"<group name="all" offsetx="100"><objectgroup name="things" offsety="10">
        <object id="1" name="door" x="4" y="0" width="8" height="2" rotation="90"><properties>
            <property name="sign">one
two</property><property name="unset" type="color" value=""/><property name="hue" type="color" value="#ff00ff00"/>
            <property name="lock" type="class"><properties><property name="shut" type="bool" value="true"/></properties></property>
        </properties></object>
        <object id="2" template="../art/coin.tx" x="0" y="8"><properties><property name="worth" type="float" value="2.5"/></properties></object>
        <object id="3" x="1" y="1"><polyline points="0,0 4,-2"/></object>
        </objectgroup></group>"##,
    );
    for text in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let map = read(&text).unwrap();
        let [door, coin, line] = map.objects() else { panic!() };
        assert!(door.area.center.abs_diff_eq(vec2(103.0, 14.0), 1e-4) && door.angle == PI / 2.0);
        assert_eq!(
            (door.properties.text("sign"), door.properties.flag("lock.shut")),
            (Some("one\ntwo"), true)
        );
        assert_eq!(
            ["hue", "unset"].map(|name| door.properties.color(name)),
            [Some(Color::hex(0x00ff00)), None]
        );
        assert_eq!(
            (coin.area, &*coin.class, &*coin.layer),
            (Rect::new(vec2(104.0, 14.0), vec2(8.0, 8.0)), "coin", "things")
        );
        assert_eq!(Vec::from_iter(coin.properties.iter()), [("a", "b"), ("worth", "2.5")]);
        assert!(map.sprite(map.object("gold").unwrap(), 0.0).is_some() && map.sprite(door, 0.0).is_none());
        assert_eq!(line.shape, Shape::Line(vec![vec2(101.0, 11.0), vec2(105.0, 9.0)]));
    }
}

#[test]
fn a_group_of_layers_is_something_to_stand_on() {
    let body = format!(
        r#"<group name="solid" offsety="4">{}{}</group>{}"#,
        layer("a", "0,0,1,1"),
        layer("b", "0,0,0,2"),
        layer("c", "3,0,0,0")
    );
    let map = read(&tmx("", &body)).unwrap();
    let blocks = [vec2(1.0, 5.0), vec2(1.0, 19.0), vec2(9.0, 12.0)].map(|point| map.grid("solid").at(point));
    assert_eq!(blocks, [Block::Empty, Block::Solid, Block::OneWay]);
    assert_eq!(map.tile_at("c", vec2(1.0, 1.0)).unwrap().properties.number("worth"), Some(1.0));
    assert_eq!(
        Vec::from_iter(map.tiles("b").map(|(area, tile)| (area.center, tile.id))),
        [(vec2(12.0, 16.0), 1)]
    );
}

#[test]
fn a_layer_s_solid_tiles_stop_a_crowd_where_the_layer_is_drawn() {
    let map = read(&tmx("", &format!(r#"<group name="g" offsetx="30">{}</group>"#, layer("a", "0,1,0,1"))))
        .unwrap();
    let mut crowd = Crowd::with_radius(1, 2.0);
    map.grid("a").walls().for_each(|wall| assert!(crowd.add_wall(wall)));
    let walker = crowd.spawn(Agent::at([0.0, 8.0]).radius(2.0), ()).unwrap();
    (0..120).for_each(|_| _ = crowd.step([900.0, 8.0], DT));
    assert_eq!(crowd.get(walker).unwrap().position(), [36.0, 8.0]);
}

#[test]
fn of_an_infinite_map_only_what_is_in_view_is_drawn() {
    let chunk = format!(
        r#"<chunk x="-500" y="-500" width="1000" height="1000">{}</chunk>"#,
        ["1"; 1_000_000].join(",")
    );
    let body = format!(r#"<layer name="a" width="2" height="2"><data encoding="csv">{chunk}</data></layer>"#);
    let (map, mut frame) = (read(&tmx(r#"infinite="1""#, &body)).unwrap(), frame());
    assert_eq!(map.bounds(), Rect::new(Vec2::ZERO, Vec2::splat(8000.0)));
    frame.camera(Camera::new(vec2(-3000.0, 3000.0), 1.0));
    assert_eq!(allocation_counter::measure(|| map.draw(&mut frame)).count_total, 0);
    // 120 × 68 fill the screen, and the shake can bring in three more on each side.
    assert!((120 * 68..=126 * 74).contains(&frame.list().sprites.len()));
}

#[test]
fn a_map_that_is_wrong_says_how() {
    let plain = tmx("", &layer("ground", "1,0,0,2"));
    let with = |from: &str, to: &str| plain.replacen(from, to, 1);
    let far = |x| format!(r#"<chunk x="{x}" y="{x}" width="1" height="1">1</chunk>"#);
    let object = |attributes| tmx("", &format!("<objectgroup><object {attributes}/></objectgroup>"));
    for (text, cause) in [
        (with("orthogonal", "staggered"), "it is staggered, and only orthogonal and isometric maps are read"),
        (with("orthogonal", "hexagonal"), "it is hexagonal"),
        (with("1,0,0,2", "1,0,0"), "its layer \"ground\" does not have the 4 cells"),
        (with("1,0,0,2", "1,0<!-- ,0,2 -->"), "has markup among its cells"),
        (with("><data", " x:width=\"3\"><data"), "does not have the 6 cells"),
        (with("\"csv\"", "\"base64\" compression=\"zstd\""), "is stored as zstd"),
        (with("tiles.png", "gone.png"), "it needs 面 1/gone.png: it is not there"),
        (with("height=\"8\"/>", "height=\"8\"><data/></image>"), "an image is stored inside it"),
        (
            with("<layer", "<tileset firstgid=\"9\" source=\"gone.tsx\"/><layer"),
            "it needs 面 1/gone.tsx: it is not there",
        ),
        (with("tilecount=\"4\"", "tilecount=\"9000000\""), "over 500,000"),
        (
            with("width=\"2\" height=\"2\"><data", "width=\"9000\" height=\"9000\"><data"),
            "more than 16 million cells",
        ),
        (tmx("infinite=\"1\"", &layer("a", &(far(0) + &far(9000)))), "more than 16 million cells"),
        (tmx("", &"<group>".repeat(99)), "nested over 32 deep"),
        (object("template=\"../art/loop.tx\""), "it needs art/loop.tx: only a map may use a template"),
        (object("x=\"NaN\""), "no number"),
        ("{\"type\": \"map\"}".into(), "its JSON is not a map"),
        (format!("<tileset {TILES}"), "it is a tileset of Tiled's: open a map that uses it"),
        ("<!DOCTYPE html>".into(), "it is an HTML page"),
    ] {
        let message = read(&text).unwrap_err();
        assert!(message.starts_with("面 1/a.tmx: ") && message.contains(cause), "{message}");
    }
    for length in 1..plain.len() - 1 {
        assert_eq!(read(&plain[..length]).unwrap_err(), "面 1/a.tmx: it is cut off", "{}", &plain[..length]);
    }
}
