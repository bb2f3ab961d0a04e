use hotarubi_crowd::{Crowd, FlowField};

use crate::scene::{brawl, siege};

/// Large enough to be cut into several parts, the last of them ragged.
const AGENTS: usize = 13_003;

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let play = |uses_threads: bool| {
        let (mut crowd, mut field) = (Crowd::new(AGENTS), FlowField::new([-1500.0; 2], [1500.0; 2], 64.0));
        if uses_threads {
            crowd.use_threads();
        }
        let among_walls = siege(&mut crowd, &mut field, AGENTS, 40);
        crowd.clear();
        (among_walls, brawl(&mut crowd, 3, 5_001))
    };
    let alone = play(false);
    for threads in [1, 2, 3, 7] {
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| play(true)), alone, "{threads} threads");
    }
}
