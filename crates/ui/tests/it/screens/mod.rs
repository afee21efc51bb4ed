//! The ready-made screens, in a small game that uses them all.

mod every_screen;
mod menus;
mod options;
mod slots;

use std::ops::{Deref, DerefMut};

use engine_core::{Command, Cx, Launch, Module, ModuleId, Result, Runtime, Setup, StateHash};
use engine_events::EventsSetup;
use engine_input::{Action, InputCx, Key, PadButton};
use engine_storage::{Storage, StorageCx, Versioned};
use engine_ui::prelude::*;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

const FIRE: Action = Action::new("fire");
const LANGUAGES: [&str; 6] = ["en", "de", "ru", "ja", "zh", "ar"];
const TEXTS: &str = "
languagesInfo:
  en: {name: English}
  de: {name: Deutsch}
  ru: {name: Русский}
  ja: {name: 日本語}
  zh: {name: 简体中文}
  ar: {name: العربية}
  fr: {name: Français}
languages:
  en: {title: Deep Mine, action.fire: Fire, ui.credits: The miners}
  de: {title: Tiefe Mine, action.fire: Feuern}
  ru: {title: Глубокая шахта, action.fire: Огонь}
  ja: {title: 深い鉱山, action.fire: 発射}
  zh: {title: 深矿, action.fire: 开火}
  ar: {title: المنجم العميق, action.fire: إطلاق}
  fr: {title: Mine profonde, ui.quit: Quitter}
";

#[derive(Serialize, Deserialize)]
struct NewGame;

impl Command for NewGame {
    const NAME: &'static str = "new_game";
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Progress {
    ticks: u32,
    shots: u32,
}

impl Versioned for Progress {
    const VERSION: u32 = 1;
}

fn slots() -> SaveSlots {
    SaveSlots::new(3).autosave().describe(|_, save: &Progress| format!("{} shots", save.shots))
}

fn main_menu() -> MainMenu {
    let menu = MainMenu::new("title").resume(slots()).command("ui.new_game", NewGame);
    menu.load(slots()).options(OptionsMenu::new()).item("ui.credits", |_| Ok(())).quit()
}

fn pause_menu() -> PauseMenu {
    let menu = PauseMenu::new().save(slots()).load(slots()).options(OptionsMenu::new());
    menu.command("ui.restart", NewGame).confirm("ui.lose_progress").quit().button(Anchor::TopEnd)
}

#[derive(Default)]
struct Mine {
    progress: Progress,
    title: Option<ModuleId>,
}

impl Mine {
    fn play(&mut self, cx: &mut Cx, progress: Progress) -> Result {
        self.progress = progress;
        if let Some(title) = self.title.take() {
            cx.unload(title);
            cx.add_child(pause_menu());
        }
        Ok(())
    }
}

impl Module for Mine {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.input_mut().register(FIRE, "Shoot").bind(Key::Space).bind(PadButton::South);
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.title = Some(cx.add_child(main_menu()));
        cx.on_command(|mine, cx, _: &NewGame| mine.play(cx, Progress::default()));
        cx.on_command(|mine, cx, slot: &LoadSlot| {
            let progress = cx.storage().load_versioned(slot.path())?;
            mine.play(cx, progress.unwrap_or_default())
        });
        cx.on(|mine, cx, slot: &SaveSlot| cx.storage().save_versioned(slot.path(), &mine.progress));
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.progress.ticks += 1;
        self.progress.shots += u32::from(cx.input().pressed(FIRE));
        Ok(())
    }

    fn state(&self, state: &mut StateHash) {
        state.add("progress", &self.progress);
    }
}

/// The game's data, and a player's saves, which outlast a run.
struct Install {
    data: TempDir,
    saves: TempDir,
}

impl Install {
    fn new() -> Self {
        let (data, saves) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        std::fs::create_dir(data.path().join("i18n")).unwrap();
        std::fs::write(data.path().join("i18n/i18n.yaml"), TEXTS).unwrap();
        Self { data, saves }
    }

    fn storage(&self) -> Storage {
        Storage::open(self.saves.path()).unwrap()
    }

    fn save(&self, path: &str, shots: u32) {
        self.storage().store_versioned(path, &Progress { ticks: 0, shots }).unwrap();
    }

    fn damage(&self, path: &str) {
        let id = self.storage().entry(path).unwrap().unwrap().id();
        let file = self.saves.path().join("data").join(id.to_string());
        let mut bytes = std::fs::read(&file).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        std::fs::write(file, bytes).unwrap();
    }

    fn launch(&self, launch: Launch, settings: &[(&str, &str)]) -> Run {
        let saves = self.saves.path().to_str().unwrap();
        let settings = [&[("storage.enabled", "true"), ("storage.dir", saves)], settings].concat();
        let mut runtime = crate::support::runtime(launch, &self.data, &settings);
        runtime.add(Mine::default());
        runtime.start().unwrap();
        Run(runtime)
    }

    fn run(&self, settings: &[(&str, &str)]) -> Run {
        let mut run = self.launch(Launch::new("test"), settings);
        run.settle().unwrap();
        run
    }
}

struct Run(Runtime);

impl Run {
    fn progress(&self) -> &Progress {
        &self.module::<Mine>().unwrap().progress
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.step().unwrap());
    }

    #[track_caller]
    fn clicks(&mut self, texts: &[&str]) {
        for text in texts {
            self.click(text).unwrap();
        }
    }

    /// Works these controls with the gamepad alone.
    #[track_caller]
    fn presses(&mut self, texts: &[&str]) {
        for text in texts {
            self.navigate_to(text).unwrap();
            self.tap(PadButton::South).unwrap();
        }
    }

    #[track_caller]
    fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "no {text:?} in {:?}", self.texts());
    }
}

impl Deref for Run {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.0
    }
}

impl DerefMut for Run {
    fn deref_mut(&mut self) -> &mut Runtime {
        &mut self.0
    }
}
