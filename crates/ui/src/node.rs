//! One control or container, as it is kept between frames.

use std::any::{Any, TypeId};

use engine_core::Color;
use engine_render::Picture;
use engine_spatial::Rect;
use glam::Vec2;

use crate::controls::{AnyWidget, Picker, Prompt, Rows};
use crate::editor::Editor;
use crate::element::Align;
use crate::stack::LayerState;

slotmap::new_key_type! {
    /// A node; stale once it is gone.
    pub(crate) struct Id;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// The root of one module's nodes.
    Screen,
    /// A window, menu, panel or popup. It is laid out by itself, wherever it hangs in the tree.
    Layer,
    TitleBar,
    Close,
    Row,
    Column,
    Grid,
    Card,
    Scroll,
    /// A label, and the control that it names.
    FormRow,
    TabBar,
    Radios,
    Space,
    Separator,
    Label,
    Image,
    Prompt,
    Button,
    Toggle,
    Radio,
    Switch,
    Slider,
    Progress,
    Tab,
    Dropdown,
    Item,
    Field,
    Table,
    Swatch,
    /// The colour picker's square of saturation and brightness.
    Shades,
    Widget,
}

impl Kind {
    pub(crate) fn is_container(self) -> bool {
        use Kind::*;
        matches!(self, Layer | TitleBar | Row | Column | Grid | Card | Scroll | FormRow)
            || matches!(self, TabBar | Radios)
    }

    /// Whether its main text is drawn beside whatever else it shows.
    pub(crate) fn has_text(self) -> bool {
        use Kind::*;
        matches!(self, Label | Prompt | Button | Toggle | Radio | Tab | Dropdown | Item)
    }

    fn is_control(self) -> bool {
        use Kind::*;
        matches!(self, Button | Toggle | Radio | Switch | Slider | Tab | Dropdown | Item)
            || matches!(self, Field | Table | Swatch | Shades | Close)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Body,
    Small,
    Heading,
    Title,
}

/// What decides a node's size and place. Lengths are points at 100% text.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Shape {
    pub(crate) width: Option<f32>,
    pub(crate) height: Option<f32>,
    pub(crate) min_width: Option<f32>,
    pub(crate) max_width: Option<f32>,
    pub(crate) max_height: Option<f32>,
    pub(crate) gap: Option<f32>,
    pub(crate) padding: Option<f32>,
    pub(crate) grow: bool,
    pub(crate) wrap: bool,
    pub(crate) horizontal: bool,
    pub(crate) left_to_right: bool,
    pub(crate) columns: u16,
    pub(crate) span: u16,
    pub(crate) rows: Option<u16>,
    pub(crate) align: Option<Align>,
    pub(crate) justify: Option<Align>,
    pub(crate) align_self: Option<Align>,
    pub(crate) role: Role,
    pub(crate) size: Option<f32>,
    pub(crate) bold: bool,
    pub(crate) rich: bool,
    pub(crate) truncate: bool,
    pub(crate) has_caption: bool,
    pub(crate) has_menu: bool,
    pub(crate) picture: Option<Picture>,
    /// The size of an image or a game's widget.
    pub(crate) natural: Vec2,
    /// Whether it is the control of a [`Kind::FormRow`].
    pub(crate) labelled: bool,
    /// Whether it scrolls, or holds something that does, and so may be lower than its content.
    pub(crate) elastic: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    Primary,
    Danger,
    Flat,
}

/// What changes a node's picture or behaviour, but no layout.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Look {
    pub(crate) tone: Tone,
    pub(crate) color: Option<Color>,
    pub(crate) muted: bool,
    pub(crate) centered: bool,
    pub(crate) selected: bool,
    pub(crate) disabled: bool,
    pub(crate) clickable: bool,
    pub(crate) adjustable: bool,
    pub(crate) has_tooltip: bool,
    pub(crate) has_context_menu: bool,
    pub(crate) follow_end: bool,
    pub(crate) password: bool,
    pub(crate) max_length: Option<usize>,
    /// How full a slider or progress bar is; the hue of [`Kind::Shades`].
    pub(crate) value: f32,
    pub(crate) step: Option<f64>,
    /// The marker on [`Kind::Shades`].
    pub(crate) point: Vec2,
    /// A slider whose track shows every hue.
    pub(crate) rainbow: bool,
    pub(crate) prompt: Option<Prompt>,
    pub(crate) offers: Option<TypeId>,
    pub(crate) accepts: Option<TypeId>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Spec {
    pub(crate) shape: Shape,
    pub(crate) look: Look,
}

/// What the player did to a node since its module last ran.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Signals {
    pub(crate) clicked: bool,
    pub(crate) changed: bool,
    pub(crate) submitted: bool,
    pub(crate) back: bool,
    pub(crate) closed: bool,
    pub(crate) dropped: bool,
    /// Presses of right, less those of left, in reading order.
    pub(crate) steps: i32,
    /// Where the held pointer is, from 0 to 1 across it.
    pub(crate) pointer: Option<Vec2>,
}

#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Main,
    /// A value, a shortcut, a prompt's button or a placeholder.
    Caption,
    Tooltip,
}

/// The sizes of a node's texts.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Measured {
    /// Of the longest word.
    pub(crate) least_width: f32,
    /// With no line wrapped.
    pub(crate) size: Vec2,
    pub(crate) caption: Vec2,
}

#[derive(Default)]
pub(crate) enum State {
    #[default]
    None,
    Layer(Box<LayerState>),
    Editor(Box<Editor>),
    Rows(Box<Rows>),
    Picker(Box<Picker>),
    Widget(Box<dyn AnyWidget>),
}

pub(crate) struct Node {
    pub(crate) key: u64,
    pub(crate) kind: Kind,
    pub(crate) parent: Id,
    /// The layer that it is in; a layer's own id.
    pub(crate) layer: Id,
    pub(crate) children: Vec<Id>,
    /// How many children this frame has named so far.
    pub(crate) cursor: usize,
    pub(crate) flex: taffy::NodeId,
    pub(crate) texts: [String; 3],
    pub(crate) spec: Spec,
    /// The spec of the last finished frame.
    pub(crate) applied: Spec,
    pub(crate) signals: Signals,
    pub(crate) state: State,
    pub(crate) payload: Option<Box<dyn Any>>,
    pub(crate) measured: Measured,
    /// Whether it is new in this frame.
    pub(crate) fresh: bool,
    pub(crate) text_changed: bool,
    pub(crate) children_changed: bool,
    /// Whether neither it nor a container of it is disabled.
    pub(crate) enabled: bool,
    pub(crate) mirrored: bool,
    pub(crate) menu_open: bool,
    pub(crate) context_at: Option<Vec2>,
    /// On the screen, in points.
    pub(crate) rect: Rect,
    /// What the scroll areas around it let through.
    pub(crate) clip: Rect,
    pub(crate) scroll: Scroll,
    /// Animated from 0 to 1.
    pub(crate) hover: f32,
    pub(crate) on: f32,
}

/// In points; for a table, in rows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Scroll {
    pub(crate) offset: f32,
    pub(crate) view: f32,
    pub(crate) extent: f32,
}

impl Scroll {
    pub(crate) fn range(self) -> f32 {
        let range = self.extent - self.view;
        if range > 0.5 { range } else { 0.0 }
    }

    /// Says whether it moved.
    pub(crate) fn go_to(&mut self, offset: f32) -> bool {
        let offset = offset.max(0.0).min(self.range());
        std::mem::replace(&mut self.offset, offset) != offset
    }

    /// Moves the least that shows this part of the content, and its start above all.
    pub(crate) fn show(&mut self, start: f32, end: f32) -> bool {
        self.go_to(self.offset.max(end - self.view).min(start))
    }
}

macro_rules! state_access {
    ($($variant:ident $type:ident $get:ident $get_mut:ident;)*) => {$(
        pub(crate) fn $get(&self) -> Option<&$type> {
            if let State::$variant(state) = &self.state { Some(state) } else { None }
        }

        pub(crate) fn $get_mut(&mut self) -> Option<&mut $type> {
            if let State::$variant(state) = &mut self.state { Some(state) } else { None }
        }
    )*};
}

impl Node {
    pub(crate) fn new(key: u64, kind: Kind, parent: Id, flex: taffy::NodeId) -> Self {
        Self {
            key,
            kind,
            parent,
            layer: Id::default(),
            children: Vec::new(),
            cursor: 0,
            flex,
            texts: Default::default(),
            spec: Spec::default(),
            applied: Spec::default(),
            signals: Signals::default(),
            state: State::None,
            payload: None,
            measured: Measured::default(),
            fresh: true,
            text_changed: true,
            children_changed: false,
            enabled: true,
            mirrored: false,
            menu_open: false,
            context_at: None,
            rect: Rect::ZERO,
            clip: Rect::ZERO,
            scroll: Scroll::default(),
            hover: 0.0,
            on: 0.0,
        }
    }

    state_access! {
        Layer LayerState layer_state layer_state_mut;
        Editor Editor editor editor_mut;
        Rows Rows rows rows_mut;
        Picker Picker picker picker_mut;
    }

    pub(crate) fn text(&self, slot: Slot) -> &str {
        &self.texts[slot as usize]
    }

    /// Whether the pointer does something to it.
    pub(crate) fn is_interactive(&self) -> bool {
        let look = &self.applied.look;
        self.kind.is_control() || look.clickable || look.adjustable || look.offers.is_some()
    }

    /// The axis along which it scrolls.
    pub(crate) fn axis(&self) -> usize {
        usize::from(!self.applied.shape.horizontal)
    }

    /// 1 where reading goes right, and -1 where it goes left.
    pub(crate) fn forward(&self) -> f32 {
        if self.mirrored { -1.0 } else { 1.0 }
    }

    /// The strip between these distances from where reading starts and ends.
    pub(crate) fn between(&self, start: f32, end: f32) -> Rect {
        let (left, right) = if self.mirrored { (end, start) } else { (start, end) };
        Rect::from_min_max(self.rect.min + Vec2::X * left, self.rect.max - Vec2::X * right)
    }

    /// A strip of this width, at this distance from where reading starts.
    pub(crate) fn strip(&self, start: f32, width: f32) -> Rect {
        self.between(start, self.rect.width() - start - width)
    }
}
