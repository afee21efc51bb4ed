//! The mouse, and carrying things.

use std::any::{Any, TypeId};

use engine_input::{Modifiers, MouseButton};
use engine_render::text::Typesetter;
use glam::{Vec2, vec2};

use crate::Ui;
use crate::node::{Id, Kind, Node};
use crate::stack::LayerKind;
use crate::tree::Cue;

/// How far the pointer goes before a press becomes a drag, in points.
const DRAG: f32 = 6.0;
const LINES_PER_NOTCH: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Control,
    /// A double click in a field, which a trembling hand must not undo.
    Word,
    /// A window, at this distance from its corner.
    Window(Vec2),
    /// A scroll bar, at this distance from the thumb's start.
    Thumb(f32),
}

#[derive(Clone, Copy)]
pub(crate) struct Press {
    pub(crate) id: Id,
    at: Vec2,
    grip: Grip,
}

pub(crate) struct Carry {
    pub(crate) source: Id,
    /// Where the pointer took hold of it; none when keys carry it.
    pub(crate) grabbed_at: Option<Vec2>,
    kind: TypeId,
    payload: Box<dyn Any>,
}

#[derive(Default)]
pub(crate) struct Pointer {
    /// In points.
    pub(crate) at: Option<Vec2>,
    /// The innermost node under it.
    pub(crate) over: Option<Id>,
    pub(crate) press: Option<Press>,
    pub(crate) carry: Option<Carry>,
    /// What was dropped in this frame.
    pub(crate) delivered: Option<Box<dyn Any>>,
}

impl Pointer {
    pub(crate) fn forget(&mut self, id: Id) {
        self.over.take_if(|over| *over == id);
        self.press.take_if(|press| press.id == id);
        self.carry.take_if(|carry| carry.source == id);
    }

    /// Whether something is being carried that this node accepts.
    pub(crate) fn carries_for(&self, node: &Node) -> bool {
        node.enabled
            && self.carry.as_ref().is_some_and(|it| node.applied.look.accepts == Some(it.kind))
    }
}

impl Ui {
    /// The innermost node at a point, unless a modal covers it.
    pub(crate) fn node_at(&self, at: Vec2) -> Option<Id> {
        for &layer in self.stack.iter().rev() {
            let spec = self.layer_spec(layer);
            let solid = |id: &Id| {
                let solid = |node: &Node| {
                    let look = &node.applied.look;
                    node.is_interactive()
                        || node.kind == Kind::Card
                        || node.scroll.range() > 0.0
                        || look.has_tooltip
                        || look.accepts.is_some()
                };
                !spec.bare || self.lineage(*id).any(|id| solid(&self.nodes[id]))
            };
            match self.innermost(layer, at).filter(solid).filter(|_| !spec.passive) {
                None if !spec.modal => {}
                found => return found,
            }
        }
        None
    }

    fn innermost(&self, id: Id, at: Vec2) -> Option<Id> {
        let node = &self.nodes[id];
        if !node.clip.contains(at) {
            return None;
        }
        let on_bar = self.metrics.scroll_bar(node).is_some_and(|(track, _)| track.contains(at));
        let inner = || self.contents(id).rev().find_map(|child| self.innermost(child, at));
        if on_bar { Some(id) } else { inner().or(node.rect.contains(at).then_some(id)) }
    }

    /// The control that a click on this node works.
    pub(crate) fn control_at(&self, id: Id) -> Option<Id> {
        let found = self.lineage(id).find_map(|id| {
            let node = &self.nodes[id];
            let is_switch = |id: &Id| self.nodes[*id].kind == Kind::Switch;
            match node.kind {
                Kind::FormRow => self.contents(id).find(is_switch),
                _ => node.is_interactive().then_some(id),
            }
        });
        found.filter(|&id| self.nodes[id].enabled && self.is_usable(self.nodes[id].layer))
    }

    pub(super) fn point(&mut self, at: Vec2, fonts: &mut Typesetter) {
        let before = self.pointer.at.replace(at);
        self.pointer.over = self.node_at(at);
        if before == Some(at) {
            return;
        }
        if before.is_some_and(|before| before.distance(at) > 1.0) {
            self.show_focus(false);
        }
        match self.pointer.press {
            Some(press) => {
                self.drag(press, at, fonts);
                self.touch();
            }
            None => {
                let hot = self.pointer.over.and_then(|over| self.control_at(over));
                let in_popup = |&id: &Id| {
                    let node = &self.nodes[id];
                    node.kind == Kind::Item && self.layer_spec(node.layer).kind == LayerKind::Popup
                };
                hot.filter(in_popup).into_iter().for_each(|item| self.set_focus(item));
            }
        }
        let Some(node) = self.pointer.over.map(|id| &mut self.nodes[id]) else { return };
        let line = node.line_at(at.y, &self.metrics);
        if let Some(rows) = node.rows_mut() {
            self.revision += u64::from(std::mem::replace(&mut rows.hovered_line, line) != line);
        }
    }

    fn drag(&mut self, Press { id, at: start, grip }: Press, at: Vec2, fonts: &mut Typesetter) {
        let node = &mut self.nodes[id];
        match grip {
            Grip::Word => {}
            Grip::Window(offset) => {
                if let Some(state) = node.layer_state_mut() {
                    state.dragged_to = Some(at - offset);
                }
                self.place_layer(id);
            }
            Grip::Thumb(offset) => {
                let Some((track, thumb)) = self.metrics.scroll_bar(node) else { return };
                let axis = node.axis();
                let travel = (track.size()[axis] - thumb.size()[axis]).max(1.0);
                let along = (at[axis] - offset - track.min[axis]) / travel;
                let along = if axis == 0 && node.mirrored { 1.0 - along } else { along };
                let offset = along * node.scroll.range();
                self.scroll_to(id, offset);
            }
            Grip::Control if node.applied.look.offers.is_some() => {
                if self.pointer.carry.is_none() && start.distance(at) > DRAG {
                    self.pick_up(id, Some(start));
                }
            }
            Grip::Control => {
                let slides = node.kind == Kind::Slider;
                let area = if slides { self.metrics.travel(node) } else { node.rect };
                let mut part = (at - area.min) / area.size().max(Vec2::ONE);
                part.x = if slides && node.mirrored { 1.0 - part.x } else { part.x };
                node.signals.pointer = Some(part.clamp(Vec2::ZERO, Vec2::ONE));
                if let Some(editor) = node.editor_mut() {
                    editor.point(at, 1, true, fonts);
                }
            }
        }
    }

    /// Closes the popups above this layer, and says whether there were any.
    fn close_popups(&mut self, above: Option<Id>) -> bool {
        let floor = self.stack.iter().position(|&id| Some(id) == above).map_or(0, |it| it + 1);
        let floor =
            floor.max(self.stack.iter().rposition(|&id| self.layer_spec(id).modal).unwrap_or(0));
        let mut any = false;
        for index in floor..self.stack.len() {
            let id = self.stack[index];
            if self.layer_spec(id).kind == LayerKind::Popup {
                (self.nodes[id].signals.closed, any) = (true, true);
            }
        }
        any
    }

    pub(super) fn press(
        &mut self,
        button: MouseButton,
        clicks: u8,
        modifiers: Modifiers,
        fonts: &mut Typesetter,
    ) -> bool {
        self.show_focus(false);
        let (Some(at), over) = (self.pointer.at, self.pointer.over) else { return false };
        if self.close_popups(over.map(|id| self.nodes[id].layer)) {
            return true;
        }
        let Some(over) = over else {
            let blocked = self.is_modal();
            if !blocked && self.active.is_some() {
                self.deactivate();
            }
            return blocked;
        };
        let layer = self.nodes[over].layer;
        let (spec, control) = (self.layer_spec(layer), self.control_at(over));
        self.raise(layer);
        if spec.takes_focus || self.active == Some(layer) {
            self.activate(layer);
        } else if self.active.is_some() {
            self.deactivate();
        }
        let focuses = |ui: &Self, id: Id| ui.active.is_some() || ui.nodes[id].kind == Kind::Field;
        if let Some(id) = control.filter(|&id| focuses(self, id))
            && (self.takes_focus(id) || self.nodes[id].kind == Kind::Tab)
        {
            self.set_focus(id);
        }
        let on_bar = self.metrics.scroll_bar(&self.nodes[over]).filter(|(it, _)| it.contains(at));
        if button == MouseButton::Right {
            control.inspect(|&id| self.press_table(id, at, 0));
            self.open_context_menu(over, at);
        }
        if button != MouseButton::Left {
            return true;
        }
        let (id, grip) = if let Some((_, thumb)) = on_bar {
            let axis = self.nodes[over].axis();
            let held = if thumb.contains(at) { at - thumb.min } else { thumb.size() / 2.0 };
            (over, Grip::Thumb(held[axis]))
        } else if let Some(id) = control {
            self.press_table(id, at, clicks);
            let editor = self.nodes[id].editor_mut();
            let pointed =
                editor.map(|it| it.point(at, clicks, modifiers.contains(Modifiers::SHIFT), fonts));
            (id, if pointed.is_some() && clicks > 1 { Grip::Word } else { Grip::Control })
        } else if self.lineage(over).any(|id| self.nodes[id].kind == Kind::TitleBar) {
            (layer, Grip::Window(at - self.nodes[layer].rect.min))
        } else {
            return true;
        };
        let press = Press { id, at, grip };
        self.pointer.press = Some(press);
        if !matches!(grip, Grip::Window(_)) {
            self.drag(press, at, fonts);
        }
        true
    }

    /// With no clicks, it only selects.
    fn press_table(&mut self, id: Id, at: Vec2, clicks: u8) {
        let node = &mut self.nodes[id];
        let (line, rect, mirrored) = (node.line_at(at.y, &self.metrics), node.rect, node.mirrored);
        let Some(rows) = node.rows_mut() else { return };
        if let Some(line) = line {
            let again = rows.selected_line == Some(line);
            rows.pick(line);
            node.signals.clicked = again && clicks == 2;
        } else if clicks > 0 && at.y < rect.min.y + rows.header_height(&self.metrics) {
            let along = if mirrored { rect.max.x - at.x } else { at.x - rect.min.x };
            let passed = rows.spans(rect.width()).filter(|(start, _)| *start <= along).count();
            rows.sort_by(passed.saturating_sub(1));
        }
        self.cue = Some(Cue::Click);
    }

    pub(super) fn release(&mut self, button: MouseButton) -> bool {
        let Some(press) = self.pointer.press.take_if(|_| button == MouseButton::Left) else {
            return false;
        };
        let over = self.pointer.over;
        if self.pointer.carry.is_some() {
            self.drop_on(over);
        } else if press.grip == Grip::Control
            && over.and_then(|over| self.control_at(over)) == Some(press.id)
        {
            let node = &mut self.nodes[press.id];
            match node.kind {
                Kind::Field | Kind::Table | Kind::Slider | Kind::Shades => return true,
                Kind::Close => {
                    let layer = node.layer;
                    self.nodes[layer].signals.closed = true;
                }
                _ => node.signals.clicked = true,
            }
            self.cue = Some(Cue::Click);
        }
        true
    }

    pub(super) fn wheel(&mut self, notches: Vec2) -> bool {
        let Some(over) = self.pointer.over else {
            return self.usable_layers().any(|id| self.layer_spec(id).blocks());
        };
        let (layer, mut id) = (self.nodes[over].layer, over);
        while id != layer && self.is_usable(layer) {
            let node = &self.nodes[id];
            let both = vec2(notches.x * node.forward() + notches.y, notches.y);
            if self.scroll_by(id, both[node.axis()] * LINES_PER_NOTCH) {
                break;
            }
            id = self.nodes[id].parent;
        }
        true
    }

    pub(super) fn open_context_menu(&mut self, id: Id, at: Vec2) -> bool {
        let has_menu =
            |&id: &Id| self.nodes[id].applied.look.has_context_menu && self.nodes[id].enabled;
        let found = self.lineage(id).find(has_menu);
        found.inspect(|&id| self.nodes[id].context_at = Some(at)).is_some()
    }

    pub(super) fn pick_up(&mut self, source: Id, grabbed_at: Option<Vec2>) {
        let node = &mut self.nodes[source];
        let offer = node.applied.look.offers.zip(node.payload.take());
        self.pointer.carry =
            offer.map(|(kind, payload)| Carry { source, grabbed_at, kind, payload });
    }

    /// Ends the carrying, at the target around this node if there is one.
    pub(super) fn drop_on(&mut self, id: Option<Id>) {
        let target = id.and_then(|id| self.drop_target(id));
        if let (Some(carry), Some(target)) = (self.pointer.carry.take(), target) {
            self.nodes[target].signals.dropped = true;
            self.pointer.delivered = Some(carry.payload);
            self.cue = Some(Cue::Click);
        }
    }

    pub(crate) fn drop_target(&self, id: Id) -> Option<Id> {
        self.lineage(id).find(|&id| self.pointer.carries_for(&self.nodes[id]))
    }
}
