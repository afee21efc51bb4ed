//! 100,000 robots that walk and bump into each other, and pass their colours on when they do.
//! Arrows move the camera and the wheel zooms. Run it with `--release`; `--robots N` changes their
//! number, and `--zoom 0` shows them all.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

/// The side of the square that each robot has to itself, in pixels, whatever their number.
const ROOM: f32 = 26.0;
const PACE: f32 = 40.0;
const ROBOTS_PER_LAMP: usize = 200;
const HEDGE: f32 = 32.0;
const PAVING: Color = Color::hex(0xc2ad85);

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CrowdConfig {
    robots: usize,
    zoom: f32,
}

impl Default for CrowdConfig {
    fn default() -> Self {
        Self { robots: 100_000, zoom: 3.0 }
    }
}

impl ConfigSection for CrowdConfig {
    const NAME: &'static str = "crowd";
}

/// The scene.
struct Plaza {
    config: CrowdConfig,
    robot: Handle<SpriteSheet>,
    lamp: Handle<Image>,
    tiles: Handle<Image>,
}

impl Plaza {
    fn new(config: CrowdConfig) -> Self {
        Self { config, robot: Handle::NONE, lamp: Handle::NONE, tiles: Handle::NONE }
    }

    fn field(&self) -> Rect {
        Rect::from_center(Vec2::ZERO, Vec2::splat(ROOM * (self.config.robots as f32).sqrt()))
    }

    fn hedges(&self) -> [Rect; 4] {
        let Rect { min, max } = self.field();
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y), min];
        [0, 1, 2, 3].map(|at| Rect::from_corners(corners[at], corners[at + 1]).expand(HEDGE / 2.0))
    }

    fn spawn_robot(&self, world: &mut World, at: Vec2, rng: &mut Rng) {
        let (mut sprite, mut walk) = (Sprite::sheet(self.robot), Animation::new("walk"));
        let swirl = at.to_angle() / std::f32::consts::TAU + at.length() / 1500.0;
        (sprite.sort_y, sprite.offset) = (true, vec2(0.0, 3.0));
        sprite.tint = Color::hsv(swirl, 0.55, 1.0);
        walk.advance(rng.f32());
        let velocity = Velocity::new(rng.direction() * PACE);
        let collider = Collider::circle(5.0).bounce(1.0).friction(0.0);
        world.spawn((Transform::at(at), velocity, collider, Body::dynamic(), sprite, walk));
    }
}

impl Module for Plaza {
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.robot = cx.load("robot.yaml")?;
        (self.lamp, self.tiles) = (cx.load("lamp.png")?, cx.load("tiles.png")?);
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let CrowdConfig { robots, zoom } = self.config;
        let (world, mut rng) = (cx.world_mut(), Rng::new(1));
        world.reserve::<(Sprite,)>(robots + robots / ROBOTS_PER_LAMP + 8);
        world.set_singleton(Gravity(Vec2::ZERO));
        world.spawn((Transform::default(), Camera::default().zoom(zoom)));
        for hedge in self.hedges() {
            world.spawn((Transform::default(), Collider::covering(hedge)));
        }
        let inside = self.field().expand(-HEDGE);
        for _ in 0..robots {
            self.spawn_robot(world, inside.point_at(vec2(rng.f32(), rng.f32())), &mut rng);
        }
        for _ in 0..robots / ROBOTS_PER_LAMP {
            let at = Transform::at(inside.point_at(vec2(rng.f32(), rng.f32())));
            let mut sprite = Sprite::image(self.lamp);
            (sprite.sort_y, sprite.offset) = (true, vec2(0.0, -6.0));
            world.spawn((at, Collider::circle(2.0), sprite));
        }
        cx.on(|_, cx, bump: &ContactBegan| {
            let (mut sprites, bodies) = cx.world_mut().columns::<(&mut Sprite, &Body)>();
            if bodies.contains(bump.a)
                && bodies.contains(bump.b)
                && let Some((a, b)) = sprites.pair_mut(bump.a, bump.b)
            {
                let (upper, lower) = if bump.normal.y < 0.0 { (a, b) } else { (b, a) };
                lower.tint = upper.tint;
            }
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let (dt, steer, wheel) = (cx.dt(), cx.input().direction(), cx.input().wheel().y);
        let whole = 1080.0 / (self.field().height() + 4.0 * HEDGE);
        let world = cx.world_mut();
        world.query::<(&mut Velocity, &mut Sprite)>().for_each(|(velocity, sprite)| {
            velocity.linear = velocity.linear.normalize_or(Vec2::X) * PACE;
            sprite.flip_x = velocity.linear.x < 0.0;
        });
        for (at, camera) in world.query::<(&mut Transform, &mut Camera)>() {
            camera.zoom = (camera.zoom * (1.0 + wheel * 0.1)).max(whole).min(8.0);
            at.position += steer * 900.0 * dt / camera.zoom;
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let Some(camera) = cx.camera() else { return };
        g.clear(PAVING);
        g.scope(|g| {
            g.set_camera(&camera);
            g.set_layer(-1);
            let seen = g.visible_rect();
            // From far away, tiles would only shimmer.
            let near = camera.zoom >= 1.0;
            if near {
                g.tiled((self.tiles, IRect::new(48, 0, 16, 16)), seen).scroll(seen.min);
            }
            for hedge in self.hedges().into_iter().filter_map(|it| it.intersection(seen)) {
                if near {
                    g.tiled((self.tiles, IRect::new(64, 0, 16, 16)), hedge).scroll(hedge.min);
                } else {
                    g.rect(hedge, Color::hex(0x24543a));
                }
            }
        });
        g.set_layer(1000);
        g.rect(Rect::new(24.0, 24.0, 620.0, 64.0), Color::hex(0x1a1c2c)).rounded(12.0);
        let (robots, bumps) = (self.config.robots, cx.physics().began().len());
        g.text(format_args!("{robots} robots, {bumps} bumps a tick"), vec2(44.0, 34.0)).size(32.0);
    }
}

pub(crate) struct Stress;

impl Module for Stress {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: CrowdConfig = cx.config()?;
        if !(16..=4_000_000).contains(&config.robots) {
            return Err(Error::msg("crowd.robots must be from 16 to 4000000"));
        }
        cx.scenes_mut().register("plaza", move || Plaza::new(config)).set_default("plaza");
        Ok(())
    }
}

pub(crate) fn app() -> App {
    App::new("Stress")
        .data_dir("../../assets/examples/garden")
        .flag("robots", "N", "crowd.robots", "How many robots there are")
        .flag("zoom", "FACTOR", "crowd.zoom", "The zoom to start with; 0 shows them all")
        .set("render.filter", "nearest")
        .set("render.sprites", 120_000)
        .set("loop.max_catch_up", 2)
}

fn main() -> Result {
    app().run(Stress)
}
