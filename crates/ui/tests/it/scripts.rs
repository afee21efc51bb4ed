use std::time::Duration;

use engine_core::{Command, Launch, Module, Result, Runtime, Setup, StateHash};
use engine_events::EventsSetup;
use engine_ui::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::{data, runtime};

#[derive(Serialize, Deserialize)]
struct Thrust(u32);

impl Command for Thrust {
    const NAME: &'static str = "thrust";
}

#[derive(Default)]
struct Ship(Vec<(u64, u32)>);

impl Module for Ship {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on_command(|ship, cx, Thrust(thrust)| {
            ship.0.push((cx.tick(), *thrust));
            Ok(())
        });
        let (mut started, mut thrust) = (false, 0_u32);
        cx.open_ui(move |cx, ui| {
            // The second page shows only in the frame after the click.
            ui.menu("").show(|ui| {
                if !started {
                    started = ui.button("Start").clicked();
                } else if ui.slider("Thrust", &mut thrust, 0..=20).changed() {
                    cx.submit(&Thrust(thrust));
                }
            });
            Ok(())
        });
        Ok(())
    }

    fn state(&self, state: &mut StateHash) {
        state.add("thrusts", &self.0);
    }
}

const SCRIPT: &str = "version: 1
events:
  - {tick: 5, key: Enter}
  - {tick: 6, key: Right}
  - {tick: 7, key: Right}
  - {tick: 11, action: right, hold: 40}
";

fn finish(mut game: Runtime, rate: u32) -> Vec<(u64, u32)> {
    game.add(Ship::default());
    game.start().unwrap();
    while game.is_running() {
        game.frame(Duration::from_secs(1) / rate).unwrap();
    }
    let thrusts = game.module::<Ship>().unwrap().0.clone();
    game.shutdown().unwrap();
    thrusts
}

#[test]
fn a_script_gives_the_same_ticks_at_any_frame_rate_and_its_recording_replays_in_any_language() {
    let data = data();
    let [script, recording] = ["script.yaml", "run.replay"].map(|name| data.path().join(name));
    std::fs::write(&script, SCRIPT).unwrap();
    let [slow, usual, fast] = [30, 60, 144].map(|rate| {
        let launch = Launch::new("test").scripted(true).stop_after(70).record(&recording);
        finish(runtime(launch, &data, &[("input.script", script.to_str().unwrap())]), rate)
    });
    assert_eq!(usual[..3], [(7, 1), (8, 2), (12, 3)]);
    assert!(usual.len() > 5, "a held direction repeats: {usual:?}");
    assert_eq!((&slow, &fast), (&usual, &usual));

    let settings = [("i18n.language", "ar"), ("window.size", "[640, 480]")];
    assert_eq!(
        finish(runtime(Launch::new("test").replay(&recording), &data, &settings), 60),
        usual
    );
}
