use super::*;

#[test]
fn commands_and_config_changes_replay_even_without_the_tools() {
    let (_dir, file) = scratch();
    let mut game = start(&["--record", &file]);
    game.ticks(5).unwrap();
    assert_eq!(game.console("  GIVE 7   3 ").unwrap(), "gave 21");
    game.console("set rules.stride 2.5").unwrap();
    game.console("set physics.gravity 0, -5").unwrap();
    game.console("set rules.stride -1").unwrap_err();
    game.console("give many").unwrap_err();
    game.ticks(5).unwrap();
    game.shutdown().unwrap();

    let flags = ["--replay", &file, "--set", "devtools.enabled=false"];
    let mut replay = start(&flags);
    replay.seek(u64::MAX).unwrap();
    assert_eq!((replay.cx().tick(), replay.state_hash()), (15, game.state_hash()));
    let place = replay.cx().world().iter::<Transform>().next().unwrap().position;
    assert_eq!((gold(&replay), place.x), (21, 6.0 + 9.0 * 3.5));
    assert_eq!(replay.cx().stock::<Physics>().gravity(), vec2(0.0, -5.0));
}

#[test]
fn a_wrong_line_is_answered_with_its_fix_and_changes_nothing() {
    let mut game = start(&[]);
    let long = "give ".repeat(1000);
    for (line, expected) in [
        ("giev 5", "did you mean `give`?"),
        ("give", "write `give COINS [TIMES]`"),
        ("give 1 2 3", "write `give COINS [TIMES]`"),
        ("give 1 x", "TIMES cannot be `x`"),
        ("set rules.stride", "write `set KEY VALUE...`"),
        ("set rules.strid 2", "did you mean `stride`?"),
        ("set rules.stride far", "stride"),
        ("set rules.stride -1", "nobody walks backwards"),
        ("set devtools.scale 9", "from 0.5 to 4"),
        ("get rules.strade", "did you mean `rules.stride`?"),
        ("speed NaN", "from 0.001 to 1000"),
        ("seek 5", "--replay"),
        ("inspect 99", "no entity"),
        (&long, "at most 4096 bytes"),
    ] {
        let error = game.console(line).unwrap_err().to_string();
        assert!(error.contains(expected), "{line}: {error}");
    }
    let mut untouched = start(&[]);
    untouched.ticks(game.cx().tick()).unwrap();
    assert_eq!(game.state_hash(), untouched.state_hash());
    assert_eq!(game.console("get stride").unwrap(), "rules.stride\t0.0");
    assert!(game.console("set ecs.capacity 9").unwrap().contains("--set ecs.capacity=9"));
}

#[test]
fn a_command_goes_with_its_module() {
    let mut game = start(&[]);
    assert!(game.console("help").unwrap().contains("give COINS [TIMES]\tfills the purse"));
    let walker = game.cx().find::<Walker>().unwrap();
    game.cx_mut().deactivate(walker);
    game.ticks(1).unwrap();
    assert!(game.console("give 1").unwrap_err().to_string().contains("no command `give`"));
}

#[test]
fn while_paused_the_simulations_commands_wait_for_a_tick_and_the_others_do_not() {
    let mut game = start(&[]);
    game.console("pause").unwrap();
    assert_eq!(game.console("give 4").unwrap(), "this waits for the next tick");
    game.console("set view.debug true").unwrap();
    assert_eq!((gold(&game), game.cx().view().is_debugging()), (0, true));
    game.console("step 3").unwrap();
    game.ticks(10).unwrap();
    assert_eq!((gold(&game), game.cx().tick()), (4, 3));
}

#[test]
fn a_replay_refuses_what_would_change_it() {
    let (_dir, file) = scratch();
    start(&["--record", &file]).ticks(10).unwrap();
    let mut replay = start(&["--replay", &file]);
    for line in ["give 1", "set rules.stride 1"] {
        assert!(replay.console(line).unwrap_err().to_string().contains("a replay cannot"));
    }
    replay.console("set view.debug true").unwrap();
    assert!(replay.cx().view().is_debugging());
}
