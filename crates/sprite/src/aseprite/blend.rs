//! Aseprite's layer blend modes, by the formulas of W3C Compositing and Blending.

use glam::Vec3;

#[derive(Clone, Copy)]
pub(super) enum BlendMode {
    Normal,
    /// Mixes a channel below with the same channel above.
    Channels(fn(f32, f32) -> f32),
    /// Mixes the colour below with the colour above.
    Colors(fn(Vec3, Vec3) -> Vec3),
}

impl BlendMode {
    pub(super) fn from_code(code: u16) -> Option<Self> {
        use BlendMode::{Channels, Colors, Normal};
        Some(match code {
            0 => Normal,
            1 => Channels(|below, above| below * above),
            2 => Channels(screen),
            3 => Channels(|below, above| hard_light(above, below)),
            4 => Channels(f32::min),
            5 => Channels(f32::max),
            6 => Channels(|below, above| divide(below, 1.0 - above)),
            7 => Channels(|below, above| 1.0 - divide(1.0 - below, above)),
            8 => Channels(hard_light),
            9 => Channels(soft_light),
            10 => Channels(|below, above| (below - above).abs()),
            11 => Channels(|below, above| below + above - 2.0 * below * above),
            12 => Colors(|below, above| with_luma(with_saturation(above, below), below)),
            13 => Colors(|below, above| with_luma(with_saturation(below, above), below)),
            14 => Colors(|below, above| with_luma(above, below)),
            15 => Colors(with_luma),
            16 => Channels(|below, above| (below + above).min(1.0)),
            17 => Channels(|below, above| (below - above).max(0.0)),
            18 => Channels(divide),
            _ => return None,
        })
    }
}

/// The product of two fractions of 255, rounded.
pub(super) fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// Both colours have straight alpha, as has the result.
pub(super) fn blend(below: [u8; 4], above: [u8; 4], opacity: u8, mode: BlendMode) -> [u8; 4] {
    let alpha = multiply(above[3], opacity);
    if alpha == 0 {
        return below;
    }
    let color = mix(below, above, mode);
    let total = i32::from(alpha) + i32::from(below[3]) - i32::from(multiply(below[3], alpha));
    let channel = |index: usize| {
        let (from, to) = (i32::from(below[index]), i32::from(color[index]));
        (from + (to - from) * i32::from(alpha) / total) as u8
    };
    [channel(0), channel(1), channel(2), total as u8]
}

/// The colour above, once the mode has mixed in as much of the one below as is there.
fn mix(below: [u8; 4], above: [u8; 4], mode: BlendMode) -> [u8; 3] {
    let unit = |[r, g, b, _]: [u8; 4]| Vec3::new(r.into(), g.into(), b.into()) / 255.0;
    let mixed = match mode {
        BlendMode::Normal => return [above[0], above[1], above[2]],
        BlendMode::Channels(mix) => {
            Vec3::from([0, 1, 2].map(|index| mix(unit(below)[index], unit(above)[index])))
        }
        BlendMode::Colors(mix) => mix(unit(below), unit(above)),
    };
    let color = unit(above).lerp(mixed, f32::from(below[3]) / 255.0);
    color.to_array().map(|channel| (channel * 255.0).round() as u8)
}

fn screen(below: f32, above: f32) -> f32 {
    below + above - below * above
}

fn divide(dividend: f32, divisor: f32) -> f32 {
    if dividend == 0.0 { 0.0 } else { (dividend / divisor).min(1.0) }
}

fn hard_light(below: f32, above: f32) -> f32 {
    if above <= 0.5 { below * 2.0 * above } else { screen(below, 2.0 * above - 1.0) }
}

fn soft_light(below: f32, above: f32) -> f32 {
    if above <= 0.5 {
        return below - (1.0 - 2.0 * above) * below * (1.0 - below);
    }
    let lifted =
        if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    below + (2.0 * above - 1.0) * (lifted - below)
}

fn luma(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

fn with_luma(color: Vec3, model: Vec3) -> Vec3 {
    let (luma, spread) = (luma(model), color - luma(color));
    // Shrinks the spread around the luma until every channel is within 0 and 1.
    let room = divide(luma, spread.min_element().abs().max(1e-6))
        .min(divide((1.0 - luma).max(0.0), spread.max_element().abs().max(1e-6)));
    spread * room + luma
}

fn with_saturation(color: Vec3, model: Vec3) -> Vec3 {
    let range = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * (range(model) / range(color).max(1e-6))
}
