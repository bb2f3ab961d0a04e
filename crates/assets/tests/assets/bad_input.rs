use crate::kit::*;
use crate::vrm;
use hotarubi_assets::{Avatar, Bone, Model};
use hotarubi_core::prelude::*;
use serde_json::{Value, json};

fn refusal(change: impl FnOnce(&mut Gltf)) -> String {
    let mut gltf = Gltf::triangle();
    change(&mut gltf);
    decode::<Model>(&gltf.glb()).err().expect("it is refused")
}

#[test]
fn a_wrong_file_is_named_with_what_it_is() {
    for (bytes, message) in [
        (&b""[..], "it: it is empty"),
        (b"\n<!DOCTYPE html><title>Not found</title>", "it: it is an HTML page, not a model"),
        (b"version https://git-lfs.github.com/spec/v1", "it: it is a Git LFS pointer, not a model"),
        (b"PK\x03\x04", "it: it is a zip archive, not a model"),
        (br#"{"asset": {"version": "1.0"}}"#, "it: it is not glTF 2"),
        (&Gltf::triangle().glb(), "it: it is a glTF model, but not a VRM avatar"),
    ] {
        assert_eq!(decode::<Avatar>(bytes).err().unwrap(), message);
    }
}

#[test]
fn a_file_cut_off_anywhere_says_so() {
    let gltf = Gltf::triangle();
    for whole in [gltf.glb(), gltf.text(&data_uri(&gltf.buffer))] {
        for length in 4..whole.len() {
            let message = decode::<Model>(&whole[..length]).err().unwrap();
            assert!(message.starts_with("it: it is cut off"), "{length}: {message}");
        }
    }
}

#[test]
fn what_is_missing_or_unsupported_is_named() {
    assert_eq!(
        refusal(|gltf| gltf.texture(json!({"uri": "my%20skin.png"}))),
        "it: its texture my skin.png: it is not there"
    );
    assert_eq!(
        refusal(|gltf| gltf.texture(json!({"uri": "file:skin.png"}))),
        "it: its texture file:skin.png: it is not a relative path"
    );
    assert_eq!(
        refusal(|gltf| gltf.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])),
        "it: it requires the extension KHR_draco_mesh_compression, which is not supported"
    );
    assert_eq!(
        refusal(|gltf| gltf.json["nodes"][0]["children"] = json!([0])),
        "it: a node is its own ancestor"
    );
}

#[test]
fn a_huge_claim_is_refused_before_memory_is_taken() {
    let mut gltf = Gltf::triangle();
    gltf.json["accessors"][0] = json!({"componentType": 5126, "type": "VEC3", "count": 2_000_001});
    let mut textured = Gltf::triangle();
    textured.texture(json!({"name": "skin", "uri": data_uri(&png(8193, 1, [0; 3]))}));
    for (gltf, cause) in [(gltf, "more than 2,000,000 vertices"), (textured, "skin: it is 8193 × 1 pixels")]
    {
        let bytes = gltf.glb();
        let counted =
            allocation_counter::measure(|| assert!(decode::<Model>(&bytes).err().unwrap().contains(cause)));
        assert!(counted.bytes_max < 1 << 20, "{}", counted.bytes_max);
    }
}

#[test]
fn depth_and_joints_are_taken_up_to_their_limits() {
    let nest = |gltf: &mut Gltf, depth: usize| {
        (1..depth).for_each(|node| _ = gltf.push("nodes", json!({"children": [node - 1]})))
    };
    let join = |gltf: &mut Gltf, count: usize| gltf.json["skins"] = json!([{"joints": vec![0; count]}]);
    let mut gltf = Gltf::triangle();
    nest(&mut gltf, 256);
    join(&mut gltf, 16_000);
    assert_points(&posed(&gltf.model(), |_| {}), &TRIANGLE);
    assert_eq!(refusal(|gltf| nest(gltf, 257)), "it: its nodes are nested more than 256 deep");
    assert_eq!(refusal(|gltf| join(gltf, 16_001)), "it: it has more than 16,000 joints over all its skins");
}

fn pointers(json: &Value, here: String, found: &mut Vec<String>) {
    match json {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(key, item)| pointers(item, format!("{here}/{key}"), found))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, item)| pointers(item, format!("{here}/{key}"), found))
        }
        _ => {}
    }
    found.push(here);
}

#[test]
fn no_wrong_value_in_any_field_panics() {
    let wrong = json!([null, -1, 0, 1, 2, 3, 7, 4_294_967_295u32, 1e38, "SCALAR", "MAT4", [], [0, 0], {}]);
    let mut outcomes = [0, 0];
    for is_old in [false, true] {
        let (mut whole, mut fields) = (vrm::figure(is_old), Vec::new());
        whole.texture(json!({"uri": data_uri(&png(1, 1, [0; 3]))}));
        whole.animate(2, "rotation", "LINEAR", "VEC4", &[0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
        pointers(&whole.json, String::new(), &mut fields);
        for (field, value) in
            fields.iter().flat_map(|field| wrong.as_array().unwrap().iter().map(move |value| (field, value)))
        {
            let mut gltf = whole.clone();
            *gltf.json.pointer_mut(field).unwrap() = value.clone();
            let avatar = decode::<Avatar>(&gltf.glb());
            outcomes[usize::from(avatar.is_ok())] += 1;
            let Ok(avatar) = avatar else { continue };
            placed(|frame| {
                avatar.draw(frame, Mat4::IDENTITY, |body| {
                    body.play("move", 2.5);
                    body.turn(Bone::LeftUpperArm, Quat::from_rotation_x(1.0));
                    body.express("happy", 1.0);
                })
            });
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}
