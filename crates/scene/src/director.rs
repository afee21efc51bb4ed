//! Carries out changes of scene, one step at a time and only inside the simulation.

use engine_core::{Cx, Result};
use engine_events::EventsCx;
use engine_resource::ResourceCx;
use serde::Serialize;

use crate::{
    Label, Scene, SceneChange, SceneCx, SceneEntered, SceneError, SceneLeft, Scenery, Transition,
    file, host::Host, scenes::Request,
};

const MAX_STACK: usize = 64;
const MAX_ENTERED_IN_A_TICK: u32 = 256;

#[derive(Clone, Default, Serialize)]
pub(crate) enum Change {
    #[default]
    None,
    Closing(SceneChange, Transition, u32),
    Loading(Transition),
    Opening(Transition, u32),
}

impl Change {
    pub(crate) fn curtain(&self, alpha: f32) -> Option<(Transition, f32)> {
        let part = |ticks: u32, of: Transition| (ticks as f32 + alpha) / of.ticks().max(1) as f32;
        match *self {
            Self::None => None,
            Self::Closing(_, transition, ticks) => Some((transition, part(ticks, transition))),
            Self::Loading(transition) => Some((transition, 1.0)),
            Self::Opening(transition, ticks) => Some((transition, 1.0 - part(ticks, transition))),
        }
    }

    pub(crate) fn tick(&mut self) {
        if let Self::Closing(_, _, ticks) | Self::Opening(_, ticks) = self {
            *ticks += 1;
        }
    }
}

/// Does all that can be done before the lifecycle has had its turn.
pub(crate) fn advance(cx: &mut Cx) -> Result {
    loop {
        let next = match cx.scenes().change.clone() {
            Change::Closing(change, transition, ticks) if ticks >= transition.ticks() => {
                swap(cx, change, transition)?
            }
            Change::Loading(transition) if is_ready(cx) => {
                if let Some(Scene { name, module, .. }) = cx.scenes().stack.last() {
                    let (name, module) = (name.clone(), *module);
                    cx.thaw(module);
                    cx.fire(SceneEntered { name });
                }
                Change::Opening(transition, 0)
            }
            Change::Opening(transition, ticks) if ticks >= transition.ticks() => Change::None,
            Change::None | Change::Opening(..) if !cx.scenes().requests.is_empty() => begin(cx)?,
            _ => return Ok(()),
        };
        cx.scenes_mut().change = next;
    }
}

fn begin(cx: &mut Cx) -> Result<Change> {
    let scenes = cx.scenes_mut();
    let Some(Request { change, transition }) = scenes.requests.pop_front() else {
        return Ok(Change::None);
    };
    let (usual, top) = (scenes.transition, scenes.stack.last().map(|scene| scene.module));
    let change = match (change, scenes.stack.first()) {
        (SceneChange::Restart, Some(bottom)) => SceneChange::Switch(bottom.name.clone()),
        (SceneChange::Restart, None) => return Ok(Change::None),
        (SceneChange::Pop, _) if scenes.stack.len() < 2 => return Ok(scenes.change.clone()),
        (SceneChange::Push(_), _) if scenes.stack.len() >= MAX_STACK => {
            return Err(SceneError::TooDeep(MAX_STACK).into());
        }
        (change, _) => change,
    };
    let transition = match (&change, transition) {
        (_, Some(given)) => Some(given),
        (SceneChange::Switch(name), None) => own_transition(cx, name)?.or(usual),
        (SceneChange::Push(name), None) => own_transition(cx, name)?,
        _ => None,
    };
    let transition = transition.unwrap_or(Transition::CUT);
    let Some(top) = top else { return Ok(Change::Closing(change, transition, u32::MAX)) };
    cx.freeze(top);
    // A curtain that was still opening closes from where it is.
    let closed = cx.scenes().change.curtain(0.0).map_or(0.0, |(_, closed)| closed);
    Ok(Change::Closing(change, transition, (closed * transition.ticks() as f32) as u32))
}

fn own_transition(cx: &Cx, name: &str) -> Result<Option<Transition>> {
    let path = file::path_of(cx.resources(), name);
    path.map_or(Ok(None), |path| file::transition_of(cx.resources(), &path))
}

fn swap(cx: &mut Cx, change: SceneChange, transition: Transition) -> Result<Change> {
    match change {
        SceneChange::Switch(name) => {
            while leave(cx) {}
            enter(cx, name)?;
        }
        SceneChange::Push(name) => enter(cx, name)?,
        SceneChange::Pop | SceneChange::Restart => {
            leave(cx);
            if let Some(below) = cx.scenes().stack.last().map(Scene::module) {
                cx.thaw(below);
            }
            return Ok(Change::Opening(transition, 0));
        }
    }
    Ok(Change::Loading(transition))
}

fn leave(cx: &mut Cx) -> bool {
    let Some(Scene { name, module, .. }) = cx.scenes_mut().stack.pop() else { return false };
    cx.unload(module);
    cx.fire(SceneLeft { name });
    true
}

fn enter(cx: &mut Cx, name: Label) -> Result {
    let tick = cx.tick();
    let scenes = cx.scenes_mut();
    scenes.entered = (tick, if scenes.entered.0 == tick { scenes.entered.1 + 1 } else { 1 });
    if scenes.entered.1 > MAX_ENTERED_IN_A_TICK {
        return Err(SceneError::Endless(name.to_string()).into());
    }
    scenes.reading.set(0.0);
    scenes.progress = 0.0;
    // Top-level and added last, so that it is the first to go at shut-down.
    let module = cx.add_module(Host::new(name.clone()));
    cx.freeze(module);
    cx.scenes_mut().stack.push(Scene { name, module, scenery: Scenery::default(), file: None });
    Ok(())
}

/// Whether the top scene and its modules have their assets. Presentation modules get theirs at a
/// time that no recording holds, so the simulation does not wait for them.
fn is_ready(cx: &Cx) -> bool {
    let Some(host) = cx.scenes().stack.last().map(Scene::module) else { return true };
    let is_up =
        |&id: &_| cx.is_active(id) || cx.owner_of(id).is_some_and(|it| it.is_presentation());
    cx.is_active(host) && cx.children(host).iter().all(is_up)
}
