use super::*;

#[test]
fn a_release_is_a_ring_before_a_second_and_an_orb_from_then_on() {
    for (length, weapon) in
        [(0, Weapon::Ring), (13, Weapon::Ring), (59, Weapon::Ring), (60, Weapon::Orb), (600, Weapon::Orb)]
    {
        let mut run = empty();
        hold_fire(&mut run, length);
        run.steps(2);
        assert_eq!((shots(&run), state(&run).player.charge), (vec![weapon], 0), "{length}");
    }
}

#[test]
fn light_gathers_after_a_fifth_of_a_second() {
    let mut run = empty();
    run.press(FIRE);
    run.steps(11);
    assert_eq!(state(&run).player.gathered(), None);
    let plain = picture(&run).list().space.solids.len();
    run.step();
    assert!(picture(&run).list().space.solids.len() > plain);
    run.steps(48);
    assert_eq!((state(&run).player.gathered(), shots(&run)), (Some(1.0), vec![]));
}

#[test]
fn a_ring_is_spent_on_the_nearest_thing_that_it_hits() {
    let mut run = empty();
    send(&mut run, Kind::Invader, vec2(0.5, 0.0), 2.02);
    send(&mut run, Kind::Invader, Vec2::ZERO, 2.0);
    hold_fire(&mut run, 0);
    run.steps(40);
    let left: Vec<_> = game(&run).hazards.iter().map(|hazard| hazard.landing.x).collect();
    assert_eq!((left, shots(&run), run.score()), (vec![0.5], vec![], 100));
}

#[test]
fn a_meteor_takes_two_rings() {
    let mut run = empty();
    send(&mut run, Kind::Meteor, Vec2::ZERO, 2.0);
    for (left, score) in [(1, 0), (0, 200)] {
        hold_fire(&mut run, 0);
        run.steps(30);
        assert_eq!((count(&run, Kind::Meteor), run.score(), shots(&run)), (left, score, vec![]));
    }
}

#[test]
fn a_pillar_swallows_a_ring_and_stands() {
    let mut run = empty();
    send(&mut run, Kind::Pillar, vec2(0.5, -3.5), 2.0);
    send(&mut run, Kind::Invader, Vec2::ZERO, 2.5);
    hold_fire(&mut run, 0);
    run.steps(40);
    assert_eq!((count(&run, Kind::Pillar), count(&run, Kind::Invader), shots(&run)), (1, 1, vec![]));
}

#[test]
fn an_orb_destroys_all_on_its_line_and_flies_on_through_pillars() {
    let mut run = empty();
    send(&mut run, Kind::Invader, vec2(2.5, 0.0), 2.5);
    send(&mut run, Kind::Pillar, Vec2::ZERO, 3.0);
    send(&mut run, Kind::Meteor, Vec2::ZERO, 3.2);
    send(&mut run, Kind::Invader, vec2(0.0, -2.0), 3.2);
    send(&mut run, Kind::Invader, vec2(3.5, 0.0), 3.2);
    hold_fire(&mut run, 60);
    run.steps(50);
    assert_eq!([Kind::Invader, Kind::Meteor, Kind::Pillar].map(|kind| count(&run, kind)), [1, 0, 1]);
    assert_eq!((shots(&run), run.score()), (vec![Weapon::Orb], 400 + 500 + 1000 + 1500));
}

#[test]
fn thirty_rings_fly_at_once_and_a_miss_is_gone_in_time() {
    let mut run = empty();
    (0..40).for_each(|_| hold_fire(&mut run, 0));
    assert_eq!(shots(&run).len(), 30);
    run.steps(60);
    assert_eq!(shots(&run), []);
}
