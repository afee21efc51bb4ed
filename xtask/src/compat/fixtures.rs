//! A release's stored files are still here, byte for byte, and today's engine opens them.

use std::fs;
use std::path::Path;

use super::release::{Release, git};
use crate::Result;
use crate::shell::{self, cargo};

pub(super) fn altered(release: &Release) -> Result<Vec<String>> {
    let listed =
        shell::output(git("ls-tree -r -z --name-only").args([&release.commit, "fixtures"]))?;
    let paths: Vec<&str> = listed.split_terminator('\0').collect();
    eprintln!("{} has {} files in fixtures/.", release.name, paths.len());
    differences(&paths, &release.sources(), shell::root())
}

fn differences(paths: &[&str], then: &Path, now: &Path) -> Result<Vec<String>> {
    let mut breaks = Vec::new();
    for path in paths {
        match fs::read(now.join(path)) {
            Ok(bytes) if bytes == fs::read(then.join(path))? => {}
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

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn a_fixture_may_be_added_but_neither_altered_nor_removed() {
        let root = std::env::temp_dir().join(format!("xtask-fixtures-{}", std::process::id()));
        let files = ["then/same", "now/same", "then/gone", "then/edited", "now/new"];
        for (path, text) in files.map(|it| (it, "a\n")).into_iter().chain([("now/edited", "a\r\n")])
        {
            fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs::write(root.join(path), text).unwrap();
        }
        let (then, now) = (root.join("then"), root.join("now"));
        let found = super::differences(&["same", "gone", "edited"], &then, &now).unwrap();
        fs::remove_dir_all(root).unwrap();
        let [gone, edited] = &found[..] else { panic!("{found:?}") };
        assert!(gone.starts_with("gone was removed") && edited.starts_with("edited was altered"));
    }
}
