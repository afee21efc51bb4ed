//! A module that logs its callbacks, and runs whatever a test gives it.

use std::{cell::RefCell, rc::Rc};

use engine_core::{Launch, Runtime, prelude::*};

#[derive(Clone, Default)]
pub(crate) struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub(crate) fn probe(&self, name: &'static str) -> Probe {
        Probe { name, info: ModuleInfo::new().id(name), log: self.clone(), actions: Vec::new() }
    }

    pub(crate) fn take(&self) -> String {
        self.0.take().join(" ")
    }
}

type Action = Box<dyn FnMut(&mut Cx) -> Result>;

pub(crate) struct Probe {
    name: &'static str,
    info: ModuleInfo,
    log: Log,
    actions: Vec<(&'static str, Action)>,
}

impl Probe {
    pub(crate) fn with(mut self, change: impl FnOnce(ModuleInfo) -> ModuleInfo) -> Self {
        self.info = change(self.info);
        self
    }

    pub(crate) fn on(
        mut self,
        hook: &'static str,
        run: impl FnMut(&mut Cx) -> Result + 'static,
    ) -> Self {
        self.actions.push((hook, Box::new(run)));
        self
    }

    fn act(&mut self, hook: &str, cx: &mut Cx) -> Result {
        self.actions.iter_mut().filter(|(on, _)| *on == hook).try_for_each(|(_, run)| run(cx))
    }

    fn note(&mut self, hook: &str, cx: &mut Cx) -> Result {
        self.log.0.borrow_mut().push(format!("{}.{hook}", self.name));
        self.act(hook, cx)
    }
}

impl Module for Probe {
    fn info(&self) -> ModuleInfo {
        self.info.clone()
    }
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.note("load", cx)
    }
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.note("activate", cx)
    }
    fn show(&mut self, cx: &mut Cx) -> Result {
        self.note("show", cx)
    }
    fn hide(&mut self, cx: &mut Cx) -> Result {
        self.note("hide", cx)
    }
    fn deactivate(&mut self, cx: &mut Cx) -> Result {
        self.note("deactivate", cx)
    }
    fn unload(&mut self, cx: &mut Cx) -> Result {
        self.note("unload", cx)
    }
    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.act("tick", cx)
    }
    fn update(&mut self, cx: &mut Cx) -> Result {
        self.act("update", cx)
    }
}

pub(crate) fn runtime() -> Runtime {
    Runtime::new(Launch::new("test"))
}

pub(crate) fn acting(hook: &'static str, run: impl FnMut(&mut Cx) -> Result + 'static) -> Probe {
    Log::default().probe("actor").on(hook, run)
}
