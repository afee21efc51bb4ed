//! Modules of any type, side by side.

use std::any::{Any, TypeId, type_name};

use crate::{Canvas, Cx, Module, ModuleId, ModuleInfo, Result, Setup, StateHash};

/// A module whose type is chosen at run time. Any module converts into one.
pub struct AnyModule {
    pub(crate) instance: Box<dyn Erased>,
    pub(crate) info: ModuleInfo,
    pub(crate) type_id: TypeId,
    pub(crate) type_name: &'static str,
}

crate::opaque_debug!(AnyModule);

impl<M: Module> From<M> for AnyModule {
    fn from(module: M) -> Self {
        let info = module.info();
        let (type_id, type_name) = (TypeId::of::<M>(), type_name::<M>());
        Self { instance: Box::new(module), info, type_id, type_name }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hook {
    BeginFrame,
    FixedUpdate,
    Update,
    Draw,
    EndFrame,
}

impl Hook {
    pub(crate) const ALL: [Self; 5] =
        [Self::BeginFrame, Self::FixedUpdate, Self::Update, Self::Draw, Self::EndFrame];

    pub(crate) fn name(self) -> &'static str {
        ["begin_frame", "fixed_update", "update", "draw", "end_frame"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transition {
    Load,
    Activate,
    Show,
    Hide,
    Deactivate,
    Unload,
}

impl Transition {
    pub(crate) fn name(self) -> &'static str {
        ["load", "activate", "show", "hide", "deactivate", "unload"][self as usize]
    }
}

pub(crate) trait Erased: Any {
    fn transition(&mut self, transition: Transition, cx: &mut Cx) -> Result;
    fn hook(&mut self, hook: Hook, cx: &mut Cx) -> Result;
    fn paint(&self, cx: &Cx, canvas: &mut Canvas);
    fn declare(&self, state: &mut StateHash);
}

impl<M: Module> Erased for M {
    fn transition(&mut self, transition: Transition, cx: &mut Cx) -> Result {
        match transition {
            Transition::Load => self.load(cx),
            Transition::Activate => self.activate(&mut Setup::new(cx)),
            Transition::Show => self.show(cx),
            Transition::Hide => self.hide(cx),
            Transition::Deactivate => self.deactivate(cx),
            Transition::Unload => self.unload(cx),
        }
    }

    fn hook(&mut self, hook: Hook, cx: &mut Cx) -> Result {
        match hook {
            Hook::BeginFrame => self.begin_frame(cx),
            Hook::FixedUpdate => self.fixed_update(cx),
            Hook::Update => self.update(cx),
            Hook::EndFrame => self.end_frame(cx),
            Hook::Draw => Ok(()),
        }
    }

    fn paint(&self, cx: &Cx, canvas: &mut Canvas) {
        self.draw(cx, canvas);
    }

    fn declare(&self, state: &mut StateHash) {
        self.state(state);
    }
}

/// The loaded modules. They live beside [`Cx`], not in it, so that a hook can borrow both.
#[derive(Default)]
pub(crate) struct Instances(Vec<Option<Box<dyn Erased>>>);

impl Instances {
    pub(crate) fn put(&mut self, id: ModuleId, instance: Option<Box<dyn Erased>>) {
        if self.0.len() <= id.index() {
            self.0.resize_with(id.index() + 1, || None);
        }
        self.0[id.index()] = instance;
    }

    pub(crate) fn get(&self, id: ModuleId) -> Option<&dyn Erased> {
        self.0.get(id.index())?.as_deref()
    }

    pub(crate) fn get_mut(&mut self, id: ModuleId) -> Option<&mut dyn Erased> {
        self.0.get_mut(id.index())?.as_deref_mut()
    }
}
