//! Mods in the game loop: finding them, and choosing which to start with.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use engine_core::{ConfigSection, Cx, Error, Module, ModuleInfo, Result, Service};
use serde::{Deserialize, Serialize};

use crate::changes::Loader;
use crate::guest::Budget;
use crate::manifest::is_id;
use crate::mods::Request;
use crate::{ModApi, ModPackage, Mods};

const SETTINGS_PATH: &[&str] = &["gameEngine", "modOptions"];
const OPTIONS_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct ModsConfig {
    /// Off, no mod is found or loaded.
    enabled: bool,
    /// The folder of mods, in place of the usual one.
    dir: Option<PathBuf>,
    /// Ids and paths of mods for this run, whatever the player has chosen.
    load: Vec<String>,
    fuel: u64,
    memory_mib: u32,
}

impl Default for ModsConfig {
    fn default() -> Self {
        Self { enabled: true, dir: None, load: Vec::new(), fuel: 1_000_000, memory_mib: 16 }
    }
}

impl ConfigSection for ModsConfig {
    const NAME: &'static str = "mods";
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ModOptions {
    version: u32,
    chosen: BTreeMap<String, bool>,
}

impl ModOptions {
    fn saved(cx: &mut Cx) -> Self {
        cx.settings_mut().get_versioned(SETTINGS_PATH, OPTIONS_VERSION).unwrap_or_default()
    }
}

/// Further places to find mods in, such as a player's Workshop items. If this service is provided
/// before the [`SandboxModule`] loads, those that hold a mod count as lying in the folder of mods.
#[derive(Clone, Debug, Default)]
pub struct ModLocations(Vec<PathBuf>);

impl ModLocations {
    /// Each is a folder or a zip archive.
    pub fn new(locations: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(locations.into_iter().collect())
    }
}

impl Service for ModLocations {}

/// Finds the game's mods, provides [`Mods`], and runs each as a sub-module at
/// [`order::GAMEPLAY`](engine_core::order::GAMEPLAY). It needs events and resources.
///
/// The default one is for a game that has no mods, and loads none.
#[derive(Default)]
#[must_use]
pub struct SandboxModule {
    api: Option<ModApi>,
    is_opt_in: bool,
    is_data_only: bool,
    only: Option<Vec<ModPackage>>,
    loader: Option<Loader>,
}

engine_core::opaque_debug!(SandboxModule);

impl SandboxModule {
    /// For a game that grants this: `App::new(..).with(SandboxModule::new(api))`.
    pub fn new(api: ModApi) -> Self {
        Self { api: Some(api), ..Self::default() }
    }

    /// Leaves a mod off until the player [chooses](Mods::choose) it, or `mods.load` names it.
    pub fn opt_in(self) -> Self {
        Self { is_opt_in: true, ..self }
    }

    /// Uses the mods' data and translations, and runs none of their code. This is for a client,
    /// whose rules run in a server.
    pub fn data_only(self) -> Self {
        Self { is_data_only: true, ..self }
    }

    /// Starts with exactly these mods, in this order, and looks for no others.
    pub fn only(self, packages: impl IntoIterator<Item = ModPackage>) -> Self {
        Self { only: Some(packages.into_iter().collect()), ..self }
    }

    /// Finds the mods. Gives the ids of those that the player wants, and of those that the game or
    /// the configuration demands.
    fn gather(&mut self, cx: &mut Cx, config: &ModsConfig) -> Result<(Vec<String>, Vec<String>)> {
        let mut demanded = Vec::new();
        if let Some(packages) = self.only.take() {
            for package in packages {
                demanded.push(cx.mods_mut().insert(package)?);
            }
            return Ok((Vec::new(), demanded));
        }
        let folder = find_folder(config, cx.launch().project_dir())?;
        let mut locations = folder.map(ModPackage::find).unwrap_or_default();
        if let Some(ModLocations(further)) = cx.try_service() {
            locations.extend(further.iter().filter(|it| ModPackage::is_mod(it)).cloned());
        }
        let mods = cx.mods_mut();
        for name in &config.load {
            let id = if is_id(name) { Ok(name.clone()) } else { mods.add(name) };
            demanded.push(id.map_err(|error| Error::from(error).context("mods.load"))?);
        }
        for location in locations {
            if let Err(error) = mods.add(location) {
                tracing::warn!("leaving a mod out: {error}");
                mods.rejected.push(error);
            }
        }
        let options = ModOptions::saved(cx);
        let mut wanted: Vec<String> = cx.mods().iter().map(|entry| entry.id().to_owned()).collect();
        wanted.retain(|id| options.chosen.get(id).copied().unwrap_or(!self.is_opt_in));
        wanted.retain(|id| !demanded.contains(id));
        Ok((wanted, demanded))
    }
}

fn find_folder(config: &ModsConfig, project: Option<&Path>) -> Result<Option<PathBuf>> {
    if let Some(missing) = config.dir.as_ref().filter(|dir| !dir.is_dir()) {
        return Err(Error::msg(format!("mods.dir: {} is not a folder", missing.display())));
    }
    let executable = std::env::current_exe().and_then(|file| file.canonicalize()).ok();
    let homes = [project, executable.as_deref().and_then(Path::parent)];
    let mut usual = homes.into_iter().flatten().map(|home| home.join("mods"));
    Ok(config.dir.clone().or_else(|| usual.find(|folder| folder.is_dir())))
}

fn save_choices(cx: &mut Cx) -> Result {
    let choices = std::mem::take(&mut cx.mods_mut().unsaved_choices);
    if choices.is_empty() || cx.launch().is_replay() {
        return Ok(());
    }
    let mut options = ModOptions::saved(cx);
    options.chosen.extend(choices);
    cx.settings_mut().set(SETTINGS_PATH, &ModOptions { version: OPTIONS_VERSION, ..options })
}

impl Module for SandboxModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("mods")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: ModsConfig = cx.config()?;
        cx.provide(Mods::default())?;
        let Some(api) = self.api.take().filter(|_| config.enabled) else {
            if config.enabled && !config.load.is_empty() {
                return Err(Error::msg("mods.load: this game takes no mods"));
            }
            return Ok(());
        };
        let budget = Budget { fuel: config.fuel, memory_mib: config.memory_mib };
        let loader = Loader { api: Rc::new(api), runs_code: !self.is_data_only, budget };
        let (wanted, demanded) = self.gather(cx, &config)?;
        let all = [wanted.as_slice(), &demanded].concat();
        if cx.launch().is_replay() {
            loader.replay(cx)?;
            for id in all.iter().filter(|id| cx.mods().loaded().all(|it| it.id() != *id)) {
                tracing::warn!("the recording starts without the mod `{id}`, so it is left out");
            }
        } else {
            for id in &demanded {
                loader.plan(cx, id, &[])?;
            }
            for id in &all {
                loader.grant(cx, &Request::Load(id.clone()), &all)?;
            }
        }
        self.loader = Some(loader);
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let requests = std::mem::take(&mut cx.mods_mut().requests);
        match &self.loader {
            Some(loader) if cx.launch().is_replay() => loader.replay(cx),
            Some(loader) => requests.iter().try_for_each(|request| loader.grant(cx, request, &[])),
            None => Ok(()),
        }
    }

    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        save_choices(cx)
    }
}

/// Mods on the context. Needs the [`SandboxModule`].
pub trait ModsCx: sealed::Sealed {
    /// The mods that were found or added.
    fn mods(&self) -> &Mods;

    /// The same, to load, unload or add one.
    fn mods_mut(&mut self) -> &mut Mods;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for engine_core::Cx {}
}

impl ModsCx for Cx {
    fn mods(&self) -> &Mods {
        self.stock()
    }

    fn mods_mut(&mut self) -> &mut Mods {
        self.stock_mut()
    }
}
