//! The rules, for the player.

use engine::prelude::*;

use crate::client::art::Portrait;
use crate::client::board::Swatch;
use crate::client::words;
use crate::rules::{Class, Side, Terrain};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Orders,
    Ships,
    Terrain,
}

#[derive(Default)]
pub(in crate::client) struct Manual(Page);

impl Module for Manual {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(Self::ui);
        Ok(())
    }
}

fn entry(ui: &mut Ui, picture: impl Widget, [name, about]: [impl std::fmt::Display; 2]) {
    ui.row(|ui| {
        ui.widget(picture);
        ui.column(|ui| {
            ui.label(name).bold();
            ui.note(about);
        })
        .gap(0.0)
        .grow();
    });
}

impl Manual {
    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        ui.window(cx.tr("action.manual")).closable().width(820.0).height(440.0).show(|ui| {
            let pages = [
                (Page::Orders, "manual.orders"),
                (Page::Ships, "manual.ships"),
                (Page::Terrain, "manual.terrain"),
            ];
            ui.tabs(&mut self.0, pages.map(|(page, key)| (page, cx.tr(key))));
            match self.0 {
                Page::Orders => {
                    for key in
                        ["rule.turn", "rule.aim", "rule.crossfire", "rule.threat", "rule.veterans"]
                    {
                        ui.label(cx.tr(key));
                    }
                }
                Page::Ships => {
                    ui.grid(2, |ui| {
                        for class in Class::ALL {
                            let side = if class == Class::Dreadnought {
                                Side::Raiders
                            } else {
                                Side::Fleet
                            };
                            entry(
                                ui,
                                Portrait::new(cx, class, side, 56.0),
                                words::class(cx, class),
                            );
                        }
                    });
                }
                Page::Terrain => {
                    for terrain in
                        [Terrain::Asteroid, Terrain::Nebula, Terrain::Debris, Terrain::Gate]
                    {
                        if let Some(texts) = words::terrain(cx, terrain) {
                            entry(ui, Swatch::new(cx, terrain), texts);
                        }
                    }
                }
            }
        });
        Ok(())
    }
}
