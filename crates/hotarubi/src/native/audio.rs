//! The synthesiser, on the sound card's own thread.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};
use hotarubi_core::Clip;
use hotarubi_core::host::{Command, Synth};
use hotarubi_shell::Shell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::time::{Duration, Instant};

const QUEUED_COMMANDS: usize = 1024;
const BLOCK_FRAMES: usize = 128;
/// Between tries at another device, once one has gone.
const RETRY: Duration = Duration::from_secs(1);

/// The system's output, whichever device that is now. With none, the game runs in silence.
pub struct Speaker {
    output: Option<Output>,
    /// Kept for the next device's synthesiser.
    clips: Vec<Clip>,
    retry_at: Option<Instant>,
}

impl Speaker {
    pub fn open() -> Self {
        Self { output: Output::open(), clips: Vec::new(), retry_at: None }
    }

    /// Plays what the shell has asked for since the last frame.
    pub fn serve(&mut self, shell: &mut Shell) {
        if self.output.take_if(|output| output.has_failed.load(Ordering::Relaxed)).is_some() {
            self.retry_at = Some(Instant::now() + RETRY);
        }
        let mut sent_clips = self.clips.len();
        self.clips.extend(shell.new_clips());
        if self.retry_at.is_some_and(|at| at <= Instant::now()) {
            self.output = Output::open();
            self.retry_at = self.output.is_none().then(|| Instant::now() + RETRY);
            sent_clips = 0;
            shell.resend_audio();
        }
        let commands = shell.drain_audio();
        if let Some(output) = &self.output {
            self.clips[sent_clips..].iter().for_each(|clip| _ = output.clips.send(clip.clone()));
            // They are dropped if the card has stopped listening.
            commands.for_each(|command| _ = output.commands.try_send(command));
        }
    }
}

struct Output {
    commands: SyncSender<Command>,
    clips: Sender<Clip>,
    has_failed: Arc<AtomicBool>,
    _stream: cpal::Stream,
}

impl Output {
    fn open() -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?;
        let ((commands, queued), (clips, loaded)) = (sync_channel(QUEUED_COMMANDS), channel());
        let build = match config.sample_format() {
            SampleFormat::I8 => stream::<i8>,
            SampleFormat::U8 => stream::<u8>,
            SampleFormat::I16 => stream::<i16>,
            SampleFormat::U16 => stream::<u16>,
            SampleFormat::I24 => stream::<cpal::I24>,
            SampleFormat::U24 => stream::<cpal::U24>,
            SampleFormat::I32 => stream::<i32>,
            SampleFormat::U32 => stream::<u32>,
            SampleFormat::F64 => stream::<f64>,
            _ => stream::<f32>,
        };
        let has_failed = Arc::new(AtomicBool::new(false));
        let stream = build(&device, config.into(), (loaded, queued), has_failed.clone())?;
        stream.play().ok()?;
        Some(Self { commands, clips, has_failed, _stream: stream })
    }
}

fn stream<T>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    (clips, commands): (Receiver<Clip>, Receiver<Command>),
    has_failed: Arc<AtomicBool>,
) -> Option<cpal::Stream>
where
    T: SizedSample + FromSample<f32>,
{
    let (mut synth, channels) = (Synth::new(config.sample_rate as f32), config.channels.into());
    let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
        commands.try_iter().for_each(|command| synth.apply(command));
        // Second, so that no command gets here without the clip that was sent before it.
        clips.try_iter().for_each(|clip| synth.add_clip(clip));
        mix(&mut synth, out, channels);
    };
    let note_error = move |error: cpal::Error| {
        // The stream plays on after these.
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            has_failed.store(true, Ordering::Relaxed);
        }
    };
    device.build_output_stream(config, fill, note_error, None).ok()
}

fn mix<T: SizedSample + FromSample<f32>>(synth: &mut Synth, out: &mut [T], channels: usize) {
    let mut block = [[0.0; 2]; BLOCK_FRAMES];
    for chunk in out.chunks_mut(BLOCK_FRAMES * channels) {
        let block = &mut block[..chunk.len() / channels];
        synth.render(block);
        for (frame, &[left, right]) in chunk.chunks_mut(channels).zip(&*block) {
            let speakers = if channels == 1 { [(left + right) / 2.0, 0.0] } else { [left, right] };
            for (channel, sample) in frame.iter_mut().enumerate() {
                *sample = T::from_sample(speakers.get(channel).copied().unwrap_or(0.0));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hotarubi_core::Sound;

    #[test]
    fn cards_of_other_formats_get_the_same_sound() {
        fn heard<T: SizedSample + FromSample<f32>>() -> Vec<f32>
        where
            f32: FromSample<T>,
        {
            let (mut synth, mut out) = (Synth::new(48_000.0), vec![T::EQUILIBRIUM; 2000]);
            synth.apply(Command::Play(Sound::HIT));
            mix(&mut synth, &mut out, 2);
            out.into_iter().map(f32::from_sample_).collect()
        }
        let truth = heard::<f32>();
        assert!(truth.iter().any(|&sample| sample > 0.05));
        for other in [heard::<u16>(), heard::<cpal::I24>()] {
            assert!(truth.iter().zip(other).all(|(truth, other)| (truth - other).abs() < 1e-4));
        }
    }

    #[test]
    fn a_surround_card_gets_the_stereo_mix_in_its_front_pair() {
        let synth = || {
            let mut synth = Synth::new(48_000.0);
            synth.apply(Command::Play(Sound::HIT.pan(-0.5)));
            synth
        };
        let (mut stereo, mut surround) = (vec![[0.0; 2]; 1000], vec![1.0f32; 6000]);
        synth().render(&mut stereo);
        mix(&mut synth(), &mut surround, 6);
        assert!(stereo.iter().any(|frame| frame[0] > 0.05));
        for (frame, [left, right]) in surround.chunks(6).zip(stereo) {
            assert_eq!(frame, [left, right, 0.0, 0.0, 0.0, 0.0]);
        }
    }
}
