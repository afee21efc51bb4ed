use engine::Harness;
use engine::prelude::*;
use tactics::client::slots;
use tactics::rules::{Campaign, Side};

use crate::screens::ended;
use crate::support::*;

/// This thread's bytes, the modules and the controls, once all has come to rest.
fn held(game: &mut Harness) -> (i64, usize, usize) {
    game.ticks(120).unwrap();
    (engine::core::allocated_bytes(), game.cx().modules().count(), game.cx().ui().stats().nodes)
}

/// The save thread's queue grows by blocks of this many, which blur any count that splits one.
const BLOCK: usize = 31;
const BLOCKS: usize = 33;

/// Goes 1,023 times through what `round` opens and closes, in which it writes these autosaves.
fn leaves_nothing(game: &mut Harness, autosaves: &[Campaign], round: impl Fn(&mut Harness)) {
    (0..40).for_each(|_| round(game));
    // Bytes are counted by thread, and a save is freed on another: measure what that takes away.
    let unsaved = held(game).0;
    for save in autosaves.iter().cycle().take(BLOCK * autosaves.len()) {
        game.cx_mut().storage().save_versioned(slots().autosave_path(), save).unwrap();
        game.ticks(1).unwrap();
    }
    let handed_over = (held(game).0 - unsaved) * BLOCKS as i64;

    let registrations = game.cx().registrations();
    let (bytes, modules, nodes) = held(game);
    (0..BLOCK * BLOCKS).for_each(|_| round(game));
    let after = held(game);
    assert_eq!(after.0 - bytes - handed_over, 0, "bytes");
    assert_eq!((after.1, after.2), (modules, nodes));
    assert_eq!(game.cx().registrations(), registrations);
}

#[test]
fn a_battles_windows_leave_nothing_behind() {
    leaves_nothing(&mut first_battle(""), &[], |game| {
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
    leaves_nothing(&mut start(""), &[], |game| {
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
    let mut game = start("");
    let last = Campaign { won: 2, ..Campaign::default() };
    let (victory, mut ending) =
        (Campaign { battle: Some(ended(Side::Fleet)), ..last.clone() }, last.clone());
    ending.record_victory(&ended(Side::Fleet));
    for (slot, save) in [("slots/1", &last), ("slots/2", &victory)] {
        game.cx_mut().storage().save_versioned(slot, save).unwrap();
    }
    leaves_nothing(&mut game, &[victory, ending], |game| {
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
