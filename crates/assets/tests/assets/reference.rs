//! Other people's files, from the folder that `HOTARUBI_TEST_DATA` names.

use crate::kit::posed;
use hotarubi_assets::{Avatar, Bone, Model, open};
use hotarubi_core::Texture;
use std::path::Path;

fn files(folder: &str, extensions: &[&str]) -> Option<Vec<String>> {
    let folder = hotarubi_test_support::data(&format!("assets/{folder}"))?;
    let (mut left, mut found) = (vec![Path::new(&folder).to_owned()], Vec::new());
    while let Some(path) = left.pop() {
        if path.is_dir() {
            left.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if extensions.iter().any(|extension| path.extension().is_some_and(|own| own == *extension)) {
            found.push(path.to_string_lossy().replace('\\', "/"));
        }
    }
    assert!(!found.is_empty());
    Some(found)
}

#[test]
fn every_model_loads_within_its_bounds_and_moves_if_it_has_clips() {
    for path in files("", &["glb", "gltf", "vrm"]).into_iter().flatten() {
        let model = open::<Model>(&path).unwrap();
        let (rest, (min, max)) = (posed(&model, |_| {}), model.bounds());
        let slack = min.distance(max) / 1000.0;
        assert!(slack > 0.0 && rest.iter().all(|at| at.clamp(min, max).distance(*at) < slack), "{path}");
        let moves = |(clip, seconds): (&str, f32)| {
            let [early, late] = [0.1, 0.4].map(|part| posed(&model, |pose| pose.play(clip, part * seconds)));
            early.iter().zip(late).any(|(early, late)| early.distance(late) > slack)
        };
        assert_eq!(model.animations().any(moves), model.animations().count() > 0, "{path}");
    }
}

#[test]
fn every_avatar_stands_with_its_left_along_x() {
    for path in files("vrm", &["vrm"]).into_iter().flatten() {
        let avatar = open::<Avatar>(&path).unwrap();
        let [hips, head, hand] =
            [Bone::Hips, Bone::Head, Bone::LeftHand].map(|bone| avatar.rest_position(bone).unwrap());
        assert!(head.y > hips.y && hand.x > hips.x, "{path}");
    }
}

#[test]
fn pngsuite_decodes_and_interlacing_changes_no_pixel() {
    for path in files("pngsuite", &["png"]).into_iter().flatten() {
        let [texture, twin] =
            [&path, &path.replace("/basi", "/basn")].map(|path| open::<Texture>(path).unwrap());
        assert_eq!((texture.size(), texture.rgba()), ([32, 32], twin.rgba()), "{path}");
        let is_see_through = texture.rgba().chunks(4).any(|pixel| pixel[3] < 255);
        let has_alpha = ["4a", "6a", "tb", "tm", "tp1"]
            .iter()
            .any(|mark| path.rsplit('/').next().unwrap().contains(mark));
        assert_eq!(is_see_through, has_alpha, "{path}");
    }
}
