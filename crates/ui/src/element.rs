//! The options and results of a control or container.

use std::any::TypeId;
use std::fmt::Display;

use engine_core::Color;
use engine_render::Picture;
use engine_spatial::Rect;
use glam::Vec2;

use crate::Ui;
use crate::node::{Id, Look, Node, Shape, Slot, Tone};

/// Where things stand in a container. Start and end follow the direction of reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// At the top, or where reading starts.
    Start,
    /// In the middle.
    Center,
    /// At the bottom, or where reading ends.
    End,
    /// Across the container, as wide or as high as it; along it, spread from end to end.
    Stretch,
}

/// A control or container that was just named: give it options, and ask what the player did.
///
/// Lengths are points. Widths and heights grow with the player's text size.
#[derive(Debug)]
pub struct Element<'a> {
    pub(crate) ui: &'a mut Ui,
    pub(crate) id: Id,
}

/// A length as the layout can use it; NaN is 0.
pub(crate) fn length(points: f32) -> f32 {
    if points > 0.0 { points.min(1e6) } else { 0.0 }
}

impl<'a> Element<'a> {
    pub(crate) fn new(ui: &'a mut Ui, id: Id) -> Self {
        Self { ui, id }
    }

    pub(crate) fn node(&self) -> &Node {
        &self.ui.nodes[self.id]
    }

    pub(crate) fn shape(self, change: impl FnOnce(&mut Shape)) -> Self {
        change(&mut self.ui.nodes[self.id].spec.shape);
        self
    }

    pub(crate) fn look(self, change: impl FnOnce(&mut Look)) -> Self {
        change(&mut self.ui.nodes[self.id].spec.look);
        self
    }

    /// Changes the form row of a labelled control, or else the element itself.
    fn outer(self, change: impl FnOnce(&mut Shape)) -> Self {
        let id = if self.node().spec.shape.labelled { self.node().parent } else { self.id };
        change(&mut self.ui.nodes[id].spec.shape);
        self
    }
}

/// # Results
impl Element<'_> {
    /// Whether it was clicked, or pressed by key or pad. For a table, whether a row was opened.
    pub fn clicked(&self) -> bool {
        self.node().signals.clicked && !self.node().spec.look.disabled
    }

    /// Whether the player changed its value in this frame.
    pub fn changed(&self) -> bool {
        self.node().signals.changed
    }

    /// Whether Enter was pressed in this field (Ctrl+Enter in a text area), or the on-screen
    /// keyboard's Done.
    pub fn submitted(&self) -> bool {
        self.node().signals.submitted
    }

    /// Whether the pointer is over it.
    pub fn hovered(&self) -> bool {
        self.ui.pointer.over.is_some_and(|over| self.ui.lineage(over).any(|id| id == self.id))
    }

    /// Whether it, or a control inside it, has the focus.
    pub fn has_focus(&self) -> bool {
        self.ui.focus.is_some_and(|focus| self.ui.lineage(focus).any(|id| id == self.id))
    }

    /// Where it was in the last frame, in reference units.
    pub fn rect(&self) -> Rect {
        self.ui.metrics.in_reference(self.node().rect)
    }

    /// While the pointer holds it: where, from 0 to 1 across it. Asking makes it take the focus.
    pub fn held_at(&mut self) -> Option<Vec2> {
        self.ui.nodes[self.id].spec.look.clickable = true;
        self.node().signals.pointer
    }

    /// Presses of right, less those of left. Asking makes it take the focus and those keys.
    pub fn steps(&mut self) -> i32 {
        self.ui.nodes[self.id].spec.look.adjustable = true;
        self.node().signals.steps
    }

    /// What was dropped on it. Asking makes it a target for what carries a `T`.
    pub fn dropped<T: 'static>(&mut self) -> Option<T> {
        let node = &mut self.ui.nodes[self.id];
        node.spec.look.accepts = Some(TypeId::of::<T>());
        let payload = self.ui.pointer.delivered.take_if(|_| node.signals.dropped)?;
        payload.downcast().ok().map(|payload| *payload)
    }
}

/// # Layout
impl Element<'_> {
    /// Its width, or less where there is no room.
    pub fn width(self, points: f32) -> Self {
        self.shape(|shape| shape.width = Some(length(points)))
    }

    /// Its height.
    pub fn height(self, points: f32) -> Self {
        self.shape(|shape| shape.height = Some(length(points)))
    }

    /// Its least width.
    pub fn min_width(self, points: f32) -> Self {
        self.shape(|shape| shape.min_width = Some(length(points)))
    }

    /// Its greatest width.
    pub fn max_width(self, points: f32) -> Self {
        self.shape(|shape| shape.max_width = Some(length(points)))
    }

    /// Its greatest height.
    pub fn max_height(self, points: f32) -> Self {
        self.shape(|shape| shape.max_height = Some(length(points)))
    }

    /// Takes the room that is left along its container. Several that grow get equal shares.
    pub fn grow(self) -> Self {
        self.outer(|shape| shape.grow = true)
    }

    /// The room between a container's children.
    pub fn gap(self, points: f32) -> Self {
        self.shape(|shape| shape.gap = Some(length(points)))
    }

    /// The room inside a container's edge, or beside a button's text.
    pub fn padding(self, points: f32) -> Self {
        self.shape(|shape| shape.padding = Some(length(points)))
    }

    /// Lets a row go on in a new line.
    pub fn wrap(self) -> Self {
        self.shape(|shape| shape.wrap = true)
    }

    /// Makes a card, a scroll area or radio buttons run sideways.
    pub fn horizontal(self) -> Self {
        self.shape(|shape| shape.horizontal = true)
    }

    /// Takes this many columns of its grid.
    pub fn span(self, columns: u16) -> Self {
        self.outer(|shape| shape.span = columns.min(1000))
    }

    /// The height of a text area, list or table, in lines.
    pub fn rows(self, count: u16) -> Self {
        self.shape(|shape| shape.rows = Some(count.max(1)))
    }

    /// Where a container's children stand across it.
    pub fn align(self, align: Align) -> Self {
        self.shape(|shape| shape.align = Some(align))
    }

    /// Where a container's children stand along it.
    pub fn justify(self, align: Align) -> Self {
        self.shape(|shape| shape.justify = Some(align))
    }

    /// Where it stands across its container.
    pub fn align_self(self, align: Align) -> Self {
        self.outer(|shape| shape.align_self = Some(align))
    }

    /// Keeps it, and what it holds, from being mirrored in a right-to-left language.
    pub fn left_to_right(self) -> Self {
        self.shape(|shape| shape.left_to_right = true)
    }

    /// Keeps a scroll area at its end as it fills, unless the player has scrolled back.
    pub fn follow_end(self) -> Self {
        self.look(|look| look.follow_end = true)
    }
}

/// # Text
impl Element<'_> {
    /// Reads tags such as `[b]` in its text and tooltip. Wrap players' text in `Escaped`.
    pub fn rich(self) -> Self {
        self.shape(|shape| shape.rich = true)
    }

    /// The colour of its text, of a progress bar, or that tints an image.
    pub fn color(self, color: Color) -> Self {
        self.look(|look| look.color = Some(color))
    }

    /// The size of its text.
    pub fn size(self, points: f32) -> Self {
        self.shape(|shape| shape.size = Some(length(points)))
    }

    /// Bold text.
    pub fn bold(self) -> Self {
        self.shape(|shape| shape.bold = true)
    }

    /// Text in the theme's secondary colour.
    pub fn muted(self) -> Self {
        self.look(|look| look.muted = true)
    }

    /// Text in the middle.
    pub fn centered(self) -> Self {
        self.look(|look| look.centered = true)
    }

    /// Cuts its text short in place of wrapping it. Neither that nor a table's cut cells then
    /// count as a problem.
    pub fn truncate(self) -> Self {
        self.shape(|shape| shape.truncate = true)
    }

    /// A small text at the end of a slider, progress bar, button or menu item.
    pub fn caption(self, text: impl Display) -> Self {
        self.ui.set_text(self.id, Slot::Caption, text);
        self.shape(|shape| shape.has_caption = true)
    }

    /// What an empty field shows.
    pub fn placeholder(self, text: impl Display) -> Self {
        self.caption(text)
    }

    /// A text that shows when the pointer or the focus has rested on it.
    pub fn tooltip(self, text: impl Display) -> Self {
        self.ui.set_text(self.id, Slot::Tooltip, text);
        let any = !self.ui.scratch.is_empty();
        self.look(|look| look.has_tooltip = any)
    }

    /// A picture before the text of a button, label or menu item.
    pub fn icon(self, picture: impl Into<Picture>) -> Self {
        self.shape(|shape| shape.picture = Some(picture.into()))
    }
}

/// # Behaviour
impl Element<'_> {
    /// The button that a screen recommends.
    pub fn primary(self) -> Self {
        self.look(|look| look.tone = Tone::Primary)
    }

    /// A button that destroys something, or a field or text that is wrong.
    pub fn danger(self) -> Self {
        self.look(|look| look.tone = Tone::Danger)
    }

    /// A button with no box until it is hovered, as in a menu bar.
    pub fn flat(self) -> Self {
        self.look(|look| look.tone = Tone::Flat)
    }

    /// Marks a button, card or menu item as the current one.
    pub fn selected(self, selected: bool) -> Self {
        self.look(|look| look.selected = selected)
    }

    /// When false, it and all inside it are greyed and take no input.
    pub fn enabled(self, enabled: bool) -> Self {
        if self.node().spec.shape.labelled {
            let row = self.node().parent;
            self.ui.nodes[row].spec.look.disabled = !enabled;
        }
        self.look(|look| look.disabled = !enabled)
    }

    /// Lets a card, label, image or widget be focused and clicked like a button.
    pub fn clickable(self) -> Self {
        self.look(|look| look.clickable = true)
    }

    /// Takes the focus when it appears.
    pub fn autofocus(self) -> Self {
        if self.node().fresh { self.focus() } else { self }
    }

    /// Takes the focus now; behind a modal, once that has gone.
    pub fn focus(self) -> Self {
        self.ui.focus_request = Some(self.id);
        self
    }

    /// What a slider's value is a multiple of, counted from the start of its range.
    pub fn step(self, step: f64) -> Self {
        self.look(|look| look.step = (step > 0.0 && step.is_finite()).then_some(step))
    }

    /// The most graphemes that the player can put in a field.
    pub fn max_length(self, graphemes: usize) -> Self {
        self.look(|look| look.max_length = Some(graphemes))
    }

    /// Shows a field's text as dots, and keeps it from being copied.
    pub fn password(self) -> Self {
        self.look(|look| look.password = true)
    }

    /// Lets the player carry it to an element that asks what was [`dropped`](Self::dropped): by
    /// dragging, or by Space or the pad's West button.
    pub fn draggable<T: 'static>(self, payload: T) -> Self {
        let kept = &mut self.ui.nodes[self.id].payload;
        match kept.as_mut().and_then(|kept| kept.downcast_mut()) {
            Some(kept) => *kept = payload,
            None => *kept = Some(Box::new(payload)),
        }
        self.look(|look| look.offers = Some(TypeId::of::<T>()))
    }
}
