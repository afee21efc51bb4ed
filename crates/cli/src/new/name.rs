//! A game's name, which must suit cargo and every file system.

use std::path::Path;

use engine::core::{Error, Result};

const LONGEST: usize = 64;

/// Folders that stand beside the program, and packages that every game depends on.
const TAKEN: [&str; 8] =
    ["build", "deps", "examples", "incremental", "data", "mods", "engine", "serde"];

/// The last part of the path.
pub(super) fn of(folder: &Path) -> Result<&str> {
    let Some(name) = folder.file_name().and_then(|name| name.to_str()) else {
        let folder = folder.display();
        return Err(Error::msg(format!("`{folder}` does not end in a name, such as `my-game`")));
    };
    match fault(name) {
        Some(fault) => Err(Error::msg(format!("`{name}` cannot name a game: {fault}"))),
        None => Ok(name),
    }
}

fn fault(name: &str) -> Option<String> {
    let lower = name.to_ascii_lowercase();
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let is_device = matches!(
        lower.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_allowed) {
        let words: Vec<&str> =
            lower.split(|c| !is_allowed(c)).filter(|it| !it.is_empty()).collect();
        let near = match words.join("-") {
            near if near.starts_with(|c: char| c.is_ascii_alphabetic()) => near,
            near if near.starts_with(|c: char| c.is_ascii_digit()) => format!("game-{near}"),
            _ => "my-game".into(),
        };
        Some(format!(
            "start with a letter, and use only A to Z, digits, `-` and `_`, as in `{near}`. \
             The title that players see is set in the code, and can be anything"
        ))
    } else if name.len() > LONGEST {
        Some(format!("use at most {LONGEST} characters"))
    } else if is_device {
        Some(format!("Windows allows no such file; try `{name}-game`"))
    } else if TAKEN.contains(&&*lower) {
        Some(format!("the build needs that name for something else; try `{name}-game`"))
    } else {
        None
    }
}

/// `deep-mine` becomes `Deep Mine`.
pub(super) fn title(name: &str) -> String {
    let words = name.split(['-', '_']).filter_map(|word| word.split_at_checked(1));
    words.map(|(first, rest)| first.to_uppercase() + rest).collect::<Vec<_>>().join(" ")
}
