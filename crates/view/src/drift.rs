//! Motion under gravity and drag, followed once for any number of particles.
//!
//! A step is linear in a particle's position and velocity, and so is any number of steps. Four
//! values therefore take every particle from where it started to where it is.

use glam::Vec2;

#[derive(Clone, Copy)]
pub(crate) struct Drift {
    time: f32,
    /// The share of the starting velocity that is left, and the seconds' worth of it travelled.
    kept: f32,
    reach: f32,
    /// The velocity and position of a particle that started at rest.
    gained: Vec2,
    fallen: Vec2,
}

impl Drift {
    pub(crate) const START: Self =
        Self { time: 0.0, kept: 1.0, reach: 0.0, gained: Vec2::ZERO, fallen: Vec2::ZERO };

    pub(crate) fn advance(&mut self, gravity: Vec2, drag: f32, dt: f32) {
        let kept = 1.0 / (1.0 + drag * dt);
        self.time += dt;
        self.kept *= kept;
        self.reach += self.kept * dt;
        self.gained = (self.gained + gravity * dt) * kept;
        self.fallen += self.gained * dt;
    }

    /// Seconds since the start.
    #[inline]
    pub(crate) fn time(&self) -> f32 {
        self.time
    }

    /// Whether to start another, before [`Self::start_of`] loses precision.
    pub(crate) fn is_long(&self) -> bool {
        self.time >= 1.0 || self.kept < 0.25
    }

    #[inline]
    pub(crate) fn position(&self, start: Vec2, velocity: Vec2) -> Vec2 {
        start + velocity * self.reach + self.fallen
    }

    #[inline]
    pub(crate) fn velocity(&self, start: Vec2) -> Vec2 {
        start * self.kept + self.gained
    }

    /// The position and velocity at the start that lead to these now.
    pub(crate) fn start_of(&self, position: Vec2, velocity: Vec2) -> (Vec2, Vec2) {
        let velocity = (velocity - self.gained) / self.kept;
        (position - velocity * self.reach - self.fallen, velocity)
    }
}
