use std::{fs, path::Path};

use engine::prelude::*;
use platformer::Game;
use xtask_testing::wait_for;

use crate::{FOLDER, attempt, feet, pilot::fly, press, progress, reach, start, unseen};

fn finish(level: &str, last_scene: &str) {
    let mut game = start(unseen(), level);
    fly(&mut game, level);
    reach(&mut game, last_scene);
    let record = progress(&game).records[attempt(&game).level];
    assert_eq!((record.gems, record.best_ticks), ([true; 3], Some(attempt(&game).ticks)));
}

// The demo finishes level 1.
#[test]
fn level_2_can_be_finished_with_every_gem() {
    finish("level2", "cleared");
}

#[test]
fn level_3_can_be_finished_with_every_gem() {
    finish("level3", "ending");
}

#[test]
#[ignore = "rewrites data/demo.yaml; run it when level 1 has changed"]
fn write_the_demo() {
    let mut game = unseen().harness(Game).unwrap();
    let mut script =
        "# From the title to the end of level 1, with every gem.\nversion: 1\nevents:\n".to_owned();
    for scene in ["title", "menu", "world_map"] {
        reach(&mut game, scene);
        game.ticks(40).unwrap();
        script += &format!("  - {{ tick: {}, key: Enter }}\n", game.cx().tick());
        press(&mut game, Key::Enter);
    }
    reach(&mut game, "level1");
    script += &fly(&mut game, "level1");
    fs::write(format!("{FOLDER}/data/demo.yaml"), script).unwrap();
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[test]
fn editing_a_level_reloads_it_and_leaves_the_fox_where_it_is() {
    let data = tempfile::tempdir().unwrap();
    copy(&Path::new(FOLDER).join("data"), data.path());
    let mut game = start(unseen().data_dir(data.path()).set("resource.hot_reload", true), "level1");
    game.input().press(Key::Right);
    game.ticks(120).unwrap();
    game.input().release(Key::Right);
    game.ticks(20).unwrap();
    let (place, coins) = (feet(&game), progress(&game).coins);
    assert!(place.x > 200.0 && coins > 0);

    // The start moves, and a berry is put where the fox stands.
    let file = data.path().join("maps/level1.tmx");
    let old = fs::read_to_string(&file).unwrap();
    let moved = old.replacen(r#"x="45" y="208""#, r#"x="90" y="208""#, 1);
    assert_ne!(moved, old);
    let (before, after) = moved.rsplit_once("</objectgroup>").unwrap();
    let berry = format!(r#"<object id="900" type="berry" x="{}" y="{}"/>"#, place.x, place.y - 4.0);
    fs::write(&file, format!("{before}{berry}</objectgroup>{after}")).unwrap();
    wait_for("the berry", || {
        game.ticks(1).unwrap();
        (progress(&game).berries == 1).then_some(())
    });
    game.ticks(10).unwrap();
    assert_eq!((feet(&game), progress(&game).coins), (place, coins));
}
