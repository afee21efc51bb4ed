//! Resources and assets through their public API, on real folders and archives.
#![allow(clippy::unwrap_used)]

mod assets;
mod files;
mod game;

use std::path::Path;
use std::time::{Duration, Instant};

use engine_resource::{Asset, Handle, Source, yaml_asset};
use serde::Deserialize;
use tempfile::TempDir;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;

#[derive(Debug, Deserialize, Default)]
#[serde(default)]
struct Ship {
    speed: u32,
    story: Handle<String>,
    escort: Handle<Ship>,
}
yaml_asset!(Ship);

/// A file whose text is the relative path of another, which holds the content.
#[derive(Debug)]
struct Sheet {
    pixels: Vec<u8>,
    caption: Handle<String>,
}

impl Asset for Sheet {
    fn load(file: &mut Source) -> engine_core::Result<Self> {
        let other = file.text()?;
        let pixels = file.read(&other)?;
        Ok(Self { caption: file.add("caption", format!("{} bytes", pixels.len())), pixels })
    }
}

fn write(dir: impl AsRef<Path>, path: &str, content: impl AsRef<[u8]>) {
    let file = dir.as_ref().join(path);
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(file, content).unwrap();
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    files.iter().for_each(|(path, content)| write(&dir, path, content));
    dir
}

#[track_caller]
fn until(mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !done() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}
