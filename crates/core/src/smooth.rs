//! Drawing between two ticks.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A position that remembers the previous tick, so that it can be drawn between the two.
///
/// Call [`advance`](Self::advance) or [`move_to`](Self::move_to) once in every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Smooth {
    previous: Vec2,
    current: Vec2,
}

impl Smooth {
    /// At rest here. Assign one to teleport without a smear.
    pub const fn new(position: Vec2) -> Self {
        Self { previous: position, current: position }
    }

    /// Makes this tick's move by an offset.
    pub fn advance(&mut self, offset: Vec2) {
        self.move_to(self.current + offset);
    }

    /// Makes this tick's move to a place.
    pub fn move_to(&mut self, position: Vec2) {
        *self = Self { previous: self.current, current: position };
    }

    /// Where it is in the simulation.
    pub const fn position(&self) -> Vec2 {
        self.current
    }

    /// Where to draw it, for `cx.alpha()`.
    pub fn at(&self, alpha: f32) -> Vec2 {
        self.previous + (self.current - self.previous) * alpha
    }
}
