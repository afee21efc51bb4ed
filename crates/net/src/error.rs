//! What can go wrong in a call. Why a connection ended is a `DisconnectReason`.

use std::io;
use std::path::PathBuf;

/// An error of the network layer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    /// A configured value cannot be used.
    #[error("net.{key} {reason}")]
    #[non_exhaustive]
    Config {
        /// The key within the `net` section.
        key: &'static str,
        /// What is wrong, and what would be right.
        reason: String,
    },
    /// The server's sockets could not be opened.
    #[error("cannot listen on {address}: {cause}; choose another address with net.listen")]
    #[non_exhaustive]
    Listen {
        /// The address as configured.
        address: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A certificate, key or pinned fingerprint could not be read or written.
    #[error("{}: {reason}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The TLS library refused its set-up.
    #[error("cannot set up TLS: {0}")]
    Tls(String),
    /// A message is over its channel's limit, and was not sent.
    #[error("a message of {size} bytes is over this channel's limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// Its size in bytes.
        size: usize,
        /// The largest that is allowed.
        limit: usize,
    },
    /// The channel's queue is full, and the message was not sent.
    #[error("the send queue is full: the link is slower than what is being sent")]
    QueueFull,
    /// The connection has ended.
    #[error("the connection is closed")]
    Closed,
    /// A value could not be encoded, or a message is not of the wanted type.
    #[error("a message does not have the expected form")]
    Encoding,
}

impl NetError {
    pub(crate) fn file(path: impl Into<PathBuf>, reason: impl ToString) -> Self {
        Self::File { path: path.into(), reason: reason.to_string() }
    }

    pub(crate) fn tls(problem: impl ToString) -> Self {
        Self::Tls(problem.to_string())
    }
}
