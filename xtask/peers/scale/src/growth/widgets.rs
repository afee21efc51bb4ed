//! One menu with a long list of buttons, switches, sliders and labels.

use engine::prelude::*;

use super::{Laps, lap, steady};

struct Nothing;

impl Module for Nothing {}

/// Each entry's number, switch and level.
struct LongMenu(Vec<(usize, bool, f32)>);

impl Module for LongMenu {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(|menu: &mut Self, _: &mut Cx, ui: &mut Ui| {
            ui.menu("Everything").show(|ui| {
                for (number, on, level) in &mut menu.0 {
                    ui.keyed(*number, |ui| match *number % 4 {
                        0 => _ = ui.button(format_args!("Button {number}")),
                        1 => _ = ui.switch(format_args!("Switch {number}"), on),
                        2 => _ = ui.slider(format_args!("Slider {number}"), level, 0.0..=1.0),
                        _ => _ = ui.label(format_args!("Label {number}")),
                    });
                }
            });
            Ok(())
        });
        Ok(())
    }
}

pub fn run(count: usize) -> Result<Laps> {
    // A small picture, so that filling its pixels does not hide the rest.
    let app = App::new("scale").set("render.width", 320).set("render.height", 180);
    // The log is the whole process's, and the rooms would fill it.
    let app = app.set("log.level", "warn");
    let (mut game, mut id) = (app.harness(Nothing)?, ModuleId::ROOT);
    let menu = |count| LongMenu((0..count).map(|number| (number, false, 0.5)).collect());
    // Loads the fonts.
    let first = game.add(menu(4));
    game.ticks(2)?;
    game.cx_mut().unload(first);
    game.ticks(2)?;

    let setup = lap(|| {
        id = game.add(menu(count));
        game.step()
    })?;
    game.ticks(20)?;
    assert!(game.cx().ui().stats().nodes > count && game.shows("Button 0"));
    let frame = steady(|| game.step())?;
    game.module_mut::<LongMenu>().into_iter().for_each(|menu| menu.0.reverse());
    let reorder = lap(|| game.step())?;
    let teardown = lap(|| {
        game.cx_mut().unload(id);
        game.step()
    })?;
    assert_eq!(game.cx().ui().stats().nodes, 0);
    Ok(vec![("setup", setup), ("frame", frame), ("reorder", reorder), ("teardown", teardown)])
}
