//! The login: what a client asks, and how a server decides.
//!
//! ```text
//! request: protocol version 2 | game | game version | name | password | data
//! reply:   0 | connection id 4 | token 16      or      reason | text
//! ```

pub(crate) mod files;
mod fingerprint;
pub(crate) mod tls;

use std::cmp::Ordering;
use std::fmt;
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{self, AtomicBool};

pub use fingerprint::Fingerprint;
use ring::digest::{SHA256, digest};

use crate::DisconnectReason;
use crate::tunnel::Ticket;

const PROTOCOL_VERSION: u16 = 1;
pub(crate) const MAX_FRAME: usize = 4096;
const MAX_NAME: usize = 32;
const MAX_DATA: usize = 2048;

/// Names a game and the version of its messages. Both ends must agree on both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameVersion {
    game: String,
    version: u32,
}

impl GameVersion {
    /// Raise `version` whenever old clients can no longer play with new servers.
    pub fn new(game: impl Into<String>, version: u32) -> Self {
        Self { game: game.into(), version }
    }
}

/// Who a client says it is.
#[derive(Clone)]
pub struct Login {
    game: GameVersion,
    name: String,
    pub(crate) password: Option<String>,
    pub(crate) trust: Option<Fingerprint>,
    data: Vec<u8>,
}

impl Login {
    /// The name has 1 to 32 characters, not counting the spaces around it, and no control ones.
    pub fn new(game: GameVersion, name: impl Into<String>) -> Self {
        Self { game, name: name.into(), password: None, trust: None, data: Vec::new() }
    }

    /// The same with the server's password, in place of `net.password`.
    #[must_use]
    pub fn password(self, password: impl Into<String>) -> Self {
        Self { password: Some(password.into()), ..self }
    }

    /// The same for a server whose fingerprint is known, as from a lobby: in place of `net.trust`.
    #[must_use]
    pub fn trust(self, fingerprint: Fingerprint) -> Self {
        Self { trust: Some(fingerprint), ..self }
    }

    /// The same with up to 2,048 bytes for the game's own check, such as an account's ticket.
    #[must_use]
    pub fn data(self, data: impl Into<Vec<u8>>) -> Self {
        Self { data: data.into(), ..self }
    }

    pub(crate) fn encode(&self) -> Result<Vec<u8>, DisconnectReason> {
        checked_name(&self.name)?;
        let password = self.password.as_deref().unwrap_or_default();
        let request: Request =
            (&self.game.game, self.game.version, &self.name, password, &self.data);
        let frame = postcard::to_extend(&request, PROTOCOL_VERSION.to_le_bytes().to_vec()).ok();
        frame
            .filter(|frame| frame.len() <= MAX_FRAME && self.data.len() <= MAX_DATA)
            .ok_or(DisconnectReason::MessageTooLarge)
    }
}

impl fmt::Debug for Login {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Login")
            .field("game", &self.game)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// Game, game version, name, password and data.
type Request<'a> = (&'a str, u32, &'a str, &'a str, &'a [u8]);

fn checked_name(name: &str) -> Result<&str, DisconnectReason> {
    let name = name.trim();
    // The overrides of writing direction would turn around the text that follows the name.
    let harmful =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let fits = (1..=MAX_NAME).contains(&name.chars().count());
    (fits && !name.contains(harmful)).then_some(name).ok_or(DisconnectReason::BadName)
}

/// The client at the other end of a server's connection. On a client it is empty.
#[derive(Clone, Debug, Default)]
pub struct Peer {
    name: String,
    data: Vec<u8>,
    address: Option<SocketAddr>,
}

impl Peer {
    /// The name from its login. Two clients may give the same.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it passed to [`Login::data`].
    pub fn data(&self) -> &[u8] {
        &self.data
    }

    /// Where it logged in from; `None` for a client in this process.
    pub fn address(&self) -> Option<SocketAddr> {
        self.address
    }
}

pub(crate) type Check = Box<dyn Fn(&Peer) -> Result<(), String> + Send + Sync>;

/// A server's rules for who may come in.
pub(crate) struct Gate {
    game: GameVersion,
    password: Option<String>,
    check: Option<Check>,
    pub(crate) accepting: AtomicBool,
}

impl Gate {
    pub(crate) fn new(game: GameVersion, password: Option<String>, check: Option<Check>) -> Self {
        let password = password.filter(|password| !password.is_empty());
        Self { game, password, check, accepting: AtomicBool::new(true) }
    }

    pub(crate) fn judge(
        &self,
        frame: &[u8],
        address: Option<SocketAddr>,
    ) -> Result<Peer, DisconnectReason> {
        // Only the version's place is fixed for all time, so it is read before the rest.
        let (protocol, rest) = frame.split_first_chunk().ok_or(DisconnectReason::ProtocolError)?;
        same_version(u16::from_le_bytes(*protocol).into(), PROTOCOL_VERSION.into())?;
        let (game, version, name, password, data): Request =
            postcard::from_bytes(rest).map_err(|_| DisconnectReason::ProtocolError)?;
        if game != self.game.game {
            return Err(DisconnectReason::WrongGame);
        }
        same_version(version, self.game.version)?;
        if !self.accepting.load(atomic::Ordering::Relaxed) {
            return Err(DisconnectReason::ServerStopped);
        }
        // Comparing digests tells a guesser nothing by the time that it takes.
        let hash = |text: &str| digest(&SHA256, text.as_bytes());
        if self
            .password
            .as_ref()
            .is_some_and(|right| hash(right).as_ref() != hash(password).as_ref())
        {
            return Err(DisconnectReason::WrongPassword);
        }
        if data.len() > MAX_DATA {
            return Err(DisconnectReason::MessageTooLarge);
        }
        let peer = Peer { name: checked_name(name)?.to_owned(), data: data.to_vec(), address };
        if let Some(check) = &self.check {
            let verdict = catch_unwind(AssertUnwindSafe(|| check(&peer)));
            verdict
                .unwrap_or_else(|_| Err("the login could not be checked".into()))
                .map_err(DisconnectReason::Refused)?;
        }
        Ok(peer)
    }
}

fn same_version(client: u32, server: u32) -> Result<(), DisconnectReason> {
    match client.cmp(&server) {
        Ordering::Less => Err(DisconnectReason::UpdateRequired),
        Ordering::Equal => Ok(()),
        Ordering::Greater => Err(DisconnectReason::ServerOutdated),
    }
}

pub(crate) fn encode_reply(reply: &Result<Ticket, DisconnectReason>) -> Vec<u8> {
    let mut frame = Vec::new();
    match reply {
        Ok(Ticket { id, token }) => frame.extend([0].iter().chain(&id.to_le_bytes()).chain(token)),
        Err(reason) => reason.encode(&mut frame),
    }
    frame
}

pub(crate) fn decode_reply(frame: &[u8]) -> Result<Ticket, DisconnectReason> {
    let [0, ticket @ ..] = frame else { return Err(DisconnectReason::decode(frame)) };
    let ticket = ticket.split_first_chunk().and_then(|(id, token)| {
        Some(Ticket { id: u32::from_le_bytes(*id), token: token.try_into().ok()? })
    });
    ticket.ok_or(DisconnectReason::ProtocolError)
}
