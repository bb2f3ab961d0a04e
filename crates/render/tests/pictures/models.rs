//! Other people's models, from the folder that `HOTARUBI_TEST_DATA` names.

use crate::studio::*;
use hotarubi_assets::{Avatar, Model, open};
use hotarubi_core::prelude::*;

/// From the front and a little to one side, filling most of the picture's height.
fn portrait(frame: &mut Frame, model: &Model) {
    let (min, max) = model.bounds();
    let middle = min.midpoint(max);
    frame.camera3d(Camera3d::new(middle + vec3(0.4, 0.25, 0.95) * min.distance(max), middle));
    frame.sun(Sun::new(vec3(1.0, 2.0, 3.0), WHITE));
    *frame.look() = BARE.backdrop(Color::hex(0x202030));
}

#[test]
fn every_model_shows_and_those_that_are_animated_move() {
    let Some(root) = hotarubi_test_support::data("assets") else { return };
    for (file, clip, moves) in [
        ("gltf/AnimatedMorphCube.glb", "Square", true),
        ("gltf/Box.glb", "", false),
        ("gltf/BoxAnimated.glb", "0", true),
        ("gltf/Fox/Fox.gltf", "Run", true),
        ("gltf/RiggedFigure.glb", "0", true),
        ("gltf/TextureSettingsTest.glb", "", false),
        ("gltf/kenney/character.glb", "walk", true),
        ("gltf/kenney/coin.glb", "", false),
        ("gltf/kenney/platform.glb", "", false),
        ("vrm/VRMC_materials_mtoon_UV_Animation_Test.vrm", "", true),
        ("vrm/VRMC_vrm_expressions_isBinary_Overridden.vrm", "", false),
        ("vrm/cool_loops.vrm", "", false),
    ] {
        let path = format!("{root}/{file}");
        let avatar = file.ends_with("vrm").then(|| open::<Avatar>(&path).unwrap());
        let model = open::<Model>(&path).unwrap();
        let mut run = still(move |frame| {
            let (model, time) = (avatar.as_ref().map_or(&*model, |avatar| avatar.model()), frame.time());
            portrait(frame, model);
            model.draw(frame, Mat4::IDENTITY, |pose| pose.play(clip, time));
        });
        let first = shot_sized(&run, [640, 360]);
        run.steps(50);
        let covered = first.0.pixels.iter().filter(|&&pixel| pixel != first.at(0, 0)).count();
        assert!((2_000..120_000).contains(&covered), "{file} covers {covered} pixels");
        assert_eq!(first.distance(&shot_sized(&run, [640, 360])) > 30, moves, "{file}");
    }
}
