use engine_core::codec::{from_yaml_strict, to_yaml};
use engine_spatial::IRect;

use crate::*;

#[test]
fn components_read_from_yaml_with_defaults_and_write_back() {
    let read = |text: &str| from_yaml_strict::<Collider>(text.as_bytes(), "crate.yaml");
    assert_eq!(
        read("{shape: {box: [12, 14]}, sensor: true}").unwrap(),
        Collider::rect(HERO).sensor()
    );
    for collider in shapes(8.0) {
        assert_eq!(read(&to_yaml(&collider).unwrap()).unwrap(), collider);
    }
    let dented =
        read("shape: {polygon: [[0, 0], [8, 0], [2, 2], [0, 8]]}").unwrap_err().to_string();
    assert!(dented.contains("crate.yaml") && dented.contains("must be convex"), "{dented}");
    assert_eq!(from_yaml_strict::<Body>(b"mass: 3", "a").unwrap(), Body::dynamic().mass(3.0));
    assert_eq!(
        from_yaml_strict::<Character>(b"top_down: true", "a").unwrap(),
        Character::top_down()
    );
}

#[test]
fn unusable_shapes_and_grids_are_refused() {
    let points = |all: &[(f32, f32)]| all.iter().copied().map(Vec2::from).collect::<Vec<_>>();
    assert_eq!(Shape::polygon(&[Vec2::ZERO; 9]), Err(PhysicsError::CornerCount(9)));
    assert_eq!(
        Shape::polygon(&points(&[(0., 0.), (1., 1.), (2., 2.)])),
        Err(PhysicsError::NotConvex)
    );
    let closed =
        Shape::polygon(&points(&[(0., 0.), (0., 4.), (4., 0.), (2., 0.), (0., 0.)])).unwrap();
    assert!(matches!(closed, Shape::Polygon(polygon) if polygon.points().len() == 3));
    assert_eq!(
        Shape::convex_pieces(&points(&[(0., 0.), (8., 0.), (2., 2.), (0., 8.)])).unwrap().len(),
        2
    );
    let bow_tie = points(&[(0., 0.), (4., 4.), (4., 0.), (0., 4.)]);
    assert_eq!(Shape::convex_pieces(&bow_tie), Err(PhysicsError::TangledOutline));
    assert!(GridCollider::new(IRect::new(0, 0, 99_999, 99_999), TILE).is_err());
    assert!(GridCollider::new(IRect::new(0, 0, 1, 1), vec2(16.0, f32::NAN)).is_err());
}
