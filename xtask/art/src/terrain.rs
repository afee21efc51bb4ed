//! Ground tiles for a side view, 16 pixels square, in four rows of eight.
//!
//! Tiles 0 to 15 are blocks, whose number adds up the sides that face the air: top 1, right 2,
//! bottom 4, left 8. Then come the six [`SLOPES`], the six tiles below them, and four more fills.

use engine_core::glam::{IVec2, Vec2, ivec2, vec2};
use engine_core::{Result, Rng, digest};
use engine_sprite::Image;
use serde::Deserialize;

use crate::palette::Palette;

const SIDE: f32 = 16.0;
/// Where the surface meets the left and the right edge, from the top.
const SLOPES: [[f32; 2]; 6] =
    [[16.0, 0.0], [0.0, 16.0], [16.0, 8.0], [8.0, 0.0], [0.0, 8.0], [8.0, 16.0]];

#[derive(Deserialize)]
pub(crate) struct Terrain {
    pattern: Pattern,
    /// The ramps of the ground and of what grows on it, of five colours each.
    ground: char,
    turf: char,
    /// In pixels.
    turf_depth: f32,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "snake_case")]
enum Pattern {
    Earth,
    Bricks,
    Cobbles,
}

impl Terrain {
    pub(crate) fn render(&self, palette: &Palette) -> Result<Image> {
        let (ground, turf) = (palette.ramp(self.ground)?, palette.ramp(self.turf)?);
        Ok(Image::from_fn(128, 64, |x, y| {
            let (tile, pixel) = ((y / 16 * 8 + x / 16) as usize, ivec2(x as i32, y as i32) % 16);
            let (below_top, inside) = depths(tile, pixel.as_vec2() + 0.5);
            let fringe = [0.0, 1.0, 2.0, 1.0, 0.0, 0.0, 1.0, 0.0, -1.0, 0.0, 2.0, 2.0, 1.0, 0.0];
            let soil = below_top - self.turf_depth - fringe.get(pixel.x as usize).unwrap_or(&-1.0);
            match (below_top.min(inside), soil) {
                (..0.0, _) => [0; 4],
                (..1.0, ..0.0) => turf.shade(0.0),
                (_, ..0.0) if below_top < 2.0 => turf.shade(1.0),
                (_, ..-1.5) => turf.shade(0.7),
                (_, ..0.0) => turf.shade(0.4),
                (..1.0, _) | (_, ..1.5) => ground.shade(0.0),
                (depth, _) => {
                    ground.shade(self.grain(tile, pixel) + if depth < 3.0 { 0.2 } else { 0.0 })
                }
            }
        }))
    }

    /// The pattern's brightness. Tiles differ only where that does not show at their joins.
    fn grain(&self, tile: usize, pixel: IVec2) -> f32 {
        let chance = |salt: i32| Rng::new(digest(&(tile as u32, salt))).f32();
        let at = pixel.as_vec2() + 0.5;
        match self.pattern {
            Pattern::Earth => {
                let place = |salt: i32| (vec2(chance(salt), chance(salt + 1)) * 8.0 + 4.0).round();
                let stone = (at - place(0)) / vec2(1.6 + chance(2) * 2.4, 1.4 + chance(2) * 1.2);
                let speck = |salt: i32| (at - place(salt) * 1.7 + 6.0).abs().cmplt(vec2(1.0, 0.5));
                match stone.length() {
                    ..1.0 if tile != 0 => 0.72 - stone.y * 0.25,
                    ..1.5 if tile != 0 && stone.y > 0.6 => 0.3,
                    _ if speck(3).all() || speck(5).all() => 0.3,
                    _ => 0.5,
                }
            }
            Pattern::Bricks => {
                let (row, brick) =
                    (pixel.y / 8, ivec2(pixel.x + pixel.y / 8 * 8, pixel.y) % ivec2(16, 8));
                let crack = chance(1) > 0.6 && row == 0 && pixel.x == 5 + pixel.y / 2;
                match (brick.x, brick.y) {
                    (15, _) | (_, 7) => 0.3,
                    _ if crack => 0.3,
                    (1..=11, 0) | (0, 0..=2) => 0.7,
                    _ => 0.5,
                }
            }
            Pattern::Cobbles => {
                let own = vec2(7.0, 7.0) + vec2(chance(0), chance(1)) * 2.0;
                let mut stones = [vec2(1.0, 2.0), vec2(14.0, 11.0), vec2(6.0, 15.0), own]
                    .map(|stone| (at - stone + 24.0) % SIDE - 8.0);
                stones.sort_by(|a, b| a.length().total_cmp(&b.length()));
                match stones[1].length() - stones[0].length() {
                    ..1.1 => 0.3,
                    ..2.6 if stones[0].dot(vec2(0.5, 1.0)) < -1.5 => 0.7,
                    _ => 0.5,
                }
            }
        }
    }
}

/// How far a point of a tile is below its surface, and inside its other open sides.
fn depths(tile: usize, at: Vec2) -> (f32, f32) {
    let below = |[left, right]: [f32; 2]| at.y - left - (right - left) * at.x / SIDE;
    match tile {
        0..16 => {
            let open = |side: usize, depth: f32| if tile & side != 0 { depth } else { f32::MAX };
            let (top, bottom) = (open(1, at.y), open(4, SIDE - at.y));
            let sides = open(2, SIDE - at.x).min(open(8, at.x));
            let corner = (4.0 - vec2(sides, top.min(bottom))).max(Vec2::ZERO);
            let rounded = if corner.min_element() > 0.0 { 4.0 - corner.length() } else { f32::MAX };
            (top, sides.min(bottom).min(rounded))
        }
        16..22 => (below(SLOPES[tile - 16]), f32::MAX),
        22..28 => (below(SLOPES[tile - 22]) + SIDE, f32::MAX),
        _ => (f32::MAX, f32::MAX),
    }
}
