//! The exports of the module that runs in an AudioWorklet. It imports nothing.
//!
//! The caller passes back only the handle that `synth_new` gave it, from one thread, and touches the
//! buffers only between calls. That is what makes each `&mut Worklet` here valid.
#![expect(unsafe_code, reason = "exports need `no_mangle`; nothing else in the module has these names")]

use crate::clip::Source;
use crate::{Clip, Command, Synth};

/// Web Audio's usual quantum.
const MAX_FRAMES: usize = 128;

struct Worklet {
    synth: Synth,
    command: [u32; Command::WORDS],
    output: [[f32; 2]; MAX_FRAMES],
    /// The samples of the clip that is being handed over.
    incoming: Vec<i16>,
}

#[unsafe(no_mangle)]
extern "C" fn synth_new(sample_rate: f32) -> Box<Worklet> {
    Box::new(Worklet {
        synth: Synth::new(sample_rate),
        command: [0; _],
        output: [[0.0; 2]; _],
        incoming: Vec::new(),
    })
}

#[unsafe(no_mangle)]
extern "C" fn synth_command_words() -> usize {
    Command::WORDS
}

#[unsafe(no_mangle)]
extern "C" fn synth_max_frames() -> usize {
    MAX_FRAMES
}

#[unsafe(no_mangle)]
extern "C" fn synth_command(worklet: &mut Worklet) -> *mut u32 {
    worklet.command.as_mut_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn synth_output(worklet: &Worklet) -> *const [f32; 2] {
    worklet.output.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn synth_apply(worklet: &mut Worklet) {
    if let Some(command) = Command::from_words(&worklet.command) {
        worklet.synth.apply(command);
    }
}

#[unsafe(no_mangle)]
extern "C" fn synth_clip_room(worklet: &mut Worklet, samples: usize) -> *mut i16 {
    worklet.incoming = vec![0; samples];
    worklet.incoming.as_mut_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn synth_add_clip(worklet: &mut Worklet, id: u32, sample_rate: u32, channels: u32) {
    let source = Source::Samples(std::mem::take(&mut worklet.incoming)).into();
    worklet.synth.add_clip(Clip { id, sample_rate, is_stereo: channels == 2, source });
}

/// Its packets are the first `bytes` of the room for a clip.
#[cfg(feature = "mp3")]
#[unsafe(no_mangle)]
extern "C" fn synth_add_mp3(
    worklet: &mut Worklet,
    id: u32,
    sample_rate: u32,
    channels: u32,
    bytes: usize,
    skipped: usize,
    frames: usize,
) {
    let packets = bytemuck::cast_slice(&std::mem::take(&mut worklet.incoming))[..bytes].to_vec();
    let source = Source::Mp3(crate::Mp3::new(packets, skipped, frames), Default::default()).into();
    worklet.synth.add_clip(Clip { id, sample_rate, is_stereo: channels == 2, source });
}

#[unsafe(no_mangle)]
extern "C" fn synth_render(worklet: &mut Worklet, frames: usize) {
    worklet.synth.render(&mut worklet.output[..frames.min(MAX_FRAMES)]);
}
