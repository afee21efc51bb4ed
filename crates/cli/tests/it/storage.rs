//! `cargo engine storage`.

use engine::storage::Storage;

use crate::Desk;

#[test]
fn it_shares_saves_with_a_game() {
    let desk = Desk::new();
    desk.pipe(&["storage", "saves", "put", "slots/1"], "\u{feff}- 7\r\n- 1.10\r\n").success();
    let game = Storage::open(desk.path("saves")).unwrap();
    assert_eq!(game.load::<(u8, String)>("slots/1").unwrap(), Some((7, "1.10".into())));
    let id = game.store(["names", "AC/DC"], &[1]).unwrap().to_string();

    let run = |arguments: &[&str]| desk.run(&[&["storage", "saves"], arguments].concat());
    assert_eq!(run(&["list"]).success(), "names/AC%2FDC\nslots/1\n");
    assert_eq!(run(&["list", "slots"]).success(), "slots/1\n");
    assert_eq!(run(&["list", "*/1"]).success(), "slots/1\n");
    assert!(run(&["list", "--long"]).success().contains(&id));
    assert_eq!(run(&["get", "slots/1"]).success(), "- 7\n- 1.10\n");
    desk.pipe(&["storage", "saves", "put", &id], "[2]").success();
    assert_eq!(run(&["get", "names/AC%2FDC"]).success(), "[2]");
    assert_eq!(run(&["verify"]).success(), "2 objects, all whole\n");
    run(&["delete", &id]).success();
    run(&["delete", "slot/1"]).fails_with("did you mean `slots/1`?");
    assert_eq!(run(&["list"]).success(), "slots/1\n");
}

#[test]
fn bad_input_stores_and_creates_nothing() {
    let desk = Desk::new();
    desk.pipe(&["storage", "saves", "put", "a"], "a: [1").fails_with("standard input:");
    desk.run(&["storage", "saves", "put", "a"]).fails_with("empty");
    desk.run(&["storage", "saves", "list"]).fails_with("not a storage folder");
    assert!(!desk.path("saves").exists());
}

#[test]
fn damage_is_reported_and_can_be_repaired() {
    let desk = Desk::new();
    let id = Storage::open(desk.path("saves")).unwrap().store("hero", &"x".repeat(100)).unwrap();
    let name = format!("saves/data/{id}");
    let mut bytes = std::fs::read(desk.path(&name)).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    desk.write(&name, bytes);
    assert!(desk.run(&["storage", "saves", "verify"]).fails_with("1 problem").contains("hero"));
    desk.run(&["storage", "saves", "get", "hero"]).fails_with("damaged");
    desk.pipe(&["storage", "saves", "put", "hero"], "new").success();
    desk.run(&["storage", "saves", "verify"]).success();
}
