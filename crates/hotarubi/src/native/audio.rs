//! The synthesiser, on the sound card's own thread.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{FromSample, SampleFormat, SizedSample};
use hotarubi_core::Clip;
use hotarubi_core::host::{Command, Synth};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};

const QUEUED_COMMANDS: usize = 1024;
const BLOCK_FRAMES: usize = 128;

pub struct Speaker {
    commands: SyncSender<Command>,
    clips: Sender<Clip>,
    _stream: cpal::Stream,
}

impl Speaker {
    /// `None` if there is no sound card. The game then runs in silence.
    pub fn open() -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?;
        let ((commands, queued), (clips, loaded)) = (sync_channel(QUEUED_COMMANDS), channel());
        let inbox = (loaded, queued);
        let stream = match config.sample_format() {
            SampleFormat::I16 => stream::<i16>(&device, config.into(), inbox),
            SampleFormat::I32 => stream::<i32>(&device, config.into(), inbox),
            _ => stream::<f32>(&device, config.into(), inbox),
        }?;
        stream.play().ok()?;
        Some(Self { commands, clips, _stream: stream })
    }

    pub fn add_clip(&self, clip: Clip) {
        let _ = self.clips.send(clip);
    }

    /// Dropped if the card has stopped listening.
    pub fn send(&self, command: Command) {
        let _ = self.commands.try_send(command);
    }
}

fn stream<T>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    (clips, commands): (Receiver<Clip>, Receiver<Command>),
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
    device.build_output_stream(config, fill, drop, None).ok()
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
