//! The players' ships.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ENEMIES, FIELD, Happening, LOOSE, Power, SHIPS, Weapon};

/// Ticks of holding fire after which letting go fires the beam.
pub const MIN_CHARGE: u8 = 24;
/// Ticks of holding fire for the strongest beam.
pub const FULL_CHARGE: u8 = 66;

/// Pixels a second.
pub const SPEED: f32 = 150.0;

/// Much smaller than the picture, so that near misses are misses.
pub(super) const HULL: Vec2 = vec2(14.0, 6.0);
const MARGIN: Vec2 = vec2(16.0, 22.0);
const NOSE: Vec2 = vec2(16.0, 0.0);

/// What a player does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// In hundredths of the full speed.
    direction: [i8; 2],
    fire: bool,
}

impl Controls {
    /// Where to fly, and whether fire is held.
    pub fn new(direction: Vec2, fire: bool) -> Self {
        Self { direction: (direction * 100.0).round().to_array().map(|axis| axis as i8), fire }
    }

    /// At most 1 long, whatever a client has sent.
    pub fn direction(self) -> Vec2 {
        (Vec2::from(self.direction.map(f32::from)) / 100.0).clamp_length_max(1.0)
    }

    /// Whether fire is held.
    pub fn fire(self) -> bool {
        self.fire
    }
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
    /// Whether its player has lost the connection.
    pub absent: bool,
    reload: u8,
}

impl Ship {
    /// Whether it is on the field.
    pub fn is_flying(&self) -> bool {
        self.lives > 0 && self.away == 0 && !self.absent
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

/// Ticks of safety for a ship that comes into a running game.
const ARRIVAL_GRACE: u8 = 150;

pub(super) fn spawn(world: &mut World, seat: u8, is_late: bool) {
    let hull = Collider::rect(HULL).sensor().layers(SHIPS).mask(ENEMIES | LOOSE);
    let ship = Ship { seat, lives: 3, grace: ARRIVAL_GRACE * u8::from(is_late), ..Ship::default() };
    world.spawn((Transform::at(start(seat)), Velocity::default(), hull, ship, Controlled(seat)));
}

/// Takes a ship off the field while its player is gone, or puts it back as it was.
pub(super) fn set_absent(world: &mut World, seat: u8, absent: bool) {
    for ship in world.query::<&mut Ship>().filter(|ship| ship.seat == seat) {
        (ship.absent, ship.charge, ship.grace) = (absent, 0, ARRIVAL_GRACE);
    }
}

/// Those who are out get another ship when the others clear a stage.
pub(super) fn revive(world: &mut World) {
    for ship in world.query::<&mut Ship>().filter(|ship| ship.lives == 0) {
        (ship.lives, ship.grace) = (1, ARRIVAL_GRACE);
    }
}

/// One tick of one ship. The server runs it, and so does the ship's own client, ahead of time.
pub fn fly(step: &mut Step, controls: &Controls) {
    let Some((at, ship)) = step.get::<(&mut Transform, &mut Ship)>() else { return };
    ship.grace = ship.grace.saturating_sub(1);
    ship.reload = ship.reload.saturating_sub(1);
    if !ship.is_flying() {
        ship.away = ship.away.saturating_sub(1);
        at.position = start(ship.seat);
        return;
    }
    let nose = at.position + NOSE;
    at.position =
        (at.position + controls.direction() * SPEED * Time::TICK).clamp(MARGIN, FIELD - MARGIN);

    let Some(weapon) = pull_trigger(ship, controls.fire) else {
        if ship.charge == FULL_CHARGE - 1 {
            step.tell(Happening::Charged.at(nose));
        }
        return;
    };
    let (guns, missiles) = (guns(weapon, ship.spread), ship.missiles && ship.reload == 0);
    if missiles {
        ship.reload = 45;
        for angle in [-1.0, 1.0] {
            step.spawn(Weapon::Missile.shot(nose - NOSE, angle));
        }
    }
    for &(offset, angle) in guns {
        step.spawn(weapon.shot(nose + vec2(0.0, offset), angle));
    }
    step.tell(Happening::Fired(weapon).at(nose));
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

/// The offset and the angle of each shot.
fn guns(weapon: Weapon, spread: u8) -> &'static [(f32, f32)] {
    match (weapon, spread) {
        (Weapon::Bolt, 1) => &[(-4.0, 0.0), (4.0, 0.0)],
        (Weapon::Bolt, 2) => &[(-4.0, 0.0), (4.0, 0.0), (-5.0, -0.2), (5.0, 0.2)],
        _ => &[(0.0, 0.0)],
    }
}
