use crate::*;

const SPIN: &str = "(loop $again (br $again))";

/// Runs a mod beside a sound one, and gives the tick of its stop, and the reason.
fn stop_of(code: &str) -> (u64, String) {
    let home = Home::new();
    home.install("bad", code)
        .install("good", r#"(func (export "tick") (call $note (i64.const 1)))"#);
    let mut game = home.start();
    run(&mut game, 4);
    assert_eq!((state(&game, "bad"), state(&game, "good")), (ModState::Stopped, ModState::Active));
    assert_eq!(seen(&game).notes.iter().filter(|note| **note == 1).count(), 4);
    assert!(game.cx().world().is_empty());
    let [(tick, stop)] = &seen(&game).stops[..] else { panic!("{:?}", seen(&game).stops) };
    assert_eq!(stop.id, "bad");
    (*tick, stop.reason.clone())
}

#[test]
fn a_faulty_tick_stops_its_mod_and_no_other() {
    let cases = [
        (SPIN, "used up its 1000000 units of fuel"),
        ("unreachable", "trapped"),
        ("(drop (i32.div_u (i32.const 1) (i32.const 0)))", "divide by zero"),
        ("(drop (i32.load (i32.const 65533)))", "out of bounds"),
        ("(call $tick)", "stack overflowed"),
        ("(drop (memory.grow (i32.const 256)))", "limit of 16 MiB"),
        ("(drop (table.grow (ref.null func) (i32.const 65536)))", "65536 entries"),
        ("(call $say (i32.const 131070) (i32.const 3))", "`say` failed: 3 bytes at address 131070"),
        ("(call $log (i32.const -1) (i32.const -1))", "`log` failed: 4294967295 bytes"),
        ("(call $say (i32.const 0) (i32.const 1))", "not UTF-8"),
        (
            "(drop (memory.grow (i32.const 1))) (call $say (i32.const 1) (i32.const 65537))",
            "64 KiB",
        ),
        (
            "(drop (call $position (local.get $it) (i32.const 65529)))",
            "outside its memory of 65536",
        ),
        ("(drop (call $spawn (f32.const nan) (f32.const 0)))", "NaN is not a finite number"),
        ("(drop (call $spawn (f32.const 0) (f32.const -inf)))", "-inf is not a finite number"),
        ("(call $refuse)", "`refuse` failed: not today"),
    ];
    for (fault, reason) in cases {
        let (tick, said) = stop_of(&format!(
            r#"(memory 1) (data (i32.const 0) "\ff") (table 1 funcref)
               (func $tick (export "tick") (local $it i64)
                 (local.set $it (call $spawn (f32.const 0) (f32.const 0))) {fault})"#
        ));
        assert_eq!(tick, 0);
        assert_says(&said, &["in `tick`", reason]);
    }
}

#[test]
fn so_does_a_faulty_start() {
    let cases = [
        (format!("(func $first {SPIN}) (start $first)"), "in `start`, it used up its 20000000"),
        (r#"(func (export "start") unreachable)"#.into(), "in `start`, it trapped"),
        (r#"(func (export "start") (call $log (i32.const 0) (i32.const 1)))"#.into(), "of 0 bytes"),
        ("(memory 257)".into(), "over the limit of 16 MiB"),
        ("(table 65537 funcref)".into(), "65536 entries"),
        ("(table 1 funcref)".repeat(5), "at most 4 tables"),
        (r#"(memory 1) (data (i32.const 65536) "x")"#.into(), "out of bounds"),
    ];
    for (code, reason) in cases {
        assert_says(&stop_of(&code).1, &[reason]);
    }
}

#[test]
fn handlers_that_feed_themselves_do_not_end_the_game() {
    for calls in [1, 2] {
        let ping = "(call $ping (i32.const 0))".repeat(calls);
        let code = format!(
            r#"(func (export "tick") {ping}) (func (export "on_ping") (param i32) {ping})"#
        );
        assert_says(&stop_of(&code).1, &[["100 rounds", "`on_ping`, it used up"][calls - 1]]);
    }
}

#[test]
fn fuel_is_for_one_tick_and_calls_of_the_game_cost_it() {
    let notes_with = |api: ModApi, body: &str| {
        let home = Home::new();
        home.install("hog", &format!(r#"(func (export "tick") {body})"#));
        let launch = home.launch().set("mods.fuel", "10500");
        let mut game = start(launch, SandboxModule::new(api)).unwrap();
        run(&mut game, 50);
        (seen(&game).notes.len(), state(&game, "hog"))
    };
    let dear = || {
        let note = |cx: &mut Cx, note: i64| cx.stock_mut::<Seen>().notes.push(note);
        api().function("note", note).cost(1000)
    };
    let note = "(call $note (i64.const 0))";
    assert_eq!(notes_with(dear(), &note.repeat(9)), (450, ModState::Active));
    let endless = format!("(loop $again {note} (br $again))");
    assert_eq!(notes_with(dear(), &endless), (10, ModState::Stopped));
    assert!((70..104).contains(&notes_with(api(), &endless).0));
}
