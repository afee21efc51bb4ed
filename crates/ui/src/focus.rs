//! Which control has the keys, and how that moves.

use engine_input::Way;
use engine_spatial::Rect;

use crate::Ui;
use crate::node::{Id, Kind};
use crate::stack::LayerKind;
use crate::tree::Cue;

/// Room kept around a control that is scrolled into view.
const REVEAL: f32 = 14.0;

impl Ui {
    pub(crate) fn takes_focus(&self, id: Id) -> bool {
        let Some(node) = self.nodes.get(id).filter(|node| node.enabled) else { return false };
        match node.kind {
            Kind::Close | Kind::Shades | Kind::Layer => false,
            // A row of tabs is one stop.
            Kind::Tab => self.current_tab(node.parent) == Some(id),
            // With nothing else to go to, the focus goes to the text that it can scroll.
            Kind::Scroll if node.scroll.range() > 0.0 => {
                self.contents(id).all(|it| self.first_in(it, &|id| self.takes_focus(id)).is_none())
            }
            _ => node.is_interactive() || self.pointer.carries_for(node),
        }
    }

    pub(crate) fn current_tab(&self, bar: Id) -> Option<Id> {
        let current = self.contents(bar).find(|&tab| self.nodes[tab].applied.look.selected);
        current.or_else(|| self.contents(bar).next())
    }

    pub(crate) fn focused_field(&self) -> Option<Id> {
        self.focus.filter(|&id| self.nodes[id].kind == Kind::Field)
    }

    /// Gives a layer the keys.
    pub(crate) fn activate(&mut self, layer: Id) {
        if self.active != Some(layer) {
            let before = self.active.replace(layer);
            if let Some(state) = self.nodes[layer].layer_state_mut() {
                state.came_from = before;
            }
            self.focus = None;
            self.revision += 1;
        }
    }

    /// Gives the keys back to the game.
    pub(crate) fn deactivate(&mut self) {
        (self.active, self.focus) = (None, None);
        self.revision += 1;
    }

    pub(crate) fn set_focus(&mut self, id: Id) {
        let (layer, at) = (self.nodes[id].layer, self.nodes[id].rect.center());
        if let Some(state) = self.nodes[layer].layer_state_mut() {
            (state.last_focus, state.last_focus_at) = (Some(id), Some(at));
        }
        if self.is_usable(layer) && self.focus != Some(id) {
            self.activate(layer);
            self.focus = Some(id);
            self.touched_at = self.now;
            self.revision += 1;
        }
    }

    /// Moves the focus as a key does: with a sound, and into view.
    pub(crate) fn go_to(&mut self, id: Id) {
        self.set_focus(id);
        self.raise(self.nodes[id].layer);
        self.reveal(id);
        self.cue = Some(Cue::Focus);
    }

    /// Scrolls a node into view.
    pub(crate) fn reveal(&mut self, id: Id) {
        let layer = self.nodes[id].layer;
        let mut area = id;
        while area != layer {
            area = self.nodes[area].parent;
            if self.nodes[area].kind != Kind::Scroll {
                continue;
            }
            let is_first = self.first_in(area, &|id| self.takes_focus(id)) == Some(id);
            let wanted = self.outer_rect(id).expand(REVEAL);
            let node = &mut self.nodes[area];
            let axis = node.axis();
            let start = match axis == 0 && node.mirrored {
                true => node.rect.max.x - wanted.max.x,
                false => wanted.min[axis] - node.rect.min[axis],
            } + node.scroll.offset;
            // What stands before the first control comes into view with it.
            let to_top = is_first && node.scroll.go_to(0.0);
            if node.scroll.show(start, start + wanted.size()[axis]) || to_top {
                self.place_layer(layer);
            }
        }
    }

    /// Keeps the focus on a control that exists and that no modal covers.
    pub(crate) fn mend_focus(&mut self) {
        let newcomer = self.newcomer.take();
        if let Some(asked) = self.focus_request.take().filter(|&id| self.nodes.contains_key(id))
            && let Some(id) = self.first_in(asked, &|id| self.takes_focus(id))
            && self.focus != Some(id)
        {
            self.set_focus(id);
            self.reveal(id);
        }
        if self.active.is_none_or(|layer| !self.is_usable(layer)) {
            let floor = self.usable_layers().next().filter(|&id| self.layer_spec(id).blocks());
            match floor {
                Some(layer) => self.activate(layer),
                None if self.active.is_some() => self.deactivate(),
                None => {}
            }
        }
        let Some(layer) = self.active else { return };
        if let Some(id) = self.focus.filter(|&id| self.takes_focus(id)) {
            // Notes where it is now, for when it goes.
            return self.set_focus(id);
        }
        let spec = self.layer_spec(layer);
        let last = self.nodes[layer].layer_state().and_then(|state| state.last_focus);
        let lost = last.is_some_and(|id| !self.nodes.contains_key(id));
        if lost && newcomer.is_none() && !spec.takes_focus {
            return self.deactivate();
        }
        self.revision += u64::from(self.focus.take().is_some());
        let tab = last.and_then(|id| self.nodes.get(id)).filter(|node| node.kind == Kind::Tab);
        let heir = tab.and_then(|tab| self.current_tab(tab.parent)).or(last);
        let heir = [heir, newcomer]
            .into_iter()
            .flatten()
            .find(|&id| self.takes_focus(id) && self.nodes[id].layer == layer);
        if let Some(id) = heir.or_else(|| self.entry_of(layer)) {
            self.set_focus(id);
            self.reveal(id);
        }
    }

    /// The control that gets the focus when its layer does.
    pub(crate) fn entry_of(&self, layer: Id) -> Option<Id> {
        let state = self.nodes[layer].layer_state()?;
        if let Some(last) = state.last_focus.filter(|&id| self.takes_focus(id)) {
            return Some(last);
        }
        let distance =
            |id: Id| state.last_focus_at.map_or(0.0, |at| self.nodes[id].rect.distance_squared(at));
        self.best_in(layer, |id| Some((distance(id), 0.0)))
    }

    /// The first focusable control in `scope` with the least score.
    fn best_in(&self, scope: Id, score: impl Fn(Id) -> Option<(f32, f32)>) -> Option<Id> {
        let mut best: Option<(Id, (f32, f32))> = None;
        self.visit(scope, &mut |id, _| {
            if self.takes_focus(id)
                && let Some(score) = score(id)
                && best.is_none_or(|(_, least)| score < least)
            {
                best = Some((id, score));
            }
        });
        best.map(|(id, _)| id)
    }

    /// A control with its label, or a tab with its row.
    fn outer_rect(&self, id: Id) -> Rect {
        let node = &self.nodes[id];
        let whole = node.applied.shape.labelled || node.kind == Kind::Tab;
        if whole { self.nodes[node.parent].rect } else { node.rect }
    }

    /// Where a control is as seen from `scope`: what has scrolled away lies at its area's edge.
    fn seen_from(&self, id: Id, scope: Id) -> Rect {
        let areas = self.lineage(id).take_while(|&area| area != scope).skip(1);
        areas.filter(|&area| self.nodes[area].kind == Kind::Scroll).fold(
            self.outer_rect(id),
            |rect, area| {
                let view = self.nodes[area].rect;
                Rect::from_min_max(view.closest_point(rect.min), view.closest_point(rect.max))
            },
        )
    }

    fn nearest_in(&self, scope: Id, from: Id, way: Way) -> Option<Id> {
        let (direction, here) = (way.vector(), self.seen_from(from, scope));
        let (axis, sign) = if direction.x == 0.0 { (1, direction.y) } else { (0, direction.x) };
        let other = 1 - axis;
        self.best_in(scope, |id| {
            let there = self.seen_from(id, scope);
            let ahead = match sign > 0.0 {
                true => there.min[axis] - here.max[axis],
                false => here.min[axis] - there.max[axis],
            };
            // A control inside a clickable card lies ahead of it, but is no neighbour.
            let nested = self.lineage(id).any(|above| above == from);
            let ahead = if nested && sign > 0.0 { 0.0 } else { ahead };
            let aside =
                (there.min[other] - here.max[other]).max(here.min[other] - there.max[other]);
            // Sideways, the same row always comes first; upwards and downwards, a near one may.
            let detour = if axis == 0 { 1e4 } else { 32.0 };
            let aside = if aside > -1.0 { aside.max(0.0) * 2.0 + detour } else { 0.0 };
            let hidden = there.center().distance(self.outer_rect(id).center());
            let start = |rect: Rect| match other == 0 && self.nodes[from].mirrored {
                true => rect.max.x,
                false => rect.min[other],
            };
            // From a wide control the first one below is meant; else the one in line.
            let askew = match here.size()[other] > 1.8 * there.size()[other] {
                true => (start(there) - start(here)).abs(),
                false => (there.center()[other] - here.center()[other]).abs(),
            };
            let score = (ahead.max(0.0) + aside).round();
            (id != from && ahead > -1.0).then_some((score, hidden + askew))
        })
    }

    /// The control next to this one: in its scroll area first, then in its layer, then in others.
    pub(crate) fn neighbour(&self, from: Id, way: Way) -> Option<Id> {
        let scopes = self.lineage(from).skip(1).filter(|&id| self.nodes[id].kind == Kind::Scroll);
        let own = self.nodes[from].layer;
        let is_panel = |id: Id| self.layer_spec(id).kind == LayerKind::Panel;
        let others = self.usable_layers().rev().filter(|&id| id != own);
        let others = others.filter(|&id| is_panel(id) && (is_panel(own) || self.is_modal()));
        scopes.chain(others).find_map(|scope| self.nearest_in(scope, from, way))
    }

    /// Going up from the top comes in at the bottom, and the other way round.
    pub(crate) fn wrapped_neighbour(&self, from: Id, way: Way) -> Option<Id> {
        let sign = way.vector().y;
        let here = self.outer_rect(from).center();
        let found = self.best_in(self.nodes[from].layer, |id| {
            let there = self.seen_from(id, self.nodes[from].layer).center();
            let hidden = self.outer_rect(id).center().y * sign;
            Some(((there.y * sign).round(), hidden + (there.x - here.x).abs() * 1e-3))
        });
        let is_level = |id: Id| (self.outer_rect(id).center().y - here.y).abs() < 1.0;
        found.filter(|&id| sign != 0.0 && !is_level(id))
    }

    /// The control after or before the focus in reading order, round and round its layer.
    pub(crate) fn next_in_order(&self, layer: Id, backwards: bool) -> Option<Id> {
        let [mut first, mut before, mut after, mut last] = [None; 4];
        let mut passed = false;
        self.visit(layer, &mut |id, _| {
            if Some(id) == self.focus {
                passed = true;
            } else if self.takes_focus(id) {
                (first, last) = (first.or(Some(id)), Some(id));
                if passed { after = after.or(Some(id)) } else { before = Some(id) }
            }
        });
        if backwards { before.or(last) } else { after.or(first) }
    }

    /// Goes to the next layer that has controls; after the last, back to the game. Says whether
    /// there was anywhere to go.
    pub(crate) fn next_layer(&mut self) -> bool {
        // By id, since going to a window raises it, and so changes the stack's order.
        let entries = || self.usable_layers().filter_map(|id| Some((id, self.entry_of(id)?)));
        let later = entries().filter(|(id, _)| self.active.is_none_or(|active| *id > active)).min();
        let blocked = self.usable_layers().any(|id| self.layer_spec(id).blocks());
        match later.or_else(|| entries().min().filter(|_| blocked)) {
            Some((_, entry)) => self.go_to(entry),
            None if self.active.is_some() && !blocked => self.deactivate(),
            None => return false,
        }
        true
    }
}
