//! Spinning bodies and joints on a tile map: a wrecking ball, a tower and a cart, which the arrow
//! keys drive. Run it with `--features rigid`.

#[cfg(feature = "rigid")]
mod yard {
    use engine::prelude::*;

    const FLOOR: f32 = 160.0;
    const HOOK: Vec2 = vec2(190.0, 20.0);
    const LEVEL: [&str; 3] =
        [r"#\                /#", r"##\              /##", r"####################"];

    struct Yard;

    impl Module for Yard {
        fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
            let world = cx.world_mut();
            let at = |x: f32, y: f32| Transform::at(vec2(x, y));
            world.spawn((
                at(0.0, FLOOR - 32.0),
                GridCollider::from_rows(&LEVEL, Vec2::splat(16.0))?,
            ));
            for cell in IRect::new(0, 0, 2, 7).cells() {
                let place = vec2(205.0, FLOOR - 5.0) + cell.as_vec2() * vec2(11.0, -10.0);
                world.spawn((
                    Transform::at(place),
                    Collider::rect(Vec2::splat(10.0)),
                    RigidBody::new(),
                ));
            }

            let ball =
                world.spawn((at(80.0, 20.0), Collider::circle(10.0), RigidBody::new().mass(12.0)));
            world.spawn((Joint::to_world(JointKind::Rope(110.0), (ball, Vec2::ZERO), HOOK),));

            let frame = Collider::rect(vec2(34.0, 6.0));
            let cart = world.spawn((at(90.0, FLOOR - 10.0), frame, RigidBody::new().mass(4.0)));
            for x in [-13.0, 13.0] {
                let tyre = Collider::circle(6.0).friction(3.0);
                let wheel = world.spawn((at(90.0 + x, FLOOR - 6.0), tyre, RigidBody::new()));
                world.spawn((Joint::new(
                    JointKind::Hinge,
                    (wheel, Vec2::ZERO),
                    (cart, vec2(x, 4.0)),
                ),));
            }
            Ok(())
        }

        fn fixed_update(&mut self, cx: &mut Cx) -> Result {
            let spin = cx.input().direction().x * 18.0;
            for joint in
                cx.world_mut().query::<&mut Joint>().filter(|joint| joint.kind == JointKind::Hinge)
            {
                *joint = joint.motor(spin, 8000.0);
            }
            Ok(())
        }

        fn draw(&self, cx: &Cx, g: &mut Canvas) {
            let world = cx.world();
            g.clear(Color::hex(0x181425));
            for rope in world.iter::<Joint>().filter(|joint| joint.b.is_none()) {
                if let Some(ball) = world.get::<Transform>(rope.a) {
                    g.line(HOOK, ball.position, 1.0, Color::GRAY);
                }
            }
            world.colliders_in(g.visible_rect(), |collider| {
                let color = Color::hex(if collider.cell.is_some() { 0x3a4466 } else { 0xbe6a3f });
                g.scope(|g| {
                    g.translate(collider.position);
                    match (collider.shape, world.get::<Transform>(collider.entity)) {
                        (Shape::Circle(radius), Some(at)) => {
                            g.circle(Vec2::ZERO, radius, Color::SKY);
                            g.line(Vec2::ZERO, at.forward() * radius, 1.0, Color::BLACK);
                        }
                        (Shape::Polygon(polygon), _) => drop(g.polygon(polygon.points(), color)),
                        (shape, _) => drop(g.rect(shape.bounds(), color)),
                    }
                });
            });
        }
    }

    pub(super) fn main() -> Result {
        App::new("Rigid bodies").set("render.width", 320).set("render.height", 176).run(Yard)
    }
}

fn main() -> engine::prelude::Result {
    #[cfg(feature = "rigid")]
    return yard::main();
    #[cfg(not(feature = "rigid"))]
    Err(engine::prelude::Error::msg("this example needs `--features rigid`"))
}
