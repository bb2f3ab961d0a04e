//! MP3s that LAME has encoded, against ffmpeg's own decoder.

use crate::kit::decode;
use hotarubi_core::host::{Command, Synth};
use hotarubi_core::prelude::*;
use hotarubi_test_support::{data, run_tool};
use std::fs;
use std::path::Path;

/// A tone of 200 Hz on the left and 300 Hz on the right, so that whole tenths of a second loop.
pub fn encoded(seconds: f32, flags: &str) -> Option<Vec<u8>> {
    let dir = tempfile::tempdir().unwrap();
    let source = format!("aevalsrc=0.5*sin(400*PI*t)|0.5*sin(600*PI*t):s=48000:d={seconds}");
    let args =
        [&["-f", "lavfi", "-i", &source][..], &Vec::from_iter(flags.split_whitespace()), &["a.mp3"]].concat();
    run_tool("ffmpeg", dir.path(), &args).map(|_| fs::read(dir.path().join("a.mp3")).unwrap())
}

fn assert_matches_ffmpeg(file: &[u8], name: &str) {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("a.mp3"), file).unwrap();
    let Some(truth) = run_tool("ffmpeg", dir.path(), &["-i", "a.mp3", "-f", "s16le", "-"]) else { return };
    let (clip, truth) = (decode::<Clip>(file).unwrap(), truth.as_chunks().0);
    assert_eq!(clip.samples().len(), truth.len(), "{name}");
    let apart =
        clip.samples().iter().zip(truth).map(|(own, truth)| own.abs_diff(i16::from_le_bytes(*truth))).max();
    assert!(apart <= Some(1), "{name}: {apart:?}");
}

#[test]
fn every_form_has_ffmpeg_s_samples() {
    for flags in [
        "",
        "-q:a 4",
        "-ac 1 -ar 22050",
        "-ar 8000",
        "-ar 44100 -b:a 320k -write_id3v1 1 -metadata title=蛍",
        "-write_xing 0 -id3v2_version 0",
    ] {
        let Some(file) = encoded(0.7, flags) else { return };
        assert_matches_ffmpeg(&file, flags);
    }
}

#[test]
fn so_has_a_real_piece_of_music() {
    let Some(path) = data("assets/audio/country.mp3") else { return };
    assert_matches_ffmpeg(&fs::read(Path::new(&path)).unwrap(), "country");
    crate::samples::assert_cuts_are_refused::<Clip>(&path);
}

#[test]
fn tags_and_padding_about_it_change_nothing() {
    let Some(file) = encoded(0.1, "") else { return };
    let cover = [&b"ID3\x03\0\0\0\x08\0\0"[..], &b"\xff\xfb\x90\0".repeat(1 << 15)].concat();
    let bare = &file[file.iter().position(|&byte| byte == 0xff).unwrap()..];
    for dressed in [
        [&cover, &file[..]].concat(),
        [&[0; 700], bare, b"TAG", &[b' '; 125]].concat(),
        [&file, &cover[..]].concat(),
        [&file, &[0; 3_000][..]].concat(),
    ] {
        assert_eq!(decode::<Clip>(&dressed).unwrap().samples().len(), 9_600);
    }
    let joined = [&file[..], &cover, &file].concat();
    assert!(decode::<Clip>(&joined).unwrap().seconds() > 0.2);
}

fn played(clip: &Clip, commands: &[Command], seconds: usize) -> Vec<[f32; 2]> {
    let (mut synth, mut heard) = (Synth::new(44_100.0), vec![[0.0; 2]; seconds * 44_100]);
    synth.add_clip(clip.clone());
    let counted = allocation_counter::measure(|| {
        commands.iter().for_each(|&command| synth.apply(command));
        synth.render(&mut heard);
    });
    assert_eq!(counted.count_total, 0);
    heard
}

#[test]
fn long_music_is_decoded_as_it_plays_and_loops_with_no_gap() {
    let Some(file) = encoded(15.5, "-b:a 96k") else { return };
    let mut clip = None;
    let counted = allocation_counter::measure(|| clip = decode::<Clip>(&file).ok());
    assert!(counted.bytes_current < 2 * file.len() as i64);
    let (clip, music) = (clip.unwrap(), [Command::Music { track: Some(Track::clip("it")), fade: 0.0 }]);
    let heard = played(&clip, &music, 17);
    // Across the seam, each cycle of the tone is as loud as the others.
    let peaks = Vec::from_iter(
        heard[15 * 44_100..]
            .chunks_exact(221)
            .map(|cycle| cycle.iter().fold(0.0, |peak, frame| frame[0].max(peak))),
    );
    assert!(peaks.iter().all(|peak| (peak / peaks[0] - 1.0).abs() < 0.1) && peaks[0] > 0.1, "{peaks:?}");

    let held = Clip::new("it", 48_000, true, clip.samples().into());
    let effects = [Command::Play(Sound::clip("it").pitch(9.0))];
    for (streamed, held) in
        [(heard, played(&held, &music, 17)), (played(&clip, &effects, 2), played(&held, &effects, 2))]
    {
        assert!(
            streamed
                .as_flattened()
                .iter()
                .zip(held.as_flattened())
                .skip(8)
                .all(|(a, b)| (a - b).abs() < 1e-4)
        );
    }
}

#[test]
fn an_mp3_that_is_wrong_says_how() {
    let Some(file) = encoded(2.0, "") else { return };
    let mut holed = file.clone();
    holed[9_000..14_000].fill(0);
    for (bytes, cause) in [
        (file[..20].to_vec(), "the MP3 is cut off"),
        (file[..9_000].to_vec(), "the MP3 is cut off"),
        (holed, "the MP3 is damaged"),
        (
            [&b"ID3\x03\0\0\0\0\0\0"[..], &[7; 9_000]].concat(),
            "it holds no MP3 sound: save it as MP3, Ogg Vorbis or WAV",
        ),
        (encoded(0.5, "-f mp2").unwrap(), "it is MPEG layer 2: save it as MP3"),
        (
            [file, encoded(0.5, "-ar 22050").unwrap()].concat(),
            "the MP3 changes its rate part of the way through: save it again",
        ),
        (encoded(0.5, "-f ipod").unwrap(), "it is an M4A or MP4 file, not WAV, Ogg Vorbis or MP3"),
    ] {
        assert_eq!(decode::<Clip>(&bytes).unwrap_err(), format!("it: {cause}"));
    }
}
