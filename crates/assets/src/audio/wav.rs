//! Uncompressed WAV. The reader is our own, since `hound` refuses a chunk of odd length, as tags often are.

use hotarubi_core::Clip;

const CUT_OFF: &str = "the WAV is cut off";
const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;
/// The real format comes later in the chunk.
const EXTENSIBLE: u16 = 0xfffe;
/// A program that writes to a pipe cannot go back to fill a length in. It leaves 0, or at least this.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;
/// Some programs count the header in a length, or a byte of padding.
const MISCOUNT_BYTES: usize = 64;

pub fn decode(name: &str, bytes: &[u8]) -> Result<Clip, String> {
    let (format, data) = (chunk(bytes, b"fmt ")?, chunk(bytes, b"data")?);
    let short = |at: usize| format.get(at..at + 2).map_or(0, |pair| u16::from_le_bytes([pair[0], pair[1]]));
    let (channels, rate) = (usize::from(short(2)), u32::from(short(4)) | u32::from(short(6)) << 16);
    let (kind, width) =
        (if short(0) == EXTENSIBLE { short(24) } else { short(0) }, usize::from(short(14).div_ceil(8)));
    let read: fn(&[u8]) -> i16 = match (kind, width) {
        (INTEGERS, 1) => |sample| (i16::from(sample[0]) - 128) << 8,
        (INTEGERS, 2..=4) => |sample| i16::from_le_bytes(*sample.last_chunk().unwrap_or(&[0; 2])),
        (FLOATS, 4) => |sample| (f32::from_le_bytes(sample.try_into().unwrap_or_default()) * 32_768.0) as i16,
        (FLOATS, 8) => |sample| (f64::from_le_bytes(sample.try_into().unwrap_or_default()) * 32_768.0) as i16,
        _ => return Err(format!("the WAV is compressed (format {kind}): save it as PCM")),
    };
    let frames = data.len() / (width * channels.max(1));
    super::admit(channels, rate, frames as u64)?;
    Ok(Clip::new(
        name,
        rate,
        channels == 2,
        data.chunks_exact(width).take(frames * channels).map(read).collect(),
    ))
}

fn chunk<'a>(file: &'a [u8], wanted: &[u8]) -> Result<&'a [u8], &'static str> {
    let mut rest = file.get(12..).ok_or(CUT_OFF)?;
    loop {
        let (&[name @ .., a, b, c, d], body) = rest.split_first_chunk::<8>().ok_or(CUT_OFF)?;
        let length = u32::from_le_bytes([a, b, c, d]);
        if name == wanted {
            return if runs_to_the_end(file, length as usize, body.len()) {
                Ok(body)
            } else {
                body.get(..length as usize).ok_or(CUT_OFF)
            };
        }
        rest = body.get(length.saturating_add(length & 1) as usize..).ok_or(CUT_OFF)?;
    }
}

/// Whether a chunk is all that is `left` of the file, though it claims another length.
fn runs_to_the_end(file: &[u8], claimed: usize, left: usize) -> bool {
    let whole = 8 + u64::from(u32::from_le_bytes([file[4], file[5], file[6], file[7]]));
    let is_unfilled = claimed >= UNKNOWN_LENGTH || (claimed == 0 && whole <= (file.len() - left) as u64);
    let missing = claimed.saturating_sub(left);
    let is_miscounted = whole == file.len() as u64 || (missing <= MISCOUNT_BYTES && missing < left / 100);
    is_unfilled || (missing > 0 && is_miscounted)
}
