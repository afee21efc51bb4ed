//! What a file can make happen: on a touch, a timer, a menu item or an action.

use engine_core::{Cx, Result};
use engine_ecs::{Entity, Transform, WorldCx};
use engine_events::EventsCx;
use engine_resource::Handle;
use engine_sprite::Animation;
use serde::{Deserialize, Serialize};

use crate::{Burst, Label, ParticleEffect, SceneChange, SceneCx, SceneWorld};

/// An event by which data speaks to the game's code.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Signal {
    /// The name given in the file.
    pub name: Label,
    /// Whose reaction it is, or `Entity::NONE`. A `despawn` reaction waits until signals are heard.
    pub entity: Entity,
    /// What touched it, or `Entity::NONE`.
    pub other: Entity,
}

/// Fired by `despawn`, so that it is carried out after the signals before it.
pub(crate) struct Despawn(pub(crate) Entity);

/// One thing to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reaction {
    /// Replaces all scenes with this one.
    Switch(Label),
    /// Lays this scene over the others.
    Push(Label),
    /// Leaves the top scene.
    Pop,
    /// Begins the bottom scene afresh.
    Restart,
    /// Ends the game.
    Quit,
    /// Fires a [`Signal`].
    Signal(Label),
    /// Spawns this prefab where the entity is.
    Spawn(Label),
    /// Fires a [`Burst`] where the entity is.
    Burst(Handle<ParticleEffect>),
    /// Plays this clip of the entity's sheet.
    Play(Label),
    /// Shakes the camera by this many pixels.
    Shake(f32),
    /// Despawns the entity, at the end of the tick.
    Despawn,
}

impl Reaction {
    /// Does it for `entity`, which `other` has touched. Either may be `Entity::NONE`.
    pub fn perform(&self, cx: &mut Cx, entity: Entity, other: Entity) -> Result {
        let at = cx.world().get::<Transform>(entity).copied().unwrap_or_default();
        match self {
            Self::Switch(name) => cx.change_scene(SceneChange::Switch(name.clone()), None)?,
            Self::Push(name) => cx.change_scene(SceneChange::Push(name.clone()), None)?,
            Self::Pop => cx.pop_scene(),
            Self::Restart => cx.restart_scene(),
            Self::Quit => cx.quit(),
            Self::Signal(name) => cx.fire(Signal { name: name.clone(), entity, other }),
            Self::Spawn(prefab) => drop(cx.spawn(prefab, at.position)?),
            Self::Burst(effect) => cx.fire(Burst::new(*effect, at.position).angle(at.rotation)),
            Self::Play(clip) => match cx.world_mut().get_mut::<Animation>(entity) {
                Some(animation) => animation.play(clip),
                None => drop(cx.world_mut().insert(entity, Animation::new(clip))),
            },
            Self::Shake(strength) => cx.world_mut().shake(*strength),
            Self::Despawn => cx.fire(Despawn(entity)),
        }
        Ok(())
    }
}

pub(crate) fn perform(list: &[Reaction], cx: &mut Cx, entity: Entity, other: Entity) -> Result {
    // Despawning comes last wherever it is listed, so that the others still find the entity.
    let is_last = |it: &&Reaction| **it == Reaction::Despawn;
    list.iter()
        .filter(|it| !is_last(it))
        .chain(list.iter().filter(is_last))
        .try_for_each(|it| it.perform(cx, entity, other))
}
