//! Collision for a shooter: sensors, layers and contact events, with nothing solid. A turret leads
//! its targets, and its shots are swept, so they hit however fast they fly.
use engine::prelude::*;
use engine::serde::Serialize;
use engine::spatial::intercept;

const TURRET: Vec2 = vec2(960.0, 1000.0);
const FIELD: Rect = Rect::new(-100.0, -100.0, 2120.0, 1280.0);
const SHOT_SPEED: f32 = 2400.0;
const SHOTS: u32 = 1;
const DRONES: u32 = 1 << 1;

#[derive(Clone, Serialize)]
struct Shot;

#[derive(Clone, Serialize)]
struct Drone;

#[derive(Default)]
struct Range {
    hits: u32,
}

impl Module for Range {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|range, cx, contact: &ContactBegan| {
            if let Some((shot, drone)) = contact.between::<Shot, Drone>(cx.world()) {
                cx.world_mut().despawn(shot);
                cx.world_mut().despawn(drone);
                range.hits += 1;
            }
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let (tick, height) = (cx.tick(), cx.rng("drones").range(120.0..700.0));
        let world = cx.world_mut();
        if tick.is_multiple_of(12) {
            let body = Collider::circle(20.0).sensor().layers(DRONES).mask(SHOTS);
            let velocity = Velocity::new(vec2(height, 0.0));
            world.spawn((Drone, Transform::at(vec2(-40.0, height)), velocity, body));
        }
        let target = world
            .read::<(&Transform, &Velocity, With<Drone>)>()
            .find(|(at, ..)| at.position.x > 700.0);
        let aim = target
            .and_then(|(at, speed, ())| intercept(TURRET, SHOT_SPEED, at.position, speed.linear));
        if let Some(aim) = aim.filter(|_| tick.is_multiple_of(10)) {
            let body = Collider::circle(5.0).sensor().layers(SHOTS).mask(DRONES);
            let velocity = Velocity::new((aim.point - TURRET) / aim.time);
            world.spawn((Shot, Transform::at(TURRET), velocity, body));
        }
        world.retain::<&Transform>(|at| FIELD.contains(at.position));
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x181425));
        g.circle(TURRET, 40.0, Color::GOLD);
        for (at, ()) in cx.world().read::<(&Transform, With<Drone>)>() {
            g.circle(at.position, 20.0, Color::SKY);
        }
        for (at, speed, ()) in cx.world().read::<(&Transform, &Velocity, With<Shot>)>() {
            g.line(at.position - speed.linear / 60.0, at.position, 8.0, Color::GOLD);
        }
        g.text(format_args!("Hits: {}", self.hits), vec2(40.0, 30.0)).size(44.0);
    }

    fn state(&self, state: &mut StateHash) {
        state.add("hits", &self.hits);
    }
}

fn main() -> Result {
    App::new("Sensors").run(Range::default())
}
