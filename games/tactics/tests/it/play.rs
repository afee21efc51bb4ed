use engine::Harness;
use engine::input::PadKind;
use engine::platform::VirtualPad;
use engine::prelude::*;
use tactics::client::View;
use tactics::rules::*;

use crate::support::*;

/// Plays the battle to its end by the computer's advice, with a device that can pick a hex.
fn fight(game: &mut Harness, pick: impl Fn(&mut Harness, IVec2), end_turn: impl Fn(&mut Harness)) {
    while battle(game).winner().is_none() {
        for order in plan(&battle(game), 0) {
            let mut expected = battle(game);
            let (ship, cell) = match order {
                Order::Move(ship, cell) => (ship, cell),
                Order::Fire(ship, target) => (ship, expected.ships[target].cell),
                _ => unreachable!(),
            };
            if game.cx().stock::<View>().selected() != Some(ship) {
                pick(game, expected.ships[ship].cell);
            }
            pick(game, cell);
            play_on(game);
            expected.apply(order, &mut Map::pathfinder(), |_| ());
            assert_eq!(battle(game), expected, "{order:?}");
        }
        if battle(game).winner().is_none() {
            end_turn(game);
            play_on(game);
        }
    }
    game.settle().unwrap();
}

/// Walks the cursor to a hex by left, right, up and down.
fn walk(game: &mut Harness, to: IVec2, press: impl Fn(&mut Harness, usize)) {
    let way = to - game.cx().stock::<View>().cursor();
    for (direction, steps) in [-way.x, way.x, -way.y, way.y].into_iter().enumerate() {
        (0..steps).for_each(|_| press(game, direction));
    }
}

fn click_hex(game: &mut Harness, cell: IVec2) {
    let at = game.cx().stock::<View>().to_screen(cell);
    game.input().point(at);
    game.tap(MouseButton::Left).unwrap();
}

#[test]
fn a_battle_is_won_with_a_virtual_gamepad_alone() {
    let mut game = start("--set render.enabled=false");
    let pad = VirtualPad::plug_in(game.cx_mut().window_mut(), PadKind::Xbox).unwrap();
    let press = |game: &mut Harness, button| {
        pad.press(button);
        game.ticks(1).unwrap();
        pad.release(button);
        game.ticks(1).unwrap();
    };
    let accept = |game: &mut Harness, text: &str| {
        game.settle().unwrap();
        assert_eq!(game.focused().as_deref(), Some(text));
        press(game, PadButton::South);
        game.settle().unwrap();
    };
    accept(&mut game, "New game");
    accept(&mut game, "Engage");
    let pick = |game: &mut Harness, cell| {
        let ways = [PadButton::Left, PadButton::Right, PadButton::Up, PadButton::Down];
        walk(game, cell, |game, way| press(game, ways[way]));
        press(game, PadButton::South);
    };
    fight(&mut game, pick, |game| press(game, PadButton::North));
    assert!(game.shows("Victory"), "{:?}", game.texts());
    accept(&mut game, "Continue");
    assert!(game.shows("The Convoy"));
    assert!(battle(&game).side(Side::Fleet).any(|(_, ship)| ship.hull > ship.class.stats().hull));
}

#[test]
fn the_mouse_and_the_keyboard_each_give_orders_and_take_them_back() {
    let keys = |game: &mut Harness, cell| {
        let ways = [Key::A, Key::Right, Key::W, Key::Down];
        walk(game, cell, |game, way| game.tap(ways[way]).unwrap());
        game.tap(Key::Enter).unwrap();
    };
    for by_mouse in [true, false] {
        let mut game = first_battle("--set window.size=[1280,800]");
        let pick = if by_mouse { click_hex } else { keys };
        let order = |game: &mut Harness, text, key| {
            if by_mouse { game.click(text) } else { game.tap(key) }.unwrap();
            play_on(game);
        };
        pick(&mut game, ivec2(2, 2));
        pick(&mut game, ivec2(5, 2));
        play_on(&mut game);
        assert_eq!(battle(&game).ships[0].cell, ivec2(5, 2));
        order(&mut game, "Undo move", Key::Z);
        assert_eq!(battle(&game).ships, scenario(1).ships);
        order(&mut game, "End turn", Key::Space);
        assert_eq!(battle(&game).round, 2);
        assert!(game.shows("Round 2") && game.cx().find::<Opponent>().is_none());
    }
}

#[test]
fn a_name_and_a_battle_come_back_from_a_slot_and_from_the_autosave() {
    let session = session();
    let flags = format!("--storage {}", session.path("saves").display());
    let mut game = start(&flags);
    click(&mut game, &["New game"]);
    game.fill("Kestrel", "[b]Ада {n}").unwrap();
    click(&mut game, &["Engage", "Menu", "Save game", "Slot 1"]);
    while game.cx().ui().is_modal() {
        game.tap(Key::Escape).unwrap();
    }
    let saved = battle(&game);
    game.tap(Key::Space).unwrap();
    play_on(&mut game);
    let autosaved = battle(&game);
    assert_ne!(saved, autosaved);
    drop(game);

    let mut game = start(&flags);
    click(&mut game, &["Continue", "Fleets"]);
    assert_eq!(battle(&game), autosaved);
    assert!(game.shows("[b]Ада {n}"), "{:?}", game.texts());
    click(&mut game, &["Menu", "Main menu", "Load game", "Slot 1"]);
    assert_eq!(battle(&game), saved);
}

#[test]
fn a_save_from_the_raiders_turn_goes_on_and_the_log_follows_the_language() {
    let mut close = scenario(1);
    (close.turn, close.ships[3].cell) = (Side::Raiders, ivec2(0, 0));
    let mut game = start("");
    resume(&mut game, 0, Some(close));
    play_on(&mut game);
    assert!(game.shows("Corvette 1 hits Kestrel for 2 points."), "{:?}", game.texts());
    game.cx_mut().i18n_mut().set_language("de").unwrap();
    game.settle().unwrap();
    assert!(game.shows("Korvette 1 trifft Turmfalke: 2 Schaden."));
}

#[test]
fn ship_windows_open_side_by_side_and_are_dragged() {
    let mut game = first_battle("");
    for cell in [ivec2(2, 2), ivec2(13, 4)] {
        let at = game.cx().stock::<View>().to_screen(cell);
        game.input().point(at);
        game.tap(MouseButton::Right).unwrap();
        game.settle().unwrap();
    }
    assert!(game.shows("Hull 6 of 6") && game.shows("Hull 9 of 9"), "{:?}", game.texts());
    click(&mut game, &["Rename"]);
    game.type_text("Wren").unwrap();
    game.tap(Key::Enter).unwrap();
    game.settle().unwrap();
    assert!(game.shows("Wren") && game.shows("Rename"), "{:?}", game.texts());
    let before = game.control("Hull 9 of 9").unwrap().rect;
    game.drag("Frigate 2", "Menu").unwrap();
    assert!(game.control("Hull 9 of 9").unwrap().rect.min.y < before.min.y - 50.0);
}

#[test]
fn an_idle_battle_and_a_moving_cursor_allocate_nothing_while_recording() {
    let session = session();
    let mut game = first_battle(&format!("--record {}", session.path("run.replay").display()));
    let wander = |game: &mut Harness| {
        for key in [Key::Right, Key::Down, Key::Left, Key::Up] {
            (0..2).for_each(|_| game.tap(key).unwrap());
        }
        game.ticks(30).unwrap();
    };
    game.tap(Key::E).unwrap();
    (0..2).for_each(|_| wander(&mut game));
    let before = engine::core::allocations();
    wander(&mut game);
    assert_eq!(engine::core::allocations(), before);
}
