//! Starting a game's real binary.

use std::path::PathBuf;
use std::process::{Child, Command};

use serde_json::Value;

/// A program that is killed when this is dropped.
pub struct Running(Child);

impl Running {
    /// Starts it.
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }

    /// The process.
    pub fn child(&mut self) -> &mut Child {
        &mut self.0
    }

    /// Sends a signal such as `TERM`, and says whether the program then ended with success.
    pub fn end(&mut self, signal: &str) -> bool {
        let kill = format!("kill -{signal} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.0.wait().unwrap().success()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// One player's machine: a scratch folder in which a game runs and keeps its saves.
pub struct Session {
    program: PathBuf,
    dir: tempfile::TempDir,
}

impl Session {
    /// For this binary.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), dir: tempfile::tempdir().unwrap() }
    }

    /// A file in the folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    /// The game with these space-separated flags, in English, saving and reporting into the folder.
    pub fn command(&self, flags: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(self.dir.path()).env_remove("CARGO_MANIFEST_DIR").env("LANGUAGE", "en");
        command
            .args(["--storage", "saves", "--report", "report.json"])
            .args(flags.split_whitespace());
        command
    }

    /// Runs a [`command`](Self::command) to its end, and gives its report or its error output.
    pub fn run(&self, command: &mut Command) -> Result<Value, String> {
        let output = command.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        if output.status.success() { Ok(self.report()) } else { Err(errors) }
    }

    /// The last run's report.
    pub fn report(&self) -> Value {
        serde_json::from_slice(&std::fs::read(self.path("report.json")).unwrap()).unwrap()
    }
}
