//! The sample mod, and faulty ones, in the whole game.

use engine::{Harness, prelude::*};
use shooter::client::{Game, app};
use shooter::rules::{Enemy, Kind, Look, Orb, Progress, Ship};

use crate::{DEMO, session};

fn fly(game: &mut Harness) {
    game.input().tap(Key::Enter);
    game.until(60, |game| game.cx().world().count::<Ship>() == 1).unwrap();
}

fn server(game: &mut Harness) -> &mut Cx {
    game.cx_mut().session_mut().server_mut().unwrap().cx_mut()
}

fn count(game: &Harness, sheet: &str) -> usize {
    let sheet = Handle::<SpriteSheet>::of(format!("sheets/{sheet}.yaml")).id();
    game.cx().world().iter::<Look>().filter(|look| look.sheet == sheet).count()
}

#[test]
fn a_medusa_is_switched_on_in_the_menu_stings_and_bursts_into_polyps() {
    let saves = tempfile::tempdir().unwrap();
    let start = |draws: bool| {
        let app = app().set("storage.dir", saves.path().display()).set("i18n.language", "en");
        app.set("render.enabled", draws).harness(Game).unwrap()
    };
    let mut game = start(true);
    assert_eq!(game.cx().i18n().get("sighted.medusa"), None);
    game.ticks(30).unwrap();
    game.click("Mods").unwrap();
    game.click("Medusa").unwrap();
    game.ticks(2).unwrap();
    assert_eq!(game.cx().i18n().get("sighted.medusa"), Some("MEDUSAE ADRIFT"));
    drop(game);

    let mut game = start(false);
    game.ticks(30).unwrap();
    fly(&mut game);
    game.until(450, |game| game.cx().world().count::<Orb>() == 8).unwrap();
    assert_eq!((count(&game, "medusa"), count(&game, "polyp")), (1, 0));
    game.until(400, |game| {
        let world = server(game).world_mut();
        let prey = world.read::<(&Look, &Transform)>().map(|(_, at)| at.position).next();
        for (ship, at) in world.query::<(&mut Ship, &mut Transform)>() {
            (ship.shield, at.position.y) = (true, prey.unwrap().y);
        }
        if game.cx().tick().is_multiple_of(8) {
            game.input().tap(Key::Space);
        }
        count(game, "polyp") == 3
    })
    .unwrap();
    assert!(game.cx().world().singleton::<Progress>().unwrap().score >= 600);
}

#[test]
fn a_modded_game_allocates_nothing_and_replays_with_no_flag() {
    let session = session();
    let run = |flags: &str| {
        let mut command = session.command(&format!("--headless --ticks 900 {flags} --input"));
        session.run(command.arg(DEMO)).unwrap()
    };
    let played = run("--mod medusa --record run.replay");
    assert_eq!(played["allocations"], 0);
    assert_ne!(run("")["state_hash"], played["state_hash"]);
    let replayed = session.run(&mut session.command("--headless --replay run.replay")).unwrap();
    assert_eq!(replayed["state_hash"], played["state_hash"]);
    let missing =
        session.run(&mut session.command("--headless --replay run.replay --set mods.dir=."));
    assert!(format!("{missing:?}").contains("`medusa` (version 1.0.0), which is missing"));
}

#[test]
fn a_mod_that_floods_the_field_or_steers_the_ship_is_stopped_and_the_game_goes_on() {
    let spawn = "(drop (call $spawn (i32.const 0) (i32.const 0) (f32.const 3e38) (f32.const 9)
                   (i32.const -1) (i32.const 0) (i32.const -1)))";
    // The first entity of all is the ship.
    let steer = "(call $steer (i64.const 0x100000000) (f32.const 1) (f32.const 1))";
    for (fault, reason) in [(spawn.repeat(5), "200 enemies"), (steer.into(), "not its own")] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("mod.yaml"), "{format: 1, id: rogue}").unwrap();
        let code = format!("{}", shooter::rules::mod_api());
        let imports = code.lines().filter(|line| line.starts_with("(import")).collect::<String>();
        let code = format!(r#"{imports} (func (export "tick") {fault})"#);
        std::fs::write(folder.path().join("mod.wat"), code).unwrap();
        let app = app().set("mods.load", folder.path().display()).set("i18n.language", "en");
        let mut game = app.set("render.enabled", false).harness(Game).unwrap();
        game.ticks(30).unwrap();
        fly(&mut game);
        game.ticks(200).unwrap();
        let problem = server(&mut game).mods().get("rogue").unwrap().problem().unwrap().to_owned();
        assert!(problem.contains(reason), "{problem}");
        let kinds: Vec<Kind> = game.cx().world().iter::<Enemy>().map(|enemy| enemy.kind).collect();
        assert!(!kinds.is_empty() && kinds.iter().all(|kind| *kind == Kind::Dart), "{kinds:?}");
    }
}

#[test]
fn a_mods_log_is_plain_and_limited_and_its_stop_is_named() {
    let session = session();
    std::fs::write(session.path("mod.yaml"), "{format: 1, id: loud}").unwrap();
    let code = r#"(import "engine" "log" (func $log (param i32 i32)))
        (memory 1) (data (i32.const 0) "one\ntwo")
        (func (export "tick") (loop $again (call $log (i32.const 0) (i32.const 7)) (br $again)))"#;
    std::fs::write(session.path("mod.wat"), code).unwrap();
    let mut command = session.command("--headless --ticks 120 --mod . --input");
    let output = command.arg(DEMO).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && log.contains("mod `loud` was stopped at tick 0"), "{log}");
    assert_eq!(log.matches("mod `loud`: one two\n").count(), 20, "{log}");
}
