use engine_core::Rng;
use engine_spatial::{Circle, Polygon, Ray, Rect};
use glam::ivec2;

use crate::*;

const ALL: CastFilter = CastFilter::new();

#[test]
fn a_ray_meets_the_first_thing_that_its_filter_sees() {
    let mut sim = Sim::map(&["            #"]);
    let zone = sim.fixed(Collider::rect(TILE).sensor(), vec2(30.0, 8.0));
    let ball = sim.fixed(Collider::circle(5.0).layers(2), vec2(60.0, 11.0));
    let ray = Ray::new(vec2(-1000.0, 8.0), Vec2::X);
    let hit = sim.world.cast_ray(ray, ALL).unwrap();
    assert_eq!((hit.entity, hit.cell), (ball, None));
    assert_near(hit.point, (56.0, 8.0));
    assert_near(hit.normal, (-0.8, -0.6));
    assert_eq!(sim.world.cast_ray(ray, ALL.sensors()).unwrap().entity, zone);
    for filter in [ALL.mask(1), ALL.ignore(ball)] {
        let hit = sim.world.cast_ray(ray, filter).unwrap();
        assert_eq!((hit.cell, hit.normal, hit.distance), (Some(ivec2(12, 0)), Vec2::NEG_X, 1192.0));
    }
    assert_eq!(sim.world.cast_ray(ray.with_length(1000.0), ALL), None);
    assert_eq!(sim.world.cast_ray(Ray::new(vec2(60.0, 11.0), Vec2::Y), ALL).unwrap().distance, 0.0);
}

#[test]
fn a_shape_cast_grazes_the_floor_and_lands_on_one_way_tiles_from_above() {
    let sim = Sim::map(&["--   ", "    #", "#####"]);
    let shape = Shape::Box(Vec2::splat(8.0));
    let cast = |from: Vec2, motion: Vec2| {
        sim.world.cast_shape(&shape, from, motion, ALL).map(|hit| hit.point)
    };
    assert_near(cast(vec2(8.0, 28.0), vec2(100.0, 0.0)).unwrap(), (60.0, 28.0));
    assert_near(cast(vec2(8.0, -50.0), vec2(0.0, 100.0)).unwrap(), (8.0, -4.0));
    assert_eq!(cast(vec2(8.0, 28.0), vec2(0.0, -100.0)), None);
    let mut cells = Vec::new();
    sim.world.overlaps(&shape, vec2(62.0, 28.0), ALL, |view| cells.push(view.cell.unwrap()));
    assert_eq!(cells, [ivec2(4, 1)]);
}

#[test]
fn rays_agree_with_plain_geometry_with_and_without_the_index() {
    let (mut sim, mut rng) = (Sim::new(), Rng::new(2));
    let area = Rect::new(-200.0, -200.0, 400.0, 400.0);
    for at in 0..60 {
        let place =
            Transform::at(area.random_point(|| rng.f32())).with_rotation(rng.range(0.0..3.0));
        sim.world.spawn((place, shapes(rng.range(5.0..40.0))[at % 3]));
    }
    let mut views = Vec::new();
    sim.world.colliders_in(Rect::EVERYTHING, |view| views.push(view));
    let caster = sim.physics.caster(&sim.world);
    for _ in 0..200 {
        let ray = Ray::between(area.random_point(|| rng.f32()), area.random_point(|| rng.f32()));
        let distances = views.iter().filter_map(|view| match view.shape {
            Shape::Circle(radius) => ray.hit_circle(Circle::new(view.position, radius)),
            Shape::Polygon(polygon) => {
                Polygon::new(polygon.points().iter().map(|&p| p + view.position)).hit_by(ray)
            }
            _ => unreachable!("a turned box is a polygon"),
        });
        let hit = sim.world.cast_ray(ray, ALL);
        let expected = distances.min_by(f32::total_cmp).unwrap_or(-1.0);
        assert!(
            (hit.map_or(-1.0, |hit| hit.distance) - expected).abs() < 0.01,
            "{hit:?} {expected}"
        );
        assert_eq!(caster.cast_ray(ray, ALL), hit);
    }
}

#[test]
fn polygons_overlap_and_sweep_as_plain_geometry_says() {
    let mut rng = Rng::new(3);
    let outline = |rng: &mut Rng| loop {
        let hull = Polygon::convex_hull(
            (0..6).map(|_| vec2(rng.range(-2..3) as f32, rng.range(-2..3) as f32) * 4.0),
        );
        if hull.area() > 0.0 {
            return hull;
        }
    };
    for _ in 0..300 {
        let (mover, obstacle) = (outline(&mut rng), outline(&mut rng));
        let mut sim = Sim::new();
        sim.fixed(Collider::polygon(obstacle.points()).unwrap(), Vec2::ZERO);
        let touches =
            |at: Vec2| Polygon::new(mover.points().iter().map(|&p| p + at)).touches(&obstacle);
        let from = Vec2::from_angle(rng.range(0.0..6.3)) * 30.0;
        let motion = -2.0 * from + vec2(rng.range(-20.0..20.0), 0.0);
        match sim.world.cast_shape(&Shape::polygon(mover.points()).unwrap(), from, motion, ALL) {
            Some(hit) => {
                let deeper = hit.point + motion * (0.05 / -motion.dot(hit.normal));
                assert!(!touches(hit.point + hit.normal * 0.01));
                assert!((0..=10).any(|step| touches(hit.point.lerp(deeper, step as f32 / 10.0))));
            }
            None => {
                let is_deep = |at: Vec2| {
                    Rect::ZERO.expand(0.1).corners().iter().all(|&corner| touches(at + corner))
                };
                assert!(!(0..40).any(|step| is_deep(from + motion * (step as f32 / 40.0))));
            }
        }
    }
}
