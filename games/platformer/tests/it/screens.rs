use engine::{Harness, prelude::*};
use platformer::app;

use crate::{attempt, feet, press, reach, start};

/// Play, New game, Options, and the tabs of the options.
const ENGLISH: [&str; 8] =
    ["Play", "New game", "Options", "Video", "Audio", "Controls", "Language", "Appearance"];
const GERMAN: [&str; 8] = [
    "Spielen",
    "Neues Spiel",
    "Einstellungen",
    "Grafik",
    "Ton",
    "Steuerung",
    "Sprache",
    "Darstellung",
];

fn check_every_screen(size: &str) {
    for (language, [play, new_game, options, tabs @ ..]) in [("en", ENGLISH), ("de", GERMAN)] {
        let check = |game: &mut Harness, screen: &str| {
            game.settle().unwrap();
            assert!(game.texts().len() > 2, "{screen} is not open");
            assert_eq!(game.problems(), [], "{screen} in {language} at {size}");
        };
        let mut game =
            start(app().set("window.size", size).set("i18n.language", language), "title");
        press(&mut game, Key::Enter);
        check(&mut game, "the main menu");
        game.click(new_game).unwrap();
        check(&mut game, "the question");
        game.tap(Key::Escape).unwrap();
        game.click(options).unwrap();
        for tab in tabs {
            game.click(tab).unwrap();
            check(&mut game, tab);
        }
        game.tap(Key::Escape).unwrap();
        game.click(play).unwrap();
        reach(&mut game, "world_map");
        press(&mut game, Key::Enter);
        reach(&mut game, "level1");
        game.tap(Key::Escape).unwrap();
        check(&mut game, "the pause menu");
    }
}

#[test]
fn no_screen_has_problems_at_1280x800() {
    check_every_screen("[1280, 800]");
}

#[test]
fn no_screen_has_problems_at_1920x1080() {
    check_every_screen("[1920, 1080]");
}

#[test]
fn the_pause_menu_stops_restarts_and_leaves_a_level() {
    let mut game = start(app(), "level1");
    let home = feet(&game);
    game.input().press(Key::Right);
    game.ticks(20).unwrap();
    game.input().release(Key::Right);
    game.tap(Key::Escape).unwrap();
    let paused = attempt(&game).ticks;
    game.settle().unwrap();
    game.navigate_to("Restart").unwrap();
    assert!(attempt(&game).ticks == paused && feet(&game) != home);
    game.click("Restart").unwrap();
    reach(&mut game, "level1");
    assert_eq!(feet(&game), home);

    game.tap(Key::Escape).unwrap();
    game.click("Back to the map").unwrap();
    reach(&mut game, "world_map");
    press(&mut game, Key::Escape);
    reach(&mut game, "title");
}
