//! Scenes and prefabs, from a hook.

use std::sync::Arc;

use engine_core::{Cx, Result};
use engine_ecs::{Entity, WorldCx};
use engine_resource::ResourceCx;
use engine_tilemap::Tile;
use glam::{IVec2, Vec2};

use crate::{
    Label, Prefab, SceneChange, SceneError, Scenes, Transition,
    director::Change,
    file::{self, SceneFile},
    map,
    scenes::Request,
};

mod sealed {
    pub trait Sealed {}

    impl Sealed for engine_core::Cx {}
}

/// Reaches scenes and prefabs from a hook.
///
/// A change of scene is carried out at the end of the tick. One that is asked for outside the
/// simulation, as by a button, goes through the journal and enters the next tick.
pub trait SceneCx: sealed::Sealed {
    /// The scene manager.
    fn scenes(&self) -> &Scenes;

    /// The scene manager, to register with it.
    fn scenes_mut(&mut self) -> &mut Scenes;

    /// Asks for any change, with a transition in place of the usual one. It fails at once if the
    /// scene does not exist.
    fn change_scene(&mut self, change: SceneChange, transition: Option<Transition>) -> Result;

    /// Leaves every scene, and enters this one.
    fn switch_scene(&mut self, name: &str) -> Result {
        self.change_scene(SceneChange::Switch(Label::copy_of(name)), None)
    }

    /// Freezes the top scene, and lays this one over it.
    fn push_scene(&mut self, name: &str) -> Result {
        self.change_scene(SceneChange::Push(Label::copy_of(name)), None)
    }

    /// Leaves the top scene, unless it is the only one.
    fn pop_scene(&mut self);

    /// Leaves every scene, and enters the bottom one afresh.
    fn restart_scene(&mut self);

    /// Reads a file of prefabs, for as long as the calling module lasts. Call it in `load`.
    fn load_prefabs(&mut self, path: &str) -> Result;

    /// A prefab of the caller's scene, of another that is open, or of a file that was loaded.
    fn prefab(&self, name: &str) -> Result<Arc<Prefab>>;

    /// Spawns a prefab, without allocating. It belongs to the calling module if that is part of a
    /// scene, and otherwise to the top scene, if there is one.
    fn spawn(&mut self, prefab: &str, position: Vec2) -> Result<Entity>;

    /// Changes a tile of the scene's map, in the picture and for collision.
    fn set_tile(&mut self, layer: &str, cell: IVec2, tile: Tile) -> Result;
}

impl SceneCx for Cx {
    fn scenes(&self) -> &Scenes {
        self.stock()
    }

    fn scenes_mut(&mut self) -> &mut Scenes {
        self.stock_mut()
    }

    fn change_scene(&mut self, change: SceneChange, transition: Option<Transition>) -> Result {
        if let SceneChange::Switch(name) | SceneChange::Push(name) = &change {
            check_scene(self, name)?;
        }
        request(self, Request { change, transition });
        Ok(())
    }

    fn pop_scene(&mut self) {
        request(self, Request { change: SceneChange::Pop, transition: None });
    }

    fn restart_scene(&mut self) {
        request(self, Request { change: SceneChange::Restart, transition: None });
    }

    fn load_prefabs(&mut self, path: &str) -> Result {
        let (handle, owner) = (self.load_now::<SceneFile>(path)?, self.owner());
        if let Some(file) = self.assets().share(handle) {
            file.prefabs.values().for_each(|prefab| prefab.reserve(self.world_mut()));
        }
        self.scenes_mut().libraries.push((owner, handle));
        Ok(())
    }

    fn prefab(&self, name: &str) -> Result<Arc<Prefab>> {
        let scenes = self.scenes();
        let own = scenes.depth_of(self, self.me()).map(|depth| &scenes.stack[depth]);
        let open = own.into_iter().chain(scenes.stack.iter().rev());
        let loaded = scenes.libraries.iter().rev().filter_map(|it| self.assets().get(it.1));
        let files = open.filter_map(|scene| scene.file.as_deref()).chain(loaded);
        let found = files.clone().find_map(|file| file.prefabs.get(name).cloned());
        let known = files.flat_map(|file| file.prefabs.keys()).map(String::as_str);
        Ok(found.ok_or_else(|| SceneError::unknown("prefab", name, known))?)
    }

    fn spawn(&mut self, prefab: &str, position: Vec2) -> Result<Entity> {
        let (prefab, scenes) = (self.prefab(prefab)?, self.scenes());
        let top = scenes.stack.last().filter(|_| scenes.depth_of(self, self.me()).is_none());
        let owner = top.and_then(|scene| self.owner_of(scene.module)).unwrap_or(self.owner());
        Ok(self.world_mut().as_owner(Some(owner), |world| prefab.spawn(world, position)))
    }

    fn set_tile(&mut self, layer: &str, cell: IVec2, tile: Tile) -> Result {
        map::set_tile(self, layer, cell, tile)
    }
}

pub(crate) fn check_scene(cx: &Cx, name: &str) -> Result<(), SceneError> {
    if cx.scenes().registered().any(|it| it == name)
        || file::path_of(cx.resources(), name).is_some()
    {
        return Ok(());
    }
    let files = file::names(cx.resources());
    let known = cx.scenes().registered().chain(files.iter().map(String::as_str));
    Err(SceneError::unknown("scene", name, known))
}

fn request(cx: &mut Cx, request: Request) {
    if cx.journal().is_open() && !cx.owner().is_presentation() {
        enqueue(cx.scenes_mut(), request);
    } else {
        cx.submit(&request);
    }
}

/// Drops a repeat of what is waiting or under way: two spikes in one tick are one death.
pub(crate) fn enqueue(scenes: &mut Scenes, request: Request) {
    let under_way = match (&scenes.change, &request.change) {
        (Change::Closing(SceneChange::Switch(_), ..), SceneChange::Restart) => true,
        (Change::Closing(change, ..), asked) => change == asked,
        _ => false,
    };
    let waiting = request.change != SceneChange::Pop && scenes.requests.back() == Some(&request);
    if !under_way && !waiting {
        scenes.requests.push_back(request);
    }
}
