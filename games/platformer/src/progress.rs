//! What the player has achieved, and the modules that change it.

use engine::physics::Suspended;
use engine::prelude::*;
use engine::scene::{Controls, Reaction};
use engine::storage::StorageError;
use serde::{Deserialize, Serialize};

use crate::react;

pub(crate) const HEARTS: u32 = 3;
const LEVELS: usize = 3;
const BERRY_PRICE: u32 = 25;
const PATH: &str = "progress";

/// What is kept between runs; a singleton of the world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// For each level.
    pub records: [Record; LEVELS],
    /// Not yet traded.
    pub coins: u32,
    /// Not yet eaten.
    pub berries: u32,
}

impl Versioned for Progress {
    const VERSION: u32 = 1;
}

impl Progress {
    pub(crate) fn is_open(&self, level: usize) -> bool {
        self.records.iter().take(level).all(|record| record.best_ticks.is_some())
    }
}

/// The best of all visits to one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// None until it has been finished.
    pub best_ticks: Option<u32>,
    /// Which were brought to the beacon.
    pub gems: [bool; 3],
}

/// One visit to a level; a singleton of the world, which goes with the level.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Attempt {
    /// From 0.
    pub level: usize,
    /// How many are left.
    pub hearts: u32,
    /// Found and not yet used.
    pub keys: u32,
    /// Found now or on an earlier visit.
    pub gems: [bool; 3],
    /// How often the fox went back to a checkpoint.
    pub falls: u32,
    /// The time so far.
    pub ticks: u32,
    /// Whether the beacon is lit.
    pub won: bool,
}

/// Says which level an entity is about, from 0.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Level(pub(crate) usize);

/// Forgets all progress.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct NewGame;

impl Command for NewGame {
    const NAME: &'static str = "new_game";
}

/// Falls back on the save before a damaged one. Storage keeps the damaged file.
fn load(cx: &mut Cx) -> Result<Option<Progress>> {
    cx.storage().load_versioned(PATH).or_else(|error| match error.downcast_ref() {
        Some(StorageError::Damaged { has_previous: true, .. }) => {
            cx.storage().restore_previous(PATH)?;
            cx.storage().load_versioned(PATH)
        }
        _ => Err(error),
    })
}

fn save(cx: &mut Cx) -> Result {
    let progress = cx.world_mut().singleton_or_default::<Progress>().clone();
    cx.storage().save_versioned(PATH, &progress)
}

/// Loads the progress at the start.
pub(crate) struct Keeper;

impl Module for Keeper {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let progress = load(cx).unwrap_or_else(|error| {
            engine::tracing::warn!("starting with no progress: {error}");
            None
        });
        let world = cx.world_mut();
        world.set_singleton(progress.unwrap_or_default());
        world.reserve::<(Controls, Suspended)>(world.capacity());
        cx.on_command(|_, cx, _: &NewGame| {
            *cx.world_mut().singleton_or_default() = Progress::default();
            save(cx)?;
            cx.switch_scene("world_map")
        });
        Ok(())
    }
}

/// Begins an [`Attempt`] at the level of its scene.
pub(crate) struct StartAttempt;

impl Module for StartAttempt {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let world = cx.world_mut();
        let level = world.iter::<Level>().next().map_or(0, |level| level.0);
        let record = world.singleton_or_default::<Progress>().records.get(level).copied();
        let gems = record.ok_or_else(|| Error::msg("`level` must be 0, 1 or 2"))?.gems;
        world.set_singleton(Attempt { level, gems, hearts: HEARTS, ..Attempt::default() });
        Ok(())
    }
}

/// Saves the attempt that was just won.
pub(crate) struct Tally;

impl Module for Tally {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let world = cx.world_mut();
        let Some(&Attempt { level, gems, ticks, .. }) = world.singleton() else { return Ok(()) };
        let record = &mut world.singleton_or_default::<Progress>().records[level];
        *record = Record { gems, best_ticks: Some(record.best_ticks.unwrap_or(ticks).min(ticks)) };
        save(cx)
    }
}

/// Locks the levels of the world map that lie ahead, and selects the furthest open one.
pub(crate) struct Routes;

impl Module for Routes {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let progress = cx.world_mut().singleton_or_default::<Progress>().clone();
        for menu in cx.world_mut().query::<&mut Menu>() {
            (0..LEVELS).for_each(|level| menu.set_locked(level, !progress.is_open(level)));
            menu.selected = (0..LEVELS).rfind(|&level| progress.is_open(level)).unwrap_or(0);
        }
        Ok(())
    }
}

/// Carries out the choices of the inventory.
pub(crate) struct Satchel;

impl Module for Satchel {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|_, cx, signal: &Signal| {
            let world = cx.world_mut();
            let is_hurt = |attempt: &Attempt| (1..HEARTS).contains(&attempt.hearts);
            let can_heal = world.singleton().is_some_and(is_hurt);
            let progress = world.singleton_or_default::<Progress>();
            let sound = match &*signal.name {
                "eat" if can_heal && progress.berries > 0 => {
                    progress.berries -= 1;
                    world.singleton_or_default::<Attempt>().hearts = HEARTS;
                    "item"
                }
                "buy" if progress.coins >= BERRY_PRICE => {
                    progress.coins -= BERRY_PRICE;
                    progress.berries += 1;
                    "coin"
                }
                "eat" | "buy" => "stomp",
                _ => return Ok(()),
            };
            react(&[Reaction::Signal(sound.into())], cx, signal.entity)
        });
        Ok(())
    }
}
