//! Entering modules from outside their hooks.

use std::any::Any;
use std::ops::{Deref, DerefMut};

use crate::module::Instances;
use crate::{Cx, Module, Owner, Result};

pub(crate) type PumpFn = fn(&mut Pump) -> Result;

/// The context, with the power to enter modules; see [`Cx::add_pump`].
pub struct Pump<'a> {
    pub(crate) instances: &'a mut Instances,
    pub(crate) cx: &'a mut Cx,
}

crate::opaque_debug!(Pump<'_>);

impl Pump<'_> {
    /// Runs `run` with the owner's module, as that owner. Does nothing if the module is not an
    /// active `M`.
    pub fn enter<M: Module>(
        &mut self,
        owner: Owner,
        run: impl FnOnce(&mut M, &mut Cx) -> Result,
    ) -> Result {
        self.enter_any(owner, |module, cx| module.downcast_mut().map_or(Ok(()), |m| run(m, cx)))
    }

    /// The same for a module of any type.
    pub fn enter_any(
        &mut self,
        owner: Owner,
        run: impl FnOnce(&mut dyn Any, &mut Cx) -> Result,
    ) -> Result {
        self.enter_named(owner, "a handler", run)
    }

    /// The same, with a name for what runs, which an error quotes.
    #[doc(hidden)]
    pub fn enter_named(
        &mut self,
        owner: Owner,
        piece: &str,
        run: impl FnOnce(&mut dyn Any, &mut Cx) -> Result,
    ) -> Result {
        match self.instances.get_mut(owner.module).filter(|_| self.cx.is_active(owner.module)) {
            Some(module) => self.cx.run_as(owner, piece, |cx| run(module, cx)),
            None => Ok(()),
        }
    }
}

impl Deref for Pump<'_> {
    type Target = Cx;

    fn deref(&self) -> &Cx {
        self.cx
    }
}

impl DerefMut for Pump<'_> {
    fn deref_mut(&mut self) -> &mut Cx {
        self.cx
    }
}
