use engine::Harness;
use engine::core::codec;
use engine::prelude::*;
use tactics::client::{Game, app};
use tactics::rules::{Battle, Campaign, Engagement, Scenario};
use xtask_testing::Session;

use crate::DATA;

pub(crate) fn session() -> Session {
    Session::new(env!("CARGO_BIN_EXE_tactics"))
}

/// The game at its title, in English.
pub(crate) fn start(flags: &str) -> Harness {
    let app = app().data_dir(DATA).set("i18n.language", "en").args(flags.split_whitespace());
    let mut game = app.harness(Game::default()).unwrap();
    game.until(100, |game| game.shows("Farlight")).unwrap();
    game.settle().unwrap();
    game
}

/// The game at the player's first turn.
pub(crate) fn first_battle(flags: &str) -> Harness {
    let mut game = start(flags);
    click(&mut game, &["New game", "Engage"]);
    game
}

pub(crate) fn click(game: &mut Harness, texts: &[&str]) {
    for text in texts {
        game.click(text).unwrap();
        game.settle().unwrap();
    }
}

pub(crate) fn battle(game: &Harness) -> Battle {
    game.cx().stock::<Engagement>().battle().clone()
}

/// Runs until it is the player's move again, or the battle is over.
pub(crate) fn play_on(game: &mut Harness) {
    game.settle().unwrap();
    let waits = |game: &mut Harness| {
        game.cx().stock::<Engagement>().awaits_orders() || game.cx().ui().is_modal()
    };
    game.until(5000, waits).unwrap();
}

/// One of the campaign's battles, counted from 1, for a fleet of novices.
pub(crate) fn scenario(number: usize) -> Battle {
    let file = std::fs::read(format!("{DATA}/battles/{number}.yaml")).unwrap();
    codec::from_yaml_strict::<Scenario>(&file, "battle").unwrap().begin(&Campaign::default())
}

/// Loads a save with this progress.
pub(crate) fn resume(game: &mut Harness, won: usize, battle: Option<Battle>) {
    let campaign = Campaign { won, battle, ..Campaign::default() };
    game.cx_mut().storage().save_versioned("slots/3", &campaign).unwrap();
    game.cx_mut().submit(&LoadSlot::new("slots/3"));
    game.ticks(4).unwrap();
}
