//! What the server and the players agree on, and the rules, which run only on the server.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

pub const TITLE: &str = "{{title}}";
pub const FIELD: Vec2 = vec2(1920.0, 1080.0);
pub const RADIUS: f32 = 40.0;
/// How near a player must come to take a gem.
const REACH: f32 = RADIUS + 20.0;
/// In pixels a second.
const SPEED: f32 = 600.0;
const STARTS: [Vec2; 4] =
    [vec2(400.0, 300.0), vec2(1520.0, 780.0), vec2(1520.0, 300.0), vec2(400.0, 780.0)];

#[derive(Clone, Serialize, Deserialize)]
pub struct Gem;

#[derive(Clone, Serialize, Deserialize)]
pub struct Score(pub u32);

/// A gem was taken here.
#[derive(Serialize, Deserialize)]
pub struct Taken(pub Vec2);

/// Raise the number when old and new builds can no longer play together.
pub fn version() -> GameVersion {
    GameVersion::new("{{name}}", 1)
}

/// What the server sends to the players, and how their input moves them.
pub fn protocol() -> Protocol {
    Protocol::new(steer)
        .seats(4)
        .transform(0.25)
        .component::<Gem>("gem")
        .component::<Score>("score")
        .event::<Taken>("taken")
}

/// Runs on the server, and ahead of it on the player's own machine, so that keys answer at once.
fn steer(step: &mut Step, direction: &Vec2) {
    // A player can send anything.
    let direction =
        if direction.is_finite() { direction.clamp_length_max(1.0) } else { Vec2::ZERO };
    if let Some(Transform { position, .. }) = step.get::<&mut Transform>() {
        let to = *position + direction * SPEED * Time::TICK;
        *position = to.clamp(Vec2::splat(RADIUS), FIELD - RADIUS);
    }
}

pub struct Rules;

impl Module for Rules {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        for start in STARTS {
            cx.world_mut()
                .spawn((Gem, Transform::at(start.lerp(FIELD / 2.0, 0.5).with_y(start.y))));
        }
        cx.on(|_, cx, &PlayerJoined { seat, .. }| {
            let start = STARTS[usize::from(seat) % STARTS.len()];
            cx.world_mut().spawn((Controlled(seat), Score(0), Transform::at(start)));
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let Some((player, gem, at)) = first_touch(cx.world()) else { return Ok(()) };
        let rng = cx.rng("gems");
        let elsewhere = vec2(rng.range(0.05..0.95), rng.range(0.2..0.85)) * FIELD;
        let world = cx.world_mut();
        world.despawn(gem);
        world.spawn((Gem, Transform::at(elsewhere)));
        if let Some(Score(points)) = world.get_mut(player) {
            *points += 1;
        }
        cx.fire(Taken(at));
        Ok(())
    }
}

/// A player who touches a gem, the gem, and its place.
fn first_touch(world: &World) -> Option<(Entity, Entity, Vec2)> {
    for (player, _, here) in world.read::<(Entity, &Score, &Transform)>() {
        for (gem, _, there) in world.read::<(Entity, &Gem, &Transform)>() {
            if here.position.distance(there.position) < REACH {
                return Some((player, gem, there.position));
            }
        }
    }
    None
}
