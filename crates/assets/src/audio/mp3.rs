//! Finds the sound in an MP3 file, among its tags. The synthesiser decodes it.

use hotarubi_core::Clip;
use hotarubi_core::host::Mp3;
use nanomp3::{Frame, VbrTag};

const CUT_OFF: &str = "the MP3 is cut off";
/// A longer clip is decoded as it plays. A shorter one may sound many times at once, so it is decoded now.
const HELD_SECONDS: f32 = 15.0;
/// Frames by which any decoder lags, on top of the encoder's own delay.
const DECODER_DELAY: usize = 529;
/// Searching for packets is slow, so no more than this is searched between two.
const LONGEST_GAP_BYTES: usize = 1 << 16;
/// In the top two bits of a packet's fourth byte.
const MONO: u8 = 3;

pub fn is_one(bytes: &[u8]) -> bool {
    let is_of_another_kind = bytes.starts_with(b"fLaC") || bytes.get(4..8) == Some(b"ftyp");
    matches!(bytes, [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xfd, ..])
        || (!is_of_another_kind && nanomp3::detect(bytes))
}

/// Some taggers put a new tag before the old one.
fn without_tags(mut bytes: &[u8]) -> Result<&[u8], &'static str> {
    while bytes.starts_with(b"ID3") {
        bytes =
            bytes.get(nanomp3::id3v2_len(bytes)..).filter(|rest| rest.len() < bytes.len()).ok_or(CUT_OFF)?;
    }
    Ok(nanomp3::strip_trailing_tags(bytes))
}

fn search(bytes: &[u8]) -> Option<Frame<'_>> {
    nanomp3::frames(&bytes[..bytes.len().min(LONGEST_GAP_BYTES)]).next()
}

/// Of the packet that `bytes` begin with, if it is of the first one's kind. A search finds only those with ten more
/// behind them, and so would lose the last before any padding or unknown tag.
fn packet_length(bytes: &[u8], first: &Frame) -> Option<usize> {
    let &[0xff, version, rates, _] = bytes.first_chunk()? else { return None };
    if (version ^ first.data[1]) & 0xfe != 0 || (rates ^ first.data[2]) & 0x0c != 0 {
        return None;
    }
    let kilobits = match first.samples {
        1_152 => [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
        _ => [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
    };
    let kilobits = kilobits.get(usize::from(rates >> 4).checked_sub(1)?)?;
    Some(first.samples * kilobits * 125 / first.sample_rate as usize + usize::from(rates >> 1 & 1))
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<Clip, String> {
    let bytes = without_tags(bytes)?;
    let first = search(bytes);
    let first = first.ok_or(if bytes.len() < 2_000 {
        CUT_OFF
    } else {
        "it holds no MP3 sound: save it as MP3, Ogg Vorbis or WAV"
    })?;
    if first.layer != 3 {
        return Err(format!("it is MPEG layer {}: save it as MP3", first.layer));
    }
    let header = VbrTag::parse(first.data);
    let has_header = header.is_some() || first.data.get(36..40) == Some(b"VBRI");
    let mut rest = &bytes[first.offset + if has_header { first.data.len() } else { 0 }..];
    let (mut packets, mut count, mut lost_bytes, mut is_stereo) =
        (Vec::with_capacity(rest.len()), 0, 0, false);
    loop {
        let length = match packet_length(rest, &first) {
            Some(length) if length <= rest.len() => length,
            _ => {
                let Some(next) = search(rest) else { break };
                if (next.sample_rate, next.layer) != (first.sample_rate, 3) {
                    return Err("the MP3 changes its rate part of the way through: save it again".into());
                }
                (lost_bytes, rest) = (lost_bytes + next.offset, &rest[next.offset..]);
                next.data.len()
            }
        };
        is_stereo |= rest[3] >> 6 != MONO;
        packets.extend(&rest[..length]);
        (count, rest) = (count + 1, &rest[length..]);
        super::admit(1 + usize::from(is_stereo), first.sample_rate, (count * first.samples) as u64)?;
    }
    // Some encoders count the header as a packet.
    let promised = header.and_then(|header| header.frames).map_or(0, |promised| promised as usize);
    if count + 1 < promised || count == 0 {
        return Err(if lost_bytes > 0 || rest.len() > 4_000 { "the MP3 is damaged" } else { CUT_OFF }.into());
    }
    let (skipped, padding) = match header.and_then(|header| header.encoder_delay_padding) {
        Some((delay, padding)) => {
            (usize::from(delay) + DECODER_DELAY, usize::from(padding).saturating_sub(DECODER_DELAY))
        }
        None => (0, 0),
    };
    let frames = (count * first.samples).saturating_sub(skipped + padding);
    let clip = Clip::from_mp3(name, first.sample_rate, is_stereo, Mp3::new(packets, skipped, frames));
    Ok(if clip.seconds() > HELD_SECONDS {
        clip
    } else {
        Clip::new(name, first.sample_rate, is_stereo, clip.samples().into())
    })
}
