//! All the colliders of one step, and the index that finds them.

use std::cell::RefCell;

use engine_spatial::{Rect, SpatialIndex, UniformGrid};
use glam::Vec2;

use crate::clearance::Impact;
use crate::piece::{Piece, PlacedGrid};

/// A corner takes two hits, and a bumpy one a few more.
pub(crate) const MAX_SLIDES: usize = 5;

#[derive(Debug)]
pub(crate) struct Space {
    /// By entity index.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) grids: Vec<PlacedGrid>,
    pub(crate) index: UniformGrid<u32>,
    nearby: RefCell<Vec<usize>>,
}

/// The first thing in a mover's way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blocked {
    pub(crate) by: Piece,
    pub(crate) hit: Impact,
}

impl Space {
    pub(crate) fn new(cell_size: f32) -> Self {
        Self {
            pieces: Vec::new(),
            grids: Vec::with_capacity(16),
            index: UniformGrid::new(cell_size),
            nearby: RefCell::default(),
        }
    }

    pub(crate) fn reserve(&mut self, pieces: usize) {
        reserve_total(&mut self.pieces, pieces);
        reserve_total(self.nearby.get_mut(), pieces);
        self.index.reserve(pieces);
    }

    /// Files each piece under the area that `reach` gives it.
    pub(crate) fn reindex(&mut self, reach: impl Fn(&Piece) -> Rect) {
        let pieces = self.pieces.iter().enumerate();
        self.index.rebuild(pieces.map(|(at, piece)| (reach(piece), at as u32)));
    }

    /// Where an entity's piece is in `pieces`.
    pub(crate) fn find(&self, entity: engine_ecs::Entity) -> Option<usize> {
        let at = self.pieces.binary_search_by_key(&entity.index(), |piece| piece.entity.index());
        at.ok().filter(|&at| self.pieces[at].entity == entity)
    }

    pub(crate) fn each_tile(&self, area: Rect, mut visit: impl FnMut(&Piece)) {
        self.grids.iter().for_each(|grid| grid.each_in(area, &mut visit));
    }

    /// Visits the tiles and colliders that may be in `area`; a collider comes with its place.
    pub(crate) fn each_in(&self, area: Rect, mut visit: impl FnMut(&Piece, Option<usize>)) {
        self.each_tile(area, |tile| visit(tile, None));
        // In entity order, so that neither the cell size nor far colliders decide a tie.
        let mut nearby = self.nearby.take();
        self.index.query_rect(area, |item| nearby.push(item.value as usize));
        nearby.sort_unstable();
        nearby.drain(..).for_each(|at| visit(&self.pieces[at], Some(at)));
        self.nearby.replace(nearby);
    }

    /// The first of the `counted` pieces that stops the mover.
    pub(crate) fn sweep(
        &self,
        mover: &Piece,
        motion: Vec2,
        counted: impl Fn(&Piece) -> bool,
    ) -> Option<Blocked> {
        let mut first: Option<Blocked> = None;
        if motion == Vec2::ZERO {
            return None;
        }
        self.each_in(mover.swept_bounds(motion), |other, _| {
            if mover.is_stopped_by(other)
                && counted(other)
                && let Some(hit) = mover.sweep(motion, other)
                && first.as_ref().is_none_or(|first| hit.order < first.hit.order)
            {
                first = Some(Blocked { by: *other, hit });
            }
        });
        first
    }

    /// Moves along whatever is in the way, and tells `on_hit` of each surface.
    pub(crate) fn slide(
        &self,
        mover: &mut Piece,
        mut motion: Vec2,
        counted: impl Fn(&Piece) -> bool,
        mut on_hit: impl FnMut(&mut Piece, &Blocked),
    ) {
        let mut previous = Vec2::ZERO;
        for _ in 0..MAX_SLIDES {
            let Some(blocked) = self.sweep(mover, motion, &counted) else {
                return mover.advance(motion);
            };
            let Impact { normal, time, .. } = blocked.hit;
            mover.advance(motion * time);
            on_hit(mover, &blocked);
            motion = (motion * (1.0 - time)).reject_from_normalized(normal);
            if motion.dot(previous) < -1e-4 {
                return;
            }
            previous = normal;
        }
    }
}

/// Makes room for `capacity` elements in all.
pub(crate) fn reserve_total<T>(list: &mut Vec<T>, capacity: usize) {
    list.reserve_exact(capacity.saturating_sub(list.len()));
}
