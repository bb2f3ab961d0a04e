//! What co-op promises, with real clients and a real room.

use hotarubi_core::host::Event;
use hotarubi_core::{Action, Cartridge, Rng, Run, Start, Vec2};
use hotarubi_rooms::host::{Machine as _, PartyRoom};
use hotarubi_rooms::party::messages::End;
use hotarubi_rooms::protocol::Reason;
use hotarubi_together::link::Weather;
use hotarubi_together::small::{self, Motes, Presses, Timed};
use hotarubi_together::{Client, Machine, Plan, Tally, Venue, play};

const QUICK: Machine = Machine { frames_a_second: 60.0, slowness: 0.0, is_timed: false };
const SLOW: Machine = Machine { slowness: 0.004, ..QUICK };
/// A round trip of 100 ms.
const WEATHER: Weather = Weather { one_way: 50, jitter: 0, longest_stall: 1 };

fn idle_client(cartridge: &Cartridge, token: u8, machine: Machine) -> Client {
    let mut client = Client::new(cartridge, token, WEATHER, machine, &mut Rng::new(token.into()));
    client.has_bot = false;
    client
}

/// Three seconds into a run in which nobody does anything.
fn party(cartridge: &Cartridge, machines: &[Machine]) -> Venue {
    let clients =
        (0..).zip(machines).map(|(token, &machine)| idle_client(cartridge, token, machine)).collect();
    let mut venue = Venue::new(cartridge, 3, 1, clients);
    venue.start();
    venue.wait(3_000);
    venue
}

fn endless() -> Cartridge {
    small::cartridge(0, 3600)
}

fn run(venue: &Venue, client: usize) -> &Run {
    venue.clients[client].run.as_ref().unwrap()
}

fn shown(venue: &Venue, client: usize) -> &Motes {
    &run(venue, client).shown().game::<Timed>().game
}

fn seat(venue: &Venue, client: usize) -> usize {
    venue.clients[client].session.party.roster.as_ref().unwrap().seat.into()
}

fn end(venue: &Venue, client: usize) -> Option<End> {
    venue.clients[client].session.party.course.as_ref().unwrap().end
}

fn queue(venue: &mut Venue, client: usize, event: Event) {
    venue.clients[client].run.as_mut().unwrap().inlet().0.push(event);
}

fn tap(venue: &mut Venue, client: usize) {
    let action = Action::CONFIRM.index_in(&run(venue, client).spec().actions);
    queue(venue, client, Event::Press { player: 0, action });
    queue(venue, client, Event::Release { player: 0, action });
}

#[test]
fn everyone_ends_with_one_recording_whatever_goes_wrong() {
    let (cartridge, mut tally) = (small::cartridge(0, small::SECONDS), Tally::default());
    for seed in 0..12 {
        let plan = Plan { players: 2 + seed as u8 % 3, seconds: small::SECONDS, is_timed: false };
        tally.add(play(&cartridge, plan, seed));
    }
    assert_eq!((tally.splits, tally.stranded, tally.ticks), (0, 0, 12 * 1200), "{tally:?}");
    assert!(tally.snapshots > 0 && tally.rollbacks > 0 && tally.reconnections > 0, "{tally:?}");
    assert!(tally.bytes_per_second <= 4_000.0, "{tally:?}");
}

#[test]
fn a_press_shows_on_the_next_frame_or_on_a_slow_machine_soon_after_a_round_trip() {
    let mut venue = party(&endless(), &[QUICK, SLOW]);
    for (client, expected) in [(0, 0..18), (1, 100..240)] {
        tap(&mut venue, client);
        let own = seat(&venue, client);
        let delay = venue.wait_for(1_000, |venue| shown(venue, client).ships[own].presses == 1).unwrap();
        assert!(expected.contains(&delay), "{client}: {delay} ms");
    }
}

#[test]
fn the_picture_moves_a_tick_a_frame_with_or_without_rollback() {
    let mut venue = party(&endless(), &[QUICK, SLOW]);
    venue.clients.iter_mut().for_each(|client| client.has_bot = true);
    venue.wait(3_000);
    let mut before = [0, 1].map(|client| shown(&venue, client).ticks);
    for _ in 0..100 {
        venue.wait(50);
        for (client, before) in before.iter_mut().enumerate() {
            let ticks = shown(&venue, client).ticks;
            assert!((2..=4).contains(&(ticks - std::mem::replace(before, ticks))), "{client} at {ticks}");
        }
    }
}

#[test]
fn each_sound_is_heard_once_through_rollbacks_and_a_shake_is_one_players() {
    let mut venue = party(&endless(), &[QUICK, QUICK, SLOW]);
    for round in 0..20 {
        tap(&mut venue, 0);
        queue(&mut venue, 1, Event::stick(0, Vec2::from_angle(round as f32)));
        venue.wait(250);
        assert!(
            run(&venue, 0).trauma() > 0.0 && run(&venue, 1).trauma() == 0.0 && run(&venue, 2).trauma() == 0.0
        );
    }
    venue.wait(500);
    assert!(venue.clients[..2].iter().all(|client| client.lockstep.rollbacks >= 20));
    assert_eq!(venue.clients.iter().map(|client| client.sounds).collect::<Vec<_>>(), [20; 3]);
}

#[test]
fn only_confirmed_ticks_save() {
    let mut venue = party(&endless(), &[QUICK, QUICK]);
    let saved = |venue: &Venue| run(venue, 0).saves().load::<Presses>().unwrap().0;
    tap(&mut venue, 0);
    venue.wait(20);
    assert_eq!((shown(&venue, 0).ships[seat(&venue, 0)].presses, saved(&venue)), (1, 0));
    venue.clients[0].cut();
    venue.wait(2_000);
    assert_eq!((shown(&venue, 0).ships[seat(&venue, 0)].presses, saved(&venue)), (0, 0));
    tap(&mut venue, 0);
    venue.wait(500);
    assert_eq!(saved(&venue), 1);
}

#[test]
fn a_player_cannot_make_anothers_input_or_send_them_away() {
    let mut venue = party(&endless(), &[QUICK, QUICK]);
    let (cheat, victim) = (seat(&venue, 0), seat(&venue, 1));
    queue(&mut venue, 0, Event::stick(victim as u8, Vec2::X));
    queue(&mut venue, 0, Event::Presence { player: victim as u8, is_present: false });
    queue(&mut venue, 0, Event::Press { player: 0, action: 200 });
    venue.wait(1_000);
    let Motes { ships, ticks, .. } = shown(&venue, 1);
    assert!(ships[cheat].at.x > 100.0);
    assert_eq!((ships[victim].at, ships[victim].ticks_present), (Vec2::ZERO, *ticks));
}

#[test]
fn the_rest_play_on_when_one_is_hidden_or_leaves_and_whoever_goes_holds_nothing() {
    let mut venue = party(&endless(), &[QUICK, QUICK, SLOW]);
    let (hidden, before) = (seat(&venue, 1), shown(&venue, 0).ticks);
    queue(&mut venue, 1, Event::stick(0, Vec2::X * 0.1));
    venue.wait(100);
    venue.clients[1].hidden_until = u64::MAX;
    venue.clients[2].session.leave();
    venue.wait(200);
    venue.clients[2].gone_until = u64::MAX;
    venue.wait(5_000);
    let left = shown(&venue, 0).ships[hidden];
    venue.wait(4_700);
    let now = shown(&venue, 0);
    assert!((595..=605).contains(&(now.ticks - before)), "{}", now.ticks - before);
    assert!(left.at.x > 0.0);
    assert_eq!((now.ships[hidden].at, now.ships[hidden].ticks_present), (left.at, left.ticks_present));
}

#[test]
fn a_reload_a_hidden_tab_and_a_late_arrival_catch_up_within_seconds_by_a_snapshot() {
    let cartridge = small::cartridge(3_500_000, 3600);
    let mut venue = party(&cartridge, &[SLOW, SLOW]);
    venue.clients[1].hidden_until = venue.now + 60_000;
    venue.wait(60_000);
    for round in 0..3 {
        match round {
            0 => assert!(!venue.clients[1].is_present()),
            1 => venue.clients[1].reload(venue.now),
            _ => venue.clients.push(idle_client(&cartridge, 2, SLOW)),
        }
        let client = venue.clients.len() - 1;
        assert!(venue.wait_for(4_500, |venue| venue.clients[client].is_present()).is_some(), "{round}");
        assert_eq!(venue.clients[client].lockstep.snapshots, 1, "{round}");
        venue.wait(3_000);
    }
    assert_eq!((end(&venue, 0), &venue.closings[..]), (None, &[][..]));
}

#[test]
fn the_run_waits_while_everybody_reloads_and_goes_on_from_the_rooms_log() {
    let mut venue = party(&endless(), &[QUICK, QUICK]);
    tap(&mut venue, 1);
    venue.wait(30_000);
    let (before, presser) = (shown(&venue, 0).ticks, seat(&venue, 1));
    venue.clients.iter_mut().for_each(|client| client.reload(venue.now + 60_000));
    venue.wait(62_000);
    assert!(venue.clients.iter().all(Client::is_present));
    assert_eq!(shown(&venue, 0).ships[presser].presses, 1);
    assert!((before..before + 8 * 60).contains(&shown(&venue, 0).ticks));
}

#[test]
fn a_split_is_told_to_all_within_two_seconds_and_one_recording_shows_it() {
    let cartridge = endless();
    let mut venue = party(&cartridge, &[QUICK, SLOW]);
    venue.clients[1].run.as_mut().unwrap().game_mut::<Timed>().game.ships[3].presses = 9;
    venue.wait(2_000);
    assert!(matches!(end(&venue, 0), Some(End::Split(_))) && end(&venue, 1) == end(&venue, 0));
    let diverges = |client| {
        let mut replay = Run::new(&cartridge, Start::new(0));
        replay.replay(run(&venue, client).recording()).unwrap();
        replay.steps(u32::MAX);
        replay.diverged_by().is_some()
    };
    assert_eq!([0, 1].map(diverges), [false, true]);
}

#[test]
fn two_who_press_start_at_once_begin_one_run_and_nobody_can_restart_it() {
    let mut venue = party(&small::cartridge(0, 10), &[QUICK, QUICK]);
    let number =
        |venue: &Venue| venue.clients[0].session.party.course.as_ref().map(|it| (it.number, it.seed));
    venue.clients[1].session.party.start(Some(5));
    venue.wait(9_000);
    assert_eq!((number(&venue).unwrap().0, end(&venue, 0)), (1, Some(End::Over)));
    venue.clients.iter_mut().for_each(|client| client.session.party.start(Some(7)));
    venue.wait(3_000);
    assert_eq!(number(&venue), Some((2, 7)));
    assert!(venue.clients.iter().all(Client::is_present));
}

#[test]
fn a_full_room_refuses_until_a_seat_has_lapsed() {
    let cartridge = endless();
    let mut venue = party(&cartridge, &[QUICK, QUICK, QUICK]);
    venue.clients.push(idle_client(&cartridge, 3, QUICK));
    venue.wait(200);
    assert_eq!(venue.closings[0], Reason::Full);
    venue.clients[2].reload(u64::MAX);
    assert!(venue.wait_for(120_000, |venue| venue.clients[3].is_present()).is_some());
}

#[test]
fn a_host_that_restarts_keeps_the_seats_and_says_that_the_run_is_lost() {
    let mut venue = party(&endless(), &[QUICK, QUICK]);
    let stored = venue.room.snapshot();
    tap(&mut venue, 0);
    venue.wait(2_000);
    assert_eq!(venue.room.snapshot(), stored, "playing would cost a write");
    // This very room, as version 2 stored it.
    venue.room = PartyRoom::restore(include_bytes!("fixtures/room-2.bin")).unwrap();
    venue.clients[1].cut();
    venue.wait(3_000);
    assert_eq!([0, 1].map(|client| end(&venue, client)), [Some(End::Lost); 2]);
    venue.clients[0].session.party.start(None);
    venue.wait(3_000);
    assert!(venue.clients.iter().all(|client| client.is_present() && client.session.party.is_in_run()));
}

#[test]
fn a_run_that_nobody_plays_ends_and_its_room_goes() {
    let mut venue = party(&endless(), &[SLOW, SLOW]);
    venue.clients.iter_mut().for_each(|client| client.reload(u64::MAX));
    venue.wait(4 * 60_000);
    assert!(venue.room.beat_at().is_some());
    venue.wait(2 * 60_000);
    assert!(venue.room.beat_at().is_none() && !venue.room.is_gone());
    venue.wait(20 * 60_000);
    assert!(venue.room.is_gone());
}
