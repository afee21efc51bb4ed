//! What a game hears of its mods. All of it is part of the simulation.

/// A mod was loaded or reloaded, and its data lies over the game's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModLoaded {
    /// The id in its manifest.
    pub id: String,
}

/// A mod was unloaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModUnloaded {
    /// The id in its manifest.
    pub id: String,
}

/// A mod's code has failed, and runs no more. Its entities go at the end of the tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModStopped {
    /// The id in its manifest.
    pub id: String,
    /// What it did, in English. The wording may change, so keep it out of the game's state.
    pub reason: String,
}
