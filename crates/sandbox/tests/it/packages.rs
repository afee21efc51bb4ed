use std::io::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::*;

const FILES: [&str; 3] = ["mod.yaml", "mod.wat", "data/motto.txt"];

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{FIXTURES}/mods/counter/{name}")).unwrap().replace('\r', "")
}

fn zip(file: &Path, entries: impl IntoIterator<Item = (String, Vec<u8>)>) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(file).unwrap());
    for (name, content) in entries {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&content).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn the_frozen_mod_reads_whole() {
    let package = ModPackage::open(format!("{FIXTURES}/mods/counter")).unwrap();
    let manifest = package.manifest();
    assert_eq!((&*manifest.name, &*manifest.version, manifest.api), ("Counter", "1.10", 1));
    assert_eq!(
        [&manifest.id, &manifest.description, &manifest.author],
        ["counter", "Counts ticks, and tells the game.", "The engine's tests"]
    );
    assert_eq!(
        [&manifest.game, &manifest.code].map(Option::as_deref),
        [Some("test"), Some("mod.wat")]
    );
    assert_eq!((manifest.requires.len(), manifest.after.join(" ")), (0, "other".into()));
    assert_eq!(
        (package.imports(), package.exports()),
        (&["game.note".into()][..], &["tick".into()][..])
    );
    assert_eq!(package.data().list_all("").unwrap(), ["motto.txt"]);
}

#[test]
fn archives_as_people_make_them_are_the_same_mod() {
    type Form = (fn(&str) -> String, fn(String) -> String);
    let forms: [Form; 5] = [
        (|name| name.into(), |text| text),
        (|name| format!("Counter 1.10/{name}"), |text| text),
        (|name| format!("counter/{name}").replace('/', "\\"), |text| text),
        (|name| name.replace("mod.yaml", "Mod.YML").replace("data", "Data"), |text| text),
        (|name| format!("./{name}"), |text| format!("\u{feff}{}", text.replace('\n', "\r\n"))),
    ];
    let clean = ModPackage::open(format!("{FIXTURES}/mods/counter")).unwrap();
    for (rename, resave) in forms {
        let home = Home::new();
        home.write("mods/readme.txt", "");
        let files = FILES.map(|name| (rename(name), resave(fixture(name)).into_bytes()));
        let litter = ["__MACOSX/._mod.yaml", "README.txt"].map(|name| (name.into(), Vec::new()));
        zip(&home.path("mods/Counter.ZIP"), files.into_iter().chain(litter));
        let mut game = home.start();
        run(&mut game, 1);
        let [package] = &game.cx().mods().selection()[..] else { panic!("{:?}", game.cx().mods()) };
        assert_eq!((package.manifest(), package.digest()), (clean.manifest(), clean.digest()));
        assert_eq!((motto(&game), &seen(&game).notes[..]), ("counted", &[1][..]));
    }
}

#[test]
fn a_bad_manifest_is_refused_with_its_place() {
    let cases: [(&str, &[&str]); 10] = [
        ("id: a", &["mod.yaml", "format"]),
        ("id: a\nformat: 2\nlater: 1", &["mod.yaml:2:9", "update the game"]),
        ("format: 1\nid: My Mod", &["mod.yaml:2:5", "a-z"]),
        ("format: 1\nid: a\nrequires: [B]", &["mod.yaml:3", "`B`"]),
        ("format: 1\nid: a\nrequire: [b]", &["mod.yaml:3:1", "`requires`"]),
        ("format: 1\nid: a\ncode: main.wat", &["`main.wat` was not found"]),
        ("format: 1\nid: a\ncode: ../b/mod.wat", &["leads out"]),
        ("format: 1\nid: a\napi: 3", &["version 3", "update the game"]),
        ("format: 1\nid: a\ngame: chess", &["for `chess`, and this is `test`"]),
        ("", &["mod.yaml"]),
    ];
    for (manifest, parts) in cases {
        let home = Home::new();
        home.write("mods/a/mod.yaml", manifest).write("mods/b/mod.wat", "(module)");
        assert_says(&refusal(&home.path("mods/a")), parts);
    }
    let home = Home::new();
    assert_says(&refusal(&home.path("data")), &["no mod.yaml"]);
    let old = ModPackage::open(home.manifest("old", "").path("mods/old")).unwrap();
    assert_says(&api().oldest(2).check(&old).unwrap_err().to_string(), &["update the mod"]);
}

#[test]
fn bad_code_is_refused_with_its_place() {
    let cases: [(String, &[&str]); 8] = [
        ("(module\n\u{a0}(func))".into(), &["mod.wat:2", "no-break"]),
        ("(module\n  (func i32.ad))".into(), &["mod.wat:2:9: unknown operator"]),
        ("(func (result i32))".into(), &["mod.wat", "type mismatch"]),
        (r#"(import "env" "memory" (memory 1))"#.into(), &["`env.memory`", "only functions"]),
        ("(memory 1) (memory 1)".into(), &["multiple memories"]),
        ("(memory 1 1 shared)".into(), &["invalid WebAssembly"]),
        ("(global i32 (i32.const 0))".repeat(1025), &["limit of 1024"]),
        (" ".repeat((8 << 20) + 1), &["limit of 8192 KiB"]),
    ];
    for (code, parts) in cases {
        let home = Home::new();
        home.manifest("a", "").write("mods/a/mod.wat", code);
        assert_says(&refusal(&home.path("mods/a")), parts);
    }
}

#[test]
fn data_over_the_limit_is_refused_unread() {
    let home = Home::new();
    home.manifest("a", "").write("mods/a/data/huge.bin", "");
    let huge = std::fs::File::options().write(true).open(home.path("mods/a/data/huge.bin"));
    huge.unwrap().set_len((512 << 20) + 1).unwrap();
    assert_says(&refusal(&home.path("mods/a")), &["512 MiB"]);
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn a_damaged_binary_never_ends_the_game(damage: [(prop::sample::Index, u8); 2], twice: bool) {
        let mut wasm = wat::parse_str(format!(
            r#"{IMPORTS} (memory 1) (data (i32.const 0) "hello") (global (mut i32) (i32.const 5))
               (func $first (call $say (i32.const 0) (global.get 0))) (start $first)
               (func (export "tick")
                 (drop (call $position (call $spawn (f32.const 1) (f32.const 2)) (i32.const 8))))"#
        )).unwrap();
        for (index, byte) in &damage[..=usize::from(twice)] {
            *index.get_mut(&mut wasm) = *byte;
        }
        let home = Home::new();
        home.manifest("a", "").write("mods/a/mod.wasm", wasm);
        let mut game = home.start();
        run(&mut game, 2);
        prop_assert_eq!(game.cx().mods().iter().len() + game.cx().mods().rejected().len(), 1);
    }
}
