//! Motion along a path.

use engine_core::{Cx, Result};
use engine_ecs::{Entity, Transform, Velocity, WorldCx};
use engine_spatial::Bounded;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Behaviour, Phase};
use crate::{List, transition::ticks};

/// Steers an entity's velocity along a path: a lift, a saw, a bat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Route {
    /// The stops, measured from where it began, which is the first stop even if it is not listed.
    pub points: List<Vec2>,
    /// Pixels a second.
    pub speed: f32,
    /// Seconds of rest at each stop.
    pub wait: f32,
    /// Whether it goes from the last stop to the first, instead of back the way it came.
    pub looping: bool,
    home: Option<Vec2>,
    leg: u32,
    resting: u32,
}

impl Default for Route {
    fn default() -> Self {
        let points = List::default();
        Self { points, speed: 30.0, wait: 0.0, looping: false, home: None, leg: 0, resting: 0 }
    }
}

impl Behaviour for Route {
    const PHASE: Phase = Phase::Controls;

    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let dt = cx.dt();
        let Some((place, velocity)) = cx.world_mut().query_one::<(&Transform, &mut Velocity)>(me)
        else {
            return Ok(());
        };
        let home = *self.home.get_or_insert(place.position);
        let further = self.points.strip_prefix(&[Vec2::ZERO]).unwrap_or(&self.points);
        velocity.linear = Vec2::ZERO;
        if self.resting > 0 || further.is_empty() {
            self.resting = self.resting.saturating_sub(1);
            return Ok(());
        }
        let legs = if self.looping { further.len() + 1 } else { further.len() * 2 };
        let end = (self.leg as usize + 1) % legs;
        let stop = if self.looping { end } else { end.min(legs - end) };
        let way = home + stop.checked_sub(1).map_or(Vec2::ZERO, |it| further[it]) - place.position;
        let step = (self.speed * dt).at_least(0.0);
        velocity.linear = way.clamp_length_max(step) / dt;
        if way.length() <= step + 1e-3 {
            (self.leg, self.resting) = (end as u32, ticks(self.wait));
        }
        Ok(())
    }
}
