//! What is said before a battle, and after it.

use engine::prelude::*;

use super::ship::name_field;
use crate::client::art::Portrait;
use crate::client::mission::Engage;
use crate::client::{Go, words};
use crate::rules::{Campaign, Engagement, Side};

#[derive(Default)]
pub(in crate::client) struct Briefing {
    names: [String; 6],
}

impl Module for Briefing {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.names = cx.service::<Campaign>()?.crews.clone().map(|crew| crew.name);
        cx.add_ui(Self::ui);
        Ok(())
    }
}

impl Briefing {
    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let [name, story, hint] = words::battle_keys(cx.service::<Campaign>()?.won);
        ui.menu(cx.tr(name)).width(900.0).show(|ui| {
            ui.label(cx.tr(story));
            let goal = words::goal(cx, cx.stock::<Engagement>().battle().goal);
            ui.label(goal).bold().color(cx.ui().theme().colors.warning);
            ui.note(cx.tr(hint));
            ui.separator();
            ui.grid(3, |ui| {
                for (id, name) in self.names.iter_mut().enumerate() {
                    let ships = &cx.stock::<Engagement>().battle().ships;
                    let Some(&ship) = ships.get(id).filter(|ship| ship.side == Side::Fleet) else {
                        break;
                    };
                    ui.row(|ui| {
                        ui.widget(Portrait::new(cx, ship.class, ship.side, 58.0));
                        ui.column(|ui| {
                            let [class, about] = words::class(cx, ship.class);
                            ui.note(class).tooltip(about);
                            name_field(cx, ui, ship.number, name, false);
                        })
                        .gap(2.0)
                        .grow();
                    });
                }
            });
            ui.buttons(|ui| {
                if ui.button(cx.tr("engage")).primary().autofocus().clicked() {
                    cx.submit(&Engage);
                }
            });
        });
        Ok(())
    }
}

pub(in crate::client) fn outcome(cx: &mut Cx, ui: &mut Ui, winner: Side) -> Result {
    let [title, story, onward] = match winner {
        Side::Fleet => ["victory", "victory.story", "continue"],
        Side::Raiders => ["defeat", "defeat.story", "retry"],
    };
    ui.menu(cx.tr(title)).width(560.0).show(|ui| {
        ui.label(cx.tr(story));
        ui.card(|ui| {
            let ships = &cx.stock::<Engagement>().battle().ships;
            for ship in ships.iter().filter(|ship| ship.side == Side::Fleet) {
                ui.row(|ui| {
                    ui.widget(Portrait::new(cx, ship.class, ship.side, 32.0));
                    ui.label(words::ship(cx, ship)).grow();
                    match ship.hull {
                        0 => ui.label(cx.tr("lost")).danger(),
                        _ => ui.label(cx.tr("kills").with("n", ship.kills)).muted(),
                    };
                });
            }
        })
        .gap(4.0);
        ui.buttons(|ui| {
            if ui.button(cx.tr("ui.main_menu")).clicked() {
                cx.submit(&Go::Title);
            }
            if ui.button(cx.tr(onward)).primary().autofocus().clicked() {
                cx.submit(&Go::Onward);
            }
        });
    });
    Ok(())
}
