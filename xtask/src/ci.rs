//! `cargo xtask test`: everything that CI runs.

use std::time::Instant;

use crate::shell::{self, Workspace, cargo, text};
use crate::{Result, api, install, layers};

pub(crate) fn run() -> Result {
    let began = Instant::now();
    install::packages(&[install::CLIENT, install::TESTING])?;
    let workspace = Workspace::read("Cargo.toml")?;
    let mut deny = install::plugin("deny", "0.19", &workspace.target_dir())?;
    let mut nextest = install::plugin("nextest", "0.9", &workspace.target_dir())?;

    shell::run(&mut cargo("fmt --all --check"))?;
    shell::run(&mut cargo("fmt --all --check --manifest-path xtask/peers/Cargo.toml"))?;
    shell::run(&mut cargo("fetch"))?;
    layers::run()?;
    shell::run(deny.args(["--offline", "check", "licenses", "bans", "sources"]))?;
    shell::run(&mut cargo("clippy --workspace --all-targets --all-features -- -D warnings"))?;
    check_features(&workspace)?;
    api::run()?;
    if std::env::var_os("ENGINE_CORPUS").is_none() {
        eprintln!("ENGINE_CORPUS is not set: the tests on outside files are skipped.");
    }
    shell::run(&mut cargo("test --workspace --all-features --doc --quiet"))?;
    // `--tests` leaves out the examples that have none: clippy has checked them, and linking is slow.
    shell::run(nextest.args(["run", "--workspace", "--all-features", "--tests"]))?;
    eprintln!("All checks passed in {} s.", began.elapsed().as_secs());
    Ok(())
}

/// The headless build, the default one, and the facade with each feature alone.
fn check_features(workspace: &Workspace) -> Result {
    shell::run(&mut cargo("check --no-default-features"))?;
    shell::run(&mut cargo("check"))?;
    let facade = workspace.packages().iter().find(|package| package["name"] == "engine");
    let features = facade.and_then(|facade| facade["features"].as_object()).ok_or("no facade")?;
    // Naming every subsystem keeps outside crates' features the same throughout, so that they are
    // checked once. The facade still sees only the crates that its feature turns on.
    let names = workspace.packages().iter().map(|package| text(&package["name"]));
    let subsystems = names.filter(|name| name.starts_with("engine-") && *name != "engine-cli");
    let alone = subsystems.fold("check --no-default-features -p engine".to_owned(), |all, name| {
        format!("{all} -p {name}")
    });
    shell::run(&mut cargo(&alone))?;
    for feature in features.keys().filter(|feature| *feature != "default") {
        shell::run(&mut cargo(&format!("{alone} --features engine/{feature}")))?;
    }
    Ok(())
}
