//! Where a game keeps its saves.

use std::path::{Path, PathBuf};

use engine_core::Launch;
use etcetera::BaseStrategy;

use super::StorageConfig;

const FOLDER: &str = "storage";

pub(super) fn choose(config: &StorageConfig, launch: &Launch) -> PathBuf {
    let executable = std::env::current_exe().and_then(|file| file.canonicalize()).ok();
    let beside = executable.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(FOLDER);
    let dir = match (&config.dir, launch.project_dir()) {
        (Some(dir), _) => dir.clone(),
        (None, Some(project)) => project.join(FOLDER),
        (None, None) if config.portable || beside.is_dir() => beside,
        (None, None) => match etcetera::base_strategy::choose_native_strategy() {
            Ok(system) => system.data_dir().join(folder_name(launch.name())).join(FOLDER),
            Err(_) => beside,
        },
    };
    std::path::absolute(&dir).unwrap_or(dir)
}

/// A game's name as a folder that every system accepts. Saves are found by it: it cannot change.
fn folder_name(game: &str) -> String {
    let safe = |character: char| match character {
        '<' | '>' | ':' | '"' | '/' | '\\' | '|' | '?' | '*' | '\0'..='\x1f' => '_',
        _ => character,
    };
    let name: String = game.trim().trim_matches('.').trim().chars().map(safe).take(60).collect();
    let name = name.trim_end_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"" | b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    );
    if is_device { format!("_{name}") } else { name.to_owned() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_game_name_is_one_safe_folder() {
        let names = ["Star Dock", "A/B: C?", "..", "con", "Nul.txt", "COM1", " Bye... ", "宇宙"];
        let folders = ["Star Dock", "A_B_ C_", "_", "_con", "_Nul.txt", "_COM1", "Bye", "宇宙"];
        assert_eq!(names.map(super::folder_name), folders);
    }
}
