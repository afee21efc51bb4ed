use engine::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
struct Rules {
    lives: u8,
    hard: bool,
}

impl ConfigSection for Rules {
    const NAME: &'static str = "rules";
}

#[derive(Default)]
struct Game(Rules);

impl Module for Game {
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.0 = cx.config()?;
        cx.world_mut().spawn((Transform::default(),));
        cx.rng("loot");
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.rect(Rect::new(960.0, 0.0, 960.0, 1080.0), Color::GOLD);
    }

    fn state(&self, state: &mut StateHash) {
        state.add("rules", &self.0);
    }
}

fn app(flags: &[&str]) -> App {
    App::new("Test").switch("hard", "rules.hard", "Play harder").set("rules.lives", 3).args(flags)
}

#[test]
fn the_hash_sees_a_component_a_random_stream_and_declared_state() {
    let mut game = app(&[]).harness(Game::default()).unwrap();
    let mut seen = vec![game.state_hash()];
    let changes: [fn(&mut engine::Harness); 3] = [
        |game| {
            game.cx_mut().world_mut().query::<&mut Transform>().for_each(|at| at.position.x += 1.0)
        },
        |game| _ = game.cx_mut().rng("loot").u32(),
        |game| game.module_mut::<Game>().unwrap().0.lives -= 1,
    ];
    for change in changes {
        game.ticks(1).unwrap();
        assert_eq!(seen.last(), Some(&game.state_hash()));
        change(&mut game);
        assert!(!seen.contains(&game.state_hash()));
        seen.push(game.state_hash());
    }
}

#[test]
fn flags_win_over_the_file_and_the_file_over_the_games_defaults() {
    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("config.yaml");
    std::fs::write(&file, "rules: {lives: 5}").unwrap();
    let rules = |flags: &[&str]| {
        let game = app(flags).harness(Game::default()).unwrap();
        game.module::<Game>().map(|Game(rules)| (rules.lives, rules.hard)).unwrap()
    };
    let file = file.to_str().unwrap();
    assert_eq!(rules(&[]), (3, false));
    assert_eq!(rules(&["--config", file, "--hard"]), (5, true));
    assert_eq!(rules(&["--set", "rules.lives=9", "--config", file]), (9, false));
}

#[test]
fn a_mistake_on_the_command_line_is_named_with_its_fix() {
    for (flags, expected) in [
        (["--set", "audio.enabld=false"], "did you mean `enabled`?"),
        (["--set", "rules.lives"], "KEY=VALUE"),
        (["--set", "log.level=loud"], "use error, warn"),
        (["--tick", "5"], "--ticks"),
        (["--replay", "absent.replay"], "absent.replay"),
    ] {
        let error = app(&flags).harness(Game::default()).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_headless_run_writes_its_picture_and_report() {
    let dir = tempfile::tempdir().unwrap();
    let [picture, report, saves] =
        ["p.png", "r.json", "saves"].map(|name| dir.path().join(name).display().to_string());
    let flags = [
        "--headless",
        "--ticks",
        "7",
        "--screenshot",
        &picture,
        "--report",
        &report,
        "--storage",
        &saves,
    ];
    app(&flags).run(Game::default()).unwrap();

    let picture = Image::open(picture).unwrap();
    assert_eq!(picture.pixel(picture.width() - 1, 0), Some(Color::GOLD.to_array()));
    assert_ne!(picture.pixel(0, 0), Some(Color::GOLD.to_array()));
    let report: serde_json::Value =
        serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap();
    assert_eq!(
        (&report["ticks"], &report["backend"], &report["draw_calls"]),
        (&7.into(), &"software".into(), &1.into())
    );
    assert!(
        report["allocations"].is_null()
            && report["frame_ms"]["p50"].as_f64() <= report["frame_ms"]["max"].as_f64()
    );
}

#[test]
fn the_network_identity_follows_the_storage_flag_and_a_test_keeps_none() {
    let dir = tempfile::tempdir().unwrap();
    let saves = dir.path().to_str().unwrap();
    let folder = |flags: &[&str]| {
        app(flags).harness(Game::default()).unwrap().cx().net().config().dir.clone()
    };
    assert_eq!(folder(&[]), None);
    assert_eq!(folder(&["--storage", saves]), Some(dir.path().join("net")));
    assert_eq!(folder(&["--storage", saves, "--set", "net.dir=keys"]), Some("keys".into()));
}
