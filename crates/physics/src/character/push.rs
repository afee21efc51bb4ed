//! Pushing bodies. A push is a force, so the solver deals with rows and stacks of them.

use engine_spatial::Bounded;
use glam::{Vec2, vec2};

use super::Character;
use crate::clearance::SLOP;
use crate::piece::Piece;
use crate::space::{Blocked, Space};

/// What a character does to the body that it leans on.
pub(crate) enum Push {
    /// Speeds it up along `way`, toward `speed`.
    Along { way: Vec2, speed: f32 },
    /// Moves it this little way to a hole, and lets it fall.
    IntoHole(Vec2),
}

impl Character {
    /// The body that it pushes, by its place in `space`.
    pub(crate) fn push(&self, space: &Space, piece: &Piece, dt: f32) -> Option<(usize, Push)> {
        let own = if self.top_down { piece.velocity } else { piece.velocity.with_y(0.0) };
        if self.push_force <= 0.0 || !(self.top_down || self.on_floor()) {
            return None;
        }
        // On a slope or a moving floor the two drift a little apart.
        let Blocked { by: body, hit } =
            space.sweep(piece, own.try_normalize()? * 0.5, Piece::is_pushable)?;
        let at = space.find(body.entity)?;
        let way = if self.top_down { -hit.normal } else { vec2(own.x.signum(), 0.0) };
        let speed = own.dot(way).at_most(self.push_speed);
        if self.top_down || body.rigid {
            return Some((at, Push::Along { way, speed }));
        }

        let is_borne = |offset: Vec2| {
            let moved = Piece { position: body.position + offset, ..body };
            space.sweep(&moved, Vec2::Y * 2.0, |_| true).is_some()
        };
        // Pressed against a wall, a falling body would hang there by friction.
        is_borne(Vec2::ZERO).then_some(())?;
        let ahead = space.sweep(&body, way * (speed * dt).at_least(0.5), |_| true);
        if let Some(slope) =
            ahead.map(|ahead| ahead.hit.normal).filter(|normal| -normal.y >= self.steepest().x)
        {
            // Straight into a slope, the push would mostly go into friction.
            return Some((at, Push::Along { way: slope.perp() * way.x, speed }));
        }
        // It would cross a hole of just its own width between two steps.
        let reach = ahead.map_or(1.0, |ahead| ahead.hit.time) * speed * dt;
        let samples = 1..=((reach / SLOP).ceil() as u32).min(128);
        if let Some(offset) =
            samples.map(|at| way * (at as f32 * SLOP)).find(|&offset| !is_borne(offset))
        {
            return Some((at, Push::IntoHole(offset)));
        }
        let floor = self.floor().and_then(|floor| space.find(floor.entity));
        let carried = floor.map_or(0.0, |floor| space.pieces[floor].velocity.dot(way));
        Some((at, Push::Along { way, speed: speed + carried }))
    }
}
