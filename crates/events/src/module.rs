//! The bus in the loop, and its accessors.

use std::any::type_name;

use engine_core::{Command, ConfigSection, Cx, Module, ModuleInfo, Result, Setup};
use serde::{Deserialize, Serialize};

use crate::{Events, HandlerId, TimerId};

#[derive(Serialize, Deserialize)]
struct EventsConfig {
    /// Off, the bus stays muted.
    enabled: bool,
}

impl Default for EventsConfig {
    fn default() -> Self {
        Self { enabled: true }
    }
}

impl ConfigSection for EventsConfig {
    const NAME: &'static str = "events";
}

/// Provides [`Events`], and delivers them after each stage.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct EventsModule;

impl Module for EventsModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("events")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.add_pump(crate::delivery::pump);
        let EventsConfig { enabled } = cx.config()?;
        cx.provide(if enabled { Events::new() } else { Events::disabled() })
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Cx {}
    impl<M> Sealed for engine_core::Setup<'_, M> {}
}

/// Firing events from the context.
pub trait EventsCx: sealed::Sealed {
    /// The bus.
    fn events(&mut self) -> &mut Events;

    /// See [`Events::fire`].
    fn fire<E: 'static>(&mut self, event: E) {
        self.events().fire(event);
    }

    /// See [`Events::fire_after`].
    fn fire_after<E: 'static>(&mut self, ticks: u32, event: E) -> TimerId {
        self.events().fire_after(ticks, event)
    }
}

impl EventsCx for Cx {
    #[inline]
    fn events(&mut self) -> &mut Events {
        self.stock_mut()
    }
}

/// Adding handlers in `activate`. They are removed when the module is deactivated.
pub trait EventsSetup<M>: sealed::Sealed {
    /// Handles each `E`, with the module and the context.
    fn on<E: 'static>(
        &mut self,
        handler: impl FnMut(&mut M, &mut Cx, &E) -> Result + 'static,
    ) -> HandlerId;

    /// Handles each `C` that was submitted or that a job made, before the hooks of its tick.
    fn on_command<C: Command>(
        &mut self,
        handler: impl FnMut(&mut M, &mut Cx, &C) -> Result + 'static,
    ) -> HandlerId;

    /// See [`Events::listen_in_background`].
    fn on_background<E: Send + Sync + 'static>(
        &mut self,
        handler: impl FnMut(&E) + Send + 'static,
    ) -> HandlerId;
}

impl<M: Module> EventsSetup<M> for Setup<'_, M> {
    fn on<E: 'static>(
        &mut self,
        mut handler: impl FnMut(&mut M, &mut Cx, &E) -> Result + 'static,
    ) -> HandlerId {
        let (owner, name) = (self.owner(), format!("a handler of {}", type_name::<E>()));
        self.events().add_handler::<E>(Box::new(move |pump, events, alive| {
            pump.enter_named(owner, &name, |module, cx| {
                let Some(module) = module.downcast_mut::<M>() else { return Ok(()) };
                events.iter().take_while(|_| alive.get()).try_for_each(|e| handler(module, cx, e))
            })
        }))
    }

    fn on_command<C: Command>(
        &mut self,
        handler: impl FnMut(&mut M, &mut Cx, &C) -> Result + 'static,
    ) -> HandlerId {
        self.events().accept::<C>();
        self.on(handler)
    }

    fn on_background<E: Send + Sync + 'static>(
        &mut self,
        handler: impl FnMut(&E) + Send + 'static,
    ) -> HandlerId {
        self.events().listen_in_background(handler)
    }
}
