//! Other people's sheets, maps and sounds, from the folder that `HOTARUBI_TEST_DATA` names.

use hotarubi_assets::{Asset, Decode, Map, Sheet, open, read_file};
use hotarubi_core::Clip;
use hotarubi_core::host::{Load, Status};
use hotarubi_test_support::data;

/// Cuts short each file that the asset is made of, in turn and at many places.
pub fn assert_cuts_are_refused<T: Decode>(path: &str) {
    let load = |cut: &str, twentieths: usize| {
        let (asset, mut fetched) = (Asset::<T>::new(path), Vec::new());
        while let Some(wanted) = asset.next_wanted() {
            let mut bytes = read_file(wanted.as_ref()).unwrap();
            if wanted == cut {
                bytes.truncate(bytes.len() * twentieths / 20);
            }
            asset.receive(&wanted, Ok(bytes));
            fetched.push(wanted);
        }
        (asset.status(), fetched)
    };
    for file in load("", 0).1 {
        for twentieths in 1..20 {
            let Status::Failed(message) = load(&file, twentieths).0 else {
                panic!("{file} at {twentieths}/20")
            };
            assert!(message.contains(&file) && message.ends_with("cut off"), "{message}");
        }
    }
}

#[test]
fn sheets_have_their_frames_and_tags() {
    let Some(root) = data("assets") else { return };
    for (file, frames, tag, shown) in [
        ("aseprite/beetle/beetle.json", 3, "Loop", &[0, 1, 2, 1][..]),
        ("aseprite/deliveryman/16x16Deliveryman.json", 6, "walk", &[2, 3, 4, 5]),
        ("texturepacker/building1.json", 5, "star", &[1, 2, 3, 4]),
        ("texturepacker/building1@2x.json", 5, "star", &[1, 2, 3, 4]),
        ("texturepacker/multi-pack-0.json", 5, "star", &[0, 1, 2, 3]),
        ("texturepacker/multi-pack-1.json", 5, "star", &[1, 2, 3, 4]),
    ] {
        let sheet = open::<Sheet>(&format!("{root}/{file}")).unwrap();
        assert_eq!((sheet.frames().len(), Vec::from_iter(sheet.tag(tag).frames())), (frames, shown.to_vec()));
        assert_cuts_are_refused::<Sheet>(&format!("{root}/{file}"));
    }
}

#[test]
fn maps_have_their_tiles_and_objects() {
    let Some(root) = data("assets") else { return };
    // Counted from the files with Python's XML, base64 and zlib. The hash is what the first release's recordings hold.
    for (file, layer, tiles, objects, hash) in [
        ("base64_gzip", "Tile Layer 1", 161, 4, 0x97b5_c2da_908c_7e21),
        ("base64_zlib_infinite", "Ground", 273, 4, 0x2268_7127_36a7_c23a),
        ("csv", "Tile Layer 1", 161, 4, 0x97b5_c2da_908c_7e21),
        ("flipped", "Tile Layer 1", 4, 0, 0x983d_46b3_dcb1_0e7f),
        ("group_layers", "tile-2", 9, 0, 0xaa6c_c6e2_b684_b587),
        ("object_groups", "Tile Layer 1", 0, 0, 0x5af7_f623_cd7d_3511),
        ("parallax", "Middle", 18, 0, 0x68cc_9186_5cbe_f63d),
    ] {
        let path = format!("{root}/tiled/tiled_{file}.tmx");
        let map = open::<Map>(&path).unwrap();
        assert_eq!((map.tiles(layer).count(), map.objects().len()), (tiles, objects), "{file}");
        assert_eq!((map.rules_hash(), map.warnings().len()), (Some(hash), 0), "{file}");
        assert_cuts_are_refused::<Map>(&path);
    }
}

#[test]
fn sounds_have_the_samples_that_libsndfile_reads() {
    let Some(root) = data("assets") else { return };
    for (file, rate, channels, frames, level, thousandth) in [
        ("break.ogg", 44_100, 2, 18_432, 0.0885, -0.1848),
        ("coin.ogg", 44_100, 2, 12_643, 0.0408, -0.0446),
        ("coin.wav", 22_050, 1, 18_069, 0.1326, -0.4375),
        ("jump.ogg", 44_100, 1, 7_403, 0.1186, 0.1388),
        ("sound.wav", 44_100, 1, 24_367, 0.5004, -0.5104),
        ("spring.wav", 22_050, 1, 15_609, 0.1142, -0.0578),
    ] {
        let clip = open::<Clip>(&format!("{root}/audio/{file}")).unwrap();
        let samples = Vec::from_iter(clip.samples().iter().map(|&sample| f64::from(sample) / 32_768.0));
        assert_eq!(
            (clip.sample_rate(), clip.is_stereo(), samples.len()),
            (rate, channels == 2, frames * channels)
        );
        let rms = (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64).sqrt();
        assert!((rms - level).abs() < 2e-4 && (samples[1000 * channels] - thousandth).abs() < 2e-4, "{file}");
        assert_cuts_are_refused::<Clip>(&format!("{root}/audio/{file}"));
    }
}
