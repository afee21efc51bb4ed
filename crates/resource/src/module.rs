//! Assets in the game loop.

use std::path::{Path, PathBuf};

use engine_core::{Command, ConfigSection, Cx, Module, ModuleInfo, Result};
use engine_events::Events;
use serde::{Deserialize, Serialize};

use crate::assets::Assets;
use crate::events::Notice;
use crate::handle::Handle;
use crate::path::{ResourcePath, normal};
use crate::resources::Resources;
use crate::source::{Asset, Kind};

#[derive(Serialize, Deserialize)]
struct ResourceConfig {
    /// Off, the game has no files; assets can still be inserted.
    enabled: bool,
    /// The data folder or archive, in place of the usual ones.
    dir: Option<PathBuf>,
    /// Folders and archives over it, the lowest first.
    layers: Vec<PathBuf>,
    /// By default, on in development unless the run has to repeat.
    hot_reload: Option<bool>,
}

impl Default for ResourceConfig {
    fn default() -> Self {
        Self { enabled: true, dir: None, layers: Vec::new(), hot_reload: None }
    }
}

impl ConfigSection for ResourceConfig {
    const NAME: &'static str = "resource";
}

/// The journal's word that the asset with this id has loaded or failed.
#[derive(Serialize, Deserialize)]
struct Arrived(u64);

impl Command for Arrived {
    const NAME: &'static str = "resource.arrived";
}

/// Finds the game's data, and provides [`Assets`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ResourceModule;

impl Module for ResourceModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("resource")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: ResourceConfig = cx.config()?;
        let launch = cx.launch();
        if !config.enabled {
            return cx.provide(Assets::default());
        }
        let mut assets = Assets::new(find_data(&config, launch.project_dir())?);
        let developing = launch.project_dir().is_some() && !launch.waits_for_work();
        assets.set_hot_reload(config.hot_reload.unwrap_or(developing));
        cx.provide(assets)
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        wait_if_run_repeats(cx)?;
        cx.assets_mut().poll()?;
        while !cx.assets().notices.is_empty() {
            let notice = cx.assets_mut().notices.remove(0);
            fire(cx, notice);
        }
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        wait_if_run_repeats(cx)?;
        while let Some(id) = cx.assets_mut().next_arrival() {
            cx.journal_mut().admit(&Arrived(id));
        }
        let mut handled = 0;
        loop {
            let Some(Arrived(id)) = cx.journal().entries().nth(handled) else { return Ok(()) };
            handled += 1;
            if let Some(notice) = cx.assets_mut().arrive(id) {
                fire(cx, notice);
            }
        }
    }
}

fn wait_if_run_repeats(cx: &mut Cx) -> Result {
    if cx.launch().waits_for_work() {
        cx.assets_mut().wait()?;
    }
    Ok(())
}

fn fire(cx: &mut Cx, notice: Notice) {
    let Some(events) = cx.try_service_mut::<Events>() else { return };
    match notice {
        Notice::Loaded(event) => events.fire(event),
        Notice::Reloaded(event) => events.fire(event),
        Notice::Failed(event) => events.fire(event),
    }
}

fn find_data(config: &ResourceConfig, project: Option<&Path>) -> Result<Resources> {
    let executable = std::env::current_exe().and_then(|file| file.canonicalize()).ok();
    let homes: Vec<&Path> =
        [executable.as_deref().and_then(Path::parent), project].into_iter().flatten().collect();
    let mut resources = match &config.dir {
        Some(dir) => Resources::open(dir)?,
        None => {
            let places =
                homes.iter().rev().flat_map(|home| ["data", "data.zip"].map(|it| home.join(it)));
            Resources::first_of(places.collect())?
        }
    };
    for layer in &config.layers {
        let at_home = homes.iter().rev().map(|home| home.join(layer)).find(|place| place.exists());
        resources = resources.with_layer(at_home.as_ref().unwrap_or(layer))?;
    }
    Ok(resources)
}

/// Assets and files on the context. Needs the [`ResourceModule`].
pub trait ResourceCx: sealed::Sealed {
    /// Asks for an asset, which then stays as long as the calling module does.
    ///
    /// It loads in the background. Asked for in a module's `load`, it is there by `activate`;
    /// asked for later, an [`AssetLoaded`](crate::AssetLoaded) event says when. A missing file
    /// fails at once. Asking again costs one look-up.
    fn load<T: Asset>(&mut self, path: impl ResourcePath) -> Result<Handle<T>>;

    /// Like [`load`](Self::load), but waits for the disk, so that the asset is there at once.
    fn load_now<T: Asset>(&mut self, path: impl ResourcePath) -> Result<Handle<T>>;

    /// The loaded assets.
    fn assets(&self) -> &Assets;

    /// The same, to insert or change one.
    fn assets_mut(&mut self) -> &mut Assets;

    /// The game's files. Reading one waits for the disk.
    fn resources(&self) -> &Resources;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for engine_core::Cx {}
}

impl ResourceCx for Cx {
    fn load<T: Asset>(&mut self, path: impl ResourcePath) -> Result<Handle<T>> {
        let path = normal(&path)?;
        let (key, is_new) = self.service_mut::<Assets>()?.request(Kind::of::<T>(), &path)?;
        if is_new && self.owner().is_active_scope() {
            if self.owner().is_presentation() || !self.journal().is_open() {
                self.assets_mut().announce(key);
            } else {
                // A menu may have loaded it already, which a replay has no other way to know.
                let is_ready = self.assets().is_ready(key);
                let was_ready = self.journal_mut().observe("resource.ready", || is_ready)?;
                self.assets_mut().await_arrival(key, was_ready);
            }
        }
        Ok(Handle::from_id(key.1))
    }

    fn load_now<T: Asset>(&mut self, path: impl ResourcePath) -> Result<Handle<T>> {
        Ok(self.service_mut::<Assets>()?.load_now(path)?)
    }

    #[inline]
    fn assets(&self) -> &Assets {
        self.stock()
    }

    #[inline]
    fn assets_mut(&mut self) -> &mut Assets {
        self.stock_mut()
    }

    fn resources(&self) -> &Resources {
        self.assets().resources()
    }
}
