use std::process::Command;

use engine::prelude::*;
use xtask_testing::{Desktop, Running, wait_for};

use crate::Desk;

struct Game;

impl Module for Game {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(|_, cx, ui| {
            ui.menu("").show(|ui| _ = ui.button(cx.tr("undock")));
            Ok(())
        });
        Ok(())
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Xvfb or signals")]
fn a_language_and_a_text_typed_in_the_real_window_show_in_a_game() {
    let (desk, desktop) = (Desk::new(), Desktop::start());
    desk.write("data/i18n/i18n.yaml", "languages:\n  en:\n    undock: Undock\n");
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-engine"));
    command.args(["i18n", "edit"]).arg(desk.path("data/i18n/i18n.yaml"));
    let mut editor = Running::start(desktop.host(&mut command));
    desktop.focus("Translations");

    // Each step waits until the picture has changed and come to rest.
    let look = || (0..720).step_by(3).flat_map(|y| (0..1280).step_by(3).map(move |x| (x, y)));
    let step = |input: &str| {
        let differs = |a: &xtask_testing::Picture, b: &xtask_testing::Picture| {
            look().filter(|&(x, y)| a.pixel(x, y) != b.pixel(x, y)).count() > 12
        };
        let mut last = desktop.picture();
        desktop.xdotool(input);
        wait_for(input, || differs(&last, &desktop.picture()).then_some(()));
        wait_for(input, || {
            std::thread::sleep(std::time::Duration::from_millis(400));
            let before = std::mem::replace(&mut last, desktop.picture());
            (!differs(&before, &last)).then_some(())
        });
    };
    // Not the centre: the pointer is there, and is black on a system with no cursor theme.
    wait_for("the first frame", || (desktop.picture().pixel(320, 180) != [0; 3]).then_some(()));
    for input in ["mousemove 640 500 click 1 key ctrl+l", "type nb", "key Return", "type Kast-loss"]
    {
        step(input);
    }
    wait_for("the save", || {
        desktop.xdotool("key ctrl+s");
        desk.read("data/i18n/i18n.yaml").contains("Kast-loss").then_some(())
    });
    assert!(editor.end("TERM"));

    let app = App::new("Game").set("resource.dir", desk.path("data").display());
    let mut game = app.set("i18n.language", "nb").harness(Game).unwrap();
    game.settle().unwrap();
    assert!(game.shows("Kast-loss"));
}
