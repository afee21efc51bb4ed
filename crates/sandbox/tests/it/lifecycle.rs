use engine_core::Settings;

use crate::*;

const SPAWNER: &str = r#"
    (func (export "tick") (drop (call $spawn (f32.const 0) (f32.const 0))) (call $ping (i32.const 0)))
    (func (export "on_ping") (param i32) (call $note (i64.const 1)))"#;

fn loaded(game: &Runtime) -> Vec<String> {
    game.cx().mods().selection().iter().map(|package| package.id().to_owned()).collect()
}

#[test]
fn an_unloaded_mod_leaves_nothing_behind() {
    let home = Home::new();
    home.install("spawner", SPAWNER).write("mods/spawner/data/motto.txt", "modded");
    home.write("mods/spawner/data/new.txt", "");
    let mut game = start(home.launch(), SandboxModule::new(api()).opt_in()).unwrap();
    run(&mut game, 1);
    let before = game.cx().registrations();
    for round in 1..=3 {
        game.cx_mut().mods_mut().load("spawner");
        run(&mut game, 3);
        assert_eq!((motto(&game), game.cx().world().len()), ("modded", 2));
        assert!(game.cx().resources().exists("new.txt"));
        let module = game.cx().mods().get("spawner").unwrap().module().unwrap();
        assert_eq!(game.cx().modules().last(), Some(module));

        // Either way of unloading it does the same.
        if round == 2 {
            game.cx_mut().unload(module);
        } else {
            game.cx_mut().mods_mut().unload("spawner");
        }
        run(&mut game, 1);
        assert_eq!((motto(&game), state(&game, "spawner")), ("plain", ModState::Unloaded));
        assert!(!game.cx().resources().exists("new.txt") && game.cx().world().is_empty());
        assert_eq!(game.cx().registrations(), before);
    }
}

#[test]
fn a_reload_keeps_the_place_and_a_failed_one_keeps_the_mod() {
    let noting = |note: u32| format!(r#"(func (export "tick") (call $note (i64.const {note})))"#);
    let home = Home::new();
    home.install("a", &noting(1)).write("mods/a/data/motto.txt", "a");
    home.install("b", &noting(2)).write("mods/b/data/motto.txt", "b");
    let mut game = home.start();
    let reload = |game: &mut Runtime, id: &str| {
        game.cx_mut().mods_mut().reload(id);
        run(game, 1);
        game.cx_mut().stock_mut::<Seen>().notes.clear();
        run(game, 1);
        (seen(game).notes.clone(), motto(game).to_owned())
    };
    home.install("a", &noting(3));
    assert_eq!(reload(&mut game, "a"), (vec![3, 2], "b".into()));
    home.install("a", "(fnuc)");
    assert_eq!(reload(&mut game, "a"), (vec![3, 2], "b".into()));
    assert_says(game.cx().mods().get("a").unwrap().problem().unwrap(), &["mod.wat:9:"]);
    home.install("a", r#"(func (export "tick") unreachable)"#);
    assert_eq!(reload(&mut game, "a").0, [2]);
    home.install("a", &noting(4));
    assert_eq!(reload(&mut game, "a").0, [4, 2]);
    std::fs::remove_file(home.path("mods/b/data/motto.txt")).unwrap();
    home.write("mods/b/data/other.txt", "");
    assert_eq!(reload(&mut game, "b"), (vec![4, 2], "a".into()));
}

#[test]
fn a_mod_that_fails_in_the_tick_of_its_reload_does_not_stop_its_successor() {
    let home = Home::new();
    home.install("a", r#"(func (export "tick") unreachable)"#);
    let mut game = home.start();
    home.install("a", SPAWNER);
    game.cx_mut().mods_mut().reload("a");
    run(&mut game, 2);
    assert_eq!((state(&game, "a"), game.cx().world().len()), (ModState::Active, 1));
}

#[test]
fn a_deactivated_mod_starts_afresh() {
    let home = Home::new();
    let launch = home.launch().set("mods.dir", &format!("{FIXTURES}/mods"));
    let mut game = start(launch, SandboxModule::new(api())).unwrap();
    let module = game.cx().mods().get("counter").unwrap().module().unwrap();
    run(&mut game, 2);
    game.cx_mut().deactivate(module);
    run(&mut game, 2);
    assert_eq!((state(&game, "counter"), motto(&game)), (ModState::Loaded, "counted"));
    game.cx_mut().activate(module);
    run(&mut game, 2);
    assert_eq!(seen(&game).notes, [1, 2, 1, 2]);
}

#[test]
fn mods_load_by_id_after_those_that_they_name() {
    let home = Home::new();
    home.manifest("a", "requires: [d]").manifest("b", "after: [c, absent, orphan]");
    home.manifest("c", "after: [b]").manifest("d", "").manifest("orphan", "requires: [absent]");
    home.manifest("x", "requires: [y]").manifest("y", "requires: [x]");
    home.write("mods/twin/mod.yaml", "{format: 1, id: a}").write("mods/junk.zip", "junk");
    home.write("mods/readme.txt", "").write("mods/.git/HEAD", "");
    let mut game = home.start();
    assert_eq!(loaded(&game), ["d", "a", "c", "b"]);
    let mods = game.cx().mods();
    assert_says(mods.get("orphan").unwrap().problem().unwrap(), &["`absent`", "not installed"]);
    assert_says(mods.get("x").unwrap().problem().unwrap(), &["circle: x, y, x"]);
    let rejected: Vec<String> = mods.rejected().iter().map(ToString::to_string).collect();
    assert_eq!(rejected.len(), 2);
    assert_says(&rejected[0], &["junk.zip"]);
    assert_says(&rejected[1], &["twin", "`a` is in"]);

    game.cx_mut().mods_mut().unload("d");
    run(&mut game, 1);
    assert_eq!(loaded(&game), ["c", "b"]);
    game.cx_mut().mods_mut().unload("c");
    game.cx_mut().mods_mut().load("c");
    game.cx_mut().mods_mut().load("a");
    run(&mut game, 1);
    assert_eq!(loaded(&game), ["b", "c", "d", "a"]);
    assert_eq!(state(&game, "c"), ModState::Active);
}

#[test]
fn the_configuration_names_mods_by_id_or_path() {
    let home = Home::new();
    home.manifest("first", "").manifest("second", "").manifest("other", "game: chess");
    let with = |key: &str, value: &str| {
        start(home.launch().set(key, value), SandboxModule::new(api())).map(|game| loaded(&game))
    };
    let both = format!("{FIXTURES}/mods/counter, first");
    assert_eq!(with("mods.load", &both).unwrap(), ["second", "counter", "first"]);
    assert!(with("mods.enabled", "false").unwrap().is_empty());
    assert_says(&with("mods.load", "frist").unwrap_err().to_string(), &["did you mean `first`?"]);
    assert_says(&with("mods.load", "other").unwrap_err().to_string(), &["for `chess`"]);
    assert_says(
        &with("mods.dir", "nowhere").unwrap_err().to_string(),
        &["nowhere is not a folder"],
    );
    assert!(loaded(&start(home.launch(), SandboxModule::default()).unwrap()).is_empty());
}

#[test]
fn a_folder_from_elsewhere_is_added_and_the_choice_is_saved() {
    let home = Home::new();
    let mut game = home.start();
    let id = game.cx_mut().mods_mut().add(format!("{FIXTURES}/mods/counter")).unwrap();
    game.cx_mut().mods_mut().choose(&id, true);
    run(&mut game, 2);
    assert_eq!(seen(&game).notes, [1]);
    let settings: &mut Settings = game.cx_mut().settings_mut();
    let saved: engine_core::codec::Node = settings.get(&["gameEngine", "modOptions"]).unwrap();
    assert_eq!(saved.get("chosen").unwrap().get("counter").unwrap().as_str(), Some("true"));
}

#[test]
fn further_locations_count_as_found_if_they_hold_a_mod() {
    let home = Home::new();
    let mut game = Runtime::new(home.launch());
    let items = [home.path("data"), format!("{FIXTURES}/mods/counter").into()];
    game.cx_mut().provide(engine_sandbox::ModLocations::new(items)).unwrap();
    game.add(EventsModule::default());
    game.add(ResourceModule::default());
    game.add(SandboxModule::new(api()).data_only());
    run(&mut game, 1);
    assert_eq!((loaded(&game), game.cx().mods().rejected().len()), (vec!["counter".into()], 0));
}

#[test]
fn a_client_takes_the_data_and_runs_no_code() {
    let (home, package) = (Home::new(), ModPackage::open(format!("{FIXTURES}/mods/counter")));
    let mut game =
        start(home.launch(), SandboxModule::new(api()).data_only().only(package)).unwrap();
    run(&mut game, 2);
    assert_eq!((motto(&game), seen(&game).notes.len()), ("counted", 0));
}

#[test]
fn data_that_does_not_load_gives_way_to_the_games_own() {
    let home = Home::new();
    home.manifest("broken", "")
        .write("mods/broken/data/motto.txt", b"\x89PNG\r\n\x1a\n\0\0\0\0\xff");
    let game = home.start();
    assert_eq!(motto(&game), "plain");
    let error = game.cx().resources().text("motto.txt").unwrap_err().to_string();
    assert_says(&error, &["broken", "motto.txt"]);
}
