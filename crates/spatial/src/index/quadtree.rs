//! The index that adapts to where its items are.

use super::items::Items;
use super::tree::Tree;
use crate::{Item, ItemKey, Rect, SpatialIndex};

/// A tree that divides crowded areas in four. It needs no bounds or cell size, and suits items
/// that are clustered, of mixed sizes, or mostly still.
#[derive(Clone, Debug)]
pub struct QuadTree<T> {
    items: Items<T>,
    tree: Tree,
}

impl<T: Copy> QuadTree<T> {
    /// An empty tree.
    pub fn new() -> Self {
        Self { items: Items::new(), tree: Tree::default() }
    }
}

impl<T: Copy> Default for QuadTree<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Copy> SpatialIndex<T> for QuadTree<T> {
    fn insert(&mut self, bounds: Rect, value: T) -> ItemKey {
        let key = self.items.insert(bounds, value);
        self.tree.insert(key.slot(), &self.items.bounds);
        key
    }

    fn update(&mut self, key: ItemKey, bounds: Rect) -> bool {
        let exists = self.items.set_bounds(key, bounds);
        if exists {
            self.tree.remove(key.slot(), &self.items.bounds);
            self.tree.insert(key.slot(), &self.items.bounds);
        }
        exists
    }

    fn remove(&mut self, key: ItemKey) -> Option<T> {
        let value = self.items.remove(key)?;
        self.tree.remove(key.slot(), &self.items.bounds);
        Some(value)
    }

    fn rebuild(&mut self, items: impl IntoIterator<Item = (Rect, T)>) {
        self.items.replace(items);
        self.tree.fill(&self.items.bounds);
    }

    fn reserve(&mut self, capacity: usize) {
        self.items.reserve(capacity);
        self.tree.reserve(capacity);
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
        self.tree.bounds()
    }

    fn query_rect(&self, area: Rect, mut visit: impl FnMut(Item<T>)) {
        self.tree.search(area, &self.items.bounds, &mut |slot| visit(self.items.at(slot)));
    }

    fn pairs(&self, mut visit: impl FnMut(Item<T>, Item<T>)) {
        self.tree.pairs(&self.items.bounds, &mut |a, b| visit(self.items.at(a), self.items.at(b)));
    }

    fn cells(&self, visit: impl FnMut(Rect)) {
        self.tree.leaves().for_each(visit);
    }
}
