//! Rows, columns and what else holds controls.

use std::fmt::Display;

use glam::Vec2;

use crate::element::length;
use crate::node::{Id, Kind, Slot};
use crate::{Align, Element, Outcome, Ui};

/// # Containers
impl Ui {
    /// Controls side by side.
    #[track_caller]
    pub fn row<O: Outcome>(&mut self, content: impl FnOnce(&mut Self) -> O) -> Element<'_> {
        self.container(Kind::Row, content)
    }

    /// Controls one below the other, each as wide as the column.
    #[track_caller]
    pub fn column<O: Outcome>(&mut self, content: impl FnOnce(&mut Self) -> O) -> Element<'_> {
        self.container(Kind::Column, content)
    }

    /// A column in a box of its own.
    #[track_caller]
    pub fn card<O: Outcome>(&mut self, content: impl FnOnce(&mut Self) -> O) -> Element<'_> {
        self.container(Kind::Card, content)
    }

    /// Controls in equal columns, row by row.
    #[track_caller]
    pub fn grid<O: Outcome>(
        &mut self,
        columns: u16,
        content: impl FnOnce(&mut Self) -> O,
    ) -> Element<'_> {
        self.container(Kind::Grid, content).shape(|shape| shape.columns = columns.min(1000))
    }

    /// A column that scrolls where it is lower than its content. Every control in it is kept and
    /// laid out: for more than a few hundred, use a [`list`](Self::list).
    #[track_caller]
    pub fn scroll<O: Outcome>(&mut self, content: impl FnOnce(&mut Self) -> O) -> Element<'_> {
        self.container(Kind::Scroll, content)
    }

    /// The row of buttons at the end of a dialog.
    #[track_caller]
    pub fn buttons<O: Outcome>(&mut self, content: impl FnOnce(&mut Self) -> O) -> Element<'_> {
        self.row(content).wrap().justify(Align::End)
    }

    /// A form's row: a label, and any controls at its end.
    #[track_caller]
    pub fn labelled<O: Outcome>(
        &mut self,
        label: impl Display,
        content: impl FnOnce(&mut Self) -> O,
    ) -> Element<'_> {
        let id = self.add_labelled(label, Kind::Row);
        self.inside(id, content);
        Element::new(self, id).justify(Align::End)
    }

    /// Empty room.
    #[track_caller]
    pub fn space(&mut self, points: f32) {
        let id = self.add(Kind::Space);
        let sideways = self.nodes[self.parent].kind == Kind::Row;
        self.nodes[id].spec.shape.natural =
            length(points) * if sideways { Vec2::X } else { Vec2::Y };
    }

    /// Empty room that pushes what follows to the container's end.
    #[track_caller]
    pub fn spacer(&mut self) {
        let id = self.add(Kind::Space);
        self.nodes[id].spec.shape.grow = true;
    }

    /// A line across the container.
    #[track_caller]
    pub fn separator(&mut self) {
        let id = self.add(Kind::Separator);
        self.nodes[id].spec.shape.align_self = Some(Align::Stretch);
    }

    #[track_caller]
    fn container<O: Outcome>(
        &mut self,
        kind: Kind,
        content: impl FnOnce(&mut Self) -> O,
    ) -> Element<'_> {
        let id = self.add(kind);
        self.inside(id, content);
        Element::new(self, id)
    }

    /// A control at the end of a row that names it, or alone if the label is empty.
    #[track_caller]
    pub(crate) fn add_labelled(&mut self, label: impl Display, kind: Kind) -> Id {
        self.take(label);
        if self.scratch.is_empty() {
            return self.add(kind);
        }
        let row = self.add(Kind::FormRow);
        let name = self.add_under(row, Kind::Label, ());
        self.keep(name, Slot::Main);
        self.nodes[name].spec.shape.grow = true;
        let id = self.add_under(row, kind, ());
        self.nodes[id].spec.shape.labelled = true;
        id
    }
}
