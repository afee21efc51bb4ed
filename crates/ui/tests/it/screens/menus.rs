use engine_core::Launch;
use engine_i18n::{I18nCx, TranslationFile};
use engine_input::{Action, InputCx, Key, PadButton};
use engine_ui::prelude::*;

use super::{Install, NewGame};

#[test]
fn the_built_in_translations_are_complete_and_well_formed() {
    let file = TranslationFile::open_all(concat!(env!("CARGO_MANIFEST_DIR"), "/texts")).unwrap();
    assert_eq!(file.languages().len(), 6);
    assert!(file.problems(Some("en")).is_empty(), "{:?}", file.problems(Some("en")));
}

#[test]
fn texts_follow_the_language_and_a_game_overrides_them_language_by_language() {
    let install = Install::new();
    let mut game = install.run(&[]);
    let mut texts_in = |code| {
        game.cx_mut().i18n_mut().set_language(code).unwrap();
        game.settle().unwrap();
        game.texts().join(", ")
    };
    assert_eq!(texts_in("en"), "Deep Mine, New game, Load game, Options, The miners, Quit");
    assert_eq!(
        texts_in("de"),
        "Tiefe Mine, Neues Spiel, Spiel laden, Einstellungen, Mitwirkende, Beenden"
    );
    assert_eq!(texts_in("fr"), "Mine profonde, New game, Load game, Options, The miners, Quitter");
}

#[test]
fn the_pause_stops_the_ticks_and_each_device_opens_and_ends_it() {
    let install = Install::new();
    let mut game = install.run(&[]);
    game.tap(Key::Enter).unwrap();
    type Work = fn(&mut super::Run);
    let ways: [(Work, Work); 5] = [
        (|game| game.tap(Key::Escape).unwrap(), |game| game.tap(Key::Escape).unwrap()),
        (|game| game.tap(Key::Escape).unwrap(), |game| game.tap(Key::Enter).unwrap()),
        (|game| game.tap(PadButton::Start).unwrap(), |game| game.tap(PadButton::Start).unwrap()),
        (|game| game.tap(PadButton::Start).unwrap(), |game| game.tap(PadButton::South).unwrap()),
        (|game| game.clicks(&["Menu"]), |game| game.clicks(&["Resume"])),
    ];
    for (open, close) in ways {
        open(&mut game);
        game.assert_shows("Paused");
        let ticks = game.progress().ticks;
        game.frames(5);
        assert_eq!(game.progress().ticks, ticks);
        close(&mut game);
        assert!(game.progress().ticks > ticks && !game.shows("Paused"));
    }
    assert_eq!(game.progress().shots, 0);
}

#[test]
fn going_back_closes_one_screen_at_a_time_and_returns_the_focus() {
    let install = Install::new();
    let mut game = install.run(&[]);
    game.presses(&["New game"]);
    game.tap(PadButton::Start).unwrap();
    game.presses(&["Options"]);
    game.tap(PadButton::Start).unwrap();
    game.assert_shows("Video");
    game.tap(Key::Escape).unwrap();
    assert!(!game.shows("Video") && game.cx().time().is_paused());
    assert_eq!(game.focused().unwrap(), "Options");
    game.tap(PadButton::East).unwrap();
    assert!(!game.cx().time().is_paused());
}

#[test]
fn a_pause_ends_with_its_level_and_stops_no_online_game() {
    let install = Install::new();
    let mut game = install.run(&[]);
    game.clicks(&["New game"]);
    game.cx_mut().set_online(true);
    game.clicks(&["Menu"]);
    assert!(game.shows("Resume") && !game.cx().time().is_paused());
    game.cx_mut().set_online(false);
    game.clicks(&["Resume", "Menu"]);
    assert!(game.cx().time().is_paused());
    let menu = game.cx().find::<PauseMenu>().unwrap();
    game.cx_mut().unload(menu);
    game.settle().unwrap();
    assert!(!game.cx().time().is_paused());
}

#[test]
fn a_guarded_entry_acts_only_on_yes() {
    let install = Install::new();
    let mut game = install.run(&[]);
    game.clicks(&["New game"]);
    game.tap(Key::Space).unwrap();
    game.clicks(&["Menu", "Restart"]);
    assert_eq!(game.focused().unwrap(), "No");
    game.tap(Key::Escape).unwrap();
    assert!(game.progress().shots == 1 && game.shows("Paused"));
    game.clicks(&["Restart", "Yes"]);
    assert!(game.progress().shots == 0 && !game.cx().time().is_paused());
    game.clicks(&["Menu", "Quit"]);
    assert!(!game.is_running());
}

#[test]
fn what_a_confirmation_opens_outlasts_it() {
    let install = Install::new();
    let mut game = install.run(&[]);
    let question = Confirmation::new("Dig?").command(NewGame).on_no(|cx| {
        cx.add_child(Confirmation::notice("Later, then."));
        Ok(())
    });
    game.add(question.clone());
    game.clicks(&["No"]);
    game.assert_shows("Later, then.");
    game.clicks(&["OK"]);
    game.add(question);
    game.clicks(&["Yes"]);
    assert_eq!(game.texts(), ["Menu"]);
}

#[test]
fn a_game_played_through_the_menus_replays_in_another_language_and_without_its_saves() {
    let install = Install::new();
    let file = install.data.path().join("run.replay");
    let mut game = install.launch(Launch::new("test").record(&file), &[]);
    game.clicks(&["Options", "Controls", "Space"]);
    game.tap(Key::F).unwrap();
    game.clicks(&["Back", "New game"]);
    game.tap(Key::F).unwrap();
    game.tap(Key::Escape).unwrap();
    game.clicks(&["Save game", "Slot 2", "Back", "Restart", "Yes"]);
    game.tap(Key::Escape).unwrap();
    game.clicks(&["Load game", "Slot 2"]);
    game.tap(Key::F).unwrap();
    assert_eq!(game.progress().shots, 2);
    let hash = game.state_hash();
    game.shutdown().unwrap();

    let elsewhere = Install::new();
    let mut replay =
        elsewhere.launch(Launch::new("test").replay(&file), &[("i18n.language", "ar")]);
    while replay.is_running() {
        replay.step().unwrap();
    }
    assert_eq!((replay.progress().shots, replay.state_hash()), (2, hash));
}

#[test]
fn a_game_gets_the_built_in_texts_and_the_names_of_keys_in_the_players_language() {
    let install = Install::new();
    let mut game = install.run(&[]);
    let mut texts_in = |code| {
        game.cx_mut().i18n_mut().set_language(code).unwrap();
        game.settle().unwrap();
        let (cx, input) = (game.cx(), game.cx().input());
        let (up, unbound) = (input.prompt(Action::UP), input.prompt(Action::new("unbound")));
        assert_eq!((up.binding(), unbound.binding()), (Some(Key::Up.into()), None));
        let (back, shortcut) = (cx.tr("ui.back"), input.label(Key::Space.ctrl()));
        format!("{back}, {shortcut}, {}", cx.tr("absent").or("<{0}{1}>").arg(&up).arg(&unbound))
    };
    assert_eq!(texts_in("de"), "Zurück, Strg+Leertaste, <Pfeil hoch>");
    assert_eq!(texts_in("en"), "Back, Ctrl+Space, <Up arrow>");
}
