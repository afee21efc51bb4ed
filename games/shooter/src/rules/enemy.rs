//! The enemies, and how each kind moves and fires.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

use super::combat::orb;
use super::{ENEMIES, FIELD, Happening, Power, SHIPS, Ship, boss, nearest};

/// The kinds of enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Weaves across in a line with others.
    Dart,
    /// Stops, fires at a ship, and backs away.
    Gunner,
    /// Drifts, and bursts into shots when destroyed.
    Mine,
    /// Lines up with a ship, and rams.
    Hunter,
    /// Harmless but for its bulk; it is there to drop a power-up.
    Carrier,
    /// Ends a stage.
    Boss,
    /// A mod's, which steers it and gives it a [`Look`](super::Look).
    Modded {
        /// Of its round body.
        radius: u8,
    },
}

impl Kind {
    /// The middle and the size of its body, and whether that is round.
    fn body(self) -> (Vec2, Vec2, bool) {
        match self {
            Self::Dart => (Vec2::ZERO, vec2(14.0, 12.0), false),
            Self::Gunner => (Vec2::ZERO, vec2(20.0, 18.0), false),
            Self::Mine => (Vec2::ZERO, Vec2::splat(16.0), true),
            Self::Hunter | Self::Carrier => (Vec2::ZERO, vec2(20.0, 13.0), false),
            Self::Boss => (vec2(8.0, 0.0), Vec2::splat(76.0), true),
            Self::Modded { radius } => (Vec2::ZERO, Vec2::splat(2.0 * f32::from(radius)), true),
        }
    }

    pub(super) fn collider(self) -> Collider {
        let (middle, size, is_round) = self.body();
        let collider = if is_round { Collider::circle(size.x / 2.0) } else { Collider::rect(size) };
        collider.offset(middle).sensor().layers(ENEMIES).mask(SHIPS)
    }

    pub(super) fn touches(self, at: Vec2, area: Rect) -> bool {
        match self.body() {
            (middle, size, true) => area.distance_squared(at + middle) < size.x * size.x / 4.0,
            (middle, size, false) => area.overlaps(Rect::from_center(at + middle, size)),
        }
    }
}

/// An enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    /// Its kind.
    pub kind: Kind,
    /// The damage that it can still take.
    pub health: u16,
    /// Its health when it came.
    pub full_health: u16,
    /// Ticks for which it still shows its last hit.
    pub flash: u8,
    pub(super) age: u32,
    pub(super) speed: f32,
    pub(super) points: u32,
    pub(super) drop: Option<Power>,
    /// 1 or -1: which way it weaves first.
    pub(super) sway: f32,
}

impl Enemy {
    pub(super) fn new(kind: Kind, health: u16, points: u32) -> Self {
        let (full_health, flash, age) = (health, 0, 0);
        Self { kind, health, full_health, flash, age, speed: 0.0, points, drop: None, sway: 1.0 }
    }
}

/// What an enemy knows and can do in one tick.
pub(super) struct Turn<'a> {
    pub(super) at: Vec2,
    /// Towards the nearest ship.
    pub(super) aim: Vec2,
    pub(super) rng: &'a mut Rng,
    commands: &'a mut Commands,
    fired: bool,
}

impl Turn<'_> {
    pub(super) fn fire(&mut self, muzzle: Vec2, velocity: Vec2) {
        self.commands.spawn(orb(self.at + muzzle, velocity));
        self.fired = true;
    }
}

/// A cosine of the age, with a period in ticks.
pub(super) fn wave(age: u32, period: u32) -> f32 {
    Vec2::from_angle((age % period) as f32 / period as f32 * std::f32::consts::TAU).x
}

pub(super) fn act(world: &mut World, events: &mut Events, rng: &mut Rng) {
    let mut ships = [None; 4];
    for (ship, at) in world.read::<(&Ship, &Transform)>() {
        ships[usize::from(ship.seat % 4)] = ship.is_flying().then_some(at.position);
    }
    world.defer(|world, commands| {
        for (enemy, at, velocity) in world.query::<(&mut Enemy, &Transform, &mut Velocity)>() {
            let at = at.position;
            let target =
                nearest(at, ships.into_iter().flatten()).unwrap_or(vec2(0.0, FIELD.y / 2.0));
            let aim = (target - at).normalize_or(Vec2::NEG_X);
            let mut turn = Turn { at, aim, rng, commands, fired: false };
            velocity.linear = steer(enemy, velocity.linear, target, &mut turn);
            if turn.fired {
                events.fire(Happening::EnemyFired.at(at));
            }
            enemy.age += 1;
            enemy.flash = enemy.flash.saturating_sub(1);
        }
    });
}

fn steer(enemy: &Enemy, velocity: Vec2, target: Vec2, turn: &mut Turn) -> Vec2 {
    let Enemy { age, speed, sway, .. } = *enemy;
    match (enemy.kind, age) {
        (Kind::Dart, _) => vec2(-speed, wave(age, 130) * 85.0 * sway),
        (Kind::Mine, _) => vec2(-speed, wave(age, 260) * 14.0 * sway),
        (Kind::Carrier, _) => vec2(-speed, wave(age, 160) * 26.0 * sway),
        (Kind::Gunner, ..60) => vec2(-speed * 2.0 * (1.0 - age as f32 / 60.0), 0.0),
        (Kind::Gunner, ..340) => {
            if age.is_multiple_of(80) {
                let aim = Vec2::from_angle(turn.rng.range(-0.12..0.12)).rotate(turn.aim);
                turn.fire(vec2(-10.0, 0.0), aim * speed * 0.85);
            }
            vec2(0.0, wave(age - 60, 140) * 18.0 * sway)
        }
        (Kind::Gunner, _) => velocity + vec2(3.0, 0.0),
        (Kind::Hunter, ..95) => {
            vec2(-(95.0 - age as f32), ((target.y - turn.at.y) * 2.5).clamp(-90.0, 90.0))
        }
        // It draws back before it rams, which is the player's warning.
        (Kind::Hunter, ..120) => vec2(34.0, 0.0),
        (Kind::Hunter, _) => vec2((velocity.x - 16.0).max(-speed), 0.0),
        (Kind::Boss, _) => boss::steer(enemy, turn),
        (Kind::Modded { .. }, _) => velocity,
    }
}
