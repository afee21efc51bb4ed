//! An earlier revision's sources, unpacked under `target/compat`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::Result;
use crate::shell::{self, Workspace};

pub(super) struct Release {
    /// As the user gave it.
    pub(super) name: String,
    pub(super) commit: String,
    /// Holds the sources, and all that is made from them.
    pub(super) folder: PathBuf,
    pub(super) workspace: Workspace,
}

pub(super) fn git(arguments: &str) -> Command {
    let mut command = Command::new("git");
    command.current_dir(shell::root()).args(arguments.split_whitespace());
    command
}

impl Release {
    /// With no revision, the last tag, or else `HEAD`.
    pub(super) fn unpack(revision: Option<&str>, today: &Workspace) -> Result<Self> {
        let name = revision.map(str::to_owned).or_else(last_tag).unwrap_or_else(|| "HEAD".into());
        let mut resolve = git("rev-parse --verify --quiet --short=12 --end-of-options");
        let commit = shell::output(resolve.arg(format!("{name}^{{commit}}")))
            .map_err(|_| format!("git knows no revision `{name}`; name a tag or a commit"))?;
        let commit = commit.trim().to_owned();

        let folder = today.target_dir().join("compat").join(&commit);
        let (sources, archive) = (folder.join("sources"), folder.join("sources.tar"));
        fs::create_dir_all(&sources)?;
        shell::output(git("archive --output").arg(&archive).arg(&commit))?;
        shell::output(Command::new("tar").arg("-xf").arg(&archive).arg("-C").arg(&sources))?;
        fs::remove_file(archive)?;

        let manifest = sources.join("Cargo.toml");
        let ours = fs::read_to_string(shell::root().join("Cargo.toml"))?;
        fs::write(&manifest, sharing_builds(&fs::read_to_string(&manifest)?, &ours, &commit)?)?;
        let workspace = Workspace::read(&manifest.to_string_lossy())?;
        Ok(Self { name, commit, folder, workspace })
    }

    pub(super) fn sources(&self) -> PathBuf {
        self.folder.join("sources")
    }
}

fn last_tag() -> Option<String> {
    let output = git("describe --tags --abbrev=0").output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// A release's root manifest, made fit to build in today's folder. Today's profiles let it use the
/// outside crates that are checked already. The commit in its version keeps its own crates apart
/// from today's, which cargo would otherwise take for the same.
fn sharing_builds(manifest: &str, today: &str, commit: &str) -> Result<String> {
    let (mut lines, mut is_marked) = (Vec::new(), false);
    for (table, line) in by_table(manifest).filter(|(table, _)| !table.starts_with("[profile")) {
        let version = line.strip_prefix("version = \"").and_then(|rest| rest.split_once('"'));
        lines.push(match version.filter(|_| table == "[workspace.package]") {
            Some((version, _)) => {
                is_marked = true;
                format!("version = \"{version}+{commit}\"")
            }
            None => line.to_owned(),
        });
    }
    if !is_marked {
        return Err(format!("{commit} has no version under [workspace.package]").into());
    }
    let profiles = by_table(today).filter(|(table, _)| table.starts_with("[profile"));
    lines.extend(profiles.map(|(_, line)| line.to_owned()));
    Ok(lines.join("\n") + "\n")
}

/// Each line, with the heading that it is under.
fn by_table(manifest: &str) -> impl Iterator<Item = (&str, &str)> {
    manifest.lines().scan("", |table, line| {
        if line.starts_with('[') {
            *table = line.trim_end();
        }
        Some((*table, line))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_release_gets_todays_profiles_and_a_version_of_its_own() {
        let old = "[profile.dev]\ndebug = 2\n[workspace.package]\nversion = \"0.1.0\"\n\
                   [workspace.dependencies.glam]\nversion = \"0.34\"\n";
        let today = "[workspace.package]\nversion = \"0.2.0\"\n[profile.dev]\ndebug = 0\n";
        assert_eq!(
            super::sharing_builds(old, today, "abc").unwrap(),
            "[workspace.package]\nversion = \"0.1.0+abc\"\n\
             [workspace.dependencies.glam]\nversion = \"0.34\"\n[profile.dev]\ndebug = 0\n"
        );
        assert!(super::sharing_builds("[workspace]\n", today, "abc").is_err());
    }
}
