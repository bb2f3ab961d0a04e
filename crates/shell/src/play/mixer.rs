//! Turns the sound that is wanted into commands for the synthesiser.

use crate::stored::{FULL, Settings};
use hotarubi_core::host::{Command, LOOP_CHANNELS};
use hotarubi_core::{Sound, Track};

const MAX_COMMANDS: usize = 512;
/// Music behind the pause screen is this loud.
const PAUSED_MUSIC: f32 = 0.35;

pub struct Mixer {
    pub commands: Vec<Command>,
    music: Option<Track>,
    loops: [Option<Sound>; LOOP_CHANNELS],
    volumes: Option<[f32; 2]>,
    /// The ids of the clips that the synthesiser has been given.
    pub clips: Vec<u32>,
}

impl Mixer {
    pub fn new() -> Self {
        Self {
            commands: Vec::with_capacity(MAX_COMMANDS),
            music: None,
            loops: [None; LOOP_CHANNELS],
            volumes: None,
            clips: Vec::new(),
        }
    }

    /// The synthesiser has missed what was sent so far.
    pub fn forget(&mut self) {
        self.commands.clear();
        self.commands.push(Command::StopLoops);
        self.commands.push(Command::Music { track: None, fade: 0.0 });
        (self.music, self.loops, self.volumes) = (None, [None; LOOP_CHANNELS], None);
    }

    fn send(&mut self, command: Command) -> bool {
        let has_room = self.commands.len() < MAX_COMMANDS;
        if has_room {
            self.commands.push(command);
        }
        has_room
    }

    pub fn play(&mut self, sound: Sound) {
        self.send(Command::Play(sound));
    }

    pub fn set_music(&mut self, (track, fade): (Option<Track>, f32)) {
        if self.music != track && self.send(Command::Music { track, fade }) {
            self.music = track;
        }
    }

    pub fn set_loops(&mut self, wanted: [Option<Sound>; LOOP_CHANNELS]) {
        for (channel, sound) in wanted.into_iter().enumerate() {
            let id = channel as u32;
            let command = sound.map_or(Command::StopLoop { id }, |sound| Command::StartLoop { id, sound });
            if self.loops[channel] != sound && self.send(command) {
                self.loops[channel] = sound;
            }
        }
    }

    pub fn set_volumes(&mut self, settings: &Settings, is_paused: bool) {
        // Squared, so that each step sounds about as large as the last.
        let gain = |volume: u8| {
            let part = if settings.muted { 0.0 } else { f32::from(volume.min(FULL)) / f32::from(FULL) };
            part * part
        };
        let duck = if is_paused { PAUSED_MUSIC } else { 1.0 };
        let [effects, music] = [gain(settings.effects_volume), gain(settings.music_volume) * duck];
        if self.volumes != Some([effects, music]) && self.send(Command::Volume { effects, music }) {
            self.volumes = Some([effects, music]);
        }
    }
}
