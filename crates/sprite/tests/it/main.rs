//! Images, cameras, sheets and animation, through the public API.
#![allow(clippy::unwrap_used)]

mod animation;
mod aseprite;
mod camera;
mod image;
mod sheet;

use std::path::PathBuf;

/// A folder of the outside test files, and the rows of its `expected.tsv`.
fn corpus(part: &str) -> Option<(PathBuf, Vec<Vec<String>>)> {
    let Some(root) = std::env::var_os("ENGINE_CORPUS") else {
        println!("skipped: ENGINE_CORPUS is not set");
        return None;
    };
    let folder = PathBuf::from(root).join(part);
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<_> =
        table.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    Some((folder, rows))
}

fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
