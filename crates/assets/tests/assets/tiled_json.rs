//! A map as JSON is the same as its TMX, where Tiled itself has made the one from the other.

use crate::kit::{frame, png};
use crate::samples::assert_cuts_are_refused;
use hotarubi_assets::{Decode, Files, Map, open};
use hotarubi_test_support::{data, run_tool};
use serde_json::json;
use std::fs;
use std::path::Path;

const SET: &str = r##"<tileset version="1.8" name="set" tilewidth="8" tileheight="8" tilecount="4" columns="4">
    <tileoffset x="1" y="-2"/><image source="tiles.png" trans="ff00ff" width="32" height="8"/>
    <tile id="1" type="one_way"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>
    <tile id="2" type="coin"><properties><property name="worth" type="int" value="1"/></properties>
    <objectgroup><object id="1" width="4" height="4"/></objectgroup></tile></tileset>"##;
const TEMPLATE: &str = r#"<template><tileset firstgid="1" source="set.tsx"/><object name="gold" gid="3" width="8" height="8"/></template>"#;
const MAP: &str = r##"<map version="1.8" orientation="orthogonal" renderorder="left-up" width="2" height="2" tilewidth="8"
    tileheight="8" backgroundcolor="#102030" parallaxoriginx="3"><properties><property name="&lt;題&gt;" value="&quot;a&quot; &amp; b"/></properties>
    <tileset firstgid="1" source="set.tsx"/>
    <tileset firstgid="9" name="loose" tilewidth="32" tileheight="8" tilecount="1" columns="0"><tile id="4"><image source="tiles.png" width="32" height="8"/></tile></tileset>
    <group id="1" name="all" offsetx="2.5" opacity="0.5" tintcolor="#ff8000">
    <layer id="2" name="a" width="2" height="2" parallaxx="0.5"><data encoding="csv">2147483649,2,13,536870915</data></layer>
    <layer id="3" name="b" width="2" height="2" visible="0"><data encoding="csv">0,0,0,1</data></layer></group>
    <imagelayer id="4" name="sky" offsetx="0" offsety="4" repeatx="1"><image source="tiles.png" width="32" height="8"/></imagelayer>
    <objectgroup id="5" name="things" draworder="index"><object id="1" template="coin.tx" x="0" y="8"/>
    <object id="2" name="door" type="gate" x="4.25" y="0" width="8" height="2" rotation="90"><properties>
    <property name="sign">one
two</property><property name="hue" type="color" value="#ff00ff00"/><property name="shut" type="bool" value="false"/>
    <property name="pace" type="float" value="0.1"/><property name="key" type="object" value="1"/><property name="empty" value=""/>
    <property name="lock" type="class" propertytype="Lock"><properties><property name="shut" type="bool" value="true"/>
    <property name="pins" type="int" value="5"/></properties></property></properties></object>
    <object id="3" x="1" y="1"><polyline points="0,0 4,-2.5"/></object><object id="4" x="1" y="1"><polygon points="0,0 4,0 2,5"/></object>
    <object id="5" x="1" y="1" width="3" height="2"><ellipse/></object><object id="6" x="7" y="7"><point/></object>
    <object id="7" width="30" height="9"><text wrap="1">a &lt; b</text></object>
    <object id="8" gid="2147483649" x="3" y="9" width="16" height="8"/></objectgroup></map>"##;

fn assert_twins(folder: &Path, tmx: &str, json: &str) {
    let [xml, json] = [tmx, json].map(|name| open::<Map>(folder.join(name).to_str().unwrap()).unwrap());
    assert_eq!(format!("{:#?}", json.objects()), format!("{:#?}", xml.objects()), "{tmx}");
    assert_eq!((json.rules_hash(), json.warnings()), (xml.rules_hash(), xml.warnings()), "{tmx}");
    let [xml, json] = [xml, json].map(|map| {
        let mut frame = frame();
        map.draw(&mut frame);
        format!("{:?}", frame.list().sprites)
    });
    assert_eq!(json, xml, "{tmx}");
}

#[test]
fn tiled_s_export_of_a_map_and_its_tileset_equals_the_tmx() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let template = json!({"type": "template", "tileset": {"firstgid": 1, "source": "set.tsj"}, "object": {"name": "gold", "gid": 3, "width": 8, "height": 8}});
    for (name, text) in
        [("set.tsx", SET), ("coin.tx", TEMPLATE), ("a.tmx", MAP), ("coin.tj", &template.to_string())]
    {
        fs::write(dir.join(name), text).unwrap();
    }
    fs::write(dir.join("tiles.png"), png(32, 8, [9; 3])).unwrap();
    let Some(_) = run_tool("tiled", dir, &["--export-map", "json", "a.tmx", "a.json"]) else { return };
    run_tool("tiled", dir, &["--export-tileset", "json", "set.tsx", "set.tsj"]);
    run_tool("tiled", dir, &["--embed-tilesets", "--minimize", "--export-map", "json", "a.tmx", "whole.tmj"]);
    let text = fs::read_to_string(dir.join("a.json"))
        .unwrap()
        .replace("set.tsx", "set.tsj")
        .replace("coin.tx", "coin.tj");
    fs::write(dir.join("saved.tmj"), format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_twins(dir, "a.tmx", "a.json");
    assert_twins(dir, "a.tmx", "saved.tmj");
    assert_eq!(open::<Map>(dir.join("whole.tmj").to_str().unwrap()).unwrap().tiles("a").count(), 4);
    assert_cuts_are_refused::<Map>(dir.join("saved.tmj").to_str().unwrap());
}

#[test]
fn so_does_that_of_each_sample() {
    let (Some(samples), dir) = (data("assets/tiled"), tempfile::tempdir().unwrap()) else { return };
    let names = Vec::from_iter(fs::read_dir(samples).unwrap().map(|file| {
        let file = file.unwrap();
        fs::copy(file.path(), dir.path().join(file.file_name())).unwrap();
        file.file_name().into_string().unwrap()
    }));
    for name in names.iter().filter(|name| name.ends_with(".tmx")) {
        let Some(_) = run_tool("tiled", dir.path(), &["--export-map", "json", name, "out.json"]) else {
            return;
        };
        assert_twins(dir.path(), name, "out.json");
    }
}

/// As Tiled 1.0 wrote one, and many of Phaser's tutorials still have it.
pub fn old_map() -> serde_json::Value {
    json!({"version": 1, "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": {},
        "tilesets": [{"firstgid": 1, "name": "set", "image": "..\\art\\t.png", "imagewidth": 16, "imageheight": 8, "tilewidth": 8, "tileheight": 8,
            "tileproperties": {"1": {"collides": true, "worth": 2.5}}, "tilepropertytypes": {"1": {"collides": "bool", "worth": "float"}},
            "tiles": {"0": {"type": "grass", "terrain": [0, 0, 0, 0]}}}],
        "layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 1, "x": 0, "y": 0, "opacity": 1, "visible": true, "data": [-2147483647, 2.0]},
            {"type": "objectgroup", "name": "things", "objects": [{"name": "start", "type": "", "x": 1, "y": 2, "width": 0, "height": 0, "properties": {"lives": "3"}}]}]})
}

pub fn read(json: &[u8]) -> Result<Map, String> {
    Map::decode(
        "maps/a.json",
        &Files::default().with("maps/a.json", json).with("art/t.png", png(16, 8, [9; 3])),
    )
    .map_err(|fault| fault.to_string())
}

#[test]
fn the_older_form_with_keyed_tiles_and_properties_is_read() {
    let map = read(old_map().to_string().as_bytes()).unwrap();
    let [(_, grass), (_, rock)] = Vec::from_iter(map.tiles("ground"))[..] else { panic!() };
    assert_eq!(
        (&*grass.class, rock.properties.flag("collides"), rock.properties.number("worth")),
        ("grass", true, Some(2.5))
    );
    assert_eq!(map.object("start").unwrap().properties.number("lives"), Some(3.0));
}

#[test]
fn an_infinite_map_may_have_plain_cells() {
    let mut map = old_map();
    map["infinite"] = true.into();
    assert_eq!(read(map.to_string().as_bytes()).unwrap().tiles("ground").count(), 2);
}

#[test]
fn a_json_map_that_is_wrong_says_how() {
    let deep = (0..40).fold(json!([]), |within, _| json!([{"type": "group", "layers": within}]));
    for (place, value, cause) in [
        ("/layers/0/data", json!([1]), "its layer \"ground\" does not have the 2 cells"),
        ("/layers/0/data", json!("</data>"), "does not have the 2 cells"),
        ("/layers/0/type", json!("fog"), "the unknown type \"fog\""),
        ("/layers/1/objects", json!(7), "a value for \"objects\" in it is not as Tiled writes one"),
        ("/layers", deep, "nested over 32 deep"),
        ("/orientation", json!("hexagonal"), "it is hexagonal"),
        ("/width", json!(1 << 24), "past 16 million"),
    ] {
        let mut map = old_map();
        *map.pointer_mut(place).unwrap() = value;
        let message = read(map.to_string().as_bytes()).unwrap_err();
        assert!(message.starts_with("maps/a.json: ") && message.contains(cause), "{message}");
    }
}
