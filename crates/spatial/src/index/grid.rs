//! The index for many moving items of about one size.

use super::items::Items;
use super::packed::Packed;
use super::tree::Tree;
use crate::{Item, ItemKey, Rect, SpatialIndex};

/// Square cells without end in every direction: the fastest index when most items move each
/// tick and are no larger than a cell. Larger items go into coarser cells.
#[derive(Clone, Debug)]
pub struct UniformGrid<T> {
    items: Items<T>,
    packed: Packed,
    /// Items that came or changed cell since the last packing, which has no gaps to take them.
    strays: Tree,
}

impl<T: Copy> UniformGrid<T> {
    /// An empty grid. A cell should be as large as the larger of the ordinary items; the size
    /// affects only speed.
    pub fn new(cell_size: f32) -> Self {
        Self { items: Items::new(), packed: Packed::new(cell_size), strays: Tree::default() }
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> f32 {
        self.packed.cell_size()
    }

    fn pack(&mut self) {
        self.strays.clear();
        self.packed.fill(&self.items.bounds);
    }

    fn add_stray(&mut self, slot: u32) {
        if self.strays.len() > 16 + self.items.bounds.len() / 8 {
            self.pack();
        } else {
            self.strays.insert(slot, &self.items.bounds);
        }
    }
}

impl<T: Copy> SpatialIndex<T> for UniformGrid<T> {
    fn insert(&mut self, bounds: Rect, value: T) -> ItemKey {
        let key = self.items.insert(bounds, value);
        self.add_stray(key.slot());
        key
    }

    fn update(&mut self, key: ItemKey, bounds: Rect) -> bool {
        let exists = self.items.set_bounds(key, bounds);
        if exists && !self.packed.update_in_place(key.slot(), bounds) {
            self.packed.remove(key.slot());
            self.strays.remove(key.slot(), &self.items.bounds);
            self.add_stray(key.slot());
        }
        exists
    }

    fn remove(&mut self, key: ItemKey) -> Option<T> {
        let value = self.items.remove(key)?;
        self.packed.remove(key.slot());
        self.strays.remove(key.slot(), &self.items.bounds);
        Some(value)
    }

    fn rebuild(&mut self, items: impl IntoIterator<Item = (Rect, T)>) {
        self.items.replace(items);
        self.pack();
    }

    fn reserve(&mut self, capacity: usize) {
        self.items.reserve(capacity);
        self.packed.reserve(capacity);
        self.strays.reserve(capacity);
    }

    fn get(&self, key: ItemKey) -> Option<Item<T>> {
        self.items.get(key)
    }

    fn iter(&self) -> impl Iterator<Item = Item<T>> {
        self.items.iter()
    }

    fn len(&self) -> usize {
        self.items.len()
    }

    fn bounds(&self) -> Rect {
        self.packed.bounds().union(self.strays.bounds())
    }

    fn query_rect(&self, area: Rect, mut visit: impl FnMut(Item<T>)) {
        let mut visit = |slot: u32| visit(self.items.at(slot));
        self.packed.search(area, &mut visit);
        self.strays.search(area, &self.items.bounds, &mut visit);
    }

    fn pairs(&self, mut visit: impl FnMut(Item<T>, Item<T>)) {
        let mut visit = |a: u32, b: u32| visit(self.items.at(a), self.items.at(b));
        self.packed.pairs(&mut visit);
        self.strays.pairs(&self.items.bounds, &mut visit);
        for stray in self.strays.slots() {
            self.packed.search(self.items.bounds[stray as usize], &mut |other| visit(stray, other));
        }
    }

    fn cells(&self, visit: impl FnMut(Rect)) {
        let valid = self.items.bounds.iter().filter(|bounds| bounds.is_valid());
        valid.map(|&bounds| self.packed.cell_around(bounds)).for_each(visit);
    }
}
