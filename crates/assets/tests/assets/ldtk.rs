use crate::kit::{frame, png};
use crate::samples::assert_cuts_are_refused;
use hotarubi_assets::{Decode, Files, Levels, Map, open};
use hotarubi_core::Block;
use hotarubi_core::prelude::*;
use serde_json::{Value, json};

fn layer(name: &str, kind: &str, side: u32, rest: Value) -> Value {
    let mut layer = json!({"__identifier": name, "__type": kind, "__cWid": 24_u32.div_ceil(side), "__cHei": 16 / side, "__gridSize": side,
        "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": null, "layerDefUid": 1});
    layer.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    layer
}

fn level(name: &str) -> Value {
    let field = |name: &str, value: Value| json!({"__identifier": name, "__value": value});
    let fields = [
        field("life", json!(3)),
        field("hue", json!("#FF0000")),
        field("none", json!(null)),
        field("path", json!([{"cx": 2, "cy": 1}])),
        field("exit", json!({"entityIid": "door", "levelIid": "id of Cave"})),
    ];
    let hero = json!({"__identifier": "Hero", "__pivot": [0.5, 1], "__tags": ["actor"], "iid": "hero", "px": [8, 16], "width": 6, "height": 10,
        "__tile": {"tilesetUid": 8, "x": 0, "y": 0, "w": 4, "h": 4}, "fieldInstances": fields});
    let tile =
        |x: i32, id: i32, flips: u8| json!({"px": [x, 0], "src": [8 * id, 0], "t": id, "f": flips, "a": 1});
    json!({"identifier": name, "iid": format!("id of {name}"), "worldX": -1, "worldY": -1, "pxWid": 24, "pxHei": 16, "__bgColor": "#000040",
        "fieldInstances": [field("music", json!("slow"))], "layerInstances": [
            layer("Things", "Entities", 8, json!({"entityInstances": [hero], "__pxTotalOffsetX": 100})),
            layer("Plants", "Tiles", 8, json!({"__tilesetDefUid": 7, "gridTiles": [tile(0, 0, 0), tile(0, 1, 1), tile(16, 0, 2), {"px": [8, 0], "src": [0, 0], "t": null}]})),
            layer("Walls", "IntGrid", 8, json!({"__tilesetDefUid": 7, "intGridCsv": [0, 0, 2, 1, 1, 1], "autoLayerTiles": [tile(19, 0, 0)]})),
            layer("Zones", "IntGrid", 16, json!({"intGridCsv": [0, 9]})),
    ]})
}

pub fn project() -> Value {
    let values = json!([{"value": 1, "identifier": "dirt", "color": "#93573E", "groupUid": 4}, {"value": 2, "identifier": "One_way", "color": "#FFFFFF"}]);
    json!({"jsonVersion": "1.5.3", "defaultGridSize": 16, "worldLayout": "LinearHorizontal", "levels": [level("Field"), level("Cave")], "defs": {
        "layers": [{"uid": 1, "intGridValues": values, "intGridValuesGroups": [{"uid": 4, "identifier": "ground"}]}],
        "tilesets": [
            {"uid": 7, "identifier": "Set", "relPath": "../絵/t.png", "tileGridSize": 8,
                "enumTags": [{"enumValueId": "Thorn", "tileIds": [1]}], "customData": [{"tileId": 1, "data": "ouch"}]},
            {"uid": 8, "identifier": "Icons", "relPath": "icons.png", "tileGridSize": 4},
    ]}})
}

pub fn files(project: &[u8]) -> Files {
    Files::default()
        .with("maps/a.ldtk", project)
        .with("絵/t.png", png(16, 8, [9; 3]))
        .with("maps/icons.png", png(4, 4, [7; 3]))
}

fn read<T: Decode>(project: &Value) -> Result<T, String> {
    T::decode("maps/a.ldtk", &files(project.to_string().as_bytes())).map_err(|fault| fault.to_string())
}

#[test]
fn a_project_is_the_map_of_its_first_level() {
    let map = read::<Map>(&project()).unwrap();
    assert_eq!(
        (map.bounds().max(), map.tile_size(), map.properties().text("music")),
        (vec2(24.0, 16.0), vec2(8.0, 8.0), Some("slow"))
    );
    assert_eq!(Vec::from_iter(map.layers()), ["Zones", "Walls", "Plants", "Things"]);
    let (dirt, top) =
        (map.tile_at("Walls", vec2(1.0, 9.0)).unwrap(), map.tile_at("Plants", Vec2::ONE).unwrap());
    assert_eq!((dirt.id, &*dirt.class, dirt.properties.text("group")), (1, "dirt", Some("ground")));
    assert_eq!((top.id, &*top.class, top.properties.text("data")), (1, "Thorn", Some("ouch")));
    let walls = map.grid("Walls");
    assert_eq!(
        [vec2(1.0, 1.0), vec2(20.0, 1.0), vec2(20.0, 9.0)].map(|at| walls.at(at)),
        [Block::Empty, Block::OneWay, Block::Solid]
    );
    // A layer has its own grid, whose last cell is half outside.
    assert_eq!([15.0, 17.0].map(|x| map.grid("Zones").at(vec2(x, 12.0))), [Block::Empty, Block::Solid]);
    // Both of a stack, an auto tile in place of the values, and a value's colour.
    let mut frame = frame();
    map.draw(&mut frame);
    assert_eq!((frame.list().sprites.len(), map.warnings().len()), (3 + 1 + 1, 0));
}

#[test]
fn an_entity_has_its_place_its_picture_and_its_fields() {
    let map = read::<Map>(&project()).unwrap();
    let hero = map.object("Hero").unwrap();
    assert_eq!(
        (hero.area, map.sprite(hero, 0.0).unwrap().size()),
        (Rect::new(vec2(108.0, 11.0), vec2(6.0, 10.0)), vec2(4.0, 4.0))
    );
    let fields =
        Vec::from_iter(hero.properties.iter().map(|(name, text)| format!("{name}={text}"))).join(" ");
    assert_eq!(
        fields,
        "exit=door exit.level=Cave hue=#FF0000 iid=hero life=3 path.0.cx=2 path.0.cy=1 path.0.x=120 path.0.y=12 tags.actor=true"
    );
    assert_eq!(hero.properties.color("hue"), Some(Color::hex(0xff0000)));
}

#[test]
fn levels_are_the_same_in_the_project_beside_it_or_in_a_world() {
    let whole = read::<Levels>(&project()).unwrap();
    assert_eq!(
        (Vec::from_iter(whole.names()), whole.area("Cave").min()),
        (vec!["Field", "Cave"], vec2(24.0, 0.0))
    );

    let (mut apart, mut worlds) = (project(), project());
    apart["levels"][1]["layerInstances"] = json!(null);
    apart["levels"][1]["externalRelPath"] = json!("a/Cave.ldtkl");
    assert!(read::<Map>(&apart).is_ok());
    assert_eq!(
        read::<Levels>(&apart).unwrap_err(),
        "maps/a.ldtk: it needs maps/a/Cave.ldtkl: it is not there"
    );
    let saved = format!("\u{feff}{apart:#}").replace('\n', "\r\n");
    let files = files(saved.as_bytes()).with("maps/a/Cave.ldtkl", level("Cave").to_string());
    assert_eq!(Levels::decode("maps/a.ldtk", &files).unwrap().rules_hash(), whole.rules_hash());
    assert_eq!(
        Map::decode("maps/a/Cave.ldtkl", &files).unwrap().rules_hash(),
        whole.map("Cave").rules_hash()
    );

    worlds["worlds"] = json!([{"identifier": "Up", "levels": worlds["levels"]}, {"identifier": "Down", "levels": [level("Cave")]}]);
    worlds["levels"] = json!([]);
    assert_eq!(Vec::from_iter(read::<Levels>(&worlds).unwrap().names()), ["Field", "Up/Cave", "Down/Cave"]);
}

#[test]
fn a_missing_icon_is_only_a_warning() {
    let files =
        Files::default().with("maps/a.ldtk", project().to_string()).with("絵/t.png", png(16, 8, [9; 3]));
    let map = Map::decode("maps/a.ldtk", &files.with("maps/icons.png", "<!doctype html>")).unwrap();
    assert!(map.sprite(&map.objects()[0], 0.0).is_none() && map.warnings()[0].contains("\"Icons\""));
}

#[test]
fn a_project_that_is_wrong_says_how() {
    for (place, value, cause) in [
        ("/jsonVersion", json!("0.6.2"), "it is from LDtk 0.6.2: open it in LDtk 1, and save it"),
        ("/levels", json!([]), "the project has no such level"),
        ("/levels/0/pxWid", json!(1_u32 << 30), "more than 16 million cells"),
        ("/levels/0/layerInstances/1/__cWid", json!(u32::MAX), "more than 16 million cells"),
        (
            "/levels/0/layerInstances/2/intGridCsv",
            json!([1]),
            "its layer \"Walls\" does not have the 6 cells",
        ),
        (
            "/levels/0/layerInstances/2/layerDefUid",
            json!(5),
            "its layer \"Walls\" is not one of the project's",
        ),
        ("/levels/0/layerInstances/1/gridTiles", json!("x"), "the layers of its level \"Field\" are damaged"),
        ("/defs/tilesets/0/relPath", json!("gone.png"), "it needs maps/gone.png: it is not there"),
    ] {
        let mut project = project();
        *project.pointer_mut(place).unwrap() = value;
        let message = read::<Map>(&project).unwrap_err();
        assert!(message.starts_with("maps/a.ldtk: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn the_editor_s_own_sample_is_read() {
    let Some(path) = hotarubi_test_support::data("assets/ldtk/Typical_2D_platformer_example.ldtk") else {
        return;
    };
    let (levels, map) = (open::<Levels>(&path).unwrap(), open::<Map>(&path).unwrap());
    assert_eq!(Vec::from_iter(levels.names()), ["Your_typical_2D_platformer", "Top", "Bottom"]);
    // Counted from the file with Python's JSON.
    assert_eq!(
        (map.bounds().size, map.tiles("Collisions").count(), map.objects().len()),
        (vec2(848.0, 336.0), 664, 7)
    );
    assert_eq!((map.object("Player").unwrap().area.center, levels.warnings().len()), (vec2(184.0, 196.0), 0));
    assert_cuts_are_refused::<Map>(&path);
}
