//! Timers, timelines, tweens and easings.

use crate::checks::{assert_near, shapes};
use crate::probe::*;
use hotarubi_core::prelude::*;

#[test]
fn a_repeating_timer_never_drifts() {
    let mut timer = Timer::every(0.4);
    assert!((1..=216_000).all(|tick| timer.step() == (tick % 24 == 0)));
}

#[test]
fn a_timer_fires_once_and_no_sooner_than_the_next_tick() {
    for (seconds, tick) in [(0.1, 6), (0.0, 1), (-1.0, 1), (f32::NAN, 1)] {
        let mut timer = Timer::after(seconds);
        assert_eq!((timer.is_running(), timer.progress()), (true, 0.0));
        assert_eq!((1..100).filter(|_| timer.step()).collect::<Vec<_>>(), [tick]);
        assert_eq!((timer.is_running(), timer.progress()), (false, 1.0));
    }
    assert!(!Timer::default().step());
}

#[test]
fn a_timeline_gives_each_cue_once_on_its_tick() {
    let mut timeline = Timeline::new(&[(0.0, 'a'), (1.0, 'b'), (1.0, 'c'), (300.0, 'd')]);
    assert_eq!(timeline.current(), None);
    let cues: Vec<_> = (1..=20_000).flat_map(|tick| timeline.step().map(move |&cue| (tick, cue))).collect();
    assert_eq!(cues, [(1, 'a'), (60, 'b'), (60, 'c'), (18_000, 'd')]);
    assert_eq!((timeline.current(), timeline.elapsed()), (Some(&'d'), 20_000));
}

#[test]
#[should_panic(expected = "must be in order of time")]
fn cues_out_of_order_are_refused() {
    Timeline::new(&[(2.0, ()), (1.0, ())]);
}

/// Penner's equations at a quarter, a half and three quarters.
const EASES: [(Ease, [f32; 3]); 14] = [
    (Ease::Linear, [0.25, 0.5, 0.75]),
    (Ease::InQuad, [0.0625, 0.25, 0.5625]),
    (Ease::OutQuad, [0.4375, 0.75, 0.9375]),
    (Ease::InOutQuad, [0.125, 0.5, 0.875]),
    (Ease::InCubic, [0.0156, 0.125, 0.4219]),
    (Ease::OutCubic, [0.5781, 0.875, 0.9844]),
    (Ease::InOutCubic, [0.0625, 0.5, 0.9375]),
    (Ease::InOutSine, [0.1464, 0.5, 0.8536]),
    (Ease::InExpo, [0.0055, 0.0312, 0.1768]),
    (Ease::OutExpo, [0.8232, 0.9688, 0.9945]),
    (Ease::InBack, [-0.0641, -0.0877, 0.1826]),
    (Ease::OutBack, [0.8174, 1.0877, 1.0641]),
    (Ease::OutElastic, [0.9116, 1.0156, 1.0055]),
    (Ease::OutBounce, [0.4727, 0.7656, 0.9727]),
];

#[test]
fn every_ease_has_its_usual_curve_exact_ends_and_no_jump() {
    for (ease, values) in EASES {
        [0.25, 0.5, 0.75]
            .into_iter()
            .zip(values)
            .for_each(|(at, value)| assert_near(ease.apply(at), value, 1e-4));
        assert_eq!([-1.0, 0.0, 1.0, 2.0].map(|at| ease.apply(at)), [0.0, 0.0, 1.0, 1.0]);
        let at = |step: u16| ease.apply(f32::from(step) / 10_000.0);
        assert!((0..10_000).all(|step| (at(step + 1) - at(step)).abs() < 0.002), "{ease:?}");
    }
}

#[test]
fn a_tween_is_read_on_ticks_and_between_them() {
    type State = (Tween<Vec2>, Vec<(f32, bool)>);
    let update = |(tween, log): &mut State, tick: &mut Tick| {
        if tick.count() == 1 {
            *tween = Tween::new(Vec2::ZERO, vec2(160.0, 16.0), 4.0 * DT, Ease::InQuad, tick);
        }
        log.push((tween.value(tick).x, tween.is_done(tick)));
    };
    let draw = |state: &State, frame: &mut Frame| _ = frame.circle(frame.now(state.0), 1.0, WHITE);
    let mut run = start(&stage(Config::new("tween"), update, draw));
    run.steps(3);
    assert_eq!(shapes(picture(&run, 0.5).list())[0].center, [22.5, 2.25]);
    run.steps(3);
    let expected = [(0.0, false), (10.0, false), (40.0, false), (90.0, false), (160.0, true), (160.0, true)];
    assert_eq!(run.game::<Stage<State>>().state.1, expected);
}

#[test]
fn a_tween_of_no_length_ends_at_once_on_its_end_value() {
    let update = |ended: &mut Vec<(Color, bool)>, tick: &mut Tick| {
        let tweens = [0.0, -1.0, f32::NAN].map(|seconds| Tween::new(RED, SKY, seconds, Ease::OutBack, tick));
        ended.extend(tweens.map(|tween| (tween.value(tick), tween.is_done(tick))));
    };
    let mut run = start(&stage(Config::new("tween"), update, |_, _| {}));
    run.step();
    assert_eq!(run.game::<Stage<Vec<(Color, bool)>>>().state, [(SKY, true); 3]);
}

#[test]
fn numbers_and_times_read_as_players_expect() {
    assert_eq!(
        [0, 999, 1000, 100_000, 1_002_003].map(|it| commas(it).to_string()),
        ["0", "999", "1,000", "100,000", "1,002,003"]
    );
    assert_eq!(format!("{} {:#} {}", minutes(59), minutes(14_730), minutes(216_000)), "0:00 4:05.50 60:00");
}

#[test]
fn a_metronome_keeps_a_true_rate_where_a_timer_keeps_whole_ticks() {
    for (seconds, beats, firings) in
        [(0.125, 480, 450), (0.004, 15_000, 3_600), (1.0 / 3.0, 180, 180), (0.1, 600, 600)]
    {
        let (mut metronome, mut timer) = (hotarubi_core::Metronome::every(seconds), Timer::every(seconds));
        let minute = (0..3600).map(|_| (metronome.step(), u32::from(timer.step())));
        assert_eq!(minute.fold((0, 0), |sum, tick| (sum.0 + tick.0, sum.1 + tick.1)), (beats, firings));
    }
}
