//! Two orders for a spatial hash's cells, on the same work: sort a packed horde by cell, then count each
//! agent's contacts. Only the key differs, and with it the runs of rows that make up a neighbourhood.

use std::ops::Range;

use anyhow::{Result, ensure};
use clap::value_parser;
use hotarubi_bench::{Horde, RADIUS};
use wide::{f32x4, i32x4};

use crate::report::{self, Row, milliseconds};

const CELL: f32 = 2.0 * RADIUS;
const PACKING_STEPS: u32 = 360;
const REPEATS: usize = 120;

#[derive(clap::Args)]
pub struct Options {
    /// How many agents
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000_000))]
    agents: u32,
}

pub fn run(options: &Options, as_json: bool) -> Result<()> {
    let mut horde = Horde::new(options.agents as usize);
    (0..PACKING_STEPS).for_each(|_| horde.step());
    let positions = horde.positions();
    let (mut by_rows, mut by_morton) = (Table::new(&positions), Table::new(&positions));
    let mut rows = ["row-order", "morton"].map(|name| Row::new(name, options.agents, Vec::new()));
    for _ in 0..REPEATS {
        let mut contacts = [0; 2];
        rows[0].samples.push(milliseconds(|| contacts[0] = by_rows.sort_and_count::<RowOrder>()));
        rows[1].samples.push(milliseconds(|| contacts[1] = by_morton.sort_and_count::<Morton>()));
        ensure!(contacts[0] == contacts[1], "the two orders found different contacts: {contacts:?}");
    }
    report::print(&rows, as_json);
    Ok(())
}

/// Numbers the cells of a table with `2^bits` keys.
trait Order {
    fn key(cell: [u32; 2], bits: u32) -> u32;

    /// Visits the keys of the nine cells around `cell`, in as few ranges as it can.
    fn around(cell: [u32; 2], bits: u32, visit: impl FnMut(Range<u32>));
}

struct RowOrder;

impl Order for RowOrder {
    #[inline]
    fn key([x, y]: [u32; 2], bits: u32) -> u32 {
        (y << (bits / 2)).wrapping_add(x) & ((1 << bits) - 1)
    }

    #[inline]
    fn around([x, y]: [u32; 2], bits: u32, mut visit: impl FnMut(Range<u32>)) {
        let size = 1 << bits;
        for y in [y.wrapping_sub(1), y, y.wrapping_add(1)] {
            let first = Self::key([x.wrapping_sub(1), y], bits);
            visit(first..size.min(first + 3));
            if first + 3 > size {
                visit(0..first + 3 - size);
            }
        }
    }
}

struct Morton;

impl Order for Morton {
    #[inline]
    fn key([x, y]: [u32; 2], bits: u32) -> u32 {
        (spread(x) | spread(y) << 1) & ((1 << bits) - 1)
    }

    /// Nine cells are one aligned square of four, one aligned pair and three single cells.
    #[inline]
    fn around([x, y]: [u32; 2], bits: u32, mut visit: impl FnMut(Range<u32>)) {
        let outer = |v: u32| (v & !1).wrapping_add(3 * (v & 1)).wrapping_sub(1);
        let (inner_x, inner_y) = (spread(x & !1), spread(y & !1) << 1);
        let (outer_x, outer_y) = (spread(outer(x)), spread(outer(y)) << 1);
        for (key, cells) in [
            (inner_x | inner_y, 4),
            (inner_x | outer_y, 2),
            (outer_x | inner_y, 1),
            (outer_x | inner_y | 2, 1),
            (outer_x | outer_y, 1),
        ] {
            let first = key & ((1 << bits) - 1);
            visit(first..first + cells);
        }
    }
}

/// Moves each of the low 16 bits to twice its place.
#[inline]
fn spread(value: u32) -> u32 {
    let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
    steps.into_iter().fold(value & 0xffff, |bits, (shift, mask)| (bits | bits << shift) & mask)
}

#[inline]
fn cell_of(x: f32, y: f32) -> [u32; 2] {
    [x, y].map(|coordinate| (coordinate / CELL).floor() as i32 as u32)
}

/// Agents that stay in the order of their last sort, as a crowd's do.
struct Table {
    bits: u32,
    /// The x and y columns, with four spare rows so that any run can be loaded whole.
    columns: [Vec<f32>; 2],
    spare: [Vec<f32>; 2],
    keys: Vec<u32>,
    starts: Vec<u32>,
}

impl Table {
    fn new(positions: &[[f32; 2]]) -> Self {
        let bits = (2 * positions.len()).max(16).next_power_of_two().ilog2();
        let columns =
            [0, 1].map(|axis| positions.iter().map(|p| p[axis]).chain([0.0; 4]).collect::<Vec<_>>());
        let (keys, starts) = (vec![0; positions.len()], vec![0; (1 << bits) + 2]);
        Self { bits, spare: columns.clone(), columns, keys, starts }
    }

    fn sort_and_count<O: Order>(&mut self) -> usize {
        self.sort::<O>();
        self.count_contacts::<O>()
    }

    fn sort<O: Order>(&mut self) {
        let [xs, ys] = &self.columns;
        self.starts.fill(0);
        for ((key, &x), &y) in self.keys.iter_mut().zip(xs).zip(ys) {
            *key = O::key(cell_of(x, y), self.bits);
            self.starts[*key as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for ((&key, &x), &y) in self.keys.iter().zip(xs).zip(ys) {
            let next = &mut self.starts[key as usize + 1];
            (self.spare[0][*next as usize], self.spare[1][*next as usize]) = (x, y);
            *next += 1;
        }
        std::mem::swap(&mut self.columns, &mut self.spare);
    }

    /// Counts each touching pair twice, and each agent once against itself.
    fn count_contacts<O: Order>(&self) -> usize {
        let [xs, ys] = &self.columns;
        let four = |column: &[f32], row: usize| f32x4::from_array(column[row..row + 4].try_into().unwrap());
        let mut contacts = 0;
        for (&x, &y) in xs[..self.keys.len()].iter().zip(ys) {
            O::around(cell_of(x, y), self.bits, |keys| {
                let (mut row, end) = (self.starts[keys.start as usize], self.starts[keys.end as usize]);
                // The first four are tested even in an empty run, which is cheaper than a branch.
                loop {
                    let (dx, dy) = (four(xs, row as usize) - x, four(ys, row as usize) - y);
                    let touching = (dx * dx + dy * dy).simd_lt(f32x4::splat(CELL * CELL));
                    let in_run = i32x4::from_array([0, 1, 2, 3]).simd_lt(i32x4::splat((end - row) as i32));
                    contacts += (touching.to_bitmask() & in_run.to_bitmask()).count_ones() as usize;
                    row += 4;
                    if row >= end {
                        break;
                    }
                }
            });
        }
        contacts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_orders_find_what_brute_force_finds() {
        let mut horde = Horde::new(500);
        (0..120).for_each(|_| horde.step());
        let points = horde.positions();
        let touch = |a: &[f32; 2], b: &[f32; 2]| {
            (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) < CELL * CELL
        };
        let expected: usize = points.iter().map(|a| points.iter().filter(|b| touch(a, b)).count()).sum();
        assert!(expected > 2 * points.len());
        assert_eq!(Table::new(&points).sort_and_count::<RowOrder>(), expected);
        assert_eq!(Table::new(&points).sort_and_count::<Morton>(), expected);
    }
}
