//! Ladders.

use engine_spatial::{Bounded, Rect};
use glam::{Vec2, vec2};

use super::Walker;
use crate::clearance::SLOP;

impl Walker<'_> {
    /// The parts of a ladder that are behind the character's middle or just under its feet.
    fn ladder(&self) -> Option<Rect> {
        let bounds = self.piece.bounds();
        let middle = bounds.center();
        let spine = Rect::from_min_max(middle, vec2(middle.x, bounds.max.y + 3.0 * SLOP));
        let mut ladder: Option<Rect> = None;
        self.space.each_in(spine, |other, _| {
            if other.ladder && self.piece.meets(other) && other.bounds().touches(spine) {
                ladder = Some(ladder.map_or(other.bounds(), |known| known.union(other.bounds())));
            }
        });
        ladder
    }

    /// Takes, climbs or leaves a ladder; false if the character is not on one.
    pub(super) fn climb(&mut self, was_on_floor: bool) -> bool {
        let ladder = self.ladder();
        let (speed, feet) = (self.character.climb_speed, self.piece.bounds().max.y);
        let state = &mut self.character.state;
        let (direction, held) = (state.climb, std::mem::take(&mut state.climbing));
        state.at_ladder = ladder.is_some();
        let Some(ladder) = ladder.filter(|_| self.piece.velocity.y >= -speed - 1e-3) else {
            return false;
        };
        let goes_up = direction < -0.5 && feet > ladder.min.y + 3.0 * SLOP;
        let goes_down = direction > 0.5 && !(was_on_floor && feet > ladder.max.y - 3.0 * SLOP);
        if !(held || goes_up || goes_down) {
            return false;
        }
        state.climbing = true;

        // Drawn to the middle, it fits through a hatch that is one tile wide.
        let off_middle = ladder.center().x - self.piece.bounds().center().x;
        let centers = self.piece.velocity.x.abs() < 1.0 && direction != 0.0;
        let pull = if centers { off_middle / self.dt } else { self.piece.velocity.x };
        self.piece.velocity.x = self.piece.velocity.x.at_least(-speed).at_most(speed);
        self.walk(pull.at_least(-speed).at_most(speed) * self.dt, false);

        self.piece.velocity.y = direction * speed;
        let to_top = ladder.min.y - self.piece.bounds().max.y;
        let distance = self.piece.velocity.y * self.dt;
        if direction < 0.0 && distance <= to_top {
            self.rise_or_fall(to_top.at_most(0.0));
            self.character.state.climbing = false;
            self.piece.velocity = Vec2::new(self.piece.velocity.x, 0.0);
            self.rise_or_fall(3.0 * SLOP);
        } else {
            self.rise_or_fall(distance);
            self.character.state.climbing = !self.character.on_floor();
        }
        true
    }
}
