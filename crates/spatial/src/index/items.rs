//! The items of an index, in slots that keys refer to.

use glam::Vec2;

use crate::Rect;

/// Names an item in the index that made it. A key is never valid again once its item is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemKey {
    slot: u32,
    serial: u64,
}

impl ItemKey {
    pub(super) fn slot(self) -> u32 {
        self.slot
    }
}

/// A value in an index.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item<T> {
    /// Moves or removes it.
    pub key: ItemKey,
    /// The area that it covers.
    pub bounds: Rect,
    /// What was inserted.
    pub value: T,
}

/// The bounds of a free slot, which no search matches.
pub(super) const NOWHERE: Rect = Rect::from_min_max(Vec2::NAN, Vec2::NAN);
const FREE: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub(super) struct Items<T> {
    pub(super) bounds: Vec<Rect>,
    values: Vec<T>,
    serials: Vec<u64>,
    free: Vec<u32>,
    next_serial: u64,
}

/// Makes room for `capacity` elements in all.
pub(super) fn reserve_total<T>(list: &mut Vec<T>, capacity: usize) {
    list.reserve(capacity.saturating_sub(list.len()));
}

impl<T: Copy> Items<T> {
    pub(super) const fn new() -> Self {
        Self {
            bounds: Vec::new(),
            values: Vec::new(),
            serials: Vec::new(),
            free: Vec::new(),
            next_serial: 0,
        }
    }

    pub(super) fn reserve(&mut self, capacity: usize) {
        reserve_total(&mut self.bounds, capacity);
        reserve_total(&mut self.values, capacity);
        reserve_total(&mut self.serials, capacity);
        reserve_total(&mut self.free, capacity);
    }

    pub(super) fn len(&self) -> usize {
        self.bounds.len() - self.free.len()
    }

    pub(super) fn insert(&mut self, bounds: Rect, value: T) -> ItemKey {
        let serial = self.next_serial;
        self.next_serial += 1;
        if let Some(slot) = self.free.pop() {
            let at = slot as usize;
            (self.bounds[at], self.values[at], self.serials[at]) = (bounds, value, serial);
            return ItemKey { slot, serial };
        }
        self.bounds.push(bounds);
        self.values.push(value);
        self.serials.push(serial);
        ItemKey { slot: self.bounds.len() as u32 - 1, serial }
    }

    pub(super) fn set_bounds(&mut self, key: ItemKey, bounds: Rect) -> bool {
        let exists = self.get(key).is_some();
        if exists {
            self.bounds[key.slot as usize] = bounds;
        }
        exists
    }

    pub(super) fn remove(&mut self, key: ItemKey) -> Option<T> {
        let item = self.get(key)?;
        self.bounds[key.slot as usize] = NOWHERE;
        self.serials[key.slot as usize] = FREE;
        self.free.push(key.slot);
        Some(item.value)
    }

    pub(super) fn replace(&mut self, items: impl IntoIterator<Item = (Rect, T)>) {
        self.free.clear();
        self.serials.clear();
        self.bounds.clear();
        self.values.clear();
        let mut columns = (std::mem::take(&mut self.bounds), std::mem::take(&mut self.values));
        columns.extend(items);
        (self.bounds, self.values) = columns;
        let first = self.next_serial;
        self.next_serial += self.bounds.len() as u64;
        self.serials.extend(first..self.next_serial);
    }

    pub(super) fn get(&self, key: ItemKey) -> Option<Item<T>> {
        (self.serials.get(key.slot as usize) == Some(&key.serial)).then(|| self.at(key.slot))
    }

    #[inline]
    pub(super) fn at(&self, slot: u32) -> Item<T> {
        let at = slot as usize;
        let key = ItemKey { slot, serial: self.serials[at] };
        Item { key, bounds: self.bounds[at], value: self.values[at] }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Item<T>> {
        let slots = 0..self.bounds.len() as u32;
        slots.map(|slot| self.at(slot)).filter(|item| item.key.serial != FREE)
    }
}
