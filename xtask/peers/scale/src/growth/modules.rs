//! Many modules with a little of everything, and one module with many handlers and timers.

use engine::core::{Launch, Runtime};
use engine::ecs::EcsModule;
use engine::events::{EventsModule, HandlerId, TimerId};
use engine::prelude::*;

use super::{Laps, lap, steady};

const ENTITIES: usize = 10;

struct Pulse;

#[derive(Clone)]
struct Alarm;

fn runtime() -> Result<Runtime> {
    let mut runtime = Runtime::new(Launch::new("scale").headless(true));
    runtime.add(EventsModule::default());
    runtime.add(EcsModule::default());
    runtime.start()?;
    Ok(runtime)
}

fn pulse(runtime: &mut Runtime) -> Result {
    runtime.cx_mut().fire(Pulse);
    runtime.step()
}

struct Part {
    number: usize,
    calls: u64,
}

impl Part {
    fn count(&mut self, _: &mut Cx) -> Result {
        self.calls += 1;
        Ok(())
    }
}

impl Module for Part {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().id(format!("part {}", self.number)).order(self.number as i32 % 7)
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|part, cx, _: &Pulse| part.count(cx));
        cx.on(|part, cx, _: &Alarm| part.count(cx));
        cx.every(10, Self::count);
        cx.fire_after(1000, Alarm);
        for _ in 0..ENTITIES {
            cx.world_mut().spawn((Transform::default(),));
        }
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.count(cx)
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        self.count(cx)
    }
}

pub fn modules(count: usize) -> Result<Laps> {
    let (mut runtime, mut parts) = (runtime()?, Vec::new());
    let before = runtime.cx().registrations();
    let setup = lap(|| {
        parts.extend((0..count).map(|number| runtime.add(Part { number, calls: 0 })));
        runtime.step()
    })?;
    let frame = steady(|| pulse(&mut runtime))?;
    assert_eq!(runtime.cx().world().len(), count * ENTITIES);
    assert!(runtime.module::<Part>().is_some_and(|part| part.calls > 90));
    let teardown = lap(|| {
        parts.iter().for_each(|&part| assert!(runtime.cx_mut().unload(part)));
        runtime.step()
    })?;
    assert_eq!(runtime.cx().registrations(), before);
    Ok(vec![("setup", setup), ("frame", frame), ("teardown", teardown)])
}

#[derive(Default)]
struct Listener {
    count: usize,
    heard: usize,
    ids: Vec<(HandlerId, TimerId)>,
}

impl Module for Listener {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        for _ in 0..self.count {
            let handler = cx.on(|listener, _, _: &Pulse| {
                listener.heard += 1;
                Ok(())
            });
            self.ids.push((handler, cx.fire_after(1000, Alarm)));
        }
        Ok(())
    }
}

pub fn handlers(count: usize) -> Result<Laps> {
    let (mut runtime, mut id) = (runtime()?, ModuleId::ROOT);
    let before = runtime.cx().registrations();
    let setup = lap(|| {
        id = runtime.add(Listener { count, ..Listener::default() });
        runtime.step()
    })?;
    let frame = steady(|| pulse(&mut runtime))?;
    let listener = runtime.module::<Listener>().ok_or_else(|| Error::msg("no listener"))?;
    assert_eq!(listener.heard, 31 * count);
    let ids = listener.ids.clone();
    let teardown = lap(|| {
        let events = runtime.cx_mut().events();
        for &(handler, timer) in ids.iter().step_by(2) {
            events.remove(handler);
            events.cancel(timer);
        }
        runtime.cx_mut().unload(id);
        runtime.step()
    })?;
    assert_eq!(runtime.cx().registrations(), before);
    Ok(vec![("setup", setup), ("frame", frame), ("teardown", teardown)])
}
