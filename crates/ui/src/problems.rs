//! Finding what is wrong with a screen.

use std::collections::VecDeque;
use std::fmt;

use engine_input::Way;
use engine_render::text::{TextStyle, Typesetter};

use crate::Ui;
use crate::layout::{wrapped_size, wraps};
use crate::node::{Id, Kind, Node, Role, Slot};

/// The least size of text that can be read on a handheld, in its pixels.
const LEAST_TEXT: f32 = 12.0;
/// Overlap that nobody sees, in points.
const SLACK: f32 = 1.0;

/// A kind of [`UiProblem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UiProblemKind {
    /// A text or control does not fit where it is, or a word is broken.
    Clipped,
    /// No font has some of a text's characters.
    MissingGlyphs,
    /// A text would be below 12 pixels on a screen of 1280x800.
    TooSmall,
    /// The directional pad cannot get to a control.
    Unreachable,
}

/// Something on the screen that a player would stumble over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UiProblem {
    /// What is wrong.
    pub kind: UiProblemKind,
    /// The text, or the name of the control.
    pub text: String,
}

impl fmt::Display for UiProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.kind {
            UiProblemKind::Clipped => "does not fit",
            UiProblemKind::MissingGlyphs => "has characters that no font has",
            UiProblemKind::TooSmall => "is too small to read at 1280x800",
            UiProblemKind::Unreachable => "cannot be reached with a gamepad",
        };
        write!(f, "{:?} {what}", self.text)
    }
}

struct Check<'a> {
    ui: &'a Ui,
    typesetter: &'a mut Typesetter,
    /// On a screen of 1280x800.
    pixels_per_point: f32,
    found: Vec<UiProblem>,
}

impl Check<'_> {
    fn report(&mut self, kind: UiProblemKind, text: &str) {
        let problem = UiProblem { kind, text: text.to_owned() };
        if !self.found.contains(&problem) {
            self.found.push(problem);
        }
    }

    fn legible(&mut self, text: &str, style: TextStyle) {
        if self.typesetter.measure(text, &style).missing_glyphs > 0 {
            self.report(UiProblemKind::MissingGlyphs, text);
        }
        if !text.is_empty() && style.size.unwrap_or_default() * self.pixels_per_point < LEAST_TEXT {
            self.report(UiProblemKind::TooSmall, text);
        }
    }

    fn node(&mut self, id: Id, node: &Node) {
        let (ui, metrics, shape) = (self.ui, &self.ui.metrics, &node.applied.shape);
        let mut clipped =
            !node.kind.is_container() && node.kind != Kind::Space && ui.sticks_out(id);
        if node.kind.has_text() {
            self.legible(node.text(Slot::Main), metrics.text_style(node));
            let area = metrics.text_box(node);
            let size = wrapped_size(node, area.width(), metrics, self.typesetter);
            let broken =
                wraps(node, area.width()) && node.measured.least_width > area.width() + SLACK;
            clipped |= broken || size.y > area.height() + SLACK;
        }
        if shape.has_caption {
            self.legible(node.text(Slot::Caption), metrics.caption_style(node));
        }
        if node.applied.look.has_tooltip {
            self.legible(node.text(Slot::Tooltip), metrics.style(Role::Small));
        }
        if let Some(layout) = node.editor().and_then(|editor| editor.layout()) {
            self.legible(layout.text(), metrics.text_style(node));
            let room = metrics.field_box(node).width() + SLACK;
            if layout.text().is_empty() && node.measured.caption.x > room && !shape.truncate {
                self.report(UiProblemKind::Clipped, node.text(Slot::Caption));
            }
        }
        if let Some(rows) = node.rows() {
            for (column, (_, width)) in rows.columns.iter().zip(rows.spans(node.rect.width())) {
                self.legible(&column.title.text, metrics.style(Role::Small));
                let room = width - 2.0 * metrics.inset() + SLACK;
                if column.title.width > room {
                    self.report(UiProblemKind::Clipped, &column.title.text);
                }
                for cell in &column.cells[..rows.filled.min(column.cells.len())] {
                    self.legible(&cell.text, metrics.style(Role::Body));
                    if cell.width > room && !shape.truncate {
                        self.report(UiProblemKind::Clipped, &cell.text);
                    }
                }
            }
        }
        if clipped {
            self.report(UiProblemKind::Clipped, ui.name_of(id));
        }
    }
}

impl Ui {
    pub(crate) fn problems(
        &self,
        typesetter: &mut Typesetter,
        pixels_per_point: f32,
    ) -> Vec<UiProblem> {
        let mut check = Check { ui: self, typesetter, pixels_per_point, found: Vec::new() };
        for &layer in &self.stack {
            self.visit(layer, &mut |id, node| check.node(id, node));
            let passive = self.layer_spec(layer).passive;
            if !passive && !self.is_usable(layer) {
                continue;
            }
            let start = self.focus.filter(|_| self.active == Some(layer)).or(self.entry_of(layer));
            let routes = start.filter(|_| !passive).map(|id| self.routes(id)).unwrap_or_default();
            self.visit(layer, &mut |id, _| {
                if self.takes_focus(id) && routes.iter().all(|(reached, _)| *reached != id) {
                    check.report(UiProblemKind::Unreachable, self.name_of(id));
                }
            });
        }
        check.found
    }

    /// Whether a node leaves what holds it, other than along the way that that scrolls.
    fn sticks_out(&self, id: Id) -> bool {
        let mut rect = self.nodes[id].rect;
        for holder in self.lineage(id).skip(1).map(|id| &self.nodes[id]) {
            if holder.kind == Kind::Scroll {
                let axis = holder.axis();
                (rect.min[axis], rect.max[axis]) = (holder.rect.min[axis], holder.rect.max[axis]);
            }
            if !holder.rect.expand(SLACK).contains_rect(rect) {
                return true;
            }
        }
        !self.metrics.screen_rect().expand(SLACK).contains_rect(rect)
    }

    /// Each control that the directional pad reaches from `start`, with the first press towards it.
    pub(crate) fn routes(&self, start: Id) -> Vec<(Id, Option<Way>)> {
        let mut reached = vec![(start, None)];
        let mut queue = VecDeque::from([(start, None)]);
        while let Some((id, first)) = queue.pop_front() {
            for way in [Way::Down, Way::Right, Way::Up, Way::Left] {
                let next = self.neighbour(id, way).or_else(|| self.wrapped_neighbour(id, way));
                let is_new = |next: &Id| reached.iter().all(|(known, _)| known != next);
                if let Some(next) = next.filter(|_| !self.keeps(id, way)).filter(is_new) {
                    reached.push((next, first.or(Some(way))));
                    queue.push_back((next, first.or(Some(way))));
                }
            }
        }
        reached
    }

    /// What a player would call a node: its label, its text, or else the first text in it.
    pub(crate) fn name_of(&self, id: Id) -> &str {
        let node = &self.nodes[id];
        let scope = if node.applied.shape.labelled { node.parent } else { id };
        let named = self.first_in(scope, &|id| !self.nodes[id].text(Slot::Main).is_empty());
        let own = [Slot::Caption, Slot::Tooltip].map(|slot| node.text(slot));
        let named = named.map(|id| self.nodes[id].text(Slot::Main));
        named.or(own.into_iter().find(|text| !text.is_empty())).unwrap_or_default()
    }
}
