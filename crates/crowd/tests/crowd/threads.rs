use std::panic::catch_unwind;
use std::thread;

use hotarubi_crowd::{Agent, Crowd, FlowField, Threads};

use crate::scene::{DT, Random, brawl, siege};

/// Large enough to be cut into several parts, the last of them ragged.
const AGENTS: usize = 13_003;

fn play(prepare: impl FnOnce(&mut Crowd<u32>)) -> (u64, u64) {
    let (mut crowd, mut field) = (Crowd::new(AGENTS), FlowField::new([-1500.0; 2], [1500.0; 2], 64.0));
    prepare(&mut crowd);
    let among_walls = siege(&mut crowd, &mut field, AGENTS, 40);
    crowd.clear();
    (among_walls, brawl(&mut crowd, 3, 5_001))
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let alone = play(|_| {});
    for count in [0, 2, 7] {
        assert_eq!(play(|crowd| crowd.run_on(&Threads::new(count))), alone, "{count} threads");
    }
    for count in [1, 3] {
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        assert_eq!(pool.install(|| play(Crowd::use_threads)), alone, "{count} of rayon's");
    }
}

#[test]
fn two_crowds_may_step_on_the_same_threads_at_once() {
    let threads = Threads::new(3);
    let [first, second] = thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| play(|crowd| crowd.run_on(&threads)))).map(|run| run.join().unwrap())
    });
    assert_eq!([first, second], [play(|_| {}); 2]);
}

#[test]
fn giants_give_the_same_bits_on_threads_even_past_what_those_take_at_once() {
    for (agents, one_in) in [(9_001, 12), (18_001, 2)] {
        let play = |threads: &Threads| {
            let (mut crowd, mut random, mut bits) = (Crowd::new(agents), Random(2), Vec::new());
            crowd.run_on(threads);
            for number in 0..agents {
                let radius = if number % one_in == 0 { random.between(9.0, 16.0).round() } else { 7.0 };
                let agent = Agent::at(random.point(1_200.0)).radius(if number == 5 { 300.0 } else { radius });
                crowd.spawn(agent.mass(random.between(1.0, 9.0)), ()).unwrap();
            }
            (0..12).for_each(|_| assert!(crowd.step([0.0; 2], DT)));
            crowd.for_each(|agent| {
                bits.push([agent.position(), agent.velocity()].map(|pair| pair.map(f32::to_bits)))
            });
            bits
        };
        assert!(play(&Threads::new(3)) == play(&Threads::default()), "one in {one_in}");
    }
}

#[test]
fn a_panic_on_a_helper_reaches_the_caller() {
    let (threads, caller) = (Threads::new(2), thread::current().id());
    let work = |_: usize, _: &mut [()]| {
        assert!(thread::current().id() == caller, "the helper's own words");
        thread::yield_now();
    };
    // The caller may finish any one job before the helper wakes.
    let panic = catch_unwind(|| {
        loop {
            threads.fill(&mut [(); AGENTS], work);
        }
    });
    assert_eq!(
        panic.unwrap_err().downcast_ref::<String>().unwrap(),
        "on another thread: the helper's own words"
    );
}
