//! Running cargo's release build, and reading what it made.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use engine::core::{Error, Result};
use serde::Deserialize;

use super::platform::{Platform, System};
use super::project::Project;
use super::{cargo, output, progress, windows};

pub(super) struct Build<'a> {
    pub(super) project: &'a Project,
    pub(super) platform: &'a Platform,
    pub(super) program: &'a str,
    pub(super) features: Vec<String>,
    pub(super) is_server: bool,
}

#[derive(Default)]
pub(super) struct Built {
    pub(super) program: PathBuf,
    /// Shared libraries that build scripts supplied, which no player's system has.
    pub(super) libraries: BTreeSet<PathBuf>,
    /// The ids of all that was compiled.
    pub(super) packages: BTreeSet<String>,
}

/// The fields that matter of cargo's messages, of any kind.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    package_id: Option<String>,
    executable: Option<PathBuf>,
    linked_libs: Vec<String>,
    linked_paths: Vec<String>,
    out_dir: PathBuf,
}

impl Build<'_> {
    /// Cargo, told which package and features.
    pub(super) fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = cargo(subcommand);
        cargo.arg("--manifest-path").arg(&self.project.package.manifest_path);
        cargo.args(["--features", &self.features.join(",")]);
        cargo
    }

    pub(super) fn run(&self) -> Result<Built> {
        // `rustc`, unlike RUSTFLAGS, gives flags to the program alone, so nothing else is rebuilt.
        let mut cargo = self.cargo("rustc");
        cargo.args([
            "--release",
            "--message-format=json-render-diagnostics",
            "--bin",
            self.program,
        ]);
        cargo.args(self.is_server.then_some("--no-default-features"));
        cargo.env_remove("CARGO_BUILD_TARGET");
        if self.platform.is_foreign {
            cargo.args(["--target", &self.platform.triple]);
        }
        let link_arguments = match self.platform.system {
            System::Linux => vec!["-Wl,-rpath,$ORIGIN".into()],
            System::MacOs => vec!["-Wl,-rpath,@executable_path".into()],
            System::Windows => windows::prepare(self, &mut cargo)?,
        };
        cargo
            .arg("--")
            .args(link_arguments.iter().map(|argument| format!("-Clink-arg={argument}")));

        let mut child = cargo.stdout(Stdio::piped()).spawn()?;
        let lines = child.stdout.take().into_iter().flat_map(|out| BufReader::new(out).lines());
        let mut built = Built::default();
        let status = progress::while_waiting("building", || {
            for line in lines.map_while(std::result::Result::ok) {
                self.note(serde_json::from_str(&line).unwrap_or_default(), &mut built);
            }
            child.wait()
        })?;
        match status.success() && built.program.is_file() {
            true => Ok(built),
            false => Err(self.failure()),
        }
    }

    fn note(&self, message: Message, built: &mut Built) {
        built.packages.extend(message.package_id);
        if let Some(program) = message.executable {
            built.program = program;
        }
        // Each is `[KIND=]VALUE`.
        let value =
            |text: &'_ String| text.split_once('=').map_or(&**text, |(_, it)| it).to_owned();
        let shared = message.linked_libs.iter().filter(|library| !library.starts_with("static"));
        for name in shared.map(|library| self.platform.shared_library(&value(library))) {
            let files =
                message.linked_paths.iter().map(|folder| Path::new(&value(folder)).join(&name));
            let is_supplied = |file: &PathBuf| {
                file.starts_with(&message.out_dir) || file.starts_with(&self.project.folder)
            };
            built.libraries.extend(files.filter(is_supplied).find(|file| file.is_file()));
        }
    }

    fn failure(&self) -> Error {
        let mut message = String::from("the build failed, and nothing was packaged");
        if !self.is_server && output(Command::new("cmake").arg("--version")).is_err() {
            message += ". SDL needs CMake, which is not installed";
        }
        Error::msg(message)
    }
}
