//! Point lights and their shadows.
//!
//! Each light is the polygon that it can see, textured with a falloff and added into a light map,
//! which then multiplies the picture. No shader is needed, so every back end draws them.

use std::f32::consts::{PI, TAU};

use engine_core::Color;
use engine_spatial::Rect;
use glam::{Affine2, UVec2, Vec2};

use crate::atlas::Region;
use crate::backend::{Primitive, Quad, Vertex};
use crate::paint::{WHITE, premultiply};
use crate::pen::{LIGHT_DEPTH, Pen, Surface};
use crate::placement::Placement;
use crate::recorder::Recorder;
use crate::{Blend, Filter, Renderer};

const FALLOFF_SIDE: u32 = 128;
/// Rays go this far to either side of a corner, in radians, to find what lies behind it.
const GRAZE: f32 = 2e-4;
/// Rays besides those at corners, which round off the light and catch walls that cross.
const EVEN_RAYS: u32 = 32;

struct Light {
    position: Vec2,
    radius: f32,
    color: Color,
}

/// An edge that stops light that comes from its right-hand side: from within a clockwise outline.
#[derive(Clone, Copy)]
struct Wall(Vec2, Vec2);

/// The lights of a scene, and what casts shadows: see [`Draw::lights`](crate::Draw::lights).
pub struct Lights {
    lights: Vec<Light>,
    walls: Vec<Wall>,
    /// Those that matter to one light, relative to it.
    near: Vec<Wall>,
    angles: Vec<f32>,
    falloff: Option<Region>,
}

engine_core::opaque_debug!(Lights);

impl Lights {
    pub(crate) fn new() -> Self {
        Self {
            lights: Vec::with_capacity(1024),
            walls: Vec::with_capacity(16_384),
            near: Vec::with_capacity(2048),
            angles: Vec::with_capacity(8192),
            falloff: None,
        }
    }

    /// A light that is `color` at its position and fades to nothing at `radius`. The colour's alpha
    /// is its strength.
    pub fn point(&mut self, position: Vec2, radius: f32, color: Color) {
        if position.is_finite() && radius.is_finite() && radius > 0.0 {
            self.lights.push(Light { position, radius, color });
        }
    }

    /// A solid that is itself lit, and casts a shadow behind it.
    pub fn block_rect(&mut self, rect: Rect) {
        self.block_polygon(&rect.corners());
    }

    /// As [`Self::block_rect`], for any outline.
    pub fn block_polygon(&mut self, points: &[Vec2]) {
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let area: f32 = edges.clone().map(|(a, b)| (*a - points[0]).perp_dot(*b - points[0])).sum();
        self.walls.extend(edges.map(|(&a, &b)| if area >= 0.0 { Wall(a, b) } else { Wall(b, a) }));
    }

    /// A thin wall, which stops light from both sides.
    pub fn block_line(&mut self, from: Vec2, to: Vec2) {
        self.walls.extend([Wall(from, to), Wall(to, from)]);
    }

    fn draw(&mut self, recorder: &mut Recorder) {
        let falloff = *self.falloff.get_or_insert_with(|| falloff(recorder));
        let visible = recorder.pen().visible_rect();
        let placement = Placement {
            blend: Some(Blend::Add),
            filter: Some(Filter::Linear),
            ..Placement::default()
        };
        let ink = recorder.begin(Primitive::Triangles, Some(falloff.texture), placement);
        for &Light { position, radius, color } in &self.lights {
            let reach = Rect::from_center(position, Vec2::splat(radius * 2.0));
            if !reach.overlaps(visible) {
                continue;
            }
            let walls =
                self.walls.iter().filter(|wall| Rect::from_corners(wall.0, wall.1).touches(reach));
            self.near.clear();
            self.near.extend(
                walls
                    .map(|wall| Wall(wall.0 - position, wall.1 - position))
                    .filter(|it| it.0.perp_dot(it.1) > 0.0),
            );
            // The chords between even rays must stay outside the circle.
            let limit = radius / (PI / EVEN_RAYS as f32).cos();
            self.angles.clear();
            self.angles.extend((0..EVEN_RAYS).map(|ray| ray as f32 * TAU / EVEN_RAYS as f32 - PI));
            for end in self.near.iter().filter_map(|wall| wall.within(limit)).flatten() {
                self.angles.extend([end.to_angle() - GRAZE, end.to_angle() + GRAZE]);
            }
            self.angles.sort_unstable_by(f32::total_cmp);
            self.angles.dedup();

            let rim = self.angles.iter().map(|&angle| {
                let ray = Vec2::from_angle(angle);
                ray * self
                    .near
                    .iter()
                    .filter_map(|wall| wall.distance_along(ray))
                    .fold(limit, f32::min)
            });
            let color = ink.of(color);
            let vertices = [Vec2::ZERO].into_iter().chain(rim).map(|offset| Vertex {
                position: position + offset,
                texel: (offset / radius + 1.0) * (FALLOFF_SIDE as f32 / 2.0),
                source: falloff.source,
                color,
            });
            let rays = self.angles.len() as u32;
            recorder
                .triangles(vertices, (0..rays).flat_map(|ray| [0, ray + 1, (ray + 1) % rays + 1]));
        }
    }
}

impl Wall {
    /// The ends of the part that is within `radius` of the origin.
    fn within(self, radius: f32) -> Option<[Vec2; 2]> {
        let (along, length) = (self.1 - self.0).normalize_and_length();
        let nearest = -self.0.dot(along);
        let half_chord = (radius * radius - self.0.perp_dot(along).powi(2)).sqrt();
        let (from, to) = (nearest - half_chord, nearest + half_chord);
        (from < length && to > 0.0).then(|| {
            [
                if from > 0.0 { self.0 + along * from } else { self.0 },
                if to < length { self.0 + along * to } else { self.1 },
            ]
        })
    }

    fn distance_along(self, ray: Vec2) -> Option<f32> {
        let crosses = self.0.perp_dot(ray) >= 0.0 && ray.perp_dot(self.1) >= 0.0;
        crosses.then(|| self.0.perp_dot(self.1) / ray.perp_dot(self.1 - self.0))
    }
}

fn falloff(recorder: &mut Recorder) -> Region {
    let size = UVec2::splat(FALLOFF_SIDE);
    let texture = recorder.textures.create(size);
    let mut row = [[0; 4]; FALLOFF_SIDE as usize];
    for y in 0..FALLOFF_SIDE {
        for (x, texel) in row.iter_mut().enumerate() {
            let offset = (Vec2::new(x as f32, y as f32) + 0.5) / (FALLOFF_SIDE as f32 / 2.0) - 1.0;
            *texel = [((1.0 - offset.length_squared()).max(0.0).powi(2) * 255.0 + 0.5) as u8; 4];
        }
        recorder.textures.write(texture, UVec2::new(0, y), size.with_y(1), row.as_flattened());
    }
    Region::whole(texture, size)
}

impl Renderer {
    pub(crate) fn light(&mut self, ambient: Color, describe: impl FnOnce(&mut Lights)) {
        if self.recorder.spoils_cache() {
            return;
        }
        self.lights.lights.clear();
        self.lights.walls.clear();
        describe(&mut self.lights);

        let outer = *self.recorder.pen();
        let map = self.screen.scratch(&mut self.recorder, outer.surface.size);
        let mut pen = Pen::new(outer.surface, outer.filter);
        (pen.view, pen.clip) = (outer.to_pixels(), outer.scissor());
        let pass = self.open_pass(map, pen);
        self.lights.draw(&mut self.recorder);
        self.close_pass(pass, Some(premultiply(Color { a: 255, ..ambient })));

        *self.recorder.pen_mut() = Pen {
            view: Affine2::IDENTITY,
            clip: outer.scissor(),
            layer: outer.layer,
            depth: LIGHT_DEPTH,
            blend: Blend::Multiply,
            overlay: outer.overlay,
            ..Pen::new(Surface::pixels(outer.surface.size), Filter::Nearest)
        };
        self.recorder.begin(Primitive::Quads, Some(map.texture), Placement::default());
        let (x_axis, y_axis) = (map.size() * Vec2::X, map.size() * Vec2::Y);
        self.recorder.quad(Quad {
            origin: Vec2::ZERO,
            x_axis,
            y_axis,
            source: map.source,
            color: WHITE,
        });
        *self.recorder.pen_mut() = outer;
    }
}
