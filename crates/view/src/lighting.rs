//! Lights and their shadows.

use engine_core::Canvas;
use engine_physics::BodyKind;
use engine_render::Draw;
use engine_scene::{Light, Lighting};
use engine_spatial::Rect;
use glam::Vec2;

use crate::{
    colliders,
    pass::{Pass, Placed},
};

pub(crate) fn draw(pass: &mut Pass, lighting: Lighting, g: &mut Canvas) {
    g.set_layer(pass.layer(lighting.layer));
    g.lights(lighting.ambient, |lights| {
        let (world, mut lit) = (pass.world, Rect::NOTHING);
        for (placed, light) in world.read::<(Placed, &Light)>() {
            if !pass.may_show(placed.1, light.radius.abs() * (1.0 + light.flicker.abs())) {
                continue;
            }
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
        colliders::each_in(pass, lit, |it| {
            if it.kind == BodyKind::Static && !(it.sensor || it.one_way || it.ladder) {
                lights.block_polygon(colliders::outline(&it, &mut [Vec2::ZERO; 8]));
            }
        });
    });
}
