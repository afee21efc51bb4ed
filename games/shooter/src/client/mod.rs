//! What a player sees, hears and touches.

mod art;
mod backdrop;
mod banner;
mod effects;
mod field;
mod flight;
mod hud;
mod scores;
mod screens;
mod sounds;

use engine::prelude::*;

pub use self::flight::Flight;
pub use self::scores::HighScores;
pub use self::screens::{GameOver, Title};
use self::{art::Art, backdrop::Backdrop, sounds::Sounds};
use crate::rules::{Cue, FIELD, Happening, Progress};

const FIRE: Action = Action::new("fire");
const START: Action = Action::new("start");
const PAUSE: Action = Action::new("pause");

/// The shooter's name and defaults.
pub fn app() -> App {
    App::new("Starlance")
        .version(env!("CARGO_PKG_VERSION"))
        .set("render.width", FIELD.x)
        .set("render.height", FIELD.y)
        .set("render.filter", "nearest")
}

/// Asks for the next screen.
enum Go {
    Title,
    Play,
}

/// The whole game: one screen at a time, over the stars.
#[derive(Default)]
pub struct Game {
    screen: Option<ModuleId>,
    game_over: Option<ModuleId>,
}

impl Module for Game {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let input = cx.input_mut();
        input.register(FIRE, "Fire").bind(Key::Space).bind(PadButton::South);
        input.register(START, "Start").bind(Key::Enter).bind(PadButton::Start);
        input.register(PAUSE, "Pause").bind(Key::Escape).bind(PadButton::Start);
        let (art, scores) = (Art::load(cx)?, HighScores::load(cx)?);
        cx.provide(art)?;
        cx.provide(scores)?;
        cx.add_child(Backdrop);
        cx.add_child(Sounds::default());
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.fire(Go::Title);
        cx.on(|game, cx, go: &Go| {
            for old in [game.screen.take(), game.game_over.take()].into_iter().flatten() {
                cx.unload(old);
            }
            game.screen = Some(match go {
                Go::Title => cx.add_child(Title::default()),
                Go::Play => cx.add_child(Flight::default()),
            });
            Ok(())
        });
        cx.on(|game, cx, cue: &Cue| {
            if cue.what == Happening::GameOver {
                let score = cx.world().singleton::<Progress>().map_or(0, |progress| progress.score);
                game.game_over = Some(cx.add_child(GameOver::new(score)));
            }
            Ok(())
        });
        Ok(())
    }
}
