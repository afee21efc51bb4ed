//! Windows, menus, panels and popups.

use std::fmt::{Display, Write};
use std::hash::Hash;
use std::panic::Location;

use glam::{Vec2, vec2};

use crate::element::length;
use crate::node::{Id, Kind, Role, Slot, State};
use crate::stack::{LayerKind, LayerSpec, LayerState};
use crate::{Element, Outcome, Ui};

/// A place on the screen. Start is the left, or the right in a right-to-left language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    /// The top corner at the start.
    #[default]
    TopStart,
    /// The middle of the top edge.
    Top,
    /// The top corner at the end.
    TopEnd,
    /// The middle of the starting edge.
    Start,
    /// The middle of the screen.
    Center,
    /// The middle of the ending edge.
    End,
    /// The bottom corner at the start.
    BottomStart,
    /// The middle of the bottom edge.
    Bottom,
    /// The bottom corner at the end.
    BottomEnd,
}

impl Anchor {
    pub(crate) fn fraction(self, mirrored: bool) -> Vec2 {
        let (column, row) = (f32::from(self as u8 % 3), f32::from(self as u8 / 3));
        vec2(if mirrored { 2.0 - column } else { column }, row) / 2.0
    }
}

/// A window, menu or panel that waits for its options and its content.
#[derive(Debug)]
#[must_use = "nothing appears until `show` is called"]
pub struct Layer<'a> {
    ui: &'a mut Ui,
    place: &'static Location<'static>,
    spec: LayerSpec,
    size: [Option<f32>; 2],
    open: Option<&'a mut bool>,
}

/// # Layers
impl Ui {
    /// A window with a title bar. The player can drag it, a click raises it, and it stays on the
    /// screen and below the windows of its module's children.
    #[track_caller]
    pub fn window(&mut self, title: impl Display) -> Layer<'_> {
        self.layer(LayerKind::Window, title).anchor(Anchor::Center).takes_focus(true)
    }

    /// A modal menu in the middle of the screen.
    #[track_caller]
    pub fn menu(&mut self, title: impl Display) -> Layer<'_> {
        self.layer(LayerKind::Menu, title).anchor(Anchor::Center).modal()
    }

    /// A part of the HUD. It leaves the keys to the game until the player goes to it by Tab or the
    /// pad's Back button, or a control in it asks for the [`focus`](Element::focus).
    #[track_caller]
    pub fn panel(&mut self, anchor: Anchor) -> Layer<'_> {
        self.layer(LayerKind::Panel, "").anchor(anchor)
    }

    /// A popup menu at a place in reference units, for as long as there is one. Choosing an
    /// [`item`](Self::item), going back or clicking elsewhere takes the place away.
    #[track_caller]
    pub fn popup<O: Outcome>(
        &mut self,
        at: &mut Option<Vec2>,
        content: impl FnOnce(&mut Self) -> O,
    ) {
        let Some(place) = at.map(|at| self.metrics.point_of(at)) else { return };
        if !self.popup_under(self.parent, Location::caller(), Some(place), content) {
            *at = None;
        }
    }

    /// A tooltip beside a place in reference units, for something in the game's world.
    pub fn tooltip_at(&mut self, at: Vec2, text: impl Display) {
        self.take(text);
        self.tips.show_free(self.metrics.point_of(at), &self.scratch, &mut self.revision);
    }

    /// Whether the player pressed Escape or the pad's East button in the layer being shown.
    /// Asking takes those from the game, and from [`closable`](Layer::closable).
    pub fn back(&mut self) -> bool {
        let Some(node) = self.nodes.get_mut(self.nodes[self.parent].layer) else { return false };
        if let Some(layer) = node.layer_state_mut() {
            layer.spec.asks_back = true;
        }
        node.signals.back
    }

    #[track_caller]
    fn layer(&mut self, kind: LayerKind, title: impl Display) -> Layer<'_> {
        self.title.clear();
        // What came before a value's own failure is still worth showing.
        let _ = write!(self.title, "{title}");
        let (place, spec) = (Location::caller(), LayerSpec { kind, ..LayerSpec::default() });
        Layer { ui: self, place, spec, size: [None; 2], open: None }
    }

    fn add_layer(&mut self, parent: Id, place: impl Hash, spec: LayerSpec) -> Id {
        let id = self.add_under(parent, Kind::Layer, place);
        let node = &mut self.nodes[id];
        match node.layer_state_mut() {
            Some(layer) => layer.spec = spec,
            None => {
                let outer = self.flex.new_with_children(taffy::Style::default(), &[node.flex]);
                let state = LayerState::new(spec, outer.unwrap_or(node.flex), self.module);
                node.state = State::Layer(Box::new(state));
            }
        }
        id
    }

    fn add_body(&mut self, layer: Id, spec: &LayerSpec) -> Id {
        let (body, sizes) = (self.add_under(layer, Kind::Scroll, "body"), self.metrics.sizes);
        let shape = &mut self.nodes[body].spec.shape;
        shape.grow = true;
        shape.gap = (spec.kind == LayerKind::Popup).then_some(2.0);
        shape.padding = Some(match spec.kind {
            _ if spec.bare => 7.0,
            LayerKind::Popup => 6.0,
            LayerKind::Panel => sizes.padding * 0.7,
            LayerKind::Window => sizes.padding,
            LayerKind::Menu => sizes.padding * 1.4,
        });
        body
    }

    /// Where controls go that are named outside any layer.
    pub(crate) fn loose_panel(&mut self) -> Id {
        let spec = LayerSpec::default();
        let layer = self.add_layer(self.parent, "loose", spec);
        self.add_body(layer, &spec)
    }

    /// A popup at a point, or with none beside `parent`. Says whether it stays open.
    pub(crate) fn popup_under<O: Outcome>(
        &mut self,
        parent: Id,
        place: impl Hash,
        at: Option<Vec2>,
        content: impl FnOnce(&mut Self) -> O,
    ) -> bool {
        let kind = LayerKind::Popup;
        let spec = LayerSpec { kind, at, takes_focus: true, ..LayerSpec::default() };
        let id = self.add_layer(parent, place, spec);
        let beside = &self.nodes[parent];
        if matches!(beside.kind, Kind::Dropdown) {
            self.nodes[id].spec.shape.min_width =
                Some(beside.rect.width() / self.metrics.text_scale);
        }
        self.nodes[id].spec.shape.max_height = Some(440.0);
        let body = self.add_body(id, &spec);
        self.inside(body, content);
        let stays = !self.item_chosen && !self.nodes[id].signals.closed;
        if !stays {
            self.retract(id);
        }
        // A choice closes the popups that this one came from, too.
        let outer = self.nodes.get(self.nodes[parent].layer).and_then(|node| node.layer_state());
        self.item_chosen &= outer.is_some_and(|layer| layer.spec.kind == LayerKind::Popup);
        stays
    }
}

impl<'a> Layer<'a> {
    /// Keeps all input from what lies behind it, and masks the game's actions but for those in
    /// `InputContext::GLOBAL`.
    pub fn modal(mut self) -> Self {
        (self.spec.modal, self.spec.dim, self.spec.takes_focus) = (true, true, true);
        self
    }

    /// Whether a modal darkens what lies behind it.
    pub fn dim(mut self, dim: bool) -> Self {
        self.spec.dim = dim;
        self
    }

    /// Lets the player close it, by a window's cross, Escape or the pad's East button. That
    /// unloads its module.
    pub fn closable(mut self) -> Self {
        self.spec.closable = true;
        self
    }

    /// Shows it while `open` is true, and lets the player close it, which only clears `open`.
    pub fn open(mut self, open: &'a mut bool) -> Self {
        self.open = Some(open);
        self.closable()
    }

    /// Where on the screen it goes; with [`at`](Self::at), which point of it goes there.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.spec.anchor = anchor;
        self
    }

    /// Its place, in reference units, until the player drags it.
    pub fn at(mut self, position: Vec2) -> Self {
        self.spec.at = position.is_finite().then(|| self.ui.metrics.point_of(position));
        self
    }

    /// Its width, or less where there is no room.
    pub fn width(mut self, points: f32) -> Self {
        self.size[0] = Some(length(points));
        self
    }

    /// Its height, or less where there is no room.
    pub fn height(mut self, points: f32) -> Self {
        self.size[1] = Some(length(points));
        self
    }

    /// Covers the whole screen, and takes the focus.
    pub fn fill(mut self) -> Self {
        self.spec.fill = true;
        self.takes_focus(true)
    }

    /// Draws no background. Clicks between its controls go through.
    pub fn bare(mut self) -> Self {
        self.spec.bare = true;
        self
    }

    /// Takes no input at all.
    pub fn passive(mut self) -> Self {
        (self.spec.passive, self.spec.modal) = (true, false);
        self.takes_focus(false)
    }

    /// Stays above the others, modals too, as a notice does.
    pub fn on_top(mut self) -> Self {
        self.spec.on_top = true;
        self
    }

    /// Whether it takes the keys and the pad when it opens or is clicked.
    pub fn takes_focus(mut self, takes: bool) -> Self {
        self.spec.takes_focus = takes;
        self
    }

    /// Shows it, with its content in a column. That scrolls if the screen is too small for it.
    pub fn show<O: Outcome>(self, content: impl FnOnce(&mut Ui) -> O) {
        let Self { ui, place, spec, size, open } = self;
        if open.as_deref() == Some(&false) {
            return;
        }
        let id = ui.add_layer(ui.parent, place, spec);
        let shape = &mut ui.nodes[id].spec.shape;
        [shape.width, shape.height] = size;
        shape.min_width = (spec.kind == LayerKind::Menu && size[0].is_none()).then_some(340.0);
        ui.scratch.clone_from(&ui.title);
        if spec.kind == LayerKind::Window {
            let bar = ui.add_under(id, Kind::TitleBar, ());
            let title = ui.add_under(bar, Kind::Label, ());
            ui.keep(title, Slot::Main);
            ui.nodes[title].spec.shape.bold = true;
            if spec.closable {
                ui.add_under(bar, Kind::Close, ());
            }
        }
        let body = ui.add_body(id, &spec);
        if spec.kind == LayerKind::Menu && !ui.scratch.is_empty() {
            let title = ui.add_under(body, Kind::Label, "title");
            ui.keep(title, Slot::Main);
            Element::new(ui, title).centered().shape(|shape| shape.role = Role::Title);
            let space = ui.add_under(body, Kind::Space, "title");
            ui.nodes[space].spec.shape.natural = Vec2::splat(2.0);
        }
        ui.inside(body, content);
        if ui.nodes[id].signals.closed {
            match open {
                Some(open) => *open = false,
                None => ui.close(),
            }
        }
    }
}

/// # Popups
impl Element<'_> {
    /// A popup menu that a click opens; on an [`item`](Ui::item), a sub-menu.
    pub fn menu<O: Outcome>(self, content: impl FnOnce(&mut Ui) -> O) -> Self {
        if self.node().menu_open || self.clicked() {
            self.ui.nodes[self.id].menu_open = self.ui.popup_under(self.id, "menu", None, content);
        }
        self.shape(|shape| shape.has_menu = true)
    }

    /// A popup menu that the right mouse button, the Menu key or the pad's North button opens.
    pub fn context_menu<O: Outcome>(self, content: impl FnOnce(&mut Ui) -> O) -> Self {
        if let Some(at) = self.node().context_at
            && !self.ui.popup_under(self.id, "context", Some(at), content)
        {
            self.ui.nodes[self.id].context_at = None;
        }
        self.look(|look| look.has_context_menu = true)
    }
}
