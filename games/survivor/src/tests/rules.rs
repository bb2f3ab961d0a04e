use super::*;
use crate::elites::Act;
use crate::gems::{Gems, MAX_GEMS};
use crate::player::Player;
use crate::survivor::Phase;
use crate::upgrades::{CARDS, Choice, Ranks};

#[test]
fn an_enemy_exactly_on_the_player_hurts_once_and_makes_no_nan() {
    let mut run = stage();
    let dummies = [0; 3].map(|_| dummy(&mut run, Kind::Grunt, Vec2::ZERO, 1000.0));
    run.steps(1);
    assert_near(run.trauma(), 0.15);
    steps_alone(&mut run, 30, &dummies);
    assert_eq!(game(&run).player.health, 92.0);
    game(&run).crowd.for_each(|enemy| assert!(Vec2::from(enemy.position()).is_finite()));
}

#[test]
fn a_full_field_of_gems_loses_no_experience() {
    let (mut gems, mut rng) = (Gems::new(), Rng::new(1));
    (1..=5000).for_each(|value| gems.drop_gem(rng.direction() * 900.0, value));
    assert_eq!((gems.gems.len(), gems.gems.iter().map(|gem| gem.value).sum()), (MAX_GEMS, 5000 * 5001 / 2));
}

#[test]
fn the_magnet_draws_in_near_gems_only() {
    let mut run = stage();
    [110.0, 120.0].into_iter().for_each(|x| game_mut(&mut run).combat.gems.drop_gem(vec2(x, 0.0), 7));
    steps_alone(&mut run, 40, &[]);
    assert_eq!((game(&run).player.experience, game(&run).combat.gems.gems.len()), (7.0, 1));
}

#[test]
fn levels_take_100_then_a_quarter_more_each() {
    let mut player = Player { experience: 100.0 + 125.0 + 156.0, ..Player::new() };
    assert_eq!([player.level_up(), player.level_up(), player.level_up()], [true, true, false]);
    player.experience += 0.25;
    assert!(player.level_up());
}

fn levelled(start: Start) -> (Run, Choice) {
    let mut run = Run::new(&crate::cartridge(), start);
    run.steps(30);
    game_mut(&mut run).player.experience = 100.0;
    run.steps(1);
    assert!(run.sounds().contains(&Sound::LEVEL_UP));
    let Phase::Choosing(choice) = game(&run).phase else { panic!("there is no choice") };
    (run, choice)
}

#[test]
fn a_level_pauses_until_a_choice_and_ignores_a_key_already_on_its_way() {
    let (mut run, choice) = levelled(Start::new(1));
    run.tap(Action::CONFIRM);
    run.steps(600);
    assert_eq!(game(&run).waves.clock(), 31);
    game(&run).crowd.for_each(|enemy| assert_eq!(enemy.position(), enemy.previous()));
    run.tap(Action::RIGHT);
    run.tap(Action::CONFIRM);
    run.steps(2);
    assert_eq!(choice.offers.map(|upgrade| game(&run).player.ranks.of(upgrade)), [0, 1, 0]);
    assert_eq!(game(&run).waves.clock(), 32);
}

#[test]
fn a_run_with_no_one_at_it_takes_the_first_offer() {
    let (mut run, choice) = levelled(Start::new(1).unattended());
    run.steps(1);
    assert_eq!(choice.offers.map(|upgrade| game(&run).player.ranks.of(upgrade)), [1, 0, 0]);
}

#[test]
fn offers_differ_and_never_pass_the_last_rank() {
    let (mut ranks, mut rng) = (Ranks::default(), Rng::new(3));
    for _ in 0..40 {
        let [first, second, third] = ranks.offer(&mut rng);
        assert!(first != second && second != third && first != third);
        assert!(ranks.of(first) < first.card().ranks.into());
        ranks.raise(first);
    }
    assert!(CARDS.iter().enumerate().all(|(index, card)| card.upgrade as usize == index));
}

fn titan_at(distance: f32) -> (Run, Handle) {
    let mut run = stage();
    let Survivor { elites, crowd, .. } = game_mut(&mut run);
    elites.spawn(crowd, Kind::Titan, vec2(distance, 0.0), 1.0);
    let titan = elites.titan.unwrap();
    (run, titan)
}

fn act(run: &Run) -> Act {
    game(run).elites.elites.iter().next().unwrap().act
}

#[test]
fn the_titan_telegraphs_a_dash_at_a_distant_player() {
    let (mut run, titan) = titan_at(740.0);
    steps_alone(&mut run, 120 + 60, &[titan]);
    let Act::Aim { heading } = act(&run) else { panic!("{:?}", act(&run)) };
    assert!(heading.x < -0.99);
    steps_alone(&mut run, 15, &[titan]);
    assert_eq!(act(&run), Act::Dash { heading });
}

#[test]
fn the_titan_fires_a_16_way_ring_at_a_near_player() {
    let (mut run, titan) = titan_at(350.0);
    steps_alone(&mut run, 120 + 20, &[titan]);
    assert_eq!(game(&run).elites.shots.len(), 16);
}

#[test]
fn killing_the_titan_wins() {
    let (mut run, titan) = titan_at(150.0);
    game_mut(&mut run).crowd.get_mut(titan).unwrap().data_mut().health = 1.0;
    run.steps(180);
    assert_eq!(run.outcome(), Outcome::Won);
}

#[test]
fn horde_mode_keeps_100_000_alive_around_an_invulnerable_player_who_can_zoom() {
    let mut run = Run::new(&crate::cartridge(), Start::new(1).mode("horde"));
    let (zoom, orbit) = (*game(&run).zoom, game(&run).wielder().blade_orbit());
    game_mut(&mut run).crowd.for_each_mut(|mut enemy| {
        if enemy.slot() < 20 {
            enemy.teleport([0.0, 0.0]);
        }
    });
    run.press(crate::ZOOM_IN);
    for _ in 0..40 {
        run.steps(1);
        assert_eq!((game(&run).crowd.len(), game(&run).player.health), (100_000, 100.0));
    }
    assert!(game(&run).combat.kills > 0 && *game(&run).zoom > 2.0 * zoom);
    assert_near(game(&run).wielder().blade_orbit() * *game(&run).zoom, orbit * zoom);
}

#[test]
fn full_health_reads_as_full_after_a_heart() {
    let mut run = stage();
    game_mut(&mut run).player.take(crate::upgrades::Upgrade::Heart);
    let mut frame = run.frame();
    run.draw(&mut frame, 1.0);
    assert!(frame.list().texts().any(|text| text == "120/120"));
}

#[test]
fn the_kills_of_a_horde_that_is_left_are_counted_and_its_buttons_start_no_stick() {
    use hotarubi_shell::{Catalog, DeviceEvent, Launch, PointerPhase, Shell, System};
    let launch = Launch { mode: Some("horde".into()), seed: Some(1), ..Launch::default() };
    let catalog = Catalog { games: vec![crate::cartridge()], lobby: None };
    let mut shell =
        Shell::new(catalog, launch, System::default(), Box::new(std::collections::BTreeMap::new()));
    shell.resize(vec2(960.0, 540.0));
    let plus = crate::hud::zoom_buttons(vec2(960.0, 540.0))[0].center;
    let mut frames = 0;
    while frames < 4 || game(shell.run()).combat.kills == 0 {
        frames += 1;
        shell.advance(f64::from(frames) / 10.0);
        if frames >= 2 {
            let (phase, at) =
                if frames == 2 { (PointerPhase::Down, plus) } else { (PointerPhase::Move, plus + 20.0) };
            shell.handle(DeviceEvent::Pointer { finger: Some(1), phase, at });
        }
    }
    let horde = game(shell.run());
    assert!(*horde.zoom > 0.16 && *horde.player.at == Vec2::ZERO);
    let kills = horde.combat.kills;
    shell.start_mode(false);
    assert_eq!(game(shell.run()).career_so_far().kills, kills);
}
