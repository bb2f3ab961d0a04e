//! Every game can be gone back in.

use hotarubi_core::host::{History, Marks, Suspended};
use hotarubi_core::{Run, Saves, Start, ticks};

#[test]
fn every_mode_passes_the_restore_test_from_its_start_to_its_end() {
    for game in arcade::games() {
        for mode in crate::modes(&game) {
            // A large crowd's set-up is dear, so it is tested in glimpses.
            let (checked, skipped, last) = match (game.id(), mode) {
                _ if arcade::is_crowded(mode) => (2, 10, 14),
                ("survivor", _) => (5, 295, ticks(600.0)),
                ("siege", "last-small") => (5, 195, ticks(40.0)),
                ("siege", _) => (5, 95, ticks(80.0)),
                _ => (200, 100, ticks(100.0)),
            };
            let mut run = Run::new(&game, Start::new(2).mode(mode).bot());
            while !run.is_over() && run.ticks() < last {
                run.check_restore(checked).unwrap_or_else(|fault| panic!("{} {mode}: {fault}", game.id()));
                run.steps(skipped);
            }
        }
    }
}

#[test]
fn without_its_snapshot_a_bot_goes_on_as_it_would_have() {
    for game in arcade::games() {
        let (mut alone, mut resumed) = (Run::new(&game, Start::new(3).bot()), Run::new(&game, Start::new(0)));
        alone.steps(517);
        resumed
            .resume(Suspended::journal_of(&alone, Marks::default()), true, &Saves::new(), u32::MAX)
            .unwrap();
        alone.steps(600);
        resumed.steps(1_117);
        assert_eq!(resumed.recording(), alone.recording(), "{}", game.id());
    }
}

#[test]
fn a_seek_in_five_minutes_of_survivor_costs_at_most_600_ticks_and_64_mb() {
    let mut run = Run::new(&arcade::games()[0], Start::new(2).bot());
    let (mut history, mut most_bytes, mut sums) = (History::default(), 0, Vec::new());
    while !run.is_over() {
        run.step();
        history.note(&run);
        most_bytes = most_bytes.max(history.bytes());
        if run.ticks().is_multiple_of(4_999) {
            sums.push((run.ticks(), run.checksum()));
        }
    }
    let length = run.ticks();
    assert!(length > ticks(300.0), "the bot lasted only {length} ticks");
    run.replay(run.recording()).unwrap();
    let mut longest = 0;
    // The dearest tick to reach is the one just before each snapshot.
    let mut next = length;
    while next > 0 {
        history.approach(&mut run, next - 1);
        longest = longest.max(next - 1 - run.ticks());
        next = run.ticks();
    }
    println!(
        "{length} ticks: a seek costs at most {longest}, and the snapshots took at most {most_bytes} bytes"
    );
    assert!(longest <= 600 && most_bytes <= 64_000_000);
    for (target, checksum) in sums {
        history.approach(&mut run, target);
        run.steps(target - run.ticks());
        assert_eq!((run.checksum(), run.diverged_by()), (checksum, None));
    }
}
