//! Tickets, by which a player proves their account to a host. On the wire:
//!
//! ```text
//! version: u8 = 1 | account: u64, little-endian | Steam's ticket, up to 2,039 bytes
//! ```

use std::fmt;
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::thread::ThreadId;
use std::time::Duration;

use engine_core::Owner;

use crate::error::{Result, SteamError};
use crate::{Steam, SteamEvent, SteamId, SteamRequest};

const VERSION: u8 = 1;
/// All that a login's data has room for. Valve's usual 1,024 is too few for a game with much DLC.
pub(crate) const MAX_TICKET: usize = 2048 - 9;
/// As many as `net` has logins in progress by default, in half of the time that it allows one.
const MAX_WAITING: usize = 64;
const PATIENCE: Duration = Duration::from_secs(5);

/// Proves the player's account to one host, once.
#[derive(Clone, PartialEq, Eq)]
pub struct Ticket {
    handle: u32,
    host: SteamId,
    bytes: Vec<u8>,
}

impl Ticket {
    /// What to send, as a login's data.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whom it is for.
    pub fn host(&self) -> SteamId {
        self.host
    }
}

impl fmt::Debug for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ticket").field("host", &self.host).finish_non_exhaustive()
    }
}

struct Check {
    user: SteamId,
    ticket: Vec<u8>,
    verdict: SyncSender<Result>,
}

/// Checks tickets from other threads, as a server's login hook does.
#[derive(Clone, Debug)]
pub struct TicketChecker {
    checks: SyncSender<Check>,
    game_thread: ThreadId,
}

impl TicketChecker {
    /// The account whose ticket this is, if Steam vouches that they own the game, are not banned,
    /// and made it for this host. It blocks for up to five seconds, while frames go on; so on the
    /// game's own thread it fails at once.
    pub fn check(&self, bytes: &[u8]) -> Result<SteamId> {
        let (user, ticket) = match bytes {
            [] => return Err(SteamError::BadTicket("is missing")),
            [VERSION, rest @ ..] => rest.split_first_chunk().unwrap_or((&[0; 8], &[])),
            _ => return Err(SteamError::BadTicket("has an unknown format")),
        };
        if !(1..=MAX_TICKET).contains(&ticket.len()) {
            return Err(SteamError::BadTicket("is damaged"));
        }
        if std::thread::current().id() == self.game_thread {
            let problem = "cannot run on the game's thread; let logins with no address pass";
            return Err(SteamError::invalid("a ticket's check", problem));
        }
        let (user, (verdict, answer)) = (SteamId(u64::from_le_bytes(*user)), sync_channel(1));
        match self.checks.try_send(Check { user, ticket: ticket.to_vec(), verdict }) {
            Ok(()) => answer.recv_timeout(PATIENCE).unwrap_or(Err(SteamError::TimedOut))?,
            Err(TrySendError::Full(_)) => return Err(SteamError::Busy),
            Err(TrySendError::Disconnected(_)) => {
                return Err(SteamError::Unavailable("the game has ended".into()));
            }
        }
        Ok(user)
    }
}

pub(crate) struct Issued {
    ticket: Ticket,
    pub(crate) owner: Owner,
}

pub(crate) struct Running {
    check: Check,
    deadline: Duration,
}

pub(crate) struct Tickets {
    issued: Vec<Issued>,
    checker: TicketChecker,
    waiting: Receiver<Check>,
    running: Vec<Running>,
}

impl Tickets {
    pub(crate) fn new() -> Self {
        let (checks, waiting) = sync_channel(MAX_WAITING);
        let checker = TicketChecker { checks, game_thread: std::thread::current().id() };
        Self { issued: Vec::new(), checker, waiting, running: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.issued.len()
    }
}

/// # Tickets
impl Steam {
    /// Asks for a ticket that only `host` can use, such as a lobby's owner.
    /// [`SteamEvent::TicketReady`] follows. It is cancelled when the calling module goes.
    pub fn request_ticket(&mut self, host: SteamId) {
        match (self.connector.make_ticket(host), &self.user) {
            (Ok((handle, ticket)), Ok(user)) => {
                let bytes = [&[VERSION], &user.id.0.to_le_bytes()[..], &ticket].concat();
                let ticket = Ticket { handle, host, bytes };
                self.tickets.issued.push(Issued { ticket, owner: self.caller });
            }
            (Err(error), _) => self.fail(SteamRequest::RequestTicket, error),
            (_, Err(error)) => self.fail(SteamRequest::RequestTicket, error.clone()),
        }
    }

    /// Makes a ticket worthless, as Valve asks when the player leaves its host.
    pub fn cancel_ticket(&mut self, ticket: &Ticket) {
        self.cancel_tickets(|issued| issued.ticket.handle == ticket.handle);
    }

    /// For a server's login hook. With no Steam it refuses every ticket.
    pub fn ticket_checker(&self) -> TicketChecker {
        self.tickets.checker.clone()
    }

    pub(crate) fn cancel_tickets(&mut self, is_over: impl Fn(&Issued) -> bool) {
        for issued in self.tickets.issued.extract_if(.., |issued| is_over(issued)) {
            self.connector.cancel_ticket(issued.ticket.handle);
        }
    }

    pub(crate) fn hear_ticket(&mut self, handle: u32, result: Result) {
        let known = self.tickets.issued.iter().find(|issued| issued.ticket.handle == handle);
        match (known, result) {
            (None, _) => {}
            (Some(issued), Ok(())) => {
                self.events.push_back(SteamEvent::TicketReady(issued.ticket.clone()));
            }
            (Some(_), Err(error)) => {
                self.cancel_tickets(|issued| issued.ticket.handle == handle);
                self.fail(SteamRequest::RequestTicket, error);
            }
        }
    }

    pub(crate) fn begin_ticket_checks(&mut self, now: Duration) {
        self.end_ticket_checks(|running| now >= running.deadline, &Err(SteamError::TimedOut));
        while let Ok(check) = self.tickets.waiting.try_recv() {
            // A verdict names only the account, so two checks of one could be mixed up.
            let begun = match self.tickets.running.iter().any(|it| it.check.user == check.user) {
                true => Err(SteamError::Busy),
                false => self.connector.begin_check(check.user, &check.ticket),
            };
            match begun {
                Ok(()) => self.tickets.running.push(Running { check, deadline: now + PATIENCE }),
                Err(error) => _ = check.verdict.try_send(Err(error)),
            }
        }
    }

    pub(crate) fn hear_verdict(&mut self, user: SteamId, verdict: Result) {
        self.end_ticket_checks(|running| running.check.user == user, &verdict);
    }

    pub(crate) fn end_ticket_checks(&mut self, ends: impl Fn(&Running) -> bool, verdict: &Result) {
        for Running { check, .. } in self.tickets.running.extract_if(.., |running| ends(running)) {
            self.connector.end_check(check.user);
            // Nobody listens if the login has given up.
            let _ = check.verdict.try_send(verdict.clone());
        }
    }
}
