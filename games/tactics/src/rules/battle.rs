//! One battle, as a value that orders change.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Class, Map, Ship, ShipId, Side, Terrain, distance};

/// What the fleet must do. Destroying every raider always wins too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Only that.
    Rout,
    /// Bring the freighter to the gate. Its loss loses the battle.
    Escort,
    /// Destroy the dreadnought.
    Flagship,
}

/// Something that the side whose turn it is can do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Moves a ship to a cell.
    Move(ShipId, IVec2),
    /// Has the first ship fire at the second, or repair it.
    Fire(ShipId, ShipId),
    /// Takes back the last order, if that was a move.
    Undo,
    /// Lets the other side play.
    EndTurn,
}

impl Command for Order {
    const NAME: &'static str = "order";
}

/// The event for each thing that happens in a battle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Happening {
    Moved { ship: ShipId, from: IVec2, cost: u32 },
    Undone(ShipId),
    Hit { ship: ShipId, target: ShipId, damage: u32 },
    Repaired { ship: ShipId, target: ShipId, amount: u32 },
    Destroyed(ShipId),
    Arrived(ShipId),
    TurnBegan { side: Side, round: u32 },
}

/// What a shot or a repair would do, and why.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// The damage or the repair.
    pub amount: u32,
    /// Two more, from a lancer that has not moved.
    pub braced: bool,
    /// One more, since another armed ship is next to the target.
    pub crossfire: bool,
    /// One less, for debris.
    pub cover: bool,
    /// So much less.
    pub armor: u32,
}

/// The whole state of a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    /// How it is won.
    pub goal: Goal,
    /// Where it is fought.
    pub map: Map,
    /// Both sides' ships, with those destroyed and those still to come.
    pub ships: Vec<Ship>,
    /// From 1.
    pub round: u32,
    /// Whose turn it is.
    pub turn: Side,
    /// A ship as it was before the last order, if that moved it.
    pub(super) before_move: Option<(ShipId, Ship)>,
}

impl Battle {
    /// The ships on the board.
    pub fn present(&self) -> impl Iterator<Item = (ShipId, &Ship)> + Clone {
        self.ships.iter().enumerate().filter(|(_, ship)| ship.is_present())
    }

    /// One side's ships on the board.
    pub fn side(&self, side: Side) -> impl Iterator<Item = (ShipId, &Ship)> + Clone {
        self.present().filter(move |(_, ship)| ship.side == side)
    }

    /// The ship in a cell.
    pub fn ship_at(&self, cell: IVec2) -> Option<ShipId> {
        self.ships.iter().position(|ship| ship.cell == cell && ship.is_present())
    }

    /// What it costs a side's ship to enter a cell. Friends let it pass, and foes do not.
    pub fn entry_cost(&self, side: Side, cell: IVec2) -> Option<f32> {
        let barred = self.ship_at(cell).is_some_and(|other| self.ships[other].side != side);
        self.map.at(cell).cost().filter(|_| !barred)
    }

    /// Where a ship can stop, with the cost; first comes where it is.
    pub fn reach<'a>(
        &'a self,
        ship: &Ship,
        finder: &'a mut Pathfinder,
    ) -> impl Iterator<Item = (IVec2, u32)> + use<'a> {
        let Ship { side, cell: start, moves, .. } = *ship;
        let cells = finder.range(start, moves as f32, |_, to| self.entry_cost(side, to)).iter();
        cells
            .filter(move |(cell, _)| *cell == start || self.ship_at(*cell).is_none())
            .map(|&(cell, cost)| (cell, cost as u32))
    }

    /// Whether a cell is in range and in sight of a ship of this class at `from`.
    pub fn covers(&self, class: Class, from: IVec2, cell: IVec2) -> bool {
        class.stats().range.contains(&distance(from, cell)) && self.map.sees(from, cell)
    }

    /// What a ship would do to another after moving to `from`, if it could do anything.
    pub fn shot(&self, id: ShipId, from: IVec2, target: ShipId) -> Option<Shot> {
        let (ship, other) = (self.ships.get(id)?, self.ships.get(target)?);
        let stats = ship.class.stats();
        let fitting = id != target && (other.side != ship.side) == ship.class.is_armed();
        let is_possible = ship.loaded && fitting && other.is_present();
        if !(is_possible && self.covers(ship.class, from, other.cell)) {
            return None;
        }
        if ship.class == Class::Tender {
            let amount = stats.power.min(other.full_hull.saturating_sub(other.hull));
            return (amount > 0).then(|| Shot { amount, ..Shot::default() });
        }
        let braced = ship.class == Class::Lancer && from == ship.cell && ship.moves == stats.speed;
        let crossfire = self.side(ship.side).any(|(friend_id, friend)| {
            friend_id != id && friend.class.is_armed() && distance(friend.cell, other.cell) == 1
        });
        let (cover, armor) =
            (self.map.at(other.cell) == Terrain::Debris, other.class.stats().armor);
        let power = stats.power + 2 * u32::from(braced) + u32::from(crossfire);
        let amount = power.saturating_sub(armor + u32::from(cover)).max(1);
        Some(Shot { amount, braced, crossfire, cover, armor })
    }

    /// Whether a ship can fire or repair from where it is.
    pub fn has_target(&self, id: ShipId) -> bool {
        self.present().any(|(other, _)| self.shot(id, self.ships[id].cell, other).is_some())
    }

    /// Whether a ship can still move, or has something to fire at.
    pub fn can_act(&self, id: ShipId) -> bool {
        let ship = &self.ships[id];
        ship.is_present() && ship.side == self.turn && (ship.moves > 0 || self.has_target(id))
    }

    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        self.before_move.is_some()
    }

    /// Who has won, once that is settled.
    pub fn winner(&self) -> Option<Side> {
        let alive = |side| self.ships.iter().filter(move |ship| ship.side == side && ship.hull > 0);
        let freighter = alive(Side::Fleet).find(|ship| ship.class == Class::Freighter);
        let (won, lost) = match self.goal {
            Goal::Rout => (false, false),
            Goal::Escort => (
                freighter.is_some_and(|ship| self.map.at(ship.cell) == Terrain::Gate),
                freighter.is_none(),
            ),
            Goal::Flagship => {
                (alive(Side::Raiders).all(|ship| ship.class != Class::Dreadnought), false)
            }
        };
        let helpless = alive(Side::Fleet).all(|ship| !ship.class.is_armed()) && freighter.is_none();
        if won || alive(Side::Raiders).next().is_none() {
            Some(Side::Fleet)
        } else {
            (lost || helpless).then_some(Side::Raiders)
        }
    }

    /// Carries out an order and tells what happens. One against the rules does nothing.
    pub fn apply(
        &mut self,
        order: Order,
        finder: &mut Pathfinder,
        mut tell: impl FnMut(Happening),
    ) {
        let own = |id: ShipId| {
            self.ships.get(id).copied().filter(|ship| ship.side == self.turn && ship.is_present())
        };
        match order {
            _ if self.winner().is_some() => {}
            Order::Move(id, to) => {
                let Some(ship) = own(id) else { return };
                let found = self.reach(&ship, finder).skip(1).find(|(cell, _)| *cell == to);
                let Some((_, cost)) = found else { return };
                self.before_move = Some((id, ship));
                self.ships[id] = Ship { cell: to, moves: ship.moves - cost, ..ship };
                tell(Happening::Moved { ship: id, from: ship.cell, cost });
            }
            Order::Fire(id, target) => {
                if let Some(shot) = own(id).and_then(|ship| self.shot(id, ship.cell, target)) {
                    self.fire(id, target, shot.amount, tell);
                }
            }
            Order::Undo => {
                if let Some((id, before)) = self.before_move.take()
                    && let Some(ship) = self.ships.get_mut(id)
                {
                    *ship = before;
                    tell(Happening::Undone(id));
                }
            }
            Order::EndTurn => self.next_turn(tell),
        }
    }

    fn fire(&mut self, id: ShipId, target: ShipId, amount: u32, mut tell: impl FnMut(Happening)) {
        self.before_move = None;
        let Ok([ship, other]) = self.ships.get_disjoint_mut([id, target]) else { return };
        ship.loaded = false;
        if ship.class != Class::Corvette {
            ship.moves = 0;
        }
        if ship.class == Class::Tender {
            other.hull += amount;
            return tell(Happening::Repaired { ship: id, target, amount });
        }
        other.hull = other.hull.saturating_sub(amount);
        tell(Happening::Hit { ship: id, target, damage: amount });
        if other.hull == 0 {
            ship.kills += 1;
            tell(Happening::Destroyed(target));
        }
    }

    fn next_turn(&mut self, mut tell: impl FnMut(Happening)) {
        self.before_move = None;
        self.turn = self.turn.other();
        self.round += u32::from(self.turn == Side::Fleet);
        tell(Happening::TurnBegan { side: self.turn, round: self.round });
        for id in 0..self.ships.len() {
            let ship = self.ships[id];
            // Raiders jump in as the fleet's turn begins, and a ship on their hex holds them off.
            let due = self.turn == Side::Fleet && ship.is_due(self.round);
            if due && self.ship_at(ship.cell).is_none() {
                self.ships[id].arrives = None;
                tell(Happening::Arrived(id));
            }
            self.ships[id].make_ready();
        }
    }
}
