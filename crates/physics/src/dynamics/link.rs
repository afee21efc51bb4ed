//! One body held off one surface.

use engine_ecs::Entity;
use engine_spatial::Bounded;
use glam::Vec2;

use super::NONE;
use crate::clearance::{SLOP, Separation};
use crate::contact::{Contact, ContactKey, side};
use crate::piece::Piece;

/// How fast overlapping bodies part, in pixels a second.
const PARTING_SPEED: f32 = 120.0;

/// A dynamic body that has a link.
#[derive(Debug)]
pub(super) struct Mover {
    pub(super) piece: u32,
    pub(super) velocity: Vec2,
    pub(super) motion: Vec2,
    pub(super) inverse_mass: f32,
    pub(super) first_link: u32,
    /// Whether it ends the step against something.
    pub(super) supported: bool,
}

/// One of two pieces that meet.
pub(super) struct End<'a> {
    pub(super) piece: &'a Piece,
    /// Its place among the pieces, or `NONE` for what no impulse moves.
    pub(super) at: u32,
    pub(super) velocity: Vec2,
    pub(super) inverse_mass: f32,
    /// Slower impacts do not bounce, or gravity would keep it hopping for ever.
    pub(super) bounce_speed: f32,
}

/// What a link leaves behind if it is pressed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Outcome {
    /// Its impulse, for the next step to begin with.
    Rest(ContactKey),
    Blow(Contact),
}

#[derive(Debug)]
pub(super) struct Link {
    pub(super) a: u32,
    /// The other mover, or `NONE` for what no impulse moves.
    pub(super) b: u32,
    /// The next link of `a`.
    pub(super) next: u32,
    other: Entity,
    pub(super) gap: f32,
    /// From `b` to `a`.
    normal: Vec2,
    /// The velocity of a `b` that is no mover.
    surface_velocity: Vec2,
    mass: f32,
    friction: f32,
    /// The least speed at which they may part: negative while a gap is left.
    least_speed: f32,
    /// The speed at which they part once they have met.
    rebound: f32,
    /// Along the normal and across it.
    impulse: Vec2,
    /// They meet later in the step.
    ahead: bool,
}

impl Link {
    /// `time` is the share of the step until they meet, if they do not touch yet. Its ends are
    /// places among the pieces, until the caller makes them movers.
    pub(super) fn new(
        a: &End,
        b: &End,
        Separation { normal, gap }: Separation,
        time: Option<f32>,
        dt: f32,
    ) -> (Self, Outcome) {
        let (piece, other) = (a.piece, b.piece);
        let approach = (b.velocity - a.velocity).dot(normal);
        let is_blow = approach > a.bounce_speed.at_least(b.bounce_speed);
        let outcome = if is_blow || time.is_some() {
            let time = time.unwrap_or(0.0);
            let then = |end: &End| end.piece.position + end.velocity * (dt * time);
            Outcome::Blow(Contact::at((piece, then(a)), (other, then(b)), normal, approach, time))
        } else {
            Outcome::Rest((piece.entity, other.entity, side(normal)))
        };
        let link = Self {
            a: a.at,
            b: b.at,
            next: NONE,
            other: other.entity,
            gap,
            normal,
            surface_velocity: b.velocity,
            mass: 1.0 / (a.inverse_mass + b.inverse_mass),
            friction: (piece.friction * other.friction).at_least(0.0).sqrt(),
            least_speed: -gap.at_least(0.0) / dt,
            rebound: if is_blow {
                approach * piece.bounce.at_least(other.bounce).at_least(0.0)
            } else {
                0.0
            },
            impulse: Vec2::ZERO,
            ahead: time.is_some() && gap > SLOP,
        };
        (link, outcome)
    }

    /// Whether both are the same stretch of scenery, as two floor tiles are.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.b == NONE
            && other.b == NONE
            && self.surface_velocity == other.surface_velocity
            && self.normal.dot(other.normal) > 0.9
    }

    /// Whether it already keeps `a` from meeting `other` along `normal`.
    pub(super) fn holds_off(&self, other: &Piece, normal: Vec2) -> bool {
        self.other == other.entity && (other.tile.is_none() || self.normal.dot(normal) > 0.9999)
    }

    fn relative_velocity(&self, movers: &[Mover]) -> Vec2 {
        let other = movers.get(self.b as usize).map_or(self.surface_velocity, |b| b.velocity);
        movers[self.a as usize].velocity - other
    }

    fn apply(&self, movers: &mut [Mover], impulse: Vec2) {
        let a = &mut movers[self.a as usize];
        a.velocity += impulse * a.inverse_mass;
        if let Some(b) = movers.get_mut(self.b as usize) {
            b.velocity -= impulse * b.inverse_mass;
        }
    }

    pub(super) fn warm_start(&mut self, movers: &mut [Mover], impulse: Vec2) {
        self.impulse = impulse;
        self.apply(movers, self.normal.rotate(impulse));
    }

    /// The change of impulse that satisfies it, if it moves this mass.
    fn correction(&self, movers: &[Mover], mass: f32) -> Vec2 {
        let velocity = self.relative_velocity(movers);
        let press =
            (self.impulse.x + (self.least_speed - velocity.dot(self.normal)) * mass).at_least(0.0);
        // Friction before they meet would bend the path that leads there.
        let grip = if self.ahead { 0.0 } else { self.friction * press };
        let drag = (self.impulse.y - velocity.dot(self.normal.perp()) * mass)
            .at_least(-grip)
            .at_most(grip);
        Vec2::new(press, drag) - self.impulse
    }

    pub(super) fn solve(&mut self, movers: &mut [Mover]) {
        let change = self.correction(movers, self.mass);
        self.impulse += change;
        self.apply(movers, self.normal.rotate(change));
    }

    /// The mover that lies on the other side, if either does.
    pub(super) fn upper(&self, down: Vec2) -> Option<u32> {
        let slant = self.normal.dot(down);
        (slant.abs() > 0.3)
            .then_some(if slant < 0.0 { self.a } else { self.b })
            .filter(|&upper| upper != NONE)
    }

    /// Puts all of the error that is left on the upper mover.
    pub(super) fn steady(&self, movers: &mut [Mover], upper: u32) {
        let inverse_mass = movers[upper as usize].inverse_mass;
        let change = self.normal.rotate(self.correction(movers, 1.0 / inverse_mass)) * inverse_mass;
        movers[upper as usize].velocity += if upper == self.a { change } else { -change };
    }

    /// Its impulse, if it holds its ends apart.
    pub(super) fn pressure(&self) -> Option<Vec2> {
        (self.impulse.x > 0.0).then_some(self.impulse)
    }

    /// Prepares for the velocities after the move; false if the two never met.
    pub(super) fn arrive(&mut self) -> bool {
        let pressed = self.impulse.x > 0.0;
        self.least_speed = if pressed { self.rebound } else { 0.0 };
        !std::mem::take(&mut self.ahead) || pressed
    }

    /// The gap after the planned motions.
    fn planned_gap(&self, movers: &[Mover], dt: f32) -> f32 {
        let other = movers.get(self.b as usize).map_or(self.surface_velocity * dt, |b| b.motion);
        self.gap + (movers[self.a as usize].motion - other).dot(self.normal)
    }

    pub(super) fn push_apart(&self, movers: &mut [Mover], dt: f32) {
        let wanted = (self.gap + PARTING_SPEED * dt).at_most(0.0);
        let push =
            self.normal * ((wanted - self.planned_gap(movers, dt)).at_least(0.0) * self.mass);
        let a = &mut movers[self.a as usize];
        a.motion += push * a.inverse_mass;
        if let Some(b) = movers.get_mut(self.b as usize) {
            b.motion -= push * b.inverse_mass;
        }
    }

    /// Shortens motions that would sink in, whatever the masses, so that a heavy body cannot
    /// squash a light one. Gives the distance taken off.
    pub(super) fn hold_back(&self, movers: &mut [Mover], dt: f32) -> f32 {
        let from_a = (-movers[self.a as usize].motion.dot(self.normal)).at_least(0.0);
        let from_b =
            movers.get(self.b as usize).map_or(0.0, |b| b.motion.dot(self.normal).at_least(0.0));
        let excess =
            (self.gap.at_most(0.0) - self.planned_gap(movers, dt)).at_most(from_a + from_b);
        if excess > 0.0 {
            let share = excess / (from_a + from_b);
            movers[self.a as usize].motion += self.normal * (from_a * share);
            if let Some(b) = movers.get_mut(self.b as usize) {
                b.motion -= self.normal * (from_b * share);
            }
        }
        excess
    }
}
