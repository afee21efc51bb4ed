//! Video options: changing, trying and saving them.

use std::time::Duration;

use engine_core::Runtime;
use engine_core::prelude::*;
use engine_input::Modifiers;
use engine_input::prelude::*;
use engine_platform::PlatformEvent;
use engine_platform::prelude::*;

use crate::rig::*;

const FIXTURE: &str = include_str!("../../../../fixtures/video-options/v1/options.yaml");

fn options(runtime: &Runtime) -> VideoOptions {
    runtime.cx().window().options().clone()
}

#[test]
fn frozen_version_1_opens_and_is_saved_whole() {
    let expected = VideoOptions::default()
        .with_mode(WindowMode::Borderless)
        .with_monitor(Some("DELL U2720Q 27\""))
        .with_size(uvec2(1600, 900))
        .with_resolution(Some(uvec2(2560, 1440)))
        .with_vsync(false)
        .with_frame_cap(Some(120))
        .with_ui_scale(1.5);
    let (runtime, _) = Disk::holding(FIXTURE).manual_game(launch());
    assert_eq!((options(&runtime), runtime.cx().time().frame_cap()), (expected.clone(), Some(120)));

    let disk = Disk::default();
    disk.manual_game(launch()).0.cx_mut().window_mut().set_options(expected.clone());
    assert_eq!(options(&disk.manual_game(launch()).0), expected);
    let forgetful = disk.manual_game(launch().set("window.remember", "false")).0;
    assert_eq!(options(&forgetful), VideoOptions::default());
}

#[test]
fn only_what_the_player_changed_outlasts_a_new_default() {
    let disk = Disk::default();
    let (mut runtime, events) = disk.manual_game(launch());
    events.push(PlatformEvent::resized(uvec2(900, 500), 1.0, 1.0));
    runtime.step().unwrap();
    runtime.shutdown().unwrap();
    let (update, _) =
        disk.manual_game(launch().set("window.vsync", "false").set("window.size", "[640, 360]"));
    assert_eq!(
        options(&update),
        VideoOptions::default().with_vsync(false).with_size(uvec2(900, 500))
    );
}

#[test]
fn a_trial_reverts_unless_it_is_confirmed() {
    let disk = Disk::default();
    let (mut runtime, _) = disk.manual_game(launch());
    let full = options(&runtime).with_mode(WindowMode::Fullscreen);
    let try_for = |runtime: &mut Runtime, frames| {
        runtime.cx_mut().window_mut().try_options(full.clone(), Duration::from_secs(1));
        (0..frames).for_each(|_| runtime.step().unwrap());
    };
    try_for(&mut runtime, 58);
    assert_eq!(options(&runtime), full);
    try_for(&mut runtime, 62);
    assert_eq!((options(&runtime), disk.options()), (VideoOptions::default(), String::new()));

    try_for(&mut runtime, 1);
    runtime.shutdown().unwrap();
    assert_eq!(disk.options(), "", "quitting at a black screen saves nothing");

    let (mut runtime, _) = disk.manual_game(launch());
    try_for(&mut runtime, 1);
    runtime.cx_mut().window_mut().confirm_options();
    (0..70).for_each(|_| runtime.step().unwrap());
    assert!(options(&runtime) == full && disk.options().contains("fullscreen"));
}

#[test]
fn alt_enter_toggles_and_the_game_sees_no_enter() {
    let (mut runtime, events) = Disk::default().manual_game(launch());
    for (repeat, mode) in [
        (false, WindowMode::Borderless),
        (true, WindowMode::Borderless),
        (false, WindowMode::Windowed),
    ] {
        let event = InputEvent::key_with(Key::Enter, true, repeat, Modifiers::ALT);
        events.push(PlatformEvent::Input(event));
        runtime.step().unwrap();
        assert_eq!(options(&runtime).mode(), mode);
        assert!(!runtime.cx().input().tick().held(Key::Enter));
    }
}

#[test]
fn the_lower_of_the_games_and_the_players_frame_cap_holds() {
    let (mut runtime, _) = Disk::default().manual_game(launch().set("loop.frame_cap", "100"));
    for (player, expected) in [(Some(30), 30), (Some(240), 100), (None, 100), (Some(1), 10)] {
        let options = VideoOptions::default().with_vsync(false).with_frame_cap(player);
        runtime.cx_mut().window_mut().set_options(options);
        runtime.step().unwrap();
        assert_eq!(runtime.cx().time().frame_cap(), Some(expected));
    }
}

#[test]
fn wild_damaged_or_newer_options_are_harmless() {
    let (wild, _) =
        Disk::holding("{version: 1, size: [0, 4000000], ui_scale: 99}").manual_game(launch());
    assert_eq!((options(&wild).size(), options(&wild).ui_scale()), (uvec2(1, 16384), 4.0));
    assert_eq!(options(&Disk::holding("mode: [").manual_game(launch()).0), VideoOptions::default());

    let disk = Disk::holding("{version: 2, mode: hologram}");
    disk.manual_game(launch()).0.cx_mut().window_mut().toggle_fullscreen();
    assert_eq!(disk.options(), "{version: 2, mode: hologram}");
}

#[test]
fn an_option_just_past_its_range_is_brought_into_it() {
    let usual = VideoOptions::default;
    let sizes = usual().with_size(uvec2(0, 16_385)).with_resolution(Some(uvec2(16_385, 16_384)));
    assert_eq!((sizes.size(), sizes.resolution()), (uvec2(1, 16_384), Some(uvec2(16_384, 16_384))));
    assert_eq!([0.49, 4.01].map(|scale| usual().with_ui_scale(scale).ui_scale()), [0.5, 4.0]);
    assert_eq!(usual().with_frame_cap(Some(9)).frame_cap(), Some(10));
}
