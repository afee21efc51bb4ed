//! Landscapes in flat bands of colour: skies, clouds, mountains, woods, ruins, caves and islands.

use std::f32::consts::TAU;

use engine_core::glam::{UVec2, Vec2, vec2};
use engine_core::{Result, Rng};
use engine_sprite::Image;
use serde::Deserialize;

use crate::palette::Palette;

#[derive(Deserialize)]
pub(crate) struct Scenery {
    shape: Shape,
    /// All but trees, bushes and islands tile sideways.
    size: UVec2,
    ramp: char,
    /// For a tree's trunk, and an island's water and beach.
    second: Option<char>,
    /// How many clouds, peaks, pines, towers or clumps of leaves.
    #[serde(default)]
    count: u32,
    #[serde(default)]
    seed: u64,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "snake_case")]
enum Shape {
    Sky,
    Clouds,
    Mountains,
    Hills,
    Pines,
    Ruins,
    Cavern,
    Tree,
    Bush,
    Island,
}

/// One peak, pine, tower or cloud: where it stands, and two numbers from 0 to 1 that shape it.
struct Feature {
    x: f32,
    tall: f32,
    wide: f32,
}

enum Paint {
    Main(f32),
    Dithered(f32),
    Second(f32),
}

impl Scenery {
    pub(crate) fn render(&self, palette: &Palette) -> Result<Image> {
        let (ramp, second) =
            (palette.ramp(self.ramp)?, palette.ramp(self.second.unwrap_or(self.ramp))?);
        let (size, mut rng) = (self.size.as_vec2(), Rng::new(self.seed));
        let features: Vec<Feature> = (0..self.count)
            .map(|index| Feature {
                x: ((index as f32 + rng.f32() * 0.7) / self.count as f32 * size.x).round(),
                tall: rng.f32(),
                wide: rng.f32(),
            })
            .collect();
        let painter = Painter { size, features, phase: rng.f32() * TAU };
        Ok(Image::from_fn(self.size.x, self.size.y, |x, y| {
            let at = vec2(x as f32, y as f32) + 0.5;
            let paint = match self.shape {
                Shape::Sky => Some(Paint::Dithered(at.y / size.y * 1.15)),
                Shape::Clouds => painter.clouds(at),
                Shape::Mountains => painter.mountains(at),
                Shape::Hills => painter.hills(at),
                Shape::Pines => painter.pines(at),
                Shape::Ruins => painter.ruins(at),
                Shape::Cavern => painter.cavern(at),
                Shape::Tree => painter.tree(at),
                Shape::Bush => painter.leaves(at, size * vec2(0.5, 0.95), size * vec2(0.5, 0.9)),
                Shape::Island => Some(painter.island(at)),
            };
            match paint {
                Some(Paint::Main(brightness)) => ramp.shade(brightness),
                Some(Paint::Dithered(brightness)) => ramp.dithered(brightness, x, y),
                Some(Paint::Second(brightness)) => second.shade(brightness),
                None => [0; 4],
            }
        }))
    }
}

struct Painter {
    size: Vec2,
    features: Vec<Feature>,
    phase: f32,
}

impl Painter {
    /// Each feature, with how far `x` is to its right by the shortest way round.
    fn around(&self, x: f32) -> impl Iterator<Item = (&Feature, f32)> {
        let width = self.size.x;
        let across = move |from: f32| (x - from + width / 2.0).rem_euclid(width) - width / 2.0;
        self.features.iter().map(move |feature| (feature, across(feature.x)))
    }

    /// From -1 to 1, so many times across the picture.
    fn wave(&self, x: f32, times: f32) -> f32 {
        (x / self.size.x * TAU * times + self.phase * times).sin()
    }

    fn clouds(&self, at: Vec2) -> Option<Paint> {
        self.around(at.x).find_map(|(cloud, across)| {
            let scale = 7.0 + cloud.wide * 8.0;
            let base = 26.0 + cloud.tall * (self.size.y - 28.0);
            let puffs = [(-2.1, 0.5), (-1.1, 0.9), (0.1, 1.25), (1.3, 0.8), (2.2, 0.45)];
            let inside = |at: Vec2| {
                let covers = |(x, r): &(f32, f32)| at.distance(vec2(*x, -r * 0.35)) < *r;
                at.y < 0.0 && puffs.iter().any(covers)
            };
            let here = vec2(across, at.y - base) / scale;
            let lit = inside(here + vec2(0.22, 0.3));
            inside(here).then_some(Paint::Main(if lit { 1.0 } else { 0.0 }))
        })
    }

    fn mountains(&self, at: Vec2) -> Option<Paint> {
        let jagged = (self.wave(at.x, 31.0) + self.wave(at.x, 53.0) * 0.6) * 1.1;
        self.around(at.x).find_map(|(peak, across)| {
            let down = at.y - 3.0 - peak.tall * self.size.y * 0.35;
            let crest = ((down * 0.09 + peak.x).sin() * 0.2 + (down * 0.33).sin() * 0.06) * down;
            let snow = at.y < self.size.y * 0.24 + self.wave(at.x, 47.0) * 3.0 + jagged;
            let face = if across < crest { 0.5 } else { 0.3 } + if snow { 0.4 } else { 0.0 };
            let haze = ((at.y / self.size.y - 0.5) * 2.0).max(0.0);
            let paint = if haze > 0.0 {
                Paint::Dithered(face + (0.1 - face) * haze)
            } else {
                Paint::Main(face)
            };
            (down > across.abs() * (0.7 + peak.wide * 0.3) + jagged).then_some(paint)
        })
    }

    fn hills(&self, at: Vec2) -> Option<Paint> {
        let crest = |x: f32| 16.0 + self.wave(x, 2.0) * 9.0 + self.wave(x, 5.0) * 5.0;
        let depth = at.y - crest(at.x);
        let copse = self.around(at.x).any(|(tree, across)| {
            vec2(across, at.y - crest(tree.x) + 1.0).length() < 2.5 + tree.tall * 3.5
        });
        match depth {
            ..0.0 => copse.then_some(Paint::Main(0.4)),
            ..2.0 => Some(Paint::Main(1.0)),
            _ => Some(Paint::Dithered(0.7 - depth / self.size.y * 0.9)),
        }
    }

    fn pines(&self, at: Vec2) -> Option<Paint> {
        let ground = 40.0 + self.wave(at.x, 3.0) * 4.0;
        let pine = self.around(at.x).find_map(|(pine, across)| {
            let down = at.y - 12.0 - self.wave(pine.x, 3.0) * 10.0 - pine.tall * 16.0;
            let reach = down * 0.2 + down % 7.0 * 0.42;
            let lit = across < 1.5 - reach * 0.6;
            (down > 0.0 && across.abs() < reach && at.y < ground + 10.0 + pine.wide * 8.0)
                .then_some(Paint::Main(if lit { 1.0 } else { 0.5 }))
        });
        pine.or((at.y > ground).then_some(Paint::Main(0.0)))
    }

    fn ruins(&self, at: Vec2) -> Option<Paint> {
        let tower = self.around(at.x).find_map(|(tower, across)| {
            let (half, down) = (8.0 + (tower.wide * 6.0).round(), at.y - tower.tall * 34.0);
            let notch = down < 4.0 && (across + half + 2.0) % 7.0 > 4.0;
            let window = down > 14.0 && down % 22.0 > 14.0 && across.abs() < 2.0;
            let reach = half + if down < 9.0 { 2.0 } else { 0.0 };
            (down > 0.0 && across.abs() < reach && !notch && !window)
                .then_some(Paint::Main(if across < 3.0 - reach { 1.0 } else { 0.5 }))
        });
        let down = at.y - 52.0 - (self.wave((at.x / 8.0).floor() * 8.0, 7.0) * 2.0).round() * 2.0;
        let arch = vec2(at.x % 32.0 - 16.0, (at.y - 76.0).min(0.0)).length() < 11.0 && at.y < 100.0;
        tower.or((down > 0.0 && !arch).then_some(Paint::Main(0.0)))
    }

    fn cavern(&self, at: Vec2) -> Option<Paint> {
        let rough = self.wave(at.x, 9.0) * 4.0 + self.wave(at.x, 23.0) * 2.0;
        let edge = at.y.min(self.size.y - at.y) - 16.0 - rough;
        let spike =
            self.around(at.x).find_map(|(spike, across)| {
                let length = if at.y < self.size.y / 2.0 { spike.tall } else { spike.wide };
                let left = (1.0 - edge / (14.0 + length * length * 110.0)).max(0.0);
                let reach = left * left * (5.0 + length * 12.0) + left * (2.0 + (at.y * 0.4).sin());
                (edge > 0.0 && across.abs() < reach)
                    .then_some(Paint::Main(if across < -reach * 0.4 { 1.0 } else { 0.5 }))
            });
        spike.or((edge <= 0.0).then_some(Paint::Dithered(0.5 + edge * 0.04)))
    }

    fn tree(&self, at: Vec2) -> Option<Paint> {
        let height = at.y / self.size.y;
        let across = at.x - self.size.x / 2.0 + (height * 7.0 + self.phase).sin() * 1.2;
        let reach = 3.0 + (height - 0.85).max(0.0) * 22.0;
        let bark = if height < 0.74 { 0.0 } else { 0.5 - across / reach * 0.35 };
        self.leaves(at, self.size * vec2(0.5, 0.36), self.size * vec2(0.5, 0.36))
            .or((height > 0.4 && across.abs() < reach).then_some(Paint::Second(bark)))
    }

    /// Round clumps in a spiral that fills an ellipse, each lit from the top left.
    fn leaves(&self, at: Vec2, centre: Vec2, half: Vec2) -> Option<Paint> {
        let count = self.features.len() as f32;
        self.features.iter().enumerate().find_map(|(index, clump)| {
            let radius = half.min_element() * (0.3 + clump.wide * 0.14);
            let out = Vec2::from_angle(index as f32 * 2.4) * (index as f32 / count).sqrt();
            let here = (at - centre - out * (half - radius)) / radius;
            let ragged = (at.x * 1.3).sin() * (at.y * 1.7).sin() * 0.12;
            let light = 0.5 - here.dot(vec2(0.14, 0.24)) - out.dot(vec2(0.12, 0.26)) + ragged;
            (here.length() + ragged < 1.0).then_some(Paint::Main(light))
        })
    }

    fn island(&self, at: Vec2) -> Paint {
        let height = |at: Vec2| {
            let here = (at / self.size - vec2(0.5, 0.53)) / vec2(0.43, 0.31);
            let turn = here.to_angle() + self.phase;
            let coast = (turn * 3.0).sin() * 0.07 + (turn * 7.0).sin() * 0.05;
            1.0 - here.length() + coast + (turn * 17.0).sin() * 0.02
        };
        let meadow = (at.x * 0.07).sin() + (at.y * 0.15 + (at.x * 0.04).cos() * 3.0).sin();
        let ripple = (at.y as u32).is_multiple_of(9) && (at.x * 0.21 + at.y * at.y).sin() > 0.8;
        match (height(at), height(at - vec2(0.0, 4.0))) {
            (0.1.., _) => Paint::Dithered(0.58 + meadow * 0.08),
            (_, 0.1..) => Paint::Main(0.1),
            (-0.03.., _) => Paint::Second(1.0),
            (-0.06.., _) => Paint::Second(0.7),
            (-0.16.., _) => Paint::Second(0.5),
            (-0.34.., _) => Paint::Second(if ripple { 0.5 } else { 0.3 }),
            _ => Paint::Second(if ripple { 0.3 } else { 0.0 }),
        }
    }
}
