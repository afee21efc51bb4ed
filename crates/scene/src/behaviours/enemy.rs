//! A character that patrols and chases.

use engine_core::{Cx, Result};
use engine_ecs::{Entity, Transform, Velocity, World, WorldCx};
use engine_physics::{CastFilter, Character, Collider, PhysicsWorld};
use engine_spatial::Ray;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Behaviour, Phase};
use crate::{Frozen, Label, SceneWorld};

/// Walks to and fro, turning at walls, and goes for what it sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Enemy {
    /// Its speed on patrol.
    pub speed: f32,
    /// The way that it is heading; left unless set. Seen from the side, only x counts.
    pub direction: Vec2,
    /// How far it patrols from where it began; with none, until something turns it.
    pub range: Option<f32>,
    /// Whether it keeps from walking off a ledge.
    pub turn_at_edges: bool,
    /// The name or tag of what it chases.
    pub chase: Option<Label>,
    /// How far it sees. It does not see through walls.
    pub sight: f32,
    /// Its speed in a chase; half as much again as its patrol's unless set.
    pub chase_speed: Option<f32>,
    home: Option<Vec2>,
}

impl Default for Enemy {
    fn default() -> Self {
        Self {
            speed: 30.0,
            direction: Vec2::NEG_X,
            range: None,
            turn_at_edges: true,
            chase: None,
            sight: 80.0,
            chase_speed: None,
            home: None,
        }
    }
}

impl Enemy {
    /// The way to the nearest quarry in sight.
    fn quarry(&self, world: &World, at: Vec2, filter: CastFilter) -> Option<Vec2> {
        let name = self.chase.as_deref()?;
        let candidates = world.tagged(name).chain(world.named(name));
        candidates
            .filter(|&it| !world.has::<Frozen>(it))
            .filter_map(|it| Some((it, world.get::<Transform>(it)?.position)))
            .filter(|(_, there)| there.distance(at) <= self.sight)
            .filter(|&(it, there)| {
                let hit = world.cast_ray(Ray::between(at, there), filter);
                hit.is_none_or(|hit| hit.entity == it || world.has::<Character>(hit.entity))
            })
            .map(|(_, there)| there - at)
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}

impl Behaviour for Enemy {
    const PHASE: Phase = Phase::Controls;

    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let world = cx.world_mut();
        let Some((place, &character, &collider)) =
            world.read_one::<(&Transform, &Character, &Collider)>(me)
        else {
            return Ok(());
        };
        let (at, filter) = (place.position, CastFilter::new().mask(collider.mask).ignore(me));
        let plane = if character.top_down { Vec2::ONE } else { Vec2::X };
        let from_home = (at - *self.home.get_or_insert(at)) * plane;
        let is_at_edge = |heading: Vec2| {
            let body = collider.bounds(at);
            let front = body.center().x + heading.x.signum() * (body.width() / 2.0 + 1.0);
            // Deep enough that a slope which leads down is no edge.
            let depth = body.max.y + character.step_height + body.width() + 1.0;
            let probe = Ray::between(Vec2::new(front, body.center().y), Vec2::new(front, depth));
            self.turn_at_edges && character.on_floor() && world.cast_ray(probe, filter).is_none()
        };

        let wanted = if let Some(way) = self.quarry(world, at, filter).map(|way| way * plane) {
            let heading = if way.length() > 2.0 { way.normalize() } else { Vec2::ZERO };
            let heading = if is_at_edge(heading) { Vec2::ZERO } else { heading };
            heading * self.chase_speed.unwrap_or(self.speed * 1.5)
        } else {
            let heading = (self.direction * plane).normalize_or_zero();
            let turns = character.wall().is_some_and(|wall| wall.normal.dot(heading) < 0.0)
                || self.range.is_some_and(|range| from_home.dot(heading) >= range)
                || is_at_edge(heading);
            self.direction = if turns { -heading } else { heading };
            self.direction * self.speed
        };
        if let Some(Velocity { linear, .. }) = world.get_mut(me) {
            *linear = wanted + *linear * (Vec2::ONE - plane);
        }
        Ok(())
    }
}
