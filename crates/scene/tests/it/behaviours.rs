use engine_ecs::WorldCx;
use engine_input::Key;
use engine_physics::Character;
use engine_scene::{Ease, Menu, SceneWorld, TrackingCamera};
use glam::vec2;

use crate::support::Game;

/// A floor from x = -100 to 100 with its top at y = 0, and these entities.
fn stage(entities: &str) -> Game {
    let floor = "floor: {position: [0, 8], collider: {shape: {box: [200, 16]}}}";
    Game::new(&[("scenes/main.yaml", &format!("entities:\n  {floor}\n  {entities}"))])
}

fn on_floor(game: &Game) -> bool {
    game.world().get::<Character>(game.entity("hero")).unwrap().on_floor()
}

fn highest(game: &mut Game, ticks: u32) -> f32 {
    let mut top = f32::MIN;
    for _ in 0..ticks {
        game.run(1);
        top = top.max(-8.0 - game.at("hero").y);
    }
    top
}

#[test]
fn a_held_jump_reaches_its_height_and_a_tap_is_short() {
    let mut game = stage("hero: {position: [0, -8], platform_player: {jump_height: 50}}");
    game.run(3);
    game.input().press(Key::Space);
    assert!(highest(&mut game, 1) > 0.0, "a press moves it in the same tick");
    let held = highest(&mut game, 60);
    assert!((held - 50.0).abs() < 1.0, "{held}");
    game.input().release(Key::Space);
    game.run(1);
    game.input().tap(Key::Space);
    let tapped = highest(&mut game, 60);
    assert!((5.0..20.0).contains(&tapped), "{tapped}");
}

#[test]
fn coyote_time_allows_a_late_jump_and_no_later() {
    for (late, jumps) in [(4, true), (9, false)] {
        let mut game = stage("hero: {position: [90, -8], platform_player: {coyote_time: 0.1}}");
        game.input().press(Key::Right);
        game.run(3);
        while on_floor(&game) {
            game.run(1);
        }
        game.run(late);
        game.input().press(Key::Space);
        assert_eq!(highest(&mut game, 30) > 20.0, jumps, "{late} ticks late");
    }
}

#[test]
fn an_early_press_is_buffered_but_not_for_long() {
    for (height, jumps) in [(15.0, true), (80.0, false)] {
        let mut game = stage("hero: {position: [0, -108], platform_player: {}}");
        while -8.0 - game.at("hero").y > height {
            game.run(1);
        }
        game.input().press(Key::Space);
        while !on_floor(&game) {
            game.run(1);
        }
        assert_eq!(highest(&mut game, 30) > 20.0, jumps, "pressed {height} px up");
    }
}

#[test]
fn a_top_down_player_is_no_faster_on_a_diagonal() {
    let mut game =
        stage("hero: {position: [0, -50], top_down_player: {speed: 60, acceleration: 1e6}}");
    game.input().press(Key::Right).press(Key::Up);
    game.run(60);
    assert!((game.at("hero").distance(vec2(0.0, -50.0)) - 60.0).abs() < 0.1);
}

#[test]
fn an_enemy_turns_at_edges_and_walls() {
    let mut game = stage(
        "slime: {position: [0, -8], enemy: {speed: 120}}\n  wall: {position: [60, -8], collider: {}}",
    );
    let (mut least, mut most) = (0.0_f32, 0.0_f32);
    for _ in 0..400 {
        game.run(1);
        let at = game.at("slime");
        (least, most) = (least.min(at.x), most.max(at.x));
        assert!(at.y < -7.0, "it fell off");
    }
    assert!(least < -88.0 && most > 43.0 && game.at("slime").x < 43.0, "{least} to {most}");
}

#[test]
fn an_enemy_chases_what_it_sees_but_not_through_walls() {
    let pair = "slime: {position: [0, -8], enemy: {speed: 0, chase: player, chase_speed: 60}}\n  hero: {position: [70, -8], tags: player, platform_player: {}}";
    for (wall, reached) in [("", 68.0), ("\n  wall: {position: [40, -8], collider: {}}", 0.0)] {
        let mut game = stage(&format!("{pair}{wall}"));
        game.run(120);
        assert!((game.at("slime").x - reached).abs() < 2.0, "{}", game.at("slime"));
    }
}

#[test]
fn a_horde_steers_as_each_of_its_enemies_would_alone() {
    use engine_ecs::{Entity, Velocity};
    use engine_scene::{Behaviour, Enemy};

    let mut entities = String::from("wall: {position: [10, -8], collider: {}}");
    for n in 0..30 {
        let (x, chase) = (n * 6 - 90, ["", "chase: red", "chase: blue"][n as usize % 3]);
        entities += &format!("\n  e{n}: {{position: [{x}, -30], enemy: {{sight: {n}, {chase}}}}}");
        if n % 4 == 0 {
            let team = if n % 8 == 0 { "red" } else { "blue" };
            entities += &format!("\n  q{n}: {{position: [{x}, -10], tags: {team}}}");
        }
    }
    let mut game = stage(&entities);
    let (mut chases, mut before) = (0, engine_ecs::Snapshot::new());
    for tick in 0..150 {
        game.world().save(&mut before);
        let all: Vec<_> =
            game.world().read::<(Entity, &Enemy)>().map(|(me, it)| (me, it.clone())).collect();
        for (me, mut enemy) in all {
            enemy.update(me, game.cx()).unwrap();
            game.cx().world_mut().insert(me, enemy);
            chases += usize::from(game.world().get::<Velocity>(me).unwrap().linear.x.abs() == 45.0);
        }
        engine_physics::Physics::new().step(game.cx().world_mut(), engine_core::Time::TICK);
        let alone = game.world().hash();
        game.cx().world_mut().restore(&before);
        game.run(1);
        assert_eq!(game.world().hash(), alone, "tick {tick}");
    }
    assert!(chases > 20, "{chases}");
}

#[test]
fn a_lift_carries_the_player_there_and_back() {
    let lift = "lift: {position: [0, -40], collider: {shape: {box: [32, 4]}}, route: {points: [[60, 0]], speed: 60, wait: 0.5}}";
    let mut game = stage(&format!("{lift}\n  hero: {{position: [0, -50], platform_player: {{}}}}"));
    game.run(75);
    assert!(game.at("lift").abs_diff_eq(vec2(60.0, -40.0), 0.01), "{}", game.at("lift"));
    assert!(game.at("hero").abs_diff_eq(vec2(60.0, -50.0), 2.5), "{}", game.at("hero"));
    game.run(90);
    assert!(game.at("lift").abs_diff_eq(vec2(0.0, -40.0), 0.01), "{}", game.at("lift"));
}

#[test]
fn a_pickup_signals_once_and_only_for_its_taker() {
    let coin = "coin: {position: [40, -8], collider: {sensor: true}, on_touch: {by: hero, do: [despawn, {signal: coin}]}}";
    let others =
        "slime: {position: [60, -8], enemy: {}}\n  hero: {position: [0, -8], platform_player: {}}";
    let mut game = stage(&format!("{coin}\n  {others}"));
    game.run(30);
    assert!(game.signals().is_empty());
    game.input().press(Key::Right);
    game.run(40);
    assert_eq!((game.signals(), game.world().named("coin")), (vec!["coin"], None));
}

#[test]
fn the_camera_has_a_dead_zone_looks_ahead_shakes_and_jumps() {
    let camera = "camera: {tracking_camera: {target: hero, dead_zone: [40, 40], smoothing: 0}}";
    let ahead = "ahead: {tracking_camera: {target: hero, look_ahead: 30, smoothing: 0}}";
    let mut game = stage(&format!(
        "{camera}\n  {ahead}\n  hero: {{position: [-1, -50], velocity: {{linear: [60, 0]}}}}"
    ));
    game.run(15);
    assert_eq!(game.at("camera"), vec2(0.0, -50.0));
    game.run(186);
    assert!((game.at("camera").x - 180.0).abs() < 0.01 && (game.at("ahead").x - 230.0).abs() < 1.0);
    let (hero, camera) = (game.entity("hero"), game.entity("camera"));
    game.cx().world_mut().teleport(hero, vec2(500.0, 0.0));
    game.cx().world_mut().shake(8.0);
    game.run(1);
    assert_eq!(game.at("camera"), vec2(500.0, 0.0));
    let shake = |game: &Game| game.world().get::<TrackingCamera>(camera).unwrap().shake;
    assert!(shake(&game) > 6.0);
    game.run(60);
    assert_eq!(shake(&game), 0.0);
}

#[test]
fn tweens_end_where_they_should() {
    let once = "once: {tween: {seconds: 0.5, delay: 0.25, move_by: [10, 0], ease: back, do: {signal: done}}}";
    let mut game = stage(&format!(
        "{once}\n  bob: {{tween: {{seconds: 0.5, move_by: [0, 8], repeat: ping_pong}}}}"
    ));
    game.run(15);
    assert!(game.at("once").x.abs() < 1e-4 && (game.at("bob").y - 4.0).abs() < 1e-3);
    game.run(105);
    assert!((game.at("once").x - 10.0).abs() < 1e-3 && game.at("bob").y.abs() < 1e-3);
    assert_eq!(game.signals(), ["done"]);
    for ease in [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Back, Ease::Bounce] {
        assert!(ease.at(0.0).abs() < 1e-6 && ease.at(1.0) == 1.0, "{ease:?}");
    }
}

#[test]
fn a_menu_skips_locked_items_and_takes_clicks() {
    let items =
        "[{text: A, do: {signal: a}}, {text: B, do: {signal: b}}, {text: C, do: {signal: c}}]";
    let mut game = stage(&format!(
        "menu: {{position: [100, 50], menu: {{items: {items}, cursor: arrow}}}}\n  arrow: {{}}"
    ));
    let menu = game.entity("menu");
    game.cx().world_mut().get_mut::<Menu>(menu).unwrap().set_locked(1, true);
    for key in [Key::Down, Key::Enter, Key::Down, Key::Up] {
        game.input().tap(key);
        game.run(30);
    }
    assert!(game.at("arrow").abs_diff_eq(vec2(100.0, 82.0), 0.1));
    for y in [66.0, 50.0] {
        game.input().click(vec2(100.0, y));
        game.run(2);
    }
    assert_eq!(game.signals(), ["c", "a"]);
}
