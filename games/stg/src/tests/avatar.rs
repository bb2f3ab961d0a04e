//! With a real avatar, from the folder that `HOTARUBI_TEST_DATA` names.

use super::*;
use hotarubi_assets::{Avatar, Bone, Decode, Files};

fn file() -> Option<Vec<u8>> {
    Some(std::fs::read(hotarubi_test_support::data("assets/vrm/cool_loops.vrm")?).unwrap())
}

#[test]
fn it_takes_her_place_and_changes_no_rule_and_a_bad_file_brings_her_back() {
    let (Some(whole), cartridge) = (file(), crate::cartridge()) else { return };
    let load = &cartridge.loads().1.unwrap().load;
    let [witch, avatar, refused] = [None, Some(&whole[..]), Some(&whole[..5000])].map(|bytes| {
        if let Some(bytes) = bytes {
            load.restart(Some("mine.vrm"));
            load.receive("mine.vrm", Ok(bytes.into()));
        }
        let mut run = Run::new(&cartridge, Start::new(1).bot());
        run.steps(600);
        (run.checksum(), picture(&run).list().space.joints.len())
    });
    assert!(avatar.0 == witch.0 && avatar.1 > 20 && witch.1 == 0 && refused == witch);
}

#[test]
fn it_sits_astride_with_its_hands_ahead_and_swings_its_feet() {
    use Bone::*;
    let Some(bytes) = file() else { return };
    let (avatar, mut feet) = (Avatar::decode("it", &Files::default().with("it", bytes)).unwrap(), Vec::new());
    for seconds in [0.0, 1.6] {
        avatar.draw(&mut picture(&empty()), Mat4::IDENTITY, |body| {
            body.perform(&crate::look::rider::riding(), seconds);
            for (side, bones) in [
                (1.0, [LeftUpperArm, LeftHand, LeftUpperLeg, LeftLowerLeg, LeftFoot]),
                (-1.0, [RightUpperArm, RightHand, RightUpperLeg, RightLowerLeg, RightFoot]),
            ] {
                let [shoulder, hand, hip, knee, foot] =
                    bones.map(|bone| body.position(bone).unwrap() * vec3(side, 1.0, 1.0));
                assert!(
                    hand.z > shoulder.z && hand.y < shoulder.y && hand.x < shoulder.x,
                    "{hand} {shoulder}"
                );
                assert!(
                    knee.z > hip.z && knee.x > hip.x && foot.y < knee.y && foot.z < knee.z,
                    "{hip} {knee} {foot}"
                );
                feet.push(foot);
            }
        });
    }
    assert!(feet[0].distance(feet[2]) > 0.05);
}
