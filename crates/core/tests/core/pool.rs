use crate::checks::seeded;
use hotarubi_core::{Checksum, Pool};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_pool_agrees_with_a_list(capacity in 0..8usize, steps in prop::collection::vec((0..4, 0..64usize), 0..64)) {
        // Every id ever handed out, with its item while that lives.
        let (mut pool, mut model) = (Pool::new(capacity), Vec::<(_, Option<usize>)>::new());
        for (step, number) in steps {
            match step {
                0 | 1 => {
                    let has_room = model.iter().filter(|entry| entry.1.is_some()).count() < capacity;
                    let id = pool.add(number);
                    prop_assert_eq!(id.is_some(), has_room);
                    model.extend(id.map(|id| (id, Some(number))));
                }
                2 => {
                    if let Some((id, item)) = model.get_mut(number % 16) {
                        prop_assert_eq!(pool.remove(*id), item.take());
                    }
                }
                _ => {
                    pool.iter_mut().for_each(|item| *item += 1);
                    pool.retain(|item| *item % 3 != 0);
                    model.iter_mut().for_each(|(_, item)| *item = item.map(|it| it + 1).filter(|it| it % 3 != 0));
                }
            }
            for (id, item) in &mut model {
                prop_assert_eq!(pool.get(*id), item.as_ref());
                prop_assert_eq!(pool.get_mut(*id), item.as_mut());
            }
            let live = model.iter().filter(|entry| entry.1.is_some()).count();
            prop_assert_eq!((pool.len(), pool.iter().count()), (live, live));
            prop_assert_eq!((pool.is_empty(), pool.is_full()), (live == 0, live == capacity));
        }
    }
}

#[test]
fn a_reset_pool_is_a_new_one() {
    let (mut used, mut new) = (Pool::new(4), Pool::new(4));
    let first = used.add(1u32).unwrap();
    used.add(2);
    used.remove(first);
    used.clear();
    assert_eq!(used.add(3), new.add(3));
    assert_eq!(used.checksum(0), new.checksum(0));
}

#[test]
fn each_item_comes_with_the_id_that_names_it() {
    let mut pool = Pool::new(3);
    let [first, second, third] = [1, 2, 3].map(|item| pool.add(item).unwrap());
    pool.remove(first);
    pool.remove(second);
    let fourth = pool.add(4).unwrap();
    pool.entries_mut().for_each(|(id, item)| *item *= if id == third { 10 } else { 1 });
    assert_eq!(Vec::from_iter(pool.entries()), [(fourth, &4), (third, &30)]);
}
