//! Tests of the event bus, and of the module lifecycle with handlers in it.
#![allow(clippy::unwrap_used)]

mod delivery;
mod lifecycle;
mod removal;
mod threads;

use engine_core::{CountingAllocator, Launch, Runtime, prelude::*};
use engine_events::EventsModule;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

type SetUp = Box<dyn FnMut(&mut Setup<Listener>)>;

/// A module that sets itself up as a test says, and keeps what it heard.
struct Listener {
    setup: SetUp,
    heard: Vec<String>,
}

impl Listener {
    fn hear(&mut self, what: impl ToString) -> Result {
        self.heard.push(what.to_string());
        Ok(())
    }
}

impl Module for Listener {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        (self.setup)(cx);
        Ok(())
    }
}

fn listening(setup: impl FnMut(&mut Setup<Listener>) + 'static) -> Runtime {
    let mut rt = Runtime::new(Launch::new("test"));
    rt.add(EventsModule::default());
    rt.add(Listener { setup: Box::new(setup), heard: Vec::new() });
    rt.start().unwrap();
    rt
}

fn heard_in(rt: &mut Runtime, steps: u32) -> String {
    (0..steps).for_each(|_| rt.step().unwrap());
    std::mem::take(&mut rt.module_mut::<Listener>().unwrap().heard).join(" ")
}
