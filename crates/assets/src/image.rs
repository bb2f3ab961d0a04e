//! PNG, JPEG and Aseprite's first frame, told apart by their contents. Colour profiles are ignored: all is taken as sRGB.

use crate::files::mistaken_for;
use crate::{AssetError, Decode, Files};
use hotarubi_core::Texture;

pub(crate) const MAX_SIDE: u32 = 8_192;
/// The pixels of one asset's images, together: 512 MiB once decoded.
pub(crate) const MAX_PIXELS: usize = 128 << 20;

impl Decode for Texture {
    fn decode(path: &str, files: &Files) -> Result<Self, AssetError> {
        decode(files.read(path)?, &mut { MAX_PIXELS }).map_err(|cause| AssetError::new(path, cause))
    }
}

/// The images that one asset names. Each is decoded once, and they share one limit.
#[cfg(any(feature = "sheet", feature = "map"))]
pub(crate) fn decode_all(paths: &[String], files: &Files) -> Result<Vec<Texture>, String> {
    // All are asked for before any failure counts, so that they are fetched together.
    let read: Vec<_> = paths.iter().map(|path| files.read(path)).collect();
    let (mut textures, mut room) = (Vec::<Texture>::new(), MAX_PIXELS);
    let read =
        read.into_iter().collect::<Result<Vec<_>, _>>().map_err(|fault| format!("it needs {fault}"))?;
    for (path, bytes) in paths.iter().zip(read) {
        textures.push(match paths.iter().zip(&textures).find(|(earlier, _)| *earlier == path) {
            Some((_, texture)) => texture.clone(),
            None => decode(bytes, &mut room).map_err(|cause| format!("it needs {path}: {cause}"))?,
        });
    }
    Ok(textures)
}

/// Takes the image's pixels out of `room`.
pub(crate) fn decode(bytes: &[u8], room: &mut usize) -> Result<Texture, String> {
    let mut admit = |width: u32, height: u32| {
        if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
            return Err(format!("it is {width} × {height} pixels, and a side may have 1 to {MAX_SIDE}"));
        }
        *room = room
            .checked_sub((width * height) as usize)
            .ok_or("the images have over 128 million pixels in all")?;
        Ok(())
    };
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => png(bytes, &mut admit),
        [0xff, 0xd8, ..] => jpeg(bytes, &mut admit),
        #[cfg(feature = "aseprite")]
        _ if is_of_aseprite(bytes) => {
            let drawing = crate::aseprite::Drawing::read(bytes)?;
            let [width, height] = drawing.size();
            admit(width, height)?;
            Ok(Texture::new(width, height, drawing.flatten(0)?.into_flattened()).nearest())
        }
        #[cfg(not(feature = "aseprite"))]
        _ if is_of_aseprite(bytes) => Err(NO_ASEPRITE.into()),
        _ => Err(mistaken_for("a PNG or JPEG image", bytes)),
    }
}

pub(crate) fn is_of_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(b"\xe0\xa5")
}

#[cfg(not(feature = "aseprite"))]
pub(crate) const NO_ASEPRITE: &str =
    "it is Aseprite's, and the game was built without the feature \"aseprite\"";

/// Is told an image's size before any memory is taken for it.
type Admit<'a> = &'a mut dyn FnMut(u32, u32) -> Result<(), String>;

#[cfg(feature = "png")]
fn png(bytes: &[u8], admit: Admit) -> Result<Texture, String> {
    let cause = |error| match error {
        png::DecodingError::IoError(_) => "the PNG is cut off".into(),
        error => format!("the PNG is damaged: {error}"),
    };
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(cause)?.size();
    admit(width, height)?;
    let (mut reader, pixels) = (decoder.read_info().map_err(cause)?, (width * height) as usize);
    let mut rgba = vec![0; 4 * pixels];
    let frame = reader.next_frame(&mut rgba).map_err(cause)?;
    if (frame.width, frame.height) != (width, height) {
        return Err("the PNG is damaged: its first frame is not of its own size".into());
    }
    if frame.color_type == png::ColorType::GrayscaleAlpha {
        // From the end, so that each pixel is read before it is written over.
        for pixel in (0..pixels).rev() {
            let (grey, opacity) = (rgba[2 * pixel], rgba[2 * pixel + 1]);
            rgba[4 * pixel..][..4].copy_from_slice(&[grey, grey, grey, opacity]);
        }
    }
    Ok(Texture::new(width, height, rgba))
}

#[cfg(feature = "jpeg")]
fn jpeg(bytes: &[u8], admit: Admit) -> Result<Texture, String> {
    use jpeg_decoder::{Decoder, Error, PixelFormat};
    let cause = |error| match error {
        Error::Io(_) => "the JPEG is cut off".into(),
        error => format!("the JPEG cannot be read: {error}"),
    };
    let mut decoder = Decoder::new(bytes);
    decoder.read_info().map_err(cause)?;
    let info = decoder.info().ok_or("the JPEG has no picture")?;
    let (width, height) = (u32::from(info.width), u32::from(info.height));
    admit(width, height)?;
    let (samples, mut rgba) =
        (decoder.decode().map_err(cause)?, vec![u8::MAX; 4 * (width * height) as usize]);
    let (pixels, _) = rgba.as_chunks_mut::<4>();
    let samples = samples.chunks_exact(info.pixel_format.pixel_bytes());
    if samples.len() != pixels.len() || info.pixel_format == PixelFormat::L16 {
        return Err("the JPEG does not have 8 bits a channel".into());
    }
    for ([color @ .., _], sample) in pixels.iter_mut().zip(samples) {
        *color = match *sample {
            [red, green, blue] => [red, green, blue],
            [cyan, magenta, yellow, black] => {
                [cyan, magenta, yellow].map(|ink| (u16::from(!ink) * u16::from(!black) / 255) as u8)
            }
            _ => [sample[0]; 3],
        };
    }
    Ok(Texture::new(width, height, rgba))
}

#[cfg(not(feature = "png"))]
fn png(_: &[u8], _: Admit) -> Result<Texture, String> {
    Err("it is a PNG, and the game was built without the feature \"png\"".into())
}

#[cfg(not(feature = "jpeg"))]
fn jpeg(_: &[u8], _: Admit) -> Result<Texture, String> {
    Err("it is a JPEG, and the game was built without the feature \"jpeg\"".into())
}
