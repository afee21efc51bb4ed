//! Handles to modules and to what they own.

/// A handle to one module. After the module is unloaded, calls with its handle do nothing.
///
/// Handles depend on which menus were opened, so keep them out of the simulation's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ModuleId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl ModuleId {
    /// The parent of the top-level modules. It also stands for code outside any module.
    pub const ROOT: Self = Self { index: 0, generation: 0 };

    /// A small number that no other living module has, for tables. It is reused.
    pub const fn index(self) -> usize {
        self.index as usize
    }
}

/// How far a module has come. Each state includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ModuleState {
    /// Not loaded yet, or gone.
    Unloaded,
    /// Loaded, but not running.
    Loaded,
    /// Running, but not drawn.
    Active,
    /// Running and drawn.
    Shown,
}

/// Whom a registration belongs to: a module for as long as it is loaded, or as it is active.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Owner {
    pub(crate) module: ModuleId,
    pub(crate) while_active: bool,
    pub(crate) presentation: bool,
}

impl Owner {
    /// Owns what is registered outside any module, until the end of the run.
    pub const ROOT: Self =
        Self { module: ModuleId::ROOT, while_active: false, presentation: false };

    /// The owning module.
    pub const fn module(self) -> ModuleId {
        self.module
    }

    /// Whether it ends when the module is deactivated, rather than unloaded.
    pub const fn is_active_scope(self) -> bool {
        self.while_active
    }

    /// Whether the module is outside the simulation, so that what it owns is not hashed.
    pub const fn is_presentation(self) -> bool {
        self.presentation
    }
}

impl Default for Owner {
    fn default() -> Self {
        Self::ROOT
    }
}

/// One level of the modal stack, from [`Cx::hide_all_but`](crate::Cx::hide_all_but).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modal(pub(crate) u64);
