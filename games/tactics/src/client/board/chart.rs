//! The grid and its terrain, which are built once for a battle.

use std::f32::consts::TAU;

use engine::glam::Affine2;
use engine::prelude::*;

use super::{HEX, center, follow_view, hexagon};
use crate::client::art::{Art, GREEN, INK};
use crate::rules::{Engagement, Map, Terrain};

pub(in crate::client) struct Chart;

impl Module for Chart {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let (art, map) = (*cx.service::<Art>()?, cx.service::<Engagement>()?.battle().map.clone());
        let set = cx.working_set();
        for cell in Map::cells() {
            set.put(("hex", cell), move |g: &mut Renderer| {
                let corners = hexagon(center(cell), 0.965);
                g.polygon(&corners, INK.with_alpha(0.42));
                g.polygon(&corners, Color::hex(0x8fb4ff).with_alpha(0.17)).outline(1.5);
            });
        }
        for cell in Map::cells().filter(|&cell| map.at(cell) != Terrain::Space) {
            set.put(("terrain", cell), Swatch { art, terrain: map.at(cell), cell });
        }
        set.commit();
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        follow_view(cx);
        Ok(())
    }
}

/// One hex of terrain, on the board or in the manual.
#[derive(Clone, PartialEq)]
pub(in crate::client) struct Swatch {
    art: Art,
    terrain: Terrain,
    cell: IVec2,
}

impl Swatch {
    pub(in crate::client) fn new(cx: &Cx, terrain: Terrain) -> Self {
        Self { art: *cx.stock(), terrain, cell: IVec2::ZERO }
    }
}

impl Drawable for Swatch {
    fn draw(&self, g: &mut Renderer) {
        let at = center(self.cell);
        let rng = &mut Rng::new((self.cell.x * 31 + self.cell.y) as u64);
        match self.terrain {
            Terrain::Space => {}
            Terrain::Asteroid => {
                let aside = rng.direction() * 33.0;
                rock(g, rng, at - aside * 0.12, 40.0);
                rock(g, rng, at + aside, 13.0);
            }
            Terrain::Nebula => {
                g.polygon(&hexagon(at, 0.965), Color::hex(0x7a3fd0).with_alpha(0.24));
                for _ in 0..6 {
                    let color = Color::hex(0x7c48ff).lerp(Color::hex(0xff6ad0), rng.f32().powi(2));
                    let puff = at + rng.direction() * rng.range(24.0..44.0);
                    self.art.light(g, puff, HEX * rng.range(0.9..1.7), color.with_alpha(0.17));
                }
            }
            Terrain::Debris => {
                g.polygon(&hexagon(at, 0.965), Color::hex(0xc89a5c).with_alpha(0.14));
                for index in 0..16 {
                    let way = Vec2::from_angle(index as f32 * 2.4);
                    let place = at + way * (10.0 + 34.0 * (index as f32 / 15.0).sqrt());
                    let (long, wide) =
                        (rng.direction() * rng.range(5.0..11.0), rng.range(0.3..0.7));
                    let shard = [long, long.perp() * wide, -long * 0.8, -long.perp() * 0.3];
                    let color = Color::hex(0x6b5a4c).lerp(Color::hex(0xd0b48c), rng.f32());
                    g.polygon(&shard.map(|corner| place + corner), color);
                }
            }
            Terrain::Gate => {
                self.art.light(g, at, HEX * 2.0, GREEN.with_alpha(0.7));
                g.circle(at, 37.0, GREEN).outline(3.0);
                g.circle(at, 22.0, GREEN.with_alpha(0.4)).outline(2.0);
                for part in 0..6 {
                    let from = part as f32 * TAU / 6.0;
                    g.arc(at, 44.0, from..from + 0.75, 8.0, Color::hex(0xb9c8dc));
                }
            }
        }
    }
}

impl Widget for Swatch {
    fn size(&self) -> Vec2 {
        Vec2::splat(56.0)
    }

    fn draw(&self, g: &mut Renderer, look: &WidgetLook) {
        let scale = Vec2::splat(look.rect.size().min_element() / HEX.y);
        g.scope(|g| {
            g.transform(Affine2::from_scale_angle_translation(scale, 0.0, look.rect.center()));
            g.polygon(&hexagon(Vec2::ZERO, 1.0), Color::hex(0x0d1426));
            Drawable::draw(self, g);
        });
    }
}

/// A faceted stone, lit from the top left.
fn rock(g: &mut Renderer, rng: &mut Rng, at: Vec2, radius: f32) {
    const SIDES: usize = 9;
    let shade = |light: f32| Color::hex(0x23222f).lerp(Color::hex(0x9a918f), light);
    let rim: [Vec2; SIDES] = std::array::from_fn(|index| {
        let angle = (index as f32 + rng.range(-0.3..0.3)) * TAU / SIDES as f32;
        at + Vec2::from_angle(angle) * radius * rng.range(0.82..1.08)
    });
    let top = rim.map(|corner| corner.lerp(at - radius * 0.15, rng.range(0.35..0.55)));
    g.polygon(&rim, shade(0.35));
    for (one, next) in (0..SIDES).map(|index| (index, (index + 1) % SIDES)) {
        let facing = (rim[one].midpoint(rim[next]) - at).normalize_or_zero();
        let light = 0.45 + 0.45 * facing.dot(vec2(-0.6, -0.8)) + rng.range(-0.06..0.06);
        g.polygon(&[rim[one], rim[next], top[next], top[one]], shade(light));
    }
    g.polygon(&top, shade(0.58));
    let crater = at - radius * 0.08 + rng.direction() * radius * 0.17;
    g.circle(crater + radius * 0.03, radius * 0.15, shade(0.75));
    g.circle(crater, radius * 0.15, shade(0.36));
}
