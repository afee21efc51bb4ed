//! The players' ships.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ENEMIES, FIELD, Happening, LOOSE, Power, SHIPS, Weapon};

/// Ticks of holding fire after which letting go fires the beam.
pub const MIN_CHARGE: u8 = 24;
/// Ticks of holding fire for the strongest beam.
pub const FULL_CHARGE: u8 = 66;

const SPEED: f32 = 150.0;
const MARGIN: Vec2 = vec2(16.0, 22.0);
const NOSE: Vec2 = vec2(16.0, 0.0);

/// What a player does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// Where to fly; at most 1 long.
    pub direction: Vec2,
    /// Whether fire is held.
    pub fire: bool,
}

/// A player's ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ship {
    /// Which player, from 0 to 3.
    pub seat: u8,
    /// Ships left, this one included.
    pub lives: u8,
    /// Ticks for which fire has been held.
    pub charge: u8,
    /// How many extra guns, from 0 to 2.
    pub spread: u8,
    /// Whether it has homing missiles.
    pub missiles: bool,
    /// Whether the next hit is absorbed.
    pub shield: bool,
    /// Ticks for which it cannot be hurt.
    pub grace: u8,
    /// Ticks until it is back, after being lost.
    pub away: u8,
    reload: u8,
}

impl Ship {
    /// Whether it is on the field.
    pub fn is_flying(&self) -> bool {
        self.lives > 0 && self.away == 0
    }

    pub(super) fn collect(&mut self, power: Power) {
        match power {
            Power::Spread => self.spread = (self.spread + 1).min(2),
            Power::Missiles => self.missiles = true,
            Power::Shield => self.shield = true,
            Power::Life => self.lives = (self.lives + 1).min(9),
        }
    }

    /// Takes a hit, and says what came of it.
    pub(super) fn hurt(&mut self) -> Option<Happening> {
        if !self.is_flying() || self.grace > 0 {
            return None;
        }
        if self.shield {
            (self.shield, self.grace) = (false, 60);
            return Some(Happening::ShieldBroke);
        }
        let (lives, spread) = (self.lives - 1, self.spread.saturating_sub(1));
        *self = Self { seat: self.seat, lives, spread, away: 70, grace: 230, ..Self::default() };
        Some(Happening::ShipLost)
    }
}

fn start(seat: u8) -> Vec2 {
    vec2(60.0, FIELD.y / 2.0 + [0.0, -40.0, 40.0, 80.0][usize::from(seat % 4)])
}

/// Puts a new player on the field.
pub fn spawn_ship(world: &mut World, seat: u8) -> Entity {
    // Much smaller than the picture, so that near misses are misses.
    let hull = Collider::rect(vec2(14.0, 6.0)).sensor().layers(SHIPS).mask(ENEMIES | LOOSE);
    let ship = Ship { seat, lives: 3, ..Ship::default() };
    world.spawn((Transform::at(start(seat)), Velocity::default(), hull, ship, Controls::default()))
}

pub(super) fn fly(world: &mut World, events: &mut Events) {
    world.defer(|world, commands| {
        for (at, velocity, ship, controls) in
            world.query::<(&mut Transform, &mut Velocity, &mut Ship, &Controls)>()
        {
            ship.grace = ship.grace.saturating_sub(1);
            ship.reload = ship.reload.saturating_sub(1);
            if !ship.is_flying() {
                ship.away = ship.away.saturating_sub(1);
                (at.position, velocity.linear) = (start(ship.seat), Vec2::ZERO);
                continue;
            }
            let step = controls.direction.clamp_length_max(1.0) * SPEED * Time::TICK;
            velocity.linear =
                ((at.position + step).clamp(MARGIN, FIELD - MARGIN) - at.position) / Time::TICK;

            let nose = at.position + NOSE;
            if let Some(weapon) = pull_trigger(ship, controls.fire) {
                events.fire(Happening::Fired(weapon).at(nose));
                shoot(ship, weapon, nose, commands);
            } else if ship.charge == FULL_CHARGE - 1 {
                events.fire(Happening::Charged.at(nose));
            }
        }
    });
}

/// A press fires a bolt, holding charges, and letting go fires what was charged.
fn pull_trigger(ship: &mut Ship, held: bool) -> Option<Weapon> {
    let before = ship.charge;
    ship.charge = if held { (before + 1).min(FULL_CHARGE) } else { 0 };
    match (held, before) {
        (true, 0) => Some(Weapon::Bolt),
        (false, MIN_CHARGE..) => Some(Weapon::Beam(before)),
        _ => None,
    }
}

fn shoot(ship: &mut Ship, weapon: Weapon, nose: Vec2, commands: &mut Commands) {
    let guns: &[(f32, f32)] = match (weapon, ship.spread) {
        (Weapon::Bolt, 1) => &[(-4.0, 0.0), (4.0, 0.0)],
        (Weapon::Bolt, 2) => &[(-4.0, 0.0), (4.0, 0.0), (-5.0, -0.2), (5.0, 0.2)],
        _ => &[(0.0, 0.0)],
    };
    for &(offset, angle) in guns {
        commands.spawn(weapon.shot(nose + vec2(0.0, offset), angle));
    }
    if ship.missiles && ship.reload == 0 {
        ship.reload = 45;
        for angle in [-1.0, 1.0] {
            commands.spawn(Weapon::Missile.shot(nose - NOSE, angle));
        }
    }
}
