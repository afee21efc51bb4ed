//! Colliders and index cells, made visible.

use engine_core::{Canvas, Color};
use engine_physics::{BodyKind, Physics, Shape};
use engine_render::Draw;
use glam::Vec2;

use crate::{
    colliders::{self, outline},
    pass::Pass,
};

pub(crate) fn draw(pass: &mut Pass, g: &mut Canvas) {
    let (width, visible) = (1.0 / g.pixel_scale(), pass.visible);
    let mut has_colliders = false;
    colliders::each_in(pass, visible, |it| {
        has_colliders = true;
        let color = match it.kind {
            _ if it.sensor => Color::YELLOW,
            _ if it.one_way || it.ladder => Color::ORANGE,
            BodyKind::Static => Color::GREEN,
            BodyKind::Kinematic => Color::CYAN,
            _ => Color::MAGENTA,
        };
        let mut points = [Vec2::ZERO; 8];
        match it.shape {
            Shape::Circle(radius) => g.circle(it.position, radius, color).outline(width),
            _ => g.polygon(outline(&it, &mut points), color).outline(width),
        };
    });
    if let Some(physics) = pass.cx.try_service::<Physics>().filter(|_| has_colliders) {
        physics.index_cells(|cell| {
            if cell.overlaps(visible) {
                g.rect(cell, Color::SKY.with_alpha(0.4)).outline(width);
            }
        });
    }
}
