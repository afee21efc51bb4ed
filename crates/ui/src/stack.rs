//! The order of the layers, and where each stands on the screen.

use engine_core::{Cx, ModuleId};
use engine_spatial::Rect;
use glam::{Vec2, vec2};

use crate::node::{Id, Kind};
use crate::{Anchor, Ui};

/// The room that layers keep from the screen's edge, in points.
pub(crate) const MARGIN: f32 = 12.0;
/// How far a new window moves aside from one that is in its place.
const CASCADE: f32 = 32.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LayerKind {
    #[default]
    Panel,
    Window,
    Menu,
    Popup,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LayerSpec {
    pub(crate) kind: LayerKind,
    pub(crate) anchor: Anchor,
    /// In points.
    pub(crate) at: Option<Vec2>,
    pub(crate) modal: bool,
    pub(crate) dim: bool,
    pub(crate) closable: bool,
    pub(crate) asks_back: bool,
    pub(crate) fill: bool,
    pub(crate) bare: bool,
    pub(crate) passive: bool,
    pub(crate) on_top: bool,
    pub(crate) takes_focus: bool,
}

impl LayerSpec {
    /// Whether what lies below gets no input.
    pub(crate) fn blocks(&self) -> bool {
        self.modal || self.kind == LayerKind::Popup
    }
}

pub(crate) struct LayerState {
    pub(crate) spec: LayerSpec,
    pub(crate) applied: LayerSpec,
    /// The layout's root: as large as the screen, with the layer inside.
    pub(crate) outer: taffy::NodeId,
    pub(crate) module: Option<ModuleId>,
    /// The modules above that one.
    ancestors: Vec<ModuleId>,
    /// Where the player put its corner.
    pub(crate) dragged_to: Option<Vec2>,
    /// Unknown until it is first placed.
    cascade: Option<f32>,
    pub(crate) last_focus: Option<Id>,
    pub(crate) last_focus_at: Option<Vec2>,
    /// The layer that had the keys before this one.
    pub(crate) came_from: Option<Id>,
    /// Whether its nodes have to be placed again.
    pub(crate) moved: bool,
}

impl LayerState {
    pub(crate) fn new(spec: LayerSpec, outer: taffy::NodeId, module: Option<ModuleId>) -> Self {
        Self {
            spec,
            applied: spec,
            outer,
            module,
            ancestors: Vec::new(),
            dragged_to: None,
            cascade: None,
            last_focus: None,
            last_focus_at: None,
            came_from: None,
            moved: true,
        }
    }
}

impl Ui {
    pub(crate) fn layer_spec(&self, layer: Id) -> LayerSpec {
        self.nodes[layer].layer_state().map(|state| state.applied).unwrap_or_default()
    }

    /// The layers that can take input, from the bottom up.
    pub(crate) fn usable_layers(&self) -> impl DoubleEndedIterator<Item = Id> {
        let floor = self.stack.iter().rposition(|&id| self.layer_spec(id).blocks()).unwrap_or(0);
        self.stack[floor..].iter().copied().filter(|&id| !self.layer_spec(id).passive)
    }

    pub(crate) fn is_usable(&self, layer: Id) -> bool {
        self.usable_layers().any(|id| id == layer)
    }

    pub(crate) fn is_modal(&self) -> bool {
        self.stack.iter().any(|&id| self.layer_spec(id).modal)
    }

    /// Gives the layers that opened in this frame their places.
    pub(crate) fn stack_opened(&mut self, cx: &Cx) {
        for index in 0..self.opened.len() {
            let id = self.opened[index];
            self.nodes[id].on = f32::from(self.reduced_motion);
            if let Some(state) = self.nodes[id].layer_state_mut() {
                let above = std::iter::successors(state.module, |&module| cx.parent(module));
                state.ancestors.clear();
                state.ancestors.extend(above.skip(1));
                state.moved = true;
            }
            self.insert(id);
            if self.layer_spec(id).takes_focus && self.is_usable(id) {
                self.activate(id);
            }
        }
        self.opened.clear();
    }

    fn insert(&mut self, id: Id) {
        let spec = self.layer_spec(id);
        let stays_above = |other: Id| {
            let theirs = self.layer_spec(other);
            if spec.kind == LayerKind::Popup || spec.on_top {
                return theirs.kind == LayerKind::Popup && spec.kind != LayerKind::Popup;
            }
            let modal_above = theirs.modal && !spec.modal && !self.is_family(id, other);
            let popup_above = theirs.kind == LayerKind::Popup && !spec.modal;
            let window_above = theirs.kind == LayerKind::Window && !theirs.modal;
            (theirs.on_top && (theirs.passive || !spec.modal))
                || modal_above
                || popup_above
                || (window_above && spec.kind == LayerKind::Panel && !spec.modal)
        };
        // It may not go below a modal that it belongs to.
        let own_modal = |&other: &Id| self.layer_spec(other).modal && !stays_above(other);
        let floor = self.stack.iter().rposition(own_modal).map_or(0, |index| index + 1);
        let below = self.stack[floor..].iter().position(|&other| stays_above(other));
        self.stack.insert(below.map_or(self.stack.len(), |index| floor + index), id);
        self.revision += 1;
    }

    fn is_family(&self, layer: Id, of: Id) -> bool {
        let module = |id: Id| self.nodes[id].layer_state().map(|state| state.module);
        module(layer) == module(of) || self.is_child(layer, of)
    }

    /// Whether a layer was shown inside another, or by a module below the other's.
    fn is_child(&self, layer: Id, of: Id) -> bool {
        let module = self.nodes[of].layer_state().and_then(|state| state.module);
        let descends = |state: &LayerState| module.is_some_and(|it| state.ancestors.contains(&it));
        let outer = |&id: &Id| Some(self.nodes.get(self.nodes.get(id)?.parent)?.layer);
        self.nodes[layer].layer_state().is_some_and(descends)
            || std::iter::successors(outer(&layer), outer).any(|id| id == of)
    }

    /// Brings a window to the front, with its children.
    pub(crate) fn raise(&mut self, id: Id) {
        let is_window = |ui: &Self, id| {
            let spec = ui.layer_spec(id);
            spec.kind == LayerKind::Window && !spec.modal
        };
        let Some(mut index) = self.stack.iter().position(|&other| other == id) else { return };
        if !is_window(self, id) {
            return;
        }
        let above = self.stack.len() - index;
        for _ in 0..above {
            let Some(&other) = self.stack.get(index) else { break };
            if other == id || (is_window(self, other) && self.is_child(other, id)) {
                self.stack.remove(index);
                self.insert(other);
            } else {
                index += 1;
            }
        }
    }

    pub(crate) fn unstack(&mut self, id: Id) {
        self.opened.retain(|&other| other != id);
        let Some(index) = self.stack.iter().position(|&other| other == id) else { return };
        self.stack.remove(index);
        self.revision += 1;
        let came_from = self.nodes[id].layer_state_mut().and_then(|state| state.came_from.take());
        for &other in &self.stack {
            let state = self.nodes[other].layer_state_mut();
            if let Some(state) = state.filter(|state| state.came_from == Some(id)) {
                state.came_from = came_from.filter(|&layer| layer != other);
            }
        }
        if self.active == Some(id) {
            (self.active, self.focus) = (came_from, None);
        }
    }

    /// Takes a hidden module's layers off the screen; they keep their state.
    pub(crate) fn hide_screen(&mut self, screen: Id) {
        let is_its = |ui: &Self, layer: Id| {
            std::iter::successors(Some(layer), |&id| ui.nodes.get(id).map(|node| node.parent))
                .any(|id| id == screen)
        };
        while let Some(&layer) = self.stack.iter().rev().find(|&&layer| is_its(self, layer)) {
            self.unstack(layer);
        }
    }

    /// Whether a screen has layers that are not in the stack, as after its module was hidden.
    pub(crate) fn is_off_screen(&self, screen: Id) -> bool {
        self.nodes[screen].children.iter().any(|layer| !self.stack.contains(layer))
    }

    /// Where a layer of this size goes.
    pub(crate) fn layer_corner(&mut self, id: Id, size: Vec2) -> Vec2 {
        let (spec, node, screen) = (self.layer_spec(id), &self.nodes[id], self.metrics.screen);
        let Some(state) = node.layer_state().filter(|_| !spec.fill) else { return Vec2::ZERO };
        let fraction = spec.anchor.fraction(node.mirrored);
        let wanted = match (state.dragged_to, spec.at) {
            (Some(corner), _) => corner,
            (_, Some(at)) if spec.kind == LayerKind::Popup => {
                self.beside(Rect::from_min_max(at, at), size, false, node.mirrored)
            }
            _ if spec.kind == LayerKind::Popup => {
                let opener = &self.nodes[node.parent];
                // A control at the end of its row opens towards the row's start.
                let backwards = node.mirrored != opener.applied.shape.labelled;
                self.beside(opener.rect, size, opener.kind == Kind::Item, backwards)
            }
            (_, Some(at)) => at - size * fraction,
            _ => MARGIN + (screen - 2.0 * MARGIN - size) * fraction,
        };
        let way = vec2(node.forward(), 1.0);
        let cascade = state.cascade.unwrap_or_else(|| {
            let taken = |shift: &f32| {
                let corner = wanted + way * *shift;
                self.stack.iter().any(|&other| {
                    other != id
                        && self.layer_spec(other).kind == LayerKind::Window
                        && self.nodes[other].rect.min.distance(corner) < CASCADE / 2.0
                })
            };
            let moves_aside = spec.kind == LayerKind::Window && !spec.modal;
            let mut shifts = (0..8u8).map(|step| f32::from(step) * CASCADE);
            shifts.find(|shift| !moves_aside || !taken(shift)).unwrap_or(0.0)
        });
        let shift = if state.dragged_to.is_some() { Vec2::ZERO } else { way * cascade };
        if let Some(state) = self.nodes[id].layer_state_mut() {
            state.cascade = Some(cascade);
        }
        (wanted + shift).min(screen - size).max(Vec2::ZERO)
    }

    /// Below a rectangle, or beside it; on the other side where the screen ends.
    pub(crate) fn beside(&self, rect: Rect, size: Vec2, sideways: bool, mirrored: bool) -> Vec2 {
        let screen = self.metrics.screen;
        let corner = if sideways {
            let (left, right) = (rect.min.x - size.x, rect.max.x);
            let goes_left = if mirrored { left >= 0.0 } else { right + size.x > screen.x };
            vec2(if goes_left { left } else { right }, rect.min.y - 6.0)
        } else {
            let (above, below) = (rect.min.y - size.y - 4.0, rect.max.y + 4.0);
            let x = if mirrored { rect.max.x - size.x } else { rect.min.x };
            vec2(x, if below + size.y > screen.y && above >= 0.0 { above } else { below })
        };
        corner.min(screen - size).max(Vec2::ZERO)
    }
}
