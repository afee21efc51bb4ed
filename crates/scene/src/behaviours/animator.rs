//! Clips chosen by motion.

use engine_core::{Cx, Result};
use engine_ecs::{Entity, Velocity, World};
use engine_physics::Character;
use engine_resource::Assets;
use engine_sprite::Animation;
use serde::{Deserialize, Serialize};

use super::{Behaviour, Phase};
use crate::{Label, Sprite};

/// Plays the clip that suits an entity's motion, and turns its sprite the way that it goes.
///
/// Each clip is named as its field unless set, and one that the sheet lacks is passed over. Any
/// other clip that is playing, such as a hurt, is left to finish first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Animator {
    /// At rest.
    pub idle: Label,
    /// On the move.
    pub run: Label,
    /// Rising.
    pub jump: Label,
    /// Falling.
    pub fall: Label,
    /// On a ladder.
    pub climb: Label,
    /// Walking up the screen, seen from above.
    pub up: Label,
    /// Walking down the screen, seen from above.
    pub down: Label,
    /// Whether the art looks left.
    pub faces_left: bool,
}

impl Default for Animator {
    fn default() -> Self {
        let names = ["idle", "run", "jump", "fall", "climb", "up", "down"];
        let [idle, run, jump, fall, climb, up, down] = names.map(Label::new);
        Self { idle, run, jump, fall, climb, up, down, faces_left: false }
    }
}

impl Behaviour for Animator {
    const PHASE: Phase = Phase::Late;

    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let (world, assets) = cx.services::<(&mut World, &Assets)>()?;
        let parts =
            world.query_one::<(&mut Sprite, &mut Animation, &Velocity, Option<&Character>)>(me);
        let Some((sprite, animation, velocity, character)) = parts else { return Ok(()) };
        let speed = velocity.linear;
        if speed.x.abs() > 1.0 {
            sprite.flip_x = (speed.x < 0.0) != self.faces_left;
        }
        let Some(sheet) = assets.get(sprite.sheet) else { return Ok(()) };
        let Self { idle, run, jump, fall, climb, up, down, .. } = &*self;
        let is_mine =
            [idle, run, jump, fall, climb, up, down].iter().any(|it| animation.is_playing(it));
        if !is_mine && !animation.is_playing("") && !animation.is_finished(sheet) {
            return Ok(());
        }
        let side_on = character.filter(|character| !character.top_down);
        let choices = match side_on {
            Some(it) if it.is_climbing() => [climb, idle],
            Some(it) if !it.on_floor() && speed.y < 0.0 => [jump, run],
            Some(it) if !it.on_floor() => [fall, jump],
            None if speed.y.abs() > speed.x.abs() + 1.0 => {
                [if speed.y < 0.0 { up } else { down }, run]
            }
            _ if speed.x.abs() > 1.0 => [run, idle],
            _ => [idle, run],
        };
        if let Some(clip) =
            choices.into_iter().chain([idle, run]).find(|it| sheet.clip(it).is_some())
        {
            animation.play(clip);
            if side_on.is_some_and(Character::is_climbing) && speed.length() < 1.0 {
                animation.restart();
            }
        }
        Ok(())
    }
}
