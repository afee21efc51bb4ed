//! A character that patrols and chases.

use engine_core::{Cx, Result};
use engine_ecs::{Entity, Transform, Velocity, World, WorldCx};
use engine_physics::{CastFilter, CastHit, Character, Collider, PhysicsWorld};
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

/// Something to chase, with its turn among its kind, which decides a tie.
#[derive(Clone, Copy)]
pub(super) struct Quarry {
    turn: usize,
    entity: Entity,
    pub(super) at: Vec2,
}

impl Quarry {
    pub(super) fn all<'a>(world: &'a World, name: Option<&'a str>) -> impl Iterator<Item = Self> {
        let named = name.into_iter().flat_map(|name| world.tagged(name).chain(world.named(name)));
        named.filter(|&it| !world.has::<Frozen>(it)).enumerate().filter_map(|(turn, entity)| {
            Some(Self { turn, entity, at: world.get::<Transform>(entity)?.position })
        })
    }
}

/// What an enemy has decided.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    home: Vec2,
    direction: Vec2,
    velocity: Vec2,
    /// 1 on each axis that it steers along.
    plane: Vec2,
}

impl Enemy {
    /// `quarry` holds at least all that is within its sight.
    pub(super) fn plan(
        &self,
        me: Entity,
        world: &World,
        quarry: impl Iterator<Item = Quarry>,
        cast: impl Fn(Ray, CastFilter) -> Option<CastHit>,
    ) -> Option<Plan> {
        let (place, character, collider) =
            world.read_one::<(&Transform, &Character, &Collider)>(me)?;
        let (at, filter) = (place.position, CastFilter::new().mask(collider.mask).ignore(me));
        let plane = if character.top_down { Vec2::ONE } else { Vec2::X };
        let (home, mut direction) = (self.home.unwrap_or(at), self.direction);
        let from_home = (at - home) * plane;
        let is_at_edge = |heading: Vec2| {
            let body = collider.bounds(at);
            let front = body.center().x + heading.x.signum() * (body.width() / 2.0 + 1.0);
            // Deep enough that a slope which leads down is no edge.
            let depth = body.max.y + character.step_height + body.width() + 1.0;
            let probe = Ray::between(Vec2::new(front, body.center().y), Vec2::new(front, depth));
            self.turn_at_edges && character.on_floor() && cast(probe, filter).is_none()
        };
        let is_in_sight = |it: &Quarry| {
            it.at.distance(at) <= self.sight
                && cast(Ray::between(at, it.at), filter)
                    .is_none_or(|hit| hit.entity == it.entity || world.has::<Character>(hit.entity))
        };
        let nearness = |it: &Quarry| (it.at.distance_squared(at).to_bits(), it.turn);

        let velocity = if let Some(nearest) = quarry.filter(is_in_sight).min_by_key(nearness) {
            let way = (nearest.at - at) * plane;
            let heading = if way.length() > 2.0 { way.normalize() } else { Vec2::ZERO };
            let heading = if is_at_edge(heading) { Vec2::ZERO } else { heading };
            heading * self.chase_speed.unwrap_or(self.speed * 1.5)
        } else {
            let heading = (direction * plane).normalize_or_zero();
            let turns = character.wall().is_some_and(|wall| wall.normal.dot(heading) < 0.0)
                || self.range.is_some_and(|range| from_home.dot(heading) >= range)
                || is_at_edge(heading);
            direction = if turns { -heading } else { heading };
            direction * self.speed
        };
        Some(Plan { home, direction, velocity, plane })
    }

    pub(super) fn follow(&mut self, plan: Plan, velocity: Option<&mut Velocity>) {
        (self.home, self.direction) = (Some(plan.home), plan.direction);
        if let Some(Velocity { linear, .. }) = velocity {
            *linear = plan.velocity + *linear * (Vec2::ONE - plan.plane);
        }
    }
}

impl Behaviour for Enemy {
    const PHASE: Phase = Phase::Controls;

    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let world = cx.world_mut();
        let quarry = Quarry::all(world, self.chase.as_deref());
        if let Some(plan) = self.plan(me, world, quarry, |ray, filter| world.cast_ray(ray, filter))
        {
            self.follow(plan, world.get_mut(me));
        }
        Ok(())
    }
}
