use engine_input::{InputCx, InputEvent, Key, MouseButton, PadButton};
use engine_platform::WindowCx;
use engine_ui::prelude::*;
use proptest::prelude::*;

use crate::support::Game;

fn field(text: &str) -> Game<(String, u32)> {
    Game::new((text.to_owned(), 0), |(text, sent), _, ui| {
        ui.menu("").show(|ui| {
            *sent += u32::from(ui.field("Name", text).max_length(12).submitted());
            ui.button("Done?");
        });
    })
}

#[test]
fn it_edits_whole_graphemes_up_to_its_limit() {
    let mut game = field("");
    game.type_text("ae\u{301}👨‍👩‍👧z").unwrap();
    game.feed().tap(Key::Left).tap(Key::Backspace).tap(Key::Left).tap(Key::Delete).text("-");
    game.settle().unwrap();
    assert_eq!(game.state().0, "a-z");
    game.fill("Name", "0123456789ab\u{301}cd").unwrap();
    assert_eq!(game.state().0, "0123456789ab\u{301}");
}

#[test]
fn it_cuts_pastes_undoes_and_redoes() {
    let mut game = field("");
    game.type_text("one two").unwrap();
    game.feed().press(Key::LeftShift);
    game.chord(Key::LeftCtrl, Key::Left).unwrap();
    game.feed().release(Key::LeftShift);
    game.chord(Key::LeftCtrl, Key::X).unwrap();
    assert_eq!((game.cx().window().clipboard(), &*game.state().0), ("two".into(), "one "));
    game.cx_mut().window_mut().set_clipboard("a\r\nb\0\r\n").unwrap();
    game.chord(Key::LeftCtrl, Key::V).unwrap();
    assert_eq!(game.state().0, "one a b");
    for expected in ["one ", "one two", "one", ""] {
        game.chord(Key::LeftCtrl, Key::Z).unwrap();
        assert_eq!(game.state().0, expected);
    }
    game.chord(Key::LeftCtrl, Key::Y).unwrap();
    assert_eq!(game.state().0, "one");
}

#[test]
fn a_double_click_selects_a_word() {
    let mut game = field("red fox");
    let position = game.rect("Name").point_at(glam::vec2(0.08, 0.5));
    let event = InputEvent::mouse(MouseButton::Left, true, position, 2);
    game.feed().event(event).release(MouseButton::Left).text("a");
    game.settle().unwrap();
    assert_eq!(game.state().0, "a fox");
}

#[test]
fn an_input_method_is_on_only_in_a_field_and_its_unfinished_text_stays_out_of_the_value() {
    let mut game = field("a");
    assert!(game.cx().window().is_text_input_on());
    game.feed().composition("にほ", 2..2).tap(Key::Enter);
    game.settle().unwrap();
    assert!(game.shows("aにほ"));
    assert_eq!(*game.state(), ("a".into(), 0));
    game.feed().composition("", 0..0).text("日本").tap(Key::Enter).tap(Key::Tab);
    game.settle().unwrap();
    assert_eq!(*game.state(), ("a日本".into(), 1));
    assert!(!game.cx().window().is_text_input_on());
}

#[test]
fn typing_stays_from_the_game_but_its_shortcuts_do_not() {
    let mut game = Game::new((String::new(), Vec::new()), |(text, seen), cx, ui| {
        ui.field("Chat", text).autofocus();
        seen.extend([Key::W, Key::S, Key::F5].into_iter().filter(|&key| cx.input().pressed(key)));
    });
    game.tap(Key::W).unwrap();
    game.chord(Key::LeftCtrl, Key::S).unwrap();
    game.tap(Key::F5).unwrap();
    assert_eq!(game.state().1, [Key::S, Key::F5]);
}

#[test]
fn a_text_area_has_lines_and_lets_the_focus_out_at_its_ends() {
    let mut game = Game::new(String::new(), |text, _, ui| {
        ui.menu("").show(|ui| {
            ui.text_area("Notes", text);
            ui.button("Save");
        });
    });
    game.feed().text("ab").tap(Key::Enter).text("cd").tap(Key::Up).text("!").tap(Key::Down);
    assert_eq!(game.go(Key::Down), "Save");
    assert_eq!(game.state(), "ab!\ncd");
}

#[test]
fn a_password_shows_dots_and_cannot_be_copied() {
    let mut game = Game::new(String::new(), |text, _, ui| {
        ui.field("Key", text).password();
    });
    game.fill("Key", "é12").unwrap();
    game.feed().tap(Key::Left).text("x");
    game.chord(Key::LeftCtrl, Key::A).unwrap();
    game.chord(Key::LeftCtrl, Key::C).unwrap();
    assert_eq!(game.texts(), ["Key", "••••"]);
    assert_eq!((game.cx().window().clipboard(), game.state().clone()), ("".into(), "é1x2".into()));
}

#[test]
fn a_pad_types_on_the_on_screen_keyboard() {
    let mut game = field("");
    game.tap(PadButton::South).unwrap();
    for key in ["Shift", "A", "Shift", "d", "x", "Delete", "àé?!", "é", "Done"] {
        game.navigate_to(key).unwrap();
        game.tap(PadButton::South).unwrap();
    }
    assert_eq!(*game.state(), ("Adé".into(), 1));
    assert_eq!(game.focused().unwrap(), "Name");
    assert!(!game.shows("Shift"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn undoing_any_edits_gives_the_first_text_back(strokes in prop::collection::vec((0..14_usize, 0..3_u8), 60)) {
        let first = "שלום e\u{301}\r\n👍🏽 x";
        let mut game = Game::new(first.to_owned(), |text, _, ui| {
            ui.text_area("", text).autofocus();
        });
        let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Home, Key::End, Key::Backspace, Key::Delete, Key::Enter];
        for (stroke, modifier) in strokes {
            let modifier = [Key::LeftShift, Key::LeftCtrl, Key::F1][usize::from(modifier)];
            match keys.get(stroke) {
                Some(&key) => game.feed().press(modifier).tap(key).release(modifier),
                None => game.feed().text(["a", "\u{301}", "ب", "🇩🇪", " "][stroke - keys.len()]),
            };
            game.step().unwrap();
        }
        (0..100).for_each(|_| {
            game.feed().press(Key::LeftCtrl).tap(Key::Z).release(Key::LeftCtrl);
        });
        game.settle().unwrap();
        prop_assert_eq!(game.state().as_str(), first);
    }
}
