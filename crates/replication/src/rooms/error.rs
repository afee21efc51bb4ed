//! Why a server of rooms could not start.

/// An error of the server. What a player is refused is a [`Refusal`](super::Refusal).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RoomsError {
    /// A configured value cannot be used.
    #[error("server.{key} {reason}")]
    #[non_exhaustive]
    Config {
        /// The key within the `server` section.
        key: &'static str,
        /// What is wrong, and what would be right.
        reason: String,
    },
    /// The system would not start a thread.
    #[error("cannot start a thread for the server: {0}; try a lower server.threads")]
    Thread(std::io::Error),
}
