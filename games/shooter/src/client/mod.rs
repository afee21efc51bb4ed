//! What a player sees, hears and touches.

mod art;
mod backdrop;
mod banner;
mod effects;
mod field;
mod flight;
mod hud;
mod mods;
mod online;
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
const GRAPH: Action = Action::new("graph");

/// The shooter's name and defaults.
pub fn app() -> App {
    App::new(crate::net::NAME)
        .version(env!("CARGO_PKG_VERSION"))
        .set("render.width", FIELD.x)
        .set("render.height", FIELD.y)
        .set("render.filter", "nearest")
        .set("ui.theme", "starlance")
        .flag("connect", "ADDR", "play.connect", "Take a free seat on this server")
        .switch("host", "play.host", "Start a game that others can join")
        .flag("listen", "ADDR", "net.listen", "Where to host; 0.0.0.0:7777 serves other machines")
        .flag("name", "NAME", "play.name", "What other players see")
        .switch("bot", "play.bot", "Let the computer fly")
        .flag("mod", "IDS", "mods.load", "Play with these mods, by id or path")
        .with(crate::net::mods().data_only())
}

/// The whole game: one scene at a time, over the stars.
pub struct Game;

impl Module for Game {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let input = cx.input_mut();
        input.register(FIRE, "Fire").bind(Key::Space).bind(PadButton::South);
        input
            .register(START, "Start")
            .bind(Key::Enter)
            .bind(PadButton::Start)
            .context(InputContext::GLOBAL);
        let pause = input.register(PauseMenu::ACTION, "Pause").context(InputContext::GLOBAL);
        pause.bind(Key::Escape).bind(PadButton::Start);
        input.register(GRAPH, "Network graph").bind(Key::F2).bind(PadButton::Back);
        let (art, scores) = (Art::load(cx)?, HighScores::load(cx)?);
        cx.provide(art)?;
        cx.provide(scores)?;
        cx.add_child(Backdrop);
        cx.add_child(Sounds::default());
        cx.add_child(online::Online);
        cx.scenes_mut()
            .register("title", Title::default)
            .register("flight", Flight::alone)
            .register("hangar", online::Hangar::default)
            .register("match", Flight::online)
            .register("game over", GameOver::default)
            .set_transition(Transition::fade(0.15))
            .set_default("title");
        Ok(())
    }
}
