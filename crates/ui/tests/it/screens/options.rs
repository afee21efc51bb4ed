use engine_audio::{AudioCx, Bus};
use engine_input::{Action, Binding, InputCx, Key, PadButton};
use engine_platform::WindowCx;
use engine_ui::prelude::*;

use super::{FIRE, Install, Run};

fn bound(game: &Run, action: Action, binding: impl Into<Binding>) -> bool {
    game.cx().input().bindings(0, action).contains(&binding.into())
}

fn controls(install: &Install) -> Run {
    let mut game = install.run(&[]);
    game.clicks(&["Options", "Controls"]);
    game
}

#[test]
fn what_a_gamepad_changes_is_there_after_a_restart() {
    let install = Install::new();
    let mut game = install.run(&[]);
    game.presses(&["Options"]);
    game.tap(PadButton::RightShoulder).unwrap();
    game.navigate_to("Music").unwrap();
    (0..4).for_each(|_| game.tap(PadButton::Left).unwrap());
    // A is the key of Left, and a pad's press for a key's cell cancels.
    game.presses(&["Mute all sound", "Controls", "A"]);
    game.tap(PadButton::East).unwrap();
    game.presses(&["D-pad up"]);
    game.tap(PadButton::East).unwrap();
    game.presses(&["Appearance", "Theme", "Light", "Text size", "150%", "Reduce motion"]);
    game.presses(&["Language", "Deutsch"]);
    game.assert_shows("Zurück");
    drop(game);

    // With no language forced, the saved one counts.
    let mut game = install.run(&[("i18n.language", "null")]);
    game.assert_shows("Neues Spiel");
    assert!(bound(&game, Action::UP, PadButton::East) && !bound(&game, Action::UP, PadButton::Up));
    assert!(bound(&game, Action::LEFT, Key::A));
    let ui = game.cx().ui();
    assert_eq!((ui.theme_id(), ui.text_size(), ui.reduced_motion()), ("light", 1.5, true));
    let audio = game.cx_mut().audio();
    assert!((audio.volume(Bus::MUSIC) - 0.8).abs() < 1e-4 && audio.is_muted(Bus::MASTER));
}

#[test]
fn a_video_change_goes_back_unless_it_is_kept() {
    let install = Install::new();
    let mut game = install.run(&[]);
    let width = |game: &Run| game.cx().window().options().size().x;
    game.clicks(&["Options", "Window size", "1600x900"]);
    assert!(width(&game) == 1600 && game.shows("Going back in 15 s."));
    (0..120).for_each(|_| game.frame(std::time::Duration::from_millis(130)).unwrap());
    assert!(width(&game) == 1280 && !game.shows("Keep"));

    game.clicks(&["Window size", "1600x900"]);
    game.tap(Key::Escape).unwrap();
    assert_eq!(width(&game), 1280);
    game.clicks(&["Window size", "960x540", "Keep", "Window size", "1600x900"]);
    drop(game);

    let mut game = install.run(&[]);
    assert_eq!(width(&game), 960);
    game.clicks(&["Options", "Reset to defaults", "Keep"]);
    assert_eq!(width(&game), 1280);
}

#[test]
fn a_clash_is_taken_shared_or_undone() {
    let install = Install::new();
    for (answer, expected) in [
        ("Cancel", [true, false, true]),
        ("Use it for both", [false, true, true]),
        ("Use it here only", [false, true, false]),
    ] {
        let mut game = controls(&install);
        game.clicks(&["Space"]);
        game.tap(Key::W).unwrap();
        game.assert_shows("W is already used for:");
        game.clicks(&[answer]);
        let asked = [(FIRE, Key::Space), (FIRE, Key::W), (Action::UP, Key::W)];
        assert_eq!(asked.map(|(action, key)| bound(&game, action, key)), expected);
        game.clicks(&["Reset to defaults", "Yes"]);
        assert_eq!(asked.map(|(action, key)| bound(&game, action, key)), [true, false, true]);
    }
}

#[test]
fn quitting_over_an_open_clash_saves_nothing_of_it() {
    let install = Install::new();
    let mut game = controls(&install);
    game.clicks(&["Space"]);
    game.tap(Key::W).unwrap();
    drop(game);
    assert!(bound(&install.run(&[]), FIRE, Key::Space));
}

#[test]
fn waiting_for_a_press_ends_by_escape_or_by_time() {
    let install = Install::new();
    let mut game = controls(&install);
    let prompt = "Press a key or a mouse button.";
    game.clicks(&["Space"]);
    game.assert_shows(prompt);
    game.tap(Key::Escape).unwrap();
    assert!(!game.shows(prompt) && game.shows("Space"));
    game.clicks(&["Space"]);
    (0..50).for_each(|_| game.frame(std::time::Duration::from_millis(130)).unwrap());
    game.tap(Key::F).unwrap();
    assert!(!game.shows(prompt) && bound(&game, FIRE, Key::Space) && !bound(&game, FIRE, Key::F));
}

#[test]
fn an_empty_cell_adds_a_binding_and_pressing_one_again_removes_it() {
    let install = Install::new();
    let mut game = controls(&install);
    game.clicks(&["–"]);
    game.tap(Key::Enter).unwrap();
    assert!(bound(&game, FIRE, Key::Enter) && bound(&game, FIRE, Key::Space));
    game.clicks(&["Space"]);
    game.tap(Key::Space).unwrap();
    game.clicks(&["Remove"]);
    assert!(bound(&game, FIRE, Key::Enter) && !bound(&game, FIRE, Key::Space));
}

#[test]
fn an_action_is_named_by_its_key_else_by_its_registered_text() {
    let install = Install::new();
    let mut game = install.run(&[("i18n.language", "de")]);
    let input = game.cx_mut().input_mut();
    input.register(Action::UP, "Thrust").bind(Key::Up);
    input.register(Action::new("home"), "title").bind(Key::H);
    input.register(Action::new("debug"), "Debug").bind(Key::F3).fixed();
    game.clicks(&["Einstellungen", "Steuerung"]);
    ["Feuern", "Runter", "Thrust", "Leertaste"].into_iter().for_each(|it| game.assert_shows(it));
    assert_eq!(game.texts().iter().filter(|text| *text == "Tiefe Mine").count(), 2);
    assert!(!game.shows("Debug"));
}

#[test]
fn a_game_adds_extends_and_removes_tabs() {
    let install = Install::new();
    let mut game = install.run(&[]);
    let mut shake = false;
    let options = OptionsMenu::new()
        .without(OptionsTab::Video)
        .tab("Game", move |_, ui| {
            ui.switch("Shake", &mut shake);
            Ok(())
        })
        .extend(OptionsTab::Audio, |_, ui| {
            ui.label("Subtitles");
            Ok(())
        });
    game.add(options.clone());
    game.clicks(&["Shake", "Audio"]);
    assert!(game.shows("Subtitles") && game.shows("Music") && !game.shows("Video"));
    game.clicks(&["Back"]);
    game.add(options);
    game.settle().unwrap();
    assert!(game.control("Shake").unwrap().selected);
}
