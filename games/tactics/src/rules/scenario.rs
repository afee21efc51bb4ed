//! A battle's file.

use engine::prelude::*;
use serde::Deserialize;

use super::{Battle, Campaign, Class, Goal, Map, Ship, Side, Terrain};

#[derive(Deserialize)]
struct File {
    goal: Goal,
    map: Map,
    /// The campaign's crews, in their order.
    fleet: Vec<Placement>,
    raiders: Vec<Placement>,
}

#[derive(Deserialize)]
struct Placement {
    class: Class,
    /// Column and row, from 0.
    at: IVec2,
    #[serde(default)]
    arrives: Option<u32>,
    #[serde(default)]
    guards_until: u32,
}

/// A battle before it begins.
#[derive(Deserialize)]
#[serde(try_from = "File")]
pub struct Scenario(Battle);
yaml_asset!(Scenario);

impl Scenario {
    /// The battle, with what the campaign's crews have earned.
    pub fn begin(&self, campaign: &Campaign) -> Battle {
        let mut battle = self.0.clone();
        for ship in battle.ships.iter_mut().filter(|ship| ship.side == Side::Fleet) {
            ship.full_hull += campaign.crews.get(ship.number).map_or(0, |crew| crew.extra_hull());
            ship.hull = ship.full_hull;
        }
        battle
    }
}

impl TryFrom<File> for Scenario {
    type Error = String;

    fn try_from(File { goal, map, fleet, raiders }: File) -> Result<Self, String> {
        if goal == Goal::Escort && Map::cells().all(|cell| map.at(cell) != Terrain::Gate) {
            return Err("an escort needs a gate: put an O on the map".into());
        }
        let mut ships: Vec<Ship> = Vec::new();
        for (side, placements) in [(Side::Fleet, fleet), (Side::Raiders, raiders)] {
            for (number, placement) in placements.into_iter().enumerate() {
                let Placement { class, at: cell, arrives, guards_until } = placement;
                let taken = ships.iter().any(|ship| ship.cell == cell && ship.arrives == arrives);
                if taken || map.at(cell).cost().is_none() {
                    return Err(format!("the ship at {cell} needs a free hex on the map"));
                }
                let (hull, moves, loaded, kills) = (class.stats().hull, 0, false, 0);
                #[rustfmt::skip]
                ships.push(Ship {
                    side, class, number, cell, hull, full_hull: hull, moves, loaded, arrives, guards_until, kills,
                });
            }
        }
        ships.iter_mut().for_each(Ship::make_ready);
        let battle = Battle { goal, map, ships, round: 1, turn: Side::Fleet, before_move: None };
        match battle.winner() {
            Some(_) => Err("the battle is over at once: add the ships that its goal needs".into()),
            None => Ok(Self(battle)),
        }
    }
}
