//! `cargo xtask soak memory`: the tests that reach `unsafe` code, under valgrind's memcheck.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use super::yard::ensure;
use crate::shell::{self, Workspace, cargo, list, root, text};
use crate::{Result, install};

/// Parts of the names of the tests that reach each crate's `unsafe` code, since valgrind is some
/// thirty times slower. A crate that is not listed runs all of its tests.
const CHOSEN: [(&str, &[&str]); 6] = [
    (
        "engine-core",
        &["the_ring_overwrites", "the_counter_catches", "the_black_box_takes_no_memory"],
    ),
    (
        "engine-audio",
        &[
            "vector_instructions",
            "absurd_values",
            "a_seek_lands",
            "loop_points_skip",
            "the_sound_does_not_depend",
            "with_no_card",
        ],
    ),
    (
        "engine-render",
        &[
            "the_portable_loops",
            "the_back_ends_agree_and_threads",
            "sprites_land_where",
            "dots_look_like_sprites",
            "cached_batches_look_like",
            "shaders_see_their_own",
            "any_numbers_draw",
        ],
    ),
    ("engine-sandbox", &["every_type_crosses", "a_panic_in_the_games", "a_faulty_tick"]),
    ("engine-platform", &["system::"]),
    ("engine-steam", &["valve::"]),
];

const MEMCHECK: [&str; 8] = [
    "--quiet",
    "--error-exitcode=99",
    "--leak-check=no",
    "--fair-sched=yes",
    "--num-callers=24",
    "--gen-suppressions=all",
    // Tests of windows and devices run themselves again, and start the system's tools.
    "--trace-children=yes",
    "--trace-children-skip=/bin/*,/usr/bin/*,/usr/local/bin/*",
];

pub(super) fn run(workspace: &Workspace) -> Result {
    ensure(cfg!(target_os = "linux"), "this soak runs only on Linux")?;
    install::packages(&[install::CLIENT, install::TESTING, "valgrind"])?;
    let build = "test --workspace --all-features --tests --no-run \
                 --message-format json-render-diagnostics";
    let messages = shell::output(&mut cargo(build))?;
    let messages: Vec<Value> = messages.lines().flat_map(serde_json::from_str).collect();
    let logs = workspace.target_dir().join("memcheck");
    let _ = fs::remove_dir_all(&logs);
    fs::create_dir_all(&logs)?;

    let (mut checked, mut failures) = (Vec::new(), Vec::new());
    for package in workspace.packages() {
        let (name, manifest) = (text(&package["name"]), text(&package["manifest_path"]));
        let folder = Path::new(manifest).parent().ok_or("a package has no folder")?;
        if folder.starts_with(root().join("xtask")) || !allows_unsafe(&folder.join("src"))? {
            continue;
        }
        let is_own_test =
            |it: &&Value| it["manifest_path"] == manifest && it["profile"]["test"] == true;
        let programs = messages.iter().filter(is_own_test).flat_map(|it| it["executable"].as_str());
        let memcheck = Memcheck { name, folder, logs: &logs, libraries: libraries(&messages) };
        failures.extend(memcheck.run(&programs.collect::<Vec<_>>()).err().map(|it| it.to_string()));
        checked.push(name);
    }
    let gone = CHOSEN.iter().filter(|(name, _)| !checked.contains(name));
    failures.extend(gone.map(|(name, _)| format!("{name} is listed, but has no unsafe code")));
    ensure(failures.is_empty(), format!("{}\nsee {}", failures.join("\n"), logs.display()))?;
    eprintln!("Memcheck found nothing in {}.", checked.join(", "));
    Ok(())
}

/// The workspace denies `unsafe_code`, so whatever has some must name that lint.
fn allows_unsafe(path: &Path) -> Result<bool> {
    if !path.is_dir() {
        let code = String::from_utf8_lossy(&fs::read(path)?).replace("forbid(unsafe_code", "");
        return Ok(code.contains("unsafe_code"));
    }
    fs::read_dir(path)?.try_fold(false, |found, entry| Ok(found || allows_unsafe(&entry?.path())?))
}

/// Where build scripts have put shared libraries, such as Valve's.
fn libraries(messages: &[Value]) -> Vec<PathBuf> {
    let paths = messages.iter().flat_map(|message| list(&message["linked_paths"])).map(text);
    let paths = paths.map(|path| PathBuf::from(path.split_once('=').map_or(path, |it| it.1)));
    paths.filter(|path| path.ends_with("out")).collect()
}

struct Memcheck<'a> {
    name: &'a str,
    folder: &'a Path,
    logs: &'a Path,
    libraries: Vec<PathBuf>,
}

impl Memcheck<'_> {
    /// A command in the surroundings that cargo gives a test.
    fn command(&self, program: &str) -> Result<Command> {
        let mut command = Command::new(program);
        command.current_dir(self.folder).env("CARGO_MANIFEST_DIR", self.folder);
        command.env("LD_LIBRARY_PATH", std::env::join_paths(&self.libraries)?);
        Ok(command)
    }

    fn run(&self, programs: &[&str]) -> Result {
        let (name, began) = (self.name, Instant::now());
        let chosen = CHOSEN.iter().find(|it| it.0 == name).map_or(&[][..], |it| it.1);
        let mut all = String::new();
        for program in programs {
            let tests = shell::output(self.command(program)?.arg("--list").args(chosen))?;
            if !tests.contains(": test") {
                continue;
            }
            all += &tests;
            let suppressions = root().join("xtask/src/soak/memory.supp");
            let mut valgrind = self.command("valgrind")?;
            valgrind.args(MEMCHECK).arg(format!("--suppressions={}", suppressions.display()));
            valgrind.arg(format!("--log-file={}/{name}-%p.log", self.logs.display()));
            shell::run(valgrind.args([program, "--test-threads=1"]).args(chosen))
                .map_err(|_| format!("{name} failed under valgrind"))?;
        }
        for part in chosen.iter().chain(&[": test"]) {
            ensure(all.contains(part), format!("{name} has no test like `{part}`"))?;
        }
        eprintln!("{name} passed in {} s.", began.elapsed().as_secs());
        Ok(())
    }
}
