//! One type's components for a stretch of entity indexes.

use crate::Component;
use crate::entity::reserve_total;
use crate::mask::{Mask, PAGE};

/// Plain values are added this many at a time, so that most inserts are one store.
const STEP: usize = 32;

/// A type uses one of the two lists, by [`Component::PLAIN`]; the choice costs nothing at run
/// time. Either is indexed by slot and reaches at least to the highest slot that was used.
pub(crate) struct Page<T> {
    pub(crate) mask: Mask,
    /// Values with nothing to drop. A free slot holds a stale value, hidden by the mask.
    pub(crate) plain: Vec<T>,
    /// Values that are dropped as soon as they are removed.
    pub(crate) dropped: Vec<Option<T>>,
}

impl<T: Component> Page<T> {
    pub(crate) fn new() -> Self {
        Self { mask: Mask::EMPTY, plain: Vec::new(), dropped: Vec::new() }
    }

    pub(crate) fn allocate(&mut self) {
        if T::PLAIN {
            reserve_total(&mut self.plain, PAGE);
        } else {
            reserve_total(&mut self.dropped, PAGE);
        }
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        if T::PLAIN {
            self.plain.get(slot).filter(|_| self.mask.has(slot))
        } else {
            self.dropped.get(slot)?.as_ref()
        }
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        if T::PLAIN {
            self.plain.get_mut(slot).filter(|_| self.mask.has(slot))
        } else {
            self.dropped.get_mut(slot)?.as_mut()
        }
    }

    pub(crate) fn pair_mut(&mut self, slots: [usize; 2]) -> Option<(&mut T, &mut T)> {
        if T::PLAIN {
            let [a, b] = self.plain.get_disjoint_mut(slots).ok()?;
            slots.iter().all(|&slot| self.mask.has(slot)).then_some((a, b))
        } else {
            let [a, b] = self.dropped.get_disjoint_mut(slots).ok()?;
            a.as_mut().zip(b.as_mut())
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, slot: usize, value: T) {
        self.mask.set(slot);
        if !T::PLAIN {
            if slot >= self.dropped.len() {
                self.allocate();
                self.dropped.resize_with(slot + 1, || None);
            }
            self.dropped[slot] = Some(value);
        } else if let Some(place) = self.plain.get_mut(slot) {
            *place = value;
        } else {
            self.extend_to(slot, value);
        }
    }

    #[cold]
    #[inline(never)]
    fn extend_to(&mut self, slot: usize, value: T) {
        self.allocate();
        T::pad_column(&mut self.plain, (slot + 1).next_multiple_of(STEP), &value);
        self.plain[slot] = value;
    }

    #[inline]
    pub(crate) fn take(&mut self, slot: usize) -> Option<T> {
        let mut value = None;
        if T::PLAIN {
            T::copy_slot(self.get(slot), &mut value);
        } else {
            value = self.dropped.get_mut(slot)?.take();
        }
        self.mask.unset(slot);
        value
    }

    pub(crate) fn clear(&mut self) {
        self.mask = Mask::EMPTY;
        self.plain.clear();
        self.dropped.clear();
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        // A copy is as warm as its source, even where that is empty at the moment.
        if source.plain.capacity() > 0 && T::PLAIN || source.dropped.capacity() > 0 {
            self.allocate();
        }
        if source.mask.is_empty() {
            return self.clear();
        }
        self.mask = source.mask;
        if T::PLAIN {
            T::copy_column(&source.plain, &mut self.plain);
        } else {
            self.dropped.resize_with(source.dropped.len(), || None);
            for (from, to) in source.dropped.iter().zip(&mut self.dropped) {
                T::copy_slot(from.as_ref(), to);
            }
        }
    }
}
