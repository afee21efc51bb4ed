//! The table of every ship on the board.

use std::fmt::Write;

use engine::prelude::*;

use super::Inspect;
use crate::client::words;
use crate::rules::{Engagement, ShipId, Side};

#[derive(Default)]
pub(in crate::client) struct FleetTable {
    selected: Option<usize>,
    /// Each row's ship, with its name and class as they are sorted.
    rows: Vec<(ShipId, String, String)>,
}

impl Module for FleetTable {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(Self::ui);
        Ok(())
    }
}

impl FleetTable {
    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let battle = cx.service::<Engagement>()?.battle();
        self.rows.resize_with(battle.present().count(), Default::default);
        for ((id, ship), (row_id, name, class)) in battle.present().zip(&mut self.rows) {
            *row_id = id;
            name.clear();
            class.clear();
            write!(name, "{}", words::ship(cx, ship))?;
            write!(class, "{}", words::class(cx, ship.class)[0])?;
        }
        let (rows, colors) = (&self.rows, &cx.ui().theme().colors);
        let ship = |row: usize| &battle.ships[rows[row].0];
        let stats = |row: usize| ship(row).class.stats();
        let mut opened = false;
        ui.window(cx.tr("action.fleet")).closable().width(900.0).show(|ui| {
            opened = ui
                .table(&mut self.selected, rows.len())
                .column(cx.tr("name"), |row| &rows[row].1)
                .column(cx.tr("class"), |row| &rows[row].2)
                .column(cx.tr("hull"), |row| ship(row).hull)
                .align_end()
                .column(cx.tr("speed"), |row| stats(row).speed)
                .align_end()
                .column_by(
                    cx.tr("range"),
                    |row| words::range(cx, ship(row).class),
                    |row| *stats(row).range.end(),
                )
                .align_end()
                .column(cx.tr("damage"), |row| {
                    stats(row).power * u32::from(ship(row).class.is_armed())
                })
                .align_end()
                .row_color(|row| (ship(row).side == Side::Raiders).then_some(colors.danger))
                .show()
                .rows(rows.len().min(9) as u16)
                .clicked();
            ui.note(cx.tr("fleet.hint"));
        });
        if let Some(&(ship, ..)) = self.selected.filter(|_| opened).and_then(|row| rows.get(row)) {
            cx.fire(Inspect(ship));
        }
        Ok(())
    }
}
