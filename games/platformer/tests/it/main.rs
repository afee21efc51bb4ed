//! Tests of the platformer: in the harness, and as the real binary.
#![allow(clippy::unwrap_used)]

mod binary;
mod levels;
mod monkey;
mod pilot;
mod rules;
mod screens;

use engine::{Harness, prelude::*};
use platformer::{Attempt, Game, Progress, app};

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

fn start(app: App, scene: &str) -> Harness {
    let mut game = app.set("scene.default", scene).harness(Game).unwrap();
    reach(&mut game, scene);
    game
}

fn unseen() -> App {
    app().set("render.enabled", false)
}

#[track_caller]
fn reach(game: &mut Harness, scene: &str) {
    let is_there = |game: &mut Harness| {
        game.cx().scenes().current() == Some(scene) && !game.cx().scenes().is_changing()
    };
    let outcome = game.until(300, is_there);
    assert!(outcome.is_ok(), "{outcome:?}: in {:?}, not {scene}", game.cx().scenes().current());
}

fn press(game: &mut Harness, key: Key) {
    game.input().tap(key);
    game.ticks(3).unwrap();
}

fn fox(game: &Harness) -> Entity {
    game.cx().world().named("fox").unwrap()
}

fn feet(game: &Harness) -> Vec2 {
    game.cx().world().get::<Transform>(fox(game)).unwrap().position
}

fn attempt(game: &Harness) -> Attempt {
    *game.cx().world().singleton().unwrap()
}

fn progress(game: &Harness) -> Progress {
    game.cx().world().singleton::<Progress>().unwrap().clone()
}
