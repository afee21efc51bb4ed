//! What a module says about itself.

use std::borrow::Cow;

/// The customary places in the module order. Lower runs, and is drawn, first.
pub mod order {
    /// Subsystems that provide services, so that every game module can use them in `load`.
    pub const SERVICES: i32 = -1000;
    /// Reading input.
    pub const INPUT: i32 = -100;
    /// Turning input into movement, so that a press moves a body in the same tick.
    pub const CONTROLS: i32 = -50;
    /// Physics, and the default.
    pub const PHYSICS: i32 = 0;
    /// Rules that react to what moved, and mods.
    pub const GAMEPLAY: i32 = 100;
    /// Drawing helpers and overlays.
    pub const OVERLAY: i32 = 200;
}

/// A module's id, order and flags.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ModuleInfo {
    pub(crate) id: Option<Cow<'static, str>>,
    pub(crate) order: i32,
    pub(crate) protected: bool,
    pub(crate) always_shown: bool,
    pub(crate) presentation: bool,
    pub(crate) numbered: bool,
    pub(crate) dormant: bool,
}

impl ModuleInfo {
    /// Named after its type, at order 0, and shown as soon as it is added.
    pub fn new() -> Self {
        Self::default()
    }

    /// For a subsystem: protected, always shown, and at [`order::SERVICES`].
    pub fn subsystem(id: &'static str) -> Self {
        Self::new().id(id).order(order::SERVICES).protected().always_shown()
    }

    /// Its id, which none of its siblings may share.
    pub fn id(self, id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Its place among all modules; those of one order run as they were added.
    pub fn order(self, order: i32) -> Self {
        Self { order, ..self }
    }

    /// Refuses requests to deactivate or unload it. It still follows its parent.
    pub fn protected(self) -> Self {
        Self { protected: true, ..self }
    }

    /// Is shown whenever it is active, even under a modal or a hidden parent.
    pub fn always_shown(self) -> Self {
        Self { always_shown: true, ..self }
    }

    /// Puts it and its sub-modules outside the simulation, as menus and overlays are: neither
    /// their state nor their timers are hashed.
    pub fn presentation(self) -> Self {
        Self { presentation: true, ..self }
    }

    /// Allows several at once, by giving each a number: `Window#2`.
    pub fn numbered(self) -> Self {
        Self { numbered: true, ..self }
    }

    /// Is only loaded when it is added, and waits to be activated or shown.
    pub fn dormant(self) -> Self {
        Self { dormant: true, ..self }
    }
}
