use engine_spatial::*;
use glam::{IVec2, Vec2, ivec2, vec2};
use proptest::prelude::*;

fn l_shape() -> Polygon {
    Polygon::new([(0., 0.), (2., 0.), (2., 4.), (6., 4.), (6., 6.), (0., 6.)].map(Vec2::from))
}

#[test]
fn rectangles_side_by_side_touch_but_do_not_overlap() {
    let (a, b) = (Rect::new(0.0, 0.0, 4.0, 4.0), Rect::new(4.0, 0.0, 4.0, 4.0));
    assert!(a.touches(b) && !a.overlaps(b) && a.intersection(b).is_none());
    assert!(b.contains(vec2(4.0, 0.0)) && !a.contains(vec2(4.0, 0.0)));
    assert_eq!(a.union(b), Rect::new(0.0, 0.0, 8.0, 4.0));
    assert_eq!(a.expand(1.0).intersection(b), Some(Rect::new(4.0, 0.0, 1.0, 4.0)));
    assert_eq!(a.translate(vec2(-0.5, 0.0)).round_out(), IRect::new(-1, 0, 5, 4));
    assert_eq!(a.closest_point(vec2(9.0, 1.0)), vec2(4.0, 1.0));
}

#[test]
fn integer_rectangles_count_cells_and_do_not_overflow() {
    let rect = IRect::new(-1, 2, 2, 2);
    assert!(rect.cells().eq([ivec2(-1, 2), ivec2(0, 2), ivec2(-1, 3), ivec2(0, 3)]));
    assert!(!rect.overlaps(rect.translate(ivec2(2, 0))));
    assert_eq!(rect.union(IRect::ZERO), rect);
    let all = IRect::from_min_max(IVec2::MIN, IVec2::MAX);
    assert_eq!((all.expand(5), all.width()), (all, i32::MAX));
    assert_eq!(all.area(), u64::from(u32::MAX).pow(2));
}

#[test]
fn segments_cross_overlap_and_have_sides() {
    let line = |a: (f32, f32), b: (f32, f32)| Segment::new(a.into(), b.into());
    let floor = line((0., 0.), (10., 0.));
    assert_eq!(floor.intersection(line((4., -1.), (4., 1.))), Some(vec2(4.0, 0.0)));
    assert_eq!(floor.intersection(line((12., 0.), (6., 0.))), Some(vec2(6.0, 0.0)));
    assert_eq!(floor.intersection(line((11., 0.), (12., 0.))), None);
    assert_eq!(floor.intersection(line((0., 1.), (10., 1.))), None);
    assert_eq!(
        [-1.0, 0.0, 1.0].map(|y| floor.side(vec2(3.0, y))),
        [Side::Left, Side::On, Side::Right]
    );
    assert_eq!(floor.closest_point(vec2(-3.0, 4.0)), Vec2::ZERO);
    assert_eq!(line((1., 1.), (1., 1.)).distance(vec2(4.0, 5.0)), 5.0);
    assert_eq!(floor.clip(Rect::new(2.0, -1.0, 3.0, 2.0)), Some(line((2., 0.), (5., 0.))));
}

#[test]
fn rays_meet_each_shape() {
    let ray = Ray::new(vec2(-10.0, 5.0), vec2(3.0, 0.0));
    assert_eq!(ray.hit_rect(Rect::new(0.0, 0.0, 5.0, 5.0)), Some(10.0));
    assert_eq!(ray.hit_circle(Circle::new(vec2(0.0, 2.0), 5.0)), Some(6.0));
    assert_eq!(ray.hit_circle(Circle::new(vec2(-20.0, 5.0), 5.0)), None);
    assert_eq!(ray.hit_circle(Circle::new(vec2(0.0, 20.0), 5.0)), None);
    assert!((l_shape().hit_by(ray).unwrap() - 10.0).abs() < 1e-4);
    assert_eq!(l_shape().hit_by(ray.with_length(9.0)), None);
}

#[test]
fn circles_cross_in_two_points() {
    let (a, b) = (Circle::new(Vec2::ZERO, 5.0), Circle::new(vec2(8.0, 0.0), 5.0));
    assert_eq!(a.intersections(b), Some([vec2(4.0, -3.0), vec2(4.0, 3.0)]));
    assert_eq!(a.intersections(Circle::new(Vec2::X, 1.0)), None);
    assert!(a.touches(b) && !a.touches_rect(Rect::new(4.0, 4.0, 9.0, 9.0)));
    assert_eq!(a.closest_point(vec2(0.0, 9.0)), vec2(0.0, 5.0));
}

#[test]
fn a_dented_polygon_knows_its_inside() {
    let shape = l_shape();
    assert!(
        shape.contains(vec2(1.0, 4.0)) && !shape.contains(vec2(4.0, 2.0)) && !shape.is_convex()
    );
    assert_eq!(shape.area(), 20.0);
    assert!(shape.centroid().abs_diff_eq(vec2(2.2, 3.8), 1e-5));
    assert_eq!(shape.closest_point(vec2(5.0, 3.0)), Some(vec2(5.0, 4.0)));
    assert!(
        !shape.touches_rect(Rect::new(3.0, 1.0, 2.0, 2.0))
            && shape.touches_rect(shape.bounds().expand(9.0))
    );
    assert!(shape.touches(&Polygon::regular(Vec2::ZERO, 99.0, 5)));
    assert!(!shape.touches_circle(Circle::new(vec2(4.0, 2.0), 1.9)));
    assert_eq!(Polygon::convex_hull(shape.points().iter().copied()).area(), 28.0);
    assert_eq!(shape.convex_pieces(8).unwrap().len(), 2);
    let bow_tie = Polygon::new([(0., 0.), (4., 4.), (4., 0.), (0., 4.)].map(Vec2::from));
    assert_eq!(bow_tie.triangles(), None);
}

#[test]
fn random_points_are_inside_and_even() {
    let mut random = crate::random(1);
    let (circle, shape) = (Circle::new(vec2(3.0, 3.0), 2.0), l_shape());
    let (mut in_core, mut in_foot) = (0, 0);
    for _ in 0..4000 {
        let (a, b) = (circle.random_point(&mut random), shape.random_point(&mut random).unwrap());
        assert!(a.distance(circle.center) < 2.001 && shape.contains(b));
        in_core += i32::from(a.distance(circle.center) < 1.0);
        in_foot += i32::from(b.x > 2.0);
    }
    assert!((in_core - 1000).abs() < 100 && (in_foot - 1600).abs() < 100, "{in_core} {in_foot}");
}

#[test]
fn a_target_as_fast_as_the_shot_is_met_only_when_it_approaches() {
    let meet =
        |velocity| intercept(Vec2::ZERO, 5.0, vec2(10.0, 0.0), velocity).map(|hit| hit.point);
    assert_eq!(meet(vec2(-5.0, 0.0)), Some(vec2(5.0, 0.0)));
    assert_eq!(meet(vec2(-15.0, 0.0)), Some(vec2(2.5, 0.0)));
    assert_eq!([meet(vec2(5.0, 0.0)), meet(vec2(9.0, 0.0)), meet(vec2(0.0, 6.0))], [None; 3]);
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn a_faster_shot_arrives_with_its_target(x in -99_f32..99.0, y in -99_f32..99.0, vx in -6_f32..6.0, vy in -6_f32..6.0) {
        let hit = intercept(Vec2::ONE, 10.0, vec2(x, y), vec2(vx, vy)).unwrap();
        prop_assert!((hit.point.distance(Vec2::ONE) - 10.0 * hit.time).abs() < 1e-2);
    }

    #[test]
    fn convex_pieces_cover_a_polygon_exactly(radii in proptest::collection::vec(5_f32..50.0, 3..24), flip: bool) {
        let mut star = Polygon::regular(Vec2::ZERO, 1.0, radii.len() as u32);
        for (point, radius) in star.points_mut().iter_mut().zip(radii) {
            *point = (*point * radius).round() * vec2(if flip { -1.0 } else { 1.0 }, 1.0);
        }
        let pieces = star.convex_pieces(6).unwrap();
        prop_assert!(pieces.iter().all(|piece| piece.is_convex() && piece.points().len() <= 6));
        prop_assert_eq!(pieces.iter().map(Polygon::area).sum::<f32>(), star.area());
    }
}

#[test]
fn a_circle_leaves_a_rectangle_by_the_shortest_way() {
    let rect = Rect::new(0.0, 0.0, 40.0, 20.0);
    let push = |x, y| Circle::new(vec2(x, y), 10.0).push_out_of(rect);
    assert_eq!(push(20.0, 24.0), Some(vec2(0.0, 6.0)), "from below");
    assert_eq!(push(3.0, 10.0), Some(vec2(-13.0, 0.0)), "with its centre inside");
    assert_eq!(push(20.0, 0.0), Some(vec2(0.0, -10.0)), "with its centre on the edge");
    assert!(push(43.0, -4.0).unwrap().abs_diff_eq(vec2(3.0, -4.0), 1e-5), "at a corner");
    assert_eq!([push(20.0, 30.0), push(48.0, -8.0), push(f32::NAN, 5.0)], [None; 3]);
}
