//! What can go wrong.

/// An error of replication.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplicationError {
    /// The game's [`Protocol`](crate::Protocol) is inconsistent, or is not kept to.
    #[error("the replication protocol is wrong: {0}")]
    Protocol(String),
    /// A component, event or input cannot be sent.
    #[error("`{name}` cannot be replicated: {reason}")]
    #[non_exhaustive]
    Value {
        /// Its name in the protocol.
        name: &'static str,
        /// Why not.
        reason: &'static str,
    },
    /// The other end sent something that cannot be read, or is past a limit.
    #[error("the other side does not follow the protocol")]
    Malformed,
    /// The two ends declare different components, events or precisions.
    #[error("the server runs another version of the game: update the game to join")]
    Mismatch,
}
