//! The controls tab: a row for each action, and a cell for each of its bindings.

use engine_core::{Cx, Result};
use engine_i18n::I18nCx;
use engine_input::{ActionInfo, Binding, InputCx};

use super::{
    labels::action_name,
    rebinding::{Cell, Rebind},
};
use crate::{
    Align, Ui,
    screens::{
        dialog::Question,
        texts::{KeyBuffer, percent},
    },
};

#[derive(Clone, Default)]
pub(super) struct Controls {
    player: usize,
    rebind: Option<Rebind>,
    asks_to_reset: bool,
    key: KeyBuffer,
}

impl Controls {
    pub(super) fn page(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let players = cx.input().player_count();
        self.player = self.player.min(players.saturating_sub(1));
        if players > 1 {
            let names = (0..players).map(|n| (n, cx.tr("ui.controls.player").arg(n + 1)));
            ui.dropdown("", &mut self.player, names);
        }
        if let Some(cell) = self.table(cx, ui) {
            self.rebind = Some(Rebind::start(cx, cell));
        }
        let mut zone = cx.input().dead_zone();
        let caption = percent(cx, zone);
        let slider = ui.slider(cx.tr("ui.controls.dead_zone"), &mut zone, 0.0..=0.9);
        if slider.step(0.05).caption(caption).changed() {
            cx.input_mut().set_dead_zone(zone.clamp(0.0, 0.9))?;
        }
        Ok(())
    }

    /// Gives the cell that the player chose.
    fn table(&mut self, cx: &Cx, ui: &mut Ui) -> Option<Cell> {
        let player = self.player;
        let actions = || cx.input().actions().filter(|info| info.is_rebindable());
        let devices =
            [(false, "ui.controls.keyboard"), (true, "ui.controls.pad")].map(|(pad, key)| {
                let counts = actions().map(|info| bindings(info, player, pad).count());
                (pad, key, counts.fold(2, usize::max))
            });
        let mut chosen = None;
        let columns = 1 + devices.iter().map(|(.., cells)| cells).sum::<usize>();
        ui.grid(columns as u16, |ui| {
            ui.label("");
            for (_, key, cells) in devices {
                ui.note(cx.tr(key)).centered().span(cells as u16);
            }
            for info in actions() {
                let action = info.action();
                ui.label(action_name(cx, &mut self.key, action)).align_self(Align::Center);
                for (pad, _, cells) in devices {
                    let mut bound = bindings(info, player, pad);
                    for _ in 0..cells {
                        let old = bound.next();
                        let button = match old {
                            Some(binding) => ui.button(cx.input().label(binding)),
                            None => ui.button("–").muted(),
                        };
                        if button.clicked() {
                            chosen = Some(Cell { player, action, pad, old });
                        }
                    }
                }
            }
        })
        .gap(6.0);
        chosen
    }

    pub(super) fn offer_reset(&mut self) {
        self.asks_to_reset = true;
    }

    pub(super) fn dialogs(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        if let Some(rebind) = &mut self.rebind
            && !rebind.go_on(cx, ui, &mut self.key)?
        {
            self.rebind = None;
        }
        if self.asks_to_reset {
            let (title, message) = (cx.tr("ui.reset"), cx.tr("ui.controls.reset_ask"));
            let answer = Question::risking("ui.yes").ask(cx, ui, title, message);
            self.asks_to_reset = answer.is_none();
            if answer == Some(true) {
                cx.input_mut().reset_bindings();
            }
        }
        Ok(())
    }

    /// Undoes a change that the player has not decided on.
    pub(super) fn abandon(&mut self, cx: &mut Cx) -> Result {
        self.rebind.take().map_or(Ok(()), |rebind| rebind.undo(cx))
    }
}

fn bindings(info: &ActionInfo, player: usize, pad: bool) -> impl Iterator<Item = Binding> {
    info.bindings(player).iter().copied().filter(move |binding| binding.control().is_pad() == pad)
}
