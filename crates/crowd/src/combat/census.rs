//! Every agent of an army, awake or not, packed team by team into grids of their own.
//!
//! A search for enemies then never reads a friend, which is what makes the index slow at it.

use std::ops::Range;

use wide::{f32x4, i32x4};

use crate::crowd::Crowd;
use crate::lanes::{LANES, PADDING, largest, load};
use crate::store::{DEAD, Store};
use crate::tag::Tag;
use crate::teams::TEAMS;

/// Each team has a band for its usual agents and one for its large ones, which would widen every search.
const BANDS: usize = 2 * TEAMS as usize;
/// In the army's common radii.
const LARGE: f32 = 3.0;
/// A line of cells costs a search as much as a dozen agents, and a column nothing. So cells are tall and thin.
const AGENTS_A_SQUARE: f32 = 4.0;
const COLUMNS_A_SQUARE: f32 = 4.0;
/// The rows that are looked at to tell a band's bulk from its strays.
const SAMPLES: usize = 32;
/// Marks a place as a row of the sleepers' store.
pub(super) const ASLEEP: u32 = 1 << 31;

/// A grid over the bulk of its agents. Those beyond it are in its outermost cells.
#[derive(Clone, Default)]
pub(super) struct Band {
    pub team: u8,
    pub entries: Range<usize>,
    /// The box around its agents' centres, and the largest of their radii.
    pub min: [f32; 2],
    pub max: [f32; 2],
    pub radius: f32,
    origin: [f32; 2],
    /// Columns and lines a pixel.
    scale: [f32; 2],
    /// The last column and line.
    last: [f32; 2],
    width: usize,
    first_key: usize,
}

impl Band {
    /// The column or line of a coordinate.
    #[inline(always)]
    pub fn cell(&self, axis: usize, at: f32) -> usize {
        let cell = (at - self.origin[axis]) * self.scale[axis];
        let cell = if cell > 0.0 { cell } else { 0.0 };
        // Through `i32`, whose conversion is one instruction.
        (if cell < self.last[axis] { cell } else { self.last[axis] }) as i32 as usize
    }

    /// As `cell`, for two heights and then two places across.
    #[inline(always)]
    pub fn cells_of(&self, edges: [f32; 4]) -> [usize; 4] {
        let spread = |[x, y]: [f32; 2]| f32x4::from([y, y, x, x]);
        let cells = (f32x4::from(edges) - spread(self.origin)) * spread(self.scale);
        cells
            .fast_max(f32x4::ZERO)
            .fast_min(spread(self.last))
            .fast_trunc_int()
            .to_array()
            .map(|cell| cell as usize)
    }

    /// No agent in a line is above the first or below the second.
    #[inline(always)]
    pub fn edges_of(&self, line: usize) -> [f32; 2] {
        let height = 1.0 / self.scale[1];
        let (top, slack) =
            (self.origin[1] + line as i32 as f32 * height, 1e-3 * height + 1e-6 * self.origin[1].abs());
        [
            if line == 0 { self.min[1] } else { top - slack },
            if line as i32 as f32 == self.last[1] { self.max[1] } else { top + height + slack },
        ]
    }

    /// As `cell`, for four points.
    #[inline(always)]
    fn keys(&self, x: f32x4, y: f32x4) -> i32x4 {
        let cells = |axis: usize, at: f32x4| {
            let cell = (at - self.origin[axis]) * self.scale[axis];
            cell.fast_max(f32x4::ZERO).fast_min(f32x4::splat(self.last[axis])).fast_trunc_int()
        };
        cells(1, y) * i32x4::splat(self.width as i32) + cells(0, x) + i32x4::splat(self.first_key as i32)
    }

    /// Lays a grid over a box, with no more cells than `count` and a few.
    fn lay_out(&mut self, [min, max]: [[f32; 2]; 2], count: usize, first_key: usize) -> usize {
        let size = [0, 1].map(|axis| f64::from(max[axis] - min[axis]).max(f64::from(self.radius)));
        let side = (size[0] * size[1] * f64::from(AGENTS_A_SQUARE) / count as f64).sqrt();
        let lines = ((size[1] / side) as usize).clamp(1, count.div_ceil(4));
        let columns =
            ((size[0] / side * f64::from(COLUMNS_A_SQUARE)) as usize).clamp(1, (count / lines).min(1 << 20));
        self.origin = min;
        self.scale = [(columns as f64 / size[0]) as f32, (lines as f64 / size[1]) as f32];
        self.last = [(columns - 1) as f32, (lines - 1) as f32];
        self.width = columns;
        self.first_key = first_key;
        first_key + columns * lines
    }
}

pub(crate) struct Census {
    pub(super) bands: Vec<Band>,
    /// By entry.
    pub(super) x: Vec<f32>,
    pub(super) y: Vec<f32>,
    pub(super) radius: Vec<f32>,
    /// A row, perhaps with `ASLEEP`.
    pub(super) places: Vec<u32>,
    /// The entries with key `k` are `starts[k]..starts[k + 1]`.
    starts: Vec<u32>,
    /// Each live agent's, in the order of the rows.
    keys: Vec<u32>,
}

impl Census {
    pub fn new(capacity: usize) -> Self {
        let column = || vec![0.0; capacity + PADDING];
        Self {
            bands: Vec::with_capacity(BANDS),
            x: column(),
            y: column(),
            radius: column(),
            places: vec![0; capacity],
            starts: vec![0; capacity + 2],
            keys: vec![0; capacity + LANES],
        }
    }

    /// The entries in a line of a band whose centres may lie from `left` to `right`.
    #[inline(always)]
    pub(super) fn run(&self, band: &Band, line: usize, left: f32, right: f32) -> Range<usize> {
        self.run_of_columns(band, line, band.cell(0, left), band.cell(0, right))
    }

    #[inline(always)]
    pub(super) fn run_of_columns(&self, band: &Band, line: usize, left: usize, right: usize) -> Range<usize> {
        let first = band.first_key + line * band.width;
        self.starts[first + left] as usize..self.starts[first + right + 1] as usize
    }

    pub(super) fn take<T: Copy>(&mut self, crowd: &Crowd<T>) {
        let sleepers = crowd.sleepers.as_ref().map(|sleepers| &sleepers.store.roster.sizes);
        let large = LARGE * crowd.store.roster.sizes.common_radius(sleepers);
        let mut bands: [Band; BANDS] =
            std::array::from_fn(|band| Band { team: (band / 2) as u8, ..Band::default() });

        // The greatest of x, y, -x, -y and the radius.
        let (mut extremes, mut counts) = ([[f32x4::splat(f32::MIN); 5]; BANDS], [0; BANDS]);
        for_each_few(crowd, large, |few| {
            let Few { band, x, y, radius, .. } = few;
            for (most, figures) in extremes[band].iter_mut().zip([x, y, -x, -y, radius]) {
                *most = most.fast_max(figures);
            }
            counts[band] += few.count;
        });
        let (mut keys, mut entries) = (0, 0);
        for (number, band) in bands.iter_mut().enumerate().filter(|&(number, _)| counts[number] > 0) {
            let [right, bottom, left, top, radius] = extremes[number].map(largest);
            band.min = [-left, -top];
            band.max = [right, bottom];
            band.radius = radius;
            band.entries = entries..entries + counts[number];
            entries = band.entries.end;
            keys = band.lay_out(bulk(crowd, large, number, band), counts[number], keys);
        }

        // Counted two places on, so that placing each key's entries leaves its end where the next one's start belongs.
        let (starts, keys_of_rows) = (&mut self.starts[..keys + 2], &mut self.keys[..]);
        starts.fill(0);
        let mut agents = 0;
        for_each_few(crowd, large, |few| {
            let keys: [u32; LANES] = bytemuck::cast(bands[few.band].keys(few.x, few.y));
            keys_of_rows[agents..agents + LANES].copy_from_slice(&keys);
            agents += few.count;
        });
        let keys = &keys_of_rows[..agents];
        keys.iter().for_each(|&key| starts[key as usize + 2] += 1);
        let mut sum = 0;
        for start in &mut *starts {
            sum += *start;
            *start = sum;
        }
        let (places, mut keys) = (&mut self.places[..agents], keys.iter());
        for (Store { roster, flags, .. }, _) in crowd.tiers() {
            let rows = (if roster.is_asleep { ASLEEP } else { 0 }..).zip(flags);
            for ((place, _), &key) in rows.filter(|(_, flags)| *flags & DEAD == 0).zip(&mut keys) {
                let next = &mut starts[key as usize + 1];
                places[*next as usize] = place;
                *next += 1;
            }
        }
        let awake = &crowd.store.columns;
        let (xs, ys, radii) = (&awake.x[..], &awake.y[..awake.x.len()], &awake.radius[..awake.x.len()]);
        let entries = self.x.iter_mut().zip(&mut self.y).zip(&mut self.radius);
        for (&place, ((x, y), radius)) in places.iter().zip(entries) {
            let row = place as usize;
            [*x, *y, *radius] = if row < xs.len() {
                [xs[row], ys[row], radii[row]]
            } else {
                let (c, row) = (&super::store_of(crowd, place).columns, (place & !ASLEEP) as usize);
                [c.x[row], c.y[row], c.radius[row]]
            };
        }
        self.bands.clear();
        self.bands.extend(bands.into_iter().filter(|band| !band.entries.is_empty()));
    }
}

/// Four agents of one band, or one agent four times.
struct Few {
    band: usize,
    count: usize,
    x: f32x4,
    y: f32x4,
    radius: f32x4,
}

#[inline(always)]
fn band_of<T>(store: &Store<T>, row: usize, large: f32) -> usize {
    (2 * usize::from(store.roster.tags[row].team()) + usize::from(store.columns.radius[row] > large)) % BANDS
}

/// Visits every live agent, in the order of the rows. Neighbours are mostly of one band.
#[inline(always)]
fn for_each_few<T: Copy>(crowd: &Crowd<T>, large: f32, mut visit: impl FnMut(Few)) {
    for (store, _) in crowd.tiers() {
        let c = &store.columns;
        for (first, flags) in (0..).step_by(LANES).zip(store.flags.chunks(LANES)) {
            let tags: i32x4 =
                bytemuck::pod_read_unaligned(bytemuck::cast_slice(&store.roster.tags[first..first + LANES]));
            let (teams, radius) = (tags & i32x4::splat(Tag::TEAM as i32), load(&c.radius, first));
            let are_alike = teams.simd_eq(i32x4::splat(teams.to_array()[0])).all()
                && radius.simd_le(f32x4::splat(large)).all();
            if are_alike && flags == [0; LANES] {
                visit(Few {
                    band: band_of(store, first, large),
                    count: LANES,
                    x: load(&c.x, first),
                    y: load(&c.y, first),
                    radius,
                });
                continue;
            }
            for (row, _) in (first..).zip(flags).filter(|(_, flags)| *flags & DEAD == 0) {
                let one = |column: &[f32]| f32x4::splat(column[row]);
                visit(Few {
                    band: band_of(store, row, large),
                    count: 1,
                    x: one(&c.x),
                    y: one(&c.y),
                    radius: one(&c.radius),
                });
            }
        }
    }
}

/// A band's box, less any part that only a few strays are in. One agent far away would otherwise put all the rest in one cell.
fn bulk<T: Copy>(crowd: &Crowd<T>, large: f32, number: usize, band: &Band) -> [[f32; 2]; 2] {
    let (mut samples, mut count) = ([[0.0; 2 * SAMPLES]; 2], 0);
    // Odd, so that two teams that take turns are both met.
    let stride = (band.entries.len() / SAMPLES).max(crowd.len() / (32 * SAMPLES)) | 1;
    for (store, _) in crowd.tiers() {
        for row in (0..store.rows()).step_by(stride) {
            if band_of(store, row, large) == number && store.flags[row] & DEAD == 0 && count < 2 * SAMPLES {
                [samples[0][count], samples[1][count]] = [store.columns.x[row], store.columns.y[row]];
                count += 1;
            }
        }
    }
    let [mut min, mut max] = [band.min, band.max];
    for axis in (0..2).filter(|_| count >= SAMPLES / 2) {
        let samples = &mut samples[axis][..count];
        samples.sort_unstable_by(f32::total_cmp);
        let (low, high) = (samples[1], samples[count - 2]);
        min[axis] = min[axis].max(low - (high - low));
        max[axis] = max[axis].min(high + (high - low));
    }
    [min, max]
}
