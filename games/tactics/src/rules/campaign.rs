//! What lasts from battle to battle, and what a slot holds.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Battle, Side};

/// The most characters that a player types as a ship's name.
pub const NAME_LENGTH: usize = 14;

/// The people of one ship.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crew {
    /// What the player has named the ship; if empty, it has its stock name in their language.
    pub name: String,
    /// In earlier battles, since the ship was last lost.
    pub kills: u32,
}

impl Crew {
    /// What its kills have earned.
    pub fn extra_hull(&self) -> u32 {
        self.kills.min(3)
    }
}

/// The player's progress.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    /// How many battles are won.
    pub won: usize,
    /// One for each ship that a battle can give the fleet.
    pub crews: [Crew; 6],
    /// In a save, the battle that was being fought.
    pub battle: Option<Battle>,
}

impl Campaign {
    /// The number of battles.
    pub const LENGTH: usize = 3;

    /// Counts a victory. Survivors keep their kills, and the lost are replaced by novices.
    pub fn record_victory(&mut self, battle: &Battle) {
        self.won += 1;
        for ship in battle.ships.iter().filter(|ship| ship.side == Side::Fleet) {
            if let Some(crew) = self.crews.get_mut(ship.number) {
                crew.kills = if ship.hull > 0 { crew.kills + ship.kills } else { 0 };
            }
        }
    }
}

impl Service for Campaign {
    fn state(&self, state: &mut StateHash) {
        state.add("campaign", self);
    }
}

impl Versioned for Campaign {
    const VERSION: u32 = 1;
}
