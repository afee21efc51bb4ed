//! A table of 100,000 ships, a window for each one that is opened, and a log.
//!
//! Each ship's window is a module, so it goes with all its controls when it is closed. The screens
//! only read the fleet: a repair is a command, which is why a recording of this replays.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

const CLASSES: [&str; 4] = ["Corvette", "Frigate", "Cruiser", "Tender"];

struct Ship {
    class: &'static str,
    hull: u32,
}

struct Fleet {
    ships: Vec<Ship>,
    log: RingBuffer<String>,
}

impl Service for Fleet {}

#[derive(Serialize, Deserialize)]
struct Repair(usize);

impl Command for Repair {
    const NAME: &'static str = "repair";
}

struct Game;

impl Module for Game {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let rng = cx.rng("fleet");
        let ship = |number: usize| Ship { class: CLASSES[number % 4], hull: rng.range(5..100) };
        let ships = (0..100_000).map(ship).collect();
        cx.provide(Fleet { ships, log: RingBuffer::new(50) })?;
        cx.on_command(|_, cx, &Repair(number)| {
            let fleet = cx.service_mut::<Fleet>()?;
            fleet.ships[number].hull = 100;
            fleet.log.push(format!("Ship {number} is as good as new."));
            Ok(())
        });
        cx.add_child(Roster::default());
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x0e1626));
    }
}

#[derive(Default)]
struct Roster {
    selected: Option<usize>,
}

impl Module for Roster {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(Self::ui);
        Ok(())
    }
}

impl Roster {
    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let (Fleet { ships, log }, danger) = (cx.service::<Fleet>()?, ui.theme().colors.danger);
        let (mut opened, mut docked) = (None, None);
        ui.window("Fleet").anchor(Anchor::TopStart).width(420.0).show(|ui| {
            let table = ui
                .table(&mut self.selected, ships.len())
                .column("Ship", |number| number)
                .column("Class", |number| ships[number].class)
                .column("Hull", |number| ships[number].hull)
                .align_end()
                .row_color(|number| (ships[number].hull < 25).then_some(danger));
            if table.show().rows(12).clicked() {
                opened = self.selected;
            }
            ui.note("Open a ship by Enter or a double click.");
        });
        ui.panel(Anchor::BottomEnd).width(380.0).show(|ui| {
            let mut dock = ui.card(|ui| {
                ui.heading("Dock");
                ui.note("Drop a ship's gauge here to repair it.");
            });
            docked = dock.dropped::<Repair>();
            let lines = ui.scroll(|ui| {
                for line in log.iter() {
                    ui.label(line);
                }
            });
            lines.height(120.0).follow_end();
        });
        if let Some(repair) = docked {
            cx.submit(&repair);
        }
        if let Some(number) = opened {
            cx.open_ui(move |cx, ui| ship_window(number, cx, ui));
        }
        Ok(())
    }
}

fn ship_window(number: usize, cx: &mut Cx, ui: &mut Ui) -> Result {
    let Ship { class, hull } = cx.service::<Fleet>()?.ships[number];
    ui.window(format_args!("{class} {number}")).closable().show(|ui| {
        if ui.button("Repair").primary().enabled(hull < 100).clicked() {
            cx.submit(&Repair(number));
        }
        ui.widget(Gauge(hull)).align_self(Align::Center).draggable(Repair(number));
    });
    Ok(())
}

/// A control of the game's own.
#[derive(PartialEq)]
struct Gauge(u32);

impl Widget for Gauge {
    fn size(&self) -> Vec2 {
        Vec2::splat(130.0)
    }

    fn draw(&self, g: &mut Renderer, look: &WidgetLook) {
        let (center, colors) = (look.rect.center(), look.theme.colors);
        let (start, sweep) = (2.356, 4.712);
        g.arc(center, 52.0, start..start + sweep, 10.0, colors.track);
        g.arc(center, 52.0, start..start + sweep * self.0 as f32 / 100.0, 10.0, colors.success);
        g.text(format_args!("{}%", self.0), center).style(&look.text.bold().centered());
    }
}

fn main() -> Result {
    App::new("Windows").run(Game)
}
