use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::*;

#[test]
fn every_type_crosses_both_ways() {
    struct Hit;
    let home = Home::new();
    home.manifest("types", "").write(
        "mods/types/mod.wat",
        r#"(import "game" "all" (func $all (param i32 i32 i32 i64 i64 f32 f64 i32 i32) (result f64)))
           (import "game" "flip" (func $flip (param f32 f32 i32)))
           (import "game" "nobody" (func $nobody (result i64)))
           (import "game" "half" (func $half (param f32) (result f32)))
           (import "game" "less" (func $less (param i32) (result i32)))
           (import "game" "note" (func $note (param i64)))
           (memory 1) (data (i32.const 100) "grüß")
           (func (export "on_hit") (param i32 f32 f32 f64 i64)
             (call $note (i64.trunc_f64_s (call $all (i32.const 7) (local.get 0) (i32.const -1)
               (local.get 4) (i64.const -1) (f32.const 1.5) (local.get 3) (i32.const 100) (i32.const 6))))
             (call $flip (local.get 1) (local.get 2) (i32.const 65528))
             (call $note (i64.trunc_f32_s (call $half (f32.load (i32.const 65528)))))
             (call $note (i64.trunc_f32_s (f32.load (i32.const 65532))))
             (call $note (i64.extend_i32_s (call $less (i32.const 0))))
             (call $note (call $nobody)))"#,
    );
    let all = |_: &mut Cx, a: bool, b: i32, c: u32, d: i64, e: u64, f: f32, g: f64, h: &str| {
        assert_eq!((a, b, c, d, e, f, g, h), (true, -3, u32::MAX, -9, u64::MAX, 1.5, 0.1, "grüß"));
        Ok(-1e12)
    };
    let api = api()
        .function("all", all)
        .function("flip", |_: &mut Cx, at: Vec2| Ok(vec2(at.y, at.x)))
        .function("nobody", |_: &mut Cx| Ok(None::<Entity>))
        .function("half", |_: &mut Cx, number: f32| Ok(number / 2.0))
        .function("less", |_: &mut Cx, number: i32| Ok(number - 1))
        .event("hit", |_: &Hit| Some((-3, vec2(4.0, 50.0), 0.1, -9i64)));
    let mut game = start(home.launch(), SandboxModule::new(api)).unwrap();
    game.cx_mut().fire_after(1, Hit);
    run(&mut game, 3);
    assert_eq!(seen(&game).notes, [-1_000_000_000_000, 25, 4, -1, 0]);
}

#[test]
fn a_mod_starts_once_and_hears_only_what_the_simulation_tells_it() {
    let home = Home::new();
    home.install(
        "echo",
        r#"(memory 1) (data (i32.const 0) "abc")
           (func $first (call $say (i32.const 0) (i32.const 1))) (start $first)
           (func (export "start") (call $say (i32.const 1) (i32.const 1)))
           (func (export "tick") (call $say (i32.const 2) (i32.const 1)))
           (func (export "on_ping") (param i32) (call $note (i64.extend_i32_u (local.get 0))))"#,
    );
    let mut game = home.start();
    run(&mut game, 1);
    game.cx_mut().fire(Ping(1));
    game.cx_mut().fire_after(1, Ping(2));
    game.cx_mut().fire_after(1, Ping(13));
    run(&mut game, 2);
    assert_eq!((seen(&game).said.as_str(), &seen(&game).notes[..]), ("abccc", &[2][..]));
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let home = Home::new();
    home.install(
        "busy",
        r#"(memory 1) (data (i32.const 0) "x")
           (global $it (mut i64) (i64.const 0)) (global $ticks (mut i32) (i32.const 0))
           (func $dive (param i32)
             (if (local.get 0) (then (call $dive (i32.sub (local.get 0) (i32.const 1))))))
           (func (export "start") (global.set $it (call $spawn (f32.const 1) (f32.const 2))))
           (func (export "tick")
             (global.set $ticks (i32.add (global.get $ticks) (i32.const 1)))
             (call $dive (i32.mul (global.get $ticks) (i32.const 9)))
             (call $say (i32.const 0) (call $position (global.get $it) (i32.const 8)))
             (call $ping (i32.const 5)))
           (func (export "on_ping") (param i32) (call $note (i64.const 1)))"#,
    );
    let launch = home.launch().record(home.path("run.replay"));
    let mut game = start(launch, SandboxModule::new(api())).unwrap();
    run(&mut game, 3);
    let before = engine_core::allocations();
    run(&mut game, 100);
    assert_eq!(engine_core::allocations() - before, 0);
    assert_eq!((seen(&game).said.len(), seen(&game).notes.len()), (103, 103));
}

#[test]
fn a_panic_in_the_games_function_unwinds_like_any_other() {
    let home = Home::new();
    home.install("caller", r#"(func (export "tick") (call $refuse))"#);
    let api = api().function("refuse", |_: &mut Cx| -> Result { panic!("the game's own bug") });
    let mut game = start(home.launch(), SandboxModule::new(api)).unwrap();
    let panic = catch_unwind(AssertUnwindSafe(|| game.step())).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"the game's own bug"));
}

#[test]
fn what_is_not_granted_is_refused_by_name() {
    let cases: [(&str, &[&str]); 6] = [
        (r#"(import "wasi_snapshot_preview1" "fd_write" (func))"#, &["fd_write`", "game.note"]),
        (r#"(import "game" "spwan" (func))"#, &["mod.wat", "did you mean `game.spawn`?"]),
        (r#"(import "game" "note" (func (param i32)))"#, &["must be (func (param i64))"]),
        (r#"(func (export "on_pong") (param i32))"#, &["did you mean `on_ping`?"]),
        (r#"(func (export "on_ping"))"#, &["must be (func (param i32))"]),
        (r#"(func (export "tick") (param f32))"#, &["`tick`", "must be (func)"]),
    ];
    for (code, parts) in cases {
        let home = Home::new();
        home.manifest("greedy", "").write("mods/greedy/mod.wat", code);
        let game = home.start();
        assert_eq!(state(&game, "greedy"), ModState::Unloaded);
        let problem = game.cx().mods().get("greedy");
        assert_says(problem.unwrap().problem().unwrap(), parts);
    }
}
