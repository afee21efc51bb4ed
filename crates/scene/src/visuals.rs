//! Components that say how an entity looks.

use engine_core::Color;
use engine_resource::Handle;
use engine_sprite::{Image, SpriteSheet};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Label;

/// An image, or a frame of a sheet. An `Animation` on the same entity chooses the frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sprite {
    /// Drawn where there is no sheet.
    pub image: Handle<Image>,
    /// The sheet.
    pub sheet: Handle<SpriteSheet>,
    /// The sheet's frame, where there is no animation.
    pub frame: u32,
    /// From the entity to the picture's pivot. It is mirrored with the picture.
    pub offset: Vec2,
    /// Stretches the picture to this size.
    pub size: Option<Vec2>,
    /// Multiplies its colours.
    pub tint: Color,
    /// Mirrors it from left to right.
    pub flip_x: bool,
    /// Mirrors it from top to bottom.
    pub flip_y: bool,
    /// Higher layers are drawn over lower ones.
    pub layer: i32,
    /// Within its layer, is drawn over what is further up: for games seen from above.
    pub sort_y: bool,
    /// Adds its light to what is behind it.
    pub additive: bool,
    /// Whether it is drawn.
    pub visible: bool,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            image: Handle::NONE,
            sheet: Handle::NONE,
            frame: 0,
            offset: Vec2::ZERO,
            size: None,
            tint: Color::WHITE,
            flip_x: false,
            flip_y: false,
            layer: 0,
            sort_y: false,
            additive: false,
            visible: true,
        }
    }
}

impl Sprite {
    /// A whole image.
    pub fn image(image: Handle<Image>) -> Self {
        Self { image, ..Self::default() }
    }

    /// A sheet.
    pub fn sheet(sheet: Handle<SpriteSheet>) -> Self {
        Self { sheet, ..Self::default() }
    }

    /// Sets [`layer`](field@Self::layer).
    #[must_use]
    pub const fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Sets [`tint`](field@Self::tint).
    #[must_use]
    pub const fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

/// A plain rectangle, centred on the entity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Panel {
    /// Its width and height. With none, it fills the view.
    pub size: Option<Vec2>,
    /// Its colour.
    pub color: Color,
    /// The colour of a one-pixel border.
    pub border: Option<Color>,
    /// The radius of its corners.
    pub radius: f32,
    /// Higher layers are drawn over lower ones.
    pub layer: i32,
}

impl Default for Panel {
    fn default() -> Self {
        Self { size: None, color: Color::WHITE, border: None, radius: 0.0, layer: 0 }
    }
}

impl Panel {
    /// Of this size and colour.
    pub fn new(size: Vec2, color: Color) -> Self {
        Self { size: Some(size), color, ..Self::default() }
    }
}

/// An image that repeats across the view and lags behind the camera.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Backdrop {
    /// The image. Its top left is at the entity while the view's top left is at the origin.
    pub image: Handle<Image>,
    /// How far it moves with the world: 0 sticks to the screen and 1 to the ground.
    pub parallax: Vec2,
    /// Its own speed, as of clouds.
    pub drift: Vec2,
    /// Whether it also repeats downward.
    pub repeat_y: bool,
    /// Multiplies its colours.
    pub tint: Color,
    /// -200 unless set, which is behind a map.
    pub layer: i32,
}

impl Default for Backdrop {
    fn default() -> Self {
        Self {
            image: Handle::NONE,
            parallax: Vec2::ZERO,
            drift: Vec2::ZERO,
            repeat_y: false,
            tint: Color::WHITE,
            layer: -200,
        }
    }
}

/// Words. On an entity with a [`Menu`](crate::Menu), it is the style of the items instead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Text {
    /// A key of the game's translations, or else the words themselves.
    pub text: Label,
    /// Shown in place of `{0}`. Changing it allocates nothing.
    pub value: i64,
    /// The path of a font; the game's default unless set.
    pub font: Option<Label>,
    /// The height of the em; the game's default unless set.
    pub size: Option<f32>,
    /// The colour of the letters.
    pub color: Color,
    /// Whether it is bold.
    pub bold: bool,
    /// The point of its box that lands on the entity, in fractions; the centre unless set. Lines
    /// are aligned to the same side.
    pub anchor: Vec2,
    /// The width at which lines break.
    pub wrap: Option<f32>,
    /// The colour of a one-pixel border around the letters.
    pub outline: Option<Color>,
    /// The colour of a shadow, one pixel below.
    pub shadow: Option<Color>,
    /// Higher layers are drawn over lower ones.
    pub layer: i32,
    /// Whether it is drawn.
    pub visible: bool,
}

impl Default for Text {
    fn default() -> Self {
        Self::new("")
    }
}

impl Text {
    /// White and centred.
    pub fn new(text: impl Into<Label>) -> Self {
        Self {
            text: text.into(),
            value: 0,
            font: None,
            size: None,
            color: Color::WHITE,
            bold: false,
            anchor: Vec2::splat(0.5),
            wrap: None,
            outline: None,
            shadow: None,
            layer: 0,
            visible: true,
        }
    }
}

/// A round light, which shows in a scene that has [`Lighting`](crate::Lighting).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Light {
    /// How far it reaches, times the entity's scale.
    pub radius: f32,
    /// Its colour.
    pub color: Color,
    /// The share of its radius by which it wavers.
    pub flicker: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self { radius: 64.0, color: Color::WHITE, flicker: 0.0 }
    }
}

/// Places an entity on the screen, whatever the camera does, and over its scene's world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OnScreen;
