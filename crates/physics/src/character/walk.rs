//! One character's own motion in one step.

use engine_spatial::Bounded;
use glam::{Vec2, vec2};

use super::{Character, Surface};
use crate::clearance::SLOP;
use crate::contact::Contact;
use crate::piece::Piece;
use crate::space::{Blocked, MAX_SLIDES, Space};

pub(crate) struct Walker<'a> {
    pub(super) space: &'a Space,
    pub(super) character: &'a mut Character,
    pub(super) piece: Piece,
    pub(super) dt: f32,
    found: &'a mut Vec<Contact>,
    steepest: Vec2,
}

impl Character {
    /// The cosine and sine of the steepest floor.
    pub(super) fn steepest(&self) -> Vec2 {
        Vec2::from_angle(self.max_slope.clamp(0.0, 1.5) + 1e-3)
    }

    /// The velocity after `dt` in free fall.
    pub(crate) fn accelerate(&self, velocity: Vec2, gravity: Vec2, dt: f32) -> Vec2 {
        if self.top_down || self.state.climbing {
            return velocity;
        }
        // A faster dive that the game asked for is kept.
        let limit = self.max_fall_speed.at_least(velocity.y);
        velocity.with_y((velocity.y + gravity.y * self.gravity_scale * dt).at_most(limit))
    }
}

impl<'a> Walker<'a> {
    pub(crate) fn new(
        space: &'a Space,
        character: &'a mut Character,
        piece: Piece,
        found: &'a mut Vec<Contact>,
        dt: f32,
    ) -> Self {
        let steepest = character.steepest();
        Self { space, character, piece, dt, found, steepest }
    }

    /// Moves the character, after all else has moved, and gives its piece.
    pub(crate) fn run(mut self) -> Piece {
        self.follow_platforms();
        self.come_free();
        let state = &mut self.character.state;
        let was_on_floor = state.floor.take().is_some();
        (state.wall, state.ceiling) = (None, None);
        if self.character.top_down {
            self.roam();
        } else if !self.climb(was_on_floor) {
            self.walk_and_fall(was_on_floor);
        }
        self.character.state.crushed = !self.come_free();
        self.remember_floor();
        let state = &mut self.character.state;
        (state.climb, state.drop_time) = (0.0, (state.drop_time - self.dt).at_least(0.0));
        self.piece
    }

    /// Whether it is not passing through this just now.
    pub(super) fn counts(&self, other: &Piece) -> bool {
        let state = &self.character.state;
        let on_rungs = other.ladder && (state.climbing || self.character.top_down);
        !(on_rungs || other.one_way && state.drop_time > 0.0)
    }

    pub(super) fn sweep(&self, from: &Piece, motion: Vec2) -> Option<Blocked> {
        self.space.sweep(from, motion, |other| self.counts(other))
    }

    /// Moves a trial copy as far as it can go.
    fn try_move(&self, trial: &mut Piece, motion: Vec2) -> Option<Blocked> {
        let blocked = self.sweep(trial, motion);
        trial.advance(motion * blocked.as_ref().map_or(1.0, |blocked| blocked.hit.time));
        blocked
    }

    fn advance(&mut self, motion: Vec2) -> Option<Blocked> {
        let mut piece = self.piece;
        let blocked = self.try_move(&mut piece, motion);
        self.piece = piece;
        blocked
    }

    pub(super) fn is_floor(&self, normal: Vec2) -> bool {
        -normal.y >= self.steepest.x
    }

    /// Reports a hit, and gives what was hit.
    fn note(&mut self, Blocked { by, hit }: &Blocked) -> Option<Surface> {
        let speed = -self.piece.velocity.dot(hit.normal);
        self.found.push(Contact::new(&self.piece, by, hit.normal, speed, hit.time));
        Some(Surface { entity: by.entity, cell: by.cell(), normal: hit.normal })
    }

    /// Notes a wall, and takes off the speed along `into` that it does not allow.
    fn bump(&mut self, blocked: &Blocked, into: Vec2) {
        self.character.state.wall = self.note(blocked);
        // The speed of a push stays, or a controller that accelerates would never get it going.
        let pushes = blocked.by.is_pushable() && self.character.push_force > 0.0;
        let allowed = if pushes { self.character.push_speed } else { 0.0 };
        self.piece.velocity -= into * (self.piece.velocity.dot(into) - allowed).at_least(0.0);
    }

    fn land(&mut self, blocked: &Blocked) {
        self.character.state.floor = self.note(blocked);
        self.piece.velocity.y = 0.0;
    }

    fn roam(&mut self) {
        let (mut motion, mut previous) = (self.piece.velocity * self.dt, Vec2::ZERO);
        for _ in 0..MAX_SLIDES {
            let Some(blocked) = self.advance(motion) else { return };
            let normal = blocked.hit.normal;
            motion *= 1.0 - blocked.hit.time;
            if normal.dot(motion.normalize_or_zero()) < -0.99 && self.round_corner(motion) {
                continue;
            }
            self.bump(&blocked, -normal);
            motion = motion.reject_from_normalized(normal);
            if motion.dot(previous) < -1e-4 {
                return;
            }
            previous = normal;
        }
    }

    /// Steps aside, if a little is enough to let `motion` pass.
    fn round_corner(&mut self, motion: Vec2) -> bool {
        let ahead = motion.normalize_or_zero();
        for step in 1..=(self.character.corner_nudge.at_most(32.0) * 2.0) as u32 {
            for aside in [ahead.perp(), -ahead.perp()].map(|aside| aside * (step as f32 * 0.5)) {
                let mut trial = self.piece;
                // It may be stopped on its way aside: a gap of just its own width.
                self.try_move(&mut trial, aside);
                if aside.dot(self.piece.velocity) >= -1.0
                    && self.sweep(&trial, ahead * 2.0).is_none()
                {
                    self.piece = trial;
                    return true;
                }
            }
        }
        false
    }

    fn walk_and_fall(&mut self, was_on_floor: bool) {
        let motion = self.piece.velocity * self.dt;
        let grounded = was_on_floor && motion.y >= 0.0;
        self.walk(motion.x, grounded);
        // Down a slope or a step, it keeps its feet on the ground.
        let reach = motion.x.abs() * self.steepest.y / self.steepest.x + self.character.step_height;
        let keeps_footing = grounded && self.character.state.drop_time <= 0.0;
        if !(keeps_footing && self.settle(reach + 3.0 * SLOP)) {
            self.rise_or_fall(motion.y);
        }
    }

    /// Goes down onto a floor that is within `reach`.
    fn settle(&mut self, reach: f32) -> bool {
        let mut trial = self.piece;
        let floor =
            self.try_move(&mut trial, Vec2::Y * reach).filter(|b| self.is_floor(b.hit.normal));
        if let Some(floor) = &floor {
            self.piece = trial;
            self.land(floor);
        }
        floor.is_some()
    }

    /// Moves sideways by `distance`, as fast up a slope as on the level.
    pub(super) fn walk(&mut self, distance: f32, grounded: bool) {
        let mut motion = vec2(distance, 0.0);
        for _ in 0..MAX_SLIDES {
            let Some(blocked) = self.advance(motion) else { return };
            let normal = blocked.hit.normal;
            let left = motion.x * (1.0 - blocked.hit.time);
            if self.is_floor(normal) || (!grounded && self.is_floor(-normal)) {
                motion = vec2(left, -left * normal.x / normal.y);
            } else if grounded && self.step_up(left) {
                return;
            } else {
                return self.bump(&blocked, vec2(distance.signum(), 0.0));
            }
        }
    }

    fn step_up(&mut self, distance: f32) -> bool {
        let mut trial = self.piece;
        self.try_move(&mut trial, Vec2::NEG_Y * self.character.step_height);
        let lift = self.piece.position.y - trial.position.y;
        // Far enough to stand on the step, however slowly it walks.
        let ahead = vec2(distance.abs().at_least(4.0 * SLOP).copysign(distance), 0.0);
        self.try_move(&mut trial, ahead);
        let gained = (trial.position.x - self.piece.position.x).abs();
        let Some(step) = self.try_move(&mut trial, Vec2::Y * (lift + 2.0 * SLOP)) else {
            return false;
        };
        let stands = gained > 2.0 * SLOP && self.is_floor(step.hit.normal);
        if stands {
            self.piece = trial;
        }
        stands
    }

    pub(super) fn rise_or_fall(&mut self, distance: f32) {
        let (mut motion, mut previous) = (vec2(0.0, distance), Vec2::ZERO);
        for _ in 0..MAX_SLIDES {
            let Some(blocked) = self.advance(motion) else { return };
            let normal = blocked.hit.normal;
            motion *= 1.0 - blocked.hit.time;
            let along = motion.reject_from_normalized(normal);
            // Wedged between two steep sides, it stands as on a floor.
            let wedged = along.dot(previous) < -1e-4;
            if distance > 0.0 && (self.is_floor(normal) || wedged) {
                return self.land(&blocked);
            }
            if distance < 0.0 && (self.is_floor(-normal) || wedged) {
                if !wedged && self.round_corner(motion) {
                    continue;
                }
                self.character.state.ceiling = self.note(&blocked);
                self.piece.velocity.y = 0.0;
                return;
            }
            self.character.state.wall = self.note(&blocked);
            (motion, previous) = (along, normal);
        }
    }
}
