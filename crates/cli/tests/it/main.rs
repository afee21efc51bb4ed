//! Tests of `cargo engine`, through the real binary.
#![allow(clippy::unwrap_used)]

mod check;
mod corpus;
mod editor;
mod i18n;
mod inspect;
mod map;
mod new;
mod package;
mod storage;
mod templates;
mod typed;

use std::{
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

/// An empty folder to run the tool in.
struct Desk(tempfile::TempDir);

#[derive(Debug)]
struct Outcome {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, arguments: &[&str]) -> Outcome {
        self.pipe(arguments, "")
    }

    fn pipe(&self, arguments: &[&str], input: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-engine"));
        command
            .args(arguments)
            .current_dir(&self.0)
            .env_remove("CARGO_TARGET_DIR")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Outcome {
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    /// Returns standard output.
    #[track_caller]
    fn fails_with(self, message: &str) -> String {
        assert!(self.code == Some(1) && self.err.contains(message), "{self:?}");
        self.out
    }
}

#[test]
fn it_runs_through_cargo_and_directly() {
    let desk = Desk::new();
    assert!(desk.run(&["--help"]).success().contains("inspect"));
    assert_eq!(desk.run(&["engine", "--help"]).success(), desk.run(&["--help"]).success());
}

#[test]
fn wrong_usage_exits_with_1() {
    let desk = Desk::new();
    desk.run(&[]).fails_with("Usage");
    desk.run(&["inspcet"]).fails_with("inspect");
    desk.run(&["storage", "saves"]).fails_with("subcommand");
}
