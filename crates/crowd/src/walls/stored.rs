//! Walls as bytes. Their lists are stored too, since the order in each depends on what has come and gone.

use super::shape::Wall;
use super::table::{EMPTY, Link, MAX_WALLS, SIDE, Walls};
use crate::bytes::{Pull, Put, ensure};
use crate::stored::SIZES;

/// Runs of cells are looked over this many at a time.
const BLOCK: usize = 16;

pub(crate) fn put_walls(out: &mut Vec<u8>, walls: &[Wall]) {
    out.put_count(walls.len());
    walls.iter().for_each(|wall| out.put(wall.to_bits()));
}

pub(crate) fn pull_walls(from: &mut &[u8], walls: &mut Vec<Wall>, most: usize) -> Option<()> {
    walls.clear();
    for _ in 0..from.pull_count(most)? {
        walls.push(Some(Wall::from_bits(from.pull()?)).filter(Wall::is_valid)?);
    }
    Some(())
}

/// How many at the start are equal to the first.
fn run_length(lists: &[u32]) -> usize {
    let is_alike = |block: &&[u32; BLOCK]| block.iter().fold(true, |alike, &list| alike & (list == lists[0]));
    let whole = BLOCK * lists.as_chunks().0.iter().take_while(is_alike).count();
    whole + lists[whole..].iter().take_while(|&&list| list == lists[0]).count()
}

impl Walls {
    pub fn store(&self, out: &mut Vec<u8>) {
        out.put(self.usual_radius);
        put_walls(out, &self.all);
        if self.all.is_empty() {
            return;
        }
        out.put(self.digest);
        out.put(u8::from(self.may_trap_any));
        out.put_count(self.link_room);
        out.put_list(&self.links);
        let mut rest = &self.lists[..];
        while let Some(&list) = rest.first() {
            let length = run_length(rest);
            out.put([list, length as u32]);
            rest = &rest[length..];
        }
    }

    pub fn restore(&mut self, from: &mut &[u8]) -> Option<()> {
        self.clear();
        self.usual_radius = from.pull_figure(SIZES)?;
        pull_walls(from, &mut self.all, MAX_WALLS)?;
        if self.all.is_empty() {
            return Some(());
        }
        self.digest = from.pull()?;
        self.may_trap_any = from.pull_flag()?;
        self.link_room = from.pull_count(1 << 30)?;
        from.pull_list(&mut self.links, from.len() / size_of::<Link>())?;
        let links = self.links.len() as u32;
        ensure(links > 0 && self.links[0].rest == EMPTY)?;
        for (place, link) in (0..).zip(&self.links) {
            ensure((link.wall as usize) < self.all.len() && link.rest < place.max(1) && link.longer < links)?;
        }
        let cells = (SIDE * SIDE) as usize;
        while self.lists.len() < cells {
            let (list, length) = (from.pull::<u32>()?, from.pull_count(cells - self.lists.len())?);
            ensure(list < links)?;
            self.lists.resize(self.lists.len() + length, list);
        }
        Some(())
    }
}
