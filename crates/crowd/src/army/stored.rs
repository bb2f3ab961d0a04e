//! What an army has beyond its crowd, as bytes.

use super::Army;
use super::camps::Camp;
use crate::bytes::{Pull, Put, ensure};
use crate::flow::Field;
use crate::order::Order;

// None of this is a stable interface: a game stores an army through `hotarubi::Restore`. Each call is as a crowd's.
#[doc(hidden)]
impl<T: Copy> Army<T> {
    pub fn store_bodies(&self, out: &mut Vec<u8>) {
        self.crowd.store_bodies(out);
        out.put([self.tick, self.steps_of_squeezing]);
        out.put_list(&self.wall_slots.generations);
        out.put_list(&self.wall_slots.free);
        let orders = &self.orders;
        out.put_count(orders.used);
        for group in 0..orders.used {
            out.put(orders.of_groups[group].to_bits());
            out.put(u8::from(orders.are_new[group]));
            orders.camps[group].store(out);
        }
        out.put_count(self.fields.len());
        self.fields.iter().for_each(|field| field.store_bytes(out));
    }

    pub fn restore_bodies(&mut self, from: &mut &[u8]) -> Option<()> {
        self.crowd.restore_bodies(from)?;
        [self.tick, self.steps_of_squeezing] = from.pull()?;
        let walls = self.crowd.walls.all.len();
        from.pull_list(&mut self.wall_slots.generations, walls)?;
        ensure(self.wall_slots.generations.len() == walls)?;
        from.pull_indices(&mut self.wall_slots.free, walls)?;
        let orders = &mut self.orders;
        orders.clear();
        orders.used = from.pull_count(orders.of_groups.len())?;
        for group in 0..orders.used {
            orders.of_groups[group] = Order::from_bits(from.pull()?).filter(Order::is_valid)?;
            orders.are_new[group] = from.pull_flag()?;
            orders.has_news |= orders.are_new[group];
            orders.camps[group] = Camp::read(from)?;
        }
        let fields = from.pull_count(256)?;
        for number in 0..fields {
            if number == self.fields.len() {
                self.fields.push(Field::blank());
            }
            self.fields[number].restore_bytes(from)?;
        }
        self.fields.truncate(fields);
        Some(())
    }

    pub fn data_columns_mut(&mut self) -> impl Iterator<Item = (&mut Vec<T>, usize)> {
        self.crowd.data_columns_mut()
    }

    pub fn discard(&mut self) {
        self.crowd.discard();
        self.clear();
    }
}
