//! Hold Space to turn time back. A snapshot is a cheap copy of the whole world, so keeping one
//! for each tick is all that it takes, and what follows a restore is what followed the save.
use engine::ecs::Snapshot;
use engine::prelude::*;
use engine::serde::Serialize;

const HISTORY: usize = 240;
const ROOM: Vec2 = vec2(1920.0, 1080.0);
const RADIUS: f32 = 22.0;

#[derive(Clone, Serialize)]
struct Ball(Color);

/// A singleton: it is in the world, so it rewinds too.
#[derive(Clone, Default, Serialize)]
struct Age(u32);

#[derive(Default)]
struct Rewind {
    snapshots: Vec<Snapshot>,
    next: usize,
    kept: usize,
}

impl Module for Rewind {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let world = cx.world_mut();
        world.reserve::<(Transform, Velocity, Ball)>(100);
        world.set_singleton(Age(0));
        // Only a snapshot's first save allocates.
        self.snapshots.resize_with(HISTORY, Snapshot::new);
        self.snapshots.iter_mut().for_each(|snapshot| world.save(snapshot));
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let (dt, rewinding) = (cx.dt(), cx.input().held(Key::Space));
        let world = cx.world_mut();
        if !rewinding {
            world.save(&mut self.snapshots[self.next]);
            (self.next, self.kept) = ((self.next + 1) % HISTORY, HISTORY.min(self.kept + 1));
            advance(world, dt);
        } else if self.kept > 0 {
            (self.next, self.kept) = ((self.next + HISTORY - 1) % HISTORY, self.kept - 1);
            world.restore(&self.snapshots[self.next]);
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x181425));
        for (at, Ball(color)) in cx.world().read::<(&Transform, &Ball)>() {
            g.circle(at.position, RADIUS, *color);
        }
        g.text("Hold Space to rewind", vec2(20.0, 20.0));
        g.line(vec2(20.0, 90.0), vec2(20.0 + self.kept as f32 * 1.5, 90.0), 12.0, Color::GOLD);
    }
}

fn advance(world: &mut World, dt: f32) {
    let age = world.singleton_or_default::<Age>();
    age.0 += 1;
    let age = age.0;
    if age.is_multiple_of(4) && world.len() < 100 {
        let heading = Vec2::from_angle(age as f32 * 0.6);
        let color = Color::hex(0xf6757a).lerp(Color::SKY, heading.x * 0.5 + 0.5);
        world.spawn((Transform::at(ROOM / 2.0), Velocity::new(heading * 500.0), Ball(color)));
    }
    for (at, speed) in world.query::<(&mut Transform, &mut Velocity)>() {
        at.advance(speed, dt);
        let inside = at.position.clamp(Vec2::splat(RADIUS), ROOM - RADIUS);
        speed.linear = Vec2::select(inside.cmpeq(at.position), speed.linear, -speed.linear);
        at.position = inside;
    }
}

fn main() -> Result {
    App::new("Rewind").run(Rewind::default())
}
