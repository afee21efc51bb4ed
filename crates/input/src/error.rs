//! What can go wrong with input.

use std::path::PathBuf;

/// An error from the input crate.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// A text names no key or button.
    #[error("there is no key or button named `{name}`{}", hint(nearest))]
    #[non_exhaustive]
    UnknownControl {
        /// The text.
        name: String,
        /// The nearest known name.
        nearest: Option<String>,
    },
    /// A script uses an action that no module has registered.
    #[error(
        "{file}: tick {tick}: no action named `{name}` has been registered by this tick{} \
         (registered: {known}; register in `load` what a script uses from the start)",
        hint(nearest)
    )]
    #[non_exhaustive]
    UnknownAction {
        /// The script.
        file: String,
        /// When the script uses it.
        tick: u64,
        /// The name in the script.
        name: String,
        /// The nearest registered name.
        nearest: Option<String>,
        /// All the registered names.
        known: String,
    },
    /// A script's content is wrong. The message has the file, the place and the reason.
    #[error("{0}")]
    BadScript(String),
    /// A script's file cannot be read.
    #[error("cannot read the input script {}: {cause}", path.display())]
    #[non_exhaustive]
    UnreadableScript {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The saved bindings come from a later release.
    #[error("the saved bindings have version {0}, which is newer than this game")]
    NewerBindings(u32),
    /// A dead zone is out of range.
    #[error("a dead zone must be between 0 and 0.9, not {0}")]
    BadDeadZone(f32),
}

pub(crate) fn hint(nearest: &Option<String>) -> String {
    nearest.as_ref().map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}
