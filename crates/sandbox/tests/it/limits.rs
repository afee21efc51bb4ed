//! The limits in `docs/mods.md` that no test of a fault or a package goes past.

use engine_core::{LogModule, LogTail};

use crate::*;

#[test]
fn an_id_has_64_characters_and_a_manifest_64_kib() {
    let home = Home::new();
    let open = |id: usize, size: usize| {
        let mut manifest = format!("format: 1\nid: {}\n#", "a".repeat(id));
        manifest += &"x".repeat(size - manifest.len());
        ModPackage::open(home.write("mods/a/mod.yaml", manifest).path("mods/a"))
    };
    open(64, 64 << 10).unwrap();
    assert_says(&open(65, 100).unwrap_err().to_string(), &["mod.yaml:2", "1 to 64"]);
    assert_says(&open(1, (64 << 10) + 1).unwrap_err().to_string(), &["mod.yaml", "64 KiB"]);
}

#[test]
fn data_of_20_001_files_is_refused() {
    let home = Home::new();
    home.manifest("a", "").write("mods/a/data/0", "");
    let file = |number: u32| home.path(&format!("mods/a/data/{number}"));
    (1..=20_000).for_each(|number| std::fs::write(file(number), "").unwrap());
    assert_says(&refusal(&home.path("mods/a")), &["20000 files and folders"]);
}

#[test]
fn the_stack_holds_1024_calls_and_1_mib() {
    let survives = |calls: u32, locals: usize| {
        let home = Home::new();
        home.install(
            "deep",
            &format!(
                r#"(func $dive (param i32) (local {})
                     (if (local.get 0) (then (call $dive (i32.sub (local.get 0) (i32.const 1))))))
                   (func (export "tick") (call $dive (i32.const {})))"#,
                "i64 ".repeat(locals),
                calls - 2
            ),
        );
        let mut game = home.start();
        run(&mut game, 2);
        let stops = &seen(&game).stops;
        stops.iter().for_each(|(_, stop)| assert_says(&stop.reason, &["stack overflowed"]));
        stops.is_empty()
    };
    assert_eq!([survives(1024, 0), survives(1025, 0)], [true, false]);
    // Each call but the first holds a little over 8 KiB, and the interpreter wants room to spare.
    assert_eq!([survives(126, 1024), survives(129, 1024)], [true, false]);
}

#[test]
fn a_mod_logs_20_lines_a_second_of_500_characters() {
    let home = Home::new();
    let lines = "(call $log (i32.const 0) (i32.const 1002))".repeat(21);
    let text = "é".repeat(501);
    home.install(
        "chatty",
        &format!(r#"(memory 1) (data (i32.const 0) "{text}") (func (export "tick") {lines})"#),
    );
    let mut printer = Runtime::new(home.launch());
    printer.add(LogModule::default());
    printer.start().unwrap();
    let (mut game, mut tail) = (home.start(), LogTail::default());
    let line = format!("mod `chatty`: {}\n", "é".repeat(500));
    for _second in 0..2 {
        run(&mut game, 60);
        let log = tail.read();
        assert_eq!((log.matches(&line).count(), log.matches("dropping the rest").count()), (20, 1));
    }
}
