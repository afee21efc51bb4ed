//! How near two shapes are, and when a moving one meets the other.
//!
//! Two shapes overlap when the mover's position is inside the obstacle grown by the mover's
//! shape. That sum is again a convex core with a round margin, so every question about any two
//! shapes becomes one about a point, which is put at the origin to keep the numbers small.
//!
//! Bodies rest exactly on surfaces, and a sweep ignores what it would graze by less than
//! [`SLOP`]. That is why nothing snags on the joins of tiles, and a body fits a gap of its size.

mod edges;
mod upright;

use engine_spatial::Bounded;
use glam::Vec2;

use self::edges::Edges;
use self::upright::Upright;
use crate::Shape;

/// Shapes nearer than this touch, and shapes that overlap by less do not collide.
pub(crate) const SLOP: f32 = 1.0 / 32.0;

/// The way out of an obstacle, and the distance to it: negative inside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    pub(crate) normal: Vec2,
    pub(crate) gap: f32,
}

/// Where a sweep meets an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub(crate) normal: Vec2,
    /// The distance along the normal at the start.
    pub(crate) gap: f32,
    /// The share of the motion that is free.
    pub(crate) time: f32,
    /// When it would be too deep to ignore. Of several impacts, the least is the real one.
    pub(crate) order: f32,
}

/// An obstacle grown by the mover's shape.
trait Sum {
    fn radius(&self) -> f32;

    /// Exact, but for sharp corners, where it is the distance to the nearer side's line.
    fn separation(&self) -> Separation;

    /// When and how `motion` enters the core with its sides moved out by `margin`, at most 0.
    fn enter_sharp(&self, motion: Vec2, margin: f32) -> Option<(f32, Vec2)>;

    /// When and how `motion` comes within a positive `margin` of the core.
    fn enter_round(&self, motion: Vec2, margin: f32) -> Option<(f32, Vec2)>;

    /// The separation, if the shapes overlap or rest on each other; corner to corner they do not.
    #[inline]
    fn touch(&self) -> Option<Separation> {
        let near = self.separation();
        // At a corner, a slight press slips past or comes in by another side.
        let holds = || {
            self.enter(near.normal * (-3.0 * SLOP), SLOP)
                .is_some_and(|hit| hit.normal.dot(near.normal) > 0.999)
        };
        (near.gap <= SLOP && (self.radius() > SLOP || holds())).then_some(near)
    }

    /// What stops `motion`. From inside, only a motion that goes deeper is stopped.
    #[inline]
    fn sweep(&self, motion: Vec2) -> Option<Impact> {
        self.enter(motion, SLOP).filter(|hit| hit.order > 0.0 || hit.normal.dot(motion) < -1e-4)
    }

    /// When `motion` first overlaps by more than `slop`: at once, from inside.
    #[inline]
    fn enter(&self, motion: Vec2, slop: f32) -> Option<Impact> {
        let Separation { normal, gap } = self.separation();
        if gap < -slop {
            return Some(Impact { normal, gap, time: 0.0, order: 0.0 });
        }
        let margin = self.radius() - slop;
        let (order, normal) = if margin > 0.0 {
            self.enter_round(motion, margin)?
        } else {
            self.enter_sharp(motion, margin)?
        };
        let approach = -normal.dot(motion);
        let gap = approach * order - slop;
        (order <= 1.0).then(|| Impact { normal, gap, time: gap.at_least(0.0) / approach, order })
    }
}

/// The questions of [`Sum`], answered in the quickest way that the two shapes allow.
#[derive(Clone, Copy)]
pub(crate) struct Clearance<'a> {
    mover: &'a Shape,
    obstacle: &'a Shape,
    offset: Vec2,
}

macro_rules! ask {
    ($clearance:ident, $($question:tt)+) => {
        match Upright::new($clearance) {
            Some(sum) => sum.$($question)+,
            None => Edges::new($clearance).$($question)+,
        }
    };
}

impl<'a> Clearance<'a> {
    /// For an obstacle whose origin is at `offset` from the mover's.
    pub(crate) fn new(mover: &'a Shape, obstacle: &'a Shape, offset: Vec2) -> Self {
        Self { mover, obstacle, offset }
    }

    pub(crate) fn separation(self) -> Separation {
        ask!(self, separation())
    }

    pub(crate) fn touch(self) -> Option<Separation> {
        ask!(self, touch())
    }

    pub(crate) fn sweep(self, motion: Vec2) -> Option<Impact> {
        ask!(self, sweep(motion))
    }

    pub(crate) fn enter(self, motion: Vec2, slop: f32) -> Option<Impact> {
        ask!(self, enter(motion, slop))
    }
}
