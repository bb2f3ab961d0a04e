//! Ogg Vorbis, decoded whole.

use hotarubi_core::Clip;
use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;
use ogg::{OggReadError, Packet, PacketReader};
use std::io::Cursor;

const CUT_OFF: &str = "the Ogg is cut off";

fn damaged(error: impl std::fmt::Display) -> String {
    format!("the Ogg is damaged: {error}")
}

/// The packets of the file's first stream, up to the one that ends it.
fn packets(bytes: &[u8]) -> impl FnMut() -> Result<Packet, String> {
    let (mut reader, mut stream) = (PacketReader::new(Cursor::new(bytes)), None);
    move || loop {
        match reader.read_packet() {
            Ok(Some(packet)) if *stream.get_or_insert(packet.stream_serial()) == packet.stream_serial() => {
                return Ok(packet);
            }
            Ok(Some(_)) => {}
            Ok(None) | Err(OggReadError::ReadError(_) | OggReadError::NoCapturePatternFound) => {
                return Err(CUT_OFF.into());
            }
            Err(error) => return Err(damaged(error)),
        }
    }
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<Clip, String> {
    // The last page says how long it is, to the frame. A loop needs that to close.
    let (mut next, mut frames) = (packets(bytes), None);
    while frames.is_none() {
        frames = Some(next()?).filter(Packet::last_in_stream).map(|last| last.absgp_page());
    }
    let (mut next, frames) = (packets(bytes), frames.unwrap_or_default());
    let first = next()?.data;
    if !first.starts_with(b"\x01vorbis") {
        let kind = if first.starts_with(b"OpusHead") { "Opus" } else { "of another kind" };
        return Err(format!("the Ogg is {kind}: save it as Vorbis"));
    }
    let format = read_header_ident(&first).map_err(damaged)?;
    let (channels, rate) = (usize::from(format.audio_channels), format.audio_sample_rate);
    super::admit(channels, rate, frames)?;
    let (_comments, blocks) = (next()?, (format.blocksize_0, format.blocksize_1));
    let setup = read_header_setup(&next()?.data, format.audio_channels, blocks).map_err(damaged)?;
    let (mut samples, mut overlap, length) =
        (Vec::new(), PreviousWindowRight::new(), frames as usize * channels);
    while samples.len() < length {
        let packet = next()?;
        // An encoder may end with an empty packet.
        if !packet.data.is_empty() {
            let block: InterleavedSamples<i16> =
                read_audio_packet_generic(&format, &setup, &packet.data, &mut overlap).map_err(damaged)?;
            samples.extend(block.samples);
        }
        if packet.last_in_stream() {
            break;
        }
    }
    samples.truncate(length);
    samples.shrink_to_fit();
    Ok(Clip::new(name, rate, channels == 2, samples))
}
