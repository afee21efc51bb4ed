//! Loading and unloading mods, through the journal.
//!
//! What a request leads to depends on the disk, so only its results are recorded. A replay carries
//! those out, and checks that each mod is the one that was recorded.

use std::rc::Rc;

use engine_core::{Command, CoreError, Cx, Result};
use serde::{Deserialize, Serialize};

use crate::api::ModApi;
use crate::error::ModError;
use crate::guest::Budget;
use crate::mods::Request;
use crate::running::{Mod, mount};
use crate::{ModPackage, ModState, ModsCx};

/// Recordings hold these: add kinds at the end, and change none.
#[derive(Serialize, Deserialize)]
enum Change {
    /// For a mod that is loaded, a reload.
    Load {
        id: String,
        version: String,
        digest: u64,
    },
    Unload {
        id: String,
    },
}

impl Command for Change {
    const NAME: &'static str = "sandbox.change";
}

pub(crate) struct Loader {
    pub(crate) api: Rc<ModApi>,
    pub(crate) runs_code: bool,
    pub(crate) budget: Budget,
}

impl Loader {
    /// A mod that cannot be loaded is noted, and the game goes on.
    pub(crate) fn grant(&self, cx: &mut Cx, request: &Request, peers: &[String]) -> Result {
        let (id, planned) = match request {
            Request::Unload(id) => return self.unload(cx, id),
            Request::Load(id) => (id, self.plan(cx, id, peers)),
            Request::Reload(id) => (id, self.plan_reload(cx, id)),
        };
        match planned {
            Ok(packages) => packages.into_iter().try_for_each(|package| self.load(cx, package)),
            Err(error) => {
                tracing::warn!("mod `{id}` cannot be loaded: {error}");
                if let Some(entry) = cx.mods_mut().get_mut(id) {
                    entry.problem = Some(error.to_string());
                }
                Ok(())
            }
        }
    }

    /// The mods to load for this one, itself last. `peers` are those that are to be loaded anyway.
    pub(crate) fn plan(
        &self,
        cx: &Cx,
        id: &str,
        peers: &[String],
    ) -> Result<Vec<ModPackage>, ModError> {
        let entry = cx.mods().require(id)?;
        let mut plan = Plan { cx, api: &self.api, peers, open: Vec::new(), packages: Vec::new() };
        if entry.module.is_none() {
            plan.add(&entry.package)?;
        }
        Ok(plan.packages)
    }

    fn plan_reload(&self, cx: &Cx, id: &str) -> Result<Vec<ModPackage>, ModError> {
        let package = ModPackage::open(cx.mods().require(id)?.package.location())?;
        if package.id() != id {
            let reason = format!("its id has changed to `{}`; restart the game", package.id());
            return Err(ModError::refused(package.location(), reason));
        }
        let mut plan =
            Plan { cx, api: &self.api, peers: &[], open: Vec::new(), packages: Vec::new() };
        plan.add(&package)?;
        Ok(plan.packages)
    }

    fn load(&self, cx: &mut Cx, package: ModPackage) -> Result {
        let (id, version) = (package.id().to_owned(), package.manifest().version.clone());
        tracing::debug!("loading the mod `{id}` from {}", package.location().display());
        cx.journal_mut().admit(&Change::Load { id: id.clone(), version, digest: package.digest() });
        let Some(entry) = cx.mods_mut().get_mut(&id) else { return Ok(()) };
        entry.package = package;
        let (Some(module), data_owner) = (entry.module, entry.data_owner) else {
            let api = self.runs_code.then(|| self.api.clone());
            let module = cx.add_child(Mod::new(&id, api, self.budget));
            cx.mods_mut().remember(&id, module);
            return Ok(());
        };
        entry.state = ModState::Loaded;
        cx.deactivate(module);
        cx.show(module);
        data_owner.map_or(Ok(()), |owner| cx.on_behalf_of(owner, |cx| mount(cx, &id)))
    }

    fn unload(&self, cx: &mut Cx, id: &str) -> Result {
        let Some(module) = cx.mods().get(id).and_then(|entry| entry.module) else { return Ok(()) };
        cx.mods_mut().forget(id, module);
        let manifests = cx.mods().loaded().rev().map(|entry| entry.package.manifest());
        let needing =
            manifests.filter(|manifest| manifest.requires.iter().any(|other| other == id));
        for dependant in needing.map(|manifest| manifest.id.clone()).collect::<Vec<_>>() {
            self.unload(cx, &dependant)?;
        }
        cx.journal_mut().admit(&Change::Unload { id: id.into() });
        cx.unload(module);
        Ok(())
    }

    /// Does what the recorded run did in this tick.
    pub(crate) fn replay(&self, cx: &mut Cx) -> Result {
        for change in cx.journal().entries().collect::<Vec<Change>>() {
            match change {
                Change::Unload { id } => self.unload(cx, &id)?,
                Change::Load { id, version, digest } => {
                    let package = recorded_package(cx, &id, &version, digest)
                        .map_err(|detail| CoreError::diverged(cx.tick(), detail))?;
                    self.load(cx, package)?;
                }
            }
        }
        Ok(())
    }
}

fn recorded_package(cx: &Cx, id: &str, version: &str, digest: u64) -> Result<ModPackage, String> {
    let named = |version: &str| match version {
        "" => String::new(),
        _ => format!(" (version {version})"),
    };
    let recorded = format!("it was made with the mod `{id}`{}", named(version));
    let Some(package) = cx.mods().get(id).map(|entry| &entry.package) else {
        return Err(format!(
            "{recorded}, which is missing; install it, or give its path in `mods.load`"
        ));
    };
    if package.digest() != digest {
        let (place, now) = (package.location().display(), named(&package.manifest().version));
        return Err(format!("{recorded}, and the one in {place}{now} has other code or data"));
    }
    Ok(package.clone())
}

/// Puts each mod after those that it names.
struct Plan<'a> {
    cx: &'a Cx,
    api: &'a ModApi,
    peers: &'a [String],
    /// The mods that wait for the current one.
    open: Vec<String>,
    packages: Vec<ModPackage>,
}

impl Plan<'_> {
    fn add(&mut self, package: &ModPackage) -> Result<(), ModError> {
        self.api.check(package)?;
        let (manifest, mods) = (package.manifest(), self.cx.mods());
        self.open.push(manifest.id.clone());
        for id in &manifest.requires {
            let refused = |why: String| ModError::refused(package.location(), why);
            if self.open.contains(id) {
                let circle = self.open.join(", ");
                return Err(refused(format!(
                    "mods require each other in a circle: {circle}, {id}"
                )));
            }
            let missing = || refused(format!("it requires the mod `{id}`, which is not installed"));
            let other = mods.get(id).ok_or_else(missing)?;
            if self.is_due(id) {
                self.add(&other.package)?;
            }
        }
        for other in manifest.after.iter().filter_map(|id| mods.get(id)) {
            if self.peers.iter().any(|peer| peer == other.id()) && self.is_due(other.id()) {
                // Its failure is its own, and is told when its turn comes.
                let (open, planned) = (self.open.len(), self.packages.len());
                if self.add(&other.package).is_err() {
                    self.open.truncate(open);
                    self.packages.truncate(planned);
                }
            }
        }
        self.open.pop();
        self.packages.push(package.clone());
        Ok(())
    }

    fn is_due(&self, id: &str) -> bool {
        self.cx.mods().get(id).is_some_and(|entry| entry.module.is_none())
            && self.packages.iter().all(|package| package.id() != id)
            && self.open.iter().all(|waiting| waiting != id)
    }
}
