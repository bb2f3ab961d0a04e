//! How often programs win the arcade's games, beside what each game is tuned for. These are measurements and no
//! tests: a better bot should move a figure, and break nothing.

use clap::{Parser, ValueEnum};
use duel::rules::Move;
use hotarubi_core::{Outcome, Run, Start, ticks};
use std::ops::RangeInclusive;
use std::thread;

const SEEDS: u64 = 20;
/// A duel is quick to play, so it gets more.
const DUEL_SEEDS: u64 = 100;
/// A siege is slow to play, and has four kinds of tower to try.
const ONE_TOWER_SEEDS: u64 = 6;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Game {
    Breakout,
    Duel,
    Siege,
    Stg,
    Survivor,
}

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench balance", about = "How often programs win the arcade's games")]
struct Options {
    /// Only these games
    games: Vec<Game>,
    /// Print a line of JSON for each figure
    #[arg(long)]
    json: bool,
}

fn main() {
    let options = Options::parse();
    let table = Table { as_json: options.json };
    for game in Game::value_variants() {
        if options.games.is_empty() || options.games.contains(game) {
            match game {
                Game::Breakout => breakout(table),
                Game::Duel => duel(table),
                Game::Siege => siege(table),
                Game::Stg => stg(table),
                Game::Survivor => survivor(table),
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Table {
    as_json: bool,
}

impl Table {
    fn row(self, name: &str, unit: &str, value: usize, aim: RangeInclusive<usize>) {
        let (is_on_aim, (least, most)) = (aim.contains(&value), aim.into_inner());
        if self.as_json {
            let row = serde_json::json!({
                "name": name, "value": value, "unit": unit, "aim": [least, most], "is_on_aim": is_on_aim,
            });
            println!("{row}");
        } else {
            let mark = if is_on_aim { "" } else { "  OFF" };
            println!("{name:<36}{value:>7} {unit:<14}aim {least} to {most}{mark}");
        }
    }

    fn wins(self, name: &str, are_won: impl ExactSizeIterator<Item = bool>, aim: RangeInclusive<usize>) {
        let unit = format!("wins of {}", are_won.len());
        self.row(name, &unit, are_won.filter(|&is_won| is_won).count(), aim);
    }

    fn median_seconds(self, name: &str, seconds: impl Iterator<Item = f32>, aim: RangeInclusive<usize>) {
        let mut seconds: Vec<_> = seconds.map(|length| length.round() as usize).collect();
        seconds.sort();
        self.row(name, "s, median", seconds.get(seconds.len() / 2).copied().unwrap_or(0), aim);
    }
}

/// Plays seeds from 1, on every core. The results are in no useful order.
fn play_seeds<T: Send>(count: u64, play: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let (threads, play) = (thread::available_parallelism().map_or(1, usize::from), &play);
    thread::scope(|scope| {
        let share =
            |first| scope.spawn(move || (first..=count).step_by(threads).map(play).collect::<Vec<_>>());
        let shares: Vec<_> = (1..=threads as u64).map(share).collect();
        shares.into_iter().flat_map(|share| share.join().expect("a game panicked")).collect()
    })
}

fn breakout(table: Table) {
    let are_won = play_seeds(SEEDS, |seed| {
        let mut run = Run::new(&breakout::cartridge(), Start::new(seed).bot());
        run.steps(ticks(900.0));
        run.outcome() == Outcome::Won
    });
    table.wins("breakout", are_won.into_iter(), 10..=20);
}

fn duel(table: Table) {
    use duel::balance::{PACES, beats_level_below, beats_nonstop};
    let row = |name: String, aim, is_won: &(dyn Fn(u64) -> bool + Sync)| {
        table.wins(&name, play_seeds(DUEL_SEEDS, is_won).into_iter(), aim);
    };
    let levels = ["easy", "normal", "hard"];
    for level in 1..levels.len() {
        let name = format!("duel-{}-against-{}", levels[level], levels[level - 1]);
        row(name, 80..=100, &|seed| beats_level_below(level, seed));
    }
    for every in PACES {
        let name = format!("duel-normal-against-guard-every-{every}");
        row(name, 80..=100, &|seed| beats_nonstop(1, Move::Guard, every, seed));
    }
    for (level, aim) in [0..=10, 10..=80, 80..=100].into_iter().enumerate() {
        let name = format!("duel-{}-against-fire", levels[level]);
        row(name, aim, &|seed| beats_nonstop(level, Move::Fire, 100, seed));
    }
}

fn siege(table: Table) {
    use siege::balance::{TOWERS, play};
    for mode in ["normal", "small"] {
        let runs = play_seeds(SEEDS, |seed| play(Start::new(seed).mode(mode).bot(), None));
        table.wins(&format!("siege-{mode}"), runs.iter().map(|run| run.outcome == Outcome::Won), 8..=15);
        let wins = runs.iter().filter(|run| run.outcome == Outcome::Won);
        table.median_seconds(
            &format!("siege-{mode}-win"),
            wins.map(|run| run.ticks as f32 * hotarubi_core::DT),
            420..=780,
        );
    }
    // Unattended, or one that outlasts a night would wait at dawn for ever.
    let nights = play_seeds(SEEDS, |seed| play(Start::new(seed).unattended(), None).night);
    table.row(
        "siege-doing-nothing",
        "nights at most",
        nights.into_iter().max().map_or(0, usize::from),
        1..=2,
    );
    for (only, tower) in TOWERS.iter().enumerate() {
        let runs = play_seeds(ONE_TOWER_SEEDS, |seed| play(Start::new(seed).bot(), Some(only)));
        table.wins(&format!("siege-only-{tower}"), runs.iter().map(|run| run.outcome == Outcome::Won), 0..=0);
    }
}

fn stg(table: Table) {
    let aims = [(15..=20, 15..=40), (1..=20, 15..=90), (1..=20, 15..=90)];
    for (mode, (wins, seconds)) in stg::cartridge().modes().zip(aims) {
        let runs = play_seeds(SEEDS, |seed| stg::balance::by_bot(mode, seed));
        table.wins(&format!("stg-{mode}"), runs.iter().map(|run| run.is_won), wins);
        let fights = runs.iter().filter(|run| run.is_won).filter_map(|run| run.fight);
        table.median_seconds(&format!("stg-{mode}-boss"), fights, seconds);
    }
    let runs = play_seeds(SEEDS, stg::balance::standing_still);
    table.wins("stg-standing-still", runs.iter().map(|run| run.is_won), 0..=2);
}

fn survivor(table: Table) {
    let runs = play_seeds(SEEDS, |seed| survivor::balance::play(Start::new(seed).bot()));
    table.wins("survivor", runs.iter().map(|run| run.outcome == Outcome::Won), 8..=15);
    let fights = runs.iter().filter(|run| run.outcome == Outcome::Won).map(|run| run.fight);
    table.median_seconds("survivor-titan", fights, 45..=75);
    let long_runs = || runs.iter().filter(|run| run.fight > 0.0);
    let alive = long_runs().map(|run| run.fewest_alive).min().unwrap_or(0);
    table.row("survivor-fifth-minute-alive", "at the least", alive, 10_001..=100_000);
    let in_view = long_runs().map(|run| run.mean_in_view).min().unwrap_or(0);
    table.row("survivor-fifth-minute-in-view", "at the least", in_view, 5_000..=100_000);
}
