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
use crate::rules::FIELD;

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

/// The whole game: one scene at a time, over the stars.
pub struct Game;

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
        cx.scenes_mut()
            .register("title", Title::default)
            .register("flight", Flight::default)
            .register("game over", GameOver::default)
            .set_transition(Transition::fade(0.15))
            .set_default("title");
        Ok(())
    }
}
