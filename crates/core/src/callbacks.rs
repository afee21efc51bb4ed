//! Callbacks and timers that modules subscribe.

use std::any::Any;
use std::collections::HashMap;

use crate::{Cx, Owner, Pump, Result, Service, Stage, StateHash};

type Run = Box<dyn FnMut(&mut dyn Any, &mut Cx) -> Result>;

/// A subscribed callback or timer, for [`Cx::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallbackId(u64);

#[derive(Clone, Copy)]
pub(crate) enum When {
    Each(Stage),
    Timer { left: u32, period: Option<u32> },
    Never,
}

impl When {
    fn advance(&mut self, stage: Stage) -> bool {
        match *self {
            Self::Each(wanted) => wanted == stage,
            Self::Timer { left, period } if stage == Stage::FixedUpdate => {
                let next = if left > 1 { Some(left - 1) } else { period };
                *self = next.map_or(Self::Never, |left| Self::Timer { left, period });
                left == 1
            }
            _ => false,
        }
    }
}

struct Callback {
    id: CallbackId,
    owner: Owner,
    when: When,
    /// Empty while it runs.
    run: Option<Run>,
}

pub(crate) struct Callbacks {
    list: Vec<Callback>,
    added: u64,
    /// Each owner's first. Only `activate` adds any, so its others follow with none between.
    firsts: HashMap<Owner, u64>,
}

impl Default for Callbacks {
    fn default() -> Self {
        // Roomy, since a map over half full grows at some later removal and insertion.
        Self { list: Vec::new(), added: 0, firsts: HashMap::with_capacity(100) }
    }
}

impl Callbacks {
    pub(crate) fn add(&mut self, owner: Owner, when: When, run: Run) -> CallbackId {
        self.added += 1;
        let id = CallbackId(self.added);
        self.firsts.entry(owner).or_insert(self.added);
        self.list.push(Callback { id, owner, when, run: Some(run) });
        id
    }

    /// Runs those that are due. Only `activate` adds any, so the list keeps its length meanwhile.
    pub(crate) fn run_due(pump: &mut Pump) -> Result {
        let stage = pump.stage();
        for index in 0..pump.stock::<Self>().list.len() {
            let owner = pump.stock::<Self>().list[index].owner;
            if matches!(stage, Stage::FixedUpdate | Stage::Update) && pump.is_frozen(owner.module) {
                continue;
            }
            let callback = &mut pump.stock_mut::<Self>().list[index];
            let due = callback.when.advance(stage);
            if let Some(mut run) = callback.run.take_if(|_| due) {
                pump.enter_named(owner, "a callback", &mut run)?;
                pump.stock_mut::<Self>().list[index].run = Some(run);
            }
        }
        pump.stock_mut::<Self>().list.retain(|callback| !matches!(callback.when, When::Never));
        Ok(())
    }
}

impl Service for Callbacks {
    fn release(&mut self, owner: Owner) {
        let Some(first) = self.firsts.remove(&owner) else { return };
        let start = self.list.partition_point(|callback| callback.id.0 < first);
        for callback in self.list[start..].iter_mut().take_while(|it| it.owner == owner) {
            (callback.when, callback.run) = (When::Never, None);
        }
    }

    fn registrations(&self) -> usize {
        self.list.iter().filter(|callback| !matches!(callback.when, When::Never)).count()
    }

    fn state(&self, state: &mut StateHash) {
        for callback in self.list.iter().filter(|callback| !callback.owner.is_presentation()) {
            if let When::Timer { left, period } = callback.when {
                state.add("timers", &(left, period));
            }
        }
    }
}

impl Cx {
    /// Ends a callback or timer early.
    pub fn cancel(&mut self, id: CallbackId) {
        let list = &mut self.stock_mut::<Callbacks>().list;
        if let Ok(index) = list.binary_search_by_key(&id.0, |callback| callback.id.0) {
            list[index].when = When::Never;
        }
    }
}
