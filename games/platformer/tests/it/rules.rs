use engine::{Harness, prelude::*, storage::Storage};
use platformer::{Hazard, Progress};

use crate::{attempt, feet, fox, press, progress, reach, start, unseen};

fn put(game: &mut Harness, column: f32, row: f32) {
    let fox = fox(game);
    game.cx_mut().world_mut().teleport(fox, vec2(column * 16.0 + 8.0, row * 16.0 - 1.0));
    game.ticks(3).unwrap();
}

/// Spawns a creature at this offset from the fox, and gives the hearts and whether it survived.
fn meet(creature: &str, drop_from: f32, offset: f32) -> (u32, bool) {
    let mut game = start(unseen(), "level1");
    let at = feet(&game) + vec2(offset, -6.0);
    let creature = game.cx_mut().spawn(creature, at).unwrap();
    put(&mut game, 3.0, 13.0 - drop_from);
    game.ticks(25).unwrap();
    (attempt(&game).hearts, game.cx().world().has::<Hazard>(creature))
}

#[test]
fn a_slime_can_be_stomped_but_not_bumped_and_a_beetle_neither() {
    assert_eq!(meet("slime", 2.0, 4.0), (3, false));
    assert_eq!(meet("slime", 0.0, 14.0), (2, true));
    assert_eq!(meet("beetle", 2.0, 4.0), (2, true));
}

#[test]
fn a_fall_returns_the_fox_to_the_last_lantern() {
    let mut game = start(unseen(), "level1");
    put(&mut game, 89.5, 11.0);
    let lantern = feet(&game);
    put(&mut game, 124.0, 14.0);
    game.ticks(90).unwrap();
    assert!(feet(&game).distance(lantern) < 1.0);
    assert_eq!((attempt(&game).falls, attempt(&game).hearts), (1, 3));
}

#[test]
fn a_gate_stays_shut_without_its_key() {
    let mut game = start(unseen(), "level2");
    put(&mut game, 75.0, 16.0);
    game.input().press(Key::Right);
    game.ticks(60).unwrap();
    assert!((76.0..77.0).contains(&(feet(&game).x / 16.0)));
}

#[test]
fn a_crate_in_a_corner_returns_once_the_fox_is_far() {
    let mut game = start(unseen(), "level1");
    let crate_x = |game: &Harness| {
        game.cx().world().read::<(&Transform, &Body)>().next().unwrap().0.position.x.round()
    };
    let home = crate_x(&game);
    put(&mut game, 59.0, 14.0);
    game.input().press(Key::Left);
    game.ticks(120).unwrap();
    assert_eq!(crate_x(&game), home - 48.0);
    put(&mut game, 34.0, 13.0);
    assert_eq!(crate_x(&game), home);
}

#[test]
fn the_satchel_freezes_the_level_trades_coins_and_heals() {
    let mut game = start(unseen(), "level1");
    game.cx_mut().world_mut().singleton_mut::<Progress>().unwrap().coins = 30;
    put(&mut game, 117.0, 12.0);
    press(&mut game, Key::I);
    reach(&mut game, "inventory");
    let in_the_air = feet(&game);
    let after = |game: &mut Harness, keys: &[Key]| {
        keys.iter().for_each(|&key| press(game, key));
        (progress(game).coins, progress(game).berries, attempt(game).hearts)
    };
    assert_eq!(after(&mut game, &[Key::Enter]), (30, 0, 2));
    assert_eq!(after(&mut game, &[Key::Down, Key::Enter, Key::Enter]), (5, 1, 2));
    assert_eq!(after(&mut game, &[Key::Up, Key::Enter]), (5, 0, 3));
    assert_eq!(feet(&game), in_the_air);
    press(&mut game, Key::Escape);
    reach(&mut game, "level1");
    assert!(!game.cx().time().is_paused());
    assert_ne!(feet(&game), in_the_air);
}

#[test]
fn progress_outlasts_the_game_opens_the_next_level_and_can_be_erased() {
    let saves = tempfile::tempdir().unwrap();
    let open = |scene| start(unseen().set("storage.dir", saves.path().display()), scene);
    let mut game = open("world_map");
    press(&mut game, Key::Right);
    press(&mut game, Key::Enter);
    reach(&mut game, "level1");
    put(&mut game, 51.0, 5.0);
    put(&mut game, 140.0, 9.0);
    reach(&mut game, "cleared");
    let earned = progress(&game);
    assert_eq!(earned.records[0].gems, [true, false, false]);
    drop(game);

    let mut game = open("world_map");
    assert_eq!(progress(&game), earned);
    press(&mut game, Key::Enter);
    reach(&mut game, "level2");
    drop(game);

    let mut game = start(platformer::app().set("storage.dir", saves.path().display()), "menu");
    game.click("New game").unwrap();
    game.click("Yes").unwrap();
    reach(&mut game, "world_map");
    drop(game);
    assert_eq!(progress(&open("title")), Progress::default());
}

#[test]
fn a_damaged_save_gives_way_to_the_one_before_or_to_a_new_game() {
    for (saved, found) in [(&[7, 8][..], 7), (&[7], 0)] {
        let saves = tempfile::tempdir().unwrap();
        let storage = Storage::open(saves.path()).unwrap();
        for &coins in saved {
            storage.store("progress", &Progress { coins, ..Progress::default() }).unwrap();
        }
        let id = storage.entry("progress").unwrap().unwrap().id();
        let file = saves.path().join("data").join(id.to_string());
        let mut bytes = std::fs::read(&file).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        std::fs::write(file, bytes).unwrap();
        let game = start(unseen().set("storage.dir", saves.path().display()), "title");
        assert_eq!(progress(&game).coins, found);
    }
}

#[test]
fn the_console_goes_to_a_level_and_moves_the_fox() {
    let mut game = start(unseen(), "title");
    assert!(game.console("heal").unwrap_err().to_string().contains("enter a level"));
    assert!(game.console("scene levle1").unwrap_err().to_string().contains("level1"));
    game.console("scene level1").unwrap();
    reach(&mut game, "level1");
    game.console("coins 40").unwrap();
    game.console("warp 5 8").unwrap();
    assert!(feet(&game).distance(vec2(88.0, 143.0)) < 2.0, "{}", feet(&game));
    assert_eq!(progress(&game).coins, 40);
}
