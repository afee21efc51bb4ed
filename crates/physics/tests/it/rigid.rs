use engine_ecs::Snapshot;
use engine_spatial::IRect;

use crate::*;

impl Sim {
    fn rigid(&mut self, collider: Collider, at: Vec2, velocity: Vec2) -> Entity {
        self.world.spawn((Transform::at(at), collider, Velocity::new(velocity), RigidBody::new()))
    }

    fn angle(&self, entity: Entity) -> f32 {
        self.world.get::<Transform>(entity).unwrap().rotation
    }
}

#[track_caller]
fn assert_about(actual: Vec2, expected: impl Into<Vec2>) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, 0.5), "{actual} is not about {expected}");
}

#[test]
fn a_plank_topples_onto_the_tiles_and_falls_when_they_go() {
    let mut sim = Sim::map(&["########"]);
    let leaning = Transform::at(vec2(40.0, -20.0)).with_rotation(0.4);
    let plank = sim.world.spawn((leaning, Collider::rect(vec2(4.0, 32.0)), RigidBody::new()));
    sim.run(150);
    assert_about(vec2(sim.angle(plank) * 10.0, sim.at(plank).y), (15.7, -2.0));
    let contact = sim.world.contacts_of(plank).next().unwrap();
    assert!(contact.cell.is_some() && !contact.sensor && contact.normal_for(plank).y < -0.99);
    assert_eq!(sim.began.len(), sim.ended.len() + 1);
    sim.world
        .query::<&mut GridCollider>()
        .for_each(|grid| grid.fill(IRect::new(0, 0, 8, 1), TileShape::EMPTY));
    sim.run(30);
    assert!(sim.at(plank).y > 50.0 && sim.world.contacts().is_empty());
}

#[test]
fn rigid_bodies_slide_over_tile_joins_and_stop_at_thin_walls() {
    for collider in shapes(10.0) {
        let mut sim = Sim::map(&[&"#".repeat(60)]);
        let body = sim.rigid(collider.friction(0.0), vec2(8.0, -5.0), vec2(400.0, 0.0));
        sim.run(120);
        assert_about(*sim.velocity(body), (400.0, 0.0));
        assert_about(sim.at(body), (808.0, -5.0));
    }
    for collider in shapes(2.0) {
        for offset in 0..20 {
            let mut sim = Sim::weightless();
            sim.fixed(Collider::rect(vec2(1.0, 100.0)), Vec2::ZERO);
            let body =
                sim.rigid(collider, vec2(-1.6 - offset as f32 * 16.68, 0.0), vec2(10_000.0, 0.0));
            sim.run(10);
            assert!(sim.at(body).x < 0.0 && !sim.began.is_empty(), "{offset}: {}", sim.at(body));
        }
    }
}

#[test]
fn one_way_floors_sensors_and_masks_apply_to_them() {
    let mut sim = Sim::map(&["---"]);
    let zone = sim.fixed(Collider::rect(TILE).sensor(), vec2(24.0, -40.0));
    sim.fixed(Collider::rect(TILE).layers(2), vec2(24.0, -20.0));
    let ball = sim.rigid(Collider::circle(4.0).mask(1), vec2(24.0, 40.0), vec2(0.0, -450.0));
    sim.run(90);
    assert_about(sim.at(ball), (24.0, -4.0));
    let met: Vec<_> = sim
        .began
        .iter()
        .map(|contact| (contact.other(ball) == Some(zone), contact.sensor))
        .collect();
    assert_eq!(met, [(true, true), (true, true), (false, false)]);
}

#[test]
fn each_kind_of_joint_holds() {
    let spring = JointKind::Spring { length: 20.0, stiffness: 90.0, damping: 10.0 };
    let cases = [
        (JointKind::Hinge, vec2(-20.0, 0.0), vec2(0.0, 20.0)),
        (JointKind::Weld, vec2(-20.0, 0.0), vec2(20.0, 0.0)),
        (JointKind::Slider(Vec2::Y), vec2(-20.0, 0.0), vec2(20.0, 15.0)),
        (JointKind::Rope(40.0), Vec2::ZERO, vec2(0.0, 40.0)),
        (spring, Vec2::ZERO, vec2(0.0, 30.0)),
    ];
    for (kind, anchor, end) in cases {
        let mut sim = Sim::new();
        let body = sim.rigid(Collider::circle(8.0), vec2(20.0, 0.0), Vec2::ZERO);
        sim.world.insert(body, RigidBody::new().damping(4.0, 0.0));
        let joint = Joint::to_world(kind, (body, anchor), Vec2::ZERO);
        let joint = sim.world.spawn((if let JointKind::Slider(_) = kind {
            joint.limits(0.0, 15.0)
        } else {
            joint
        },));
        sim.run(240);
        assert_about(sim.at(body), end);
        sim.world.despawn(joint);
        sim.run(30);
        assert!(sim.at(body).y > end.y + 30.0);
    }
}

#[test]
fn motors_drive_a_cart_and_can_be_reversed() {
    let mut sim = Sim::map(&[&"#".repeat(40)]);
    let cart = sim.rigid(Collider::rect(vec2(40.0, 6.0)), vec2(100.0, -8.0), Vec2::ZERO);
    for x in [-16.0, 16.0] {
        let wheel = sim.rigid(Collider::circle(8.0), vec2(100.0 + x, -8.0), Vec2::ZERO);
        let axle = Joint::new(JointKind::Hinge, (wheel, Vec2::ZERO), (cart, vec2(x, 0.0)));
        sim.world.insert(wheel, axle);
    }
    for spin in [10.0, -5.0] {
        sim.world.query::<&mut Joint>().for_each(|axle| *axle = axle.motor(spin, 5e3));
        sim.run(60);
        let start = sim.at(cart).x;
        for tick in 1..=60 {
            sim.run(1);
            assert_about(sim.at(cart), (start + spin * 8.0 * DT * tick as f32, -8.0));
        }
    }
}

#[test]
fn a_character_pushes_one_and_stands_on_it() {
    let mut sim = Sim::map(&["############"]);
    let body = sim.rigid(Collider::rect(vec2(24.0, 12.0)), vec2(40.0, -6.0), Vec2::ZERO);
    let hero = sim.hero(10.0, 0.0);
    sim.walk(hero, 90.0, 90);
    assert!(sim.at(body).x > 80.0 && sim.at(hero).x < sim.at(body).x - 17.0, "{}", sim.at(body));
    sim.walk(hero, 0.0, 20);
    sim.world.insert(hero, Transform::at(sim.at(body) - vec2(0.0, 40.0)));
    sim.run(40);
    assert_eq!(sim.character(hero).floor().unwrap().entity, body);
    assert_about(sim.feet(hero), (sim.at(body).x, -12.0));
}

#[test]
fn a_snapshot_holds_their_whole_state() {
    let mut sim = Sim::map(&["#      #", "#\\    /#", "########"]);
    let bodies: Vec<_> = (0..15)
        .map(|at| {
            sim.rigid(
                shapes(11.0)[at % 3],
                vec2(30.0 + (at * 37 % 60) as f32, -13.0 * at as f32),
                Vec2::ZERO,
            )
        })
        .collect();
    sim.world.spawn((Joint::new(
        JointKind::Rope(45.0),
        (bodies[0], Vec2::X),
        (bodies[1], Vec2::Y),
    ),));
    for lead_in in [0, 7, 25] {
        sim.run(lead_in);
        let mut snapshot = Snapshot::new();
        sim.world.save(&mut snapshot);
        let hashes = [0, 1].map(|_| {
            sim.run(50);
            let hash = sim.world.hash();
            sim.world.restore(&snapshot);
            hash
        });
        assert_eq!(hashes[0], hashes[1]);
    }
}

#[test]
fn a_wrecking_ball_knocks_a_standing_tower_over() {
    let mut sim = Sim::map(&[&"#".repeat(40)]);
    let blocks: Vec<_> = IRect::new(0, 0, 2, 7)
        .cells()
        .map(|cell| {
            let place = vec2(205.0, -5.0) + cell.as_vec2() * vec2(11.0, -10.0);
            sim.rigid(Collider::rect(Vec2::splat(10.0)), place, Vec2::ZERO)
        })
        .collect();
    sim.run(60);
    assert_about(sim.at(blocks[13]), (216.0, -65.0));
    let ball = sim.rigid(Collider::circle(10.0), vec2(80.0, -140.0), Vec2::ZERO);
    sim.world.insert(ball, RigidBody::new().mass(12.0));
    sim.world.spawn((Joint::to_world(
        JointKind::Rope(110.0),
        (ball, Vec2::ZERO),
        vec2(190.0, -140.0),
    ),));
    sim.run(150);
    assert!(blocks.iter().all(|&block| (-40.0..-4.5).contains(&sim.at(block).y)));
}

#[test]
fn a_bullet_hits_another_rigid_body() {
    let mut sim = Sim::weightless();
    let target = sim.rigid(Collider::rect(vec2(1.0, 40.0)), Vec2::ZERO, Vec2::ZERO);
    let bullet = sim.rigid(Collider::circle(1.0), vec2(-250.0, 0.0), vec2(10_000.0, 0.0));
    sim.world.insert(bullet, RigidBody::new().bullet());
    sim.run(5);
    let (speed, lead) = (sim.velocity(target).x, sim.at(target).x - sim.at(bullet).x);
    assert!(speed > 4000.0 && lead > 0.0, "{speed} {lead}");
}
