//! Finding the folder of the game's `Cargo.toml`, which exists only in development.

use std::path::{Path, PathBuf};

/// The package that holds `source`, a path as the compiler saw it. None unless the running
/// program still lies where cargo built it.
pub(crate) fn find(source: &Path) -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    program.ancestors().take(3).find(|dir| dir.join(".fingerprint").is_dir())?;
    // The path is relative to the workspace, which is above the package or the program.
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let above = package.iter().flat_map(|dir| dir.ancestors()).chain(program.ancestors());
    let file = listed_beside(&program, source)
        .or_else(|| above.map(|dir| dir.join(source)).find(|file| file.is_file()))?;
    file.ancestors().find(|dir| dir.join("Cargo.toml").is_file()).map(Path::to_path_buf)
}

/// Cargo lists a program's sources in a file beside it, wherever the target folder is.
fn listed_beside(program: &Path, source: &Path) -> Option<PathBuf> {
    let list = std::fs::read_to_string(program.with_extension("d")).ok()?.replace("\\ ", "\0");
    let files = list.split_whitespace().map(|file| PathBuf::from(file.replace('\0', " ")));
    let mut matching = files.filter(|file| file.is_absolute() && file.ends_with(source));
    matching.next().filter(|_| matching.next().is_none())
}

/// Where the game's own files are: its package in development, and else beside the program.
pub(crate) fn home(project: Option<&Path>) -> Option<PathBuf> {
    let beside_program = || Some(std::env::current_exe().ok()?.parent()?.to_path_buf());
    project.map(Path::to_path_buf).or_else(beside_program)
}
