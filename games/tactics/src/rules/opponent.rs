//! The computer's commander. It plays its turn through with its ships in several orders, each ship
//! doing what looks best to it, and keeps the best of those turns.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Battle, Class, Engagement, Goal, Map, Order, Ship, ShipId, Side, Terrain, distance};

const ATTEMPTS: usize = 5;

/// The raiders' turn, as it comes back from the other thread.
#[derive(Serialize, Deserialize)]
pub(super) struct Plan(pub(super) Vec<Order>);

impl Command for Plan {
    const NAME: &'static str = "plan";
}

/// Exists while the raiders think. The plan comes through the journal, so a replay does no thinking.
pub struct Opponent;

impl Module for Opponent {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let (battle, seed) =
            (cx.service::<Engagement>()?.battle().clone(), cx.rng("raiders").u64());
        cx.start_job(move || Plan(plan(&battle, seed)));
        cx.on_command(|_, cx, _: &Plan| {
            cx.unload(cx.me());
            Ok(())
        });
        Ok(())
    }
}

/// Orders for the side whose turn it is, without the end of the turn.
pub fn plan(battle: &Battle, seed: u64) -> Vec<Order> {
    let (mut rng, mut finder) = (Rng::new(seed), Map::pathfinder());
    let mut ships: Vec<ShipId> = battle.side(battle.turn).map(|(id, _)| id).collect();
    let charts = Charts::new(battle, &mut finder);
    let attempt = |_| {
        rng.shuffle(&mut ships);
        let mut turn = Turn { battle: battle.clone(), charts: &charts, orders: Vec::new() };
        let worth: i32 = ships.iter().map(|&id| turn.command(id, &mut finder)).sum();
        (worth, turn.orders)
    };
    (0..ATTEMPTS).map(attempt).max_by_key(|(worth, _)| *worth).unwrap_or_default().1
}

/// Movement points from each cell to the nearest foe, and to the gate.
struct Charts {
    foe: Matrix<i32>,
    gate: Matrix<i32>,
}

impl Charts {
    fn new(battle: &Battle, finder: &mut Pathfinder) -> Self {
        let mut chart = |goals: &mut dyn Iterator<Item = IVec2>| {
            let mut chart = Matrix::new(ivec2(super::COLUMNS, super::ROWS), 99);
            for goal in goals {
                for &(cell, cost) in finder.range(goal, 99.0, |from, to| {
                    battle.map.at(to).cost().and(battle.map.at(from).cost())
                }) {
                    chart[cell] = chart[cell].min(cost as i32);
                }
            }
            chart
        };
        Self {
            foe: chart(&mut battle.side(battle.turn.other()).map(|(_, foe)| foe.cell)),
            gate: chart(&mut Map::cells().filter(|&cell| battle.map.at(cell) == Terrain::Gate)),
        }
    }
}

struct Turn<'a> {
    battle: Battle,
    charts: &'a Charts,
    orders: Vec<Order>,
}

impl Turn<'_> {
    /// Gives one ship its orders, and says what they are worth.
    fn command(&mut self, id: ShipId, finder: &mut Pathfinder) -> i32 {
        let ship = self.battle.ships[id];
        let guarding = self.battle.round < ship.guards_until && ship.hull == ship.full_hull;
        let choices = self.battle.reach(&ship, finder).filter_map(|(cell, cost)| {
            let shots = self.battle.present().filter_map(|(target, other)| {
                let shot = self.battle.shot(id, cell, target)?;
                Some((self.shot_worth(&ship, other, shot.amount), target))
            });
            let (gain, target) = shots.max().unzip();
            let worth = gain.unwrap_or(0) + self.place_worth(&ship, cell, target.is_some());
            (!guarding || cost == 0 || target.is_some()).then_some((
                worth - cost as i32,
                cell,
                target,
            ))
        });
        let Some((worth, cell, target)) = choices.max_by_key(|(worth, ..)| *worth) else {
            return 0;
        };
        self.order(Order::Move(id, cell), finder);
        if let Some(target) = target {
            self.order(Order::Fire(id, target), finder);
            let ship = self.battle.ships[id];
            let retreats = self.battle.reach(&ship, finder);
            let safest = retreats.min_by_key(|&(cell, cost)| (self.danger(&ship, cell), cost));
            self.order(Order::Move(id, safest.map_or(ship.cell, |(cell, _)| cell)), finder);
        }
        worth
    }

    fn order(&mut self, order: Order, finder: &mut Pathfinder) {
        let mut legal = false;
        self.battle.apply(order, finder, |_| legal = true);
        self.orders.extend(legal.then_some(order));
    }

    fn shot_worth(&self, ship: &Ship, target: &Ship, amount: u32) -> i32 {
        let dealt = amount.min(target.hull) as i32;
        if ship.side == target.side {
            return amount as i32 * 30;
        }
        let decisive = match self.battle.goal {
            Goal::Rout => false,
            Goal::Escort => target.class == Class::Freighter,
            Goal::Flagship => target.class == Class::Dreadnought,
        };
        let kill = match (amount >= target.hull, decisive) {
            (true, true) => 10_000,
            (true, false) => 120 + 20 * target.class.stats().power as i32,
            // The nearer to its end, the better a target.
            (false, _) => 60 - 4 * target.hull.min(12) as i32,
        };
        dealt * if decisive { 45 } else { 35 } + kill
    }

    fn place_worth(&self, ship: &Ship, cell: IVec2, fires: bool) -> i32 {
        let danger = self.danger(ship, cell);
        // Raiders are bold, and everyone grows bolder, so that no battle ends in a stand-off.
        let caution = if ship.side == Side::Raiders { 2 } else { 5 };
        let caution = (caution - self.battle.round as i32 / 5).max(0);
        let ideal = match ship.class {
            Class::Freighter if self.charts.gate[cell] == 0 => return 10_000,
            Class::Freighter => return -30 * self.charts.gate[cell] - 12 * danger,
            Class::Tender => 4,
            Class::Lancer => 5,
            _ => 1,
        };
        let approach = if fires { 0 } else { (self.charts.foe[cell] - ideal).abs() };
        -caution * danger - 14 * approach
    }

    /// Roughly twice the damage that a ship would take in a cell in the next turn.
    fn danger(&self, ship: &Ship, cell: IVec2) -> i32 {
        let terrain = self.battle.map.at(cell);
        let shelter = ship.class.stats().armor + u32::from(terrain == Terrain::Debris);
        let foes = self.battle.side(ship.side.other()).filter(|(_, foe)| foe.class.is_armed());
        let threat = |(_, foe): (ShipId, &Ship)| {
            let stats = foe.class.stats();
            let range = if terrain == Terrain::Nebula { 2 } else { *stats.range.end() };
            if distance(foe.cell, cell) > stats.speed + range {
                return 0;
            }
            let certainty = 1 + u32::from(self.battle.covers(foe.class, foe.cell, cell));
            (stats.power.saturating_sub(shelter).max(1) * certainty) as i32
        };
        foes.map(threat).sum()
    }
}
