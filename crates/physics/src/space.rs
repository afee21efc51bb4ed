//! All the colliders of one step, and the index that finds them.

use std::cell::RefCell;

use engine_spatial::{Rect, SpatialIndex, UniformGrid};
use glam::Vec2;

use crate::clearance::Impact;
use crate::lists::reserve_total;
use crate::pairs::Pairs;
use crate::piece::{Piece, PlacedGrid};
use crate::slim::{Pieces, Slim, grown};

/// A corner takes two hits, and a bumpy one a few more.
pub(crate) const MAX_SLIDES: usize = 5;

#[derive(Debug)]
pub(crate) struct Space {
    pub(crate) pieces: Pieces,
    pub(crate) grids: Vec<PlacedGrid>,
    /// Holds each piece under its reach: all that it may cover in the step.
    pub(crate) index: UniformGrid<u32>,
    pub(crate) pairs: Pairs,
    reaches: Vec<Rect>,
    /// Whether each piece has a tile within its reach; empty if there is no grid.
    tiled: Vec<bool>,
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
            pieces: Pieces::default(),
            pairs: Pairs::default(),
            reaches: Vec::new(),
            tiled: Vec::new(),
            grids: Vec::with_capacity(16),
            index: UniformGrid::new(cell_size),
            nearby: RefCell::default(),
        }
    }

    pub(crate) fn reserve(&mut self, pieces: usize, pairs: usize) {
        self.pieces.reserve(pieces);
        self.pairs.reserve(pieces, pairs);
        reserve_total(&mut self.reaches, pieces);
        reserve_total(&mut self.tiled, pieces);
        reserve_total(self.nearby.get_mut(), pieces);
        self.index.reserve(pieces);
    }

    pub(crate) fn clear(&mut self) {
        self.pieces.clear();
        self.forget_reaches();
    }

    /// Gives each piece that has no reach yet the one that allows for its `motions`.
    #[inline(never)]
    pub(crate) fn file(&mut self, motions: impl Fn(&Slim) -> Rect) {
        let Self { pieces, grids, reaches, tiled, .. } = self;
        let new = reaches.len()..pieces.len();
        reaches.extend(new.clone().map(|at| grown(pieces.padded_bounds(at), motions(&pieces[at]))));
        if !grids.is_empty() {
            let is_tiled = |reach: Rect| grids.iter().any(|grid| grid.has_any_in(reach));
            tiled.extend(new.map(|at| !pieces[at].is_scenery() && is_tiled(reaches[at])));
        }
    }

    pub(crate) fn forget_reaches(&mut self) {
        self.reaches.clear();
        self.tiled.clear();
    }

    pub(crate) fn build_index(&mut self) {
        self.pairs.forget();
        self.index.rebuild(self.reaches.iter().copied().zip(0..self.reaches.len() as u32));
    }

    /// Makes a piece's reach hold `area`, and adds the pairs that come of it.
    pub(crate) fn widen(&mut self, at: usize, area: Rect) {
        let (old, mut key) = (self.reaches[at], None);
        if old.contains_rect(area) || !old.is_valid() || !area.is_valid() {
            return;
        }
        let reach = old.union(area);
        self.index.query_rect(reach, |other| {
            if other.value == at as u32 {
                key = Some(other.key);
            } else if !other.bounds.touches(old) {
                self.pairs.add(&self.pieces, &[[at as u32, other.value]]);
            }
        });
        key.map(|key| self.index.update(key, reach));
        self.reaches[at] = reach;
        if let Some(tiled) = self.tiled.get_mut(at) {
            *tiled = self.grids.iter().any(|grid| grid.has_any_in(reach));
        }
    }

    /// The pieces that may have a tile within their reach.
    pub(crate) fn near_tiles(&self) -> impl Iterator<Item = usize> {
        (0..self.tiled.len()).filter(|&at| self.is_near_tiles(at))
    }

    pub(crate) fn is_near_tiles(&self, at: usize) -> bool {
        self.tiled.get(at).is_some_and(|&tiled| tiled || self.pairs.close().is_none())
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
        nearby.drain(..).for_each(|at| visit(&self.pieces.whole(at), Some(at)));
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
