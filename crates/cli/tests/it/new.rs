use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Desk;

pub(crate) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The project as cargo reads it, which needs no download.
fn package(desk: &Desk, name: &str) -> serde_json::Value {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(desk.path(name));
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["packages"][0].take()
}

#[test]
fn every_template_is_a_whole_project_even_inside_a_workspace() {
    let desk = Desk::new();
    desk.write("Cargo.toml", "[workspace]");
    for template in ["blank", "platformer", "online"] {
        let folder = format!("{template}/deep-mine");
        desk.run(&["new", &folder, "--template", template]).success();
        let package = package(&desk, &folder);
        assert_eq!(package["default_run"], "deep-mine");
        assert_eq!(
            package["features"]["steam"].as_array().unwrap().last().unwrap(),
            "engine/steam"
        );
        let engine = Path::new(package["dependencies"][0]["path"].as_str().unwrap());
        assert!(engine.ends_with("crates/engine") && engine.is_dir());
        assert!(desk.read(&format!("{folder}/src/lib.rs")).contains(r#""Deep Mine""#));
        assert_eq!(desk.run(&["inspect", &format!("{folder}/icon.png")]).json()["width"], 256);
        desk.run(&["inspect", &format!("{folder}/data/demo.yaml")]).success();

        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates").join(template);
        for file in ["src", "tests", "data"].iter().flat_map(|it| files_in(&source.join(it))) {
            let copy = desk.path(&folder).join(file.strip_prefix(&source).unwrap());
            match std::fs::read_to_string(&copy) {
                Ok(text) => assert!(!text.contains("{{"), "{copy:?}"),
                Err(_) => assert_eq!(std::fs::read(&copy).ok(), std::fs::read(file).ok()),
            }
        }
    }
}

#[test]
fn the_engine_can_come_from_git() {
    let desk = Desk::new();
    let urls = [
        ("file:///srv/engine", "git+file:///srv/engine"),
        ("https://example.org/engine.git?tag=v1", "git+https://example.org/engine.git?tag=v1"),
        ("git@example.org:us/engine.git", "git+ssh://git@example.org/us/engine.git"),
    ];
    for (name, (given, source)) in ["a", "b", "c"].into_iter().zip(urls) {
        desk.run(&["new", name, "--engine", given]).success();
        assert_eq!(package(&desk, name)["dependencies"][0]["source"], source);
    }
}

#[test]
fn what_is_refused_leaves_nothing_behind() {
    let desk = Desk::new();
    desk.run(&["new", "My Game!"]).fails_with("as in `my-game`");
    desk.run(&["new", "2048"]).fails_with("as in `game-2048`");
    desk.run(&["new", "ゲーム"]).fails_with("A to Z");
    desk.run(&["new", "Com1"]).fails_with("Windows");
    desk.run(&["new", "engine"]).fails_with("try `engine-game`");
    desk.run(&["new", &"a".repeat(65)]).fails_with("at most 64");
    desk.run(&["new", "."]).fails_with("does not end in a name");
    desk.run(&["new", "mine", "--template", "platfromer"]).fails_with("platformer");
    desk.run(&["new", "mine", "--engine", "nowhere"]).fails_with("no engine in `nowhere`");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 0);
}

#[test]
fn a_folder_must_be_empty_or_a_fresh_repository() {
    let desk = Desk::new();
    desk.write("mine/README.md", "mine");
    desk.run(&["new", "mine"]).fails_with("already exists");
    assert_eq!(files_in(&desk.path("mine")).len(), 1);
    assert_eq!(desk.read("mine/README.md"), "mine");
    desk.write("fresh/.git/HEAD", "");
    desk.run(&["new", "fresh"]).success();
}
