//! What can go wrong with scenes.

use engine_core::nearest;

/// A request that names something unknown, or passes a limit.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// No scene, prefab or other thing has this name.
    #[error("there is no {kind} `{name}`{hint}")]
    #[non_exhaustive]
    Unknown {
        /// What was looked for: "scene", "prefab" and so on.
        kind: &'static str,
        /// The name that was given.
        name: String,
        /// The nearest name, or the known ones.
        hint: String,
    },
    /// Too many scenes lie over one another.
    #[error("more than {0} scenes are stacked; pop one before pushing another, or switch")]
    TooDeep(usize),
    /// Scenes change without end in one tick.
    #[error("scene `{0}` is entered again and again in one tick; do scenes switch in a circle?")]
    Endless(String),
}

impl SceneError {
    pub(crate) fn unknown<'a>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut known: Vec<&str> = known.into_iter().collect();
        known.sort_unstable();
        known.dedup();
        let hint = match nearest(name, known.iter().copied()) {
            Some(near) => format!("; did you mean `{near}`?"),
            None if known.is_empty() => String::new(),
            None => format!("; expected one of {}", known.join(", ")),
        };
        Self::Unknown { kind, name: name.to_owned(), hint }
    }
}
