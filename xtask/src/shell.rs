//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Result;

/// The root of the repository.
pub(crate) fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

/// Cargo in the root, with these space-separated arguments.
pub(crate) fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root()).args(arguments.split_whitespace());
    // What cargo told this program about itself would make build scripts that watch it run again.
    for (name, _) in std::env::vars_os() {
        if name
            .to_str()
            .is_some_and(|n| n.starts_with("CARGO_PKG_") || n.starts_with("CARGO_MANIFEST_"))
        {
            command.env_remove(name);
        }
    }
    command
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words = std::iter::once(program).chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

pub(crate) fn run(command: &mut Command) -> Result {
    eprintln!("$ {}", describe(command));
    output(command.stdout(Stdio::inherit()).stdin(Stdio::inherit())).map(drop)
}

/// What a command prints; it must succeed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    match command.stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        Ok(output) => Err(format!("`{}` failed: {}", describe(command), output.status).into()),
        Err(error) => Err(format!("cannot start `{}`: {error}", describe(command)).into()),
    }
}

pub(crate) fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

/// A workspace as `cargo metadata` describes it.
pub(crate) struct Workspace(Value);

impl Workspace {
    pub(crate) fn read(manifest: &str) -> Result<Self> {
        let mut command = cargo("metadata --no-deps --format-version 1 --manifest-path");
        Ok(Self(serde_json::from_str(&output(command.arg(manifest))?)?))
    }

    pub(crate) fn packages(&self) -> &[Value] {
        list(&self.0["packages"])
    }

    pub(crate) fn target_dir(&self) -> PathBuf {
        text(&self.0["target_directory"]).into()
    }

    /// Where cargo keeps what it has compiled: the target folder, unless configured otherwise.
    pub(crate) fn build_dir(&self) -> PathBuf {
        self.0["build_directory"].as_str().map_or_else(|| self.target_dir(), Into::into)
    }
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
