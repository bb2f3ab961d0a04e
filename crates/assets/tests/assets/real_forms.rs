//! Files as editors and other tools really save them.

use crate::audio::wav;
use crate::kit::{Gltf, decode, frame, png};
use crate::maps::{layer, tmx};
use hotarubi_assets::{Asset, Decode, Files, Map, Model, Sheet};
use hotarubi_core::host::Load;
use hotarubi_core::{Clip, Sprite, vec2};
use ogg::{PacketReader, PacketWriteEndInfo, PacketWriter};
use serde_json::{Value, json};

fn map(text: &str) -> Map {
    let files = Files::default().with("a.tmx", text).with("tiles.png", png(32, 8, [9; 3]));
    let files = files.with("other.tsx", r#"<tileset tilewidth="8" tileheight="8"/>"#);
    Map::decode("a.tmx", &files).unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

/// Where in its image each tile that is drawn comes from.
fn drawn(map: &Map) -> Vec<u16> {
    let mut frame = frame();
    map.draw(&mut frame);
    frame.list().sprites.iter().map(|sprite| sprite.texels[0]).collect()
}

#[test]
fn older_and_looser_forms_of_a_map_read_as_the_clean_one() {
    let clean = tmx("", &layer("ground", "1,0,3,4"));
    let csv = r#"<data encoding="csv">1,0,3,4</data>"#;
    let wang = r#"<wangsets><wangset name="w" tile="-1"><wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets>"#;
    for (from, to) in [
        (r#" tilecount="4" columns="4""#, ""),
        (r#" tilecount="4""#, r#" tilecount="2""#),
        (r#" width="32" height="8""#, ""),
        (
            r#"tilecount="4" columns="4">
    <image source="tiles.png" width="32" height="8""#,
            r#"><image source="tiles.png""#,
        ),
        (r#"version="1.10" "#, r#"backgroundcolor="" "#),
        ("<?xml version=\"1.0\"?>", r#"<!DOCTYPE map SYSTEM "map.dtd">"#),
        ("<layer", "<layer visible=\"True\""),
        ("tiles.png", "C:/Users/絵/tiles.png"),
        ("<layer", "<tileset firstgid=\"9\" source=\"other.tsx\">\n</tileset><layer"),
        ("tiles.png", "/home/絵/tiles.png"),
        (csv, r#"<data> <tile gid="1"/> <tile/> <tile gid="3"/> <tile gid="4"></tile> </data>"#),
        (csv, "<data encoding=\"csv\">\n1,0,\n3,4,\n</data>"),
        (csv, "<data encoding=\"base64\" compression=\"\">AQAAAAAA\n  AAADAAAABAAAAA==</data>"),
        ("</tileset>", &format!("{wang}</tileset>")),
        (
            r#"<tile id="1" type="one_way"/>"#,
            r#"<tile id="1"><objectgroup><object template="no.tx"/></objectgroup></tile>"#,
        ),
    ] {
        assert!(clean.contains(from), "{from}");
        let other = map(&clean.replacen(from, to, 1));
        assert_eq!((other.rules_hash(), drawn(&other)), (map(&clean).rules_hash(), vec![0, 16, 24]), "{to}");
        assert_eq!(other.warnings(), [""; 0]);
    }
}

#[test]
fn an_image_layer_with_no_image_and_values_not_of_their_type_are_no_fault() {
    let properties = [("int", "3000000000"), ("object", ""), ("bool", "1"), ("vector", "1;2")]
        .map(|(kind, value)| format!(r#"<property name="{kind}" type="{kind}" value="{value}"/>"#));
    let body = format!(
        r#"<properties>{}</properties><imagelayer><image source=""/></imagelayer>"#,
        properties.concat()
    );
    let read = map(&tmx("", &body));
    let expected = [("bool", "true"), ("int", "3000000000"), ("object", ""), ("vector", "1;2")];
    assert_eq!(Vec::from_iter(read.properties().iter()), expected);
}

#[test]
fn what_cannot_be_drawn_as_the_editor_does_is_left_out_and_named() {
    let stray = map(&tmx("", &(layer("a", "1,2,3,6") + r#"<objectgroup><object gid="99"/></objectgroup>"#)));
    assert_eq!((drawn(&stray), stray.objects().len()), (vec![0, 8, 16], 1));
    assert!(stray.warnings()[0].ends_with("first, tile 5 of the tileset \"set\""));
    let blended = map(&tmx("", &layer("shade", "1,0,0,0").replace("<layer", "<layer mode=\"multiply\"")));
    assert_eq!(
        blended.warnings(),
        ["its layer \"shade\" has the blend mode multiply, and is drawn as normal"]
    );
}

#[test]
fn objects_are_drawn_in_their_layer_s_order() {
    let objects = r#"<object gid="1" x="0" y="24"/><object gid="4" x="4" y="20"></object>"#;
    for (order, expected) in [("index", [0, 24]), ("topdown", [24, 0])] {
        let body = format!(r#"<objectgroup draworder="{order}">{objects}</objectgroup>"#);
        assert_eq!(drawn(&map(&tmx("", &body))), expected);
    }
}

fn aseprite(names: &[&str], tags: &[(&str, usize, usize)]) -> Value {
    let frames =
        names.iter().map(|name| json!({"filename": name, "frame": {"x": 0, "y": 0, "w": 8, "h": 8}}));
    let tags = tags.iter().map(|(name, from, to)| json!({"name": name, "from": from, "to": to}));
    let meta = json!({"app": "https://www.aseprite.org/", "frameTags": Vec::from_iter(tags)});
    json!({"frames": Vec::from_iter(frames), "meta": meta})
}

fn sheet(json: &Value) -> Sheet {
    Sheet::decode(
        "a.json",
        &Files::default().with("a.json", json.to_string()).with("a.png", png(12, 12, [9; 3])),
    )
    .unwrap()
}

#[test]
fn each_tag_has_its_own_frames_whichever_were_exported() {
    let tags = [("idle", 0, 1), ("run", 2, 3)];
    for (names, expected) in [
        (&["h 0.ase", "h 1.ase", "h 2.ase", "h 3.ase"][..], json!({"idle": [0, 1], "run": [2, 3]})),
        // Empty frames were left out.
        (&["h 0.ase", "h 2.ase", "h 3.ase"], json!({"idle": [0], "run": [1, 2]})),
        (&["h 1.ase", "h 2.ase", "h 3.ase"], json!({"idle": [0], "run": [1, 2]})),
        (&["h 0.ase", "h 1.ase", "h 2.ase"], json!({"idle": [0, 1], "run": [2]})),
        (&["h 0.ase", "h 2.ase", "h 3.ase", "h 4.ase"], json!({"idle": [0], "run": [1, 2]})),
        (&["0", "2", "3"], json!({"idle": [0], "run": [1, 2]})),
        // One tag was.
        (&["h 2.ase", "h 3.ase"], json!({"run": [0, 1]})),
        (&["h #run 0.ase", "h #run 1.ase"], json!({"run": [0, 1]})),
        (&["h #idle 0.ase", "h #idle 1.ase"], json!({"idle": [0, 1]})),
        // All are there, under other names.
        (&["h 1.ase", "h 2.ase", "h 3.ase", "h 4.ase"], json!({"idle": [0, 1], "run": [2, 3]})),
        (
            &["h #idle 0.ase", "h #idle 1.ase", "h #run 0.ase", "h #run 1.ase"],
            json!({"idle": [0, 1], "run": [2, 3]}),
        ),
        (&["idle 1", "idle 2", "run 1", "run 2"], json!({"idle": [0, 1], "run": [2, 3]})),
        (&["a", "b", "c", "d"], json!({"idle": [0, 1], "run": [2, 3]})),
    ] {
        let sheet = sheet(&aseprite(names, &tags));
        let found = sheet.tags().iter().map(|tag| (tag.name().into(), json!(Vec::from_iter(tag.frames()))));
        assert_eq!(Value::Object(found.collect()), expected, "{names:?}");
        assert_eq!(sheet.warnings().len(), 2 - sheet.tags().len());
    }
}

#[test]
fn inner_padding_moves_no_pixel() {
    let placed = |padding: u32| {
        let mut json = aseprite(&["h"], &[]);
        json["frames"][0] = json!({
            "frame": {"x": 2 - padding, "y": 2 - padding, "w": 6 + 2 * padding, "h": 4 + 2 * padding},
            "spriteSourceSize": {"x": 1, "y": 3, "w": 6, "h": 4},
            "sourceSize": {"w": 8, "h": 8},
        });
        let (sprite, mut frame): (Sprite, _) = (sheet(&json).frames()[0].clone(), frame());
        frame.sprite(&sprite, vec2(100.0, 100.0));
        (frame.list().sprites[0].corners, frame.list().sprites[0].texels)
    };
    assert_eq!(placed(2), placed(0));
}

#[test]
fn a_sheet_that_was_renamed_with_its_image_finds_it_and_no_other_asks_for_it() {
    let mut json = aseprite(&["h"], &[]);
    json["meta"]["image"] = "texture.png".into();
    for (image, expected) in [
        ("new.png", &["new.json", "texture.png", "new.png"][..]),
        ("texture.png", &["new.json", "texture.png"]),
    ] {
        let (asset, mut fetched) = (Asset::<Sheet>::new("new.json"), Vec::new());
        while let Some(path) = asset.next_wanted() {
            let bytes = if path == image { Ok(png(8, 8, [0; 3])) } else { Err("it is not there".into()) };
            asset.receive(&path, if path == "new.json" { Ok(json.to_string().into()) } else { bytes });
            fetched.push(path);
        }
        assert_eq!(
            (asset.get().frames().len(), fetched),
            (1, expected.iter().map(|&it| it.into()).collect())
        );
    }
}

#[test]
fn a_wav_whose_lengths_are_wrong_gives_the_frames_that_it_has() {
    let whole = wav(1, 1, 16, &[7; 4410]);
    let (riff, data) = (whole.len() as u32 - 8, whole.len() - 4410 - 4);
    for lengths in
        [[riff, 4412], [riff, 9000], [riff + 8, 4418], [0, 0], [0x7fff_f024, 0x7fff_f000], [u32::MAX; 2]]
    {
        let mut bytes = whole.clone();
        bytes[4..8].copy_from_slice(&lengths[0].to_le_bytes());
        bytes[data..data + 4].copy_from_slice(&lengths[1].to_le_bytes());
        assert_eq!(decode::<Clip>(&bytes).unwrap().samples().len(), 2205, "{lengths:?}");
    }
}

/// The same packets, with the second of sound ending its page on `second_ends`, and every later page moved by `shift`.
fn repaged(ogg: &[u8], second_ends: u64, shift: i64, has_cover: bool) -> Vec<u8> {
    use PacketWriteEndInfo::{EndPage, EndStream, NormalPacket};
    let (mut reader, mut writer) =
        (PacketReader::new(std::io::Cursor::new(ogg)), PacketWriter::new(Vec::new()));
    if has_cover {
        writer.write_packet(b"\x80theora".to_vec(), 7, EndPage, 0).unwrap();
    }
    for index in 0.. {
        let Some(packet) = reader.read_packet().unwrap() else { break };
        let moved = packet.absgp_page().saturating_add_signed(shift);
        let (end, position) = match index {
            0..=2 => (EndPage, 0),
            4 => (EndPage, second_ends),
            _ if packet.last_in_stream() => (EndStream, moved),
            _ => (if packet.last_in_page() { EndPage } else { NormalPacket }, moved),
        };
        writer.write_packet(packet.data, 1, end, position).unwrap();
        if has_cover && index == 0 {
            writer.write_packet(vec![0; 99], 7, EndStream, 0).unwrap();
        }
    }
    writer.into_inner()
}

#[test]
fn an_ogg_may_have_a_lead_in_a_late_start_or_cover_art() {
    let Some(root) = hotarubi_test_support::data("assets") else { return };
    let ogg = std::fs::read(format!("{root}/audio/jump.ogg")).unwrap();
    let samples = |bytes: &[u8]| decode::<Clip>(bytes).unwrap().samples().to_vec();
    let whole = samples(&ogg);
    // The frames of its first two packets.
    let first = 128;
    assert_eq!(samples(&repaged(&ogg, first, 0, true)), whole);
    assert_eq!(samples(&repaged(&ogg, first - 100, -100, false)), whole[100..]);
    assert_eq!(samples(&repaged(&ogg, first + 1_000_000_000, 1_000_000_000, false)), whole);
}

#[test]
fn a_model_that_requires_lights_loads_without_them() {
    let mut gltf = Gltf::triangle();
    gltf.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    assert_eq!(decode::<Model>(&gltf.glb()).unwrap().bounds(), Gltf::triangle().model().bounds());
}
