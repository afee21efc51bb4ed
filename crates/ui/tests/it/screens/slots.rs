use engine_core::{Launch, Runtime};
use engine_input::{Key, PadButton};
use engine_storage::{Storage, StorageModule, Versioned, disk::SimulatedDisk};
use engine_ui::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Install, Mine, Run};

#[derive(Serialize, Deserialize)]
pub(super) struct FromTheFuture(pub(super) u32);

impl Versioned for FromTheFuture {
    const VERSION: u32 = 2;
}

#[test]
fn a_gamepad_saves_overwrites_and_continues_after_a_restart() {
    let install = Install::new();
    let mut game = install.run(&[]);
    assert!(!game.shows("Continue"));
    game.presses(&["New game"]);
    game.tap(PadButton::Start).unwrap();
    game.presses(&["Save game", "Slot 3", "Slot 1"]);
    assert!(game.shows("0 shots") && game.shows("just now") && !game.shows("Autosave"));
    game.assert_shows("The game is saved.");
    game.presses(&["Back", "Resume"]);
    game.tap(PadButton::South).unwrap();
    game.tap(PadButton::Start).unwrap();
    game.presses(&["Save game", "Slot 1", "Cancel"]);
    assert!(!game.shows("1 shots"));
    game.presses(&["Slot 1", "Overwrite"]);
    game.assert_shows("1 shots");
    drop(game);

    let mut game = install.run(&[]);
    game.presses(&["Continue"]);
    assert_eq!((game.progress().shots, game.texts()), (1, vec!["Menu".to_owned()]));
}

#[test]
fn deleting_the_last_save_takes_continue_away() {
    let install = Install::new();
    install.save("slots/auto", 4);
    let mut game = install.run(&[]);
    game.clicks(&["Load game", "Delete"]);
    game.tap(Key::Escape).unwrap();
    game.assert_shows("4 shots");
    game.clicks(&["Delete", "Delete", "Back"]);
    assert!(!game.shows("Continue") && !install.storage().exists("slots/auto").unwrap());
}

#[test]
fn a_damaged_slot_offers_its_previous_version() {
    let install = Install::new();
    [5, 6].into_iter().for_each(|shots| install.save("slots/1", shots));
    install.save("slots/2", 9);
    ["slots/1", "slots/2"].into_iter().for_each(|path| install.damage(path));
    let mut game = install.run(&[]);
    assert!(!game.shows("Continue"));
    game.clicks(&["Load game", "Slot 2"]);
    game.assert_shows("This save is damaged, and has no previous version.");
    game.clicks(&["OK", "Slot 1"]);
    game.assert_shows("This save is damaged. Go back to its previous version (just now)?");
    game.clicks(&["Restore", "5 shots"]);
    assert_eq!(game.progress().shots, 5);
}

#[test]
fn a_save_that_the_game_cannot_read_is_not_loaded_and_a_newer_one_not_overwritten() {
    let install = Install::new();
    install.storage().store_versioned("slots/1", &FromTheFuture(7)).unwrap();
    install.storage().store("slots/2", "no progress").unwrap();
    let mut game = install.run(&[]);
    game.clicks(&["Load game", "Cannot be read", "OK", "Slot 1", "OK", "Back", "New game"]);
    game.clicks(&["Menu", "Save game", "Slot 1", "OK"]);
    assert_eq!(install.storage().entry("slots/1").unwrap().unwrap().version(), 2);
}

/// It has no translations, window or audio either.
#[test]
fn a_bare_game_reports_a_full_disk_and_has_only_the_tabs_that_it_can_serve() {
    let disk = SimulatedDisk::new();
    let mut runtime =
        Runtime::new(Launch::new("test").headless(true).set("render.enabled", "false"));
    runtime.add(engine_events::EventsModule::default());
    runtime.add(StorageModule::with_storage(Storage::open_on(disk.clone(), "saves").unwrap()));
    runtime.add(engine_input::InputModule::default());
    runtime.add(engine_render::RenderModule::default());
    runtime.add(engine_ui::UiModule::default());
    runtime.add(Mine::default());
    runtime.start().unwrap();
    let mut game = Run(runtime);
    game.clicks(&["New game", "Menu", "Options"]);
    let tabs = ["Video", "Audio", "Controls", "Language", "Appearance"];
    assert_eq!(tabs.map(|tab| game.shows(tab)), [false, false, true, false, true]);

    disk.set_free_space(Some(0));
    game.clicks(&["Back", "Save game", "Slot 1"]);
    game.assert_shows("The disk is full. Free some space and try again.");
    assert!(!game.shows("The game is saved."));
}
