use engine_core::{allocated_bytes, allocations};
use engine_input::{Key, PadButton};
use engine_render::RenderCx;
use engine_ui::prelude::*;

use crate::gallery::Gallery;
use crate::support::{Game, Screen};

const DRAWN: &[(&str, &str)] = &[("render.enabled", "true")];

#[test]
fn an_idle_screen_does_no_layout_upload_or_allocation() {
    let mut game = Game::with(DRAWN, Gallery::new(false), Gallery::show);
    game.frames(20);
    let (stats, before) = (game.cx().ui().stats(), allocations());
    for _ in 0..20 {
        game.frames(1);
        let drawn = game.cx().renderer().stats();
        assert!(drawn.draw_calls > 0);
        assert_eq!((drawn.uploaded_bytes, drawn.rebuilt_batches), (0, 0));
    }
    assert_eq!((allocations() - before, game.cx().ui().stats()), (0, stats));
}

#[test]
fn moving_the_focus_and_the_pointer_does_no_layout_or_allocation() {
    let mut game = Game::with(DRAWN, Gallery::new(false), Gallery::show);
    game.frames(20);
    let places =
        ["Volume", "Name", "Bastion", "Apply", "Video", "Hull"].map(|it| game.rect(it).center());
    let (stats, before) = (game.cx().ui().stats(), allocations());
    for place in places {
        game.feed().point(place);
        game.frames(2);
        game.feed().tap(Key::Tab).tap(Key::Down);
        game.frames(2);
    }
    assert_eq!((allocations() - before, game.cx().ui().stats()), (0, stats));

    // The first press on a pad changes the prompts, which are new texts.
    game.tap(PadButton::Down).unwrap();
    let (stats, before) = (game.cx().ui().stats(), allocations());
    (0..12).for_each(|_| game.tap(PadButton::Down).unwrap());
    assert_eq!((allocations() - before, game.cx().ui().stats()), (0, stats));
}

#[test]
fn a_counter_changes_with_no_layout_or_allocation() {
    let mut game = Game::with(DRAWN, 1000_u32, |score, _, ui| {
        *score += 37;
        ui.label(format_args!("Score: {score}"));
        ui.progress("", *score as f32 / 9999.0);
    });
    game.frames(20);
    let (stats, before) = (game.cx().ui().stats(), allocations());
    game.frames(100);
    assert_eq!((allocations() - before, game.cx().ui().stats()), (0, stats));
}

#[test]
fn opening_and_closing_1000_times_leaves_nothing() {
    let mut game = Game::with(DRAWN, (), |(), _, _| ());
    let round = |game: &mut Game<()>| {
        let id = game.add(Screen {
            state: (String::from("Ada"), None),
            show: |(name, selected), _, ui| {
                ui.window("Ship").modal().show(|ui| {
                    ui.field("Name", name);
                    ui.list(selected, 2, |row| row);
                });
            },
        });
        game.frames(1);
        assert!(game.cx().ui().is_modal());
        game.frames(1);
        game.cx_mut().unload(id);
        game.frames(1);
    };
    let nodes = game.cx().ui().stats().nodes;
    let registrations = game.cx().registrations();
    (0..30).for_each(|_| round(&mut game));
    let bytes = allocated_bytes();
    (0..1000).for_each(|_| round(&mut game));
    assert_eq!(allocated_bytes(), bytes);
    assert_eq!((game.cx().registrations(), game.cx().ui().stats().nodes), (registrations, nodes));
}
