//! The rules: all that decides how a game goes, with no picture and no sound.
//!
//! They run in a server, which gives each player's [`Controls`] to [`fly`]. All
//! state is in the world, and what happens is told as a [`Cue`].

mod boss;
mod combat;
mod enemy;
mod level;
mod modding;
mod ship;

use engine::prelude::*;
use serde::{Deserialize, Serialize};

pub use combat::{Orb, Pickup, Power, Shot, Weapon};
pub use enemy::{Enemy, Kind};
pub use level::{Level, Progress};
pub use modding::{Look, api as mod_api};
pub use ship::{Controls, FULL_CHARGE, MIN_CHARGE, SPEED, Ship, fly};

/// The size of the playing field.
pub const FIELD: Vec2 = vec2(480.0, 270.0);

/// The most players.
pub const SEATS: u8 = 4;

/// Ticks for which a lost game goes on, before its room goes back to waiting.
const AFTERMATH: u32 = 4 * Time::RATE;

/// Collision layers.
const SHIPS: u32 = 1;
const ENEMIES: u32 = 2;
const LOOSE: u32 = 4;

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
    // A mod announces the enemies with this `Look::sheet`.
    Sighted { sheet: u64 },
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
    ticks_since_lost: u32,
}

impl Module for Rules {
    /// After the ships have flown, and before physics moves the enemies.
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().order(order::CONTROLS + 1)
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        self.level = cx.load_now("waves.yaml")?;
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let world = cx.world_mut();
        world
            .reserve::<(Transform, Velocity, Collider, Ship, Enemy, Shot, Orb, Pickup, Look)>(1024);
        world.set_singleton(Progress::default());
        cx.events().writer::<modding::Downed>();
        cx.on(|_, cx, player: &PlayerJoined| {
            let is_late = cx.tick() > 0;
            ship::spawn(cx.world_mut(), player.seat, is_late);
            Ok(())
        });
        cx.on(|_, cx, player: &PlayerDropped| {
            ship::set_absent(cx.world_mut(), player.seat, true);
            Ok(())
        });
        cx.on(|_, cx, player: &PlayerReturned| {
            ship::set_absent(cx.world_mut(), player.seat, false);
            Ok(())
        });
        cx.on(|_, cx, contact: &ContactBegan| {
            let (world, events) = cx.services::<(&mut World, &mut Events)>()?;
            combat::resolve(world, events, contact);
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let (world, events, random, assets, players) =
            cx.services::<(&mut World, &mut Events, &mut Random, &Assets, &mut Players)>()?;
        if let Some(level) = assets.get(self.level) {
            level.advance(world, events, random.stream("waves"));
        }
        for seat in 0..SEATS {
            players.rewind(world, seat, |world| combat::judge(world, events, seat));
        }
        enemy::act(world, events, random.stream("enemies"));
        combat::guide_missiles(world);
        combat::move_shots(world);
        let reach = Rect::new(0.0, 0.0, FIELD.x, FIELD.y).expand(80.0);
        world.retain::<(&Transform, Option<&Shot>, Without<Ship>)>(|(at, shot, ())| {
            // Shots end at the edge, so that nothing is destroyed before it is seen.
            reach.contains(at.position) && (shot.is_none() || at.position.x < FIELD.x - 12.0)
        });
        self.ticks_since_lost += u32::from(world.singleton_or_default::<Progress>().over);
        if self.ticks_since_lost == AFTERMATH {
            cx.quit();
        }
        Ok(())
    }

    fn state(&self, state: &mut StateHash) {
        state.add("ticks since lost", &self.ticks_since_lost);
    }
}

/// The place among these that is nearest to `from`.
fn nearest(from: Vec2, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    places.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
}
