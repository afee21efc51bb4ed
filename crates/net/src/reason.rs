//! Why a connection ended, and how that is told to the other side.

use crate::Fingerprint;
use crate::wire::kind;

/// The most bytes of a reason's text that are sent.
const MAX_TEXT: usize = 256;
/// A goodbye is never acknowledged, so it is sent this many times.
pub(crate) const GOODBYES: usize = 3;

/// Why a connection ended or never began. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DisconnectReason {
    /// One side closed or dropped its end.
    #[error("the connection was closed")]
    Left,
    /// The server's game removed the player, with this explanation.
    #[error("removed from the server: {0}")]
    Kicked(String),
    /// The server has stopped, or is about to.
    #[error("the server is shutting down")]
    ServerStopped,
    /// Nothing was heard for `net.timeout_ms`, or the client's process has gone.
    #[error("the other side stopped answering")]
    TimedOut,
    /// More reliable data was waiting than `net.max_queue`.
    #[error("the connection could not keep up with the game")]
    TooSlow,
    /// The client went over `net.max_packet_rate`.
    #[error("the client sent too many packets")]
    Flooding,
    /// The other side sent something malformed.
    #[error("the other side does not follow the protocol")]
    ProtocolError,
    /// A message was over the receiver's `net.max_message`.
    #[error("a message was larger than its receiver accepts")]
    MessageTooLarge,
    /// The client is older than the server.
    #[error("the server runs a newer version: update the game to join")]
    UpdateRequired,
    /// The server is older than the client.
    #[error("the server runs an older version of the game, and needs an update")]
    ServerOutdated,
    /// The server belongs to another game.
    #[error("the server runs a different game")]
    WrongGame,
    /// The password is wrong or missing.
    #[error("the password is wrong")]
    WrongPassword,
    /// The name is empty, too long, or holds control characters.
    #[error("a name must have 1 to 32 characters, and no control characters")]
    BadName,
    /// The server has `net.max_connections` already.
    #[error("the server is full")]
    ServerFull,
    /// The server has `net.max_per_address` from this address already.
    #[error("too many players are connected from this address")]
    TooManyConnections,
    /// The game's own check said no, with this explanation.
    #[error("the server refused the login: {0}")]
    Refused(String),
    /// The server could not be reached, with the details.
    #[error("cannot connect: {0}")]
    Unreachable(String),
    /// The server's certificate is not the pinned one. No name or password was sent.
    #[error(
        "the server's identity has changed: expected {known}, found {found}. Someone may be posing \
         as it. If its owner confirms the new fingerprint, trust it with --set net.trust={found}"
    )]
    #[non_exhaustive]
    IdentityChanged {
        /// The fingerprint that was pinned, or given in `net.trust`.
        known: Fingerprint,
        /// The server's fingerprint.
        found: Fingerprint,
    },
    /// A reason that this version does not know, with its text.
    #[error("the connection was closed: {0}")]
    Other(String),
}

use DisconnectReason::*;

const KICKED: u8 = 2;
const REFUSED: u8 = 16;
const OTHER: u8 = 255;
/// The codes of the reasons that carry no text.
static CODES: [(u8, DisconnectReason); 14] = [
    (1, Left),
    (3, ServerStopped),
    (4, TimedOut),
    (5, TooSlow),
    (6, Flooding),
    (7, ProtocolError),
    (8, MessageTooLarge),
    (9, UpdateRequired),
    (10, ServerOutdated),
    (11, WrongGame),
    (12, WrongPassword),
    (13, BadName),
    (14, ServerFull),
    (15, TooManyConnections),
];

impl DisconnectReason {
    /// Appends the code, which is never 0, and the text.
    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        let (code, text) = match self {
            Kicked(text) => (KICKED, text.as_str()),
            Refused(text) => (REFUSED, text.as_str()),
            Other(text) | Unreachable(text) => (OTHER, text.as_str()),
            _ => (CODES.iter().find(|(_, known)| known == self).map_or(OTHER, |entry| entry.0), ""),
        };
        out.push(code);
        out.extend_from_slice(&text.as_bytes()[..text.floor_char_boundary(MAX_TEXT)]);
    }

    /// Replaces `out` with a close packet.
    pub(crate) fn write_packet(&self, out: &mut Vec<u8>) {
        out.clear();
        out.push(kind::CLOSE);
        self.encode(out);
    }

    pub(crate) fn decode(bytes: &[u8]) -> Self {
        let Some((&code, text)) = bytes.split_first() else { return ProtocolError };
        // The text ends up in logs and on screens, where control characters could do harm.
        let text = || {
            String::from_utf8_lossy(&text[..text.len().min(MAX_TEXT)])
                .replace(char::is_control, " ")
        };
        match CODES.iter().find(|entry| entry.0 == code) {
            Some((_, reason)) => reason.clone(),
            None if code == KICKED => Kicked(text()),
            None if code == REFUSED => Refused(text()),
            None => Other(text()),
        }
    }
}
