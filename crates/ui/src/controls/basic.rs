//! Texts, pictures, buttons and fields.

use std::fmt::{Display, Write};

use engine_input::{Action, Device, Input, Key, PadButton};
use engine_render::Picture;
use glam::{Vec2, vec2};

use crate::editor::Editor;
use crate::element::length;
use crate::node::{Id, Kind, Role, Slot, State};
use crate::{Element, Ui};

/// What a [`prompt`](Ui::prompt) shows the button of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prompt {
    /// Pressing the control that has the focus.
    Accept,
    /// Going back.
    Back,
    /// The tab before.
    PreviousTab,
    /// The tab after.
    NextTab,
    /// Going from the game to a panel or window, and back.
    NextLayer,
    /// One of the game's actions.
    Action(Action),
}

impl From<Action> for Prompt {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

impl Prompt {
    /// Its label on the device that was used last.
    pub(crate) fn write(self, input: &Input, out: &mut String) {
        let (key, button) = match self {
            Self::Accept => (Key::Enter.into(), PadButton::South),
            Self::Back => (Key::Escape.into(), PadButton::East),
            Self::PreviousTab => (Key::PageUp.ctrl(), PadButton::LeftShoulder),
            Self::NextTab => (Key::PageDown.ctrl(), PadButton::RightShoulder),
            Self::NextLayer => (Key::F6.into(), PadButton::Back),
            Self::Action(action) => {
                let _ = write!(out, "{}", input.prompt(action));
                return;
            }
        };
        let on_pad = matches!(input.last_device(), Device::Pad(_));
        let _ = write!(out, "{}", input.label(if on_pad { button.into() } else { key }));
    }
}

/// # Texts, pictures, buttons and fields
///
/// A text is anything that can be displayed: `cx.tr("menu.play")` follows the language. Where a
/// control has a label before it, an empty one leaves that out.
impl Ui {
    /// A text, which wraps.
    #[track_caller]
    pub fn label(&mut self, text: impl Display) -> Element<'_> {
        self.with_text(Kind::Label, text)
    }

    /// A text that starts a section.
    #[track_caller]
    pub fn heading(&mut self, text: impl Display) -> Element<'_> {
        self.label(text).shape(|shape| shape.role = Role::Heading)
    }

    /// A text as large as a menu's title.
    #[track_caller]
    pub fn title(&mut self, text: impl Display) -> Element<'_> {
        self.label(text).shape(|shape| shape.role = Role::Title)
    }

    /// A small, muted text.
    #[track_caller]
    pub fn note(&mut self, text: impl Display) -> Element<'_> {
        self.label(text).muted().shape(|shape| shape.role = Role::Small)
    }

    /// A picture, fitted into a size in points.
    #[track_caller]
    pub fn image(&mut self, picture: impl Into<Picture>, size: Vec2) -> Element<'_> {
        let (id, size) = (self.add(Kind::Image), vec2(length(size.x), length(size.y)));
        Element::new(self, id).icon(picture).shape(|shape| shape.natural = size)
    }

    /// A key or pad button, as the device in use labels it, and what it does.
    #[track_caller]
    pub fn prompt(&mut self, prompt: impl Into<Prompt>, text: impl Display) -> Element<'_> {
        let element = self.with_text(Kind::Prompt, text).shape(|shape| shape.has_caption = true);
        element.look(|look| look.prompt = Some(prompt.into()))
    }

    /// A button: ask whether it was [`clicked`](Element::clicked).
    #[track_caller]
    pub fn button(&mut self, text: impl Display) -> Element<'_> {
        self.with_text(Kind::Button, text)
    }

    /// An entry of a popup menu. Choosing it closes the popup.
    #[track_caller]
    pub fn item(&mut self, text: impl Display) -> Element<'_> {
        let element = self.with_text(Kind::Item, text);
        let (node, ui) = (element.node(), &*element.ui);
        let in_popup = ui.layer_spec(node.layer).kind == crate::stack::LayerKind::Popup;
        element.ui.item_chosen |= in_popup && node.signals.clicked && !node.applied.shape.has_menu;
        element
    }

    /// A check box.
    #[track_caller]
    pub fn toggle(&mut self, text: impl Display, value: &mut bool) -> Element<'_> {
        let id = self.with_text(Kind::Toggle, text).id;
        self.flip(id, value)
    }

    /// An on-off switch at the end of its label.
    #[track_caller]
    pub fn switch(&mut self, label: impl Display, value: &mut bool) -> Element<'_> {
        let id = self.add_labelled(label, Kind::Switch);
        self.flip(id, value)
    }

    /// A line of text to edit.
    #[track_caller]
    pub fn field(&mut self, label: impl Display, text: &mut String) -> Element<'_> {
        let id = self.add_labelled(label, Kind::Field);
        self.with_editor(id, text, false)
    }

    /// Several lines of text to edit.
    #[track_caller]
    pub fn text_area(&mut self, label: impl Display, text: &mut String) -> Element<'_> {
        let id = self.add_labelled(label, Kind::Field);
        self.with_editor(id, text, true).rows(4)
    }

    #[track_caller]
    fn with_text(&mut self, kind: Kind, text: impl Display) -> Element<'_> {
        let id = self.add(kind);
        self.set_text(id, Slot::Main, text);
        Element::new(self, id)
    }

    fn flip(&mut self, id: Id, value: &mut bool) -> Element<'_> {
        let signals = &mut self.nodes[id].signals;
        signals.changed = signals.clicked;
        *value ^= signals.clicked;
        Element::new(self, id).selected(*value)
    }

    fn with_editor(&mut self, id: Id, text: &mut String, multiline: bool) -> Element<'_> {
        let node = &mut self.nodes[id];
        if node.editor().is_none() {
            node.state = State::Editor(Box::new(Editor::new(multiline)));
        }
        node.signals.changed = node.editor_mut().is_some_and(|editor| editor.exchange(text));
        Element::new(self, id)
    }
}
