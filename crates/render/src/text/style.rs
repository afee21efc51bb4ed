use engine_core::Color;
use engine_resource::Handle;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Font;

/// Where lines stand in the text's box: the wrap width, or else the widest line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TextAlign {
    /// Where reading starts: left in English, right in Arabic.
    #[default]
    Start,
    /// Where reading ends.
    End,
    /// At the left, in any language.
    Left,
    /// In the middle.
    Center,
    /// At the right, in any language.
    Right,
}

impl TextAlign {
    /// The part of a line's free space that lies to its left.
    pub(super) fn fraction(self, right_to_left: bool) -> f32 {
        match (self, right_to_left) {
            (Self::Left, _) | (Self::Start, false) | (Self::End, true) => 0.0,
            (Self::Center, _) => 0.5,
            _ => 1.0,
        }
    }
}

/// The base direction of a text, which orders its runs when it mixes scripts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextDirection {
    /// That of its first letter.
    #[default]
    Auto,
    /// Left to right.
    LeftToRight,
    /// Right to left.
    RightToLeft,
}

/// How a text looks. It is plain data, so it can be a component or part of a theme.
///
/// Each field has a method of the same name, here and on [`TextDraw`](super::TextDraw).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TextStyle {
    /// The font. With none, or while it loads, the game's default.
    pub font: Handle<Font>,
    /// The height of the em. With none, the game's default.
    pub size: Option<f32>,
    /// The colour of the letters.
    pub color: Color,
    /// Whether it is bold. A font with no bold face is thickened.
    pub bold: bool,
    /// Whether it is italic. A font with no italic face is slanted.
    pub italic: bool,
    /// The distance between baselines, as a multiple of the size.
    pub line_height: f32,
    /// The width at which lines break.
    pub wrap: Option<f32>,
    /// Where lines stand in the box.
    pub align: TextAlign,
    /// The point of the box that lands on the position, in fractions: (0, 0) is the top left.
    pub anchor: Vec2,
    /// The base direction.
    pub direction: TextDirection,
    /// The width and colour of a border around the letters.
    pub outline: Option<(f32, Color)>,
    /// The offset and colour of a shadow.
    pub shadow: Option<(Vec2, Color)>,
    /// Whether tags such as `[b]` are read. Otherwise every character is shown as it is.
    pub markup: bool,
    /// Whether edges are hard, with no grey. With none, they are on a pixel-perfect canvas.
    pub crisp: Option<bool>,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self::new()
    }
}

/// Gives a builder one method for each option. The path leads from `self` to its `TextStyle`.
macro_rules! style_options {
    ($(#[$mark:meta])? $($field:ident)?) => {
        /// The font, which the game has loaded as an asset.
        $(#[$mark])?
        pub const fn font(mut self, font: engine_resource::Handle<$crate::text::Font>) -> Self {
            self$(.$field)?.font = font;
            self
        }

        /// The height of the em, in the units that are being drawn in.
        $(#[$mark])?
        pub const fn size(mut self, size: f32) -> Self {
            self$(.$field)?.size = Some(size);
            self
        }

        /// The colour of the letters; white unless told. Its alpha fades the whole text.
        $(#[$mark])?
        pub const fn color(mut self, color: engine_core::Color) -> Self {
            self$(.$field)?.color = color;
            self
        }

        /// Makes it bold.
        $(#[$mark])?
        pub const fn bold(mut self) -> Self {
            self$(.$field)?.bold = true;
            self
        }

        /// Makes it italic.
        $(#[$mark])?
        pub const fn italic(mut self) -> Self {
            self$(.$field)?.italic = true;
            self
        }

        /// The distance between baselines, as a multiple of the size; 1.3 unless told.
        $(#[$mark])?
        pub const fn line_height(mut self, factor: f32) -> Self {
            self$(.$field)?.line_height = factor;
            self
        }

        /// Breaks lines at this width, which becomes the width of the box.
        $(#[$mark])?
        pub const fn wrap(mut self, width: f32) -> Self {
            self$(.$field)?.wrap = Some(width);
            self
        }

        /// Where lines stand in the box.
        $(#[$mark])?
        pub const fn align(mut self, align: $crate::text::TextAlign) -> Self {
            self$(.$field)?.align = align;
            self
        }

        /// The point of the box that lands on the position, in fractions: (1, 1) is bottom right.
        $(#[$mark])?
        pub const fn anchor(mut self, anchor: glam::Vec2) -> Self {
            self$(.$field)?.anchor = anchor;
            self
        }

        /// Centres every line, and the whole text, on the position.
        $(#[$mark])?
        pub const fn centered(self) -> Self {
            self.anchor(glam::Vec2::splat(0.5)).align($crate::text::TextAlign::Center)
        }

        /// Centres every line below the position.
        $(#[$mark])?
        pub const fn top_center(self) -> Self {
            self.anchor(glam::Vec2::new(0.5, 0.0)).align($crate::text::TextAlign::Center)
        }

        /// Ends every line at the position, and hangs the text below it.
        $(#[$mark])?
        pub const fn top_right(self) -> Self {
            self.anchor(glam::Vec2::X).align($crate::text::TextAlign::Right)
        }

        /// The base direction, where that of the first letter would be wrong.
        $(#[$mark])?
        pub const fn direction(mut self, direction: $crate::text::TextDirection) -> Self {
            self$(.$field)?.direction = direction;
            self
        }

        /// A border around the letters. It takes no room in the layout.
        $(#[$mark])?
        pub const fn outline(mut self, width: f32, color: engine_core::Color) -> Self {
            self$(.$field)?.outline = Some((width, color));
            self
        }

        /// A copy in another colour behind the text.
        $(#[$mark])?
        pub const fn shadow(mut self, offset: glam::Vec2, color: engine_core::Color) -> Self {
            self$(.$field)?.shadow = Some((offset, color));
            self
        }

        /// Reads `[color=#ff8800]..[/color]`, `[b]..[/b]`, `[i]..[/i]` and `[icon=name]`. Pass
        /// what players wrote through [`Escaped`](crate::text::Escaped).
        $(#[$mark])?
        pub const fn markup(mut self) -> Self {
            self$(.$field)?.markup = true;
            self
        }

        /// Hard edges with no grey, or smooth ones, whatever the canvas.
        $(#[$mark])?
        pub const fn crisp(mut self, crisp: bool) -> Self {
            self$(.$field)?.crisp = Some(crisp);
            self
        }
    };
}
pub(super) use style_options;

impl TextStyle {
    /// White text in the game's default font and size.
    pub const fn new() -> Self {
        Self {
            font: Handle::NONE,
            size: None,
            color: Color::WHITE,
            bold: false,
            italic: false,
            line_height: 1.3,
            wrap: None,
            align: TextAlign::Start,
            anchor: Vec2::ZERO,
            direction: TextDirection::Auto,
            outline: None,
            shadow: None,
            markup: false,
            crisp: None,
        }
    }

    style_options!(#[must_use]);
}
