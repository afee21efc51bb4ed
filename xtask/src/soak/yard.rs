//! Where the outside builds happen: a clone of the last commit, a temporary folder, and target
//! folders that last, so that other people's crates are compiled once.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use crate::display::{self, Xvfb};
use crate::shell::{self, Workspace, cargo, root};
use crate::{Result, install};

pub(super) struct Yard {
    /// `target/ship`.
    pub(super) kept: PathBuf,
    pub(super) clone: PathBuf,
    pub(super) url: String,
    /// Outside the repository, and deleted at the end.
    pub(super) scratch: PathBuf,
    display: Xvfb,
    began: Instant,
}

impl Yard {
    pub(super) fn prepare(workspace: &Workspace) -> Result<Self> {
        ensure(cfg!(target_os = "linux"), "this soak runs only on Linux")?;
        install::packages(&[install::CLIENT, "xvfb xdotool unzip"])?;
        let kept = workspace.target_dir().join("ship");
        let clone = kept.join("engine");
        if !clone.exists() {
            shell::run(Command::new("git").args(["init", "--quiet"]).arg(&clone))?;
        }
        // Fetching, unlike cloning afresh, keeps the times of unchanged files.
        let git = || {
            let mut git = Command::new("git");
            git.arg("--git-dir=.git").current_dir(&clone);
            git
        };
        shell::run(git().args(["fetch", "--quiet", "--update-shallow"]).arg(root()).arg("HEAD"))?;
        let commit = std::env::var_os("ENGINE_SOAK_COMMIT").unwrap_or("FETCH_HEAD".into());
        shell::run(git().args(["reset", "--hard"]).arg(commit))?;

        let commit = shell::output(git().args(["rev-parse", "HEAD"]))?;
        forget_other_commits(&kept.join("linux/release"), &commit)?;

        let display = display::start()?;
        let scratch = std::env::temp_dir().join(format!("engine-soak-{}", std::process::id()));
        fs::create_dir(&scratch)?;
        let url = format!("file://{}", clone.display());
        let yard = Self { kept, clone, url, scratch, display, began: Instant::now() };
        yard.heading("Installing the tool from a git URL");
        yard.install(&["engine-cli"])?;
        Ok(yard)
    }

    pub(super) fn heading(&self, text: &str) {
        eprintln!("\n== {text} (at {} s)", self.began.elapsed().as_secs());
    }

    /// Cargo in this folder, with the installed tool on its path.
    pub(super) fn cargo(&self, folder: &Path, arguments: &str) -> Command {
        let mut command = cargo(arguments);
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let mut path = self.scratch.join("tools/bin:").into_os_string();
        path.push(inherited);
        command
            .current_dir(folder)
            .env("PATH", path)
            .env("CARGO_TARGET_DIR", self.kept.join("linux"));
        command
    }

    fn install(&self, what: &[&str]) -> Result {
        let mut install = self.cargo(&self.scratch, "install --locked --root tools --git");
        shell::run(install.arg(&self.url).args(what))
    }

    /// A program as a player starts it: from a folder that has nothing to do with it, with none
    /// of cargo's environment, and with a home of its own.
    pub(super) fn player(&self, program: impl AsRef<Path>) -> Result<Command> {
        let home = self.scratch.join("home");
        fs::create_dir_all(&home)?;
        let mut command = Command::new(program.as_ref());
        command.env_clear().env("PATH", "/usr/bin:/bin").env("LANG", "C.UTF-8").env("HOME", &home);
        command.env("DISPLAY", &self.display.name).current_dir(home);
        Ok(command)
    }

    /// Runs a game to its end with these space-separated flags, and gives its report.
    pub(super) fn play(&self, game: &mut Command, flags: &str) -> Result<Value> {
        shell::run(game.args(flags.split_whitespace()).args(["--report", "report.json"]))?;
        self.take_report()
    }

    pub(super) fn take_report(&self) -> Result<Value> {
        let file = self.scratch.join("home/report.json");
        let report = serde_json::from_slice(&fs::read(&file)?)?;
        fs::remove_file(file)?;
        Ok(report)
    }

    /// Keeps a picture that a player took, to be looked at, and gives the hash of its pixels.
    pub(super) fn keep_picture(&self, name: &str) -> Result<Value> {
        let home = self.scratch.join("home");
        fs::copy(home.join(name), self.kept.join(name))?;
        let json = shell::output(self.cargo(&home, "engine inspect").arg(name))?;
        Ok(serde_json::from_str::<Value>(&json)?["sha256"].take())
    }

    /// Waits for a window with this title, and holds a key in it while `wait` runs.
    pub(super) fn hold_key<T>(
        &self,
        title: &str,
        key: &str,
        wait: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let mut focus = self.player("timeout")?;
        focus.args(["120", "xdotool", "search", "--sync", "--onlyvisible", "--name", title]);
        shell::run(focus.args(["windowfocus", "--sync", "sleep", "1", "keydown", key]))?;
        let result = wait();
        shell::run(self.player("xdotool")?.args(["keyup", key]))?;
        result
    }

    /// Has the shooter's release build play its demo into `shooter.replay`, and gives its report.
    pub(super) fn record_shooter(&self) -> Result<Value> {
        self.heading("Recording the shooter's release build");
        self.install(&["shooter", "--bin", "shooter"])?;
        let (game, bin) = (self.clone.join("games/shooter"), self.scratch.join("tools/bin"));
        for folder in ["data", "mods"].map(|name| game.join(name)).iter().filter(|it| it.exists()) {
            shell::run(Command::new("cp").arg("-r").arg(folder).arg(&bin))?;
        }
        let mut shooter = self.player(bin.join("shooter"))?;
        shooter.arg("--input").arg(game.join("data/demo.yaml"));
        self.play(&mut shooter, "--headless --seed 1 --ticks 3600 --record shooter.replay")
    }

    /// The game itself fails at the first tick that differs; this checks that it got to the end.
    pub(super) fn replay_shooter(&self, shooter: &mut Command, recorded: &Value) -> Result {
        let replayed = self.play(shooter, "--headless --replay shooter.replay")?;
        same_run(recorded, &replayed)
    }
}

impl Drop for Yard {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.scratch);
    }
}

/// `cargo install --git` takes what it once built for fresh, whichever commit that came from.
fn forget_other_commits(profile: &Path, commit: &str) -> Result {
    let stamp = profile.join("commit");
    if fs::read_to_string(&stamp).is_ok_and(|built| built == commit) {
        return Ok(());
    }
    for unit in fs::read_dir(profile.join(".fingerprint")).into_iter().flatten().flatten() {
        let name = unit.file_name().to_string_lossy().into_owned();
        if name.starts_with("engine-") || name.starts_with("shooter-") {
            fs::remove_dir_all(unit.path())?;
        }
    }
    fs::create_dir_all(profile)?;
    Ok(fs::write(stamp, commit)?)
}

pub(super) fn ensure(holds: bool, otherwise: impl Into<String>) -> Result {
    if holds { Ok(()) } else { Err(otherwise.into().into()) }
}

pub(super) fn same_run(one: &Value, other: &Value) -> Result {
    for key in ["ticks", "state_hash"] {
        let is_same = !one[key].is_null() && one[key] == other[key];
        ensure(is_same, format!("two runs differ in `{key}`: {} and {}", one[key], other[key]))?;
    }
    eprintln!("Both runs end at tick {} with the hash {}.", one["ticks"], one["state_hash"]);
    Ok(())
}

/// A program that is killed when this is dropped.
pub(super) struct Running(pub(super) std::process::Child);

impl Running {
    pub(super) fn finish(&mut self) -> Result {
        let status = self.0.wait()?;
        ensure(status.success(), format!("the program failed: {status}"))
    }

    /// Asks it to end, and waits.
    pub(super) fn stop(&mut self) -> Result {
        shell::run(Command::new("sh").arg("-c").arg(format!("kill {}", self.0.id())))?;
        self.finish()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
