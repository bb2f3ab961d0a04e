//! Finds the sound in an MP3 file, among its tags. The synthesiser decodes it.

use hotarubi_core::Clip;
use hotarubi_core::host::Mp3;
use nanomp3::VbrTag;

const CUT_OFF: &str = "the MP3 is cut off";
/// A longer clip is decoded as it plays. A shorter one may sound many times at once, so it is decoded now.
const HELD_SECONDS: f32 = 15.0;
/// Frames by which any decoder lags, on top of the encoder's own delay.
const DECODER_DELAY: usize = 529;
/// Searching for packets is slow, so it goes a window at a time, and through only so much in all.
const WINDOW_BYTES: usize = 1 << 16;
const MOST_LOST_BYTES: usize = 1 << 20;
/// More than the longest packet.
const STRAY_BYTES: usize = 4_000;

pub fn is_one(bytes: &[u8]) -> bool {
    let is_of_another_kind = bytes.starts_with(b"fLaC") || bytes.get(4..8) == Some(b"ftyp");
    matches!(bytes, [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xfd, ..])
        || (!is_of_another_kind && nanomp3::detect(bytes))
}

struct Packet<'a> {
    bytes: &'a [u8],
    rate: u32,
    frames: usize,
    is_stereo: bool,
}

impl<'a> Packet<'a> {
    /// The one that `bytes` begin with. The library finds only those with ten more behind them, and so would lose the
    /// last before any padding or unknown tag.
    fn at(bytes: &'a [u8]) -> Option<Self> {
        let &[0xff, kind @ 0xe0..=0xff, rates, mode] = bytes.first_chunk()? else { return None };
        let halvings =
            [Some(2), None, Some(1), Some(0)][usize::from(kind >> 3 & 3)].filter(|_| kind >> 1 & 3 == 1)?;
        let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
        let (frames, kilobits) = match halvings {
            0 => (1_152, [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320]),
            _ => (576, [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160]),
        };
        let length = frames * kilobits.get(usize::from(rates >> 4).checked_sub(1)?)? * 125 / rate as usize;
        Some(Self {
            bytes: bytes.get(..length + usize::from(rates >> 1 & 1))?,
            rate,
            frames,
            is_stereo: mode >> 6 != 3,
        })
    }

    /// LAME leaves no room for a packet's checksum before its header.
    fn header(&self) -> Option<VbrTag> {
        VbrTag::parse(self.bytes)
            .or_else(|| VbrTag::parse(&[&[0xff, self.bytes[1] | 1], &self.bytes[2..]].concat()))
    }
}

struct Packets<'a> {
    rest: &'a [u8],
    /// That were passed over, and were no tag.
    lost_bytes: usize,
}

impl<'a> Packets<'a> {
    fn next(&mut self) -> Result<Option<Packet<'a>>, String> {
        while self.lost_bytes < MOST_LOST_BYTES {
            if let Some(packet) = Packet::at(self.rest) {
                self.rest = &self.rest[packet.bytes.len()..];
                return Ok(Some(packet));
            }
            if let tag @ 1.. = nanomp3::id3v2_len(self.rest) {
                self.rest = self.rest.get(tag..).ok_or(CUT_OFF)?;
                continue;
            }
            let lost = match nanomp3::frames(&self.rest[..self.rest.len().min(WINDOW_BYTES)]).next() {
                Some(found) if found.layer != 3 => {
                    return Err(format!("it is MPEG layer {}: save it as MP3", found.layer));
                }
                Some(found) if found.bitrate_kbps == 0 => {
                    return Err("the MP3 has a free bit rate: save it at a usual one".into());
                }
                Some(found) => found.offset.max(1),
                None if self.rest.len() > WINDOW_BYTES => WINDOW_BYTES / 2,
                None => return Ok(None),
            };
            (self.lost_bytes, self.rest) = (self.lost_bytes + lost, &self.rest[lost..]);
        }
        Ok(None)
    }
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<Clip, String> {
    let mut packets = Packets { rest: nanomp3::strip_trailing_tags(bytes), lost_bytes: 0 };
    let Some(first) = packets.next()? else {
        return Err(if packets.rest.len() < STRAY_BYTES {
            CUT_OFF
        } else {
            "it holds no MP3 sound: save it as MP3, Ogg Vorbis or WAV"
        }
        .into());
    };
    let (header, rate, padded) = (first.header(), first.rate, packets.lost_bytes);
    let (mut sound, mut count, mut is_stereo) = (Vec::with_capacity(bytes.len()), 0, first.is_stereo);
    if header.is_none() && first.bytes.get(36..40) != Some(b"VBRI") {
        sound.extend(first.bytes);
        count += 1;
    }
    while let Some(packet) = packets.next()? {
        if packet.rate != rate {
            return Err("the MP3 changes its rate part of the way through: save it again".into());
        }
        sound.extend(packet.bytes);
        (count, is_stereo) = (count + 1, is_stereo || packet.is_stereo);
        super::admit(1 + usize::from(is_stereo), rate, (count * first.frames) as u64)?;
    }
    // Some encoders count the header as a packet, and some editors trim the end and keep the header.
    let promised = header.and_then(|header| header.frames).map_or(0, |promised| promised as usize);
    let (missing, has_hole) =
        (promised.saturating_sub(count), packets.lost_bytes > padded || packets.rest.len() > STRAY_BYTES);
    if has_hole && (missing > 1 || count < 3) {
        return Err("the MP3 is damaged".into());
    } else if missing > 2 + promised / 50 || count == 0 {
        return Err(CUT_OFF.into());
    }
    let (skipped, padding) = match header.and_then(|header| header.encoder_delay_padding) {
        Some((delay, padding)) => {
            (usize::from(delay) + DECODER_DELAY, usize::from(padding).saturating_sub(DECODER_DELAY))
        }
        None => (0, 0),
    };
    let frames =
        (count * first.frames).saturating_sub(skipped + padding.saturating_sub(missing * first.frames));
    sound.shrink_to_fit();
    let clip = Clip::from_mp3(name, rate, is_stereo, Mp3::new(sound, skipped, frames));
    Ok(if clip.seconds() > HELD_SECONDS {
        clip
    } else {
        Clip::new(name, rate, is_stereo, clip.samples().into())
    })
}
