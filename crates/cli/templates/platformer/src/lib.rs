//! The level is data: see `data/scenes/level.yaml`. This code answers the signals that it sends.

use engine::prelude::*;

/// The game's name and defaults.
pub fn app() -> App {
    App::new("{{title}}")
        .version(env!("CARGO_PKG_VERSION"))
        .set("render.width", 320)
        .set("render.height", 180)
        .set("render.scaling", "pixel_perfect")
}

#[derive(Default)]
pub struct Game {
    /// Each is played by the signal of its name.
    sounds: Vec<(&'static str, Handle<Sound>)>,
}

impl Module for Game {
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.sounds = vec![
            ("jump", cx.load("sounds/jump.ogg")?),
            ("coin", cx.load("sounds/coin.ogg")?),
            ("hurt", cx.load("sounds/hurt.ogg")?),
            ("goal", cx.load("sounds/goal.ogg")?),
        ];
        cx.scenes_mut()
            .register("pause", || PauseMenu::new().options(OptionsMenu::new()).quit())
            .set_default("level");
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|game, cx, signal: &Signal| {
            if let Some(&(_, sound)) = game.sounds.iter().find(|(name, _)| signal.name == *name) {
                cx.audio().play(sound);
            }
            let world = cx.world_mut();
            if signal.name == "coin"
                && let Some(score) = world.named("score").and_then(|it| world.get_mut::<Text>(it))
            {
                score.value += 1;
            }
            Ok(())
        });
        Ok(())
    }
}
