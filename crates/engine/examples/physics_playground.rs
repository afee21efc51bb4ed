//! The character mover at pixel-art scale: slopes, a ladder, one-way floors, a lift, crates and a
//! ball. Arrows walk and climb, Space jumps, and Down with Space drops through a floor.
use engine::physics::BodyKind;
use engine::prelude::*;

const TILE: Vec2 = Vec2::splat(16.0);
const LEVEL: [&str; 11] = [
    r"#                  #",
    r"#                  #",
    r"#                  #",
    r"#                  #",
    r"###H###  ---       #",
    r"#  H               #",
    r"#  H     ---       #",
    r"#  H           /\  #",
    r"#  H     ---  /##  #",
    r"###### ##########  #",
    r"####################",
];

struct Playground;

impl Module for Playground {
    fn info(&self) -> ModuleInfo {
        // Before physics, so that a press moves the hero in the same tick.
        ModuleInfo::new().order(order::CONTROLS)
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let world = cx.world_mut();
        let at = |x: f32, y: f32| Transform::at(vec2(x, y));
        world.spawn((GridCollider::from_rows(&LEVEL, TILE)?,));
        let hero = Collider::rect(vec2(10.0, 14.0));
        world.spawn((at(30.0, 137.0), hero, Character::platformer(), Velocity::ZERO));
        for place in [at(80.0, 136.0), at(90.0, 56.0), at(92.0, 30.0)] {
            world.spawn((place, Collider::rect(TILE), Body::dynamic()));
        }
        let ball = Collider::circle(5.0).bounce(0.7).friction(0.01);
        world.spawn((at(250.0, 20.0), ball, Body::dynamic().mass(0.3)));
        let lift = Collider::rect(vec2(30.0, 4.0)).one_way();
        world.spawn((at(288.0, 140.0), lift, Velocity::new(vec2(0.0, -30.0))));
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let (world, input) = cx.services::<(&mut World, &Input)>()?;
        let way = input.direction();
        for (hero, velocity) in world.query::<(&mut Character, &mut Velocity)>() {
            velocity.linear.x = way.x * 90.0;
            hero.climb(way.y);
            if input.pressed(Key::Space) && way.y > 0.5 {
                hero.drop_through();
            } else if input.pressed(Key::Space) && (hero.on_floor() || hero.is_climbing()) {
                velocity.linear.y = -270.0;
            }
        }
        for (at, velocity, collider) in world.query::<(&Transform, &mut Velocity, &Collider)>() {
            if collider.one_way && !(50.0..150.0).contains(&at.position.y) {
                velocity.linear.y = 30_f32.copysign(100.0 - at.position.y);
            }
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x181425));
        cx.world().colliders_in(g.visible_rect(), |collider| {
            let color = match collider.kind {
                _ if cx.world().has::<Character>(collider.entity) => Color::GOLD,
                BodyKind::Dynamic => Color::hex(0xbe6a3f),
                BodyKind::Kinematic => Color::SKY,
                _ if collider.one_way => Color::hex(0x8b9bb4),
                _ => Color::hex(0x3a4466),
            };
            let bounds = collider.shape.bounds();
            g.scope(|g| {
                g.translate(collider.position);
                match collider.shape {
                    Shape::Circle(radius) => drop(g.circle(Vec2::ZERO, radius, color)),
                    Shape::Polygon(polygon) => drop(g.polygon(polygon.points(), color)),
                    _ if collider.ladder => drop(g.rect(bounds.expand(-2.0), color).outline(1.0)),
                    _ if collider.one_way => {
                        g.rect(Rect::from_min_size(bounds.min, bounds.size().with_y(3.0)), color);
                    }
                    _ => drop(g.rect(bounds, color)),
                }
            });
        });
    }
}

fn main() -> Result {
    App::new("Physics playground")
        .set("render.width", 320)
        .set("render.height", 176)
        .run(Playground)
}
