//! Visiting the entities that match a query.

use std::ops::Range;

use super::Query;
use crate::entity::Entities;
use crate::mask::{Mask, Slots, WORDS};

/// The entities that match a query, by index.
///
/// `for_each`, `fold`, `sum` and their like run as plain loops over slices, which the compiler
/// vectorises; a `for` loop takes the entities one at a time.
#[must_use = "a query does nothing until it is iterated"]
pub struct QueryIter<'w, Q: Query> {
    columns: Q::Columns<'w>,
    alive: &'w [Mask],
    page: usize,
    cursor: Q::Cursor<'w>,
    slots: Slots,
    /// The slot that the cursor stands at.
    at: usize,
}

engine_core::opaque_debug!([Q: Query] QueryIter<'_, Q>);

impl<'w, Q: Query> QueryIter<'w, Q> {
    #[inline]
    pub(crate) fn new(mut columns: Q::Columns<'w>, entities: &'w Entities) -> Self {
        let alive = &entities.alive[..];
        let mut matches = alive.first().copied().unwrap_or_default();
        let cursor = Q::open_page(&mut columns, 0, &mut matches);
        Self { columns, alive, page: 0, cursor, slots: matches.slots(), at: 0 }
    }
}

impl<'w, Q: Query> Iterator for QueryIter<'w, Q> {
    type Item = Q::Item<'w>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(slot) = self.slots.next() {
                let skip = slot - self.at;
                self.at = slot + 1;
                return Some(Q::next_item(&mut self.cursor, slot, skip));
            }
            let mut matches = *self.alive.get(self.page + 1)?;
            self.page += 1;
            self.cursor = Q::open_page(&mut self.columns, self.page, &mut matches);
            self.slots = matches.slots();
            self.at = 0;
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, mut sum: B, mut add: F) -> B {
        let Self { mut columns, alive, mut page, mut cursor, slots, mut at } = self;
        let mut matches = slots.rest();
        loop {
            sum = fold_page::<Q, B>(cursor, &matches, at, sum, &mut add);
            page += 1;
            let Some(next) = alive.get(page) else { return sum };
            matches = *next;
            cursor = Q::open_page(&mut columns, page, &mut matches);
            at = 0;
        }
    }
}

#[inline]
fn fold_page<'w, Q: Query, B>(
    mut cursor: Q::Cursor<'w>,
    matches: &Mask,
    mut at: usize,
    mut sum: B,
    add: &mut impl FnMut(B, Q::Item<'w>) -> B,
) -> B {
    let mut word = 0;
    while word < WORDS {
        let mut bits = matches.0[word];
        if bits == u64::MAX && at == word * 64 {
            let words = if matches.is_full() {
                WORDS
            } else {
                matches.0[word..].iter().take_while(|&&bits| bits == u64::MAX).count()
            };
            let run = at..at + words * 64;
            at = run.end;
            sum = fold_run::<Q, B>(&mut cursor, run, sum, add);
            word += words;
            continue;
        }
        while bits != 0 {
            let slot = word * 64 + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            sum = add(sum, Q::next_item(&mut cursor, slot, slot - at));
            at = slot + 1;
        }
        word += 1;
    }
    sum
}

/// Inlined into the walk over pages, this loop gets a test for overlapping columns that always
/// fails, and so never runs in its vectorised form.
#[inline(never)]
fn fold_run<'w, Q: Query, B>(
    cursor: &mut Q::Cursor<'w>,
    Range { start, end }: Range<usize>,
    mut sum: B,
    add: &mut impl FnMut(B, Q::Item<'w>) -> B,
) -> B {
    let mut run = Q::split_run(cursor, Run { start, end, full: true });
    for step in 0..end - start {
        sum = add(sum, Q::next_item(&mut run, start + step, 0));
    }
    sum
}

/// Slots of a page that lie side by side.
#[derive(Clone, Copy)]
pub struct Run {
    pub(super) start: usize,
    pub(super) end: usize,
    /// Whether each has a value. Then all columns' slices get the very length of the loop over
    /// them, which is what lets the compiler drop the bounds checks and vectorise it.
    pub(super) full: bool,
}

impl Run {
    #[inline]
    fn len(self, available: usize) -> usize {
        let len = self.end - self.start;
        if self.full { len } else { len.min(available) }
    }

    #[inline]
    pub(super) fn split<'w, T>(self, slice: &mut &'w [T]) -> &'w [T] {
        let run;
        (run, *slice) = slice.split_at(self.len(slice.len()));
        run
    }

    #[inline]
    pub(super) fn split_mut<'w, T>(self, slice: &mut &'w mut [T]) -> &'w mut [T] {
        let len = self.len(slice.len());
        let run;
        (run, *slice) = std::mem::take(slice).split_at_mut(len);
        run
    }
}
