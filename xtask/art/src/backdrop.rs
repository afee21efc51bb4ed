//! Pictures that are computed from noise: clouds, planets, ridges, stars and explosions.

use engine_core::glam::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use engine_core::{Result, Rng, digest};
use engine_sprite::Image;
use serde::Deserialize;

use crate::palette::{Palette, threshold};

const CLEAR: [u8; 4] = [0; 4];

#[derive(Deserialize)]
pub(crate) struct Backdrop {
    shape: Shape,
    /// Of one frame. Clouds, ridges and stars tile sideways.
    size: UVec2,
    ramp: char,
    #[serde(default)]
    seed: u64,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "snake_case")]
enum Shape {
    Clouds,
    Planet,
    Ridge,
    /// A soft dot, for additive light.
    Glow,
    Stars(u32),
    /// So many frames.
    Explosion(u32),
}

impl Backdrop {
    pub(crate) fn render(&self, palette: &Palette) -> Result<Image> {
        let ramp = palette.ramp(self.ramp)?;
        let frames = if let Shape::Explosion(frames) = self.shape { frames } else { 1 };
        let mut image = Image::from_fn(self.size.x * frames, self.size.y, |x, y| {
            let at = (uvec2(x % self.size.x, y).as_vec2() + 0.5) / self.size.as_vec2();
            let centred = at * 2.0 - 1.0;
            let brightness = match self.shape {
                Shape::Clouds => Some((self.fractal(at * vec2(3.0, 2.6), 3) - 0.3) * 1.9),
                Shape::Planet => self.planet(centred),
                Shape::Ridge => self.ridge(at),
                Shape::Explosion(_) => {
                    self.blast(centred, (x / self.size.x) as f32 / frames as f32, threshold(x, y))
                }
                Shape::Stars(_) => None,
                Shape::Glow => {
                    let [r, g, b, _] = ramp.shade(1.0);
                    return [r, g, b, ((1.0 - centred.length()).max(0.0).powi(2) * 255.0) as u8];
                }
            };
            brightness.map_or(CLEAR, |brightness| ramp.dithered(brightness, x, y))
        });
        if let Shape::Stars(count) = self.shape {
            let mut rng = Rng::new(self.seed);
            for _ in 0..count {
                let (x, y) = (rng.range(1..self.size.x - 1), rng.range(1..self.size.y - 1));
                let brightness = rng.f32().powi(2);
                image.set_pixel(x, y, ramp.shade(brightness));
                for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                    if brightness > 0.88 {
                        image.set_pixel(x, y, ramp.shade(0.0));
                    }
                }
            }
        }
        Ok(image)
    }

    fn planet(&self, at: Vec2) -> Option<f32> {
        let normal: Vec3 = at.extend((1.0 - at.length_squared()).sqrt());
        let bands =
            self.fractal(vec2(at.x * 0.9, (at.y + at.x * 0.3) * 5.0 - normal.z * 1.5) + 9.0, 64);
        let lit = normal.dot(vec3(-0.66, -0.5, 0.56)).max(0.0);
        (at.length() < 1.0).then_some(lit * (0.2 + bands * 1.15))
    }

    fn ridge(&self, at: Vec2) -> Option<f32> {
        let top = 1.3 - self.fractal(vec2(at.x * 9.0, 0.5), 9) * 1.6;
        let rock = |at: Vec2| self.fractal(at * vec2(24.0, 3.0), 24);
        let relief = (rock(at) - rock(at - vec2(0.003, 0.03))) * 2.5;
        let depth = at.y - top.max(0.02);
        (depth > 0.0).then_some(if depth < 0.035 { 0.95 } else { 0.66 - depth * 0.9 + relief })
    }

    fn blast(&self, at: Vec2, age: f32, threshold: f32) -> Option<f32> {
        let billow = self.fractal(at * 2.6 * (1.0 - age * 0.35) + 8.0, 64);
        let reach = at.length() / (0.4 + age.sqrt() * 0.6) + (billow - 0.5) * 0.9;
        let hollow = (age - 0.35) * 1.7 + (threshold - 0.5) * 0.12;
        (reach < 0.9 && reach > hollow && at.length() < 1.0)
            .then_some(1.35 - reach * 0.6 - age * 1.15 + (0.5 - billow) * 0.6)
    }

    /// Five octaves of value noise, from 0 to 1, repeating every `period` in x.
    fn fractal(&self, at: Vec2, period: i32) -> f32 {
        let octave = |level: i32| {
            let at = at * (1 << level) as f32;
            let (cell, t) = (at.floor().as_ivec2(), at - at.floor());
            let t = t * t * (3.0 - 2.0 * t);
            let corner = |x: i32, y: i32| {
                let place = ((cell.x + x).rem_euclid(period << level), cell.y + y);
                Rng::new(digest(&(self.seed, level, place))).f32()
            };
            let row = |y: i32| corner(0, y) + (corner(1, y) - corner(0, y)) * t.x;
            (row(0) + (row(1) - row(0)) * t.y) / (2 << level) as f32
        };
        (0..5).map(octave).sum()
    }
}
