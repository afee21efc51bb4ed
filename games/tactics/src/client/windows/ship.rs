//! A window on one ship. Several can be open, and stay up to date.

use engine::prelude::*;

use crate::client::art::Portrait;
use crate::client::board::View;
use crate::client::{Rename, words};
use crate::rules::{COLUMNS, Campaign, Class, Engagement, NAME_LENGTH, ShipId, Side};

/// The event that opens a ship's window, or closes it.
pub(in crate::client) struct Inspect(pub(in crate::client) ShipId);

pub(in crate::client) struct ShipWindow {
    ship: ShipId,
    name: String,
    renaming: bool,
    /// Beside the ship, as that stood when the window opened.
    place: Vec2,
}

impl ShipWindow {
    pub(in crate::client) fn new(ship: ShipId) -> Self {
        Self { ship, name: String::new(), renaming: false, place: Vec2::ZERO }
    }
}

impl Module for ShipWindow {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation().numbered()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let ship = cx.service::<Engagement>()?.battle().ships[self.ship];
        if let Some(crew) = cx.service::<Campaign>()?.crews.get(ship.number) {
            self.name.clone_from(&crew.name);
        }
        let aside = if ship.cell.x < COLUMNS / 2 { 340.0 } else { -340.0 };
        self.place = cx.service::<View>()?.to_screen(ship.cell) + Vec2::X * aside;
        cx.add_ui(Self::ui);
        Ok(())
    }
}

/// Renames a ship as the player types, and says whether they are done.
pub(super) fn name_field(
    cx: &mut Cx,
    ui: &mut Ui,
    crew: usize,
    name: &mut String,
    focus: bool,
) -> bool {
    let field = ui.field("", name).placeholder(words::stock_name(cx, crew)).min_width(120.0);
    let field = field.max_length(NAME_LENGTH).tooltip(cx.tr("rename.tip"));
    let field = if focus { field.autofocus() } else { field };
    if field.changed() {
        cx.submit(&Rename { crew, name: name.clone() });
    }
    field.submitted()
}

impl ShipWindow {
    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let ship = cx.service::<Engagement>()?.battle().ships[self.ship];
        let stats = ship.class.stats();
        let window = ui.window(words::ship(cx, &ship)).closable().width(360.0);
        window.at(self.place).anchor(Anchor::Center).show(|ui| {
            let [class, about] = words::class(cx, ship.class);
            ui.row(|ui| {
                ui.widget(Portrait::new(cx, ship.class, ship.side, 64.0));
                ui.column(|ui| {
                    ui.label(class).bold();
                    let left =
                        cx.tr("hull.left").with("hull", ship.hull).with("full", ship.full_hull);
                    ui.note(left);
                    ui.progress("", ship.hull as f32 / ship.full_hull.max(1) as f32);
                })
                .gap(3.0)
                .grow();
            });
            ui.note(about);
            ui.column(|ui| {
                let power = if ship.class == Class::Tender { "repair" } else { "damage" };
                let figures: [(&str, &dyn std::fmt::Display); 4] = [
                    ("speed", &stats.speed),
                    ("range", &words::range(cx, ship.class)),
                    (power, &stats.power),
                    ("armor", &stats.armor),
                ];
                for (key, figure) in figures {
                    ui.row(|ui| {
                        ui.label(cx.tr(key)).muted().grow();
                        ui.label(figure).bold();
                    });
                }
            })
            .gap(2.0);
            // A field that had the focus from the start would swallow the keys of the game.
            if self.renaming {
                self.renaming = !name_field(cx, ui, ship.number, &mut self.name, true);
            } else if ship.side == Side::Fleet {
                self.renaming = ui.button(cx.tr("rename")).autofocus().clicked();
            }
        });
        Ok(())
    }
}
