//! Input scripts.

use std::time::Duration;

use engine_core::prelude::*;
use engine_core::{Runtime, allocations, codec};
use engine_input::prelude::*;
use engine_input::{InputModule, Script};

use crate::game::*;

const FIXTURE: &str = include_str!("../../../../fixtures/input-script/v1/script.yaml");

fn script(text: &str) -> Script {
    Script::parse(text.as_bytes(), "demo.yaml").unwrap()
}

/// Toggles the pause on P, and takes Q as a menu would.
#[derive(Default)]
struct Menu {
    events: Vec<InputEvent>,
}

impl Module for Menu {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        self.events.extend(cx.input().events());
        cx.input_mut().consume(|event| matches!(event, InputEvent::Text('q')));
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        let paused = cx.time().is_paused() != cx.input().pressed(Key::P);
        cx.time_mut().set_paused(paused);
        Ok(())
    }
}

fn start(text: &str, steps: u64) -> Runtime {
    let mut runtime = Runtime::new(launch().scripted(true).stop_after(steps));
    runtime.add(InputModule::with_script(script(text)));
    runtime.add(Witness::default());
    runtime.add(Menu::default());
    runtime.start().unwrap();
    runtime
}

fn play(text: &str, steps: u64, rate: u32) -> (Vec<Seen>, Vec<InputEvent>) {
    let mut runtime = start(text, steps);
    while runtime.is_running() {
        runtime.frame(Duration::from_secs(1) / rate).unwrap();
    }
    (seen(&runtime).to_vec(), runtime.module::<Menu>().unwrap().events.clone())
}

fn ticks_where(seen: &[Seen], holds: impl Fn(&Seen) -> bool) -> Vec<usize> {
    (0..seen.len()).filter(|&tick| holds(&seen[tick])).collect()
}

#[test]
fn frozen_version_1_plays_each_event_at_its_tick() {
    let (seen, events) = play(FIXTURE, 40, 60);
    assert_eq!(ticks_where(&seen, |s| s.enter), [3]);
    assert_eq!(ticks_where(&seen, |s| s.fire[0]), [4, 7, 10, 13, 25]);
    assert_eq!(ticks_where(&seen, |s| s.fire[2]), [5, 8, 11, 14, 27]);
    assert_eq!(ticks_where(&seen, |s| s.save), [7]);
    assert_eq!(ticks_where(&seen, |s| s.direction == Vec2::X), (7..16).collect::<Vec<_>>());
    assert_eq!(ticks_where(&seen, |s| s.click && s.pointer == vec2(960.0, 540.0)), [21]);
    assert_eq!(ticks_where(&seen, |s| s.typed == "Åda 1.10"), [22]);
    assert_eq!(ticks_where(&seen, |s| s.direction == Vec2::NEG_Y), [25, 26]);
    assert_eq!(ticks_where(&seen, |s| s.wheel == vec2(0.0, -2.0)), [30]);
    assert_eq!(ticks_where(&seen, |s| s.direction.x == -0.75), [33, 34]);
    assert_eq!(
        events[..2],
        [InputEvent::key(Key::Enter, true), InputEvent::key(Key::Enter, false)]
    );
}

#[test]
fn every_frame_rate_gives_the_same_ticks_through_pauses_and_menus() {
    let text = format!(
        "{FIXTURE}  - {{tick: 36, text: aqb}}\n  - {{tick: 40, key: p, every: 7, times: 4}}\n  \
         - {{tick: 39, action: fire, every: 5, times: 8}}\n"
    );
    let expected = play(&text, 90, 60);
    assert_eq!(expected.0.len(), 90 - 14, "two pauses of seven steps");
    assert_eq!(expected.0[36].typed, "ab");
    assert_eq!(ticks_where(&expected.0, |s| s.fire[0])[5..], [39, 42, 47, 50, 55, 60]);
    for rate in [7, 30, 59, 144, 1000] {
        assert_eq!(play(&text, 90, rate), expected, "at {rate} frames a second");
    }
}

#[test]
fn overlapping_holds_end_with_the_last_and_back_to_back_taps_stay_apart() {
    let text = "events:\n- {tick: 0, key: space, hold: 6}\n- {tick: 2, key: space}\n\
                - {tick: 8, key: space, every: 1, times: 3}";
    let (seen, _) = play(text, 14, 60);
    assert_eq!(ticks_where(&seen, |s| s.fire[0]), [0, 8, 9, 10]);
    assert_eq!(ticks_where(&seen, |s| s.fire[1]), [0, 1, 2, 3, 4, 5, 8, 9, 10]);
}

#[test]
fn devices_are_ignored_until_the_script_ends() {
    let mut runtime = start("events: [{tick: 2, key: a}]", 9);
    for _ in 0..7 {
        runtime.cx_mut().input_mut().feed().device_event(InputEvent::key(Key::Space, true));
        runtime.step().unwrap();
    }
    assert_eq!(ticks_where(seen(&runtime), |s| s.fire[0]), [5]);
}

#[test]
fn playing_allocates_nothing() {
    let mut runtime = Runtime::new(launch());
    runtime.add(InputModule::with_script(script(FIXTURE)));
    runtime.step().unwrap();
    register(runtime.cx_mut().input_mut());
    let before = allocations();
    (0..40).for_each(|_| runtime.step().unwrap());
    assert_eq!(allocations() - before, 0);
}

#[test]
fn the_config_key_names_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("demo.yaml");
    let launch = || launch().set("input.script", path.to_str().unwrap());
    let mut missing = Runtime::new(launch());
    missing.add(InputModule::default());
    assert!(missing.start().unwrap_err().to_string().contains("demo.yaml"));

    std::fs::write(&path, "events: [{tick: 0, action: fire}]").unwrap();
    let mut runtime = game(launch());
    runtime.step().unwrap();
    assert!(seen(&runtime)[0].fire[0]);
}

#[test]
fn a_script_reads_the_same_however_it_was_saved_or_printed() {
    let understood =
        |bytes: &[u8]| codec::to_yaml(&Script::parse(bytes, "demo.yaml").unwrap()).unwrap();
    let expected = understood(FIXTURE.as_bytes());
    let windows = format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shouted =
        FIXTURE.replace("tick", "Tick").replace("Enter", "RETURN").replace("south", "Pad_South");
    for bytes in [windows.as_bytes(), &utf16, shouted.as_bytes(), expected.as_bytes()] {
        assert_eq!(understood(bytes), expected);
    }
}

#[test]
fn words_that_yaml_knows_stay_text() {
    let (seen, events) =
        play("events:\n- {tick: 0, text: 1.10}\n- {tick: 1, text: no, key: [n, y, 1]}", 2, 60);
    assert_eq!([&seen[0].typed, &seen[1].typed], ["1.10", "no"]);
    assert!(
        [Key::N, Key::Y, Key::Digit1]
            .iter()
            .all(|key| events.contains(&InputEvent::key(*key, true)))
    );
}

#[test]
fn a_mistake_is_an_error_with_its_place_and_its_fix() {
    for (entry, expected) in [
        ("{tick: 1, key: Spcae}", "`Space`"),
        ("{tick: 1, pad: suoth}", "PadSouth"),
        ("{tick: 1, key: MouseLeft}", "not of this kind"),
        ("{tick: 1, actoin: fire}", "action"),
        ("{key: A}", "`tick` or `after`"),
        ("{tick: 1}", "does nothing"),
        ("{tick: 1, key: A, text: null}", "quotes"),
        ("{tick: 1, key: , action: fire}", "no value"),
        ("{tick: -1, key: A}", "-1"),
        ("{tick: 1, key: A, hold: 0}", "at least 1"),
        ("{tick: 1, key: A, every: 2}", "go together"),
        ("{tick: 1, key: A, hold: 3, every: 2, times: 2}", "at least `hold`"),
        ("{tick: 1, key: A, every: 1, times: 4000000000}", "at most"),
        ("{tick: 1, action: a, value: 2}", "at most 1"),
        ("{tick: 1, action: a, player: 8}", "0 to 7"),
        ("{tick: 1, pointer: [.nan, 0]}", ""),
        ("{tick: 1, left_stick: [2, 0]}", "-1 to 1"),
    ] {
        let text = format!("events:\n- {{tick: 0, key: A}}\n- {entry}");
        let error = Script::parse(text.as_bytes(), "demo.yaml").unwrap_err().to_string();
        assert!(error.contains("demo.yaml:3") && error.contains(expected), "{entry}: {error}");
    }
    for (text, expected) in
        [("version: 2\nsteps: []", "version 1"), ("- {tick: 0}", "events:"), ("", "events")]
    {
        let error = Script::parse(text.as_bytes(), "demo.yaml").unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn an_unknown_action_stops_the_run_and_names_the_nearest() {
    let error = start("events: [{tick: 0, action: fier}]", 5).step().unwrap_err().to_string();
    assert!(
        error.contains("demo.yaml: tick 0") && error.contains("did you mean `fire`"),
        "{error}"
    );
}
