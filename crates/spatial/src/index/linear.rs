//! The index that looks at every item.

use super::items::Items;
use crate::{Found, Item, ItemKey, Ray, Rect, SpatialIndex};

/// A plain list: changes cost nothing and queries look at every item. Best for a few dozen.
#[derive(Clone, Debug)]
pub struct LinearIndex<T> {
    items: Items<T>,
}

impl<T: Copy> LinearIndex<T> {
    /// An empty index.
    pub const fn new() -> Self {
        Self { items: Items::new() }
    }

    fn search(&self, first: usize, area: Rect, mut visit: impl FnMut(Item<T>)) {
        if !area.is_valid() {
            return;
        }
        for (slot, bounds) in self.items.bounds.iter().enumerate().skip(first) {
            if bounds.touches(area) && bounds.is_valid() {
                visit(self.items.at(slot as u32));
            }
        }
    }
}

impl<T: Copy> Default for LinearIndex<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Copy> SpatialIndex<T> for LinearIndex<T> {
    fn insert(&mut self, bounds: Rect, value: T) -> ItemKey {
        self.items.insert(bounds, value)
    }

    fn update(&mut self, key: ItemKey, bounds: Rect) -> bool {
        self.items.set_bounds(key, bounds)
    }

    fn remove(&mut self, key: ItemKey) -> Option<T> {
        self.items.remove(key)
    }

    fn rebuild(&mut self, items: impl IntoIterator<Item = (Rect, T)>) {
        self.items.replace(items);
    }

    fn reserve(&mut self, capacity: usize) {
        self.items.reserve(capacity);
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
        Rect::EVERYTHING
    }

    fn query_rect(&self, area: Rect, visit: impl FnMut(Item<T>)) {
        self.search(0, area, visit);
    }

    fn query_ray(&self, ray: Ray, visit: impl FnMut(Found<T>)) {
        let found = |item: Item<T>| Some(Found { item, distance: ray.hit_rect(item.bounds)? });
        self.iter().filter_map(found).for_each(visit);
    }

    fn pairs(&self, mut visit: impl FnMut(Item<T>, Item<T>)) {
        for item in self.iter() {
            self.search(item.key.slot() as usize + 1, item.bounds, |other| visit(item, other));
        }
    }

    fn cells(&self, _visit: impl FnMut(Rect)) {}
}
