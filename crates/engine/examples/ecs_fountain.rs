//! Things that are born and die by the thousand: queries, deferred commands, and a capacity
//! declared up front so that no frame allocates. The arrow keys blow wind.
use engine::prelude::*;
use engine::serde::Serialize;

const SPOUT: Vec2 = vec2(960.0, 940.0);
const GRAVITY: Vec2 = vec2(0.0, 900.0);

/// Ticks left to live.
#[derive(Clone, Serialize)]
struct Life(u32);

/// A marker: it holds nothing, and queries select by it.
#[derive(Clone, Serialize)]
struct Splash;

struct Fountain;

impl Module for Fountain {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.world_mut().reserve::<(Transform, Velocity, Life, Splash)>(4000);
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        for _ in 0..12 {
            let rng = cx.rng("fountain");
            let speed = vec2((rng.f32() - rng.f32()) * 260.0, -900.0 - rng.f32() * 300.0);
            cx.world_mut().spawn((Transform::at(SPOUT), Velocity::new(speed), Life(300)));
        }

        let (dt, force) = (cx.dt(), GRAVITY + cx.input().direction() * 400.0);
        let world = cx.world_mut();
        world.query::<(&mut Transform, &mut Velocity)>().for_each(|(at, speed)| {
            speed.linear += force * dt;
            at.advance(speed, dt);
        });

        // A query cannot add or remove while it runs, so those changes wait in `commands`.
        world.defer(|world, commands| {
            let drops = world.query::<(Entity, &Transform, &mut Velocity, Without<Splash>)>();
            for (drop, at, speed, ()) in drops {
                if at.position.y > SPOUT.y {
                    speed.linear.y *= -0.25;
                    commands.insert_all(drop, (Splash, Life(30)));
                }
            }
        });

        world.retain::<&mut Life>(|life| {
            life.0 -= 1;
            life.0 > 0
        });
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x181425));
        for (at, life, splash) in cx.world().read::<(&Transform, &Life, Option<&Splash>)>() {
            let color = if splash.is_some() { Color::WHITE } else { Color::SKY };
            g.circle(at.position, 5.0, color.with_alpha(life.0.min(30) as f32 / 40.0));
        }
        g.text("The arrow keys blow wind", vec2(20.0, 20.0));
    }
}

fn main() -> Result {
    App::new("Fountain").run(Fountain)
}
