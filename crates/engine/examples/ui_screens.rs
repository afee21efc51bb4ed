//! The ready-made screens around a very small game. Collect gold, pause with Escape, save, rebind
//! the dash, change the language. Record a run with `--record`, and it replays, menus and all.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

const DASH: Action = Action::new("dash");

#[derive(Serialize, Deserialize)]
enum Go {
    NewGame,
    Title,
}

impl Command for Go {
    const NAME: &'static str = "go";
}

#[derive(Serialize, Deserialize)]
struct Progress {
    miner: Vec2,
    nugget: Vec2,
    gold: u32,
}

impl Versioned for Progress {
    const VERSION: u32 = 1;
}

fn slots() -> SaveSlots {
    SaveSlots::new(3).describe(|_, save: &Progress| format!("{} gold", save.gold))
}

fn main_menu() -> MainMenu {
    MainMenu::new("Deep Mine")
        .subtitle("Gold, and menus")
        .resume(slots())
        .command("ui.new_game", Go::NewGame)
        .load(slots())
        .options(OptionsMenu::new())
        .screen("ui.credits", || Confirmation::notice("The menus' translations are model-written."))
        .quit()
}

fn pause_menu() -> PauseMenu {
    PauseMenu::new()
        .save(slots())
        .load(slots())
        .options(OptionsMenu::new())
        .command("ui.main_menu", Go::Title)
        .confirm("ui.lose_progress")
        .button(Anchor::TopEnd)
}

#[derive(Default)]
struct Mine {
    progress: Option<Progress>,
    menu: Option<ModuleId>,
}

impl Mine {
    /// Only the simulation swaps the menus, so a replay, which has no clicks, does it too.
    fn enter(&mut self, cx: &mut Cx, progress: Option<Progress>) -> Result {
        if let Some(menu) = self.menu {
            cx.unload(menu);
        }
        self.menu = Some(match progress {
            Some(_) => cx.add_child(pause_menu()),
            None => cx.add_child(main_menu()),
        });
        self.progress = progress;
        Ok(())
    }
}

impl Module for Mine {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.input_mut().register(DASH, "Dash").bind(Key::Space).bind(PadButton::South);
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on_command(|mine, cx, go: &Go| {
            let start =
                Progress { miner: vec2(960.0, 540.0), nugget: vec2(1300.0, 540.0), gold: 0 };
            mine.enter(cx, matches!(go, Go::NewGame).then_some(start))
        });
        cx.on_command(|mine, cx, slot: &LoadSlot| {
            let progress = cx.storage().load_versioned(slot.path())?;
            mine.enter(cx, progress)
        });
        cx.on(|mine, cx, slot: &SaveSlot| match &mine.progress {
            Some(progress) => cx.storage().save_versioned(slot.path(), progress),
            None => Ok(()),
        });
        self.enter(cx, None)
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let Some(progress) = &mut self.progress else { return Ok(()) };
        let speed = if cx.input().held(DASH) { 1100.0 } else { 450.0 };
        let moved = progress.miner + cx.input().direction() * speed * cx.dt();
        progress.miner = moved.clamp(Vec2::ZERO, vec2(1920.0, 1080.0));
        if progress.miner.distance(progress.nugget) < 56.0 {
            let ore = cx.rng("ore");
            progress.nugget = vec2(ore.range(100.0..1820.0), ore.range(160.0..980.0));
            progress.gold += 1;
        }
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x2b2233));
        let Some(progress) = &self.progress else { return };
        g.circle(progress.nugget, 20.0, Color::GOLD);
        g.circle(progress.miner, 36.0, Color::hex(0x6cb2ff));
        g.text(format_args!("{} gold", progress.gold), vec2(960.0, 30.0)).size(48.0).top_center();
    }

    fn state(&self, state: &mut StateHash) {
        state.add("progress", &self.progress);
    }
}

fn main() -> Result {
    App::new("Deep Mine").data_dir("../../assets/examples").run(Mine::default())
}
