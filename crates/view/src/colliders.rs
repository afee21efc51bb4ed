//! The colliders of a scene, for its shadows and the debug view.

use engine_physics::{ColliderView, PhysicsWorld, Shape};
use engine_spatial::Rect;
use glam::Vec2;

use crate::pass::Pass;

/// Visits each collider and tile of the pass's scene near `area`.
pub(crate) fn each_in(pass: &mut Pass, area: Rect, mut visit: impl FnMut(ColliderView)) {
    pass.world.all_colliders_in(area, |collider| {
        if pass.holds(collider.entity) {
            visit(collider);
        }
    });
}

/// A collider as a polygon in the world.
pub(crate) fn outline<'a>(collider: &ColliderView, points: &'a mut [Vec2; 8]) -> &'a [Vec2] {
    let (shape, at) = (&collider.shape, collider.position);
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
