//! A game's colours: for each letter, a ramp from dark to light.

use std::collections::BTreeMap;

use engine_core::{Color, Error, Result};

pub(crate) struct Palette(pub(crate) BTreeMap<String, Vec<Color>>);

impl Palette {
    pub(crate) fn ramp(&self, letter: char) -> Result<Ramp<'_>> {
        let colors = self.0.get(&letter.to_string()).filter(|colors| !colors.is_empty());
        colors
            .map(|colors| Ramp(colors))
            .ok_or_else(|| Error::msg(format!("the palette has no `{letter}`")))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ramp<'a>(&'a [Color]);

impl Ramp<'_> {
    /// The colour for a brightness from 0 to 1.
    pub(crate) fn shade(self, brightness: f32) -> [u8; 4] {
        self.0[((brightness * self.0.len() as f32) as usize).min(self.0.len() - 1)].to_array()
    }

    /// The same, with ordered dithering between neighbouring colours.
    pub(crate) fn dithered(self, brightness: f32, x: u32, y: u32) -> [u8; 4] {
        self.shade(brightness + (threshold(x, y) - 0.5) * 0.6 / self.0.len() as f32)
    }
}

/// A 4x4 Bayer matrix, from 0 to 1.
pub(crate) fn threshold(x: u32, y: u32) -> f32 {
    let cell = |x: u32, y: u32| ((x ^ y) & 1) * 2 + (y & 1);
    ((cell(x, y) * 4 + cell(x / 2, y / 2)) as f32 + 0.5) / 16.0
}
