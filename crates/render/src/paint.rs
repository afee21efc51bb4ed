//! How a draw's colour is made and meets the picture.

use engine_core::Color;
use serde::{Deserialize, Serialize};

use crate::backend::Composite;

/// How what is drawn combines with what is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, as far as it is opaque.
    #[default]
    Alpha,
    /// Brightens it: fire, sparks, glow. Shares draw calls with `Alpha`.
    Add,
    /// Darkens it: shade, stains.
    Multiply,
}

impl Blend {
    pub(crate) fn composite(self) -> Composite {
        if self == Self::Multiply { Composite::Multiply } else { Composite::Over }
    }
}

/// How an image is sampled when its pixels do not match the screen's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Filter {
    /// Smoothly.
    #[default]
    Linear,
    /// With hard pixels.
    Nearest,
}

pub(crate) const WHITE: [u8; 4] = [255; 4];
pub(crate) const BLACK: [u8; 4] = [0, 0, 0, 255];

/// `a * b / 255`, rounded to nearest.
#[inline(always)]
pub(crate) fn scale(a: u8, b: u8) -> u8 {
    let product = a as u32 * b as u32 + 128;
    ((product + (product >> 8)) >> 8) as u8
}

#[inline(always)]
pub(crate) fn modulate(a: [u8; 4], b: [u8; 4]) -> [u8; 4] {
    [scale(a[0], b[0]), scale(a[1], b[1]), scale(a[2], b[2]), scale(a[3], b[3])]
}

#[inline(always)]
pub(crate) fn premultiply(Color { r, g, b, a }: Color) -> [u8; 4] {
    if a == 255 { [r, g, b, a] } else { [scale(r, a), scale(g, a), scale(b, a), a] }
}

pub(crate) fn unpremultiply(pixels: &mut [u8]) {
    for pixel in pixels.as_chunks_mut::<4>().0 {
        let alpha = u32::from(pixel[3]);
        if alpha != 255 && alpha != 0 {
            for channel in &mut pixel[..3] {
                *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
            }
        }
    }
}

/// The colour with its alpha multiplied by `opacity`.
#[inline]
pub(crate) fn faded(color: Color, opacity: f32) -> Color {
    Color { a: (f32::from(color.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8, ..color }
}
