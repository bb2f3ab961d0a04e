use crate::probe::{Stage, stage};
use crate::recordings::replay;
use crate::rig::{Disk, Rig};
use hotarubi_core::prelude::*;
use hotarubi_shell::Screen;

const MODES: &[Mode] =
    &[Mode::new("alone", Phrase::plain("ALONE")), Mode::new("net", Phrase::plain("NET")).online()];

/// Sends each message back, and counts their bytes.
fn echo() -> Cartridge {
    let update = |count: &mut u32, tick: &mut Tick| {
        for message in tick.input.messages() {
            *count += message.len() as u32;
            tick.send(message);
        }
    };
    stage(Config::new("echo").modes(MODES), update, |_, _| {})
}

fn in_match() -> Rig {
    let mut rig = Rig::new(echo(), &Disk::default());
    rig.shell.enable_online();
    rig.click("NET");
    assert_eq!(rig.shell.screen(), Screen::Online);
    rig.shell.start_mode(true);
    rig
}

#[test]
fn every_message_reaches_one_tick_in_order_and_is_recorded() {
    let (mut rig, mut sent) = (in_match(), Vec::new());
    let messages: Vec<_> = (0..200).map(|count| vec![count; usize::from(count) % 17]).collect();
    messages.iter().for_each(|message| rig.shell.receive(message));
    rig.frames(4);
    rig.shell.drain_sent(|message| sent.push(message.to_vec()));
    assert_eq!(sent, messages);
    let again = replay(&echo(), &rig.shell.last_recording().unwrap().to_bytes()).unwrap();
    assert_eq!(again.game::<Stage<u32>>().state as usize, messages.concat().len());
}

#[test]
fn a_match_never_pauses() {
    let mut rig = in_match();
    rig.shell.lose_focus();
    assert_eq!(rig.shell.screen(), Screen::Playing);
    rig.tap(Key::Escape);
    rig.frames(11);
    assert!(rig.shell.screen() == Screen::Online && rig.shell.run().ticks() >= 10);
    rig.tap(Key::Escape);
    assert_eq!(rig.shell.screen(), Screen::Playing);
}

#[test]
fn a_host_with_no_network_says_so() {
    let mut rig = Rig::new(echo(), &Disk::default());
    rig.click("NET");
    assert_eq!(rig.shell.screen(), Screen::Title);
    assert!(rig.shell.notice().unwrap().contains("needs the browser"));
}

#[test]
fn a_version_1_name_and_key_open() {
    let disk = Disk::default();
    disk.put("player", include_bytes!("fixtures/v1/player.save"));
    assert_eq!(Rig::visit(&disk).shell.identity(), Some(("わかめ".into(), "0123abcd".into())));
}

#[test]
fn version_1_secrets_open_and_every_tab_gets_the_first_that_were_made() {
    let (disk, first) = (Disk::default(), [[1; 16], [2; 16], [3; 16]]);
    Rig::visit(&disk).shell.secrets(first);
    assert_eq!(disk.get("player-secrets"), include_bytes!("fixtures/v1/player-secrets.save"));
    assert_eq!(Rig::visit(&disk).shell.secrets([[9; 16]; 3]), first);
}
