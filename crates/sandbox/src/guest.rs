//! A mod's code while it runs: its memory, its fuel and its entry points.

use std::rc::Rc;

use engine_core::{Cx, Digester};
use wasmi::{Extern, Func, Global, Instance, Module, Store, StoreLimitsBuilder, TrapCode, Val};

use crate::api::{CALL_COST, ModApi};
use crate::binary;
use crate::bridge::{self, Host};
use crate::code::{Code, MAX_CALL_DEPTH, new_engine};
use crate::signature::word_of;
use crate::value::{MAX_WORDS, Words};

const MAX_TABLES: usize = 4;
const MAX_TABLE_SIZE: usize = 65_536;
/// Starting may take the fuel of so many ticks.
const START_TICKS: u64 = 20;

/// What each mod may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// For one tick, with its events.
    pub(crate) fuel: u64,
    pub(crate) memory_mib: u32,
}

impl Budget {
    fn memory(self) -> u64 {
        u64::from(self.memory_mib) << 20
    }
}

/// Its errors say why the mod has to stop.
pub(crate) struct Guest {
    store: Store<Host>,
    api: Rc<ModApi>,
    budget: Budget,
    globals: Vec<Global>,
    /// The module's own start function and the export `start`, until they have run.
    starts: [Option<Func>; 2],
    tick: Option<Func>,
    /// One for each granted event.
    handlers: Vec<Option<Func>>,
    /// The tick that the fuel is for.
    fuelled: Option<u64>,
}

impl Guest {
    /// Runs none of its code yet.
    pub(crate) fn new(
        code: &Code,
        api: &Rc<ModApi>,
        id: &'static str,
        budget: Budget,
    ) -> Result<Self, String> {
        if code.memory > budget.memory() {
            let (asked, limit) = (code.memory >> 10, budget.memory_mib);
            return Err(format!(
                "it starts with {asked} KiB of memory, over the limit of {limit} MiB"
            ));
        }
        let limits = StoreLimitsBuilder::new()
            .memory_size(budget.memory().try_into().unwrap_or(usize::MAX))
            .tables(MAX_TABLES)
            .table_elements(MAX_TABLE_SIZE)
            .trap_on_grow_failure(true);
        let mut store = Store::new(&new_engine(), Host::new(api.clone(), id, limits.build()));
        store.limiter(|host| &mut host.limits);
        let instance = instantiate(&mut store, code).map_err(|error| {
            let tables = format!("{MAX_TABLES} tables of {MAX_TABLE_SIZE} entries");
            format!("it cannot be set up (a mod has at most {tables}): {error}")
        })?;
        store.data_mut().memory = instance.get_memory(&store, binary::MEMORY);
        let export = |name: &str| instance.get_func(&store, name);
        let global = |index: u32| instance.get_global(&store, &binary::global_name(index));
        Ok(Self {
            globals: (0..).map_while(global).collect(),
            starts: [binary::START, "start"].map(export),
            tick: export("tick"),
            handlers: api.events.iter().map(|event| export(&event.export)).collect(),
            api: api.clone(),
            store,
            budget,
            fuelled: None,
        })
    }

    pub(crate) fn handles(&self, event: usize) -> bool {
        self.handlers[event].is_some()
    }

    pub(crate) fn tick(&mut self, cx: &mut Cx) -> Result<(), String> {
        self.prepare(cx)?;
        self.call(cx, self.tick, &[]).map_err(|error| self.explain("tick", 1, &error))
    }

    pub(crate) fn hear(&mut self, cx: &mut Cx, event: usize, words: &Words) -> Result<(), String> {
        self.prepare(cx)?;
        let types = &self.api.events[event].signature.params;
        let values: [Val; MAX_WORDS] = std::array::from_fn(|place| {
            types.get(place).map_or(Val::I32(0), |it| it.value(words.words[place]))
        });
        self.call(cx, self.handlers[event], &values[..words.len])
            .map_err(|error| self.explain(&self.api.events[event].export, 1, &error))
    }

    /// Starts only now, so that the mod finds the game's own modules active.
    fn prepare(&mut self, cx: &mut Cx) -> Result<(), String> {
        if self.fuelled.is_none() {
            self.set_fuel(self.budget.fuel.saturating_mul(START_TICKS));
            for start in self.starts {
                self.call(cx, start, &[])
                    .map_err(|error| self.explain("start", START_TICKS, &error))?;
            }
        }
        if self.fuelled.replace(cx.tick()) != Some(cx.tick()) {
            self.set_fuel(self.budget.fuel);
        }
        Ok(())
    }

    fn set_fuel(&mut self, fuel: u64) {
        // It fails only in an engine that does not count fuel.
        let _ = self.store.set_fuel(fuel);
    }

    fn call(
        &mut self,
        cx: &mut Cx,
        export: Option<Func>,
        values: &[Val],
    ) -> Result<(), wasmi::Error> {
        let Some(export) = export else { return Ok(()) };
        let left = self.store.get_fuel()?.checked_sub(CALL_COST).ok_or(TrapCode::OutOfFuel)?;
        self.set_fuel(left);
        bridge::lend(&mut self.store, cx, |store| export.call(store, values, &mut []))
    }

    fn explain(&self, export: &str, ticks: u64, error: &wasmi::Error) -> String {
        let what = match (&self.store.data().refusal, error.as_trap_code()) {
            (Some(refusal), _) => refusal.clone(),
            (_, Some(TrapCode::OutOfFuel)) => {
                format!("it used up its {} units of fuel", self.budget.fuel.saturating_mul(ticks))
            }
            (_, Some(TrapCode::StackOverflow)) => "its stack overflowed".into(),
            (_, Some(TrapCode::GrowthOperationLimited)) => format!(
                "it grew past its limit of {} MiB of memory, or of {MAX_TABLE_SIZE} entries in a table",
                self.budget.memory_mib
            ),
            _ => format!("it trapped: {error}"),
        };
        format!("in `{export}`, {what}")
    }

    /// Of its memory and its globals.
    pub(crate) fn digest(&self) -> u64 {
        let mut digester = Digester::new();
        if let Some(memory) = self.store.data().memory {
            let bytes = memory.data(&self.store);
            digester.add(&(bytes.len() as u64, crc32fast::hash(bytes)));
        }
        self.globals.iter().for_each(|global| digester.add_u64(word_of(&global.get(&self.store))));
        digester.finish()
    }
}

fn instantiate(store: &mut Store<Host>, code: &Code) -> Result<Instance, wasmi::Error> {
    store.set_fuel(u64::MAX)?;
    let bridge = bridge::instantiate(store)?;
    // The list of running calls grows on demand, which must not happen in a tick.
    let descend = bridge.get_typed_func::<u32, ()>(&*store, bridge::DESCEND)?;
    descend.call(&mut *store, MAX_CALL_DEPTH as u32 - 2)?;

    let module = Module::new(store.engine(), &code.wasm)?;
    let granted = |name: &String| bridge.get_export(&*store, name);
    let imports: Vec<Extern> = code.imports.names.iter().filter_map(granted).collect();
    Instance::new(store, &module, &imports)
}
