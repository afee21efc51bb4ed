use engine::Harness;
use engine::prelude::*;
use xtask_testing::{Desktop, Running, wait_for};

use crate::support::*;

/// A real window, and a headless twin that takes the same steps and so knows where things are.
struct Player {
    desktop: Desktop,
    twin: Harness,
}

fn click_at(desktop: &Desktop, at: IVec2) {
    desktop.xdotool(&format!("mousemove {} {} click 1", at.x, at.y));
}

impl Player {
    /// Waits until the window shows a control as the twin does, and gives its middle in pixels.
    fn see(&mut self, text: &str) -> IVec2 {
        self.see_after(text, |_| ())
    }

    /// The same, but does something to the window once the twin's picture is ready.
    fn see_after(&mut self, text: &str, act: impl FnOnce(&Desktop)) -> IVec2 {
        self.twin.ticks(20).unwrap();
        let rect = self.twin.control(text).unwrap().rect;
        let [min, max] = [rect.min, rect.max].map(|corner| (corner * 2.0 / 3.0).as_ivec2());
        let (area, expected) = (
            IRect::new(min.x, min.y, max.x - min.x, max.y - min.y),
            self.twin.screenshot().unwrap(),
        );
        act(&self.desktop);
        wait_for(text, || {
            let picture = self.desktop.picture();
            let differs = |at: &IVec2| {
                let (real, twin) = (
                    picture.pixel(at.x as usize, at.y as usize),
                    expected.pixel(at.x as u32, at.y as u32).unwrap(),
                );
                (0..3).any(|channel| real[channel].abs_diff(twin[channel]) > 60)
            };
            (area.cells().filter(differs).count() < 12).then_some(())
        });
        (min + max) / 2
    }

    fn click(&mut self, text: &str) {
        let at = self.see(text);
        click_at(&self.desktop, at);
        click(&mut self.twin, &[text]);
    }

    fn press(&mut self, name: &str, key: Key) {
        self.desktop.xdotool(&format!("key {name}"));
        self.twin.tap(key).unwrap();
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Xvfb or signals")]
fn a_key_a_volume_and_a_language_set_in_a_real_window_outlast_a_restart() {
    let (session, mut player) = (session(), Player { desktop: Desktop::start(), twin: start("") });
    let launch = |player: &Player| {
        let game =
            Running::start(player.desktop.host(&mut session.command("--set loop.frame_cap=15")));
        player.desktop.focus("Farlight");
        game
    };
    let mut game = launch(&player);
    for text in ["Options", "Controls"] {
        player.click(text);
    }
    // The dialog waits only a few seconds for its key, so the twin's work comes first.
    let at = player.see("Space");
    click(&mut player.twin, &["Space"]);
    player.see_after("Press a key or a mouse button.", |desktop| click_at(desktop, at));
    player.press("t", Key::T);
    player.see("T");
    for text in ["Audio", "Music", "Language", "Deutsch"] {
        player.click(text);
    }
    player.press("Escape", Key::Escape);
    player.see("Neues Spiel");
    assert!(game.end("TERM"));

    let mut game = launch(&player);
    for text in ["Einstellungen", "Ton"] {
        player.click(text);
    }
    player.see("Musik");
    player.click("Steuerung");
    player.see("T");
    assert!(game.end("TERM"));

    let saves = session.path("saves");
    let app = tactics::client::app()
        .data_dir(crate::DATA)
        .args(["--storage".as_ref(), saves.as_os_str()]);
    let mut restarted = app.harness(tactics::client::Game::default()).unwrap();
    let cx = restarted.cx_mut();
    assert_eq!(cx.i18n().language().code(), "de");
    let [kept, chosen] =
        [&mut *cx, player.twin.cx_mut()].map(|cx| cx.audio().bus(Bus::MUSIC).volume());
    assert!(chosen < 0.9 && (kept - chosen).abs() < 0.06, "{kept} {chosen}");
    assert_eq!(cx.input().prompt(Action::new("end_turn")).to_string(), "T");
}
