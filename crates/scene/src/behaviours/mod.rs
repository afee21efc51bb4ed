//! Components that act in each tick.

mod animator;
mod camera;
mod enemy;
mod horde;
mod menu;
mod player;
mod route;
mod trigger;
mod tween;

use std::any::TypeId;

use engine_core::{Cx, Owner, Result};
use engine_ecs::{Entity, Transform, Velocity, With, Without, WorldCx};
use engine_physics::{Body, Character, Collider, Contact, Physics};
use engine_spatial::Bounded;
use engine_sprite::Animation;
use serde::Serialize;

pub(crate) use self::horde::Horde;
pub use self::{
    animator::Animator,
    camera::TrackingCamera,
    enemy::Enemy,
    menu::{Menu, MenuItem},
    player::{Controls, PlatformPlayer, TopDownPlayer},
    route::Route,
    trigger::{OnTouch, Timer},
    tween::{Ease, Repeat, Tween},
};
use crate::{Frozen, SceneCx, Sprite};

/// When in a tick a behaviour runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Before physics: to set velocities.
    Controls,
    /// After physics: to react.
    Gameplay,
    /// After the game's own rules: for cameras and animation.
    Late,
}

/// A component that acts. All its state is in its fields, so a snapshot holds it.
///
/// Its methods get a copy, which is written back afterwards: change `self`, and not the same
/// component through the world. What they spawn belongs to the entity's owner. They do not run
/// while that owner is frozen.
pub trait Behaviour: Clone + Serialize + Send + Sync + 'static {
    /// When [`update`](Self::update) runs. Within a phase, types run as they were registered, after
    /// the stock ones, and entities by their index.
    const PHASE: Phase = Phase::Gameplay;

    /// Runs once in each tick.
    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let _ = (me, cx);
        Ok(())
    }

    /// Runs after physics, when the entity has begun to touch another.
    fn touched(&mut self, me: Entity, other: Entity, contact: &Contact, cx: &mut Cx) -> Result {
        let _ = (me, other, contact, cx);
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Runner {
    pub(crate) owner: Option<Owner>,
    type_id: TypeId,
    run: fn(&mut Cx, Phase, &mut Vec<Entity>) -> Result,
}

impl Runner {
    pub(crate) fn of<B: Behaviour>(owner: Option<Owner>) -> Self {
        Self { owner, type_id: TypeId::of::<B>(), run: run_all::<B> }
    }
}

pub(crate) fn stock() -> Vec<Runner> {
    vec![
        Runner::of::<PlatformPlayer>(None),
        Runner::of::<TopDownPlayer>(None),
        Runner { run: horde::run, ..Runner::of::<Enemy>(None) },
        Runner::of::<Route>(None),
        Runner::of::<Tween>(None),
        Runner::of::<Timer>(None),
        Runner::of::<OnTouch>(None),
        Runner::of::<Menu>(None),
        Runner::of::<Animator>(None),
        Runner::of::<TrackingCamera>(None),
    ]
}

pub(crate) fn run(cx: &mut Cx, phase: Phase, scratch: &mut Vec<Entity>) -> Result {
    let mut index = 0;
    while let Some(&runner) = cx.scenes().runners.get(index) {
        if cx.scenes().runners[..index].iter().all(|earlier| earlier.type_id != runner.type_id) {
            (runner.run)(cx, phase, scratch)?;
        }
        index += 1;
    }
    let (dt, world) = (cx.dt(), cx.world_mut());
    if phase == Phase::Late && world.count::<Sprite>() > 0 {
        world
            .query::<(&mut Animation, With<Sprite>, Without<Frozen>)>()
            .for_each(|(animation, ..)| animation.advance(dt));
    }
    if phase == Phase::Controls && world.count::<Drift>() > 0 {
        type Bodiless = (Without<Collider>, Without<Body>, Without<Character>);
        world
            .query::<(&mut Transform, &Velocity, With<Drift>, Without<Frozen>, Bodiless)>()
            .for_each(|(place, velocity, ..)| place.advance(velocity, dt));
    }
    Ok(())
}

/// On a prefab's entity that has a velocity, so that it moves even if physics knows nothing of it.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Drift;

fn run_all<B: Behaviour>(cx: &mut Cx, phase: Phase, scratch: &mut Vec<Entity>) -> Result {
    if cx.world().count::<B>() == 0 {
        return Ok(());
    }
    if phase == Phase::Gameplay {
        let mut index = 0;
        while let Some(&contact) = cx.try_service::<Physics>().and_then(|it| it.began().get(index))
        {
            for (me, other) in [(contact.a, contact.b), (contact.b, contact.a)] {
                if cx.world().contains(other) {
                    call(cx, me, |it: &mut B, cx| it.touched(me, other, &contact, cx))?;
                }
            }
            index += 1;
        }
    }
    if phase == B::PHASE {
        scratch.extend(cx.world().read::<(Entity, With<B>, Without<Frozen>)>().map(|it| it.0));
        for me in scratch.drain(..) {
            call(cx, me, |it: &mut B, cx| it.update(me, cx))?;
        }
    }
    Ok(())
}

fn call<B: Behaviour>(
    cx: &mut Cx,
    me: Entity,
    method: impl FnOnce(&mut B, &mut Cx) -> Result,
) -> Result {
    let Some(mut behaviour) = cx.world().get::<B>(me).cloned() else { return Ok(()) };
    let owner = cx.world().owner(me).unwrap_or(cx.owner());
    cx.on_behalf_of(owner, |cx| method(&mut behaviour, cx))?;
    if let Some(stored) = cx.world_mut().get_mut::<B>(me) {
        *stored = behaviour;
    }
    Ok(())
}

/// Moves `value` toward `target` by at most `step`.
fn approach(value: f32, target: f32, step: f32) -> f32 {
    value + (target - value).at_most(step).at_least(-step)
}
