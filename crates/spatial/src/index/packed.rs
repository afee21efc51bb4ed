//! A grid's items, sorted by cell into flat arrays.
//!
//! An item is filed once, under the cell of its top left corner, at the finest level where it
//! reaches no further than the next cell. Each level has cells four times as wide as the one
//! before, and a table of buckets that wraps around on both axes, so the world has no edge. A
//! row of buckets is one run of items, which is tested four at a time.

use std::hint::black_box;

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles, uvec2, vec4};

use super::items::{NOWHERE, reserve_total};
use crate::Rect;

const NONE: u32 = u32::MAX;
/// Enough for one cell to span all 2^23 of the finest.
const LEVELS: usize = 13;
const LANES: usize = 4;
/// The number of the cell at the origin.
const ORIGIN: f32 = 4_194_304.0;
/// A table is at least 4 by 4, so that a cell's neighbours are different buckets.
const MIN_BITS: u32 = 2;
/// Matches are gathered in batches without branching: which items match cannot be predicted.
const BATCH: usize = 64;
const EARLY_ROWS: usize = 12;

#[derive(Clone, Copy, Debug, Default)]
struct Level {
    shift: u32,
    width_bits: u32,
    mask: UVec2,
    first_bucket: u32,
    items: u32,
}

impl Level {
    #[inline]
    fn row(&self, y: u32) -> u32 {
        self.first_bucket + ((y & self.mask.y) << self.width_bits)
    }

    #[inline]
    fn bucket(&self, finest: UVec2) -> u32 {
        self.row(finest.y >> self.shift) + ((finest.x >> self.shift) & self.mask.x)
    }

    fn buckets(&self) -> u32 {
        (self.mask.x + 1) * (self.mask.y + 1)
    }
}

/// All that a search reads of an item, side by side: its time goes to cache misses.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// Left and top, and right and bottom negated, so that one comparison tests all four.
    sides: [f32; 4],
    slot: u32,
    bucket: u32,
}

const FLIP: Vec4 = vec4(1.0, 1.0, -1.0, -1.0);

impl Entry {
    const HOLE: Self = Self { sides: [f32::NAN; 4], slot: NONE, bucket: NONE };

    #[inline]
    fn set_bounds(&mut self, bounds: Rect) {
        self.sides = (sides(bounds) * FLIP).to_array();
    }

    #[inline]
    fn bounds(&self) -> Rect {
        let [left, top, right, bottom] = self.sides;
        Rect::from_min_max(Vec2::new(left, top), Vec2::new(-right, -bottom))
    }
}

/// The most that an entry's sides can be if it touches an area.
#[derive(Clone, Copy)]
struct Probe(Vec4);

impl Probe {
    #[inline]
    fn new(area: Rect) -> Self {
        Self(sides(area).zwxy() * FLIP)
    }

    #[inline]
    fn touches(self, entry: &Entry) -> bool {
        Vec4::from_array(entry.sides).cmple(self.0).all()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Packed {
    cell_size: f32,
    scale: f32,
    levels: [Level; LEVELS],
    /// One more than the coarsest level in use.
    depth: usize,
    bounds: Rect,
    /// Where each bucket's items begin in the sorted arrays.
    starts: Vec<u32>,
    /// The sorted items, padded for the last lanes.
    entries: Vec<Entry>,
    /// Where each slot is in the sorted arrays.
    places: Vec<u32>,
    /// For each slot while sorting: its cell and level, then its bucket.
    homes: Vec<UVec2>,
}

#[inline]
fn sides(rect: Rect) -> Vec4 {
    vec4(rect.min.x, rect.min.y, rect.max.x, rect.max.y)
}

/// The finest cells of both corners. All that searches rely on is that a greater coordinate
/// never gives a lesser cell.
#[inline]
fn corner_cells(rect: Rect, scale: f32) -> (UVec2, UVec2) {
    // Adding 2^23 leaves the rounded number in the low bits; the bias makes that round down.
    let scaled =
        (sides(rect) * scale - 0.499).clamp(Vec4::splat(-ORIGIN), Vec4::splat(ORIGIN - 1.0));
    let [left, top, right, bottom] =
        (scaled + 3.0 * ORIGIN).to_array().map(|x| x.to_bits() & 0x7f_ffff);
    (uvec2(left, top), uvec2(right, bottom))
}

#[inline]
fn level_of(min: UVec2, max: UVec2) -> usize {
    let mut level = 0_u32;
    while ((max >> (2 * level)) - (min >> (2 * level))).max_element() > 1 {
        level += 1;
    }
    level as usize
}

fn bits_for(count: u32) -> u32 {
    count.next_power_of_two().ilog2()
}

impl Packed {
    pub(super) fn new(cell_size: f32) -> Self {
        let cell_size = if cell_size > 0.0 { cell_size.clamp(1e-6, 1e9) } else { 1.0 };
        Self {
            cell_size,
            scale: 1.0 / cell_size,
            levels: [Level::default(); LEVELS],
            depth: 0,
            bounds: Rect::NOTHING,
            starts: Vec::new(),
            entries: Vec::new(),
            places: Vec::new(),
            homes: Vec::new(),
        }
    }

    pub(super) fn cell_size(&self) -> f32 {
        self.cell_size
    }

    pub(super) fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(super) fn reserve(&mut self, slots: usize) {
        reserve_total(&mut self.starts, 4 * slots + (LEVELS << (2 * MIN_BITS)) + 1);
        reserve_total(&mut self.homes, slots);
        reserve_total(&mut self.places, slots);
        reserve_total(&mut self.entries, slots + LANES);
    }

    /// The cell that an item with these valid bounds is filed under.
    pub(super) fn cell_around(&self, bounds: Rect) -> Rect {
        let (min, max) = corner_cells(bounds, self.scale);
        let shift = 2 * level_of(min, max) as u32;
        let corner = (min >> shift << shift).as_vec2() - ORIGIN;
        let size = Vec2::splat((1 << shift) as f32 * self.cell_size);
        Rect::from_min_size(corner * self.cell_size, size)
    }

    /// Sorts every slot with valid bounds into its bucket.
    pub(super) fn fill(&mut self, bounds: &[Rect]) {
        let counts = self.survey(bounds);
        let buckets = self.size_tables(counts);
        let total = counts.iter().sum::<u32>() as usize;

        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        let starts = &mut self.starts[..];
        for home in &mut self.homes {
            home.x = match self.levels.get((home.y >> 24) as usize) {
                Some(level) => level.bucket(uvec2(home.x, home.y & 0xff_ffff)),
                None => continue,
            };
            let count = &mut starts[home.x as usize];
            home.y = *count;
            *count += 1;
        }
        let mut sum = 0;
        for start in starts.iter_mut() {
            sum += std::mem::replace(start, sum);
        }

        self.entries.resize(total + LANES, Entry::HOLE);
        self.places.resize(bounds.len(), NONE);
        // Two short loops keep more cache misses in flight than one long one.
        for (home, place) in self.homes.iter().zip(&mut self.places) {
            *place = starts.get(home.x as usize).map_or(NONE, |start| start + home.y);
        }
        let entries = &mut self.entries[..];
        for ((slot, &rect), (home, &place)) in
            (0..).zip(bounds).zip(self.homes.iter().zip(&self.places))
        {
            if let Some(entry) = entries.get_mut(place as usize) {
                entry.set_bounds(rect);
                (entry.slot, entry.bucket) = (slot, home.x);
            }
        }
    }

    /// Notes each slot's cell and level, and the bounds of all; counts the items of each level.
    fn survey(&mut self, bounds: &[Rect]) -> [u32; LEVELS] {
        let mut counts = [0; LEVELS];
        let (mut finest, mut low, mut high) = (0, Vec4::INFINITY, Vec4::NEG_INFINITY);
        let scale = self.scale;
        self.homes.resize(bounds.len(), UVec2::ZERO);
        for (home, &rect) in self.homes.iter_mut().zip(bounds) {
            if !rect.is_valid() {
                *home = UVec2::splat(NONE);
                continue;
            }
            (low, high) = (low.min(sides(rect)), high.max(sides(rect)));
            let (min, max) = corner_cells(rect, scale);
            *home = min;
            if (max.x - min.x) | (max.y - min.y) <= 1 {
                finest += 1;
            } else {
                let level = level_of(min, max);
                counts[level] += 1;
                home.y |= (level as u32) << 24;
            }
        }
        counts[0] = finest;
        self.bounds = Rect::from_min_max(Vec2::new(low.x, low.y), Vec2::new(high.z, high.w));
        counts
    }

    /// Gives each level up to four buckets an item, in the shape of the world; returns their sum.
    fn size_tables(&mut self, counts: [u32; LEVELS]) -> usize {
        let (min, max) = corner_cells(self.bounds, self.scale);
        self.depth = counts.iter().rposition(|&items| items > 0).map_or(0, |last| last + 1);
        let mut first_bucket = 0;
        for ((shift, level), items) in (0..).step_by(2).zip(&mut self.levels).zip(counts) {
            *level = Level { shift, ..Level::default() };
            if items == 0 {
                continue;
            }
            let span = (max >> shift) - (min >> shift) + 1;
            let mut bits = span.map(|cells| bits_for(cells).max(MIN_BITS));
            while bits.element_sum() > bits_for(2 * items).max(2 * MIN_BITS) {
                bits -= if bits.x > bits.y { UVec2::X } else { UVec2::Y };
            }
            let mask = bits.map(|bits| (1 << bits) - 1);
            *level = Level { shift, width_bits: bits.x, mask, first_bucket, items };
            first_bucket += level.buckets();
        }
        first_bucket as usize
    }

    fn place(&self, slot: u32) -> Option<usize> {
        self.places.get(slot as usize).filter(|&&place| place != NONE).map(|&place| place as usize)
    }

    /// Changes a slot's bounds if that leaves it in its bucket.
    pub(super) fn update_in_place(&mut self, slot: u32, bounds: Rect) -> bool {
        let Some(at) = self.place(slot).filter(|_| bounds.is_valid()) else { return false };
        let (min, max) = corner_cells(bounds, self.scale);
        let level = &self.levels[level_of(min, max)];
        let stays = level.items > 0 && level.bucket(min) == self.entries[at].bucket;
        if stays {
            self.entries[at].set_bounds(bounds);
            self.bounds = self.bounds.union(bounds);
        }
        stays
    }

    /// Leaves a hole where the slot was, if it is here.
    pub(super) fn remove(&mut self, slot: u32) {
        if let Some(at) = self.place(slot) {
            self.entries[at].set_bounds(NOWHERE);
            self.places[slot as usize] = NONE;
        }
    }

    /// Tests the sorted items `from..to` in groups of four, giving each group's first place and
    /// a bit for each match. There is always one group, since a test is cheaper than a branch.
    #[inline(always)]
    fn scan(&self, from: u32, to: u32, probe: &Probe, mut group: impl FnMut(usize, u32)) {
        let (mut at, to) = (from as usize, to as usize);
        loop {
            let lanes = self.entries[at..at + LANES].iter().enumerate();
            let touching =
                lanes.fold(0, |bits, (lane, it)| bits | u32::from(probe.touches(it)) << lane);
            group(at, touching & ((1 << (to - at).min(LANES)) - 1));
            at += LANES;
            if at >= to {
                return;
            }
        }
    }

    #[inline]
    pub(super) fn search(&self, area: Rect, visit: &mut impl FnMut(u32)) {
        self.search_levels(&self.levels[..self.depth], area, visit);
    }

    fn search_levels(&self, levels: &[Level], area: Rect, visit: &mut impl FnMut(u32)) {
        if !area.is_valid() {
            return;
        }
        let (min, max) = corner_cells(area, self.scale);
        let probe = Probe::new(area);
        let (mut batch, mut count) = ([0; BATCH + LANES], 0);
        for level in levels.iter().filter(|level| level.items > 0) {
            // Items reach one cell past their own, so the search starts one cell early.
            let first = (min >> level.shift).saturating_sub(UVec2::ONE);
            let cells = ((max >> level.shift) - first).min(level.mask) + 1;
            let (width, left) = (level.mask.x + 1, first.x & level.mask.x);
            let right = left + cells.x;
            for (left, right) in [(left, right.min(width)), (0, right.saturating_sub(width))] {
                if left == right {
                    continue;
                }
                let start = |x: u32, y: u32| self.starts[(level.row(y) + x) as usize];
                let rows = first.y..first.y + cells.y;
                // Asking for all rows at once overlaps their cache misses.
                for y in rows.clone().take(EARLY_ROWS) {
                    let first = start(left, y) as usize;
                    black_box(self.entries[first].slot ^ self.entries[first + LANES - 1].slot);
                }
                for y in rows {
                    self.scan(start(left, y), start(right, y), &probe, |at, matches| {
                        for (lane, entry) in self.entries[at..at + LANES].iter().enumerate() {
                            batch[count] = entry.slot;
                            count += (matches >> lane & 1) as usize;
                        }
                        if count >= BATCH {
                            batch[..std::mem::take(&mut count)]
                                .iter()
                                .for_each(|&slot| visit(slot));
                        }
                    });
                }
            }
        }
        batch[..count].iter().for_each(|&slot| visit(slot));
    }

    pub(super) fn pairs(&self, visit: &mut impl FnMut(u32, u32)) {
        for (depth, level) in self.levels.iter().enumerate().filter(|(_, level)| level.items > 0) {
            let start = |bucket: u32| self.starts[(level.first_bucket + bucket) as usize] as usize;
            let items = start(0)..start(level.buckets());
            self.pairs_within(level, items.clone(), visit);
            if depth > 0 {
                for at in items {
                    let visit = &mut |other: u32| visit(self.entries[at].slot, other);
                    self.search_levels(&self.levels[..depth], self.entries[at].bounds(), visit);
                }
            }
        }
    }

    /// Tests each item against the rest of its cell, the cell to its right and the three below.
    fn pairs_within(
        &self,
        level: &Level,
        items: std::ops::Range<usize>,
        visit: &mut impl FnMut(u32, u32),
    ) {
        let starts = &self.starts[level.first_bucket as usize..];
        let start = |bucket: u32| starts[bucket as usize];
        let (last_column, last_bucket) = (level.mask.x, level.buckets() - 1);
        let (mut batch, mut count) = ([(0, 0, 0); BATCH], 0);
        let mut flush = |batch: &[(u32, u32, u32)]| {
            for &(item, group, mut matches) in batch {
                while matches != 0 {
                    let other = group + matches.trailing_zeros();
                    visit(self.entries[item as usize].slot, self.entries[other as usize].slot);
                    matches &= matches - 1;
                }
            }
        };
        for at in items {
            let probe = Probe::new(self.entries[at].bounds());
            let mut note = |group: usize, matches: u32| {
                batch[count] = (at as u32, group as u32, matches);
                count += usize::from(matches != 0);
                if count == BATCH {
                    flush(&batch[..std::mem::take(&mut count)]);
                }
            };
            let bucket = self.entries[at].bucket - level.first_bucket;
            let (x, below) = (bucket & last_column, (bucket + last_column + 1) & last_bucket);
            if x != 0 && x != last_column {
                self.scan(at as u32 + 1, start(bucket + 2), &probe, &mut note);
                self.scan(start(below - 1), start(below + 2), &probe, &mut note);
                continue;
            }
            let beside = |bucket: u32, step: u32| bucket - x + ((x + step) & last_column);
            self.scan(at as u32 + 1, start(bucket + 1), &probe, &mut note);
            for other in [beside(bucket, 1), beside(below, last_column), below, beside(below, 1)] {
                self.scan(start(other), start(other + 1), &probe, &mut note);
            }
        }
        flush(&batch[..count]);
    }
}
