//! The pieces of a step, stored in one cache line each.

use std::ops::{Deref, DerefMut};

use engine_spatial::Rect;
use glam::{Vec2, vec2};

use crate::Shape;
use crate::clearance::SLOP;
use crate::lists::reserve_total;
use crate::piece::{Piece, Source};

/// The size of a box around the origin that holds a shape. Its signs tell the shape's kind: a
/// negative height for a circle, and a negative width for a polygon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent(Vec2);

impl Extent {
    #[inline]
    fn of(shape: &Shape) -> Self {
        Self(match shape {
            Shape::Box(size) => size.abs(),
            Shape::Circle(radius) => vec2(2.0 * radius.abs(), -(2.0 * radius).abs()),
            Shape::Polygon(_) => {
                let Rect { min, max } = shape.bounds();
                -(min.abs().max(max.abs()) * 2.0).abs()
            }
        })
    }

    #[inline]
    pub(crate) fn half(self) -> Vec2 {
        self.0.abs() * 0.5
    }

    fn is_polygon(self) -> bool {
        self.0.x.is_sign_negative()
    }
}

/// Stands where a tile would, and keeps a piece from lying across two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct NoTile;

/// An entity's piece, less a polygon's corners.
pub(crate) type Slim = Piece<Extent, NoTile>;

const _: () = assert!(size_of::<Slim>() == 64);

/// By entity index.
#[derive(Debug, Default)]
pub(crate) struct Pieces {
    slim: Vec<Slim>,
    /// In the places of their pieces, as far as the last polygon.
    polygons: Vec<Shape>,
}

impl Pieces {
    pub(crate) fn reserve(&mut self, pieces: usize) {
        reserve_total(&mut self.slim, pieces);
        reserve_total(&mut self.polygons, pieces);
    }

    pub(crate) fn clear(&mut self) {
        self.slim.clear();
    }

    /// Appends an entity's piece; false if it has none.
    #[inline(always)]
    pub(crate) fn add(&mut self, source: &Source) -> bool {
        let Source { entity, role, transform, collider, velocity, .. } = *source;
        if matches!(collider.shape, Shape::Polygon(_)) || !role.is_upright(transform.rotation) {
            return self.add_whole(*source);
        }
        let position = transform.position + collider.offset;
        if position.is_finite() {
            let form = (Extent::of(&collider.shape), NoTile);
            let piece = Slim::shaped((entity, role, collider), form, position);
            self.slim.push(Slim { velocity, ..piece });
        }
        position.is_finite()
    }

    #[inline(never)]
    fn add_whole(&mut self, source: Source) -> bool {
        let slim = source.piece().map(|piece| self.slim_down(self.slim.len(), &piece));
        self.slim.extend(slim);
        slim.is_some()
    }

    pub(crate) fn set(&mut self, at: usize, piece: &Piece) {
        self.slim[at] = self.slim_down(at, piece);
    }

    fn slim_down(&mut self, at: usize, piece: &Piece) -> Slim {
        if let Shape::Polygon(_) = piece.shape {
            self.polygons.resize(self.polygons.len().max(at + 1), piece.shape);
            self.polygons[at] = piece.shape;
        }
        piece.reshaped(Extent::of(&piece.shape), NoTile)
    }

    #[inline(always)]
    pub(crate) fn whole(&self, at: usize) -> Piece {
        let slim = &self.slim[at];
        let Extent(size) = slim.shape;
        if slim.shape.is_polygon() {
            slim.reshaped(self.polygons[at], None)
        } else if size.y.is_sign_negative() {
            slim.reshaped(Shape::Circle(size.x * 0.5), None)
        } else {
            slim.reshaped(Shape::Box(size), None)
        }
    }

    /// All that a piece covers, and what touches that.
    #[inline(always)]
    pub(crate) fn padded_bounds(&self, at: usize) -> Rect {
        let Slim { shape, position, .. } = self.slim[at];
        let own = match shape.is_polygon() {
            true => self.polygons[at].bounds(),
            false => Rect::from_min_max(-shape.half(), shape.half()),
        };
        own.translate(position).expand(2.0 * SLOP)
    }

    /// Brings pieces into the cache all at once, rather than each when it is needed.
    #[inline]
    pub(crate) fn fetch(&self, places: impl Iterator<Item = u32>) {
        let layers = places.filter_map(|at| self.slim.get(at as usize)).map(|piece| piece.layers);
        std::hint::black_box(layers.fold(0, |all, layers| all | layers));
    }
}

impl Deref for Pieces {
    type Target = [Slim];

    fn deref(&self) -> &[Slim] {
        &self.slim
    }
}

impl DerefMut for Pieces {
    fn deref_mut(&mut self) -> &mut [Slim] {
        &mut self.slim
    }
}

/// All that `bounds` covers under any of these motions.
#[inline]
pub(crate) fn grown(bounds: Rect, motions: Rect) -> Rect {
    Rect::from_min_max(bounds.min + motions.min, bounds.max + motions.max)
}
