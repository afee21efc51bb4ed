//! Shots and pickups, and what happens when things touch.

use engine::physics::Contact;
use engine::prelude::*;
use serde::{Deserialize, Serialize};

use super::modding::Downed;
use super::{
    Enemy, FULL_CHARGE, Happening, Kind, LOOSE, Progress, SHIPS, Ship, nearest, ship::HULL,
};

/// What a ship can fire.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Weapon {
    /// The plain shot.
    Bolt,
    /// Follows the nearest enemy.
    Missile,
    /// Charged for so many ticks; it goes on through what it destroys.
    Beam(u8),
}

/// A player's shot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// What fired it.
    pub weapon: Weapon,
    /// The damage that it has left to do.
    damage: u16,
}

/// An enemy's shot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Orb;

/// What a pickup gives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Power {
    Spread,
    Missiles,
    Shield,
    Life,
}

/// A power-up, drifting by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pickup(pub Power);

const ORB_RADIUS: f32 = 2.0;

type Moving<T> = (Transform, Velocity, T);

fn moving<T>(at: Vec2, velocity: Vec2, what: T) -> Moving<T> {
    (Transform::at(at), Velocity::new(velocity), what)
}

impl Weapon {
    /// Size, speed and damage.
    fn stats(self) -> (Vec2, f32, u16) {
        match self {
            Self::Bolt => (vec2(12.0, 5.0), 460.0, 1),
            Self::Missile => (vec2(8.0, 6.0), 230.0, 2),
            Self::Beam(FULL_CHARGE) => (vec2(44.0, 26.0), 520.0, 22),
            Self::Beam(charge) => (vec2(30.0, 14.0), 520.0, u16::from(charge) / 5),
        }
    }

    pub(super) fn shot(self, at: Vec2, angle: f32) -> Moving<Shot> {
        let (_, speed, damage) = self.stats();
        moving(at, Vec2::from_angle(angle) * speed, Shot { weapon: self, damage })
    }
}

pub(super) fn orb(at: Vec2, velocity: Vec2) -> Moving<Orb> {
    moving(at, velocity, Orb)
}

/// Shots have no collider: physics knows only the present, and [`judge`] looks at the past.
pub(super) fn move_shots(world: &mut World) {
    for (at, velocity, ()) in world.query::<(&mut Transform, &Velocity, Without<Collider>)>() {
        at.advance(velocity, Time::TICK);
    }
}

/// Decides what one player's shots hit, and what hits that player. The caller has put enemies and
/// orbs where the player saw them.
pub(super) fn judge(world: &mut World, events: &mut Events, seat: u8) {
    while let Some((shot, enemy, at)) = next_hit(world, seat) {
        let Some(&Shot { weapon, damage: power }) = world.get(shot) else { return };
        let left = power - damage(world, events, enemy, power, at);
        match weapon {
            Weapon::Beam(_) if left > 0 => drop(world.insert(shot, Shot { weapon, damage: left })),
            _ => drop(world.despawn(shot)),
        }
    }
    let own = world.read::<(Entity, &Ship, &Transform)>().find(|(_, ship, _)| ship.seat == seat);
    let Some((ship, hull)) = own.map(|(ship, _, at)| (ship, Rect::from_center(at.position, HULL)))
    else {
        return;
    };
    let touches = |at: &Transform| hull.distance_squared(at.position) < ORB_RADIUS * ORB_RADIUS;
    let orb = world.read::<(Entity, &Orb, &Transform)>().find(|(_, _, at)| touches(at));
    if let Some(orb) = orb.map(|(orb, ..)| orb)
        && hurt(world, events, ship)
    {
        world.despawn(orb);
    }
}

fn next_hit(world: &World, seat: u8) -> Option<(Entity, Entity, Vec2)> {
    let shots = world.read::<(Entity, &Shot, &SpawnedBy, &Transform)>();
    shots.filter(|(_, _, by, _)| by.seat == seat).find_map(|(entity, shot, _, at)| {
        let area = Rect::from_center(at.position, shot.weapon.stats().0);
        let mut enemies = world.read::<(Entity, &Enemy, &Transform)>();
        let hit = enemies.find(|(_, enemy, place)| enemy.kind.touches(place.position, area))?;
        Some((entity, hit.0, at.position))
    })
}

pub(super) fn guide_missiles(world: &mut World) {
    let (mut velocities, places, shots, enemies) =
        world.columns::<(&mut Velocity, &Transform, &Shot, &Enemy)>();
    let place = |entity: Entity| Some(places.get(entity)?.position);
    for (missile, _) in shots.iter().filter(|(_, shot)| shot.weapon == Weapon::Missile) {
        let (Some(at), Some(velocity)) = (place(missile), velocities.get_mut(missile)) else {
            continue;
        };
        let target = nearest(at, enemies.iter().filter_map(|(enemy, _)| place(enemy)));
        velocity.linear =
            velocity.linear.rotate_towards(target.map_or(Vec2::X, |to| to - at), 0.09);
    }
}

pub(super) fn resolve(world: &mut World, events: &mut Events, contact: &Contact) {
    if let Some((ship, enemy)) = contact.between::<Ship, Enemy>(world) {
        if hurt(world, events, ship) {
            damage(world, events, enemy, 4, contact.point);
        }
    } else if let Some((ship, pickup)) = contact.between::<Ship, Pickup>(world)
        && let Some(&Pickup(power)) = world.get(pickup)
        && let Some(ship) = world.get_mut::<Ship>(ship).filter(|ship| ship.is_flying())
    {
        ship.collect(power);
        world.despawn(pickup);
        world.singleton_or_default::<Progress>().score += 250;
        events.fire(Happening::Collected(power).at(contact.point));
    }
}

fn hurt(world: &mut World, events: &mut Events, ship: Entity) -> bool {
    let hurt = |(ship, at): (&mut Ship, &Transform)| Some(ship.hurt()?.at(at.position));
    let cue = world.query_one::<(&mut Ship, &Transform)>(ship).and_then(hurt);
    events.writer().extend(cue);
    cue.is_some()
}

/// Damages an enemy, and gives how much of the damage it took.
fn damage(
    world: &mut World,
    events: &mut Events,
    entity: Entity,
    amount: u16,
    hit_at: Vec2,
) -> u16 {
    let Some((enemy, at)) = world.query_one::<(&mut Enemy, &Transform)>(entity) else { return 0 };
    let taken = amount.min(enemy.health);
    (enemy.health, enemy.flash) = (enemy.health - taken, 4);
    let (Enemy { kind, points, drop, health, .. }, at) = (*enemy, at.position);
    if health > 0 {
        events.fire(Happening::Hit.at(hit_at));
        return taken;
    }

    world.despawn(entity);
    world.singleton_or_default::<Progress>().score += points;
    events.fire(Happening::Destroyed { kind, points }.at(at));
    events.fire(Downed { enemy: entity, at });
    if let Some(power) = drop {
        let reach = Collider::circle(13.0).sensor().layers(LOOSE).mask(SHIPS);
        world.spawn((Transform::at(at), Velocity::new(vec2(-36.0, 0.0)), reach, Pickup(power)));
    }
    match kind {
        Kind::Mine => (0..6u8).for_each(|spoke| {
            let angle = (f32::from(spoke) + 0.5) * std::f32::consts::TAU / 6.0;
            world.spawn(orb(at, Vec2::from_angle(angle) * 60.0));
        }),
        Kind::Boss => world.retain::<With<Orb>>(|()| false),
        _ => {}
    }
    taken
}
