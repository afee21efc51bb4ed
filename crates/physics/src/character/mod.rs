//! The character mover.

mod ladder;
mod push;
mod support;
mod walk;

use engine_ecs::Entity;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

pub(crate) use self::push::Push;
pub(crate) use self::walk::Walker;

/// How long one-way floors let a character through after it asks, in seconds.
const DROP_TIME: f32 = 0.1;

/// Something that a character is against.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Surface {
    /// Whose it is.
    pub entity: Entity,
    /// The cell, if the entity is a grid.
    pub cell: Option<IVec2>,
    /// The way that it faces.
    pub normal: Vec2,
}

/// What the last step left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct State {
    floor: Option<Surface>,
    wall: Option<Surface>,
    ceiling: Option<Surface>,
    /// Where the character and its floor were, to tell how far the floor has carried it.
    stood: Option<(Vec2, Vec2)>,
    climb: f32,
    drop_time: f32,
    climbing: bool,
    at_ladder: bool,
    crushed: bool,
}

/// Moves an entity with a [`Collider`](crate::Collider) as players expect: exactly as fast as its
/// `Velocity` says, with no friction or bounce, over slopes and steps and along walls.
///
/// Set the velocity before physics runs: x to walk, and y only to jump. Physics adds gravity,
/// and takes away the part that is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Character {
    /// Seen from above: no gravity, floors or ladders, and everything is a wall.
    pub top_down: bool,
    /// Whether other characters bump into it and stand on it. If not, they pass with a contact.
    pub solid: bool,
    /// Multiplies the downward part of gravity.
    pub gravity_scale: f32,
    /// In pixels a second; 480 unless set.
    pub max_fall_speed: f32,
    /// The steepest floor, in radians; 50 degrees unless set.
    pub max_slope: f32,
    /// The highest step that it walks up, and down without falling; 4 unless set.
    pub step_height: f32,
    /// How far it is moved aside when it just clips a corner with its head; 3 unless set.
    pub corner_nudge: f32,
    /// The force with which it pushes dynamic bodies; 2,000 unless set, which moves a mass of 3
    /// at the default gravity and friction.
    pub push_force: f32,
    /// The most speed that it gives to what it pushes; 56 unless set.
    pub push_speed: f32,
    /// Its speed on a ladder; 60 unless set.
    pub climb_speed: f32,
    state: State,
}

impl Character {
    /// Seen from the side, with sizes that suit 16 pixel tiles.
    pub fn platformer() -> Self {
        Self {
            top_down: false,
            solid: false,
            gravity_scale: 1.0,
            max_fall_speed: 480.0,
            max_slope: 50_f32.to_radians(),
            step_height: 4.0,
            corner_nudge: 3.0,
            push_force: 2000.0,
            push_speed: 56.0,
            climb_speed: 60.0,
            state: State::default(),
        }
    }

    /// Seen from above.
    pub fn top_down() -> Self {
        Self { top_down: true, ..Self::platformer() }
    }

    /// What it stands on.
    pub fn floor(&self) -> Option<Surface> {
        self.state.floor
    }

    /// The wall, or the body that it is pushing, that it moved against in the last step.
    pub fn wall(&self) -> Option<Surface> {
        self.state.wall
    }

    /// What it hit with its head in the last step.
    pub fn ceiling(&self) -> Option<Surface> {
        self.state.ceiling
    }

    /// Whether it has a [`floor`](Self::floor).
    pub fn on_floor(&self) -> bool {
        self.state.floor.is_some()
    }

    /// Whether it has a [`wall`](Self::wall).
    pub fn on_wall(&self) -> bool {
        self.state.wall.is_some()
    }

    /// Whether it has a [`ceiling`](Self::ceiling).
    pub fn on_ceiling(&self) -> bool {
        self.state.ceiling.is_some()
    }

    /// Whether something is pressed into it and it has no room to give way.
    pub fn is_crushed(&self) -> bool {
        self.state.crushed
    }

    /// Whether its middle is in front of a ladder, or it stands on one.
    pub fn at_ladder(&self) -> bool {
        self.state.at_ladder
    }

    /// Whether it holds a ladder.
    pub fn is_climbing(&self) -> bool {
        self.state.climbing
    }

    /// Climbs in the next step, from -1 (up) to 1 (down), taking hold of a ladder if it is at one.
    pub fn climb(&mut self, direction: f32) {
        self.state.climb = if direction.is_nan() { 0.0 } else { direction.clamp(-1.0, 1.0) };
    }

    /// Leaves the ladder. A jump faster than `climb_speed` does so too.
    pub fn let_go(&mut self) {
        self.state.climbing = false;
    }

    /// Falls through the one-way floor that it stands on.
    pub fn drop_through(&mut self) {
        self.state.drop_time = DROP_TIME;
    }

    /// Forgets its floor, ladder and flags, as after a respawn.
    pub fn reset(&mut self) {
        self.state = State::default();
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::platformer()
    }
}
