use std::time::{Duration, Instant};

use engine_core::allocations;
use engine_ecs::{Snapshot, WorldCx};
use engine_input::Key;
use engine_physics::{Collider, Shape};
use engine_scene::{PlatformPlayer, Route, SceneCx, SceneWorld, describe_file};
use engine_tilemap::Tile;
use glam::{ivec2, vec2};

use crate::support::{Game, write};

const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="12" height="4" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="t.png" width="16" height="16"/></tileset>
 <layer id="1" name="ground" width="12" height="4"><data encoding="csv">
1,0,0,0,0,0,0,0,0,0,0,1,1,0,0,0,0,0,0,0,0,0,0,1,1,0,0,0,0,0,0,0,0,0,0,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer>
 <objectgroup id="2" name="things">
  <object id="1" type="Hero" x="32" y="40"><point/></object>
  <object id="2" type="coin" name="first" x="56" y="36" width="8" height="8"/>
  <object id="3" type="coin" name="second" x="160" y="0" width="6" height="4"/>
  <object id="4" type="lift" name="lift" x="100" y="10"><properties><property name="speed" type="float" value="12"/><property name="route.wait" type="float" value="2"/></properties><polyline points="0,0 30,0"/></object>
  <object id="5" type="slime" x="140" y="40"><point/></object>
 </objectgroup>
</map>"#;

const SCENE: &str = "
map: {file: level.tmx, solid: ground}
prefabs:
  hero: {name: hero, platform_player: {speed: 100, on_jump: {spawn: puff}}, children: {lamp: {light: 30}}}
  coin: {collider: {sensor: true}, on_touch: {by: hero, do: [{signal: coin}, {shake: 3}, despawn]}, properties: {size: collider.shape.box}}
  lift: {collider: {}, route: {}, properties: {points: route.points, speed: route.speed}}
  slime: {enemy: {chase: hero}}
  puff: {name: puff, tags: [dust], text: puff, tween: {seconds: 0.3, move_by: [0, -9], do: despawn}, children: {glow: {light: 4}}}
entities:
  camera: {tracking_camera: hero}
  vent: {timer: {seconds: 0.1, repeat: true, do: {spawn: puff}}}";

const FILES: [(&str, &str); 2] = [("scenes/main.yaml", SCENE), ("level.tmx", MAP)];

fn play(game: &mut Game, ticks: u32) {
    game.input().press(Key::Right);
    for tick in 0..ticks {
        if tick % 40 == 30 {
            game.input().tap(Key::Space);
        }
        game.run(1);
    }
    game.input().release(Key::Right);
    game.run(1);
}

#[test]
fn objects_spawn_by_class_and_tiles_collide() {
    let mut game = Game::new(&FILES);
    let route = game.world().get::<Route>(game.entity("lift")).unwrap();
    assert_eq!((route.speed, route.wait, route.points[1]), (12.0, 2.0, vec2(30.0, 0.0)));
    let collider = game.world().get::<Collider>(game.entity("second")).unwrap();
    assert_eq!((collider.shape, game.at("second")), (Shape::Box(vec2(6.0, 4.0)), vec2(163.0, 2.0)));
    game.run(30);
    assert!(game.at("hero").abs_diff_eq(vec2(32.0, 40.0), 0.1));
    for x in 1..3 {
        game.cx().set_tile("ground", ivec2(x, 3), Tile::EMPTY).unwrap();
    }
    game.run(30);
    assert!(game.at("hero").y > 80.0);
}

#[test]
fn a_class_with_no_prefab_is_named() {
    let map = MAP.replace("\"slime\"", "\"slim\"");
    let error =
        Game::with(&[FILES[0], ("level.tmx", &map)], |_| {}, |it| it).err().unwrap().to_string();
    assert!(error.contains("level.tmx: object 5") && error.contains("`slime`?"), "{error}");
}

#[test]
fn snapshot_restore_and_rerun_give_the_same_hash() {
    let (mut game, mut snapshot) = (Game::new(&FILES), Snapshot::new());
    game.run(7);
    game.world().save(&mut snapshot);
    let start = game.world().hash();
    play(&mut game, 150);
    let first = game.world().hash();
    assert!(first != start && game.signals().contains(&"coin"));
    game.cx().world_mut().restore(&snapshot);
    play(&mut game, 150);
    assert_eq!(game.world().hash(), first);
}

#[test]
fn playing_and_spawning_allocate_nothing() {
    let mut game = Game::new(&FILES);
    game.input().tap(Key::Left);
    game.run(2);
    let before = allocations();
    play(&mut game, 200);
    game.cx().spawn("slime", vec2(100.0, 20.0)).unwrap();
    game.run(5);
    assert_eq!(allocations() - before, 0);
    assert!(game.signals().contains(&"coin") && game.world().tagged("dust").count() > 1);
}

#[test]
fn an_edit_reloads_the_level_without_moving_the_player() {
    let mut game = Game::with(&FILES, |_| {}, |it| it.set("resource.hot_reload", "true")).unwrap();
    play(&mut game, 25);
    game.run(30);
    let (hero, at) = (game.entity("hero"), game.at("hero"));
    assert!(at.x > 60.0 && game.world().named("first").is_none());
    let edit = |game: &mut Game, path: &str, text: &str, done: &dyn Fn(&Game) -> bool| {
        write(game.data.path(), path, text);
        let deadline = Instant::now() + Duration::from_secs(60);
        while !done(game) {
            assert!(Instant::now() < deadline, "{path} was not reloaded");
            std::thread::sleep(Duration::from_millis(10));
            game.run(1);
        }
    };
    let map = MAP
        .replace("x=\"160\"", "x=\"20.0\"")
        .replace("id=\"1\" type=\"Hero\" x=\"32\"", "id=\"9\" type=\"Hero\" x=\"150\"");
    edit(&mut game, "level.tmx", &map, &|game| game.at("second").x == 23.0);
    let speed = |game: &Game| game.world().get::<PlatformPlayer>(hero).unwrap().speed;
    edit(&mut game, "scenes/main.yaml", &SCENE.replace("speed: 100", "speed: 55"), &|game| {
        speed(game) == 55.0
    });
    game.run(10);
    assert_eq!((game.entity("hero"), game.at("hero")), (hero, at));
    assert!(game.world().named("first").is_none(), "a collected coin stays collected");
    assert_eq!(game.world().children(hero).count(), 1);
}

#[test]
fn a_file_is_described_as_it_is_understood() {
    let game = Game::new(&FILES);
    let node = describe_file(&game.data.path().join("scenes/main.yaml")).unwrap();
    let lift = node.get("entities").unwrap().get("lift#4").unwrap();
    assert_eq!(lift.get("route").unwrap().read::<Route>().unwrap().speed, 12.0);
}
