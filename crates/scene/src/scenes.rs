//! The service that knows the scenes, and which are open.

use std::{collections::VecDeque, sync::Arc};

use engine_core::{AnyModule, Command, Cx, Module, ModuleId, Owner, Service, StateHash};
use engine_ecs::Entity;
use engine_resource::Handle;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Behaviour, Label, Scenery, Transition,
    behaviours::{Horde, Runner},
    director::Change,
    file::{Progress, SceneFile},
    registry::{Kind, Registry},
};

/// A change to the stack of scenes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SceneChange {
    /// Leaves every scene, and enters this one.
    Switch(Label),
    /// Freezes the top scene, and lays this one over it.
    Push(Label),
    /// Leaves the top scene, and thaws the one below. The last scene is never popped.
    Pop,
    /// Leaves every scene, and enters the bottom one afresh.
    Restart,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) change: SceneChange,
    pub(crate) transition: Option<Transition>,
}

impl Command for Request {
    const NAME: &'static str = "scene.change";
}

macro_rules! scene_event {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name {
            /// The scene's name.
            pub name: Label,
        }
    };
}

scene_event! {
    /// Fired when a scene is loaded and its entities are there, before its first tick.
    SceneEntered
}
scene_event! {
    /// Fired when a scene has gone.
    SceneLeft
}
scene_event! {
    /// Fired when an edit to a scene's files has reached the world.
    SceneReloaded
}

/// A scene that is open.
pub struct Scene {
    pub(crate) name: Label,
    pub(crate) module: ModuleId,
    pub(crate) scenery: Scenery,
    pub(crate) file: Option<Arc<SceneFile>>,
}

engine_core::opaque_debug!(Scene);

impl Scene {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The module that owns its entities, and is the parent of its modules.
    pub fn module(&self) -> ModuleId {
        self.module
    }

    /// Its background and lighting.
    pub fn scenery(&self) -> &Scenery {
        &self.scenery
    }
}

struct Factory {
    name: &'static str,
    owner: Option<Owner>,
    make: Box<dyn Fn() -> AnyModule>,
}

/// The scene manager. What a module registers here goes with it.
#[derive(Default)]
pub struct Scenes {
    borrower: Option<Owner>,
    factories: Vec<Factory>,
    pub(crate) registry: Registry,
    pub(crate) runners: Vec<Runner>,
    pub(crate) libraries: Vec<(Owner, Handle<SceneFile>)>,
    pub(crate) stack: Vec<Scene>,
    pub(crate) requests: VecDeque<Request>,
    pub(crate) change: Change,
    /// The scenes entered since the tick began, to catch a circle.
    pub(crate) entered: (u64, u32),
    /// The latest tick whose hooks have begun.
    pub(crate) ticked: Option<u64>,
    pub(crate) default: Option<Label>,
    pub(crate) transition: Option<Transition>,
    pub(crate) reading: Progress,
    pub(crate) progress: f32,
    pub(crate) scratch: Vec<Entity>,
    pub(crate) horde: Horde,
}

impl Scenes {
    /// Names a module. It is then a scene by itself, joins the scene file of that name if there is
    /// one, and can be listed under any scene's `modules`. Each visit makes a new one.
    pub fn register<M: Module>(
        &mut self,
        name: &'static str,
        make: impl Fn() -> M + 'static,
    ) -> &mut Self {
        let make = Box::new(move || make().into());
        self.factories.push(Factory { name, owner: self.borrower, make });
        self
    }

    /// Lets files give entities a `T`, under this key.
    pub fn component<T>(&mut self, name: &'static str) -> &mut Self
    where
        T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        self.registry
            .edit(|kinds| kinds.push(Kind { owner: self.borrower, ..Kind::of::<T>(name) }));
        self
    }

    /// The same for a behaviour, which then runs on every entity that has it.
    pub fn behaviour<B: Behaviour + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self {
        self.runners.push(Runner::of::<B>(self.borrower));
        self.component::<B>(name)
    }

    /// Names the scene that the game starts in, unless the key `scene.default` names another.
    pub fn set_default(&mut self, name: impl Into<Label>) -> &mut Self {
        self.default = Some(name.into());
        self
    }

    /// Sets the transition of a switch or restart for which neither the call nor the scene's file
    /// gives one.
    pub fn set_transition(&mut self, transition: Transition) -> &mut Self {
        self.transition = Some(transition);
        self
    }

    /// The name of the top scene.
    pub fn current(&self) -> Option<&str> {
        self.stack.last().map(Scene::name)
    }

    /// The open scenes, from the bottom up.
    pub fn stack(&self) -> &[Scene] {
        &self.stack
    }

    /// The top scene's background and lighting, to change them.
    pub fn scenery_mut(&mut self) -> Option<&mut Scenery> {
        self.stack.last_mut().map(|scene| &mut scene.scenery)
    }

    /// The place in the [`stack`](Self::stack) of the scene that a module is part of.
    pub fn depth_of(&self, cx: &Cx, module: ModuleId) -> Option<usize> {
        std::iter::successors(Some(module), |&id| cx.parent(id))
            .find_map(|id| self.stack.iter().position(|scene| scene.module == id))
    }

    /// Whether a change is waiting or under way.
    pub fn is_changing(&self) -> bool {
        !self.requests.is_empty() || !matches!(self.change, Change::None)
    }

    /// While a scene loads, how far it has come, from 0 to 1. This depends on the disk, so it is for
    /// showing only.
    pub fn progress(&self) -> Option<f32> {
        matches!(self.change, Change::Loading(_)).then_some(self.progress)
    }

    /// The transition under way, and how far its curtain is closed, from 0 to 1, at `cx.alpha()`.
    #[doc(hidden)]
    pub fn curtain(&self, alpha: f32) -> Option<(Transition, f32)> {
        self.change.curtain(alpha)
    }

    pub(crate) fn make(&self, name: &str) -> Option<AnyModule> {
        self.factories.iter().rev().find(|it| it.name == name).map(|factory| (factory.make)())
    }

    pub(crate) fn registered(&self) -> impl Iterator<Item = &str> {
        self.factories.iter().map(|factory| factory.name)
    }
}

impl Service for Scenes {
    fn borrowed_by(&mut self, owner: Owner) {
        self.borrower = Some(owner);
    }

    fn release(&mut self, owner: Owner) {
        self.factories.retain(|it| it.owner != Some(owner));
        self.runners.retain(|it| it.owner != Some(owner));
        self.libraries.retain(|it| it.0 != owner);
        self.registry.edit(|kinds| kinds.retain(|it| it.owner != Some(owner)));
    }

    fn registrations(&self) -> usize {
        let kinds =
            self.registry.edit(|kinds| kinds.iter().filter(|it| it.owner.is_some()).count());
        self.factories.len() + self.libraries.len() + kinds
    }

    fn state(&self, state: &mut StateHash) {
        let names = self.stack.iter().fold(0, |sum, it| engine_core::digest(&(sum, &it.name)));
        state.add_digest("stack", names);
        state.add("change", &(&self.change, &self.requests));
    }
}

impl std::fmt::Debug for Scenes {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_list().entries(self.stack.iter().map(Scene::name)).finish()
    }
}
