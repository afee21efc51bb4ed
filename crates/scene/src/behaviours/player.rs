//! Characters that a player steers.

use engine_core::{Cx, Result};
use engine_ecs::{Entity, Velocity, WorldCx};
use engine_input::Input;
use engine_physics::{Character, Gravity, Physics};
use engine_spatial::Bounded;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Behaviour, Phase, approach};
use crate::{JUMP, List, Reaction, reaction::perform, transition::ticks};

/// Steers a player in place of the local input: for a cut scene, a bot, or a player on a server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Controls {
    /// Where the stick points, up to length 1.
    pub direction: Vec2,
    /// Whether jump is held.
    pub jump: bool,
}

impl Controls {
    /// With these values.
    pub const fn new(direction: Vec2, jump: bool) -> Self {
        Self { direction, jump }
    }
}

/// Runs, jumps and climbs, seen from the side. Down and jump drops through a one-way platform.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlatformPlayer {
    /// Which local player steers it, from 0.
    pub player: u8,
    /// Its top speed.
    pub speed: f32,
    /// How fast it speeds up and slows down on the ground.
    pub acceleration: f32,
    /// The same in the air.
    pub air_acceleration: f32,
    /// The height of a jump that is held, in pixels.
    pub jump_height: f32,
    /// The share of its upward speed that is kept when jump is let go.
    pub jump_cut: f32,
    /// For how many seconds after running off an edge it can still jump.
    pub coyote_time: f32,
    /// For how many seconds a press in the air waits for the ground.
    pub jump_buffer: f32,
    /// Further jumps in the air.
    pub air_jumps: u8,
    /// What happens when it jumps.
    pub on_jump: List<Reaction>,
    /// What happens when it lands from a fall.
    pub on_land: List<Reaction>,
    state: Jumping,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Jumping {
    /// Ticks left in which a jump is allowed.
    coyote: u32,
    /// Ticks left in which a press still counts.
    buffer: u32,
    air_jumps_used: u8,
    held: bool,
    rising: bool,
    falling: bool,
}

impl Default for PlatformPlayer {
    fn default() -> Self {
        Self {
            player: 0,
            speed: 100.0,
            acceleration: 1200.0,
            air_acceleration: 800.0,
            jump_height: 52.0,
            jump_cut: 0.45,
            coyote_time: 0.1,
            jump_buffer: 0.12,
            air_jumps: 0,
            on_jump: List::default(),
            on_land: List::default(),
            state: Jumping::default(),
        }
    }
}

/// The downward speed above which a touch-down counts as a landing.
const LANDING_SPEED: f32 = 120.0;

impl Behaviour for PlatformPlayer {
    const PHASE: Phase = Phase::Controls;

    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let (controls, pressed) = match (cx.world().get::<Controls>(me), cx.try_service::<Input>())
        {
            (Some(&controls), _) => (controls, controls.jump && !self.state.held),
            (None, Some(input)) => {
                let input = input.player(self.player.into());
                let (x, y) = (engine_input::Axis::HORIZONTAL, engine_input::Axis::VERTICAL);
                let direction = Vec2::new(input.axis(x), input.axis(y));
                (Controls::new(direction, input.held(JUMP)), input.pressed(JUMP))
            }
            (None, None) => (Controls::default(), false),
        };
        let usual = cx.try_service::<Physics>().map_or(Gravity::default().0, Physics::gravity);
        let gravity = cx.world().singleton::<Gravity>().map_or(usual, |gravity| gravity.0).y;
        let dt = cx.dt();
        let Some((character, velocity)) =
            cx.world_mut().query_one::<(&mut Character, &mut Velocity)>(me)
        else {
            return Ok(());
        };
        let (state, velocity, steer) = (&mut self.state, &mut velocity.linear, controls.direction);

        let supported = character.on_floor() || character.is_climbing();
        let landed = character.on_floor() && state.falling;
        let grip = if supported { self.acceleration } else { self.air_acceleration };
        velocity.x = approach(velocity.x, steer.x * self.speed, grip * dt);
        character.climb(if steer.y.abs() > 0.5 { steer.y } else { 0.0 });

        state.coyote =
            if supported { ticks(self.coyote_time) + 1 } else { state.coyote.saturating_sub(1) };
        state.buffer =
            if pressed { ticks(self.jump_buffer) + 1 } else { state.buffer.saturating_sub(1) };
        if supported {
            state.air_jumps_used = 0;
        }
        let from_air = pressed && state.coyote == 0 && state.air_jumps_used < self.air_jumps;
        let mut jumped = from_air || (state.buffer > 0 && state.coyote > 0);
        if jumped {
            (state.coyote, state.buffer) = (0, 0);
            state.air_jumps_used += u8::from(from_air);
            if steer.y > 0.5 && character.on_floor() {
                character.drop_through();
                jumped = false;
            } else {
                // Half a tick of gravity makes up for the steps of the integration.
                let pull = (gravity * character.gravity_scale).at_least(0.0);
                velocity.y =
                    -(2.0 * pull * self.jump_height.at_least(0.0)).sqrt() - pull * dt / 2.0;
                character.let_go();
                state.rising = true;
            }
        } else if state.rising && !controls.jump && velocity.y < 0.0 {
            velocity.y *= self.jump_cut;
            state.rising = false;
        }
        state.rising &= velocity.y < 0.0;
        (state.held, state.falling) = (controls.jump, !supported && velocity.y > LANDING_SPEED);

        for (happened, reactions) in [(landed, &self.on_land), (jumped, &self.on_jump)] {
            if happened {
                perform(reactions, cx, me, Entity::NONE)?;
            }
        }
        Ok(())
    }
}

/// Walks in any direction, seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TopDownPlayer {
    /// Which local player steers it, from 0.
    pub player: u8,
    /// Its top speed.
    pub speed: f32,
    /// How fast it speeds up and slows down.
    pub acceleration: f32,
}

impl Default for TopDownPlayer {
    fn default() -> Self {
        Self { player: 0, speed: 80.0, acceleration: 900.0 }
    }
}

impl Behaviour for TopDownPlayer {
    const PHASE: Phase = Phase::Controls;

    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let given = cx.world().get::<Controls>(me).map(|controls| controls.direction);
        let local = cx.try_service::<Input>().map(|it| it.player(self.player.into()).direction());
        let wanted = given.or(local).unwrap_or_default().clamp_length_max(1.0) * self.speed;
        let step = (self.acceleration * cx.dt()).at_least(0.0);
        if let Some(velocity) = cx.world_mut().get_mut::<Velocity>(me) {
            velocity.linear = velocity.linear.move_towards(wanted, step);
        }
        Ok(())
    }
}
