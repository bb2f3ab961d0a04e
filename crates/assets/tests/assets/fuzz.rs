use crate::kit::*;
use crate::{aseprite, audio, ldtk, mp3, tiled_json, vrm};
use hotarubi_assets::{Avatar, Bone, Decode, Files, Levels, Map, Sheet};
use hotarubi_core::prelude::*;
use hotarubi_fuzz::{fuzz, mutate};
use serde_json::json;

#[test]
fn a_damaged_avatar_is_drawn_or_refused() {
    let figures = [false, true].map(|is_old| {
        let mut whole = vrm::figure(is_old);
        let view = whole.view(&png(2, 2, [0; 3]));
        whole.texture(json!({"bufferView": view, "mimeType": "image/png"}));
        whole.animate(2, "rotation", "LINEAR", "VEC4", &[0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
        whole
    });
    let damage = move |rng: &mut Rng| {
        let whole = mutate::pick(&figures, rng);
        match rng.below(4) {
            0 => mutate::bytes(&whole.glb(), rng),
            1 => Gltf { buffer: mutate::bytes(&whole.buffer, rng), ..whole.clone() }.glb(),
            _ => Gltf { json: mutate::json(&whole.json, rng), ..whole.clone() }.glb(),
        }
    };
    let draw = |avatar: Avatar| {
        placed(|frame| {
            avatar.draw(frame, Mat4::IDENTITY, |body| {
                body.play("move", 2.5);
                body.turn(Bone::LeftUpperArm, Quat::from_rotation_x(1.0));
                body.express("happy", 1.0);
            })
        })
    };
    fuzz("vrm", 4_000, damage, move || move |file: &[u8]| decode(file).map(draw).is_ok());
}

#[test]
fn a_damaged_sheet_is_played_or_refused() {
    let frame = |x: u32| {
        json!({"filename": format!("run {x}"), "frame": {"x": x, "y": 0, "w": 3, "h": 4}, "duration": 80, "rotated": x == 4,
            "trimmed": true, "spriteSourceSize": {"x": 1, "y": 1, "w": 3, "h": 4}, "sourceSize": {"w": 6, "h": 6}, "pivot": {"x": 0.5, "y": 1}})
    };
    let tags = json!([{"name": "run", "from": 0, "to": 2, "direction": "pingpong", "repeat": "3"}, {"name": "fall", "from": 1, "to": 1}]);
    let meta = json!({"image": "it.png", "size": {"w": 8, "h": 8}, "scale": "1", "frameTags": tags});
    let sheets = [
        json!({"frames": [frame(0), frame(2), frame(4)], "meta": meta}),
        json!({"frames": {"a": frame(0), "b": frame(2), "c": frame(4)}, "meta": meta}),
    ];
    let damage = move |rng: &mut Rng| match (mutate::pick(&sheets, rng), rng.below(3)) {
        (good, 0) => mutate::bytes(good.to_string().as_bytes(), rng),
        (good, 1) => mutate::numerals(&good.to_string(), rng).into(),
        (good, _) => mutate::json(good, rng).to_string().into(),
    };
    fuzz("sheet", 6_000, damage, || {
        |file: &[u8]| {
            let sheet = Sheet::decode(
                "it.json",
                &Files::default().with("it.json", file).with("it.png", png(8, 8, [9; 3])),
            );
            let play = |sheet: Sheet| {
                for (tag, seconds) in
                    sheet.tags().iter().flat_map(|tag| [0.0, 0.3, 1e7].map(|seconds| (tag, seconds)))
                {
                    assert!(sheet.play(tag.name(), seconds).size().is_finite());
                }
            };
            sheet.map(play).is_ok()
        }
    });
}

#[test]
fn a_damaged_map_is_drawn_or_refused() {
    const MAP: &str = r##"<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="4" tileheight="4" infinite="0">
        <tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="4" columns="2" margin="0" spacing="0">
        <image source="t.png" width="8" height="8"/>
        <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile></tileset>
        <group id="1" name="g" offsetx="2" parallaxx="1"><layer id="2" name="ground" width="3" height="2" opacity="1">
        <data encoding="csv">1,2,0,3,4,2</data></layer></group>
        <imagelayer id="3" name="sky" repeatx="1"><image source="t.png" width="8" height="8"/></imagelayer>
        <objectgroup id="4" name="things"><object id="1" gid="2" x="1" y="5" width="4" height="4" rotation="30"/>
        <object id="2" x="3" y="3"><polygon points="0,0 4,0 2,5"/></object></objectgroup></map>"##;
    let damage = |rng: &mut Rng| {
        let map = MAP.replace("orthogonal", if rng.chance(0.5) { "isometric" } else { "orthogonal" });
        if rng.chance(0.3) { mutate::bytes(map.as_bytes(), rng) } else { mutate::numerals(&map, rng).into() }
    };
    fuzz("map", 3_000, damage, || {
        |file: &[u8]| {
            let map = Map::decode(
                "it.tmx",
                &Files::default().with("it.tmx", file).with("t.png", png(8, 8, [9; 3])),
            );
            map.map(|map| use_map(&map)).is_ok()
        }
    });
}

#[test]
fn a_damaged_wav_is_read_or_refused() {
    let good =
        [(1, 8), (1, 24), (3, 32), (0xfffe, 32)].map(|(kind, bits)| audio::wav(kind, 2, bits, &[7; 48]));
    fuzz(
        "wav",
        6_000,
        move |rng| mutate::bytes(mutate::pick::<Vec<u8>>(&good, rng), rng),
        || |file: &[u8]| decode::<Clip>(file).is_ok(),
    );
}

fn use_map(map: &Map) {
    map.draw(&mut frame());
    map.layers().for_each(|layer| _ = map.grid(layer).walls().count());
}

fn damage_json(good: &serde_json::Value, rng: &mut Rng) -> Vec<u8> {
    if rng.chance(0.5) {
        mutate::numerals(&good.to_string(), rng)
    } else {
        mutate::json(good, rng).to_string()
    }
    .into()
}

#[test]
fn a_damaged_json_map_or_project_is_drawn_or_refused() {
    let (map, project) = (tiled_json::old_map(), ldtk::project());
    fuzz(
        "tmj",
        2_000,
        move |rng| damage_json(&map, rng),
        || |file: &[u8]| tiled_json::read(file).map(|map| use_map(&map)).is_ok(),
    );
    let draw = |levels: Levels| levels.names().for_each(|name| use_map(levels.map(name)));
    fuzz(
        "ldtk",
        2_000,
        move |rng| damage_json(&project, rng),
        move || move |file: &[u8]| Levels::decode("maps/a.ldtk", &ldtk::files(file)).map(draw).is_ok(),
    );
}

#[test]
fn a_damaged_drawing_or_mp3_is_read_or_refused() {
    let drawing = aseprite::animation();
    fuzz(
        "aseprite",
        4_000,
        move |rng| mutate::bytes(&drawing, rng),
        || |file: &[u8]| decode::<Sheet>(file).is_ok(),
    );
    let Some(sound) = mp3::encoded(0.1, "-b:a 32k") else { return };
    fuzz("mp3", 1_000, move |rng| mutate::bytes(&sound, rng), || |file: &[u8]| decode::<Clip>(file).is_ok());
}
