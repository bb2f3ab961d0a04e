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

fn next_packet(reader: &mut PacketReader<Cursor<&[u8]>>) -> Result<Packet, String> {
    match reader.read_packet() {
        Ok(Some(packet)) => Ok(packet),
        Ok(None) | Err(OggReadError::ReadError(_) | OggReadError::NoCapturePatternFound) => {
            Err(CUT_OFF.into())
        }
        Err(error) => Err(damaged(error)),
    }
}

/// The serial number of the first stream of Vorbis. Cover art or an index may come before it.
fn find_stream(bytes: &[u8]) -> Result<u32, String> {
    let mut reader = PacketReader::new(Cursor::new(bytes));
    loop {
        let packet = next_packet(&mut reader)?;
        if packet.data.starts_with(b"\x01vorbis") {
            return Ok(packet.stream_serial());
        } else if packet.data.starts_with(b"OpusHead") {
            return Err("the Ogg is Opus: save it as Vorbis".into());
        } else if !packet.first_in_stream() {
            return Err("the Ogg is of another kind: save it as Vorbis".into());
        }
    }
}

fn packets(bytes: &[u8], stream: u32) -> impl FnMut() -> Result<Packet, String> {
    let mut reader = PacketReader::new(Cursor::new(bytes));
    move || loop {
        let packet = next_packet(&mut reader)?;
        if packet.stream_serial() == stream {
            return Ok(packet);
        }
    }
}

/// The frame that the stream ends on. A loop needs that to close.
fn find_end(bytes: &[u8], stream: u32) -> Result<u64, String> {
    let mut next = packets(bytes, stream);
    loop {
        let packet = next()?;
        if packet.last_in_stream() {
            return Ok(packet.absgp_page());
        }
    }
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<Clip, String> {
    let stream = find_stream(bytes)?;
    let (end, mut next) = (find_end(bytes, stream)?, packets(bytes, stream));
    let format = read_header_ident(&next()?.data).map_err(damaged)?;
    let (channels, rate) = (usize::from(format.audio_channels), format.audio_sample_rate);
    super::admit(channels, rate, 0)?;
    let (_comments, blocks) = (next()?, (format.blocksize_0, format.blocksize_1));
    let setup = next()?.data;
    super::codebooks::check(&setup).ok_or_else(|| damaged("its codebooks are too large, or cut off"))?;
    let setup = read_header_setup(&setup, format.audio_channels, blocks).map_err(damaged)?;
    let (mut samples, mut overlap) = (Vec::new(), PreviousWindowRight::new());
    // It is known once the first page of sound has said which frame it ends on.
    let mut length = None;
    while length.is_none_or(|length| samples.len() < length) {
        let (packet, block_start) = (next()?, samples.len());
        // An encoder may end with an empty packet.
        if !packet.data.is_empty() {
            let block: InterleavedSamples<i16> =
                read_audio_packet_generic(&format, &setup, &packet.data, &mut overlap).map_err(damaged)?;
            samples.extend(block.samples);
        }
        let decoded = (samples.len() / channels) as u64;
        if packet.last_in_stream() {
            length.get_or_insert(decoded.min(end) as usize * channels);
            break;
        }
        if length.is_none() && packet.last_in_page() {
            // What the page holds past its count is a lead-in. As in libvorbis, that comes off its last block.
            let lead_in = decoded.saturating_sub(packet.absgp_page()) as usize * channels;
            samples.drain(block_start..samples.len().min(block_start + lead_in));
            let frames =
                end.saturating_sub(packet.absgp_page()).saturating_add((samples.len() / channels) as u64);
            super::admit(channels, rate, frames)?;
            length = Some(frames as usize * channels);
        }
    }
    samples.truncate(length.unwrap_or(0));
    samples.shrink_to_fit();
    Ok(Clip::new(name, rate, channels == 2, samples))
}
