use std::time::{Duration, Instant};

use engine_core::{Cx, Module, Result, Setup};
use engine_ecs::{Transform, WorldCx};
use engine_events::EventsSetup;
use engine_input::Key;
use engine_resource::ResourceCx;
use engine_scene::{SceneChange, SceneCx, SceneWorld, Signal, Transition};
use glam::{Vec2, vec2};

use crate::support::Game;

#[derive(Default)]
struct Rules;

impl Module for Rules {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.world_mut().spawn((Transform::default(),));
        cx.on(|_, _, _: &Signal| Ok(()));
        cx.every(10, |_, _| Ok(()));
        Ok(())
    }
}

const MOVING: &str = "
on: {pause: {push: pause}}
entities:
  ball: {velocity: {linear: [60, 0]}}
  crate: {body: dynamic, collider: {}}
  bomb: {timer: {seconds: 0.5, do: {signal: boom}}}";
const PAUSE: &str = "
on: {pause: pop}
entities:
  arrow: {velocity: {linear: [60, 0]}}";

#[test]
fn a_module_is_a_scene_with_no_file() {
    let game = Game::with(&[], |it| _ = it.register("main", Rules::default), |it| it).unwrap();
    assert_eq!((game.stack(), game.world().len()), (vec!["main"], 1));
}

#[test]
fn configuration_chooses_the_first_scene() {
    let files = [("scenes/main.yaml", ""), ("scenes/other.yaml", "")];
    let game = Game::with(&files, |_| {}, |it| it.set("scene.default", "other")).unwrap();
    assert_eq!(game.stack(), ["other"]);
}

#[test]
fn leaving_a_scene_frees_all_that_it_made() {
    let level = "
gravity: [0, 10]
modules: rules
prefabs:
  spark: {emitter: spark.yaml, children: {tail: {}}}
entities:
  gun: {timer: {seconds: 0.05, repeat: true, do: {spawn: spark}}}";
    let files = [("scenes/main.yaml", ""), ("scenes/level.yaml", level), ("spark.yaml", "")];
    let mut game =
        Game::with(&files, |it| _ = it.register("rules", Rules::default), |it| it).unwrap();
    game.run(2);
    let count = |game: &mut Game| {
        let cx = game.cx();
        (cx.registrations(), cx.modules().count(), cx.world().len(), cx.assets().len())
    };
    let before = count(&mut game);
    for _ in 0..3 {
        game.cx().switch_scene("level").unwrap();
        game.run(20);
        game.cx().spawn("spark", Vec2::ZERO).unwrap(); // from outside the scene
        assert!(game.world().len() > 10);
        game.cx().switch_scene("main").unwrap();
        game.run(3);
        assert_eq!(count(&mut game), before);
    }
}

#[test]
fn a_pushed_scene_freezes_the_one_below_until_it_is_popped() {
    let mut game = Game::new(&[("scenes/main.yaml", MOVING), ("scenes/pause.yaml", PAUSE)]);
    game.run(10);
    game.input().tap(Key::Escape);
    game.run(1);
    assert_eq!(game.stack(), ["main", "pause"]);
    let frozen = (game.at("ball"), game.at("crate"));
    assert!(frozen.0.x > 9.0 && frozen.1.y > 9.0);
    game.run(60);
    assert_eq!((game.at("ball"), game.at("crate")), frozen);
    assert!(game.at("arrow").x > 59.0 && game.signals().is_empty());
    game.input().tap(Key::Escape);
    game.run(25);
    assert_eq!((game.stack(), game.signals()), (vec!["main"], vec!["boom"]));
    assert!(game.at("ball").x > frozen.0.x + 20.0 && game.world().named("arrow").is_none());
    game.cx().pop_scene();
    game.run(2);
    assert_eq!(game.stack(), ["main"], "the last scene stays");
}

#[test]
fn a_transition_closes_swaps_and_opens() {
    let mut game = Game::new(&[("scenes/main.yaml", MOVING), ("scenes/pause.yaml", "")]);
    let change = SceneChange::Switch("pause".into());
    game.cx().change_scene(change, Some(Transition::fade(0.5))).unwrap();
    game.run(1 + 15); // it begins at the end of the first tick
    assert_eq!((game.stack(), game.at("ball")), (vec!["main"], vec2(1.0, 0.0)));
    assert_eq!(game.cx().scenes().curtain(0.0).unwrap().1, 0.5);
    game.run(30);
    assert_eq!(game.stack(), ["pause"]);
    assert_eq!(game.cx().scenes().curtain(0.0).unwrap().1, 0.5);
    game.run(15);
    assert!(!game.cx().scenes().is_changing());
}

#[test]
fn restart_begins_the_bottom_scene_afresh() {
    let mut game = Game::new(&[("scenes/main.yaml", MOVING), ("scenes/pause.yaml", PAUSE)]);
    game.run(20);
    game.cx().push_scene("pause").unwrap();
    game.cx().restart_scene();
    game.run(1);
    assert_eq!((game.stack(), game.at("ball")), (vec!["main"], Vec2::ZERO));
}

#[test]
fn a_background_load_reports_progress_and_replays() {
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("run");
    let files =
        [("scenes/main.yaml", ""), ("scenes/level.yaml", MOVING), ("scenes/pause.yaml", "")];
    let mut game = Game::with(&files, |_| {}, |it| it.headless(false).record(&recording)).unwrap();
    game.cx().switch_scene("level").unwrap();
    let deadline = Instant::now() + Duration::from_secs(60);
    game.run(1);
    while let Some(progress) = game.cx().scenes().progress() {
        assert!((0.0..=1.0).contains(&progress) && Instant::now() < deadline);
        game.run(1);
    }
    game.run(20);
    let (ticks, hash, ball) = (game.cx().tick(), game.runtime.state_hash(), game.at("ball"));
    game.runtime.shutdown().unwrap();

    let mut replay = Game::with(&files, |_| {}, |it| it.replay(&recording)).unwrap();
    replay.run(ticks as u32);
    assert_eq!((replay.runtime.state_hash(), replay.at("ball")), (hash, ball));
}

#[test]
fn a_scene_keeps_its_prefabs_through_its_last_tick() {
    let main = "prefabs: {dust: {}}\nentities: {vent: {timer: {repeat: true, do: {spawn: dust}}}}";
    let mut game = Game::new(&[("scenes/main.yaml", main), ("scenes/other.yaml", "")]);
    game.cx().switch_scene("other").unwrap();
    game.run(1);
    assert_eq!((game.stack(), game.world().len()), (vec!["other"], 0));
}

#[test]
fn scenes_that_switch_in_a_circle_are_an_error() {
    #[derive(Default)]
    struct Bounce;

    impl Module for Bounce {
        fn load(&mut self, cx: &mut Cx) -> Result {
            cx.switch_scene("main")
        }
    }
    let error =
        Game::with(&[], |it| _ = it.register("main", Bounce::default), |it| it).err().unwrap();
    assert!(error.to_string().contains("again and again"), "{error}");
}
