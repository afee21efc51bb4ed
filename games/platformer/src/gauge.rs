//! Numbers of the game, shown by the entities of the HUD and the screens.

use engine::prelude::*;
use engine::scene::{List, Parent, Phase};
use serde::{Deserialize, Serialize};

use crate::{Attempt, Progress, Record, progress::Level};

const TICKS_A_SECOND: u32 = 60;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Quantity {
    Coins,
    Berries,
    Hearts,
    Key,
    Gem,
    Seconds,
    Falls,
    /// Seconds; nothing is shown until there is a record.
    Best,
    /// 0 for a locked level, 1 for an open one and 2 for a finished one.
    Status,
}

/// Puts a number into its entity's text, or picks its sprite's frame by it. It is about the
/// [`Level`] of its entity or its parent, or else about the attempt under way.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gauge {
    of: Quantity,
    /// Which heart or gem.
    #[serde(default)]
    index: u32,
    /// The frame for each value from 0.
    #[serde(default)]
    frames: List<u32>,
}

impl Gauge {
    fn read(&self, me: Entity, world: &World) -> Option<u32> {
        let (progress, attempt) = (world.singleton::<Progress>()?, world.singleton::<Attempt>());
        let parent = || world.get(world.get::<Parent>(me)?.entity);
        let level = world.get::<Level>(me).or_else(parent).map(|level| level.0);
        let record: Option<&Record> = level.and_then(|level| progress.records.get(level));
        Some(match self.of {
            Quantity::Coins => progress.coins,
            Quantity::Berries => progress.berries,
            Quantity::Hearts => (attempt?.hearts > self.index).into(),
            Quantity::Key => Some(attempt?.keys).filter(|&keys| keys > 0)?,
            Quantity::Gem => {
                let gems = record.map(|it| it.gems).or(attempt.map(|it| it.gems))?;
                (*gems.get(self.index as usize)?).into()
            }
            Quantity::Seconds => attempt?.ticks / TICKS_A_SECOND,
            Quantity::Falls => attempt?.falls,
            Quantity::Best => record?.best_ticks? / TICKS_A_SECOND,
            Quantity::Status if record?.best_ticks.is_some() => 2,
            Quantity::Status => progress.is_open(level?).into(),
        })
    }
}

impl Behaviour for Gauge {
    const PHASE: Phase = Phase::Late;

    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let world = cx.world_mut();
        let value = self.read(me, world);
        if let Some(text) = world.get_mut::<Text>(me) {
            (text.visible, text.value) = (value.is_some(), value.unwrap_or(0).into());
        }
        if let Some(sprite) = world.get_mut::<Sprite>(me) {
            let frame = value.and_then(|value| self.frames.get(value as usize));
            (sprite.visible, sprite.frame) = (value.is_some(), frame.copied().unwrap_or(0));
        }
        Ok(())
    }
}
