//! The files in `fixtures/` open whole; see `docs/compatibility.md`. Other crates have more such
//! tests, with `frozen` in their names.

mod data;
mod identity;
mod replay;
mod settings;
mod versions;

use std::fs;
use std::path::{Path, PathBuf};

use engine::prelude::*;

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(path)
}

fn app() -> App {
    App::new("Frozen").set("scene.actions", false)
}

struct Idle;

impl Module for Idle {}

/// Makes the fixtures that nobody types. Copy those of a new version from the folder that it names.
#[test]
#[ignore = "makes files, and checks nothing"]
fn make_new_fixtures() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fixtures");
    fs::create_dir_all(&folder).unwrap();
    replay::record(&folder.join("game.replay"));
    identity::make(&folder);
    data::make_envelope(&folder.join("wrapped.txt"));
    eprintln!("The files are in {}", folder.display());
}
