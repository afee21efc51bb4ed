//! The pairs of pieces that are within each other's reach, listed once for the whole step.
//!
//! Most of them stay clear of each other, and are not looked at again unless something changes the
//! course of one. The lists only save time: when there is no room for every pair, the step asks the
//! index instead, and comes to the same result.

use engine_spatial::{SpatialIndex, UniformGrid};
use glam::Vec2;

use crate::clearance::SLOP;
use crate::lists::{BATCH, reserve_total, sift};
use crate::piece::Role;
use crate::slim::{Pieces, Slim};

/// Several roundings of a coordinate, as a share of it.
const ROUNDING: f32 = 16.0 * f32::EPSILON;

/// False if the two stay clear of each other from where the step began to where they are headed.
#[inline]
fn may_meet(a: &Slim, b: &Slim, dt: f32) -> bool {
    let (back, ahead) = (b.moved - a.moved, a.course(dt) - b.course(dt));
    are_near(a, b, back.min(ahead).min(Vec2::ZERO), back.max(ahead).max(Vec2::ZERO))
}

/// False if the two stay clear of each other while `a` moves within these limits.
#[inline]
pub(crate) fn are_near(a: &Slim, b: &Slim, least: Vec2, most: Vec2) -> bool {
    let offset = b.position - a.position;
    let beyond = (least - offset).max(offset - most);
    let slack = a.shape.half() + b.shape.half() + a.position.abs() * ROUNDING + 4.0 * SLOP;
    !((beyond.x > slack.x) | (beyond.y > slack.y))
}

/// Two places among the pieces, the lesser first.
pub(crate) type Pair = [u32; 2];

#[derive(Debug, Default)]
pub(crate) struct Pairs {
    /// Those that may meet, and those that would not on their courses so far.
    close: Vec<Pair>,
    clear: Vec<Pair>,
    room: usize,
    complete: bool,
    dt: f32,
    /// For each piece, whether it has a pair with a static one.
    walled: Vec<bool>,
    /// For each piece, whether its course has changed since the last review.
    stirred: Vec<bool>,
    /// Places in `clear`.
    promoted: Vec<u32>,
}

impl Pairs {
    pub(crate) fn reserve(&mut self, pieces: usize, pairs: usize) {
        self.room = pairs;
        reserve_total(&mut self.close, pairs);
        reserve_total(&mut self.clear, pairs);
        reserve_total(&mut self.promoted, pairs);
        reserve_total(&mut self.walled, pieces);
        reserve_total(&mut self.stirred, pieces);
    }

    /// The pairs that may meet, in no set order; nothing if there was no room to tell.
    pub(crate) fn close(&self) -> Option<&[Pair]> {
        self.complete.then_some(&self.close)
    }

    /// False if no static collider is within the piece's reach.
    pub(crate) fn is_walled(&self, at: usize) -> bool {
        !self.complete || self.walled[at]
    }

    pub(crate) fn forget(&mut self) {
        self.complete = false;
        self.close.clear();
        self.clear.clear();
    }

    pub(crate) fn list(&mut self, pieces: &Pieces, index: &UniformGrid<u32>, dt: f32) {
        (self.complete, self.dt) = (self.room > 0, dt);
        for flags in [&mut self.walled, &mut self.stirred] {
            flags.clear();
            flags.resize(pieces.len(), false);
        }
        let (mut batch, mut count) = ([[0; 2]; BATCH], 0);
        index.pairs(|a, b| {
            batch[count] = [a.value, b.value];
            count += 1;
            if count == BATCH {
                self.add(pieces, &batch[..std::mem::take(&mut count)]);
            }
        });
        self.add(pieces, &batch[..count]);
    }

    pub(crate) fn add(&mut self, pieces: &Pieces, new: &[[u32; 2]]) {
        self.complete &= self.close.len() + self.clear.len() + new.len() <= self.room;
        if !self.complete {
            return;
        }
        pieces.fetch(new.as_flattened().iter().copied());
        for &[one, other] in new {
            let pair = [one.min(other), one.max(other)];
            let [a, b] = pair.map(|at| &pieces[at as usize]);
            if !a.meets(b) || (a.is_scenery() && b.is_scenery()) {
                continue;
            }
            if a.role == Role::Static || b.role == Role::Static {
                (self.walled[one as usize], self.walled[other as usize]) = (true, true);
            }
            let [clear, close] = [&mut self.clear, &mut self.close];
            std::hint::select_unpredictable(may_meet(a, b, self.dt), close, clear).push(pair);
        }
    }

    /// Notes that a piece has changed its course, or has moved off it.
    #[inline]
    pub(crate) fn stir(&mut self, at: usize) {
        self.stirred[at] = true;
    }

    #[inline]
    pub(crate) fn is_stirred(&self, at: u32) -> bool {
        self.stirred[at as usize]
    }

    pub(crate) fn calm(&mut self) {
        self.stirred.fill(false);
    }

    /// Looks again at the pairs of stirred pieces.
    pub(crate) fn review(&mut self, pieces: &Pieces) {
        let Self { close, clear, stirred, promoted, dt, .. } = self;
        let is_stirred = |&[a, b]: &Pair| stirred[a as usize] | stirred[b as usize];
        sift(clear, is_stirred, |batch| {
            pieces.fetch(batch.iter().flat_map(|&at| clear[at as usize]));
            promoted.extend(batch.iter().filter(|&&at| {
                let [a, b] = clear[at as usize];
                may_meet(&pieces[a as usize], &pieces[b as usize], *dt)
            }));
        });
        close.extend(promoted.drain(..).rev().map(|at| clear.swap_remove(at as usize)));
    }
}
