//! Building and running the benchmarks.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use super::machine;
use super::row::Row;
use crate::display;
use crate::shell::{self, Workspace, cargo, list, text};
use crate::{Result, install};

const PEERS: &str = "xtask/peers/Cargo.toml";

/// The names, or beginnings of names, that a package's manifest lists.
fn rows_of(package: &Value) -> impl Iterator<Item = &str> {
    list(&package["metadata"]["rows"]).iter().map(text)
}

/// The rows whose names start with `prefix`, and the benchmarks that failed.
pub(super) fn all(prefix: &str, docs: bool) -> Result<(Vec<Row>, Vec<String>)> {
    let (peers, target_dir) =
        (Workspace::read(PEERS)?, Workspace::read("Cargo.toml")?.target_dir());
    let is_wanted = |row: &str| row.starts_with(prefix) || prefix.starts_with(&format!("{row}."));
    let packages: Vec<&Value> =
        peers.packages().iter().filter(|package| rows_of(package).any(is_wanted)).collect();
    if packages.is_empty() {
        let known = Vec::from_iter(peers.packages().iter().flat_map(rows_of)).join(", ");
        return Err(format!("no benchmark starts with `{prefix}`; there are: {known}").into());
    }
    let names: Vec<&str> = packages.iter().map(|package| text(&package["name"])).collect();

    let needs_xvfb =
        !display::exists() && packages.iter().any(|p| p["metadata"]["display"] == true);
    install::packages(&[install::CLIENT, if needs_xvfb { "xvfb" } else { "" }])?;
    // With `--workspace`, every choice of benchmarks shares one build of each dependency.
    let mut build = cargo(&format!("build --release --workspace --manifest-path {PEERS}"));
    build.arg("--target-dir").arg(&target_dir);
    shell::run(build.args(names.iter().flat_map(|name| ["--bin", name])))?;
    let xvfb = needs_xvfb.then(display::start).transpose()?;

    Row::print_heading();
    let (machine, mut rows, mut failed) = (machine::describe(), Vec::new(), Vec::new());
    for name in names {
        let mut command = Command::new(target_dir.join("release").join(name));
        command.current_dir(shell::root()).arg(prefix).stdout(Stdio::piped());
        command.envs(xvfb.iter().map(|xvfb| ("DISPLAY", &xvfb.name)));
        // A benchmark with a page of its own writes that itself.
        command.envs(docs.then_some(("BENCH_WRITE", "1")));
        let mut child = command.spawn().map_err(|error| format!("cannot start {name}: {error}"))?;
        let output = BufReader::new(child.stdout.take().ok_or("a benchmark has no output")?);
        let mut is_sound = true;
        for line in output.lines().map_while(|line| line.ok()).filter(|line| line.starts_with('{'))
        {
            match serde_json::from_str(&line).ok().as_ref().and_then(Row::from_json) {
                Some(row) if row.name.starts_with(prefix) => {
                    row.print();
                    rows.push(Row { machine: machine.clone(), ..row });
                }
                Some(_) => {}
                None => {
                    eprintln!("{name} printed what is not a row: {line}");
                    is_sound = false;
                }
            }
        }
        if !(child.wait()?.success() && is_sound) {
            failed.push(name.to_owned());
        }
    }
    Ok((rows, failed))
}
