//! Keyboard positions and modifiers.

use crate::names::named_enum;
use crate::{Binding, Control};

named_enum! {
    /// A physical key, named after what a US keyboard prints on it.
    ///
    /// `Key::W` is the same position on every layout; [`Input::label`](crate::Input::label) gives
    /// what the player's keyboard prints there. The codes are USB HID usages.
    Key {
        A = 4, B = 5, C = 6, D = 7, E = 8, F = 9, G = 10, H = 11, I = 12, J = 13, K = 14, L = 15, M = 16,
        N = 17, O = 18, P = 19, Q = 20, R = 21, S = 22, T = 23, U = 24, V = 25, W = 26, X = 27, Y = 28,
        Z = 29, Digit1 = 30, Digit2 = 31, Digit3 = 32, Digit4 = 33, Digit5 = 34, Digit6 = 35,
        Digit7 = 36, Digit8 = 37, Digit9 = 38, Digit0 = 39, Enter = 40, Escape = 41,
        Backspace = 42, Tab = 43, Space = 44, Minus = 45, Equals = 46, LeftBracket = 47,
        RightBracket = 48, Backslash = 49, Semicolon = 51, Apostrophe = 52, Grave = 53,
        Comma = 54, Period = 55, Slash = 56, CapsLock = 57, F1 = 58, F2 = 59, F3 = 60, F4 = 61,
        F5 = 62, F6 = 63, F7 = 64, F8 = 65, F9 = 66, F10 = 67, F11 = 68, F12 = 69, PrintScreen = 70,
        ScrollLock = 71, Pause = 72, Insert = 73, Home = 74, PageUp = 75, Delete = 76, End = 77,
        PageDown = 78, Right = 79, Left = 80, Down = 81, Up = 82, NumLock = 83, NumpadDivide = 84,
        NumpadMultiply = 85, NumpadMinus = 86, NumpadPlus = 87, NumpadEnter = 88,
        Numpad1 = 89, Numpad2 = 90, Numpad3 = 91, Numpad4 = 92, Numpad5 = 93, Numpad6 = 94,
        Numpad7 = 95, Numpad8 = 96, Numpad9 = 97, Numpad0 = 98, NumpadPeriod = 99,
        IntlBackslash = 100, Menu = 101, NumpadEquals = 103, F13 = 104, F14 = 105, F15 = 106,
        F16 = 107, F17 = 108, F18 = 109, F19 = 110, F20 = 111, F21 = 112, F22 = 113, F23 = 114,
        F24 = 115, IntlRo = 135, Kana = 136, IntlYen = 137, Convert = 138, NonConvert = 139,
        LeftCtrl = 224, LeftShift = 225, LeftAlt = 226, LeftSuper = 227, RightCtrl = 228,
        RightShift = 229, RightAlt = 230, RightSuper = 231,
    }
}

const PUNCTUATION: [(Key, char); 11] = [
    (Key::Minus, '-'),
    (Key::Equals, '='),
    (Key::LeftBracket, '['),
    (Key::RightBracket, ']'),
    (Key::Backslash, '\\'),
    (Key::Semicolon, ';'),
    (Key::Apostrophe, '\''),
    (Key::Grave, '`'),
    (Key::Comma, ','),
    (Key::Period, '.'),
    (Key::Slash, '/'),
];

const ALIASES: [(&str, Key); 16] = [
    ("Return", Key::Enter),
    ("Esc", Key::Escape),
    ("Spacebar", Key::Space),
    ("Del", Key::Delete),
    ("ArrowLeft", Key::Left),
    ("ArrowRight", Key::Right),
    ("ArrowUp", Key::Up),
    ("ArrowDown", Key::Down),
    ("Ctrl", Key::LeftCtrl),
    ("Control", Key::LeftCtrl),
    ("Shift", Key::LeftShift),
    ("Alt", Key::LeftAlt),
    ("Option", Key::LeftAlt),
    ("Super", Key::LeftSuper),
    ("Cmd", Key::LeftSuper),
    ("Win", Key::LeftSuper),
];

impl Key {
    /// This key with Ctrl held.
    pub const fn ctrl(self) -> Binding {
        Binding::new(Control::Key(self)).ctrl()
    }

    /// This key with Shift held.
    pub const fn shift(self) -> Binding {
        Binding::new(Control::Key(self)).shift()
    }

    /// This key with Alt held.
    pub const fn alt(self) -> Binding {
        Binding::new(Control::Key(self)).alt()
    }

    /// The modifier that this key is; none for most keys.
    pub const fn modifier(self) -> Modifiers {
        match self {
            Self::LeftCtrl | Self::RightCtrl => Modifiers::CTRL,
            Self::LeftShift | Self::RightShift => Modifiers::SHIFT,
            Self::LeftAlt | Self::RightAlt => Modifiers::ALT,
            Self::LeftSuper | Self::RightSuper => Modifiers::SUPER,
            _ => Modifiers::NONE,
        }
    }

    /// What the key types on a US keyboard, in lower case.
    #[doc(hidden)]
    pub fn us_symbol(self) -> Option<char> {
        match self.code() {
            code @ 4..=29 => Some(char::from(b'a' + code - 4)),
            code @ 30..=39 => Some(char::from(b'0' + (code - 29) % 10)),
            _ => PUNCTUATION.iter().find(|(key, _)| *key == self).map(|(_, symbol)| *symbol),
        }
    }

    pub(crate) fn from_us_symbol(symbol: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.us_symbol() == Some(symbol.to_ascii_lowercase()))
    }

    /// Reads a name, a common alias or the character on the key.
    pub(crate) fn from_typed(text: &str) -> Option<Self> {
        let symbol = text.parse().ok().and_then(Self::from_us_symbol);
        let alias = || ALIASES.iter().find(|(alias, _)| crate::names::same_name(alias, text));
        symbol.or_else(|| Self::from_name(text)).or_else(|| alias().map(|(_, key)| *key))
    }
}

/// A set of held modifier keys, left and right alike. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers(u8);

impl Modifiers {
    /// No modifier.
    pub const NONE: Self = Self(0);
    /// Either Ctrl key.
    pub const CTRL: Self = Self(1);
    /// Either Alt or Option key.
    pub const ALT: Self = Self(2);
    /// Either Shift key.
    pub const SHIFT: Self = Self(4);
    /// Either Windows or Command key.
    pub const SUPER: Self = Self(8);

    pub(crate) const KEYS: [(Key, &'static str); 4] = [
        (Key::LeftCtrl, "Ctrl"),
        (Key::LeftAlt, "Alt"),
        (Key::LeftShift, "Shift"),
        (Key::LeftSuper, "Super"),
    ];

    /// Whether all of `other` are in this set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether the set is empty.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Both sets together.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// A key and a name for each modifier in the set.
    pub(crate) fn keys(self) -> impl DoubleEndedIterator<Item = (Key, &'static str)> {
        Self::KEYS.into_iter().filter(move |(key, _)| self.contains(key.modifier()))
    }
}

impl std::ops::BitOr for Modifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}
