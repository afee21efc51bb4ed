use engine_core::Rng;

use crate::*;

#[test]
fn bodies_slide_along_a_thousand_tiles_without_snagging() {
    let floor = "#".repeat(1000);
    for (shape, collider) in shapes(10.0).into_iter().enumerate() {
        for (speed, start) in [
            (1.0_f32, 15_978.9),
            (37.0, 10.99),
            (-333.0, 15_000.3),
            (2900.0, 8.0),
            (-9000.0, 15_990.0),
        ] {
            let mut sim = Sim::map(&["", &floor]);
            let body = sim.body(collider.friction(0.0), vec2(start, 11.0), vec2(speed, 0.0));
            for _ in 0..(15_900.0 / speed.abs() / DT).min(330.0) as u32 {
                sim.run(1);
                assert_eq!(*sim.velocity(body), vec2(speed, 0.0), "shape {shape} from {start}");
                assert!((sim.at(body).y - 11.0).abs() < 1e-3);
                let contacts = sim.world.contacts();
                assert!(
                    contacts.iter().all(|contact| contact.normal == Vec2::NEG_Y),
                    "shape {shape}: {contacts:?}"
                );
            }
            assert_eq!((sim.began.len(), sim.ended.len()), (1, 0));
        }
    }
}

#[test]
fn bodies_slide_over_the_joins_of_separate_colliders_and_of_slopes() {
    for collider in shapes(10.0).map(|collider| collider.friction(0.0)) {
        let mut sim = Sim::new();
        for x in 0..40 {
            sim.fixed(Collider::rect(TILE), vec2(x as f32 * 16.0, 13.0));
        }
        let body = sim.body(collider, Vec2::ZERO, vec2(171.0, 0.0));
        sim.run(200);
        assert_near(*sim.velocity(body), (171.0, 0.0));

        let rows: Vec<String> = (0..20).map(|y| "#".repeat(y) + "\\").collect();
        let mut sim = Sim::map(&rows.iter().map(String::as_str).collect::<Vec<_>>());
        let body = sim.body(collider, vec2(16.0, 4.0), Vec2::ZERO);
        sim.run(60);
        assert!(sim.velocity(body).abs_diff_eq(Vec2::splat(450.0), 0.5), "{}", sim.velocity(body));
    }
}

#[test]
fn a_tiny_fast_body_always_stops_at_a_thin_wall_with_one_hit() {
    for collider in shapes(2.0) {
        for offset in 0..60 {
            for wall_kind in [Body::fixed(), Body::kinematic(), Body::dynamic().mass(1e9)] {
                let mut sim = Sim::weightless();
                let wall = sim.fixed(Collider::rect(vec2(1.0, 100.0)), Vec2::ZERO);
                sim.world.insert(wall, wall_kind);
                let body =
                    sim.body(collider, vec2(-1.5 - offset as f32 * 5.77, 3.0), vec2(10_000.0, 0.0));
                sim.run(5);
                assert_near(sim.at(body), (-1.5, 3.0));
                assert_near(*sim.velocity(body), Vec2::ZERO);
                assert_eq!((sim.began.len(), sim.ended.len()), (1, 0));
                assert_eq!(
                    (sim.began[0].normal_for(body), sim.began[0].speed),
                    (Vec2::NEG_X, 10_000.0)
                );
            }
        }
    }
}

#[test]
fn a_stack_of_crates_comes_to_rest() {
    for (gap, top_mass, upwards) in
        [(0.0, 1.0, true), (3.0, 1.0, true), (1.0, 1.0, false), (0.5, 20.0, true)]
    {
        let mut sim = Sim::map(&["######"]);
        let levels: Vec<i32> = if upwards { (0..10).collect() } else { (0..10).rev().collect() };
        let mut crates = Vec::new();
        for level in levels {
            let at = vec2(40.0 + (level % 3) as f32, -8.0 - 16.0 * level as f32);
            let body = sim.body(
                Collider::rect(TILE),
                at - vec2(0.0, gap * (level + 1) as f32),
                Vec2::ZERO,
            );
            sim.world.insert(body, Body::dynamic().mass(if level == 9 { top_mass } else { 1.0 }));
            crates.push((body, at));
        }
        sim.run(240);
        let before: Vec<_> = crates.iter().map(|&(body, _)| sim.at(body)).collect();
        sim.began.clear();
        sim.run(30);
        for (&(body, at), before) in crates.iter().zip(before) {
            assert_near(sim.at(body), at);
            assert_eq!((sim.at(body), *sim.velocity(body)), (before, Vec2::ZERO), "gap {gap}");
        }
        assert_eq!((sim.began.len(), sim.world.contacts().len()), (0, 10));
    }
}

#[test]
fn an_elastic_impact_keeps_momentum_and_energy() {
    let mut sim = Sim::weightless();
    let ball = Collider::circle(4.0).bounce(1.0);
    let light = sim.body(ball, Vec2::ZERO, vec2(3000.0, 0.0));
    let heavy = sim.body(ball, vec2(120.0, 0.0), vec2(-1000.0, 0.0));
    sim.world.insert(heavy, Body::dynamic().mass(3.0));
    sim.run(4);
    assert_near(*sim.velocity(light), (-3000.0, 0.0));
    assert_near(*sim.velocity(heavy), (1000.0, 0.0));
    assert_eq!((sim.began.len(), sim.ended.len()), (1, 1));
}

#[test]
fn a_ball_bounces_lower_each_time_and_settles() {
    let mut sim = Sim::map(&["###"]);
    let ball = sim.body(Collider::circle(4.0).bounce(0.5), vec2(16.0, -204.0), Vec2::ZERO);
    sim.run(45);
    let mut peak = 0.0_f32;
    for _ in 0..200 {
        sim.run(1);
        peak = peak.max(-4.0 - sim.at(ball).y);
    }
    assert!((45.0..51.0).contains(&peak), "{peak}");
    assert_near(sim.at(ball), (16.0, -4.0));
    assert_eq!(*sim.velocity(ball), Vec2::ZERO);
}

#[test]
fn friction_stops_a_crate_and_holds_it_on_a_gentle_slope() {
    let mut sim = Sim::map(&["##########"]);
    let body = sim.body(Collider::rect(TILE), vec2(10.0, -8.0), vec2(270.0, 0.0));
    sim.run(60);
    // v² / 2μg, less half a tick at full speed.
    assert_near(sim.at(body), (10.0 + 67.5 - 2.25, -8.0));

    for (angle, holds) in [(0.4, true), (0.7, false)] {
        let mut sim = Sim::new();
        sim.world.spawn((
            Transform::at(Vec2::ZERO).with_rotation(angle),
            Collider::rect(vec2(900.0, 2.0)),
        ));
        let body = sim.body(Collider::rect(TILE), vec2(0.0, -17.0), Vec2::ZERO);
        sim.run(60);
        assert_eq!(*sim.velocity(body) == Vec2::ZERO, holds);
    }
}

#[test]
fn a_platform_carries_a_crate_and_a_one_way_floor_lets_it_up() {
    let mut sim = Sim::new();
    let lift = sim.moving(Collider::rect(vec2(64.0, 8.0)), vec2(0.0, 12.0), vec2(20.0, -30.0));
    let body = sim.body(Collider::rect(TILE), Vec2::ZERO, vec2(20.0, -30.0));
    sim.run(120);
    assert_near(sim.at(body) - sim.at(lift), (0.0, -12.0));

    let mut sim = Sim::map(&["---"]);
    let body = sim.body(Collider::rect(TILE), vec2(16.0, 40.0), vec2(0.0, -400.0));
    sim.run(90);
    assert_near(sim.at(body), (16.0, -8.0));
}

#[test]
fn a_crate_falls_through_a_shaft_of_its_own_width() {
    let mut sim = Sim::map(&["# #", "# #", "# #", "###"]);
    let body = sim.body(Collider::rect(TILE), vec2(24.0, -20.0), Vec2::ZERO);
    sim.run(30);
    assert_near(sim.at(body), (24.0, 40.0));
}

#[test]
fn a_wild_heap_stays_in_its_box_and_settles_apart() {
    let wall = "#      #";
    let mut sim = Sim::map(&["########", wall, wall, wall, wall, wall, wall, wall, "########"]);
    let mut rng = Rng::new(5);
    let bodies: Vec<_> = (0..30)
        .map(|at| {
            let position = vec2(24.0 + (at % 6) as f32 * 16.0, 24.0 + (at / 6) as f32 * 16.0);
            let velocity = vec2(rng.range(-4000.0..4000.0), rng.range(-4000.0..4000.0));
            sim.body(shapes(rng.range(4.0..14.0))[at % 3].bounce(0.3), position, velocity)
        })
        .collect();
    let inside = engine_spatial::Rect::new(16.0, 16.0, 96.0, 112.0).expand(0.1);
    for _ in 0..300 {
        sim.run(1);
        for &body in &bodies {
            assert!(
                inside.contains_rect(sim.world.get::<Collider>(body).unwrap().bounds(sim.at(body)))
            );
        }
    }
    for body in bodies {
        assert!(sim.velocity(body).length() < 1.0, "{}", sim.velocity(body));
        let shape = sim.world.get::<Collider>(body).unwrap().shape;
        sim.world.overlaps(&shape, sim.at(body), CastFilter::new().ignore(body), |other| {
            panic!("{other:?}")
        });
    }
}

#[test]
fn a_body_needs_neither_a_collider_nor_a_velocity() {
    let mut sim = Sim::new();
    sim.world.set_singleton(Gravity(vec2(60.0, 0.0)));
    let dust = sim.world.spawn((Transform::IDENTITY, Body::dynamic().gravity_scale(2.0)));
    let feather = sim.world.spawn((Transform::IDENTITY, Body::dynamic().damping(20.0)));
    let other = sim.world.spawn((Transform::IDENTITY, Velocity::new(Vec2::X)));
    sim.run(60);
    assert_near(sim.at(dust), (61.0, 0.0));
    assert_near(*sim.velocity(feather), (3.0, 0.0));
    assert_eq!(sim.at(other), Vec2::ZERO);
}

#[test]
fn nonsense_numbers_harm_no_bystander() {
    for bad in [f32::NAN, f32::INFINITY, -1e30, 0.0, -5.0] {
        let mut sim = Sim::map(&["########"]);
        let odd = Vec2::splat(bad);
        let bystander = sim.body(Collider::rect(TILE).layers(2), vec2(100.0, -30.0), Vec2::ZERO);
        for collider in [
            Collider::rect(odd),
            Collider::circle(bad),
            Collider::rect(TILE).friction(bad).bounce(bad),
        ] {
            for (at, velocity) in [(odd, Vec2::ZERO), (vec2(8.0, -8.0), odd)] {
                let body = sim.body(collider.mask(1), at, velocity);
                sim.world.insert(body, Body::dynamic().mass(bad).damping(bad));
                let walker = sim.moving(collider.mask(1), at, velocity);
                let mut character = Character::platformer();
                (character.max_slope, character.step_height, character.corner_nudge) =
                    (bad, bad, bad);
                sim.world.insert(walker, character);
            }
        }
        sim.run(20);
        assert_near(sim.at(bystander), (100.0, -8.0));
    }
}
