//! Many slices in one array, which come and go without allocating.

use std::ops::Range;

pub(crate) struct Arena {
    /// Sorted, and never touching.
    holes: Vec<Range<usize>>,
    /// What was written since this was last taken.
    pub(crate) changed: Range<usize>,
}

impl Arena {
    pub(crate) fn new() -> Self {
        Self { holes: Vec::with_capacity(2048), changed: 0..0 }
    }

    pub(crate) fn has_room<T>(&self, items: &Vec<T>, count: usize) -> bool {
        items.capacity() - items.len() >= count || self.holes.iter().any(|hole| hole.len() >= count)
    }

    pub(crate) fn insert<T>(
        &mut self,
        items: &mut Vec<T>,
        values: impl ExactSizeIterator<Item = T>,
    ) -> Range<usize> {
        let count = values.len();
        if count == 0 {
            return 0..0;
        }
        let start = match self.holes.iter().position(|hole| hole.len() >= count) {
            Some(index) => {
                let start = self.holes[index].start;
                self.holes[index].start += count;
                if self.holes[index].is_empty() {
                    self.holes.remove(index);
                }
                items[start..].iter_mut().zip(values).for_each(|(item, value)| *item = value);
                start
            }
            None => {
                items.extend(values);
                items.len() - count
            }
        };
        let range = start..start + count;
        self.changed = if self.changed.is_empty() {
            range.clone()
        } else {
            self.changed.start.min(range.start)..self.changed.end.max(range.end)
        };
        range
    }

    /// The items stay as they are until something is inserted over them.
    pub(crate) fn remove(&mut self, mut range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        let index = self.holes.partition_point(|hole| hole.start < range.start);
        if self.holes.get(index).is_some_and(|next| next.start == range.end) {
            range.end = self.holes.remove(index).end;
        }
        match self.holes[..index].last_mut() {
            Some(before) if before.end == range.start => before.end = range.end,
            _ => self.holes.insert(index, range),
        }
    }
}
