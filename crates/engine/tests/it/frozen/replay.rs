//! A recording that holds the engine's own kinds of entry: input, saves, loads, scenes and the
//! console. If the engine encodes one anew, or hashes its state anew, this replay fails.

use std::path::Path;

use engine::Harness;
use engine::prelude::*;
use engine::scene::TransitionKind;
use serde::Serialize;

use super::{Idle, app, fixture};

const FIRE: Action = Action::new("fire");
const TICKS: u64 = 40;

#[derive(Clone, Serialize)]
struct Gold(u32);

#[derive(Default)]
struct Game {
    /// The rule that an update changes.
    bonus: u32,
    seen: Vec<String>,
}

impl Module for Game {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.input_mut().register(FIRE, "Fire").bind(Key::Space);
        cx.scenes_mut().register("cave", || Idle);
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|game, cx, saved: &Saved| {
            let purse: Option<u32> = cx.storage().load(&saved.paths()[0])?;
            let entry = cx.storage().list("")?.remove(0);
            game.seen.push(format!("saved {purse:?} as {}, {} bytes", entry.path(), entry.size()));
            Ok(())
        });
        cx.on(|game, cx, _: &AssetLoaded| {
            let note = cx.load::<String>("note.txt")?;
            game.seen.extend(cx.assets().get(note).map(|note| note.trim().to_owned()));
            Ok(())
        });
        cx.on(|game, cx, _: &SceneEntered| {
            game.seen.extend(cx.scenes().current().map(|name| format!("entered {name}")));
            Ok(())
        });
        cx.on_console("say WORD", "says it", |game, _, words| {
            game.seen.push(words.take()?);
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let input = cx.input();
        if input.pressed(MouseButton::Left) {
            self.seen.push(format!("clicked {}, turned {}", input.pointer(), input.wheel()));
        }
        if input.pressed(Key::Enter) && input.pressed(PadButton::Start) {
            self.seen.push(format!("typed {}, leant {}", input.typed(), input.stick(Stick::Left)));
        }
        if input.pressed(FIRE) {
            let gold = cx.rng("loot").range(1..=1000) + self.bonus;
            cx.world_mut().spawn((Gold(gold), Transform::default()));
            cx.storage().save("purse", &7)?;
        }
        if cx.tick() == 10 {
            cx.load::<String>("note.txt")?;
        }
        Ok(())
    }

    fn state(&self, state: &mut StateHash) {
        state.add("seen", &self.seen);
    }
}

fn start(flag: &str, file: &Path, version: &str, game: Game) -> Result<Harness> {
    let app = app().version(version).data_dir(fixture("replay/v1/data"));
    app.args([flag.as_ref(), file.as_os_str()]).harness(game)
}

pub(super) fn record(file: &Path) {
    let mut game = start("--record", file, "1.0", Game::default()).unwrap();
    let mut iris = Transition::default();
    (iris.kind, iris.seconds) = (TransitionKind::Iris, 0.1);
    for tick in 0..TICKS {
        match tick {
            1 => _ = game.input().wheel(vec2(0.0, -2.0)).click(vec2(30.0, 40.0)),
            3 => {
                game.input().tap(Key::Enter).tap(PadButton::Start).text("Åda");
                game.input().stick(Stick::Left, Vec2::X);
            }
            5 => _ = game.input().tap(Key::Space),
            15 => game.cx_mut().console_mut().run("say hello"),
            20 => {
                let change = SceneChange::Switch("cave".into());
                game.cx_mut().change_scene(change, Some(iris)).unwrap();
            }
            _ => {}
        }
        game.step().unwrap();
    }
    game.shutdown().unwrap();
}

/// Plays a recording through, and gives what the game saw.
pub(super) fn play(file: &Path, version: &str, bonus: u32) -> Result<Vec<String>> {
    let mut game = start("--replay", file, version, Game { bonus, ..Game::default() })?;
    game.ticks(TICKS)?;
    assert_eq!((game.cx().tick(), game.cx().world().iter::<Gold>().count()), (TICKS, 1));
    Ok(game.module::<Game>().unwrap().seen.clone())
}

#[test]
fn replay_1_plays_in_every_version_of_a_game_whose_simulation_is_the_same() {
    for version in ["1.0", "2.0"] {
        assert_eq!(
            play(&fixture("replay/v1/game.replay"), version, 0).unwrap(),
            [
                "clicked [30, 40], turned [0, -2]",
                "typed Åda, leant [1, 0]",
                "saved Some(7) as purse, 2 bytes",
                "Written once.",
                "hello",
                "entered cave",
            ]
        );
    }
}

#[test]
fn replay_1_says_that_a_changed_simulation_has_changed() {
    let failure = |version| play(&fixture("replay/v1/game.replay"), version, 1).unwrap_err();
    let common = "the replay differs from its recording at tick 5: the state differs in \
                  `World Gold`; the game's simulation has changed";
    assert_eq!(
        failure("2.0").to_string(),
        format!("{common}: it was recorded by version 1.0, and this is 2.0")
    );
    assert_eq!(failure("1.0").to_string(), format!("{common}, or is not deterministic"));
}
