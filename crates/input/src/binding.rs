//! What an action can be bound to, and how that is written in files.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::names::same_name;
use crate::{InputError, Key, Modifiers, MouseButton, PadButton, Stick, Way};

/// One thing on a device that the player can press or push.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key, by its position.
    Key(Key),
    /// The key that types this lower-case character in the player's layout: for shortcuts that
    /// people know by their letter. Where the layout lacks it, its US position serves.
    Symbol(char),
    /// A mouse button.
    Mouse(MouseButton),
    /// One notch of the wheel.
    Wheel(Way),
    /// A gamepad button or trigger.
    Pad(PadButton),
    /// A stick pushed one way.
    Stick(Stick, Way),
}

impl Control {
    /// Whether it is on a gamepad.
    pub const fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_) | Self::Stick(..))
    }

    /// Every control but the symbols.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let ways = || Way::ALL.iter().copied();
        (Key::ALL.iter().copied().map(Self::Key))
            .chain(MouseButton::ALL.iter().copied().map(Self::Mouse))
            .chain(ways().map(Self::Wheel))
            .chain(PadButton::ALL.iter().copied().map(Self::Pad))
            .chain(
                Stick::BOTH.into_iter().flat_map(move |s| ways().map(move |w| Self::Stick(s, w))),
            )
    }

    fn parse(text: &str) -> Result<Self, InputError> {
        if let Some(key) = Key::from_typed(text) {
            return Ok(Self::Key(key));
        }
        if let Some((prefix, symbol)) = text.split_once(':')
            && same_name(prefix, "Symbol")
            && let Ok(symbol) = symbol.parse()
        {
            return Ok(Binding::symbol(symbol).control);
        }
        Self::all().find(|control| same_name(&control.to_string(), text)).ok_or_else(|| {
            let names: Vec<String> = Self::all().map(|control| control.to_string()).collect();
            let nearest = engine_core::nearest(text, names.iter().map(String::as_str));
            InputError::UnknownControl { name: text.into(), nearest: nearest.map(String::from) }
        })
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(key.name()),
            Self::Symbol(symbol) => write!(f, "Symbol:{symbol}"),
            Self::Mouse(button) => write!(f, "Mouse{}", button.name()),
            Self::Wheel(way) => write!(f, "Wheel{}", way.name()),
            Self::Pad(button) => write!(f, "Pad{}", button.name()),
            Self::Stick(Stick::Left, way) => write!(f, "LeftStick{}", way.name()),
            Self::Stick(Stick::Right, way) => write!(f, "RightStick{}", way.name()),
        }
    }
}

/// A control, with the modifiers that must be held when it goes down.
///
/// It is written as `Space`, `Ctrl+S`, `MouseLeft`, `WheelUp`, `PadSouth` or `LeftStickUp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    control: Control,
    modifiers: Modifiers,
}

impl Binding {
    /// The control alone.
    pub const fn new(control: Control) -> Self {
        Self { control, modifiers: Modifiers::NONE }
    }

    /// The key that types `symbol` in the player's layout.
    pub fn symbol(symbol: char) -> Self {
        Self::new(Control::Symbol(symbol.to_lowercase().next().unwrap_or(symbol)))
    }

    /// The same with further modifiers held.
    #[must_use]
    pub const fn with(self, modifiers: Modifiers) -> Self {
        Self { control: self.control, modifiers: self.modifiers.union(modifiers) }
    }

    /// The same with Ctrl held.
    #[must_use]
    pub const fn ctrl(self) -> Self {
        self.with(Modifiers::CTRL)
    }

    /// The same with Shift held.
    #[must_use]
    pub const fn shift(self) -> Self {
        self.with(Modifiers::SHIFT)
    }

    /// The same with Alt held.
    #[must_use]
    pub const fn alt(self) -> Self {
        self.with(Modifiers::ALT)
    }

    /// The control.
    pub const fn control(self) -> Control {
        self.control
    }

    /// The modifiers.
    pub const fn modifiers(self) -> Modifiers {
        self.modifiers
    }
}

macro_rules! into_binding {
    ($($from:ty => $control:expr,)*) => {$(
        impl From<$from> for Binding {
            fn from(value: $from) -> Self {
                Self::new($control(value))
            }
        }
    )*};
}

into_binding! {
    Control => std::convert::identity,
    Key => Control::Key,
    MouseButton => Control::Mouse,
    PadButton => Control::Pad,
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.modifiers.keys().try_for_each(|(_, name)| write!(f, "{name}+"))?;
        self.control.fmt(f)
    }
}

impl FromStr for Binding {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut rest = text.trim();
        let mut modifiers = Modifiers::NONE;
        while let Some((first, tail)) = rest.split_once('+')
            && let Some(key) = Key::from_typed(first.trim())
            && !key.modifier().is_empty()
        {
            modifiers = modifiers | key.modifier();
            rest = tail.trim();
        }
        Ok(Self { control: Control::parse(rest)?, modifiers })
    }
}

impl Serialize for Binding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Binding {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
