use engine_core::{Launch, Module, Result, Runtime, Setup};
use engine_ecs::{EcsModule, WorldCx};
use engine_events::{EventsModule, EventsSetup};
use engine_spatial::Rect;
use glam::ivec2;
use serde::Serialize;

use crate::*;

#[test]
fn a_fast_sensor_reports_all_that_it_passes_in_order_and_stops_nothing() {
    let mut sim = Sim::new();
    let targets =
        [90.0, 30.0, 60.0].map(|x| sim.fixed(Collider::circle(2.0).sensor(), vec2(x, 0.0)));
    let bullet = sim.moving(Collider::circle(1.0).sensor(), Vec2::ZERO, vec2(12_000.0, 0.0));
    sim.run(1);
    let met: Vec<_> = sim.began.iter().map(|contact| contact.other(bullet).unwrap()).collect();
    assert_eq!(met, [targets[1], targets[2], targets[0]]);
    assert_near(sim.began[0].point, (28.0, 0.0));
    sim.run(1);
    assert_near(sim.at(bullet), (400.0, 0.0));
    assert_eq!((sim.began.len(), sim.ended.len()), (3, 3));
}

#[test]
fn a_contact_begins_once_and_ends_when_one_side_goes() {
    let mut sim = Sim::new();
    let zone = sim.fixed(Collider::rect(TILE).sensor(), Vec2::ZERO);
    let visitor = sim.fixed(Collider::rect(TILE), vec2(16.0, 0.0));
    sim.run(2);
    assert!(sim.began.is_empty());
    sim.world.insert(visitor, Transform::at(vec2(15.0, 0.0)));
    sim.run(5);
    assert_eq!((sim.began.len(), sim.ended.len(), sim.world.contacts_of(zone).count()), (1, 0, 1));
    sim.world.despawn(visitor);
    sim.run(1);
    assert_eq!(
        sim.ended.iter().map(|contact| contact.other(zone)).collect::<Vec<_>>(),
        [Some(visitor)]
    );
}

#[test]
fn both_masks_must_agree() {
    for (layers, mask, meets) in [(1, 2, true), (4, 2, false), (1, 4, false)] {
        let mut sim = Sim::new();
        sim.fixed(Collider::rect(TILE).layers(2).mask(3), Vec2::ZERO);
        let body =
            sim.body(Collider::rect(TILE).layers(layers).mask(mask), vec2(0.0, -20.0), Vec2::ZERO);
        sim.run(30);
        assert_eq!((sim.at(body).y < 0.0, sim.began.len()), (meets, usize::from(meets)));
    }
}

#[test]
fn a_grid_reports_each_side_and_each_sensor_shape_with_its_cell() {
    let mut grid = GridCollider::from_rows(&["     #", "######"], TILE).unwrap();
    let spikes =
        grid.define([Collider::covering(Rect::new(0.0, 12.0, 16.0, 4.0)).sensor()]).unwrap();
    assert!(grid.set(ivec2(2, 0), spikes) && !grid.set(ivec2(9, 0), spikes));
    let mut sim = Sim::new();
    let map = sim.world.spawn((grid, Transform::at(vec2(100.0, -16.0))));
    let hero = sim.hero(108.0, 0.0);
    sim.walk(hero, 90.0, 60);
    assert!(sim.began.iter().all(|contact| (contact.a, contact.b) == (hero, map)));
    let began: Vec<_> =
        sim.began.iter().map(|contact| (contact.cell.unwrap(), contact.sensor)).collect();
    assert_eq!(began, [(ivec2(0, 1), false), (ivec2(2, 0), true), (ivec2(5, 0), false)]);
    assert_eq!((sim.ended.len(), sim.began[2].speed), (1, 90.0));
}

#[test]
fn a_suspended_body_waits_with_its_contacts() {
    let mut sim = Sim::map(&["########"]);
    let body = sim.body(Collider::rect(TILE), vec2(8.0, -8.0), vec2(200.0, 0.0));
    sim.run(1);
    sim.world.insert(body, Suspended);
    let at = sim.at(body);
    let other = sim.moving(Collider::rect(TILE).sensor(), at - Vec2::Y, Vec2::ZERO);
    sim.run(10);
    assert_eq!((sim.at(body), sim.began.len(), sim.ended.len()), (at, 1, 0));
    sim.world.remove::<Suspended>(body);
    sim.run(1);
    assert!(sim.at(body).x > at.x);
    assert_eq!((sim.began.len(), sim.began[1].other(body)), (2, Some(other)));
}

#[derive(Clone, Serialize)]
struct Bullet;

#[derive(Clone, Serialize)]
struct Enemy;

#[derive(Default)]
struct Level {
    kills: u32,
}

impl Module for Level {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let (world, sensor) = (cx.world_mut(), Collider::circle(4.0).sensor());
        world.spawn((Bullet, Transform::IDENTITY, sensor, Velocity::new(vec2(600.0, 0.0))));
        for y in [-5.0, 5.0] {
            world.spawn((Enemy, Transform::at(vec2(100.0, y)), sensor));
        }
        cx.on(|level, cx, contact: &ContactBegan| {
            if let Some((bullet, enemy)) = contact.between::<Bullet, Enemy>(cx.world()) {
                cx.world_mut().despawn(bullet);
                cx.world_mut().despawn(enemy);
                level.kills += 1;
            }
            Ok(())
        });
        Ok(())
    }
}

fn runtime(launch: Launch) -> Runtime {
    let mut runtime = Runtime::new(launch.headless(true));
    runtime.add(EventsModule::default());
    runtime.add(EcsModule::default());
    runtime.add(PhysicsModule::default());
    runtime.add(Level::default());
    runtime
}

#[test]
fn the_module_fires_events_and_spares_a_frozen_level() {
    let mut runtime = runtime(Launch::new("test"));
    runtime.start().unwrap();
    let level = runtime.cx().find::<Level>().unwrap();
    let run = |runtime: &mut Runtime| {
        (0..30).for_each(|_| runtime.step().unwrap());
        runtime.module::<Level>().unwrap().kills
    };
    runtime.cx_mut().freeze(level);
    assert_eq!(run(&mut runtime), 0);
    runtime.cx().world().colliders_in(Rect::EVERYTHING, |seen| panic!("{seen:?}"));
    let mut still_drawn = 0;
    runtime.cx().world().all_colliders_in(Rect::EVERYTHING, |_| still_drawn += 1);
    assert!(still_drawn >= 2, "{still_drawn}");
    runtime.cx_mut().thaw(level);
    assert_eq!(run(&mut runtime), 1);
    let mut cells = 0;
    runtime.cx().physics().index_cells(|_| cells += 1);
    assert_eq!(cells, 1);
}

#[test]
fn configuration_turns_it_off_and_names_a_bad_value() {
    let mut off = runtime(Launch::new("test").set("physics.enabled", "false"));
    (0..30).for_each(|_| off.step().unwrap());
    assert_eq!(off.module::<Level>().unwrap().kills, 0);
    let error = runtime(Launch::new("test").set("physics.cell_size", "0")).start().unwrap_err();
    assert!(format!("{error:?}").contains("physics.cell_size is 0"), "{error:?}");
}

// `max(-0.0, 0.0)` is one zero in an optimised build, and the other in an unoptimised one.
#[test]
fn a_contact_with_no_closing_speed_has_the_positive_zero() {
    for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        for aside in [way.perp(), -way.perp()] {
            let mut sim = Sim::new();
            sim.fixed(Collider::rect(TILE).sensor(), Vec2::ZERO);
            sim.moving(Collider::rect(TILE).sensor(), aside * 12.0, way * 60.0);
            sim.run(1);
            assert_eq!(sim.began[0].speed.to_bits(), 0, "{way} {aside}");
        }
    }
}
