//! The battle log. It keeps what happened and not its words, so it follows the language.

use engine::prelude::*;

use super::words;
use crate::rules::{Engagement, Happening, Side};

pub(super) struct Log {
    lines: RingBuffer<(u32, Happening)>,
}

impl Default for Log {
    fn default() -> Self {
        Self { lines: RingBuffer::new(48) }
    }
}

impl Log {
    pub(super) fn note(&mut self, happening: Happening) {
        use Happening::{Moved, TurnBegan, Undone};
        if !matches!(happening, Moved { .. } | Undone(_) | TurnBegan { side: Side::Raiders, .. }) {
            self.lines.push((self.lines.last().map_or(0, |(serial, _)| serial + 1), happening));
        }
    }

    pub(super) fn show(&self, cx: &Cx, ui: &mut Ui) {
        let ships = &cx.stock::<Engagement>().battle().ships;
        let colors = &cx.ui().theme().colors;
        let for_fleet = |good: bool| if good { colors.accent } else { colors.danger };
        if self.lines.is_empty() {
            ui.note(cx.tr("log.start"));
        }
        for &(serial, happening) in self.lines.iter() {
            let (key, ship, target, n) = match happening {
                Happening::Hit { ship, target, damage } => ("log.hit", ship, target, damage),
                Happening::Repaired { ship, target, amount } => {
                    ("log.repair", ship, target, amount)
                }
                Happening::Destroyed(ship) => ("log.destroyed", ship, ship, 0),
                Happening::Arrived(ship) => ("log.arrived", ship, ship, 0),
                Happening::TurnBegan { round, .. } => ("round", 0, 0, round),
                Happening::Moved { .. } | Happening::Undone(_) => continue,
            };
            let is_own = ships[ship].side == Side::Fleet;
            let color = match happening {
                Happening::TurnBegan { .. } => colors.muted,
                Happening::Destroyed(_) => colors.warning,
                _ => for_fleet(is_own),
            };
            let (ship, target) = (words::ship(cx, &ships[ship]), words::ship(cx, &ships[target]));
            let text = cx.tr(key).with("ship", &ship);
            let text = text.with("target", &target).with("n", n);
            ui.keyed(serial, |ui| {
                ui.note(text).color(color);
            });
        }
    }
}
