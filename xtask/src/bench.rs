//! `cargo xtask bench`: builds and runs the benchmarks in `xtask/peers`.

use std::process::Command;

use serde_json::Value;

use crate::display::{self, Xvfb};
use crate::shell::{self, Workspace, cargo, list, text};
use crate::{Result, install};

const PEERS: &str = "xtask/peers/Cargo.toml";

pub(crate) fn run(prefix: &str, json: Option<&str>) -> Result {
    let (peers, target_dir) =
        (Workspace::read(PEERS)?, Workspace::read("Cargo.toml")?.target_dir());
    let rows_of = |package| {
        list(&Value::get(package, "metadata").unwrap_or(&Value::Null)["rows"]).iter().map(text)
    };
    let is_wanted = |package: &_| rows_of(*package).any(|row| row.starts_with(prefix));
    let packages: Vec<&Value> = peers.packages().iter().filter(is_wanted).collect();
    if packages.is_empty() {
        let known: Vec<&str> = peers.packages().iter().flat_map(rows_of).collect();
        return Err(format!(
            "no benchmark starts with `{prefix}`; there are: {}",
            known.join(", ")
        )
        .into());
    }

    let needs_xvfb =
        !display::exists() && packages.iter().any(|p| p["metadata"]["display"] == true);
    install::packages(&[install::CLIENT, if needs_xvfb { "xvfb" } else { "" }])?;
    // One build for all, which would otherwise each compile the engine with other features.
    let mut build = cargo(&format!("build --release --manifest-path {PEERS} --target-dir"));
    build.arg(&target_dir).args(packages.iter().flat_map(|p| ["--package", text(&p["name"])]));
    shell::run(&mut build)?;
    let xvfb = needs_xvfb.then(Xvfb::start).transpose()?;

    println!(
        "{:<24}{:>12} {:<8}{:>12}{:>12}{:>8}  peer",
        "name", "ours", "unit", "floor", "peer's", "ratio"
    );
    let mut rows: Vec<Value> = Vec::new();
    for package in packages {
        let mut command = Command::new(target_dir.join("release").join(text(&package["name"])));
        command
            .current_dir(shell::root())
            .arg(prefix)
            .envs(xvfb.iter().map(|x| ("DISPLAY", &x.name)));
        for line in shell::output(&mut command)?.lines().filter(|line| line.starts_with('{')) {
            let row: Value = serde_json::from_str(line)?;
            print(&row);
            rows.push(row);
        }
    }
    if let Some(file) = json {
        let text = serde_json::to_string_pretty(&rows)? + "\n";
        std::fs::write(file, text).map_err(|error| format!("cannot write {file}: {error}"))?;
    }
    Ok(())
}

fn print(row: &Value) {
    let number = |key: &str, digits: usize| {
        row[key].as_f64().map_or("-".into(), |n| format!("{n:.digits$}"))
    };
    println!(
        "{:<24}{:>12} {:<8}{:>12}{:>12}{:>8}  {}",
        text(&row["name"]),
        number("ours", 3),
        text(&row["unit"]),
        number("floor", 3),
        number("peer_value", 3),
        number("ratio", 2),
        text(&row["peer"]),
    );
}
