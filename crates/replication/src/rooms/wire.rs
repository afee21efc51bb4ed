//! The lobby's messages. Each is reliable: `0x80 | variant | fields`, in postcard's format.
//!
//! The order of variants and fields is the protocol: add only at the end.

use std::fmt;

use engine_net::{Channel, Connection};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const LOBBY: u8 = crate::LOBBY_KINDS;
/// The most characters in a line of chat.
pub const MAX_CHAT: usize = 200;
/// The most characters in a room's name.
pub const MAX_ROOM_NAME: usize = 40;
/// The most bytes of a request: a line of chat in the widest characters, and its header.
const MAX_REQUEST: usize = MAX_CHAT * 4 + 8;

/// Names a room, for as long as its server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub(super) u64);

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A room, as the list shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoomListing {
    /// What to join.
    pub id: RoomId,
    /// The name that its creator gave it.
    pub name: String,
    /// Seats that are taken or held.
    pub players: u8,
    /// Its seats.
    pub seats: u8,
    /// Whether a match is running.
    pub playing: bool,
}

/// A room, as its members see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoomView {
    /// Its id.
    pub id: RoomId,
    /// Its name.
    pub name: String,
    /// Its seats.
    pub seats: u8,
    /// The id of the member who is looking.
    pub me: u32,
    /// In the order in which they came. The first owns the room, and may kick.
    pub members: Vec<Member>,
    /// Seconds until the match starts without those who are not ready.
    pub starts_in: Option<u16>,
}

impl RoomView {
    /// The member who is looking.
    pub fn own(&self) -> Option<&Member> {
        self.members.iter().find(|member| member.id == self.me)
    }

    /// Whether the member who is looking owns the room.
    pub fn is_mine(&self) -> bool {
        self.members.first().is_some_and(|owner| owner.id == self.me)
    }
}

/// A player in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Unique in the room.
    pub id: u32,
    /// From the login.
    pub name: String,
    /// Whether the next match may start.
    pub ready: bool,
    /// False while the seat is held after a lost connection.
    pub present: bool,
    /// The seat in the running match.
    pub seat: Option<u8>,
}

/// Something that a member said.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChatLine {
    /// The speaker's name.
    pub name: String,
    /// One line, with no control characters. Never show it as markup.
    pub text: String,
}

/// Why the server did not do as asked, or put a player out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The room has closed, or never was.
    #[error("that room has closed")]
    NoSuchRoom,
    /// Every seat is taken.
    #[error("that room is full")]
    RoomFull,
    /// The server has `server.max_rooms` already.
    #[error("the server cannot open another room")]
    TooManyRooms,
    /// The room's owner has put the player out.
    #[error("the room's owner has removed you")]
    Kicked,
    /// Only the room's owner may kick.
    #[error("only the room's owner can do that")]
    NotOwner,
    /// The player chats too fast.
    #[error("you are writing too fast")]
    TooFast,
    /// The match failed on the server.
    #[error("the match ended with an error on the server")]
    RoomFailed,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Request {
    Create(String),
    Join(RoomId),
    Quick,
    Leave,
    Ready(bool),
    Say(String),
    Kick(u32),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    /// Also says that the client is in no room.
    Rooms(Vec<RoomListing>),
    Room(RoomView),
    Began,
    Ended,
    Said(ChatLine),
    Refused(Refusal),
    /// Seconds until the server stops.
    Closing(u16),
}

/// A failure to send closes the connection, which its next poll shows.
pub(super) fn send(connection: &mut Connection, message: &impl Serialize) {
    let _ = connection.send_value(Channel::Reliable, &(LOBBY, message));
}

pub(super) fn is_lobby(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|&kind| kind >= LOBBY)
}

/// None for a message of another layer, or of a later version.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes.strip_prefix(&[LOBBY])?).ok()
}

pub(super) fn is_room(bytes: &[u8]) -> bool {
    bytes.starts_with(&[LOBBY, 1])
}

pub(super) fn decode_room(bytes: &[u8]) -> Option<RoomView> {
    match decode(bytes)? {
        Reply::Room(room) => Some(room),
        _ => None,
    }
}

impl Request {
    pub(super) fn decode(bytes: &[u8]) -> Option<Self> {
        Some(bytes).filter(|bytes| bytes.len() <= MAX_REQUEST).and_then(decode)
    }
}

/// One trimmed line of at most `limit` characters, with nothing that could disturb a log, or turn
/// around the text beside it.
pub(super) fn one_line(text: &str, limit: usize) -> String {
    let harmful =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let line: String = text.replace(harmful, " ").trim().chars().take(limit).collect();
    line.trim_end().to_owned()
}
