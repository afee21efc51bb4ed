//! The tree of nodes, and how a frame's calls find theirs again.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::hash::{BuildHasher, Hash};
use std::ops::RangeInclusive;
use std::panic::Location;

use engine_core::{Error, ModuleId, Result};
use foldhash::fast::FixedState;
use slotmap::{Key, SlotMap};
use taffy::TaffyTree;

use crate::Theme;
use crate::input::{Pad, Pointer};
use crate::keyboard::Keyboard;
use crate::metrics::Metrics;
use crate::node::{Id, Kind, Node, Slot, Spec};
use crate::settle::Tips;

/// Room that a text gets at once, so that a counter can grow in it.
const TEXT_ROOM: usize = 48;
/// The most children that are searched one by one for each that has moved.
const SHORT_LIST: usize = 32;

mod sealed {
    pub trait Sealed {
        fn into_result(self) -> engine_core::Result;
    }
}

/// What the closure of a container returns: nothing, or a `Result`, so that it can use `?`. An
/// error comes out of the frame as if the module's own function had returned it.
pub trait Outcome: sealed::Sealed {}

impl Outcome for () {}
impl sealed::Sealed for () {
    fn into_result(self) -> Result {
        Ok(())
    }
}

impl Outcome for Result {}
impl sealed::Sealed for Result {
    fn into_result(self) -> Result {
        self
    }
}

/// A sound that is due.
#[derive(Clone, Copy)]
pub(crate) enum Cue {
    Focus,
    Click,
    Change,
    Back,
}

/// What a module describes its screen to, once a frame: see [`add_ui`](crate::UiSetup::add_ui).
///
/// A control is known again by the line of code that names it and its turn among those from that
/// line. What a frame no longer names is gone. Lengths are points, of which the screen has 720
/// from top to bottom.
pub struct Ui {
    pub(crate) nodes: SlotMap<Id, Node>,
    pub(crate) flex: TaffyTree<Id>,
    pub(crate) theme: Theme,
    pub(crate) metrics: Metrics,
    /// The layers that are shown, from the bottom up.
    pub(crate) stack: Vec<Id>,
    /// Layers that wait for their place in the stack.
    pub(crate) opened: Vec<Id>,
    /// The layer that has the keys.
    pub(crate) active: Option<Id>,
    pub(crate) focus: Option<Id>,
    pub(crate) focus_request: Option<Id>,
    /// The first control that is new in the active layer.
    pub(crate) newcomer: Option<Id>,
    /// Whether the keyboard or a pad was used last.
    pub(crate) shows_focus: bool,
    pub(crate) pointer: Pointer,
    pub(crate) pad: Pad,
    pub(crate) tips: Tips,
    pub(crate) keyboard: Keyboard,
    pub(crate) clipboard: String,
    pub(crate) copied: bool,
    pub(crate) cue: Option<Cue>,
    /// Seconds, and when the player last did something.
    pub(crate) now: f64,
    pub(crate) touched_at: f64,
    pub(crate) caret_on: bool,
    pub(crate) reduced_motion: bool,
    /// Whether the player did something that the next frame may yet show more of.
    pub(crate) stirred: bool,
    /// Changes whenever the picture does.
    pub(crate) revision: u64,
    pub(crate) layouts: u64,

    pub(crate) parent: Id,
    pub(crate) module: Option<ModuleId>,
    pub(crate) closing: bool,
    pub(crate) item_chosen: bool,
    pub(crate) title: String,
    pub(crate) scratch: String,
    salt: u64,
    /// The children of long lists that have changed and are yet to be named: by parent, key and turn.
    aside: BTreeMap<(Id, u64, usize), Id>,
    failure: Option<Error>,
}

impl Ui {
    pub(crate) fn new(theme: Theme) -> Self {
        let mut flex = TaffyTree::new();
        flex.disable_rounding();
        Self {
            nodes: SlotMap::with_key(),
            flex,
            metrics: Metrics::new(&theme),
            theme,
            stack: Vec::with_capacity(32),
            opened: Vec::with_capacity(32),
            active: None,
            focus: None,
            focus_request: None,
            newcomer: None,
            shows_focus: true,
            pointer: Pointer::default(),
            pad: Pad::default(),
            tips: Tips::new(),
            keyboard: Keyboard::default(),
            clipboard: String::new(),
            copied: false,
            cue: None,
            now: 0.0,
            touched_at: 0.0,
            caret_on: true,
            reduced_motion: false,
            stirred: false,
            revision: 0,
            layouts: 0,
            parent: Id::null(),
            module: None,
            closing: false,
            item_chosen: false,
            title: String::with_capacity(256),
            scratch: String::with_capacity(4096),
            salt: 0,
            aside: BTreeMap::new(),
            failure: None,
        }
    }

    /// The theme in use, for its colours.
    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// Unloads this module at the end of the frame's update.
    pub fn close(&mut self) {
        self.closing = true;
    }

    /// Ties the controls inside to `key`, so that they keep their focus and state when the list
    /// that they stand for is reordered or shortened.
    pub fn keyed<O: Outcome>(&mut self, key: impl Hash, content: impl FnOnce(&mut Self) -> O) {
        let outer = self.salt;
        self.salt = FixedState::default().hash_one((outer, key));
        self.inside(self.parent, content);
        self.salt = outer;
    }

    pub(crate) fn add_screen(&mut self) -> Id {
        self.create(0, Kind::Screen, Id::null())
    }

    /// Starts to take one module's calls.
    pub(crate) fn begin_screen(&mut self, screen: Id, module: Option<ModuleId>) {
        (self.parent, self.module, self.closing) = (screen, module, false);
        self.nodes[screen].cursor = 0;
    }

    pub(crate) fn take_failure(&mut self) -> Result {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// The node of the calling line, in the container that is open.
    #[track_caller]
    pub(crate) fn add(&mut self, kind: Kind) -> Id {
        if kind != Kind::Layer && self.nodes[self.parent].kind == Kind::Screen {
            self.parent = self.loose_panel();
        }
        self.add_under(self.parent, kind, Location::caller())
    }

    /// The next child of `parent` with this key. Those skipped over may still be named later.
    pub(crate) fn add_under(&mut self, parent: Id, kind: Kind, place: impl Hash) -> Id {
        let key = FixedState::default().hash_one((self.salt, kind, place));
        let Node { children, cursor, .. } = &self.nodes[parent];
        let cursor = *cursor;
        let (rest, is_it) = (&children[cursor..], |&child: &Id| self.nodes[child].key == key);
        let found = if rest.len() > SHORT_LIST && !is_it(&rest[0]) {
            let keyed =
                |(turn, &child): (usize, &Id)| ((parent, self.nodes[child].key, turn), child);
            self.aside.extend(rest.iter().enumerate().map(keyed));
            self.nodes[parent].children.truncate(cursor);
            None
        } else {
            rest.iter().position(is_it)
        };
        match found {
            Some(0) => {}
            Some(skipped) => self.nodes[parent].children[cursor..=cursor + skipped].rotate_right(1),
            None => {
                let known = self.take_aside(parent, key..=key);
                let id = known.unwrap_or_else(|| self.create(key, kind, parent));
                self.nodes[parent].children.insert(cursor, id);
            }
        }
        let above = &mut self.nodes[parent];
        above.children_changed |= found != Some(0);
        above.cursor += 1;
        let id = above.children[cursor];
        let node = &mut self.nodes[id];
        (node.cursor, node.spec) = (0, Spec::default());
        id
    }

    fn take_aside(&mut self, parent: Id, keys: RangeInclusive<u64>) -> Option<Id> {
        let range = (parent, *keys.start(), 0)..=(parent, *keys.end(), usize::MAX);
        let (&place, _) = self.aside.range(range).next()?;
        self.aside.remove(&place)
    }

    /// Drops the children of a node but for its first `kept`.
    pub(crate) fn prune(&mut self, id: Id, kept: usize) {
        while let Some(child) = self.take_aside(id, 0..=u64::MAX) {
            self.nodes[id].children.push(child);
        }
        let node = &mut self.nodes[id];
        if node.children.len() <= kept {
            return;
        }
        node.children_changed = true;
        if node.kind.is_container() {
            // Otherwise each child would be searched for among the others.
            let _ = self.flex.set_children(node.flex, &[]);
        }
        for _ in kept..node.children.len() {
            if let Some(child) = self.nodes[id].children.pop() {
                self.remove(child);
            }
        }
    }

    /// Takes back a node that was the last of its parent to be named.
    pub(crate) fn retract(&mut self, id: Id) {
        let parent = self.nodes[id].parent;
        self.nodes[parent].cursor -= 1;
    }

    pub(crate) fn inside<O: Outcome>(&mut self, id: Id, content: impl FnOnce(&mut Self) -> O) {
        let outer = std::mem::replace(&mut self.parent, id);
        if let Err(error) = content(self).into_result() {
            self.failure.get_or_insert(error);
        }
        self.parent = outer;
    }

    /// Formats a text into the scratch buffer.
    pub(crate) fn take(&mut self, text: impl Display) {
        self.scratch.clear();
        // What came before a value's own failure is still worth showing.
        let _ = write!(self.scratch, "{text}");
    }

    pub(crate) fn set_text(&mut self, id: Id, slot: Slot, text: impl Display) {
        self.take(text);
        self.keep(id, slot);
    }

    /// Makes the text in the scratch buffer a node's.
    pub(crate) fn keep(&mut self, id: Id, slot: Slot) {
        let node = &mut self.nodes[id];
        node.text_changed |= overwrite(&mut node.texts[slot as usize], &self.scratch);
    }

    fn create(&mut self, key: u64, kind: Kind, parent: Id) -> Id {
        let layer = self.nodes.get(parent).map_or(Id::null(), |parent| parent.layer);
        self.nodes.insert_with_key(|id| {
            let flex = self.flex.new_leaf_with_context(taffy::Style::default(), id);
            let mut node = Node::new(key, kind, parent, flex.unwrap_or(taffy::NodeId::new(0)));
            node.layer = if kind == Kind::Layer { id } else { layer };
            node
        })
    }

    /// Drops a node with all that it holds. Its parent's list is the caller's to mend.
    pub(crate) fn remove(&mut self, id: Id) {
        self.prune(id, 0);
        if self.nodes[id].kind == Kind::Layer {
            self.unstack(id);
        }
        let Some(node) = self.nodes.remove(id) else { return };
        for flex in [Some(node.flex), node.layer_state().map(|layer| layer.outer)] {
            flex.map(|flex| self.flex.remove(flex));
        }
        self.focus.take_if(|focus| *focus == id);
        self.pointer.forget(id);
        self.revision += 1;
    }

    /// A node and what holds it, up to its layer.
    pub(crate) fn lineage(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| {
            self.nodes.get(id).filter(|node| node.kind != Kind::Layer).map(|node| node.parent)
        })
        .filter(|&id| self.nodes.contains_key(id))
    }

    /// The children that are laid out inside a node.
    pub(crate) fn contents(&self, id: Id) -> impl DoubleEndedIterator<Item = Id> {
        let children = self.nodes[id].children.iter().copied();
        children.filter(|&child| self.nodes[child].kind != Kind::Layer)
    }

    /// Visits a node and all that is laid out inside it, in reading order.
    pub(crate) fn visit<'a>(&'a self, id: Id, each: &mut impl FnMut(Id, &'a Node)) {
        each(id, &self.nodes[id]);
        self.contents(id).for_each(|child| self.visit(child, each));
    }

    pub(crate) fn first_in(&self, id: Id, wanted: &impl Fn(Id) -> bool) -> Option<Id> {
        let inside = || self.contents(id).find_map(|child| self.first_in(child, wanted));
        wanted(id).then_some(id).or_else(inside)
    }
}

/// Says whether `text` was different.
pub(crate) fn overwrite(text: &mut String, new: &str) -> bool {
    let differs = text != new;
    if differs {
        text.clear();
        text.reserve(new.len().max(TEXT_ROOM));
        text.push_str(new);
    }
    differs
}

impl std::fmt::Debug for Ui {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ui").field("nodes", &self.nodes.len()).finish_non_exhaustive()
    }
}
