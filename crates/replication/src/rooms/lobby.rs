//! The client's side of the lobby.

use std::cell::OnceCell;
use std::fmt;
use std::time::Duration;

use engine_core::Service;
use engine_net::{Connection, DisconnectReason};

use super::wire::{self, Reply, Request, one_line};
use super::{ChatLine, MAX_CHAT, MAX_ROOM_NAME, Refusal, RoomId, RoomListing, RoomView, Rooms};
use crate::Session;

const CHAT_KEPT: usize = 100;

/// Where a client is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// It has no connection.
    #[default]
    Offline,
    /// It is logging in.
    Connecting,
    /// It sees the list of rooms.
    Browsing,
    /// It is in a room, between matches.
    Waiting,
    /// It is in a match.
    Playing,
}

/// A client's view of a server of rooms, for menus to read, and its requests.
///
/// Requests return at once; what comes of them shows later in [`place`](Self::place) or
/// [`refusal`](Self::refusal). All of it is outside the simulation.
#[derive(Default)]
pub struct Lobby {
    place: Place,
    /// None while the session has it.
    pub(super) connection: Option<Connection>,
    outbox: Vec<Request>,
    rooms: Vec<RoomListing>,
    /// Decoded when it is asked for, so that comings and goings allocate nothing in a match.
    room: OnceCell<Option<RoomView>>,
    room_message: Vec<u8>,
    chat: Vec<ChatLine>,
    lines_heard: u64,
    refusal: Option<Refusal>,
    reason: Option<DisconnectReason>,
    closes_at: Option<Duration>,
    now: Duration,
    /// The session is to let go of the connection, which is then closed.
    hanging_up: bool,
    /// Matches that have begun, since the start.
    pub(super) matches: u64,
    pub(super) hosted: Option<Rooms>,
    pub(super) on_real_clock: bool,
}

impl Service for Lobby {}

impl Lobby {
    /// Enters the lobby over this connection, in place of any other. With sockets, use
    /// [`LobbyCx::connect`](super::LobbyCx::connect), which also keeps the run to the real clock.
    pub fn enter(&mut self, connection: Connection) {
        self.disconnect();
        (self.place, self.connection, self.reason) = (Place::Connecting, Some(connection), None);
        self.room_message.reserve(4096);
    }

    /// Says goodbye, and stops the server if this client hosts it.
    pub fn disconnect(&mut self) {
        let hanging_up =
            self.hanging_up || (self.place == Place::Playing && self.connection.is_none());
        *self = Self { hanging_up, now: self.now, matches: self.matches, ..Self::default() };
    }

    /// Opens a room and enters it. With no name, it is named after the player.
    pub fn create(&mut self, name: &str) {
        self.ask(Request::Create(one_line(name, MAX_ROOM_NAME)));
    }

    /// Enters a room, and its match if one is running.
    pub fn join(&mut self, room: RoomId) {
        self.ask(Request::Join(room));
    }

    /// Takes any free seat, in a running match if there is one, or else opens a room; and is ready.
    pub fn join_any(&mut self) {
        self.ask(Request::Quick);
    }

    /// Goes back to the list of rooms, and gives up the seat.
    pub fn leave(&mut self) {
        self.ask(Request::Leave);
    }

    /// Says whether the next match may start.
    pub fn set_ready(&mut self, ready: bool) {
        if self.place != Place::Waiting || self.room().is_none() {
            return;
        }
        let Some(Some(room)) = self.room.get_mut() else { return };
        let own = room.members.iter_mut().find(|member| member.id == room.me);
        if own.is_some_and(|own| std::mem::replace(&mut own.ready, ready) != ready) {
            self.ask(Request::Ready(ready));
        }
    }

    /// Says a line to the room.
    pub fn say(&mut self, text: &str) {
        self.ask(Request::Say(one_line(text, MAX_CHAT)));
    }

    /// Removes a member from the room for good. Only its owner may.
    pub fn kick(&mut self, member: u32) {
        self.ask(Request::Kick(member));
    }

    /// Where this client is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// The server's rooms, up to 100, those with a free seat first. It is current while browsing.
    pub fn rooms(&self) -> &[RoomListing] {
        &self.rooms
    }

    /// The room that this client is in.
    pub fn room(&self) -> Option<&RoomView> {
        self.room.get_or_init(|| wire::decode_room(&self.room_message)).as_ref()
    }

    /// The last 100 lines said in the room since this client entered it, the oldest first.
    pub fn chat(&self) -> &[ChatLine] {
        &self.chat
    }

    /// How many lines have come over this connection; it rises with each new one.
    pub fn lines_heard(&self) -> u64 {
        self.lines_heard
    }

    /// The server's last objection, until the next request.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    /// Why the last connection ended, unless this client ended it.
    pub fn disconnect_reason(&self) -> Option<&DisconnectReason> {
        self.reason.as_ref()
    }

    /// The time left on a server that is stopping.
    pub fn closes_in(&self) -> Option<Duration> {
        self.closes_at.map(|at| at.saturating_sub(self.now))
    }

    /// The server that this client hosts.
    pub fn hosted(&self) -> Option<&Rooms> {
        self.hosted.as_ref()
    }

    /// Sends and receives; [`LobbyModule`](super::LobbyModule) calls it each frame. During a match
    /// it lends the connection to `session`, as soon as there is a new one.
    pub fn update(&mut self, now: Duration, mut session: Option<&mut Session>) {
        self.now = now;
        if std::mem::take(&mut self.hanging_up) {
            drop(session.as_mut().and_then(|session| session.detach()));
        }
        if let Some(rooms) = &mut self.hosted {
            rooms.update(now);
        }
        if self.place == Place::Offline {
            return;
        }
        if self.connection.is_none() {
            let Some(session) = session else { return self.end(DisconnectReason::Left) };
            while let Some(bytes) = session.receive() {
                self.hear(bytes);
            }
            match session.connection_mut() {
                Some(lent) if lent.is_connected() && self.place == Place::Playing => {
                    self.outbox.drain(..).for_each(|request| wire::send(lent, &request));
                    return;
                }
                _ => self.connection = session.detach(),
            }
            return self.talk(None);
        }
        self.talk(session);
    }

    /// Closes the connection, and waits for the goodbye to leave.
    pub(super) fn finish(&mut self) {
        self.connection.take().into_iter().for_each(Connection::finish);
        self.disconnect();
    }

    fn talk(&mut self, session: Option<&mut Session>) {
        let Some(mut connection) = self.connection.take() else {
            return self.end(DisconnectReason::Left);
        };
        connection.poll(self.now);
        // What follows the beginning of a match is the session's.
        while self.place != Place::Playing
            && let Some(message) = connection.receive()
        {
            self.hear(message.bytes());
        }
        self.outbox.drain(..).for_each(|request| wire::send(&mut connection, &request));
        connection.flush(self.now);
        match (connection.disconnect_reason(), session) {
            (Some(reason), _) => self.end(reason.clone()),
            // One with a seat is the last match's, and would take the connection away with it.
            (None, Some(session)) if self.place == Place::Playing && session.seat().is_none() => {
                session.attach(connection);
            }
            (None, _) => self.connection = Some(connection),
        }
    }

    fn ask(&mut self, request: Request) {
        if self.place != Place::Offline && self.outbox.last() != Some(&request) {
            self.refusal = None;
            self.outbox.push(request);
        }
    }

    fn end(&mut self, reason: DisconnectReason) {
        self.place = Place::Offline;
        self.disconnect();
        self.reason = Some(reason);
    }

    fn hear(&mut self, message: &[u8]) {
        if wire::is_room(message) {
            self.room.take();
            message.clone_into(&mut self.room_message);
            if self.place != Place::Playing {
                self.place = Place::Waiting;
            }
            return;
        }
        let Some(reply) = wire::decode(message) else { return };
        match reply {
            Reply::Rooms(rooms) => {
                (self.place, self.rooms, self.room) = (Place::Browsing, rooms, None.into());
                self.chat.clear();
            }
            Reply::Room(_) => {}
            Reply::Began => (self.place, self.matches) = (Place::Playing, self.matches + 1),
            Reply::Ended => self.place = Place::Waiting,
            Reply::Said(ChatLine { name, text }) => {
                if self.chat.len() == CHAT_KEPT {
                    self.chat.remove(0);
                }
                let (name, text) = (one_line(&name, MAX_ROOM_NAME), one_line(&text, MAX_CHAT));
                self.chat.push(ChatLine { name, text });
                self.lines_heard += 1;
            }
            Reply::Refused(why) => self.refusal = Some(why),
            Reply::Closing(seconds) => {
                self.closes_at = Some(self.now + Duration::from_secs(seconds.into()));
            }
        }
    }
}

impl fmt::Debug for Lobby {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lobby").field("place", &self.place).finish_non_exhaustive()
    }
}
