//! Spatial indexes: one trait and three ways to keep it.

mod grid;
mod items;
mod linear;
mod packed;
mod quadtree;
mod tree;

use glam::Vec2;

pub use grid::UniformGrid;
pub use items::{Item, ItemKey};
pub use linear::LinearIndex;
pub use quadtree::QuadTree;

use crate::{Bounded, Circle, Ray, Rect};

/// An item and how far away it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found<T> {
    /// The item.
    pub item: Item<T>,
    /// The distance to its bounds: 0 from inside.
    pub distance: f32,
}

impl<T> Found<T> {
    /// Ties go to the lower key, so that every kind of index gives the same answer.
    fn is_before(&self, other: &Self) -> bool {
        (self.distance, self.item.key) < (other.distance, other.item.key)
    }
}

mod sealed {
    pub trait Sealed {}
    impl<T> Sealed for crate::LinearIndex<T> {}
    impl<T> Sealed for crate::QuadTree<T> {}
    impl<T> Sealed for crate::UniformGrid<T> {}
}

/// Finds values by the rectangles that they cover.
///
/// Edges count, and each match is visited once, in an order that follows from the calls made so
/// far. No query allocates. An item whose bounds are inside out or NaN is kept, but matches
/// nothing until it is moved.
pub trait SpatialIndex<T: Copy>: sealed::Sealed {
    /// Adds a value. The key moves or removes it later.
    fn insert(&mut self, bounds: Rect, value: T) -> ItemKey;

    /// Moves or resizes an item; `false` if it is gone.
    fn update(&mut self, key: ItemKey, bounds: Rect) -> bool;

    /// Takes an item out; `None` if it is gone.
    fn remove(&mut self, key: ItemKey) -> Option<T>;

    /// Replaces every item at once, and retires the old keys. When most things move, this is
    /// the fastest way to follow them.
    fn rebuild(&mut self, items: impl IntoIterator<Item = (Rect, T)>);

    /// Makes room, so that no change allocates while there are at most `capacity` items.
    fn reserve(&mut self, capacity: usize);

    /// The item with this key, unless it is gone.
    fn get(&self, key: ItemKey) -> Option<Item<T>>;

    /// Every item; after a rebuild, in the order given.
    fn iter(&self) -> impl Iterator<Item = Item<T>>;

    /// The number of items.
    fn len(&self) -> usize;

    /// A rectangle around all items, perhaps larger than it need be.
    fn bounds(&self) -> Rect;

    /// Visits the items that touch the rectangle.
    fn query_rect(&self, area: Rect, visit: impl FnMut(Item<T>));

    /// Visits every two items that touch each other.
    fn pairs(&self, visit: impl FnMut(Item<T>, Item<T>));

    /// Visits the cells that hold items, for a debug view. A cell may come more than once.
    fn cells(&self, visit: impl FnMut(Rect));

    /// Whether there is no item.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Removes every item and keeps the memory.
    fn clear(&mut self) {
        self.rebuild([]);
    }

    /// Visits the items that cover the point.
    fn query_point(&self, point: Vec2, visit: impl FnMut(Item<T>)) {
        self.query_rect(Rect::from_min_max(point, point), visit);
    }

    /// Visits the items that touch the circle.
    fn query_circle(&self, circle: Circle, mut visit: impl FnMut(Item<T>)) {
        self.query_rect(circle.bounds(), |item| {
            if circle.touches_rect(item.bounds) {
                visit(item);
            }
        });
    }

    /// Visits the items that the ray meets, in no set order.
    fn query_ray(&self, ray: Ray, mut visit: impl FnMut(Found<T>)) {
        march(self, ray, |found| {
            visit(found);
            false
        });
    }

    /// The first item along the ray that `accept` agrees to.
    fn cast_ray(&self, ray: Ray, mut accept: impl FnMut(Item<T>) -> bool) -> Option<Found<T>> {
        let mut first: Option<Found<T>> = None;
        march(self, ray, |found| {
            if first.is_none_or(|first| found.is_before(&first)) && accept(found.item) {
                first = Some(found);
            }
            first.is_some()
        });
        first
    }

    /// Replaces the content of `found` with the `k` items nearest to the point, nearest first.
    /// Keep the vector between calls, so that it need not grow.
    fn nearest(&self, point: Vec2, k: usize, found: &mut Vec<Found<T>>) {
        found.clear();
        if k == 0 || !point.is_finite() {
            return;
        }
        // The first guess would hold about k items if they were spread evenly.
        let bounds = self.bounds();
        let spread = bounds.size().max_element() * (k as f32 / self.len() as f32).sqrt();
        let mut radius = (spread * 0.5 + bounds.distance_squared(point).sqrt()).at_least(1e-3);
        loop {
            found.clear();
            let area = Circle::new(point, radius + rounding(point, radius)).bounds();
            self.query_rect(area, |item| {
                let next = Found { item, distance: item.bounds.distance_squared(point).sqrt() };
                if found.len() == k && found.pop_if(|last| next.is_before(last)).is_none() {
                    return;
                }
                found.insert(found.partition_point(|other| other.is_before(&next)), next);
            });
            let certain = found.get(k - 1).is_some_and(|last| last.distance <= radius);
            if certain || area.contains_rect(bounds) {
                return;
            }
            radius *= 2.0;
        }
    }
}

/// More than rounding can displace a point that is `distance` from `origin`.
fn rounding(origin: Vec2, distance: f32) -> f32 {
    (origin.abs().max_element() + distance) * 1e-6
}

/// Follows a ray in short stretches, so that a diagonal one does not search its whole bounds.
/// Once `visit` says `true`, the current stretch is the last.
fn march<T: Copy, I: SpatialIndex<T> + ?Sized>(
    index: &I,
    ray: Ray,
    mut visit: impl FnMut(Found<T>) -> bool,
) {
    let Some((enter, leave)) = ray.span(index.bounds()) else { return };
    let share = (leave - enter) / index.bounds().size().max_element();
    let stretches = ((share * (index.len() as f32).sqrt() * 0.25) as u32).clamp(1, 256);
    let mut from = enter;
    for stretch in 1..=stretches {
        let last = stretch == stretches;
        let fraction = stretch as f32 / stretches as f32;
        let to = if last { leave } else { enter + (leave - enter) * fraction };
        let area = Rect::from_corners(ray.point_at(from), ray.point_at(to))
            .expand(rounding(ray.origin(), to));
        let area = if area.size().is_finite() { area } else { Rect::EVERYTHING };
        let mut done = false;
        index.query_rect(area, |item| {
            // An item belongs to the stretch in which the ray enters it.
            if let Some(distance) = ray.hit_rect(item.bounds)
                && distance >= from
                && (last || distance < to)
            {
                done |= visit(Found { item, distance });
            }
        });
        if done {
            return;
        }
        from = to;
    }
}
