use crate::kit::*;
use hotarubi_assets::{Decode, Files, Model};
use hotarubi_core::host::{Form, MeshInstance};
use hotarubi_core::prelude::*;
use serde_json::json;

#[test]
fn every_container_gives_the_same_model() {
    let gltf = Gltf::triangle();
    let with_bom = [b"\xef\xbb\xbf\r\n", &gltf.text(&data_uri(&gltf.buffer))[..]].concat();
    for bytes in
        [gltf.glb(), gltf.text(&data_uri(&gltf.buffer)), with_bom, gltf.text("../data/my%20mesh.bin")]
    {
        let files = Files::default().with("models/it", bytes).with("data/my mesh.bin", gltf.buffer.clone());
        let model = Model::decode("models/it", &files).unwrap();
        assert_points(&posed(&model, |_| {}), &TRIANGLE);
        assert_eq!(model.bounds(), (Vec3::ZERO, vec3(1.0, 1.0, 0.0)));
    }
}

#[test]
fn a_child_moves_with_its_parent() {
    let mut gltf = Gltf::triangle();
    gltf.json["nodes"][0]["translation"] = json!([0, 0, 1]);
    let matrix = Mat4::from_translation(Vec3::X * 10.0) * Mat4::from_scale(Vec3::splat(2.0));
    gltf.push("nodes", json!({"name": "arm", "children": [0], "matrix": matrix.to_cols_array()}));
    let (model, turn) = (gltf.model(), Quat::from_rotation_y(PI));
    assert_points(&posed(&model, |_| {}), &TRIANGLE.map(|at| 2.0 * at + vec3(10.0, 0.0, 2.0)));
    let turned = posed(&model, |pose| pose.rotate("arm", turn));
    assert_points(&turned, &TRIANGLE.map(|at| turn * at * 2.0 + vec3(10.0, 0.0, -2.0)));
}

#[test]
fn clips_follow_their_curves_loop_and_mix() {
    let (line, flat) = ([0.0, 0.0, 0.0, 8.0, 0.0, 0.0], [0.0; 3]);
    let cubic = [flat, flat, flat, flat, [8.0, 0.0, 0.0], flat];
    for (curve, values, x) in
        [("LINEAR", &line[..], 2.0), ("STEP", &line, 0.0), ("CUBICSPLINE", cubic.as_flattened(), 1.25)]
    {
        let mut gltf = Gltf::triangle();
        gltf.animate(0, "translation", curve, "VEC3", values);
        let model = gltf.model();
        assert_eq!(model.animations().collect::<Vec<_>>(), [("move", 2.0)]);
        for (seconds, amount) in [(0.5, 1.0), (4.5, 1.0), (0.5, 0.5)] {
            assert_points(
                &posed(&model, |pose| pose.mix("move", seconds, amount))[..1],
                &[Vec3::X * x * amount],
            );
        }
    }
}

#[test]
fn a_joint_carries_its_own_vertices_and_the_skinned_node_does_not() {
    let mut gltf = Gltf::triangle();
    let joints = [0, 1, 2].map(|_| gltf.push("nodes", json!({})));
    gltf.skin(joints);
    gltf.json["nodes"][0]["translation"] = json!([50, 0, 0]);
    let keys = [Quat::IDENTITY, Quat::from_rotation_y(-PI / 2.0)].map(|key| key.to_array());
    gltf.animate(joints[1], "rotation", "LINEAR", "VEC4", keys.as_flattened());
    let halfway = posed(&gltf.model(), |pose| pose.play("move", 1.0));
    assert_points(&halfway, &[Vec3::ZERO, vec3(1.0, 0.0, 1.0).normalize(), Vec3::Y]);
}

#[test]
fn a_sparse_morph_target_with_no_buffer_view_moves_its_vertex() {
    let mut gltf = Gltf::triangle();
    gltf.morph();
    gltf.animate(0, "weights", "LINEAR", "SCALAR", &[0.0, 1.0]);
    let (model, expected) = (gltf.model(), [Vec3::ZERO, Vec3::X, vec3(0.0, 1.0, 0.25)]);
    assert_points(&posed(&model, |pose| pose.morph("corner", 0, 0.25)), &expected);
    assert_points(&posed(&model, |pose| pose.play("move", 0.5)), &expected);
    assert_points(&posed(&model, |_| {}), &TRIANGLE);
}

#[test]
fn a_material_keeps_its_texture_transform_and_alpha() {
    let mut gltf = Gltf::triangle();
    gltf.texture(json!({"uri": data_uri(&png(2, 1, [9, 8, 7]))}));
    let transform =
        json!({"KHR_texture_transform": {"offset": [0.5, 0.25], "scale": [2, 3], "rotation": PI / 2.0}});
    let base = &mut gltf.json["materials"][0]["pbrMetallicRoughness"];
    (base["baseColorTexture"]["extensions"], base["baseColorFactor"]) = (transform, json!([1, 1, 1, 0.5]));
    let opaque = first_solid(&gltf.model());
    assert_eq!(opaque.texture.unwrap().rgba(), [9, 8, 7, 255].repeat(2));
    assert_eq!(
        (opaque.instance.uv_axes.map(f32::round), opaque.instance.uv_offset),
        ([0.0, -2.0, 3.0, 0.0], [0.5, 0.25])
    );

    for (mode, opacity, is_blended, cuts) in
        [("OPAQUE", 1.0, false, false), ("MASK", 1.0, false, true), ("BLEND", 0.5, true, false)]
    {
        gltf.json["materials"][0]["alphaMode"] = mode.into();
        let MeshInstance { color, flags, cutoff, .. } = first_solid(&gltf.model()).instance;
        assert_eq!((color[3], flags & MeshInstance::BLENDED != 0, cutoff > 0.1), (opacity, is_blended, cuts));
    }
}

#[test]
fn vertex_colours_are_linear_light() {
    let mut gltf = Gltf::triangle();
    gltf.primitive()["attributes"]["COLOR_0"] = gltf.floats("VEC3", &[1.0, 0.5, 0.0].repeat(3)).into();
    let Form::Mesh(mesh) = first_solid(&gltf.model()).form else { panic!("it is no mesh") };
    assert_eq!(mesh.geometry().vertices[2].color, [255, 188, 0, 255]);
}

#[test]
fn posing_and_drawing_allocate_nothing() {
    let mut gltf = Gltf::triangle();
    let joints = [0, 1, 2].map(|_| gltf.push("nodes", json!({})));
    gltf.skin(joints);
    gltf.morph();
    gltf.animate(0, "weights", "LINEAR", "SCALAR", &[0.0, 1.0]);
    let (model, mut frame) = (gltf.model(), frame());
    let counted =
        allocation_counter::measure(|| model.draw(&mut frame, Mat4::IDENTITY, |pose| pose.play("move", 1.0)));
    assert_eq!((counted.count_total, frame.list().space.solids.len()), (0, 1));
}
