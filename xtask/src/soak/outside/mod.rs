//! Small projects that use the engine from outside: from git, and from what `cargo package` makes.

use std::fs;
use std::process::Command;

use super::yard::{Yard, ensure};
use crate::Result;
use crate::shell;

struct Project {
    name: &'static str,
    source: &'static str,
    /// Packages, with the keys that follow their source.
    dependencies: &'static [(&'static str, &'static str)],
    prints: &'static str,
    /// What must not be in its tree, besides [`CLIENT`].
    lacks: &'static [&'static str],
}

const CLIENT: [&str; 4] = ["sdl3", "cpal", "glow", "steamworks"];

const PROJECTS: [Project; 3] = [
    Project {
        name: "single-crates",
        source: include_str!("single_crates.rs"),
        dependencies: &[("engine-spatial", ""), ("engine-storage", "")],
        prints: "the save holds [7]",
        lacks: &["engine v", "engine-ecs"],
    },
    Project {
        name: "chosen-features",
        source: include_str!("chosen_features.rs"),
        dependencies: &[("engine", r#", default-features = false, features = ["ecs", "input"]"#)],
        prints: "3 entities",
        lacks: &["engine-storage", "engine-net"],
    },
    Project {
        name: "headless",
        source: include_str!("headless.rs"),
        dependencies: &[("engine", r#", default-features = false, features = ["headless"]"#)],
        prints: "the chest has landed",
        lacks: &["engine-render"],
    },
];

pub(super) fn run(yard: &Yard) -> Result {
    yard.heading("Outside projects, from git");
    for project in &PROJECTS {
        project.try_out(yard, "git", &format!("git = {:?}", yard.url), "")?;
    }
    yard.heading("Outside projects, from the output of `cargo package`");
    let patches = unpack_crates(yard)?;
    let version = format!("version = {:?}", env!("CARGO_PKG_VERSION"));
    PROJECTS.iter().try_for_each(|project| project.try_out(yard, "packaged", &version, &patches))
}

/// Packs and unpacks every crate, and gives the table that puts them in the registry's place.
fn unpack_crates(yard: &Yard) -> Result<String> {
    let mut names = Vec::new();
    for folder in fs::read_dir(yard.clone.join("crates"))? {
        names.push(match folder?.file_name().to_string_lossy() {
            name if name == "engine" => name.into_owned(),
            name => format!("engine-{name}"),
        });
    }
    let mut package = yard.cargo(&yard.clone, "package --no-verify");
    shell::run(package.args(names.iter().map(|name| format!("--package={name}"))))?;
    let unpacked = yard.scratch.join("crates");
    fs::create_dir(&unpacked)?;
    let mut patches = String::from("[patch.crates-io]\n");
    for name in names {
        let stem = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let file = yard.kept.join(format!("linux/package/{stem}.crate"));
        // With their stored times, cargo would take changed files for old ones.
        shell::output(Command::new("tar").arg("xmf").arg(file).current_dir(&unpacked))?;
        patches += &format!("{name}.path = {:?}\n", unpacked.join(stem));
    }
    Ok(patches)
}

impl Project {
    fn try_out(&self, yard: &Yard, kind: &str, source: &str, patches: &str) -> Result {
        let name = format!("{}-{kind}", self.name);
        let folder = yard.scratch.join(&name);
        let lines =
            self.dependencies.iter().map(|(name, keys)| format!("{name} = {{ {source}{keys} }}\n"));
        let manifest = format!(
            "[package]\nname = {name:?}\nedition = \"2024\"\n\n[profile.dev]\ndebug = false\n\n\
             [dependencies]\n{}\n{patches}",
            lines.collect::<String>()
        );
        fs::create_dir_all(folder.join("src"))?;
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::write(folder.join("src/main.rs"), self.source)?;
        fs::copy(yard.clone.join("Cargo.lock"), folder.join("Cargo.lock"))?;

        let printed = shell::output(&mut yard.cargo(&folder, "run"))?;
        ensure(printed.trim() == self.prints, format!("{name} printed: {printed}"))?;
        let tree = shell::output(&mut yard.cargo(&folder, "tree --quiet --prefix none"))?;
        for absent in CLIENT.iter().chain(self.lacks) {
            let is_there = tree.lines().any(|line| line.starts_with(absent));
            ensure(!is_there, format!("{name} depends on {absent}"))?;
        }
        Ok(())
    }
}
