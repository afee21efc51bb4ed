//! The colliders of a scene. Physics' own queries leave out frozen ones, which are still drawn.

use engine_ecs::{Entity, Transform, Velocity};
use engine_physics::{Body, BodyKind, Character, Collider, GridCollider, Shape};
use engine_spatial::Rect;
use glam::{IVec2, Vec2};

use crate::pass::Pass;

/// Visits each collider near `area`, tiles too, with the place of its entity or cell.
pub(crate) fn each_in(
    pass: &mut Pass,
    area: Rect,
    mut visit: impl FnMut(Collider, Vec2, BodyKind),
) {
    let world = pass.world;
    for (entity, &(mut collider), place) in world.read::<(Entity, &Collider, &Transform)>() {
        let kind = match world.get::<Body>(entity) {
            _ if world.has::<Character>(entity) => BodyKind::Dynamic,
            Some(body) => body.kind,
            None if world.has::<Velocity>(entity) => BodyKind::Kinematic,
            None => BodyKind::Static,
        };
        if place.rotation != 0.0 && kind != BodyKind::Dynamic {
            collider.shape = collider.shape.rotated(place.rotation);
            collider.offset = place.forward().rotate(collider.offset);
        }
        if collider.bounds(place.position).overlaps(area) && pass.holds(entity) {
            visit(collider, place.position, kind);
        }
    }
    for (entity, grid, place) in world.read::<(Entity, &GridCollider, Option<&Transform>)>() {
        if !pass.holds(entity) {
            continue;
        }
        let origin = place.map_or(Vec2::ZERO, |place| place.position);
        let cell_at = |point: Vec2| ((point - origin) / grid.cell_size()).floor().as_ivec2();
        let first = cell_at(area.min).max(grid.cells().min);
        let last = cell_at(area.max).min(grid.cells().max);
        for cell in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
        {
            let corner = origin + cell.as_vec2() * grid.cell_size();
            grid.colliders(grid.get(cell))
                .iter()
                .for_each(|&it| visit(it, corner, BodyKind::Static));
        }
    }
}

/// A collider as a polygon in the world.
pub(crate) fn outline<'a>(collider: &Collider, at: Vec2, points: &'a mut [Vec2; 8]) -> &'a [Vec2] {
    let (shape, at) = (&collider.shape, at + collider.offset);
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
