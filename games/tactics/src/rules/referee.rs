//! Runs a battle in the game loop: one order at a time, at a pace that can be watched.

use engine::prelude::*;

use super::opponent::Plan;
use super::{Battle, Happening, Map, Opponent, Order, Side};

/// The ticks that a ship takes for each movement point.
pub const STEP_TICKS: u32 = 7;

/// The event of a battle's end, with its winner.
pub struct Decided(pub Side);

/// The service that shows the running battle.
pub struct Engagement {
    battle: Battle,
    queue: RingBuffer<Order>,
    /// Ticks until the last order has played out.
    wait: u32,
}

impl Service for Engagement {
    fn state(&self, state: &mut StateHash) {
        // The map never changes, and writing it out would allocate in each recorded tick.
        let Battle { ships, round, turn, before_move, .. } = &self.battle;
        state.add("battle", &(ships, round, turn, before_move));
        state.add("pace", &(self.wait, self.queue.len()));
    }
}

impl Engagement {
    /// The battle as it stands.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Whether the player's next order would be carried out at once.
    pub fn awaits_orders(&self) -> bool {
        let idle = self.wait == 0 && self.queue.is_empty();
        idle && self.battle.turn == Side::Fleet && self.battle.winner().is_none()
    }
}

/// Takes [`Order`] commands, and fires a [`Happening`] for all that follows.
pub struct Referee {
    start: Option<Battle>,
    finder: Pathfinder,
    decided: bool,
}

impl Referee {
    /// For a new or a saved battle.
    pub fn new(battle: Battle) -> Self {
        Self { start: Some(battle), finder: Map::pathfinder(), decided: false }
    }
}

impl Module for Referee {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let battle = self.start.take().ok_or_else(|| Error::msg("a referee runs one battle"))?;
        cx.provide(Engagement { battle, queue: RingBuffer::new(256), wait: 0 })
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        if cx.service::<Engagement>()?.battle.turn == Side::Raiders {
            cx.add_child(Opponent);
        }
        cx.on_command(|_, cx, order: &Order| {
            let Engagement { battle, queue, .. } = cx.service_mut()?;
            // Nothing may queue behind the end of the turn, where it would command the raiders.
            if battle.turn == Side::Fleet && queue.last() != Some(&Order::EndTurn) {
                queue.push(*order);
            }
            Ok(())
        });
        cx.on_command(|_, cx, Plan(orders): &Plan| {
            let queue = &mut cx.service_mut::<Engagement>()?.queue;
            for order in orders.iter().chain([&Order::EndTurn]) {
                queue.push(*order);
            }
            Ok(())
        });
        cx.on(|_, cx, happening: &Happening| {
            if let Happening::TurnBegan { side: Side::Raiders, .. } = happening {
                cx.add_child(Opponent);
            }
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let (Engagement { battle, queue, wait }, events) =
            cx.services::<(&mut Engagement, &mut Events)>()?;
        if *wait > 0 {
            *wait -= 1;
        } else if let Some(winner) = battle.winner() {
            if !std::mem::replace(&mut self.decided, true) {
                events.fire(Decided(winner));
            }
        } else if let Some(order) = queue.pop() {
            battle.apply(order, &mut self.finder, |happening| {
                *wait += match happening {
                    Happening::Moved { cost, .. } => cost * STEP_TICKS + 2,
                    Happening::Hit { .. } | Happening::Repaired { .. } => 32,
                    Happening::Destroyed(_) => 30,
                    Happening::TurnBegan { side: Side::Raiders, .. } => 45,
                    _ => 0,
                };
                events.fire(happening);
            });
        }
        Ok(())
    }
}
