//! A release's stored files are still here, byte for byte, and today's engine opens them.

use std::fs;

use super::release::{Release, git};
use crate::Result;
use crate::shell::{self, cargo};

pub(super) fn altered(release: &Release) -> Result<Vec<String>> {
    let listed =
        shell::output(git("ls-tree -r -z --name-only").args([&release.commit, "fixtures"]))?;
    let paths: Vec<&str> = listed.split_terminator('\0').collect();
    eprintln!("{} has {} files in fixtures/.", release.name, paths.len());
    let mut breaks = Vec::new();
    for path in paths {
        match fs::read(shell::root().join(path)) {
            Ok(bytes) if bytes == fs::read(release.sources().join(path))? => {}
            Ok(_) => breaks.push(format!("{path} was altered; restore it, and add a new file")),
            Err(error) => breaks.push(format!("{path} was removed ({error}); restore it")),
        }
    }
    Ok(breaks)
}

/// Runs the tests that open the fixtures, from the programs that CI builds too.
pub(super) fn open() -> Result {
    let mut tests = cargo("test --workspace --all-features --test it --quiet frozen");
    shell::run(&mut tests)
}
