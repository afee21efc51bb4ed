//! A release's examples, games and templates, compiled unchanged against today's crates.
//!
//! They go straight to rustc. Through cargo they would be another workspace, with other features,
//! and every outside crate would be checked again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::release::Release;
use crate::Result;
use crate::shell::{self, cargo, list, text};

/// What a program may name, beside its own library.
const CRATES: [&str; 3] = ["engine", "serde", "serde_json"];

/// Crates' names, each with the file of its metadata.
type Externs = BTreeMap<String, PathBuf>;

/// A library, if any, and the programs on top of it.
struct Package {
    folder: PathBuf,
    edition: String,
    features: Vec<String>,
    library: Option<(String, PathBuf)>,
    programs: Vec<PathBuf>,
}

pub(super) fn broken(release: &Release) -> Result<Vec<String>> {
    let (externs, output) = (todays_crates()?, release.folder.join("programs"));
    fs::create_dir_all(&output)?;
    let (mut count, mut failed) = (0, Vec::new());
    for package in packages(release)? {
        let mut externs = externs.clone();
        if let Some((name, source)) = &package.library {
            let metadata = output.join(format!("lib{name}.rmeta"));
            let mut rustc = package.rustc(source, &externs, &metadata);
            count += 1;
            if !rustc.args(["--crate-type=lib", "--crate-name", name]).status()?.success() {
                failed.push(source.clone());
                continue;
            }
            externs.insert(name.clone(), metadata);
        }
        for source in &package.programs {
            let mut rustc = package.rustc(source, &externs, &output.join("program.rmeta"));
            count += 1;
            if !rustc.args(["--crate-name", "program"]).status()?.success() {
                failed.push(source.clone());
            }
        }
    }
    if count == 0 {
        return Err(format!("{} has no example, game or template", release.name).into());
    }
    eprintln!("{} of {count} examples, games and templates compile.", count - failed.len());
    let sources = release.sources();
    let shown = failed.iter().map(|file| file.strip_prefix(&sources).unwrap_or(file).display());
    Ok(shown.map(|file| format!("its {file} no longer compiles")).collect())
}

/// The features are those of the rustdoc's build, which has checked nearly all of this already.
fn todays_crates() -> Result<Externs> {
    let check = "check --workspace --lib --all-features --message-format json-render-diagnostics";
    let mut externs = Externs::new();
    for line in shell::output(&mut cargo(check))?.lines() {
        let message: Value = serde_json::from_str(line)?;
        let name = text(&message["target"]["name"]);
        // A build script's dependency is compiled in full, and has an rlib too.
        if let [metadata] = list(&message["filenames"])
            && CRATES.contains(&name)
        {
            externs.insert(name.to_owned(), text(metadata).into());
        }
    }
    Ok(externs)
}

fn packages(release: &Release) -> Result<Vec<Package>> {
    let (sources, mut packages) = (release.sources(), Vec::new());
    let mut edition = "";
    for package in release.workspace.packages() {
        let folder = Path::new(text(&package["manifest_path"])).with_file_name("");
        let is_game = folder.starts_with(sources.join("games"));
        if !is_game && package["name"] != "engine" {
            continue;
        }
        let targets = |kind: &'static str| {
            list(&package["targets"]).iter().filter(move |target| target["kind"][0] == kind)
        };
        let source = |target: &Value| PathBuf::from(text(&target["src_path"]));
        let library = targets("lib").find(|_| is_game);
        let features = package["features"].as_object().into_iter().flat_map(|all| all.keys());
        edition = text(&package["edition"]);
        packages.push(Package {
            folder,
            edition: edition.to_owned(),
            features: features.cloned().collect(),
            library: library.map(|target| (text(&target["name"]).to_owned(), source(target))),
            // A game's examples are its soaks, which use the repository's own helpers.
            programs: targets(if is_game { "bin" } else { "example" }).map(source).collect(),
        });
    }

    // A template's blanks are all inside strings, so it compiles as it stands.
    for template in fs::read_dir(sources.join("crates/cli/templates")).into_iter().flatten() {
        let folder = template?.path();
        let files = ["lib.rs", "main.rs", "server.rs"].map(|name| folder.join("src").join(name));
        let [library, programs @ ..] = files;
        if library.is_file() {
            packages.push(Package {
                folder,
                edition: edition.to_owned(),
                features: vec!["client".into()],
                library: Some(("game".into(), library)),
                programs: programs.into_iter().filter(|file| file.is_file()).collect(),
            });
        }
    }
    Ok(packages)
}

impl Package {
    fn rustc(&self, source: &Path, externs: &Externs, metadata: &Path) -> Command {
        let mut rustc = Command::new("rustc");
        rustc.current_dir(shell::root()).arg(source).arg("-o").arg(metadata);
        rustc.args(["--emit=metadata", "--cap-lints=allow", "--error-format=short"]);
        rustc.args(["--edition", &self.edition]);
        rustc.env("CARGO_MANIFEST_DIR", &self.folder).env("CARGO_PKG_VERSION", "0.0.0");
        for feature in &self.features {
            rustc.arg(format!("--cfg=feature=\"{feature}\""));
        }
        for (name, file) in externs {
            rustc.arg(format!("--extern={name}={}", file.display()));
        }
        if let Some(folder) = externs.get("engine").and_then(|file| file.parent()) {
            rustc.arg(format!("-Ldependency={}", folder.display()));
        }
        rustc
    }
}
