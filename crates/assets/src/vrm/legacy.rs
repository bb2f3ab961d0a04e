//! VRM 0.x, in the terms of 1.0.

use super::{Bind, MAX_BINDS};
use crate::gltf::document::Field;
use crate::gltf::material::Material;
use hotarubi_core::host::MeshInstance;
use hotarubi_core::math::TAU;
use serde_json::Value;

/// The names of bones and preset expressions that changed.
const RENAMED: [(&str, &str); 14] = [
    ("leftThumbProximal", "leftThumbMetacarpal"),
    ("leftThumbIntermediate", "leftThumbProximal"),
    ("rightThumbProximal", "rightThumbMetacarpal"),
    ("rightThumbIntermediate", "rightThumbProximal"),
    ("a", "aa"),
    ("i", "ih"),
    ("u", "ou"),
    ("e", "ee"),
    ("o", "oh"),
    ("joy", "happy"),
    ("sorrow", "sad"),
    ("fun", "relaxed"),
    ("blink_l", "blinkLeft"),
    ("blink_r", "blinkRight"),
];

fn renamed(name: &str) -> &str {
    RENAMED.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| new)
}

/// Each bone's name and node.
pub(super) fn bones(vrm: &Value) -> Vec<(&str, &Value)> {
    let bones = vrm["humanoid"]["humanBones"].list().iter();
    bones.filter_map(|bone| Some((renamed(bone["bone"].as_str()?), &bone["node"]))).collect()
}

/// Its expressions name meshes, not nodes, and have weights in hundredths.
pub(super) fn binds<'a>(vrm: &'a Value, nodes: &Value) -> Vec<Bind<&'a str>> {
    let (meshes, mut binds): (Vec<_>, _) =
        (nodes.list().iter().map(|node| node["mesh"].whole()).collect(), Vec::new());
    let groups = vrm["blendShapeMaster"]["blendShapeGroups"].list().iter();
    for (group, bind) in
        groups.flat_map(|group| group["binds"].list().iter().map(move |bind| (group, bind))).take(MAX_BINDS)
    {
        let preset =
            group["presetName"].as_str().filter(|name| !matches!(*name, "" | "unknown")).map(renamed);
        let node = bind["mesh"].whole().and_then(|mesh| meshes.iter().position(|&used| used == Some(mesh)));
        if let (Some(expression), Some(node), Some(target)) =
            (preset.or(group["name"].as_str()), node, bind["index"].whole())
        {
            binds.push(Bind { expression, node, target, weight: bind["weight"].number(100.0) / 100.0 });
        }
    }
    binds
}

/// Its toon and unlit shaders keep their true settings apart from the glTF material, and their colour in sRGB.
pub(super) fn restyle((material, json): (&mut Material, &Value)) {
    let Some(shader) = json["shader"].as_str().filter(|shader| shader.starts_with("VRM/")) else { return };
    let (floats, instance) = (&json["floatProperties"], &mut material.instance);
    let is_blended = instance.flags & MeshInstance::BLENDED != 0;
    let [red, green, blue, alpha] = json["vectorProperties"]["_Color"].numbers(instance.color);
    instance.color = [red, green, blue, if is_blended { alpha } else { 1.0 }];
    (instance.flags, instance.emission) = (instance.flags & !MeshInstance::LIT, [0.0; 3]);
    if is_blended && (floats["_ZWrite"].number(0.0) > 0.0 || shader.ends_with("ZWrite")) {
        instance.flags |= MeshInstance::WRITES_DEPTH;
    }
    let [across, down, turns] =
        ["_UvAnimScrollX", "_UvAnimScrollY", "_UvAnimRotation"].map(|name| floats[name].number(0.0));
    material.takes_vertex_colors = shader != "VRM/MToon";
    material.drift = [across, -down, turns * TAU];
    material.texture = json["textureProperties"]["_MainTex"].whole().or(material.texture);
    material.queue = json["renderQueue"].number(material.queue as f32) as i32;
}
