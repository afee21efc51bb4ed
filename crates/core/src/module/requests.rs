//! Asking for lifecycle changes, and asking about modules.

use std::any::TypeId;

use crate::{AnyModule, Cx, Modal, Module, ModuleId, ModuleState, Owner};

#[derive(Clone, Copy)]
pub(crate) enum Request {
    Change(ModuleId, Change),
    Cover(Modal),
    Restore(Modal),
}

#[derive(Clone, Copy)]
pub(crate) enum Change {
    Load,
    Activate,
    Show,
    Hide,
    Deactivate,
    Unload,
    Freeze(bool),
}

/// A level of the modal stack.
pub(crate) struct Cover {
    pub(crate) modal: Modal,
    pub(crate) owner: Owner,
    pub(crate) kept: Vec<ModuleId>,
}

/// # Modules
///
/// Every change is only a request. Requests are carried out in order at the end of the running
/// tick, or outside a tick at the end of the running stage. A call that returns `bool` says whether
/// its request was taken: it is not for a module that is gone, or that is protected from it.
impl Cx {
    /// Adds a sub-module, which follows this one's state. Added in `load`, it stays until this
    /// module is unloaded; added later, until it is deactivated.
    pub fn add_child(&mut self, module: impl Into<AnyModule>) -> ModuleId {
        self.add_under(module.into(), self.owner)
    }

    /// Adds a top-level module, which outlives this one.
    pub fn add_module(&mut self, module: impl Into<AnyModule>) -> ModuleId {
        self.add_under(module.into(), Owner::ROOT)
    }

    fn add_under(&mut self, module: AnyModule, owner: Owner) -> ModuleId {
        let id = self.tree.add(module, owner);
        self.request(id, Change::Load);
        id
    }

    /// Lets a module run, without showing it.
    pub fn activate(&mut self, id: ModuleId) -> bool {
        self.request(id, Change::Activate)
    }

    /// Shows a module, even under a modal, activating it first.
    pub fn show(&mut self, id: ModuleId) -> bool {
        self.request(id, Change::Show)
    }

    /// Stops drawing a module; it keeps running.
    pub fn hide(&mut self, id: ModuleId) -> bool {
        self.request(id, Change::Hide)
    }

    /// Stops a module, hiding it first, and removes what it added since it was activated.
    pub fn deactivate(&mut self, id: ModuleId) -> bool {
        self.request(id, Change::Deactivate)
    }

    /// Drops a module, deactivating it first, and removes all that it registered.
    pub fn unload(&mut self, id: ModuleId) -> bool {
        self.request(id, Change::Unload)
    }

    /// Stops `fixed_update`, `update` and the timers of a module and its sub-modules. They are
    /// still drawn, and still hear events.
    pub fn freeze(&mut self, id: ModuleId) -> bool {
        self.request(id, Change::Freeze(true))
    }

    /// Undoes [`freeze`](Self::freeze).
    pub fn thaw(&mut self, id: ModuleId) -> bool {
        self.request(id, Change::Freeze(false))
    }

    fn request(&mut self, id: ModuleId, change: Change) -> bool {
        let taken = self.tree.get(id).is_some_and(|node| match change {
            Change::Hide => !node.info.always_shown,
            Change::Deactivate | Change::Unload => !node.info.protected,
            _ => id != ModuleId::ROOT,
        });
        if taken {
            self.requests.push_back(Request::Change(id, change));
        }
        taken
    }

    /// Hides every module but these, their parents and their sub-modules, until
    /// [`restore`](Self::restore) or until the calling module goes. Modals stack.
    pub fn hide_all_but(&mut self, kept: &[ModuleId]) -> Modal {
        self.modals_made += 1;
        let modal = Modal(self.modals_made);
        self.covers.push(Cover { modal, owner: self.owner, kept: kept.to_vec() });
        self.requests.push_back(Request::Cover(modal));
        modal
    }

    /// Shows again what this modal hid, unless another hides it too.
    pub fn restore(&mut self, modal: Modal) {
        self.requests.push_back(Request::Restore(modal));
    }

    /// Whether any request waits to be carried out.
    #[doc(hidden)]
    pub fn has_requests(&self) -> bool {
        !self.requests.is_empty()
    }

    /// The state that a module is in now.
    pub fn module_state(&self, id: ModuleId) -> ModuleState {
        self.tree.state(id)
    }

    /// Whether a module is running.
    pub fn is_active(&self, id: ModuleId) -> bool {
        self.tree.state(id) >= ModuleState::Active
    }

    /// Whether a module is drawn.
    pub fn is_shown(&self, id: ModuleId) -> bool {
        self.tree.state(id) == ModuleState::Shown
    }

    /// Whether a module, or one above it, is frozen.
    pub fn is_frozen(&self, id: ModuleId) -> bool {
        self.tree.is_frozen(id)
    }

    /// A loaded module's place in the order in which modules run and are drawn.
    #[doc(hidden)]
    pub fn rank(&self, id: ModuleId) -> Option<u32> {
        self.tree.rank(id)
    }

    /// The loaded modules, in order.
    pub fn modules(&self) -> impl Iterator<Item = ModuleId> {
        self.tree.ordered.iter().copied()
    }

    /// The first loaded module of this type.
    pub fn find<M: Module>(&self) -> Option<ModuleId> {
        self.modules().find(|&id| self.tree[id].type_id == TypeId::of::<M>())
    }

    /// The first loaded module with this id.
    pub fn find_named(&self, name: &str) -> Option<ModuleId> {
        self.modules().find(|&id| self.tree[id].name == name)
    }

    /// A module's id as text.
    pub fn module_name(&self, id: ModuleId) -> Option<&str> {
        self.tree.get(id).map(|node| node.name.as_str())
    }

    /// A sub-module's parent.
    pub fn parent(&self, id: ModuleId) -> Option<ModuleId> {
        self.tree.lineage(id).nth(1)
    }

    /// A module's sub-modules; those of [`ModuleId::ROOT`] are the top-level modules.
    pub fn children(&self, id: ModuleId) -> &[ModuleId] {
        self.tree.get(id).map_or(&[], |node| &node.children)
    }

    /// The owner of what a module registers just now, for registering on its behalf.
    pub fn owner_of(&self, id: ModuleId) -> Option<Owner> {
        let state = self.tree.state(id);
        (state >= ModuleState::Loaded).then(|| self.tree.owner(id, state >= ModuleState::Active))
    }
}
