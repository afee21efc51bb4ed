//! What mods can do: add enemies of their own, and steer them. `docs/mods.md` lists it for modders.
//!
//! Like all rules, their code runs in the server. Clients learn only each enemy's [`Look`].

use engine::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Cue, Enemy, FIELD, Happening, Kind, Ship, combat, nearest};

/// The most enemies and shots that a mod has at once.
const MAX_ENTITIES: usize = 200;
const MAX_SPEED: f32 = 600.0;
const MAX_RADIUS: u32 = 48;
const MAX_POINTS: u32 = 10_000;

/// How a mod's enemy is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// The id of the handle of `sheets/NAME.yaml`.
    pub sheet: u64,
    /// Which of its frames.
    pub frame: u8,
}

/// An enemy was destroyed. Unlike a [`Cue`], this stays in the server.
pub(super) struct Downed {
    pub(super) enemy: Entity,
    pub(super) at: Vec2,
}

/// The game's interface for mods.
pub fn api() -> ModApi {
    ModApi::new("starlance", 1)
        .function("spawn", spawn)
        .cost(5000)
        .function("fire", fire)
        .cost(5000)
        .function("position", position)
        .function("steer", steer)
        .function("pose", pose)
        .function("aim", aim)
        .function("announce", announce)
        .cost(300_000)
        .function("direction", |_: &mut Cx, angle: f32| Vec2::from_angle(angle))
        .function("random", |cx: &mut Cx| cx.rng("mods").f32())
        .event("stage", |cue: &Cue| match cue.what {
            Happening::StageBegan(number) => Some(number),
            _ => None,
        })
        .event("boss", |cue: &Cue| (cue.what == Happening::BossNears).then_some(()))
        .event("downed", |downed: &Downed| Some((downed.enemy, downed.at)))
}

fn spawn(
    cx: &mut Cx,
    name: &str,
    at: Vec2,
    radius: u32,
    health: u32,
    points: u32,
) -> Result<Entity> {
    let (look, at) = (Look { sheet: sheet(name)?, frame: 0 }, room_for_one(cx, at)?);
    let kind = Kind::Modded { radius: radius.clamp(1, MAX_RADIUS) as u8 };
    let health = health.clamp(1, u16::MAX.into()) as u16;
    let enemy = Enemy::new(kind, health, points.min(MAX_POINTS));
    Ok(cx.world_mut().spawn((Transform::at(at), Velocity::default(), kind.collider(), enemy, look)))
}

fn fire(cx: &mut Cx, at: Vec2, velocity: Vec2) -> Result {
    let at = room_for_one(cx, at)?;
    cx.world_mut().spawn(combat::orb(at, limited(velocity)));
    cx.fire(Happening::EnemyFired.at(at));
    Ok(())
}

fn position(cx: &mut Cx, entity: Entity) -> Option<Vec2> {
    cx.world().get::<Transform>(entity).map(|at| at.position)
}

fn steer(cx: &mut Cx, enemy: Entity, velocity: Vec2) -> Result {
    if let Some((_, own)) = own_enemy(cx, enemy)? {
        own.linear = limited(velocity);
    }
    Ok(())
}

fn pose(cx: &mut Cx, enemy: Entity, frame: u32) -> Result {
    if let Some((look, _)) = own_enemy(cx, enemy)? {
        look.frame = frame.min(u8::MAX.into()) as u8;
    }
    Ok(())
}

fn aim(cx: &mut Cx, from: Vec2) -> Vec2 {
    let ships = cx.world().read::<(&Ship, &Transform)>().filter(|(ship, _)| ship.is_flying());
    let target = nearest(from, ships.map(|(_, at)| at.position));
    target.map_or(Vec2::NEG_X, |target| (target - from).normalize_or(Vec2::NEG_X))
}

fn announce(cx: &mut Cx, name: &str) -> Result {
    cx.fire(Happening::Sighted { sheet: sheet(name)? }.at(FIELD / 2.0));
    Ok(())
}

fn sheet(name: &str) -> Result<u64> {
    use std::io::Write;
    let mut path = std::io::Cursor::new([0u8; 80]);
    write!(path, "sheets/{name}.yaml").map_err(|_| Error::msg("the sheet's name is too long"))?;
    Ok(Handle::<()>::of(str::from_utf8(&path.get_ref()[..path.position() as usize])?).id())
}

fn limited(velocity: Vec2) -> Vec2 {
    velocity.clamp(Vec2::splat(-MAX_SPEED), Vec2::splat(MAX_SPEED))
}

/// Gives the nearest place that is in play.
fn room_for_one(cx: &Cx, at: Vec2) -> Result<Vec2> {
    let world = cx.world();
    if world.entities().filter(|&it| world.owner(it) == Some(cx.owner())).count() >= MAX_ENTITIES {
        return Err(Error::msg(format!("it has {MAX_ENTITIES} enemies and shots already")));
    }
    Ok(at.clamp(Vec2::splat(-64.0), FIELD + 64.0))
}

/// One that has gone is no error, since a mod may not have heard yet.
fn own_enemy(cx: &mut Cx, enemy: Entity) -> Result<Option<(&mut Look, &mut Velocity)>> {
    if cx.world().contains(enemy) && cx.world().owner(enemy) != Some(cx.owner()) {
        return Err(Error::msg("that enemy is not its own"));
    }
    Ok(cx.world_mut().query_one::<(&mut Look, &mut Velocity)>(enemy))
}
