//! What other things do to a character: carry it, shove it, and make it give way.

use glam::{Vec2, vec2};

use super::Walker;
use crate::clearance::{SLOP, Separation};
use crate::piece::{Piece, Role};

/// Overlaps smaller than this are rounding.
const FLUSH: f32 = SLOP / 8.0;
/// How far, in pixels, a character that was put inside a wall looks for room.
const MAX_ESCAPE: u32 = 32;

impl Walker<'_> {
    /// Moves with the floor, and out of the way of what has moved into it.
    pub(super) fn follow_platforms(&mut self) {
        let state = &self.character.state;
        let floor = state.floor.and_then(|floor| self.space.find(floor.entity));
        let floor = floor.map(|at| &self.space.pieces[at]);
        // After a teleport the old floor has no hold on it.
        let stood = state.stood.filter(|(own, _)| own.distance(self.piece.position) < 1.0);
        let carrier =
            floor.zip(stood).map(|(floor, (_, was))| (floor.entity, floor.position - was));
        if let Some((entity, carry)) = carrier {
            self.give_way(carry, |other| other.entity != entity);
        }

        let mut first: Option<(f32, Piece, Vec2)> = None;
        let start = Piece { position: self.piece.position - self.piece.moved, ..self.piece };
        self.space.each_in(self.piece.swept_bounds(-self.piece.moved), |other, _| {
            if other.role != Role::Kinematic
                || !self.piece.is_stopped_by(other)
                || !self.counts(other)
            {
                return;
            }
            let before = Piece { position: other.position - other.moved, ..*other };
            let motion = self.piece.moved - other.moved;
            if let Some(hit) = start.sweep(motion, &before)
                && hit.normal.dot(other.moved) > 0.0
                && first.as_ref().is_none_or(|(order, ..)| hit.order < *order)
            {
                first = Some((
                    hit.order,
                    *other,
                    hit.normal * -motion.dot(hit.normal) * (1.0 - hit.time),
                ));
            }
        });
        if let Some((_, shover, shove)) = first {
            self.give_way(shove, |other| other.entity != shover.entity);
        }
    }

    fn give_way(&mut self, motion: Vec2, counted: impl Fn(&Piece) -> bool) {
        let mut piece = self.piece;
        self.space.slide(
            &mut piece,
            motion,
            |other| self.counts(other) && counted(other),
            |_, _| {},
        );
        self.piece = piece;
    }

    pub(super) fn remember_floor(&mut self) {
        let state = &mut self.character.state;
        let floor = state.floor.and_then(|floor| self.space.find(floor.entity));
        state.stood = floor.map(|at| (self.piece.position, self.space.pieces[at].position));
    }

    fn deepest(
        &self,
        piece: &Piece,
        counted: impl Fn(&Piece) -> bool,
    ) -> Option<(Piece, Separation)> {
        let mut deepest: Option<(Piece, Separation)> = None;
        self.space.each_in(piece.bounds(), |other, _| {
            if piece.is_stopped_by(other)
                && self.counts(other)
                && counted(other)
                && let Some(near) = piece.touch(other)
                && near.gap < deepest.as_ref().map_or(-FLUSH, |(_, deepest)| deepest.gap)
            {
                deepest = Some((*other, near));
            }
        });
        deepest
    }

    /// Leaves whatever it overlaps, never by way of a wall; false if there is no room.
    pub(super) fn come_free(&mut self) -> bool {
        for _ in 0..3 {
            let Some((inside, near)) = self.deepest(&self.piece, |_| true) else { return true };
            self.give_way(near.normal * -near.gap, |other| {
                other.entity != inside.entity || other.tile.is_some()
            });
        }
        let is_stuck = |piece: &Piece, depth: f32, counted: fn(&Piece) -> bool| {
            self.deepest(piece, counted).is_some_and(|(_, near)| near.gap < -depth)
        };
        if !is_stuck(&self.piece, 3.0 * SLOP, |other| other.role == Role::Static) {
            // A body that leans on it will be pushed off in the next step.
            return !is_stuck(&self.piece, 1.0, |other| !other.role.yields() && !other.rigid);
        }
        let ways = [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let room = (1..=MAX_ESCAPE)
            .flat_map(|steps| ways.map(|(x, y)| vec2(x as f32, y as f32) * steps as f32))
            .map(|offset| Piece { position: self.piece.position + offset, ..self.piece })
            .find(|trial| !is_stuck(trial, SLOP, |_| true));
        if let Some(room) = &room {
            self.piece.advance(room.position - self.piece.position);
        }
        room.is_some()
    }
}
