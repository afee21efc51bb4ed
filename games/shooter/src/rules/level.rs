//! The waves of a stage, and how far the game has come.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use engine::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Enemy, FIELD, Happening, Kind, Power, Ship, ship};

/// Seconds between the warning and the boss, and between the last enemy and the next stage.
const WARNING: f32 = 3.0;
const REST: f32 = 4.0;

/// The contents of `waves.yaml`.
#[derive(Deserialize)]
pub struct Level {
    enemies: BTreeMap<Kind, Stats>,
    waves: Vec<Wave>,
}

yaml_asset!(Level);

#[derive(Deserialize)]
struct Stats {
    health: NonZeroU16,
    speed: f32,
    points: u32,
}

#[derive(Deserialize)]
struct Wave {
    /// Seconds into the stage.
    at: f32,
    enemy: Kind,
    /// Random for each enemy, if left out.
    y: Option<f32>,
    count: Option<u32>,
    /// Seconds between two enemies.
    #[serde(default)]
    gap: f32,
    /// What the last one drops.
    drop: Option<Power>,
}

/// How the game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The players' common score.
    pub score: u32,
    /// Stages cleared.
    pub stage: u32,
    /// Whether the last ship is lost.
    pub over: bool,
    /// Ticks into the stage.
    clock: u32,
    /// Ticks since the stage's last enemy went.
    rested: u32,
}

fn ticks(seconds: f32) -> u32 {
    (seconds * Time::RATE as f32).round() as u32
}

impl Level {
    pub(super) fn advance(&self, world: &mut World, events: &mut Events, rng: &mut Rng) {
        let mut progress = *world.singleton_or_default::<Progress>();
        let mut tell = |what: Happening| events.fire(what.at(FIELD / 2.0));
        if progress.clock == 0 {
            tell(Happening::StageBegan(progress.stage + 1));
        }

        let mut more_to_come = false;
        for wave in &self.waves {
            if wave.enemy == Kind::Boss && progress.clock == ticks(wave.at - WARNING) {
                tell(Happening::BossNears);
            }
            let count = wave.count.unwrap_or(1);
            for index in 0..count {
                let due = ticks(wave.at + wave.gap * index as f32);
                more_to_come |= due >= progress.clock;
                if due == progress.clock {
                    self.spawn(world, wave, index + 1 == count, progress.stage, rng);
                }
            }
        }

        progress.clock += 1;
        progress.rested += u32::from(!more_to_come && world.count::<Enemy>() == 0);
        if progress.rested == ticks(REST) {
            progress = Progress { stage: progress.stage + 1, clock: 0, rested: 0, ..progress };
            ship::revive(world);
        }
        let all_lost =
            world.iter::<Ship>().all(|ship| ship.lives == 0 && (ship.away == 0 || ship.absent));
        if all_lost && world.count::<Ship>() > 0 && !progress.over {
            progress.over = true;
            tell(Happening::GameOver);
        }
        world.set_singleton(progress);
    }

    /// Later stages repeat the waves with faster enemies, and a boss that lasts longer.
    fn spawn(&self, world: &mut World, wave: &Wave, is_last: bool, stage: u32, rng: &mut Rng) {
        let Some(stats) = self.enemies.get(&wave.enemy) else { return };
        let (kind, pace) = (wave.enemy, 1.0 + 0.15 * stage.min(8) as f32);
        let crew = if kind == Kind::Boss { world.count::<Ship>().max(1) } else { 1 };
        let health = (f32::from(stats.health.get()) * pace * crew as f32) as u16;
        let y = wave.y.unwrap_or_else(|| rng.range(40.0..FIELD.y - 40.0));
        let enemy = Enemy {
            speed: stats.speed * pace,
            drop: wave.drop.filter(|_| is_last),
            sway: if y < FIELD.y / 2.0 { 1.0 } else { -1.0 },
            ..Enemy::new(kind, health, stats.points)
        };
        let at = vec2(FIELD.x + if kind == Kind::Boss { 70.0 } else { 16.0 }, y);
        world.spawn((Transform::at(at), Velocity::default(), kind.collider(), enemy));
    }
}
