//! Colours.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// An sRGB colour with straight alpha. In data files it is `"#rrggbb"`, `"#rrggbbaa"` or the
/// name of one of its constants, such as `gold`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 255 is opaque.
    pub a: u8,
}

impl Color {
    /// `#00000000`
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// `#000000`
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#ffffff`
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#808080`
    pub const GRAY: Self = Self::hex(0x808080);
    /// `#ff0000`
    pub const RED: Self = Self::hex(0xff0000);
    /// `#00ff00`
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `#0000ff`
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// `#ffff00`
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// `#00ffff`
    pub const CYAN: Self = Self::hex(0x00ffff);
    /// `#ff00ff`
    pub const MAGENTA: Self = Self::hex(0xff00ff);
    /// `#ffa500`
    pub const ORANGE: Self = Self::hex(0xffa500);
    /// `#ffd700`
    pub const GOLD: Self = Self::hex(0xffd700);
    /// `#800080`
    pub const PURPLE: Self = Self::hex(0x800080);
    /// `#87ceeb`
    pub const SKY: Self = Self::hex(0x87ceeb);
}

const NAMES: [(&str, Color); 15] = [
    ("transparent", Color::TRANSPARENT),
    ("black", Color::BLACK),
    ("white", Color::WHITE),
    ("gray", Color::GRAY),
    ("grey", Color::GRAY),
    ("red", Color::RED),
    ("green", Color::GREEN),
    ("blue", Color::BLUE),
    ("yellow", Color::YELLOW),
    ("cyan", Color::CYAN),
    ("magenta", Color::MAGENTA),
    ("orange", Color::ORANGE),
    ("gold", Color::GOLD),
    ("purple", Color::PURPLE),
    ("sky", Color::SKY),
];

impl Color {
    /// The constant of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, color)| color)
    }

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// An opaque colour from its hue, saturation and value, each from 0 to 1. The hue goes round:
    /// 0 and 1 are red, a third is green, and two thirds blue.
    ///
    /// ```
    /// # use engine_core::Color;
    /// assert_eq!(Color::hsv(1.0 / 6.0, 1.0, 1.0), Color::YELLOW);
    /// assert_eq!(Color::hsv(-0.5, 1.0, 1.0), Color::CYAN);
    /// ```
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let channel = |offset: f32| {
            let sector = (offset + hue * 6.0).rem_euclid(6.0);
            let lack = saturation * sector.min(4.0 - sector).clamp(0.0, 1.0);
            (value * (1.0 - lack) * 255.0).round() as u8
        };
        Self::rgb(channel(5.0), channel(3.0), channel(1.0))
    }

    /// The same colour with this opacity, from 0 to 1.
    #[must_use]
    #[inline]
    pub fn with_alpha(self, alpha: f32) -> Self {
        Self { a: (alpha * 255.0 + 0.5) as u8, ..self }
    }

    /// The colour `t` of the way to `other`, with `t` from 0 to 1.
    #[must_use]
    #[inline]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let t = t.clamp(0.0, 1.0);
        self.zip(other, |from, to| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * t + 0.5) as u8
        })
    }

    /// `[r, g, b, a]`.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    #[inline]
    fn zip(self, other: Self, mix: impl Fn(u8, u8) -> u8) -> Self {
        let (r, g) = (mix(self.r, other.r), mix(self.g, other.g));
        Self { r, g, b: mix(self.b, other.b), a: mix(self.a, other.a) }
    }
}

/// White, which as a tint changes nothing.
impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

/// Tints one colour by the other.
impl std::ops::Mul for Color {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| ((u16::from(a) * u16::from(b) + 127) / 255) as u8)
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    #[inline]
    fn from(color: Color) -> Self {
        color.to_array()
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a colour.
#[derive(Debug, thiserror::Error)]
#[error(
    "`{0}` is not a colour; write \"#rrggbb\" or \"#rrggbbaa\", in quotes where # starts a comment, \
     or one of: {names}", names = NAMES.map(|(name, _)| name).join(", ")
)]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.trim().trim_start_matches('#');
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
        let nibble = |value: u32, index: u32| ((value >> (4 * index)) & 15) as u8 * 17;
        match (value, digits.len()) {
            (Some(v), 3) => Ok(Self::rgb(nibble(v, 2), nibble(v, 1), nibble(v, 0))),
            (Some(v), 6) => Ok(Self::hex(v)),
            (Some(v), 8) => Ok(v.to_be_bytes().into()),
            _ => Self::named(text.trim()).ok_or_else(|| ParseColorError(text.to_owned())),
        }
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.to_array().serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
        } else {
            <[u8; 4]>::deserialize(deserializer).map(Self::from)
        }
    }
}
