//! The trait that games, scenes and subsystems are all made of.

mod erased;
mod id;
mod info;
pub(crate) mod lifecycle;
mod requests;
pub(crate) mod tree;

use std::any::TypeId;

pub use erased::AnyModule;
pub(crate) use erased::{Erased, Hook, Instances, Transition};
pub use id::{Modal, ModuleId, ModuleState, Owner};
pub use info::{ModuleInfo, order};

use crate::{Canvas, Cx, Result, Setup, StateHash};

/// A part of a game that comes and goes as a whole. Every method is optional.
///
/// What a module registers in [`load`](Self::load) lasts until it is unloaded; what it adds from
/// [`activate`](Self::activate) on goes when it is deactivated. It needs no clean-up code.
///
/// A frame hook that a module leaves out is called once, and never again.
#[allow(unused_variables)]
pub trait Module: Sized + 'static {
    /// Its id, order and flags. Asked once, when it is added.
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new()
    }

    /// Provides services, adds sub-modules and asks for assets.
    fn load(&mut self, cx: &mut Cx) -> Result {
        Ok(())
    }

    /// Starts to run, once its assets are ready: adds handlers, timers and entities.
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        Ok(())
    }

    /// Is drawn from now on.
    fn show(&mut self, cx: &mut Cx) -> Result {
        Ok(())
    }

    /// Is no longer drawn, but keeps running.
    fn hide(&mut self, cx: &mut Cx) -> Result {
        Ok(())
    }

    /// Stops running. What it added since `activate` is removed right after this.
    fn deactivate(&mut self, cx: &mut Cx) -> Result {
        Ok(())
    }

    /// Is about to be dropped, along with what it provided in `load`.
    fn unload(&mut self, cx: &mut Cx) -> Result {
        Ok(())
    }

    /// Once a frame, before the ticks: where the outside world comes in.
    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        cx.tree.skip(cx.me(), TypeId::of::<Self>(), Hook::BeginFrame);
        Ok(())
    }

    /// One tick of the simulation, 60 times a second.
    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        cx.tree.skip(cx.me(), TypeId::of::<Self>(), Hook::FixedUpdate);
        Ok(())
    }

    /// Once a frame, after the ticks: interface and cosmetics, outside the simulation.
    fn update(&mut self, cx: &mut Cx) -> Result {
        cx.tree.skip(cx.me(), TypeId::of::<Self>(), Hook::Update);
        Ok(())
    }

    /// Once a frame, while it is shown.
    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        cx.tree.skip(cx.me(), TypeId::of::<Self>(), Hook::Draw);
    }

    /// Once a frame, after the picture.
    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        cx.tree.skip(cx.me(), TypeId::of::<Self>(), Hook::EndFrame);
        Ok(())
    }

    /// Declares which of its fields belong to the simulation, so that replays check them.
    fn state(&self, state: &mut StateHash) {}
}
