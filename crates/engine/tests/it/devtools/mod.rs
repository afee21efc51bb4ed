//! The developer tools: the console, the overlay, seeking and crash reports.

mod console;
mod overlay;
mod process;
mod replay;

use engine::Harness;
use engine::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Rules {
    stride: f32,
    /// The stage in which the game panics, once the walker is rich.
    bug: String,
}

impl ConfigSection for Rules {
    const NAME: &'static str = "rules";
}

#[derive(Clone, Serialize)]
struct Gold(u32);

#[derive(Default)]
struct Walker {
    rules: Rules,
    /// What the ticks saw of the keyboard and the mouse.
    typed: String,
    presses: u32,
    /// The tick in which this build differs from the one that recorded.
    slips_at: Option<u64>,
}

impl Walker {
    fn trip(&self, cx: &Cx, stage: &str) {
        let gold = cx.world().iter::<Gold>().map(|gold| gold.0).sum::<u32>();
        if self.rules.bug == stage && (gold > 500 || stage == "load") {
            engine::tracing::warn!("the purse is tearing");
            panic!("{gold} coins are too heavy with seed {}", cx.launch().seed());
        }
    }
}

impl Module for Walker {
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.rules = cx.config()?;
        self.trip(cx, "load");
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.world_mut().spawn((Transform::default(), Gold(0)));
        cx.on_console("give COINS [TIMES]", "fills the purse", |_, cx, words| {
            let coins = words.take::<u32>()? * words.take_or(1)?;
            cx.world_mut().query::<&mut Gold>().for_each(|gold| gold.0 += coins);
            cx.console_mut().print(format_args!("gave {coins}"));
            Ok(())
        });
        cx.on_config(|walker, _, rules: Rules| {
            if rules.stride < 0.0 {
                return Err(Error::msg("nobody walks backwards"));
            }
            walker.rules = rules;
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let input = cx.input();
        self.typed += input.typed();
        let keys = [Key::D, Key::Enter, Key::Escape, Key::F3, Key::F5];
        self.presses += keys.into_iter().filter(|&key| input.pressed(key)).count() as u32;
        self.presses += u32::from(input.pressed(MouseButton::Left));
        let digs = u32::from(input.held(Key::Space)) * cx.rng("dig").range(10..=30);
        let slip = u32::from(self.slips_at == Some(cx.tick()));
        for (place, gold) in cx.world_mut().query::<(&mut Transform, &mut Gold)>() {
            place.position.x += 1.0 + self.rules.stride;
            gold.0 += digs + slip;
        }
        self.trip(cx, "tick");
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        self.trip(cx, "draw");
        // The sky tells a test that looks at the window which tick this is.
        g.clear(Color::rgb(200, (cx.tick() >> 8) as u8, cx.tick() as u8));
    }

    fn state(&self, state: &mut StateHash) {
        state.add("input", &(&self.typed, self.presses));
    }
}

fn app(flags: &[&str]) -> App {
    App::new("Walk")
        .set("render.width", 640)
        .set("render.height", 360)
        .set("window.size", "[640, 360]")
        .set("render.backend", "software")
        .set("audio.enabled", false)
        .args(flags)
}

fn start(flags: &[&str]) -> Harness {
    app(flags).set("devtools.enabled", true).harness(Walker::default()).unwrap()
}

fn gold(game: &Harness) -> u32 {
    game.cx().world().iter::<Gold>().next().unwrap().0
}

fn scratch() -> (tempfile::TempDir, String) {
    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("run.replay").display().to_string();
    (dir, file)
}
