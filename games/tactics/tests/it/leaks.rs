use engine::Harness;
use engine::prelude::*;
use tactics::client::slots;
use tactics::rules::Side;

use crate::screens::ended;
use crate::support::*;

/// Goes 1,000 times through what `round` opens and closes.
fn leaves_nothing(game: &mut Harness, round: impl Fn(&mut Harness)) {
    let held = |game: &mut Harness| {
        game.ticks(120).unwrap();
        let bytes = engine::core::allocated_bytes();
        (bytes, game.cx().modules().count(), game.cx().ui().stats().nodes)
    };
    (0..40).for_each(|_| round(game));
    held(game);
    let registrations = game.cx().registrations();
    let before = held(game);
    (0..1000).for_each(|_| round(game));
    assert_eq!(held(game), before);
    assert_eq!(game.cx().registrations(), registrations);
}

#[test]
fn a_battles_windows_leave_nothing_behind() {
    leaves_nothing(&mut first_battle(""), |game| {
        for action in ["fleet", "manual", "details"] {
            game.input().tap(Action::new(action));
        }
        game.settle().unwrap();
        let texts = game.texts();
        assert!(["Class", "Orders", "Armour"].iter().all(|text| texts.contains(&text.to_string())));
        for action in ["fleet", "manual", "details"] {
            game.input().tap(Action::new(action));
        }
        game.ticks(1).unwrap();
        for _ in 0..2 {
            let was_paused = game.cx().time().is_paused();
            game.input().tap(Key::Escape);
            game.until(10, |game| game.cx().time().is_paused() != was_paused).unwrap();
        }
    });
}

/// Runs the frames in which a screen opens, and checks that it did.
fn expect(game: &mut Harness, text: &str) {
    game.until(10, |game| game.shows(text)).unwrap();
}

#[test]
fn the_menus_leave_nothing_behind() {
    leaves_nothing(&mut start(""), |game| {
        let cx = game.cx_mut();
        let open = [
            cx.add_module(OptionsMenu::new()),
            cx.add_module(SlotMenu::save(slots())),
            cx.add_module(SlotMenu::load(slots())),
            cx.add_module(Confirmation::new("end-turn.ask")),
        ];
        expect(game, "Yes");
        open.into_iter().for_each(|menu| _ = game.cx_mut().unload(menu));
        game.ticks(1).unwrap();
    });
}

#[test]
fn battles_the_ending_and_the_title_leave_nothing_behind() {
    // On a real disk, or the autosaves would count as memory.
    let session = session();
    let mut game = start(&format!("--storage {}", session.path("saves").display()));
    for (slot, battle) in [("slots/1", None), ("slots/2", Some(ended(Side::Fleet)))] {
        let campaign = tactics::rules::Campaign { won: 2, battle, ..Default::default() };
        game.cx_mut().storage().save_versioned(slot, &campaign).unwrap();
    }
    leaves_nothing(&mut game, |game| {
        for (slot, text) in [("slots/1", "Engage"), ("slots/2", "Victory")] {
            game.cx_mut().submit(&LoadSlot::new(slot));
            expect(game, text);
        }
        for text in ["The beacon burns", "Farlight"] {
            game.input().tap(Key::Enter);
            expect(game, text);
        }
    });
}
