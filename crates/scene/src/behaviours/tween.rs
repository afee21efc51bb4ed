//! Smooth changes over time.

use std::f32::consts::PI;

use engine_core::{Color, Cx, Result};
use engine_ecs::{Entity, Transform, World, WorldCx};
use glam::{FloatExt, Vec2};
use serde::{Deserialize, Serialize};

use super::Behaviour;
use crate::{
    Light, List, Panel, Parent, Reaction, Sprite, Text, reaction::perform, transition::ticks,
};

/// How a change speeds up and slows down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    Linear,
    /// Slow at first.
    In,
    /// Slow at the end.
    Out,
    /// Slow at both ends.
    #[default]
    InOut,
    /// Overshoots a little, and returns.
    Back,
    /// Bounces to rest.
    Bounce,
}

impl Ease {
    /// How far the change has come when `time`, from 0 to 1, has passed. The same on every system.
    pub fn at(self, time: f32) -> f32 {
        let time = time.clamp(0.0, 1.0);
        let left = 1.0 - time;
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => 1.0 - left * left,
            Self::InOut => time * time * (3.0 - 2.0 * time),
            Self::Back => 1.0 - left * left * (2.7 * left - 1.7),
            Self::Bounce => 1.0 - left * left * Vec2::from_angle(time * 3.5 * PI).x.abs(),
        }
    }
}

/// What a tween does at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Repeat {
    /// Stops.
    #[default]
    Once,
    /// Jumps to its start.
    Loop,
    /// Runs backward, and so on.
    PingPong,
}

/// Changes an entity's place, size or colour over time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tween {
    /// How long one pass takes.
    pub seconds: f32,
    /// Seconds before it begins.
    pub delay: f32,
    /// Its pace.
    pub ease: Ease,
    /// What it does at its end.
    pub repeat: Repeat,
    /// How far it moves, on top of any other motion.
    pub move_by: Vec2,
    /// How far it turns.
    pub turn_by: f32,
    /// The scale at its start and at its end.
    pub scale: Option<(f32, f32)>,
    /// The colour of its sprite, text, panel or light at its start and at its end.
    pub color: Option<(Color, Color)>,
    /// Their opacity at its start and at its end.
    pub opacity: Option<(f32, f32)>,
    /// What happens at the end of each pass; `do` in a file.
    #[serde(rename = "do")]
    pub reactions: List<Reaction>,
    elapsed: u64,
    applied: f32,
}

impl Default for Tween {
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl Tween {
    /// Of this length, and changing nothing yet.
    pub fn new(seconds: f32) -> Self {
        Self {
            seconds,
            delay: 0.0,
            ease: Ease::default(),
            repeat: Repeat::Once,
            move_by: Vec2::ZERO,
            turn_by: 0.0,
            scale: None,
            color: None,
            opacity: None,
            reactions: List::default(),
            elapsed: 0,
            applied: 0.0,
        }
    }

    /// Whether it has ended and does not repeat.
    pub fn is_finished(&self) -> bool {
        self.repeat == Repeat::Once && self.elapsed >= u64::from(ticks(self.delay)) + self.length()
    }

    fn length(&self) -> u64 {
        ticks(self.seconds).max(1).into()
    }

    fn apply(&mut self, world: &mut World, me: Entity, part: f32) {
        let step = part - std::mem::replace(&mut self.applied, part);
        let place = match world.get_mut::<Parent>(me) {
            Some(link) => Some(&mut link.local),
            None => world.get_mut::<Transform>(me),
        };
        if let Some(place) = place {
            place.position += self.move_by * step;
            place.rotation += self.turn_by * step;
            place.scale = self.scale.map_or(place.scale, |(a, b)| Vec2::splat(a.lerp(b, part)));
        }
        let paint = |color: &mut Color| {
            *color = self.color.map_or(*color, |(a, b)| a.lerp(b, part));
            color.a =
                self.opacity.map_or(color.a, |(a, b)| (a.lerp(b, part) * 255.0).round() as u8);
        };
        world.get_mut::<Sprite>(me).into_iter().for_each(|it| paint(&mut it.tint));
        world.get_mut::<Text>(me).into_iter().for_each(|it| paint(&mut it.color));
        world.get_mut::<Panel>(me).into_iter().for_each(|it| paint(&mut it.color));
        world.get_mut::<Light>(me).into_iter().for_each(|it| paint(&mut it.color));
    }
}

impl Behaviour for Tween {
    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        if self.is_finished() {
            return Ok(());
        }
        self.elapsed += 1;
        let (running, length) =
            (self.elapsed.saturating_sub(ticks(self.delay).into()), self.length());
        let pass = running.saturating_sub(1) / length;
        let time = (running - pass * length) as f32 / length as f32;
        let backward = self.repeat == Repeat::PingPong && pass % 2 == 1;
        self.apply(cx.world_mut(), me, self.ease.at(if backward { 1.0 - time } else { time }));
        if running > 0 && running.is_multiple_of(length) {
            perform(&self.reactions, cx, me, Entity::NONE)?;
        }
        Ok(())
    }
}
