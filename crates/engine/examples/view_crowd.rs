//! 100,000 animated entities, of which the view draws those in sight, between ticks. Arrows move the
//! camera, and the wheel zooms.

use engine::prelude::*;

const ROBOTS: usize = 100_000;
const FIELD: f32 = 4000.0;

#[derive(Default)]
struct Crowd(Handle<SpriteSheet>);

impl Module for Crowd {
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.0 = cx.load("sprites/robot.yaml")?;
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let (world, mut rng) = (cx.world_mut(), Rng::new(1));
        world.spawn((Transform::default(), Camera::default().zoom(3.0)));
        for _ in 0..ROBOTS {
            let at = vec2(rng.range(-FIELD..FIELD), rng.range(-FIELD..FIELD));
            let (mut sprite, mut walk) = (Sprite::sheet(self.0), Animation::new("walk"));
            let velocity = rng.direction() * 20.0;
            (sprite.sort_y, sprite.flip_x) = (true, velocity.x < 0.0);
            walk.advance(rng.f32());
            world.spawn((Transform::at(at), Velocity::new(velocity), sprite, walk));
        }
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let (dt, steer, wheel) = (cx.dt(), cx.input().direction(), cx.input().wheel().y);
        let world = cx.world_mut();
        world.query::<(&mut Transform, &Velocity)>().for_each(|(at, speed)| at.advance(speed, dt));
        for (at, camera) in world.query::<(&mut Transform, &mut Camera)>() {
            camera.zoom = (camera.zoom * (1.0 + wheel * 0.1)).clamp(0.1, 8.0);
            at.position += steer * 900.0 * dt / camera.zoom;
        }
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x2f5a44));
    }
}

fn main() -> Result {
    App::new("Crowd")
        .data_dir("../../assets/examples")
        .set("ecs.capacity", ROBOTS + 1)
        .set("render.filter", "nearest")
        .run(Crowd::default())
}
