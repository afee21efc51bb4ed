//! Carrying out lifecycle requests.
//!
//! Parents come up before their children and go down after them. Going down always finishes,
//! whatever fails; after a failure nothing more comes up.

use serde::{Deserialize, Serialize};

use super::requests::Change;
pub(crate) use super::requests::{Cover, Request};
use super::{Instances, Transition};
use crate::ModuleState::{self, Active, Loaded, Shown, Unloaded};
use crate::{Command, CoreError, Cx, Error, Modal, ModuleId, Owner, Result, Stage};

/// Requests in one go beyond which modules are taken to be undoing each other for ever.
const MAX_REQUESTS: usize = 1_000_000;

/// Journalled for each tick in which a module's activation waits for its assets.
#[derive(Serialize, Deserialize, PartialEq)]
struct Waiting(u64);

impl Command for Waiting {
    const NAME: &'static str = "core.waiting";
}

pub(crate) struct Lifecycle<'a> {
    instances: &'a mut Instances,
    cx: &'a mut Cx,
    failure: Option<Error>,
}

impl<'a> Lifecycle<'a> {
    pub(crate) fn new(instances: &'a mut Instances, cx: &'a mut Cx) -> Self {
        Self { instances, cx, failure: None }
    }

    /// Loads every start-up module, then activates them.
    pub(crate) fn start(mut self) -> Result {
        self.load_children(ModuleId::ROOT);
        self.cx.tree[ModuleId::ROOT].state = Shown;
        self.raise_children(ModuleId::ROOT);
        self.finish()
    }

    /// Deactivates every module in reverse, then unloads them.
    pub(crate) fn stop(mut self) -> Result {
        self.lower_children(ModuleId::ROOT, Loaded);
        self.unload_children(ModuleId::ROOT, |_| true);
        self.cx.requests.clear();
        self.finish()
    }

    /// Tries again to activate the modules that wait for their assets: those of the simulation once
    /// a tick, and the others once a frame.
    pub(crate) fn retry_waiting(cx: &mut Cx, presentation: bool) {
        let Cx { waiting, tree, requests, .. } = cx;
        waiting.retain(|&id| {
            let stays = tree.get(id).is_some_and(|node| node.info.presentation != presentation);
            if !stays {
                requests.push_back(Request::Change(id, Change::Load));
            }
            stays
        });
    }

    /// Carries out the queued requests, and says whether any module may have run.
    pub(crate) fn apply(mut self) -> Result<bool> {
        let before = self.cx.transitions;
        let mut count = 0;
        while let Some(request) = self.cx.requests.pop_front().filter(|_| self.failure.is_none()) {
            count += 1;
            match request {
                Request::Change(id, _) if count > MAX_REQUESTS => {
                    let id = self.cx.tree[id].name.clone();
                    self.fail(CoreError::EndlessLifecycle { id }.into());
                }
                Request::Change(id, change) => self.change(id, change),
                Request::Cover(modal) => self.cover(modal),
                Request::Restore(modal) => self.restore(modal),
            }
        }
        let changed = self.cx.transitions != before;
        self.finish().map(|()| changed)
    }

    fn finish(self) -> Result {
        self.cx.tree.refresh();
        self.failure.map_or(Ok(()), Err)
    }

    fn fail(&mut self, error: Error) {
        match self.failure {
            None => self.failure = Some(error),
            Some(_) => tracing::error!("{error}"),
        }
    }

    fn change(&mut self, id: ModuleId, change: Change) {
        if self.cx.tree.get(id).is_none() {
            return;
        }
        let node = &mut self.cx.tree[id];
        match change {
            Change::Load => self.load(id),
            Change::Activate => node.wish = node.wish.max(Active),
            Change::Show => {
                node.wish = Shown;
                self.uncover(id);
            }
            Change::Hide => node.wish = node.wish.min(Active),
            Change::Deactivate => node.wish = Loaded,
            Change::Unload => self.unload(id),
            Change::Freeze(frozen) => {
                node.frozen = frozen;
                self.cx.tree.stale.set(true);
            }
        }
        self.reconcile(id);
    }

    fn cover(&mut self, modal: Modal) {
        let Cx { tree, covers, .. } = &mut *self.cx;
        let Some(cover) = covers.iter().find(|cover| cover.modal == modal) else { return };
        for place in 0..tree.ordered.len() {
            let id = tree.ordered[place];
            let is_kept = cover.kept.iter().any(|&kept| {
                tree.lineage(id).any(|above| above == kept)
                    || tree.lineage(kept).any(|above| above == id)
            });
            if !is_kept {
                tree[id].covers.push(modal);
            }
        }
        self.lower_children(ModuleId::ROOT, Shown);
    }

    fn uncover(&mut self, id: ModuleId) {
        self.cx.tree[id].covers.clear();
        for place in 0..self.cx.tree[id].children.len() {
            self.uncover(self.cx.tree[id].children[place]);
        }
    }

    fn restore(&mut self, modal: Modal) {
        let Cx { tree, covers, .. } = &mut *self.cx;
        covers.retain(|cover| cover.modal != modal);
        for place in 0..tree.ordered.len() {
            let id = tree.ordered[place];
            tree[id].covers.retain(|&cover| cover != modal);
        }
        self.raise_children(ModuleId::ROOT);
    }

    fn reconcile(&mut self, id: ModuleId) {
        if self.cx.tree.state(id) >= Loaded {
            let parent = self.cx.tree[self.cx.tree[id].owner.module].state;
            self.lower(id, parent);
            self.raise(id, parent);
        }
    }

    fn load(&mut self, id: ModuleId) {
        let Some(instance) = self.cx.tree[id].pending.take() else { return };
        if self.cx.tree.has_twin(id) {
            self.fail(CoreError::DuplicateModule { id: self.cx.tree[id].name.clone() }.into());
            return self.cx.tree.remove(id);
        }
        self.instances.put(id, Some(instance));
        if self.call(id, Transition::Load) {
            self.cx.tree.set_state(id, Loaded);
            self.load_children(id);
        } else {
            self.discard(id);
        }
    }

    fn load_children(&mut self, id: ModuleId) {
        let tree = &mut self.cx.tree;
        let mut children = std::mem::take(&mut tree[id].children);
        let loaded = children.iter().take_while(|&&child| tree[child].pending.is_none()).count();
        children[loaded..].sort_by_key(|&child| tree[child].info.order);
        tree[id].children = children;
        let mut place = loaded;
        while let Some(&child) = self.cx.tree[id].children.get(place) {
            if self.failure.is_some() {
                break;
            }
            self.load(child);
            place += 1;
        }
    }

    fn raise(&mut self, id: ModuleId, parent: ModuleState) {
        let target = self.cx.tree[id].target(parent);
        if self.cx.tree[id].state == Loaded && target >= Active {
            if self.failure.is_some() || self.must_wait(id) {
                return;
            }
            if !self.call(id, Transition::Activate) {
                return self.release(id, true);
            }
            self.cx.tree.set_state(id, Active);
            self.load_children(id);
        }
        let shows = self.cx.tree[id].state == Active && target == Shown && self.failure.is_none();
        if shows && self.call(id, Transition::Show) {
            self.cx.tree.set_state(id, Shown);
        }
        self.raise_children(id);
    }

    fn raise_children(&mut self, id: ModuleId) {
        for place in 0..self.cx.tree[id].children.len() {
            let (child, state) = (self.cx.tree[id].children[place], self.cx.tree[id].state);
            self.raise(child, state);
        }
    }

    fn lower(&mut self, id: ModuleId, parent: ModuleState) {
        let target = self.cx.tree[id].target(parent);
        if self.cx.tree[id].state == Shown {
            self.lower_children(id, target.max(Active));
            if target < Shown {
                self.call(id, Transition::Hide);
                self.cx.tree.set_state(id, Active);
            }
        }
        if self.cx.tree[id].state == Active && target < Active {
            self.unload_children(id, |owner| owner.while_active);
            self.lower_children(id, Loaded);
            self.call(id, Transition::Deactivate);
            self.cx.tree.set_state(id, Loaded);
            self.release(id, true);
        }
    }

    fn lower_children(&mut self, id: ModuleId, state: ModuleState) {
        for place in (0..self.cx.tree[id].children.len()).rev() {
            self.lower(self.cx.tree[id].children[place], state);
        }
    }

    fn unload(&mut self, id: ModuleId) {
        if self.cx.tree[id].state != Unloaded {
            self.lower(id, Loaded);
            self.unload_children(id, |_| true);
            self.call(id, Transition::Unload);
        }
        self.discard(id);
    }

    fn unload_children(&mut self, id: ModuleId, goes: impl Fn(Owner) -> bool) {
        for place in (0..self.cx.tree[id].children.len()).rev() {
            let child = self.cx.tree[id].children[place];
            if goes(self.cx.tree[child].owner) {
                self.unload(child);
            }
        }
    }

    fn discard(&mut self, id: ModuleId) {
        self.release(id, false);
        self.instances.put(id, None);
        self.cx.tree.remove(id);
    }

    fn release(&mut self, id: ModuleId, while_active: bool) {
        let owner = self.cx.tree.owner(id, while_active);
        // Its last callback may have added more sub-modules.
        self.unload_children(id, |of_child| of_child == owner);
        self.cx.release(owner);
    }

    /// Whether a service holds the activation back. How long that takes depends on the disk, so
    /// for the simulation the answer goes through the journal.
    fn must_wait(&mut self, id: ModuleId) -> bool {
        if self.cx.waiting.contains(&id) {
            return true;
        }
        let held = self.cx.services.hold(id);
        let node = &self.cx.tree[id];
        let entry = Waiting(node.key);
        let journalled = !node.info.presentation && self.cx.stage == Stage::FixedUpdate;
        let waits = if journalled && self.cx.launch.is_replay() {
            self.cx.journal().entries::<Waiting>().any(|recorded| recorded == entry)
        } else {
            held && self.cx.stage != Stage::Start && !self.cx.launch.waits_for_work()
        };
        if waits {
            self.cx.waiting.push(id);
            if journalled {
                self.cx.journal_mut().admit(&entry);
            }
        } else if held && let Err(error) = self.cx.services.settle() {
            self.fail(error.context(format!("module `{}`", self.cx.tree[id].name)));
            return true;
        }
        waits
    }

    /// Runs one callback, and says whether it succeeded.
    fn call(&mut self, id: ModuleId, transition: Transition) -> bool {
        let Some(instance) = self.instances.get_mut(id) else { return false };
        let while_active = !matches!(transition, Transition::Load | Transition::Unload);
        self.cx.transitions += 1;
        if matches!(transition, Transition::Load | Transition::Activate) {
            self.cx.time.unsettle();
        }
        let owner = self.cx.tree.owner(id, while_active);
        let result =
            self.cx.run_as(owner, transition.name(), |cx| instance.transition(transition, cx));
        result.map_err(|error| self.fail(error)).is_ok()
    }
}
