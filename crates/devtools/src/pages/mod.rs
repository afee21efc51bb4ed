//! The overlay's pages.

mod console;
mod entities;
mod frame;
mod modules;

pub(crate) use console::ConsolePage;
pub(crate) use entities::EntitiesPage;
pub(crate) use frame::FramePage;
pub(crate) use modules::ModulesPage;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Page {
    Frame,
    Modules,
    Entities,
    Console,
}

impl Page {
    pub(crate) const ALL: [Self; 4] = [Self::Frame, Self::Modules, Self::Entities, Self::Console];

    pub(crate) fn name(self) -> &'static str {
        ["Frame", "Modules", "Entities", "Console"][self as usize]
    }

    pub(crate) fn beside(self, before: bool) -> Self {
        let count = Self::ALL.len();
        Self::ALL[(self as usize + if before { count - 1 } else { 1 }) % count]
    }
}

/// What the wheel can scroll.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum List {
    Costs,
    Modules,
    Entities,
    Components,
    Console,
}
