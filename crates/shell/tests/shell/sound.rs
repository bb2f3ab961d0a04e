//! The commands that reach the synthesiser.

use crate::probe::*;
use crate::rig::*;
use hotarubi_core::host::Command;
use hotarubi_core::prelude::*;

const TRACK: Track = Track::new(1, Genre::Techno, Scale::Minor, 120.0);

#[test]
fn a_sound_plays_once_whether_a_frame_runs_three_ticks_or_none_and_the_demo_is_silent() {
    let mut rig = Rig::new(scripted(Config::new("noisy"), |tick| tick.play(Sound::HIT)), &Disk::default());
    let hits = |rig: &mut Rig| rig.audio().iter().filter(|it| **it == Command::Play(Sound::HIT)).count();
    rig.frames(5);
    rig.tap(Key::Enter);
    assert_eq!(hits(&mut rig), 0);
    rig.wait(3.0 / 60.0);
    rig.wait(0.0);
    assert_eq!(hits(&mut rig), 3);
}

#[test]
fn a_flood_of_hits_and_gems_does_not_crowd_out_a_level_up() {
    let mut run = start(&scripted(Config::new("flood"), |tick| {
        for sound in
            [Sound::LEVEL_UP, Sound::BOOM].into_iter().filter(|_| tick.count() == 1).collect::<Vec<_>>()
        {
            (0..1000).for_each(|_| [Sound::HIT, Sound::GEM].into_iter().for_each(|sound| tick.play(sound)));
            tick.play(sound);
        }
    }));
    run.step();
    assert_eq!(run.sounds().len(), 256);
    assert!(
        [Sound::HIT, Sound::GEM, Sound::LEVEL_UP, Sound::BOOM].iter().all(|it| run.sounds().contains(it))
    );
    run.step();
    assert_eq!(run.sounds(), []);
}

#[test]
fn a_loop_lasts_while_it_is_asked_for_and_rests_in_a_pause() {
    let hum = |tick: &mut Tick| _ = (tick.count() <= 6).then(|| tick.sustain(2, Sound::HUM));
    let mut rig = Rig::playing(scripted(Config::new("hum"), hum));
    let (on, off) = (Command::StartLoop { id: 2, sound: Sound::HUM }, Command::StopLoop { id: 2 });
    for expected in [vec![on], vec![off], vec![on, off]] {
        rig.frames(5);
        assert_eq!(rig.audio().into_iter().filter(|it| [on, off].contains(it)).collect::<Vec<_>>(), expected);
        rig.tap(Key::Escape);
    }
}

#[test]
fn music_starts_with_the_run_and_is_sent_again_to_a_late_synthesiser() {
    let mut rig = Rig::probing(config().music(TRACK));
    let music = Command::Music { track: Some(TRACK), fade: 0.0 };
    let times_sent = |rig: &mut Rig| {
        rig.frames(3);
        rig.audio().iter().filter(|it| **it == music).count()
    };
    assert_eq!([times_sent(&mut rig), times_sent(&mut rig)], [1, 0]);
    rig.shell.resend_audio();
    assert_eq!(times_sent(&mut rig), 1);
    rig.tap(Key::L);
    rig.frames(1);
    assert!(matches!(rig.audio()[..], [Command::Music { track: None, .. }]));
}
