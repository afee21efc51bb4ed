//! An icon for a game that has none yet.

use engine::core::{Color, Rng, digest, glam::vec2};
use engine::sprite::Image;

const SIDE: u32 = 256;
const COLORS: [u32; 6] = [0xfeae34, 0x2ce8f5, 0xf6757a, 0x63c74d, 0xc59bff, 0x5fa8ff];

/// A small mirrored creature on a rounded tile, the same for the same name.
pub(crate) fn emblem(name: &str) -> Image {
    let mut rng = Rng::new(digest(name));
    let ink = Color::hex(COLORS[rng.u32() as usize % COLORS.len()]);
    // Seven rows of four cells, from the middle outwards; the head and its eyes are always there.
    let mut rows = [(); 7].map(|()| rng.u32() & 0b1111);
    (rows[1], rows[2], rows[3]) = (rows[1] | 0b111, rows[2] & 0b1000 | 0b101, rows[3] | 0b111);
    Image::from_fn(SIDE, SIDE, |x, y| {
        let from_middle = vec2(x as f32, y as f32) + 0.5 - SIDE as f32 / 2.0;
        let cell = (from_middle / 24.0).round();
        let row = rows.get((cell.y + 3.0) as usize).filter(|_| cell.y >= -3.0);
        let is_inked = row.is_some_and(|row| row >> cell.x.abs() as u32 & 1 == 1);
        let ground = Color::hex(0x2e2a4a).lerp(Color::hex(0x181425), y as f32 / SIDE as f32);
        let inside = 52.0 - (from_middle.abs() - 72.0).max(vec2(0.0, 0.0)).length();
        if is_inked { ink } else { ground.with_alpha(inside.clamp(0.0, 1.0)) }
    })
}
