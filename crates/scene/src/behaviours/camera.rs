//! A camera that follows an entity.

use engine_core::{Cx, Result};
use engine_ecs::{Entity, Transform, Velocity, WorldCx};
use engine_spatial::{Bounded, Rect};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Behaviour, Phase};
use crate::{Label, SceneWorld, Teleports, family::mark_teleport, map};

/// Moves its entity, which has a `Camera`, after another. It jumps when its target teleports.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TrackingCamera {
    /// The name or tag of what it follows.
    pub target: Label,
    /// From the target to the point that it looks at.
    pub offset: Vec2,
    /// The size of the box in which the target moves without moving the camera.
    pub dead_zone: Vec2,
    /// How many pixels ahead of a moving target it looks, to the left or right.
    pub look_ahead: f32,
    /// About how many seconds it lags.
    pub smoothing: f32,
    /// The area that it never shows beyond. With none, it takes that of the scene's map.
    pub bounds: Option<Rect>,
    /// How far it shakes now, in pixels.
    pub shake: f32,
    /// About how many seconds a shake takes to die down.
    pub shake_time: f32,
    focus: Vec2,
    lead: f32,
    /// The target of the last tick, and its count of teleports.
    seen: Option<(u64, u32)>,
    map_bounds: Option<Rect>,
}

impl TrackingCamera {
    /// Follows the entity of this name or tag.
    pub fn new(target: impl Into<Label>) -> Self {
        Self {
            target: target.into(),
            offset: Vec2::ZERO,
            dead_zone: Vec2::ZERO,
            look_ahead: 0.0,
            smoothing: 0.1,
            bounds: None,
            shake: 0.0,
            shake_time: 0.3,
            focus: Vec2::ZERO,
            lead: 0.0,
            seen: None,
            map_bounds: None,
        }
    }

    /// The area that the picture stays inside. The view sees to that, since it knows the screen.
    pub fn limits(&self) -> Option<Rect> {
        self.bounds.or(self.map_bounds)
    }
}

impl Default for TrackingCamera {
    fn default() -> Self {
        Self::new("player")
    }
}

impl Behaviour for TrackingCamera {
    const PHASE: Phase = Phase::Late;

    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let (dt, world) = (cx.dt(), cx.world_mut());
        let pace = |seconds: f32| dt / (seconds.at_least(0.0) + dt);
        self.shake =
            if self.shake > 0.1 { self.shake * (1.0 - pace(self.shake_time / 3.0)) } else { 0.0 };
        self.map_bounds = map::current(world).map(|(_, map)| map.bounds);
        let target = world.named(&self.target).or_else(|| world.tagged(&self.target).next());
        let Some((target, place)) = target.and_then(|it| Some((it, world.get::<Transform>(it)?)))
        else {
            return Ok(());
        };
        let point = place.position + self.offset;
        let seen = Some((target.to_bits(), world.get::<Teleports>(target).map_or(0, |it| it.0)));
        let jumps = std::mem::replace(&mut self.seen, seen) != seen;
        if jumps {
            (self.focus, self.lead) = (point, 0.0);
            mark_teleport(world, me);
        }
        let slack = self.dead_zone.abs() / 2.0;
        self.focus = self.focus.max(point - slack).min(point + slack);
        let speed = world.get::<Velocity>(target).map_or(0.0, |velocity| velocity.linear.x);
        if speed.abs() > 1.0 {
            self.lead += (self.look_ahead * speed.signum() - self.lead) * pace(0.5);
        }
        if let Some(own) = world.get_mut::<Transform>(me) {
            let part = if jumps { 1.0 } else { pace(self.smoothing) };
            own.position = own.position.lerp(self.focus + Vec2::X * self.lead, part);
        }
        Ok(())
    }
}
