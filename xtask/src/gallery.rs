//! `cargo xtask gallery`: the pictures of `docs/examples.md`.

use crate::shell::{self, Workspace, cargo};
use crate::{Result, install};

pub(crate) fn run(names: &[&str]) -> Result {
    install::packages(&[install::CLIENT, install::TESTING])?;
    shell::run(&mut cargo("build --package engine --features rigid --examples"))?;
    let programs = Workspace::read("Cargo.toml")?.target_dir().join("debug/examples");
    shell::run(cargo("run --package xtask-gallery --").arg(programs).args(names))
}
