//! The context of `activate`.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use crate::callbacks::{Callbacks, When};
use crate::{CallbackId, Cx, Module, Result, Stage};

/// The context while a module is activated. It knows the module's type, so that handlers and
/// timers get the module back with no annotation. They all end when it is deactivated.
pub struct Setup<'a, M> {
    cx: &'a mut Cx,
    module: PhantomData<fn(&mut M)>,
}

crate::opaque_debug!([M] Setup<'_, M>);

impl<'a, M: Module> Setup<'a, M> {
    pub(crate) fn new(cx: &'a mut Cx) -> Self {
        Self { cx, module: PhantomData }
    }

    /// Calls back once, after the hooks of the `ticks`-th tick from now.
    pub fn after(
        &mut self,
        ticks: u32,
        callback: impl FnMut(&mut M, &mut Cx) -> Result + 'static,
    ) -> CallbackId {
        self.subscribe(When::Timer { left: ticks.max(1), period: None }, callback)
    }

    /// Calls back every `ticks` ticks, after their hooks.
    pub fn every(
        &mut self,
        ticks: u32,
        callback: impl FnMut(&mut M, &mut Cx) -> Result + 'static,
    ) -> CallbackId {
        self.subscribe(When::Timer { left: ticks.max(1), period: Some(ticks.max(1)) }, callback)
    }

    /// Calls back after every module's hook of `BeginFrame`, `FixedUpdate`, `Update` or `EndFrame`.
    pub fn each(
        &mut self,
        stage: Stage,
        callback: impl FnMut(&mut M, &mut Cx) -> Result + 'static,
    ) -> CallbackId {
        self.subscribe(When::Each(stage), callback)
    }

    fn subscribe(
        &mut self,
        when: When,
        mut callback: impl FnMut(&mut M, &mut Cx) -> Result + 'static,
    ) -> CallbackId {
        let owner = self.owner();
        self.stock_mut::<Callbacks>().add(
            owner,
            when,
            Box::new(move |module, cx| module.downcast_mut().map_or(Ok(()), |m| callback(m, cx))),
        )
    }
}

impl<M> Deref for Setup<'_, M> {
    type Target = Cx;

    fn deref(&self) -> &Cx {
        self.cx
    }
}

impl<M> DerefMut for Setup<'_, M> {
    fn deref_mut(&mut self) -> &mut Cx {
        self.cx
    }
}
