use std::cell::Cell;

use engine_input::{Key, PadButton};
use engine_ui::prelude::*;

use crate::support::Game;

#[derive(Default)]
struct Fleet {
    ships: Vec<(&'static str, f32)>,
    selected: Option<usize>,
    opened: Option<usize>,
}

fn fleet() -> Game<Fleet> {
    let ships = vec![("Comet", 20.0), ("Aurora", f32::NAN), ("Drake", 100.0), ("Bastion", 3.0)];
    Game::new(Fleet { ships, ..Fleet::default() }, |Fleet { ships, selected, opened }, _, ui| {
        ui.menu("").show(|ui| {
            let table = ui.table(selected, ships.len()).column("Name", |i| ships[i].0);
            if table.column("Hull", |i| ships[i].1).show().clicked() {
                *opened = *selected;
            }
            ui.button("Close");
        });
    })
}

fn names(game: &Game<Fleet>) -> String {
    let texts = game.texts();
    texts[1..].iter().take_while(|text| *text != "Hull").map(|text| &text[..1]).collect()
}

#[test]
fn a_header_sorts_by_value_and_the_selection_stays_with_its_row() {
    let mut game = fleet();
    game.click("Drake").unwrap();
    game.click("Hull").unwrap();
    assert_eq!(names(&game), "BCDA");
    game.click("Hull").unwrap();
    assert_eq!(names(&game), "DCBA");
    assert!(game.control("Drake").unwrap().selected);
    game.tap(PadButton::West).unwrap();
    assert_eq!((names(&game), game.state().selected), ("ABCD".into(), Some(2)));
}

#[test]
fn it_stays_sorted_as_its_rows_change() {
    let mut game = fleet();
    game.click("Hull").unwrap();
    game.click("Bastion").unwrap();
    game.state().ships[0].1 = 500.0;
    game.settle().unwrap();
    assert_eq!(names(&game), "BDCA");
    game.state().ships.pop();
    game.settle().unwrap();
    assert_eq!((names(&game), game.state().selected), ("DCA".into(), None));
}

#[test]
fn a_pad_walks_its_rows_opens_one_and_leaves_at_the_end() {
    let mut game = fleet();
    game.navigate_to("Drake").unwrap();
    game.tap(PadButton::South).unwrap();
    assert_eq!(game.state().opened, Some(2));
    game.tap(PadButton::Down).unwrap();
    assert_eq!(game.go(PadButton::Down), "Close");
}

#[test]
fn a_frame_asks_for_few_of_100_000_rows() {
    let mut game = Game::new((None, Cell::new(0)), |(selected, asked), _, ui| {
        asked.set(0);
        let value = |row: usize| {
            asked.set(asked.get() + 1);
            row * 7919 % 100_000
        };
        ui.menu("").show(|ui| {
            ui.table(selected, 100_000).column("Value", value).show();
        });
    });
    assert!(game.state().1.get() < 30);
    game.click("Value").unwrap();
    game.tap(Key::End).unwrap();
    assert!(game.shows("99999") && game.shows("99995"));
    assert_eq!(game.state().0.map(|row| row * 7919 % 100_000), Some(99_999));
    assert!(game.state().1.get() < 1200);
    game.state().0 = Some(1);
    game.settle().unwrap();
    assert!(game.control("7919").unwrap().selected);
}
