use std::time::Duration;

use super::*;

fn press(game: &mut Harness, key: Key) {
    game.input().tap(key);
    game.ticks(2).unwrap();
}

fn is_open(game: &mut Harness) -> bool {
    game.screenshot().unwrap().pixel(20, 200).unwrap()[0] < 100
}

#[test]
fn the_game_neither_sees_nor_feels_the_overlay() {
    let mut game = start(&[]);
    press(&mut game, Key::F3);
    assert!(is_open(&mut game));
    for _ in 0..3 {
        game.input().click(vec2(100.0, 150.0)).wheel(Vec2::Y);
        press(&mut game, Key::F4);
    }
    game.input().tap(Key::D).text("hel").tap(Key::Tab).tap(Key::Enter);
    game.ticks(2).unwrap();
    press(&mut game, Key::Escape);
    assert!(!is_open(&mut game));

    let mut alone = start(&["--set", "devtools.enabled=false", "--set", "render.enabled=false"]);
    alone.ticks(game.cx().tick()).unwrap();
    assert_eq!(game.state_hash(), alone.state_hash());

    game.input().click(vec2(100.0, 150.0)).text("d").tap(Key::D).tap(Key::F5);
    game.ticks(3).unwrap();
    let walker = game.module::<Walker>().unwrap();
    assert_eq!((walker.typed.as_str(), walker.presses), ("d", 3));
}

#[test]
fn turned_off_it_leaves_its_key_to_the_game() {
    let mut game = start(&["--set", "devtools.enabled=false"]);
    press(&mut game, Key::F3);
    assert_eq!((is_open(&mut game), game.module::<Walker>().unwrap().presses), (false, 1));
}

#[test]
fn the_console_edits_completes_and_recalls() {
    let mut game = start(&["--set", "devtools.open=true", "--set", "devtools.page=console"]);
    game.input().text("gi").tap(Key::Tab).text("1é3").tap(Key::Left).tap(Key::Backspace).text("2");
    press(&mut game, Key::Enter);
    assert_eq!(gold(&game), 123);
    game.input().tap(Key::Up).text(" 2");
    press(&mut game, Key::Enter);
    assert_eq!(gold(&game), 369);
}

#[test]
fn keys_pause_step_and_slow_down() {
    let mut game = start(&["--set", "devtools.open=true", "--set", "render.enabled=false"]);
    game.ticks(5).unwrap();
    press(&mut game, Key::F5);
    // The game's own resuming does not end the tool's pause.
    game.cx_mut().time_mut().set_paused(false);
    game.ticks(5).unwrap();
    assert_eq!(game.cx().tick(), 5);

    game.input().press(Key::Space);
    press(&mut game, Key::F6);
    game.ticks(5).unwrap();
    assert!(game.cx().tick() == 6 && gold(&game) > 0);

    [Key::F7, Key::F7, Key::F5].into_iter().for_each(|key| press(&mut game, key));
    let before = game.cx().tick();
    (0..100).for_each(|_| game.frame(Duration::from_millis(20)).unwrap());
    assert!((29..=31).contains(&(game.cx().tick() - before)), "{}", game.cx().tick() - before);
}

#[test]
fn every_page_draws_in_any_window() {
    for size in ["[1, 1]", "[90, 700]", "[900, 50]"] {
        let size = format!("window.size={size}");
        let mut game = start(&["--set", &size, "--set", "render.scaling=expand"]);
        game.console("inspect 0").unwrap();
        (0..4).for_each(|_| press(&mut game, Key::F4));
        game.screenshot().unwrap();
    }
}

#[test]
fn the_panel_can_be_dragged_aside() {
    let mut game = start(&["--set", "devtools.open=true"]);
    game.ticks(1).unwrap();
    game.input().point(vec2(150.0, 25.0)).press(MouseButton::Left);
    game.ticks(1).unwrap();
    game.input().point(vec2(639.0, 25.0)).release(MouseButton::Left).point(Vec2::ZERO);
    game.ticks(1).unwrap();
    assert!(!is_open(&mut game) && game.screenshot().unwrap().pixel(620, 200).unwrap()[0] < 100);
    assert_eq!(game.module::<Walker>().unwrap().presses, 0);
}

#[test]
fn the_inspector_shows_a_change_and_its_filter_keeps_the_typing() {
    let mut game = start(&["--set", "devtools.open=true"]);
    game.console("pause").unwrap();
    game.console("inspect 0").unwrap();
    let mut changes = |change: fn(&mut Harness)| {
        let before = game.screenshot().unwrap();
        change(&mut game);
        game.ticks(1).unwrap();
        game.screenshot().unwrap() != before
    };
    assert!(!changes(|_| {}));
    assert!(changes(|game| {
        game.cx_mut().world_mut().query::<&mut Transform>().for_each(|it| it.rotation = 2.0);
    }));
    assert!(changes(|game| _ = game.input().click(vec2(100.0, 87.0)).text("none")));
    game.input().tap(Key::F5).text("d").tap(Key::D);
    game.ticks(3).unwrap();
    let walker = game.module::<Walker>().unwrap();
    assert_eq!((game.cx().tick(), walker.typed.as_str(), walker.presses), (3, "", 0));
}
