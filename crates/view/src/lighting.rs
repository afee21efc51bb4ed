//! Lights and their shadows.

use engine_core::Canvas;
use engine_physics::{BodyKind, PhysicsWorld, Shape};
use engine_render::Draw;
use engine_scene::{Light, Lighting};
use engine_spatial::Rect;
use glam::Vec2;

use crate::pass::{Pass, Placed};

pub(crate) fn draw(pass: &mut Pass, lighting: Lighting, g: &mut Canvas) {
    g.set_layer(pass.layer(lighting.layer));
    g.lights(lighting.ambient, |lights| {
        let (world, mut lit) = (pass.world, Rect::NOTHING);
        for (placed, light) in world.read::<(Placed, &Light)>() {
            let Some(place) = pass.place(placed) else { continue };
            let time = pass.time + f64::from(placed.0.index()) * 1.7;
            let waver = ((time * 11.0).sin() * 0.6 + (time * 23.0).sin() * 0.4) as f32;
            let radius =
                light.radius * place.scale.abs().max_element() * (1.0 + light.flicker * waver);
            let reach = Rect::from_center(place.position, Vec2::splat(radius * 2.0));
            if reach.overlaps(pass.visible) {
                lights.point(place.position, radius, light.color);
                lit = lit.union(reach);
            }
        }
        if !lighting.shadows || lit.is_empty() {
            return;
        }
        world.colliders_in(lit, |it| {
            let blocks = it.kind == BodyKind::Static && !(it.sensor || it.one_way || it.ladder);
            if blocks && pass.holds(it.entity) {
                let mut points = [Vec2::ZERO; 8];
                lights.block_polygon(outline(&it.shape, it.position, &mut points));
            }
        });
    });
}

/// A shape as a polygon in the world.
pub(crate) fn outline<'a>(shape: &Shape, at: Vec2, points: &'a mut [Vec2; 8]) -> &'a [Vec2] {
    let (corners, round);
    let local: &[Vec2] = match shape {
        Shape::Polygon(polygon) => polygon.points(),
        Shape::Circle(radius) => {
            let turn = |step: usize| step as f32 * std::f32::consts::FRAC_PI_4;
            round = std::array::from_fn::<_, 8, _>(|step| Vec2::from_angle(turn(step)) * *radius);
            &round
        }
        _ => {
            corners = shape.bounds().corners();
            &corners
        }
    };
    points.iter_mut().zip(local).for_each(|(point, local)| *point = at + *local);
    &points[..local.len().min(8)]
}
