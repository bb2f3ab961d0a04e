use crate::kit::*;
use hotarubi_assets::{Avatar, Bone, Motion};
use hotarubi_core::host::{Form, MeshInstance, Solid};
use hotarubi_core::prelude::*;
use serde_json::json;

/// Hips, a left arm and a left hand. In 0.x it faces -z; in 1.0 its arm has axes of its own.
pub fn figure(is_old: bool) -> Gltf {
    let (mut gltf, left) = (Gltf::triangle(), if is_old { -Vec3::X } else { Vec3::X });
    let axes = if is_old { Quat::IDENTITY } else { Quat::from_rotation_z(0.7) * Quat::from_rotation_x(2.0) };
    gltf.push("nodes", json!({"translation": [0, 1, 0], "children": [2]}));
    gltf.push("nodes", json!({"translation": left.to_array(), "rotation": axes.to_array(), "children": [3]}));
    gltf.push("nodes", json!({"translation": (axes.inverse() * left).to_array()}));
    gltf.skin([1, 2, 3]);
    gltf.morph();
    gltf.primitive()["attributes"]["COLOR_0"] = gltf.floats("VEC3", &[0.0; 9]).into();
    (gltf.json["materials"], gltf.primitive()["material"]) = (json!([{}]), 0.into());
    if is_old {
        let bones = [("hips", 1), ("leftUpperArm", 2), ("leftHand", 3), ("jaw", -1)];
        gltf.json["extensions"] = json!({"VRM": {
            "humanoid": {"humanBones": bones.map(|(bone, node)| json!({"bone": bone, "node": node}))},
            "blendShapeMaster": {"blendShapeGroups": [{"presetName": "joy", "binds": [{"mesh": 0, "index": 0, "weight": 50}]}]},
            "materialProperties": [{"shader": "VRM/MToon", "vectorProperties": {"_Color": [1, 0.7354, 0, 1]}}],
        }});
    } else {
        gltf.json["extensions"] = json!({"VRMC_vrm": {
            "humanoid": {"humanBones": {"hips": {"node": 1}, "leftUpperArm": {"node": 2}, "leftHand": {"node": 3}}},
            "expressions": {"preset": {"happy": {"morphTargetBinds": [{"node": 0, "index": 0, "weight": 0.5}]}}},
        }});
        gltf.json["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1]}, "extensions": {"VRMC_materials_mtoon": {}}});
    }
    gltf
}

fn both() -> [Avatar; 2] {
    [true, false].map(|is_old| decode(&figure(is_old).glb()).unwrap())
}

#[test]
fn both_versions_face_the_same_way_and_take_the_same_pose_from_one_clip() {
    let clip = Motion::new(2.0)
        .track(Bone::Hips, &[Quat::from_rotation_y(-PI / 2.0)])
        .track(Bone::LeftUpperArm, &[Quat::IDENTITY, Quat::from_rotation_z(-PI / 2.0)])
        .track(Bone::Jaw, &[Quat::from_rotation_x(1.0)]);
    for avatar in both() {
        assert_points(avatar.rest_position(Bone::LeftHand).as_slice(), &[vec3(2.0, 1.0, 0.0)]);
        assert_eq!(avatar.rest_position(Bone::Jaw), None);
        for (seconds, hand) in [(0.0, vec3(0.0, 1.0, 2.0)), (3.0, vec3(0.0, 0.0, 1.0))] {
            avatar.draw(&mut frame(), Mat4::IDENTITY, |body| {
                body.perform(&clip, seconds);
                assert_points(body.position(Bone::LeftHand).as_slice(), &[hand]);
            });
        }
    }
}

#[test]
fn an_expression_has_one_name_and_strength_in_both() {
    for avatar in both() {
        let tip = |amount| {
            placed(|frame| avatar.draw(frame, Mat4::IDENTITY, |body| body.express("happy", amount)))[2]
        };
        assert!((tip(1.0).distance(tip(0.0)) - 0.5).abs() < 1e-4);
    }
}

#[test]
fn mtoon_is_its_base_colour_unlit() {
    for avatar in both() {
        let Solid { form: Form::Mesh(mesh), instance: MeshInstance { color, flags, .. }, .. } =
            first_solid(avatar.model())
        else {
            panic!("it is no mesh")
        };
        assert_eq!(mesh.geometry().vertices[0].color, [255; 4]);
        assert_eq!(
            (color.map(|channel| (channel * 255.0).round()), flags & MeshInstance::LIT),
            ([255.0, 188.0, 0.0, 255.0], 0)
        );
    }
}
