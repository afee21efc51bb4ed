//! What devices report.

use engine_core::glam::Vec2;

use crate::{Action, Key, Modifiers, MouseButton, PadAxis, PadButton, PadId, PadKind};

/// One thing that happened on a device. Positions are in reference units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key went down or up.
    #[non_exhaustive]
    Key {
        /// Its position.
        key: Key,
        /// Whether it went down.
        down: bool,
        /// Whether this is the system's repeat of a held key. Actions ignore repeats.
        repeat: bool,
        /// The modifiers that were held. [`Input`](crate::Input) adds those that it knows of.
        modifiers: Modifiers,
    },
    /// A character was typed, or committed by an input method.
    Text(char),
    /// The input method's unfinished text changed: see
    /// [`Input::composition`](crate::Input::composition).
    Composition,
    /// The pointer moved to here.
    Pointer(Vec2),
    /// The pointer left the window.
    PointerLeft,
    /// A mouse button went down or up.
    #[non_exhaustive]
    Mouse {
        /// The button.
        button: MouseButton,
        /// Whether it went down.
        down: bool,
        /// Where the pointer was.
        position: Vec2,
        /// 1 for a single click, 2 for a double click, and so on.
        clicks: u8,
    },
    /// The wheel turned by this many notches; y is positive when scrolling down.
    Wheel(Vec2),
    /// A gamepad was plugged in.
    PadConnected(PadId, PadKind),
    /// A gamepad was unplugged, which releases all that was held on it.
    PadDisconnected(PadId),
    /// A gamepad button went down or up.
    #[non_exhaustive]
    PadButton {
        /// The gamepad.
        pad: PadId,
        /// The button.
        button: PadButton,
        /// Whether it went down.
        down: bool,
    },
    /// A stick or trigger moved.
    #[non_exhaustive]
    PadAxis {
        /// The gamepad.
        pad: PadId,
        /// The axis.
        axis: PadAxis,
        /// Its position, before the dead zone.
        value: f32,
    },
    /// The window gained or lost the focus. Losing it releases everything.
    Focus(bool),
    /// A script, a test or an on-screen control set an action directly.
    #[non_exhaustive]
    Action {
        /// The player, from 0.
        player: usize,
        /// The action.
        action: Action,
        /// Its strength; 0 releases it.
        value: f32,
    },
}

impl InputEvent {
    /// A key going down or up.
    pub const fn key(key: Key, down: bool) -> Self {
        Self::key_with(key, down, false, Modifiers::NONE)
    }

    /// The same, as a keyboard reports it: a repeat or not, and with the modifiers held.
    pub const fn key_with(key: Key, down: bool, repeat: bool, modifiers: Modifiers) -> Self {
        Self::Key { key, down, repeat, modifiers }
    }

    /// A mouse button going down or up. `clicks` is 2 for a double click.
    pub const fn mouse(button: MouseButton, down: bool, position: Vec2, clicks: u8) -> Self {
        Self::Mouse { button, down, position, clicks }
    }

    /// A gamepad button going down or up.
    pub const fn pad_button(pad: PadId, button: PadButton, down: bool) -> Self {
        Self::PadButton { pad, button, down }
    }

    /// A stick or trigger moving.
    pub const fn pad_axis(pad: PadId, axis: PadAxis, value: f32) -> Self {
        Self::PadAxis { pad, axis, value }
    }

    pub(crate) fn is_finite(&self) -> bool {
        match *self {
            Self::Pointer(v) | Self::Wheel(v) | Self::Mouse { position: v, .. } => v.is_finite(),
            Self::PadAxis { value, .. } | Self::Action { value, .. } => value.is_finite(),
            _ => true,
        }
    }

    /// What the game gets once this event is consumed: only what keeps a control from sticking.
    pub(crate) fn remainder(self) -> Option<Self> {
        match self {
            Self::Key { down, .. } | Self::Mouse { down, .. } | Self::PadButton { down, .. } => {
                (!down).then_some(self)
            }
            Self::PadAxis { pad, axis, .. } => Some(Self::PadAxis { pad, axis, value: 0.0 }),
            Self::Action { value, .. } => (value == 0.0).then_some(self),
            Self::PadConnected(..) | Self::PadDisconnected(_) | Self::Focus(_) => Some(self),
            Self::Text(_)
            | Self::Composition
            | Self::Pointer(_)
            | Self::PointerLeft
            | Self::Wheel(_) => None,
        }
    }
}
