//! The bars above and below the board, and the windows that open from them.

use engine::prelude::*;

use super::actions::{DETAILS, END_TURN, FLEET, MANUAL, NEXT_SHIP, SELECT, UNDO};
use super::board::View;
use super::log::Log;
use super::windows::{FleetTable, Inspect, Manual, ShipWindow};
use super::words;
use crate::rules::{Campaign, Engagement, Happening, Order, ShipId, Side};

#[derive(Default)]
pub(super) struct Hud {
    log: Log,
    ship_windows: Vec<(ShipId, ModuleId)>,
}

impl Module for Hud {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(Self::ui);
        cx.on(|hud, _, happening: &Happening| {
            hud.log.note(*happening);
            Ok(())
        });
        cx.on(|hud, cx, &Inspect(ship): &Inspect| {
            hud.ship_windows.retain(|&(_, window)| cx.is_active(window));
            match hud.ship_windows.iter().find(|(shown, _)| *shown == ship) {
                Some(&(_, window)) => _ = cx.unload(window),
                None => hud.ship_windows.push((ship, cx.add_child(ShipWindow::new(ship)))),
            }
            Ok(())
        });
        Ok(())
    }
}

/// A button that its action presses too.
fn order_button(cx: &Cx, ui: &mut Ui, action: Action, key: &str, enabled: bool) -> bool {
    let label = cx.input().prompt(action);
    let button = ui.button(cx.tr(key)).caption(label).enabled(enabled);
    let button = if action == END_TURN { button.primary() } else { button };
    button.clicked() || (enabled && cx.input().pressed(action))
}

fn toggle<M: Module + Default>(cx: &mut Cx) {
    match cx.find::<M>() {
        Some(window) => _ = cx.unload(window),
        None => _ = cx.add_child(M::default()),
    }
}

impl Hud {
    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let (top, bottom) = (Self::heading(cx, ui), self.console(cx, ui));
        let screen = cx.renderer_mut().screen_rect();
        cx.service_mut::<View>()?.fit(screen, top.max.y, bottom.min.y);
        Ok(())
    }

    fn heading(cx: &Cx, ui: &mut Ui) -> Rect {
        let (battle, colors) = (cx.stock::<Engagement>().battle(), &cx.ui().theme().colors);
        let mut rect = Rect::default();
        ui.panel(Anchor::Top).passive().show(|ui| {
            let row = ui.row(|ui| {
                ui.label(words::battle(cx, cx.stock::<Campaign>().won)).bold();
                ui.label(words::goal(cx, battle.goal)).color(colors.warning);
                ui.label(cx.tr("round").with("n", battle.round)).muted();
                let color = if battle.turn == Side::Fleet { colors.accent } else { colors.danger };
                ui.label(words::turn(cx, battle.turn)).color(color).bold();
            });
            rect = row.gap(26.0).wrap().rect();
        });
        rect
    }

    fn console(&self, cx: &mut Cx, ui: &mut Ui) -> Rect {
        let mut rect = Rect::default();
        ui.panel(Anchor::Bottom).width(1280.0).show(|ui| {
            let row = ui.row(|ui| {
                ui.scroll(|ui| self.log.show(cx, ui)).follow_end().gap(0.0).height(88.0).grow();
                ui.column(|ui| {
                    ui.prompt(SELECT, cx.tr("action.select"));
                    ui.prompt(NEXT_SHIP, cx.tr("action.next_ship"));
                    ui.prompt(DETAILS, cx.tr("action.details"));
                })
                .gap(3.0);
                ui.grid(2, |ui| Self::buttons(cx, ui));
            });
            rect = row.gap(20.0).rect();
        });
        rect
    }

    fn buttons(cx: &mut Cx, ui: &mut Ui) {
        let engagement = cx.stock::<Engagement>();
        let ready = engagement.awaits_orders();
        let own_turn = engagement.battle().turn == Side::Fleet;
        let can_undo = own_turn && engagement.battle().can_undo();
        if order_button(cx, ui, FLEET, "action.fleet", true) {
            toggle::<FleetTable>(cx);
        }
        if order_button(cx, ui, UNDO, "action.undo", can_undo) {
            cx.submit(&Order::Undo);
        }
        if order_button(cx, ui, MANUAL, "action.manual", true) {
            toggle::<Manual>(cx);
        }
        if order_button(cx, ui, END_TURN, "action.end_turn", own_turn) {
            let battle = cx.stock::<Engagement>().battle();
            if ready && battle.side(Side::Fleet).any(|(ship, _)| battle.has_target(ship)) {
                cx.add_child(Confirmation::new("end-turn.ask").command(Order::EndTurn));
            } else {
                cx.submit(&Order::EndTurn);
            }
        }
    }
}
