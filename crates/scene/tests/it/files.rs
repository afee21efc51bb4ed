use engine_core::{Cx, Result};
use engine_ecs::{Entity, WorldCx};
use engine_physics::{Collider, Contact};
use engine_scene::{Behaviour, Light, SceneCx, SceneWorld, Teleports};
use glam::vec2;
use serde::{Deserialize, Serialize};

use crate::support::Game;

#[test]
fn mistakes_name_the_file_the_line_and_the_fix() {
    let cases = [
        ("entities:\n  a:\n    ligth: 4", "main.yaml:4:5", "did you mean `light`?"),
        ("entities:\n  a:\n    light:\n      raduis: 4", "main.yaml:5:7", "did you mean `radius`?"),
        (
            "prefabs: {coin: {}}\nentities:\n  a: {prefab: con}",
            "main.yaml:4:",
            "did you mean `coin`?",
        ),
        ("entitys: {}", "main.yaml:2:1", "did you mean `entities`?"),
        ("prefabs:\n  a: {prefab: a}", "main.yaml:3:", "inherits from itself"),
        ("prefabs:\n  a: {children: {b: a, c: a}}", "main.yaml:3:", "contain itself"),
        ("extends: main", "main.yaml:2:", "extends itself"),
        ("include: scenes/main.yaml", "main.yaml:2:", "includes itself"),
        ("on:\n  puase: pop", "main.yaml:3:3", "did you mean `pause`?"),
        ("on:\n  pause: pup", "main.yaml:3:", "did you mean `pop`?"),
        ("on:\n  pause: {push: mian}", "main.yaml:3:", "did you mean `main`?"),
        ("entities:\n  a:\n    timer: {do: {spawn: b}}", "main.yaml:4:", "no prefab `b`"),
        ("modules: [hud]", "main.yaml:2:", "no module `hud`"),
        ("entities:\n  - {light: 4}", "main.yaml:3:", "write `name:`"),
        ("entities:\n  a: {position: [.nan, 0]}", "main.yaml:3:", "finite"),
        ("version: 2", "main.yaml:1:", "reads version 1"),
        ("# no version\nentities: {}", "main.yaml:2:", "`version: 1`"),
        ("entities:\n  a: {sprite: hero.png}", "main.yaml", "`hero.png` was not found"),
    ];
    for (text, place, fix) in cases {
        let outcome = Game::with(&[("scenes/main.yaml", text)], |_| {}, |it| it);
        let error = outcome.err().unwrap_or_else(|| panic!("accepted: {text}")).to_string();
        assert!(error.contains(place) && error.contains(fix), "{text}\ngave: {error}");
    }
    let mut game = Game::new(&[("scenes/main.yaml", "prefabs: {coin: {}}")]);
    assert!(game.cx().switch_scene("mian").unwrap_err().to_string().contains("`main`?"));
    assert!(game.cx().spawn("con", vec2(0.0, 0.0)).unwrap_err().to_string().contains("`coin`?"));
}

#[test]
fn scenes_and_prefabs_inherit_field_by_field() {
    let game = Game::new(&[
        (
            "things.yaml",
            "prefabs:\n  lamp: {light: {radius: 5, flicker: 0.5}, collider: {}, tags: lit}",
        ),
        (
            "scenes/base.yaml",
            "include: things.yaml\nentities:\n  a: {prefab: lamp, position: [1, 2]}\n  b: lamp",
        ),
        (
            "scenes/main.yaml",
            "\u{feff}Extends: base # version\r\nversion: 1\r\nEntities:\r\n  a: {Light: 9, without: collider}\r\n",
        ),
    ]);
    let (world, a, b) = (game.world(), game.entity("a"), game.entity("b"));
    let light = world.get::<Light>(a).unwrap();
    assert_eq!((light.radius, light.flicker, game.at("a")), (9.0, 0.5, vec2(1.0, 2.0)));
    assert_eq!((world.has::<Collider>(a), world.has::<Collider>(b)), (false, true));
    assert_eq!(world.tagged("lit").count(), 2);
}

#[test]
fn children_follow_teleport_and_go_with_their_parent() {
    let scene = "
entities:
  ship: {velocity: {linear: [60, 0]}, scale: 2, children: {gun: {position: [3, 0], children: {tip: {position: [0, 1]}}}}}
  rock: {position: [50, 50]}";
    let mut game = Game::new(&[("scenes/main.yaml", scene)]);
    let [ship, tip, rock] = ["ship", "tip", "rock"].map(|name| game.entity(name));
    assert!(game.cx().world_mut().attach(rock, ship) && !game.cx().world_mut().attach(ship, tip));
    game.run(1);
    assert_eq!((game.at("tip"), game.at("rock")), (vec2(7.0, 2.0), vec2(51.0, 50.0)));
    game.cx().world_mut().teleport(ship, vec2(100.0, 0.0));
    game.run(1);
    assert_eq!((game.at("tip"), game.world().get(tip)), (vec2(106.0, 2.0), Some(&Teleports(1))));
    game.cx().world_mut().despawn(ship);
    game.run(1);
    assert!(game.world().is_empty());
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Counter {
    step: u32,
    total: u32,
    touches: u32,
}

impl Behaviour for Counter {
    fn update(&mut self, _: Entity, _: &mut Cx) -> Result {
        self.total += self.step;
        Ok(())
    }

    fn touched(&mut self, _: Entity, _: Entity, _: &Contact, _: &mut Cx) -> Result {
        self.touches += 1;
        Ok(())
    }
}

#[test]
fn a_game_registers_its_own_behaviour() {
    let scene = "entities:\n  a: {counter: {step: 3}, collider: {}}\n  b: {position: [0, -20], collider: {}, body: dynamic}";
    let files = [("scenes/main.yaml", scene)];
    let mut game =
        Game::with(&files, |it| _ = it.behaviour::<Counter>("counter"), |it| it).unwrap();
    game.run(30);
    let counter = game.world().get::<Counter>(game.entity("a")).unwrap();
    assert_eq!((counter.total, counter.touches), (90, 1));
}

#[test]
fn scenes_extend_one_another_16_deep() {
    let start = |depth: usize| {
        let name = |level: usize| if level == 0 { "main".into() } else { format!("base{level}") };
        let file = |level: usize| {
            let base = if level < depth { name(level + 1) } else { "null".into() };
            (format!("scenes/{}.yaml", name(level)), format!("extends: {base}"))
        };
        let files: Vec<(String, String)> = (0..=depth).map(file).collect();
        let files: Vec<(&str, &str)> =
            files.iter().map(|(path, text)| (&**path, &**text)).collect();
        Game::with(&files, |_| {}, |it| it).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(start(16), Ok(()));
    assert!(start(17).unwrap_err().contains("is over 16 scenes up"));
}
