//! Sound that stays compressed, and is decoded as it is read.

use nanomp3::{Channels, DecodeError, Decoder, MAX_SAMPLES_PER_FRAME};

/// An MP3's packets end to end, with no tags. This is not a stable interface.
#[derive(Debug)]
pub struct Mp3 {
    packets: Vec<u8>,
    /// Frames of silence that the encoder put first.
    skipped: usize,
    frames: usize,
}

impl Mp3 {
    /// The sound is `frames` long, after `skipped`.
    pub fn new(packets: Vec<u8>, skipped: usize, frames: usize) -> Self {
        Self { packets, skipped, frames }
    }

    /// As [`new`](Self::new) takes them.
    pub fn parts(&self) -> (&[u8], usize, usize) {
        (&self.packets, self.skipped, self.frames)
    }

    pub(crate) fn decode_whole(&self, is_stereo: bool) -> Vec<i16> {
        let (mut reader, channels) = (Reader::new(), 1 + usize::from(is_stereo));
        let mut samples = Vec::with_capacity(self.frames * channels);
        while let Some(frame) = reader.next(self) {
            samples.extend(&frame[..channels]);
        }
        samples
    }
}

/// Goes through an MP3 from its start. It allocates nothing.
pub(crate) struct Reader {
    decoder: Decoder,
    /// Of the next packet, in bytes.
    offset: usize,
    packet: [i16; MAX_SAMPLES_PER_FRAME],
    channels: usize,
    /// The frames of `packet` that have yet to be read.
    unread: std::ops::Range<usize>,
    /// Frames read, with those that are skipped.
    position: usize,
}

impl Reader {
    pub fn new() -> Self {
        Self { decoder: Decoder::new(), offset: 0, packet: [0; _], channels: 1, unread: 0..0, position: 0 }
    }

    /// Left and right, or `None` at the end.
    pub fn next(&mut self, mp3: &Mp3) -> Option<[i16; 2]> {
        while self.position < mp3.skipped + mp3.frames {
            let Some(frame) = self.unread.next() else {
                self.decode_packet(mp3);
                continue;
            };
            self.position += 1;
            if self.position > mp3.skipped {
                return Some(
                    [frame * self.channels, (frame + 1) * self.channels - 1].map(|at| self.packet[at]),
                );
            }
        }
        None
    }

    /// One that cannot be decoded is silent, so that what follows keeps its time.
    fn decode_packet(&mut self, mp3: &Mp3) {
        let (used, decoded) =
            self.decoder.decode(mp3.packets.get(self.offset..).unwrap_or_default(), &mut self.packet);
        self.offset += used;
        if let Ok(packet) = decoded {
            (self.channels, self.unread) =
                (1 + usize::from(packet.channels == Channels::Stereo), 0..packet.samples_produced);
            return;
        }
        let is_short = matches!(decoded, Err(DecodeError::ReservoirUnavailable(packet) | DecodeError::Corrupt(packet)) if packet.sample_rate < 32_000);
        (self.packet, self.unread) = ([0; _], 0..if is_short { 576 } else { 1_152 });
    }
}

/// The four frames about a playhead on an MP3, which only goes forward.
pub(crate) struct Window {
    reader: Reader,
    frames: [[f32; 2]; 4],
    /// How many have come in, over all laps.
    count: u64,
}

impl Window {
    pub fn new() -> Self {
        Self { reader: Reader::new(), frames: [[0.0; 2]; 4], count: 0 }
    }

    /// From the frame before `index` to the second after it. A loop's `index` counts on past its end.
    pub fn around(&mut self, index: u64, mp3: &Mp3, loops: bool) -> [[f32; 2]; 4] {
        while self.count < index + 3 {
            let mut frame = self.reader.next(mp3);
            if frame.is_none() && loops && mp3.frames > 0 {
                self.reader = Reader::new();
                frame = self.reader.next(mp3);
            }
            let [_, b, c, d] = self.frames;
            self.frames = [b, c, d, frame.unwrap_or_default().map(|sample| f32::from(sample) / 32_768.0)];
            self.count += 1;
        }
        self.frames
    }
}
