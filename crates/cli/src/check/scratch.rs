//! A temporary folder. The crate `tempfile` would change the features of crates that the tool
//! shares with games, so that a build of both would compile the font, image and wasm crates twice.

use std::fs;
use std::path::{Path, PathBuf};

use engine::core::Rng;

/// Deleted when it is dropped.
pub(super) struct Scratch(PathBuf);

impl Scratch {
    pub(super) fn new() -> std::io::Result<Self> {
        let name = format!("cargo-engine-{:016x}", Rng::from_entropy().u64());
        let path = std::env::temp_dir().join(name);
        let builder = &mut fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        builder.create(&path).map(|()| Self(path))
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
