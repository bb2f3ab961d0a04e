use crate::kit::decode;
use hotarubi_core::{Clip, Font};

/// At 8,000 Hz, after a tag of odd length.
pub fn wav(kind: u16, channels: u16, bits: u16, data: &[u8]) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8]| {
        [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
    };
    let fields = match kind {
        0xfffe => vec![kind, channels, 8000, 0, 0, 0, 0, bits, 22, bits, 0, 0, 3],
        _ => vec![kind, channels, 8000, 0, 0, 0, 0, bits],
    };
    let format: Vec<_> = fields.into_iter().flat_map(u16::to_le_bytes).collect();
    chunk(
        b"RIFF",
        &[&b"WAVE"[..], &chunk(b"LIST", b"odd"), &chunk(b"fmt ", &format), &chunk(b"data", data)].concat(),
    )
}

#[test]
fn every_kind_of_wav_gives_the_same_samples() {
    let floats = [0.5f32, -1.0].map(f32::to_le_bytes).concat();
    for (kind, bits, data) in [
        (1, 8, vec![192, 0]),
        (1, 16, vec![0, 0x40, 0, 0x80]),
        (1, 24, vec![9, 0, 0x40, 9, 0, 0x80]),
        (1, 32, vec![9, 9, 0, 0x40, 9, 9, 0, 0x80]),
        (3, 32, floats.clone()),
        (3, 64, [0.5f64, -7.0].map(f64::to_le_bytes).concat()),
        (0xfffe, 32, floats),
    ] {
        let clip: Clip = decode(&wav(kind, 2, bits, &data)).unwrap();
        assert_eq!(
            (clip.samples(), clip.is_stereo(), clip.seconds()),
            (&[16_384, -32_768][..], true, 1.0 / 8000.0)
        );
    }
}

#[test]
fn a_sound_that_cannot_be_played_says_why() {
    let whole = wav(1, 1, 16, &[0; 40]);
    for length in 4..whole.len() {
        assert_eq!(decode::<Clip>(&whole[..length]).unwrap_err(), "it: the WAV is cut off");
    }
    for (bytes, cause) in [
        (wav(2, 1, 4, &[0; 8]), "the WAV is compressed (format 2): save it as PCM"),
        (wav(1, 6, 16, &[0; 12]), "it has 6 channels: save it as mono or stereo"),
        (wav(1, 0, 16, &[0; 12]), "it has 0 channels: save it as mono or stereo"),
        (b"fLaC".to_vec(), "it is a FLAC file, not WAV, Ogg Vorbis or MP3"),
    ] {
        assert_eq!(decode::<Clip>(&bytes).unwrap_err(), format!("it: {cause}"));
    }
}

#[test]
fn a_font_that_is_cut_off_or_packed_says_so() {
    let whole = truce_font::JETBRAINS_MONO;
    assert_eq!(decode::<Font>(whole).unwrap().parts().0.glyph('a').map(|glyph| glyph.width), Some(0.6));
    for length in [8, 100, whole.len() / 2, whole.len() - 8] {
        assert_eq!(decode::<Font>(&whole[..length]).unwrap_err(), "it: the font is cut off");
    }
    assert_eq!(decode::<Font>(b"wOF2....").unwrap_err(), "it: it is a WOFF font, not a TTF or OTF font");
}
