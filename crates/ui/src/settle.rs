//! What follows a frame's calls: dropping, restyling, laying out and animating.

use engine_input::Input;
use engine_render::text::{TextStyle, Typesetter};
use engine_spatial::Rect;
use glam::Vec2;

use crate::Ui;
use crate::layout::wraps;
use crate::node::{Id, Kind, Measured, Role, Signals, Slot};
use crate::tree::overwrite;

/// Seconds of rest before a tooltip shows.
const TOOLTIP_DELAY: f64 = 0.5;
/// The caret blinks this often, and then stays, so that an idle screen is still.
const BLINKS: f64 = 10.0;
const BLINK: f64 = 0.5;
/// Seconds that a control's animation takes.
const EASE: f32 = 0.12;

/// The tooltips.
pub(crate) struct Tips {
    /// The node that the pointer or the focus rests on, and since when.
    resting: Option<(Id, f64)>,
    pub(crate) shown: Option<Id>,
    /// One that a module placed itself.
    pub(crate) free: Option<Vec2>,
    pub(crate) free_text: String,
    free_named: bool,
}

impl Tips {
    pub(crate) fn new() -> Self {
        let free_text = String::with_capacity(256);
        Self { resting: None, shown: None, free: None, free_text, free_named: false }
    }

    pub(crate) fn show_free(&mut self, at: Vec2, text: &str, revision: &mut u64) {
        let at = (at.is_finite() && !text.is_empty()).then_some(at);
        let moved = std::mem::replace(&mut self.free, at) != at;
        *revision += u64::from(overwrite(&mut self.free_text, text) || moved);
        self.free_named = true;
    }
}

/// What a walk over one screen needs.
pub(crate) struct Walk<'a> {
    pub(crate) typesetter: &'a mut Typesetter,
    pub(crate) input: &'a Input,
    /// Whether the metrics changed, so that nothing that was measured still holds.
    pub(crate) restyle: bool,
}

impl Ui {
    /// Brings a screen's layout tree in line with what its module named.
    pub(crate) fn absorb(&mut self, screen: Id, walk: &mut Walk) {
        self.absorb_node(screen, true, self.metrics.mirrored, walk);
    }

    fn absorb_node(&mut self, id: Id, enabled: bool, mirrored: bool, walk: &mut Walk) {
        self.prune(id, self.nodes[id].cursor);
        let node = &mut self.nodes[id];
        let enabled = (enabled || node.kind == Kind::Layer) && !node.spec.look.disabled;
        let mirrored = mirrored && !node.spec.shape.left_to_right;
        let mut repaint = std::mem::replace(&mut node.enabled, enabled) != enabled;
        let mut reshape = std::mem::replace(&mut node.mirrored, mirrored) != mirrored;
        if let Some(layer) = node.layer_state_mut() {
            reshape |= layer.applied.fill != layer.spec.fill;
            layer.moved |= std::mem::replace(&mut layer.applied, layer.spec) != layer.spec;
            if !self.stack.contains(&id) && !self.opened.contains(&id) {
                self.opened.push(id);
            }
        }
        // How a child fits depends on which way its parent runs.
        let (old, new) = (node.applied.shape, node.spec.shape);
        let turned = (old.horizontal, old.wrap, old.align) != (new.horizontal, new.wrap, new.align);
        let outer = walk.restyle;
        walk.restyle |= turned;
        let mut elastic = matches!(node.kind, Kind::Scroll | Kind::Table);
        for index in 0..node.children.len() {
            let child = self.nodes[id].children[index];
            self.absorb_node(child, enabled, mirrored, walk);
            let child = &self.nodes[child];
            elastic |= child.kind != Kind::Layer && child.applied.shape.elastic;
        }
        walk.restyle = outer;

        if let Some(prompt) = self.nodes[id].spec.look.prompt {
            self.scratch.clear();
            prompt.write(walk.input, &mut self.scratch);
            self.keep(id, Slot::Caption);
        }
        let node = &mut self.nodes[id];
        node.spec.shape.elastic = elastic;
        reshape |= walk.restyle || node.fresh || node.applied.shape != node.spec.shape;
        repaint |= reshape || node.text_changed || node.applied.look != node.spec.look;
        node.applied = node.spec;
        node.signals = Signals::default();
        if (node.fresh || self.reduced_motion) && node.kind != Kind::Layer {
            node.on = f32::from(node.applied.look.selected);
        }
        if node.kind == Kind::Screen {
            return;
        }
        let relink = std::mem::take(&mut node.children_changed) && node.kind.is_container();
        if std::mem::take(&mut node.text_changed) || reshape {
            self.measure_texts(id, walk.typesetter);
        }
        if self.nodes[id].kind == Kind::Table {
            repaint |= self.measure_table(id, walk);
        }
        if reshape || (relink && elastic) {
            self.restyle(id);
        }
        if relink {
            let children: Vec<_> = self.contents(id).map(|child| self.nodes[child].flex).collect();
            let _ = self.flex.set_children(self.nodes[id].flex, &children);
        }
        let node = &mut self.nodes[id];
        if std::mem::take(&mut node.fresh) && Some(node.layer) == self.active {
            self.newcomer = self.newcomer.or(self.takes_focus(id).then_some(id));
        }
        self.revision += u64::from(repaint);
    }

    /// A text that keeps its size, as a counter mostly does, needs no new layout.
    fn measure_texts(&mut self, id: Id, typesetter: &mut Typesetter) {
        let (node, metrics) = (&self.nodes[id], &self.metrics);
        let (style, mut measured) = (metrics.text_style(node), Measured::default());
        if node.kind.has_text() {
            measured.size = typesetter.measure(node.text(Slot::Main), &style).size;
            measured.least_width = typesetter.width_range(node.text(Slot::Main), &style).0;
        } else if node.kind == Kind::Field {
            measured.size = typesetter.measure("", &style).size;
        }
        if node.applied.shape.has_caption {
            let style = metrics.caption_style(node);
            measured.caption = typesetter.measure(node.text(Slot::Caption), &style).size;
        }
        if node.applied.look.has_tooltip {
            // Shaped now, so that showing it later does not have to.
            self.measure_tip(node.text(Slot::Tooltip), node.applied.shape.rich, typesetter);
        }
        let was_wrapped = node.kind.has_text() && wraps(node, metrics.text_box(node).width());
        if measured != node.measured || was_wrapped {
            let _ = self.flex.mark_dirty(node.flex);
        }
        self.nodes[id].measured = measured;
    }

    /// A tooltip's style, and the size of its text.
    pub(crate) fn measure_tip(
        &self,
        text: &str,
        rich: bool,
        typesetter: &mut Typesetter,
    ) -> (TextStyle, Vec2) {
        let mut style = self.metrics.style(Role::Small);
        style.markup = rich;
        let most = (self.metrics.em() * 18.0).min(self.metrics.screen.x - 40.0);
        let mut size = typesetter.measure(text, &style).size;
        if size.x > most {
            style = style.wrap(most);
            size = Vec2::new(most, typesetter.measure(text, &style).size.y);
        }
        (style, size)
    }

    /// Lays out and places the layers that need it, and mends the focus.
    pub(crate) fn arrange(&mut self, typesetter: &mut Typesetter) {
        for index in 0..self.stack.len() {
            let layer = self.stack[index];
            let state = self.nodes[layer].layer_state_mut();
            let moved = state.is_some_and(|state| std::mem::take(&mut state.moved));
            if self.lay_out(layer, typesetter) || moved {
                self.place_layer(layer);
            }
        }
        self.mend_focus();
        self.pointer.over = self.pointer.at.and_then(|at| self.node_at(at));
        for (id, node) in &mut self.nodes {
            if node.kind == Kind::Field && self.stack.contains(&node.layer) {
                let changed = node.fit_editor(self.focus == Some(id), &self.metrics, typesetter);
                self.revision += u64::from(changed);
            }
        }
    }

    /// Moves animations, the caret and tooltips on. Gives the seconds until the picture changes
    /// again by itself.
    pub(crate) fn animate(&mut self, dt: f32) -> Option<f64> {
        let step = if self.reduced_motion { 1.0 } else { dt / EASE };
        let hot = self.pointer.over.and_then(|over| self.control_at(over));
        let mut moving = false;
        for (id, node) in &mut self.nodes {
            let on = node.applied.look.selected || node.kind == Kind::Layer;
            let hover = hot == Some(id) && !self.shows_focus;
            for (value, goal) in [(&mut node.on, on), (&mut node.hover, hover)] {
                let gap = f32::from(goal) - *value;
                moving |= gap != 0.0;
                *value =
                    if gap.abs() <= step { f32::from(goal) } else { *value + step * gap.signum() };
            }
        }
        self.revision += u64::from(moving);
        let waits = [moving.then_some(0.0), self.blink(), self.time_tips()];
        waits.into_iter().flatten().reduce(f64::min)
    }

    fn blink(&mut self) -> Option<f64> {
        let phase = (self.now - self.touched_at) / BLINK;
        let blinking = self.focused_field().is_some() && !self.reduced_motion && phase < BLINKS;
        let on = !blinking || (phase as u32).is_multiple_of(2);
        self.revision += u64::from(std::mem::replace(&mut self.caret_on, on) != on);
        blinking.then(|| (1.0 - phase.fract()) * BLINK)
    }

    fn time_tips(&mut self) -> Option<f64> {
        let start = if self.shows_focus { self.focus } else { self.pointer.over };
        let has_tip = |&id: &Id| self.nodes[id].applied.look.has_tooltip;
        let busy = self.pointer.press.is_some() || self.pointer.carry.is_some();
        let target = start.filter(|_| !busy).and_then(|id| self.lineage(id).find(has_tip));
        let tips = &mut self.tips;
        if tips.resting.map(|(id, _)| id) != target {
            tips.resting = target.map(|id| (id, self.now));
        }
        let wait = tips.resting.map(|(_, since)| since + TOOLTIP_DELAY - self.now);
        let shown = target.filter(|_| wait.is_some_and(|wait| wait <= 0.0));
        let ended = !std::mem::take(&mut tips.free_named) && tips.free.take().is_some();
        self.revision += u64::from(std::mem::replace(&mut tips.shown, shown) != shown || ended);
        wait.filter(|wait| *wait > 0.0)
    }

    /// Where the input method should stay clear of, in reference units, while a field has the focus.
    pub(crate) fn caret_area(&self) -> Option<Rect> {
        let node = &self.nodes[self.focused_field()?];
        Some(self.metrics.in_reference(node.editor()?.caret_rect().unwrap_or(node.rect)))
    }
}
