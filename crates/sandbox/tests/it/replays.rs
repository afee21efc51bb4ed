use crate::*;

/// Keeps a count where nothing outside can see it, and fails at the count of `limit`.
fn secretive(place: &str, limit: u32) -> String {
    let (read, write) = match place {
        "memory" => ("(i32.load (i32.const 8))", "i32.store (i32.const 8)"),
        _ => ("(global.get $count)", "global.set $count"),
    };
    format!(
        r#"(memory 1) (global $count (mut i32) (i32.const 0))
           (func (export "tick") ({write} (i32.add {read} (i32.const 1)))
             (if (i32.eq {read} (i32.const {limit})) (then (loop $again (br $again)))))"#
    )
}

fn replay(launch: Launch, api: ModApi) -> Result<(u64, Vec<i64>)> {
    let mut game = start(launch, SandboxModule::new(api))?;
    while game.is_running() {
        game.step()?;
    }
    Ok((game.state_hash(), seen(&game).notes.clone()))
}

#[test]
fn memory_and_globals_are_part_of_the_state() {
    for place in ["memory", "global"] {
        let home = Home::new();
        home.install("secret", &secretive(place, 99));
        let (mut game, mut twin) = (home.start(), home.start());
        run(&mut game, 2);
        run(&mut twin, 1);
        assert_ne!(game.state_hash(), twin.state_hash());
        run(&mut twin, 1);
        assert_eq!(game.state_hash(), twin.state_hash());
    }
}

#[test]
fn loads_stops_and_unloads_replay_at_their_ticks() {
    let home = Home::new();
    home.install("doomed", &secretive("memory", 3)).install("late", &secretive("global", 99));
    let launch = home.launch().record(home.path("run.replay")).set("mods.load", "doomed");
    let mut game = start(launch, SandboxModule::new(api()).opt_in()).unwrap();
    for request in [Mods::load, Mods::unload, Mods::load, Mods::reload] {
        run(&mut game, 4);
        request(game.cx_mut().mods_mut(), "late");
    }
    game.cx_mut().mods_mut().reload("doomed");
    run(&mut game, 5);
    assert_eq!(seen(&game).stops.iter().map(|stop| stop.0).collect::<Vec<_>>(), [2, 19]);
    game.shutdown().unwrap();

    home.install("extra", &secretive("global", 99));
    let replayed = replay(home.launch().replay(home.path("run.replay")), api());
    assert_eq!(replayed.unwrap().0, game.state_hash());
}

#[test]
fn a_replay_names_the_mod_that_differs() {
    let home = Home::new();
    let code = r#"(global $it (mut i32) (i32.const 0)) (memory 1)
                  (func (export "tick") (global.set $it (call $position (i64.const 0) (i32.const 0))))"#;
    home.install("rules", code).manifest("rules", "version: 1.10").manifest("skin", "");
    home.write("mods/skin/data/motto.txt", "a\nb\n");
    let file = home.path("run.replay");
    run(&mut start(home.launch().record(&file), SandboxModule::new(api())).unwrap(), 3);
    let failure = |api| replay(home.launch().replay(&file), api).unwrap_err().to_string();

    home.write("mods/skin/data/motto.txt", "\u{feff}a\r\nb\r\n")
        .write("mods/skin/data/.DS_Store", "");
    replay(home.launch().replay(&file), api()).unwrap();
    let lying = api().function("position", |_: &mut Cx, _: Entity| Ok(Some(Vec2::ZERO)));
    assert_says(&failure(lying), &["tick 0", "Mod rules"]);
    home.write("mods/skin/data/motto.txt", "other");
    assert_says(&failure(api()), &["the mod `skin`", "has other code or data"]);
    home.install("rules", "").manifest("rules", "version: 2");
    assert_says(&failure(api()), &["`rules` (version 1.10)", "(version 2) has other code"]);
    std::fs::remove_dir_all(home.path("mods/rules")).unwrap();
    assert_says(&failure(api()), &["`rules` (version 1.10), which is missing"]);
}

#[test]
fn the_frozen_mod_still_plays_its_recording() {
    let home = Home::new();
    let launch = home.launch().set("mods.dir", &format!("{FIXTURES}/mods"));
    let replayed = replay(launch.replay(format!("{FIXTURES}/counter.replay")), api());
    assert_eq!(replayed.unwrap().1, [1, 2, 3]);
}
