//! One mod as a module.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use engine_core::{Cx, Module, ModuleInfo, Result, Setup, StateHash, digest, order};
use engine_events::{EventsCx, EventsSetup};
use engine_resource::Assets;

use crate::api::ModApi;
use crate::guest::{Budget, Guest};
use crate::mods::ModState;
use crate::value::Words;
use crate::{ModLoaded, ModStopped, ModUnloaded, ModsCx};

/// Rounds of events in a tick that a mod may hear. Far more would end the whole game.
const MAX_ROUNDS: u32 = 100;

/// Fired before a mod's handler runs, so that it arrives ahead of the events that this causes.
struct NextRound;

pub(crate) struct Mod {
    id: &'static str,
    /// Without it, only the data is used.
    api: Option<Rc<ModApi>>,
    budget: Budget,
    guest: Option<Guest>,
    /// A tick, and how many of its rounds the mod has heard.
    rounds: (u64, u32),
    is_round_counted: bool,
}

impl Mod {
    pub(crate) fn new(id: &str, api: Option<Rc<ModApi>>, budget: Budget) -> Self {
        Self { id: intern(id), api, budget, guest: None, rounds: (0, 0), is_round_counted: false }
    }

    pub(crate) fn hear(&mut self, cx: &mut Cx, event: usize, words: &Words) {
        let Some(guest) = self.guest.as_mut().filter(|_| cx.journal().is_open()) else { return };
        if self.rounds.0 != cx.tick() {
            (self.rounds, self.is_round_counted) = ((cx.tick(), 0), false);
        }
        if !std::mem::replace(&mut self.is_round_counted, true) {
            self.rounds.1 += 1;
            cx.fire(NextRound);
        }
        let outcome = match self.rounds.1 {
            ..=MAX_ROUNDS => guest.hear(cx, event, words),
            _ => Err(format!("its handlers went on causing events for {MAX_ROUNDS} rounds")),
        };
        self.stop_on_error(cx, outcome);
    }

    fn start(&mut self, cx: &mut Setup<Self>) -> Result<(), String> {
        let package = cx.mods().get(self.id).map(|entry| entry.package.clone());
        let (Some(api), Some(package)) = (&self.api, package) else { return Ok(()) };
        let Some(code) = package.code() else { return Ok(()) };
        api.check(&package).map_err(|error| error.to_string())?;
        let guest = Guest::new(code, api, self.id, self.budget)?;
        for (index, event) in
            api.events.iter().enumerate().filter(|(index, _)| guest.handles(*index))
        {
            (event.subscribe)(cx, index);
        }
        cx.on(|running: &mut Self, _, _: &NextRound| {
            running.is_round_counted = false;
            Ok(())
        });
        self.guest = Some(guest);
        Ok(())
    }

    fn stop_on_error(&mut self, cx: &mut Cx, outcome: Result<(), String>) {
        let Err(reason) = outcome else { return };
        tracing::error!("mod `{}` was stopped at tick {}: {reason}", self.id, cx.tick());
        self.guest = None;
        // Otherwise it is being reloaded, and this would stop its successor.
        if self.is_active(cx) {
            cx.deactivate(cx.me());
        }
        self.set_state(cx, ModState::Stopped, Some(reason.clone()));
        cx.fire(ModStopped { id: self.id.into(), reason });
    }

    fn is_active(&self, cx: &Cx) -> bool {
        cx.mods().get(self.id).is_some_and(|entry| entry.state == ModState::Active)
    }

    fn set_state(&self, cx: &mut Cx, state: ModState, problem: Option<String>) {
        if let Some(entry) = cx.mods_mut().get_mut(self.id) {
            (entry.state, entry.problem) = (state, problem);
        }
    }
}

/// Lays a mod's data over the game's, in place of its earlier data. The caller must be the mod.
pub(crate) fn mount(cx: &mut Cx, id: &str) -> Result {
    if let Some(data) = cx.mods().get(id).map(|entry| entry.package.data().clone()) {
        cx.service_mut::<Assets>()?.mount(&format!("mod {id}"), data);
        cx.fire(ModLoaded { id: id.into() });
    }
    Ok(())
}

impl Module for Mod {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().id(format!("mod {}", self.id)).order(order::GAMEPLAY)
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let owner = cx.owner();
        if let Some(entry) = cx.mods_mut().get_mut(self.id) {
            entry.data_owner = Some(owner);
        }
        self.set_state(cx, ModState::Loaded, None);
        mount(cx, self.id)
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.set_state(cx, ModState::Active, None);
        let outcome = self.start(cx);
        self.stop_on_error(cx, outcome);
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let outcome = self.guest.as_mut().map_or(Ok(()), |guest| guest.tick(cx));
        self.stop_on_error(cx, outcome);
        Ok(())
    }

    fn deactivate(&mut self, cx: &mut Cx) -> Result {
        self.guest = None;
        if self.is_active(cx) {
            self.set_state(cx, ModState::Loaded, None);
        }
        Ok(())
    }

    fn unload(&mut self, cx: &mut Cx) -> Result {
        let me = cx.me();
        self.set_state(cx, ModState::Unloaded, None);
        cx.mods_mut().forget(self.id, me);
        cx.fire(ModUnloaded { id: self.id.into() });
        Ok(())
    }

    fn state(&self, state: &mut StateHash) {
        if let Some(guest) = &self.guest {
            state.add_digest(self.id, digest(&(self.id, guest.digest())));
        }
    }
}

/// A part of the state hash needs a name that lasts. Each id is kept once, however many matches
/// load it.
fn intern(id: &str) -> &'static str {
    static IDS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut ids = IDS.lock().unwrap_or_else(PoisonError::into_inner);
    ids.get(id).copied().unwrap_or_else(|| {
        let id: &'static str = id.to_owned().leak();
        ids.insert(id);
        id
    })
}
