//! What is known about each module, and the order in which they run.

use std::any::TypeId;
use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use super::{Erased, Hook};
use crate::{AnyModule, Modal, ModuleId, ModuleInfo, ModuleState, Owner, digest, short_type_name};

pub(crate) struct Node {
    generation: u32,
    pub(crate) name: String,
    /// A digest of the names from the root down. Recordings hold it, so it has nothing of a type's
    /// path, which changes when the type moves and may change with the compiler.
    pub(crate) key: u64,
    pub(crate) info: ModuleInfo,
    pub(crate) type_id: TypeId,
    pub(crate) type_name: &'static str,
    /// The parent, and how long it keeps this module.
    pub(crate) owner: Owner,
    pub(crate) children: Vec<ModuleId>,
    /// Of the simulation, and of the presentation: a menu must not change a scene's key.
    numbered_children: [u32; 2],
    /// The module itself, from being added until it is loaded.
    pub(crate) pending: Option<Box<dyn Erased>>,
    pub(crate) state: ModuleState,
    /// The state asked for; the parent, modals and assets can keep it lower.
    pub(crate) wish: ModuleState,
    /// The modals that hide it.
    pub(crate) covers: Vec<Modal>,
    pub(crate) frozen: bool,
    /// One bit for each hook that the module turned out not to have.
    skipped: Cell<u8>,
    sequence: u64,
    rank: u32,
}

impl Node {
    fn new(info: ModuleInfo, type_id: TypeId, type_name: &'static str, owner: Owner) -> Self {
        Self {
            generation: 0,
            name: info.id.as_deref().map_or_else(|| short_type_name(type_name), str::to_owned),
            key: 0,
            wish: if info.dormant { ModuleState::Loaded } else { ModuleState::Shown },
            info,
            type_id,
            type_name,
            owner,
            children: Vec::new(),
            numbered_children: [0; 2],
            pending: None,
            state: ModuleState::Unloaded,
            covers: Vec::with_capacity(4),
            frozen: false,
            skipped: Cell::new(0),
            sequence: 0,
            rank: 0,
        }
    }

    /// The state that it should be in under a parent in this state.
    pub(crate) fn target(&self, parent: ModuleState) -> ModuleState {
        let allowed = self.wish.min(parent);
        if allowed < ModuleState::Active {
            ModuleState::Loaded
        } else if self.info.always_shown {
            ModuleState::Shown
        } else if self.covers.is_empty() {
            allowed
        } else {
            ModuleState::Active
        }
    }
}

/// Removing a module never allocates: every list has its room from when the module was added.
pub(crate) struct Tree {
    nodes: Vec<Node>,
    free: Vec<u32>,
    /// The parent and key of each loaded module.
    taken: HashSet<(ModuleId, u64)>,
    /// The types that have gone by each name, in the simulation and in the presentation.
    namesakes: HashMap<(bool, String), Vec<TypeId>>,
    added: u64,
    /// The loaded modules, by order and then by registration.
    pub(crate) ordered: Vec<ModuleId>,
    /// For each hook, the modules to call.
    pub(crate) schedule: [Vec<ModuleId>; Hook::ALL.len()],
    pub(crate) stale: Cell<bool>,
}

impl Tree {
    pub(crate) fn new() -> Self {
        let info = ModuleInfo::subsystem("app");
        let root = Node::new(info, TypeId::of::<Self>(), "app", Owner::ROOT);
        Self {
            nodes: vec![Node { state: ModuleState::Loaded, ..root }],
            free: Vec::new(),
            // Roomy, since a set over half full grows at some later removal and insertion.
            taken: HashSet::with_capacity(200),
            namesakes: HashMap::new(),
            added: 0,
            ordered: Vec::new(),
            schedule: Default::default(),
            stale: Cell::new(false),
        }
    }

    pub(crate) fn get(&self, id: ModuleId) -> Option<&Node> {
        self.nodes.get(id.index()).filter(|node| node.generation == id.generation)
    }

    pub(crate) fn state(&self, id: ModuleId) -> ModuleState {
        self.get(id).map_or(ModuleState::Unloaded, |node| node.state)
    }

    pub(crate) fn owner(&self, module: ModuleId, while_active: bool) -> Owner {
        Owner { module, while_active, presentation: self[module].info.presentation }
    }

    /// The module, its parent and so on, without the root.
    pub(crate) fn lineage(&self, id: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(self.get(id).map(|_| id), |&id| Some(self[id].owner.module))
            .take_while(|&id| id != ModuleId::ROOT)
    }

    pub(crate) fn is_frozen(&self, id: ModuleId) -> bool {
        self.lineage(id).any(|id| self[id].frozen)
    }

    pub(crate) fn rank(&self, id: ModuleId) -> Option<u32> {
        self.get(id).filter(|node| node.state >= ModuleState::Loaded).map(|node| node.rank)
    }

    pub(crate) fn add(&mut self, module: AnyModule, owner: Owner) -> ModuleId {
        let AnyModule { instance, mut info, type_id, type_name } = module;
        info.presentation |= owner.presentation;
        let mut node = Node::new(info, type_id, type_name, owner);
        let namesake = node.info.id.is_none().then(|| self.place_among_namesakes(&node));
        let parent = &mut self[owner.module];
        let number = node.info.numbered.then(|| {
            let count = &mut parent.numbered_children[usize::from(node.info.presentation)];
            *count += 1;
            node.name = format!("{}#{count}", node.name);
            *count
        });
        node.key = digest(&(parent.key, &node.name, namesake, number));
        node.pending = Some(instance);
        self.added += 1;
        node.sequence = self.added;

        let index = if let Some(index) = self.free.pop() {
            node.generation = self.nodes[index as usize].generation;
            self.nodes[index as usize] = node;
            index
        } else {
            self.nodes.push(node);
            let count = self.nodes.len();
            self.free.reserve(count);
            self.schedule.iter_mut().for_each(|list| list.reserve(count - list.len()));
            count as u32 - 1
        };
        let id = ModuleId { index, generation: self.nodes[index as usize].generation };
        self[owner.module].children.push(id);
        id
    }

    /// Tells `a::Menu` from `b::Menu` by which came first.
    fn place_among_namesakes(&mut self, node: &Node) -> (bool, usize) {
        let presentation = node.info.presentation;
        let types = self.namesakes.entry((presentation, node.name.clone())).or_default();
        let place = types.iter().position(|&known| known == node.type_id).unwrap_or_else(|| {
            types.push(node.type_id);
            types.len() - 1
        });
        (presentation, place)
    }

    pub(crate) fn has_twin(&self, id: ModuleId) -> bool {
        let node = &self[id];
        !node.info.numbered && self.taken.contains(&(node.owner.module, node.key))
    }

    pub(crate) fn set_state(&mut self, id: ModuleId, state: ModuleState) {
        if self[id].state == ModuleState::Unloaded {
            let place = self.place(id);
            self.ordered.insert(place, id);
            self.taken.insert((self[id].owner.module, self[id].key));
        }
        self[id].state = state;
        self.stale.set(true);
    }

    pub(crate) fn remove(&mut self, id: ModuleId) {
        if self[id].state != ModuleState::Unloaded {
            let place = self.place(id);
            self.ordered.remove(place);
            self.taken.remove(&(self[id].owner.module, self[id].key));
        }
        let parent = self[id].owner.module;
        if let Some(place) = self[parent].children.iter().rposition(|&child| child == id) {
            self[parent].children.remove(place);
        }
        let node = &mut self[id];
        node.generation = node.generation.wrapping_add(1);
        node.pending = None;
        self.free.push(id.index);
        self.stale.set(true);
    }

    fn place(&self, id: ModuleId) -> usize {
        let key = |id: ModuleId| (self[id].info.order, self[id].sequence);
        self.ordered.partition_point(|&other| key(other) < key(id))
    }

    /// Notes that a module has no such hook. A wrapper that calls its inner module's default hook
    /// has another type, and keeps its own.
    pub(crate) fn skip(&self, id: ModuleId, type_id: TypeId, hook: Hook) {
        if let Some(node) = self.get(id).filter(|node| node.type_id == type_id) {
            node.skipped.set(node.skipped.get() | 1 << hook as u8);
            self.stale.set(true);
        }
    }

    /// Brings ranks and the schedule up to date.
    pub(crate) fn refresh(&mut self) {
        if !self.stale.replace(false) {
            return;
        }
        self.schedule.iter_mut().for_each(Vec::clear);
        for rank in 0..self.ordered.len() {
            let id = self.ordered[rank];
            self[id].rank = rank as u32;
            let (state, skipped) = (self[id].state, self[id].skipped.get());
            let frozen = self.is_frozen(id);
            for hook in Hook::ALL {
                let runs = match hook {
                    Hook::Draw => state == ModuleState::Shown,
                    Hook::FixedUpdate | Hook::Update => state >= ModuleState::Active && !frozen,
                    Hook::BeginFrame | Hook::EndFrame => state >= ModuleState::Active,
                };
                if runs && skipped & 1 << hook as u8 == 0 {
                    self.schedule[hook as usize].push(id);
                }
            }
        }
    }
}

impl std::ops::Index<ModuleId> for Tree {
    type Output = Node;

    fn index(&self, id: ModuleId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl std::ops::IndexMut<ModuleId> for Tree {
    fn index_mut(&mut self, id: ModuleId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}
