//! The rules: all that decides how a game goes, with no picture and no sound.
//!
//! Whoever hosts them spawns a ship for each player and sets its [`Controls`] every tick. All
//! state is in the world, and what happens is told as a [`Cue`].

mod boss;
mod combat;
mod enemy;
mod level;
mod ship;

use engine::prelude::*;
use serde::{Deserialize, Serialize};

pub use combat::{Orb, Pickup, Power, Shot, Weapon};
pub use enemy::{Enemy, Kind};
pub use level::{Level, Progress};
pub use ship::{Controls, FULL_CHARGE, MIN_CHARGE, Ship, spawn_ship};

/// The size of the playing field.
pub const FIELD: Vec2 = vec2(480.0, 270.0);

/// Collision layers.
const SHIPS: u32 = 1;
const SHOTS: u32 = 2;
const ENEMIES: u32 = 4;
const LOOSE: u32 = 8;

/// Something that happened, for sounds and effects.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    /// What.
    pub what: Happening,
    /// Where.
    pub at: Vec2,
}

/// The kinds of [`Cue`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Happening {
    Fired(Weapon),
    Charged,
    EnemyFired,
    Hit,
    Destroyed { kind: Kind, points: u32 },
    ShieldBroke,
    ShipLost,
    Collected(Power),
    BossNears,
    StageBegan(u32),
    GameOver,
}

impl Happening {
    fn at(self, at: Vec2) -> Cue {
        Cue { what: self, at }
    }
}

/// One game, from the first wave until the last ship is lost.
#[derive(Default)]
pub struct Rules {
    level: Handle<Level>,
}

impl Module for Rules {
    /// After the controls are read and before physics, so that a press moves the ship at once.
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().order(order::CONTROLS + 1)
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        self.level = cx.load("waves.yaml")?;
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let world = cx.world_mut();
        world.reserve::<(Transform, Velocity, Collider, Ship, Controls, Enemy, Shot, Orb, Pickup)>(
            1024,
        );
        world.set_singleton(Progress::default());
        cx.on(|_, cx, contact: &ContactBegan| {
            let (world, events) = cx.services::<(&mut World, &mut Events)>()?;
            combat::resolve(world, events, contact);
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let (world, events, random, assets) =
            cx.services::<(&mut World, &mut Events, &mut Random, &Assets)>()?;
        if let Some(level) = assets.get(self.level) {
            level.advance(world, events, random.stream("waves"));
        }
        ship::fly(world, events);
        enemy::act(world, events, random.stream("enemies"));
        combat::guide_missiles(world);
        let reach = Rect::new(0.0, 0.0, FIELD.x, FIELD.y).expand(80.0);
        world.retain::<(&Transform, Option<&Shot>, Without<Ship>)>(|(at, shot, ())| {
            // Shots end at the edge, so that nothing is destroyed before it is seen.
            reach.contains(at.position) && (shot.is_none() || at.position.x < FIELD.x - 12.0)
        });
        Ok(())
    }
}

/// The place among these that is nearest to `from`.
fn nearest(from: Vec2, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    places.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
}
