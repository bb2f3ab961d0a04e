//! `Restore` for crowds, armies and their fields. The crowd's own crate knows their bytes, but not the game's data.

use super::restore::{Restore, StateReader, StateWriter};
use super::restore_plain::{filled, restore_as};
use hotarubi_crowd::{Army, Crowd, Field, FlowField, Handle, Layer, Order, Teams, Wall, WallId};

macro_rules! as_agents {
    ($($kind:ident)*) => {$(
        /// It must have the capacity of the one that was stored. One that is refused part of the way is left empty.
        impl<T: Restore + Copy> Restore for $kind<T> {
            fn store(&self, out: &mut StateWriter) {
                out.put_count(self.capacity());
                self.store_bodies(&mut out.bytes);
                for column in self.data_columns() {
                    column.iter().for_each(|data| data.store(out));
                }
            }

            fn restore(&mut self, from: &mut StateReader) {
                if u32::rebuild(from) != Some(self.capacity() as u32) {
                    from.refuse::<()>("a crowd of this capacity");
                    return;
                }
                let is_whole = self.restore_bodies(&mut from.rest).is_some()
                    && self.data_columns_mut().all(|(column, rows)| fill(column, rows, from).is_some());
                if !is_whole {
                    from.refuse::<()>(stringify!($kind));
                    self.discard();
                }
            }
        }
    )*};
}
as_agents!(Crowd Army);

/// Rows change at every step, so what is in one now says nothing of the agent that was stored.
fn fill<T: Restore>(column: &mut Vec<T>, rows: usize, from: &mut StateReader) -> Option<()> {
    for _ in 0..rows {
        column.push(T::rebuild(from)?);
    }
    Some(())
}

macro_rules! as_field {
    ($($kind:ident)*) => {$(
        impl Restore for $kind {
            fn store(&self, out: &mut StateWriter) {
                self.store_bytes(&mut out.bytes);
            }

            fn restore(&mut self, from: &mut StateReader) {
                if from.fault.is_none() && self.restore_bytes(&mut from.rest).is_none() {
                    from.refuse::<()>(stringify!($kind));
                }
            }

            fn rebuild(from: &mut StateReader) -> Option<Self> {
                filled(Self::blank(), from)
            }
        }
    )*};
}
as_field!(FlowField Field);

restore_as!(Handle, u64, |handle| handle.to_bits(), |bits| Some(Handle::from_bits(bits)));
restore_as!(WallId, u64, |id| id.to_bits(), |bits| Some(WallId::from_bits(bits)));
restore_as!(Wall, [u32; 8], Wall::to_bits, |bits| Some(Wall::from_bits(bits)));
restore_as!(Order, [u32; 3], Order::to_bits, Order::from_bits);
restore_as!(Layer, u8, |&layer| layer as u8, |index| Layer::ALL.get(usize::from(index)).copied());
restore_as!(Teams, u16, |teams| (0..16).map(|team| u16::from(teams.contains(team)) << team).sum(), |bits| {
    let members = (0..16).filter(|team| bits >> team & 1 == 1);
    Some(members.fold(!Teams::ALL, |teams, team| teams | Teams::only(team)))
});
