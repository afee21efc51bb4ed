//! A pilot that sees what a player sees, for load tests and empty seats.

use engine::prelude::*;

use crate::rules::{Controls, Enemy, FIELD, Kind, Orb, Pickup, SPEED, Ship};

/// Seconds ahead at which it looks for trouble.
const FORESIGHT: [f32; 5] = [0.05, 0.15, 0.3, 0.45, 0.65];

/// What the bot in this seat does in this tick.
pub fn steer(world: &World, seat: u8, tick: u64) -> Controls {
    let mut ships = world.read::<(&Ship, &Transform)>();
    let Some((_, own)) = ships.find(|(ship, _)| ship.seat == seat) else {
        return Controls::default();
    };
    let (at, goal) = (own.position, goal(world, seat, own.position));
    let cost = |direction: Vec2| {
        let after = |seconds: f32| at + direction * SPEED * seconds.min(0.3);
        let danger: f32 = FORESIGHT.iter().map(|&time| danger(world, after(time), time)).sum();
        danger + after(0.06).distance(goal)
    };
    let choices = (0..9u8).map(|way| vec2(f32::from(way % 3), f32::from(way / 3)) - 1.0);
    let costs = choices.map(Vec2::normalize_or_zero).map(|way| (way, cost(way)));
    let direction = costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Vec2::ZERO, |best| best.0);
    Controls::new(direction, (tick + u64::from(seat) * 3) % 12 < 6)
}

/// A pickup, or else the lane of the enemy that is nearest to the seat's own.
fn goal(world: &World, seat: u8, at: Vec2) -> Vec2 {
    let home = vec2(40.0 + 38.0 * f32::from(seat), FIELD.y * (0.2 + 0.2 * f32::from(seat)));
    let pickups = world.read::<(&Pickup, &Transform)>().map(|(_, pickup)| pickup.position);
    let ahead = world.read::<(&Enemy, &Transform)>().map(|(_, enemy)| enemy.position);
    let lanes = ahead.filter(|enemy| enemy.x > at.x + 40.0).map(|enemy| vec2(home.x, enemy.y));
    let lane = lanes.min_by(|a, b| a.distance(home).total_cmp(&b.distance(home)));
    pickups.filter(|pickup| pickup.distance(at) < 110.0).chain(lane).next().unwrap_or(home)
}

fn danger(world: &World, place: Vec2, seconds: f32) -> f32 {
    let nearness = |at: &Transform, velocity: &Velocity, reach: f32| {
        (reach - place.distance(at.position + velocity.linear * seconds)).max(0.0) * 4.0
    };
    let reach = |enemy: &Enemy| if enemy.kind == Kind::Boss { 80.0 } else { 32.0 };
    let enemies = world.read::<(&Enemy, &Transform, &Velocity)>();
    let orbs = world.read::<(&Orb, &Transform, &Velocity)>();
    enemies.map(|(enemy, at, velocity)| nearness(at, velocity, reach(enemy))).sum::<f32>()
        + orbs.map(|(_, at, velocity)| nearness(at, velocity, 22.0)).sum::<f32>()
}
