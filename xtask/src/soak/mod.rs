//! `cargo xtask soak`: the long runs, which are the examples named `soak_NAME` in any package,
//! the tests under valgrind, and the two that build outside the repository.

mod memory;
mod outside;
mod ship;
mod windows;
mod wine;
mod yard;

use std::time::Instant;

use self::yard::Yard;
use crate::Result;
use crate::shell::{self, Workspace, cargo, list, text};

pub(crate) fn run(prefix: &str) -> Result {
    let workspace = Workspace::read("Cargo.toml")?;
    let (mut known, mut ran) = (Vec::new(), false);
    for package in workspace.packages() {
        for target in
            list(&package["targets"]).iter().filter(|target| target["kind"][0] == "example")
        {
            let Some(name) = text(&target["name"]).strip_prefix("soak_") else { continue };
            known.push(name);
            if name.starts_with(prefix) {
                let package = text(&package["name"]);
                let features: Vec<&str> =
                    list(&target["required-features"]).iter().map(text).collect();
                let mut command =
                    cargo(&format!("run --release --package {package} --example soak_{name}"));
                shell::run(command.arg("--features").arg(features.join(",")))?;
                ran = true;
            }
        }
    }
    known.push("memory");
    if "memory".starts_with(prefix) {
        memory::run(&workspace)?;
        ran = true;
    }
    for (name, soak) in [("ship", ship::run as fn(&Yard) -> Result), ("windows", windows::run)] {
        known.push(name);
        if name.starts_with(prefix) {
            let began = Instant::now();
            soak(&Yard::prepare(&workspace)?)?;
            eprintln!("The soak `{name}` passed in {} s.", began.elapsed().as_secs());
            ran = true;
        }
    }
    match ran {
        true => Ok(()),
        false => {
            Err(format!("no soak starts with `{prefix}`; there are: {}", known.join(", ")).into())
        }
    }
}
