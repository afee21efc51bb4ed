//! Ships and their classes.

use std::ops::RangeInclusive;

use engine::prelude::*;
use serde::{Deserialize, Serialize};

/// A ship's place in its battle's list, which it keeps when it is destroyed.
pub type ShipId = usize;

/// Who a ship fights for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The player.
    Fleet,
    /// The computer.
    Raiders,
}

impl Side {
    /// The one that it fights.
    pub fn other(self) -> Self {
        if self == Self::Fleet { Self::Raiders } else { Self::Fleet }
    }
}

/// A kind of ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    /// Fast, and the only one that may move on after firing.
    Corvette,
    /// Good at everything.
    Frigate,
    /// Hits from afar, and hardest when it has not moved.
    Lancer,
    /// Armoured, with short guns.
    Cruiser,
    /// Repairs its own side.
    Tender,
    /// Unarmed.
    Freighter,
    /// The raiders' flagship.
    Dreadnought,
}

/// What a class can do.
pub struct Stats {
    /// The damage that destroys it.
    pub hull: u32,
    /// Taken off each hit.
    pub armor: u32,
    /// Movement points a turn.
    pub speed: u32,
    /// Damage, or a tender's repair.
    pub power: u32,
    /// In hexes.
    pub range: RangeInclusive<u32>,
}

impl Class {
    /// Every class.
    pub const ALL: [Self; 7] = [
        Self::Corvette,
        Self::Frigate,
        Self::Lancer,
        Self::Cruiser,
        Self::Tender,
        Self::Freighter,
        Self::Dreadnought,
    ];

    /// Its figures.
    pub fn stats(self) -> Stats {
        let (hull, armor, speed, power, range) = match self {
            Self::Corvette => (6, 0, 5, 2, 1..=2),
            Self::Frigate => (9, 0, 3, 3, 1..=3),
            Self::Lancer => (6, 0, 2, 3, 3..=6),
            Self::Cruiser => (11, 1, 3, 4, 1..=2),
            Self::Tender => (6, 0, 3, 3, 1..=2),
            Self::Freighter => (14, 0, 2, 0, 0..=0),
            Self::Dreadnought => (18, 1, 2, 5, 1..=4),
        };
        Stats { hull, armor, speed, power, range }
    }

    /// Whether it has guns.
    pub fn is_armed(self) -> bool {
        !matches!(self, Self::Tender | Self::Freighter)
    }
}

/// One ship in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ship {
    /// Whose it is.
    pub side: Side,
    /// What it is.
    pub class: Class,
    /// In the fleet, its place among the campaign's crews; a raider's number.
    pub number: usize,
    /// Its column and row.
    pub cell: IVec2,
    /// What is left of its hull.
    pub hull: u32,
    /// Its hull when whole.
    pub full_hull: u32,
    /// Movement points left in this turn.
    pub moves: u32,
    /// Whether it may still fire or repair in this turn.
    pub loaded: bool,
    /// The round in which it will jump in; none once it has.
    pub arrives: Option<u32>,
    /// The round until which the computer moves it only to fire.
    pub guards_until: u32,
    /// Ships that it has destroyed in this battle.
    pub kills: u32,
}

impl Ship {
    /// Whether it has arrived and is not destroyed.
    pub fn is_present(&self) -> bool {
        self.hull > 0 && self.arrives.is_none()
    }

    /// Whether it has yet to jump in, and will try to by this round.
    pub fn is_due(&self, round: u32) -> bool {
        self.arrives.is_some_and(|at| at <= round)
    }

    pub(super) fn make_ready(&mut self) {
        let stats = self.class.stats();
        (self.moves, self.loaded) = (stats.speed, stats.power > 0);
    }
}
