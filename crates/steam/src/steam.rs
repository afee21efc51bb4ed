//! The interface, and its pump. Each topic's calls are in its own file.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use engine_core::{Owner, Service};

use crate::connector::{Absent, Connector, Notice};
use crate::error::{Result, SteamError};
use crate::lobby::Lobbies;
use crate::presence::Presence;
use crate::stats::Stats;
use crate::ticket::Tickets;
use crate::workshop::Workshop;
use crate::{FakeUser, SteamEvent, SteamRequest, SteamUser, language};

pub(crate) const EVENTS_RESERVED: usize = 64;

/// Steam, or its absence. A service; see [`SteamCx`](crate::SteamCx).
///
/// No call waits. One that returns an error does so for its arguments alone, and so alike with
/// and without Steam. All that Steam itself refuses comes as [`SteamEvent::Failed`].
pub struct Steam {
    pub(crate) connector: Box<dyn Connector>,
    pub(crate) user: Result<SteamUser>,
    language: Option<&'static str>,
    notices: VecDeque<Notice>,
    pub(crate) events: VecDeque<SteamEvent>,
    /// The module that is calling.
    pub(crate) caller: Owner,
    pub(crate) is_overlay_shown: bool,
    pub(crate) stats: Stats,
    pub(crate) presence: Presence,
    pub(crate) lobbies: Lobbies,
    pub(crate) workshop: Workshop,
    pub(crate) tickets: Tickets,
}

impl Steam {
    /// Connects to the running Steam client, or else is [`absent`](Self::absent) for the reason
    /// that Steam gives. A game that Steam has started needs no `app_id`.
    ///
    /// An `app_id` is passed on in the process's environment, so call this before starting threads
    /// that run C code; and before opening a window, for the overlay to find it.
    pub fn connect(app_id: Option<u32>) -> Self {
        #[cfg(feature = "steamworks")]
        return crate::valve::Valve::connect(app_id).map_or_else(Self::absent, Self::over);
        #[cfg(not(feature = "steamworks"))]
        {
            let _ = app_id;
            Self::absent("this build leaves out the Cargo feature `steam`")
        }
    }

    /// No Steam: nothing is kept, and requests fail with this reason.
    pub fn absent(reason: impl Into<String>) -> Self {
        Self::over(Absent(reason.into()))
    }

    /// One user's side of a [`FakeSteam`](crate::FakeSteam).
    pub fn fake(user: &FakeUser) -> Self {
        Self::over(user.connect())
    }

    fn over(connector: impl Connector + 'static) -> Self {
        Self {
            user: connector.user(),
            language: language::code(&connector.language()),
            notices: VecDeque::with_capacity(EVENTS_RESERVED),
            events: VecDeque::with_capacity(EVENTS_RESERVED),
            caller: Owner::ROOT,
            is_overlay_shown: false,
            stats: Stats::default(),
            presence: Presence::new(),
            lobbies: Lobbies::default(),
            workshop: Workshop::new(&connector),
            tickets: Tickets::new(),
            connector: Box::new(connector),
        }
    }

    /// Whether there is a Steam, real or fake.
    pub fn is_available(&self) -> bool {
        self.user.is_ok()
    }

    /// Why there is none.
    pub fn absence(&self) -> Option<&SteamError> {
        self.user.as_ref().err()
    }

    /// The player, as they were when the game started.
    pub fn user(&self) -> Option<&SteamUser> {
        self.user.as_ref().ok()
    }

    /// The language that the player has chosen for this game in Steam, as a tag such as `pt-BR`.
    pub fn language(&self) -> Option<&str> {
        self.language
    }

    /// The player's friends. It allocates.
    pub fn friends(&self) -> Vec<SteamUser> {
        self.connector.friends()
    }

    /// Stores what is due and takes in Steam's answers. Call it each frame with a steady clock,
    /// and then [`next_event`](Self::next_event) until there is none; the module does both.
    pub fn update(&mut self, now: Duration) {
        self.store_stats_if_due(now);
        self.begin_ticket_checks(now);
        self.connector.poll(&mut self.notices);
        while let Some(notice) = self.notices.pop_front() {
            self.hear(notice, now);
        }
        self.follow_upload();
    }

    /// The oldest event that has not been taken.
    pub fn next_event(&mut self) -> Option<SteamEvent> {
        self.events.pop_front()
    }

    fn hear(&mut self, notice: Notice, now: Duration) {
        match notice {
            Notice::Event(SteamEvent::Failed { request, error }) => self.fail(request, error),
            Notice::Event(event) => self.events.push_back(event),
            Notice::Overlay(is_shown) => self.hear_overlay(is_shown),
            Notice::Stored(result) => self.hear_stored(result, now),
            Notice::Entered(call, result) => self.hear_entered(call, result),
            Notice::Found(call, result) => self.hear_found(call, result),
            Notice::Member { lobby, user, is_in } => self.hear_member(lobby, user, is_in),
            Notice::LobbyData(lobby) => self.hear_lobby_changed(lobby),
            Notice::Renamed(user) => self.hear_renamed(user),
            Notice::Uploaded(result) => self.hear_uploaded(result),
            Notice::Subscriptions => self.hear_subscriptions(),
            Notice::Ticket(handle, result) => self.hear_ticket(handle, result),
            Notice::Verdict(user, verdict) => self.hear_verdict(user, verdict),
        }
    }

    pub(crate) fn fail(&mut self, request: SteamRequest, error: SteamError) {
        // Its absence has been told once.
        if self.is_available() {
            tracing::warn!("Steam: {request:?} failed: {error}");
        }
        self.events.push_back(SteamEvent::Failed { request, error });
    }
}

impl Service for Steam {
    fn borrowed_by(&mut self, owner: Owner) {
        self.caller = owner;
    }

    fn release(&mut self, owner: Owner) {
        self.clear_presence_of(|setter| setter == owner);
        self.cancel_tickets(|issued| issued.owner == owner);
        if self.lobbies.holder == Some(owner) {
            self.leave_lobby();
        }
    }

    fn registrations(&self) -> usize {
        self.presence.len() + self.tickets.len() + usize::from(self.lobbies.holder.is_some())
    }
}

impl Drop for Steam {
    fn drop(&mut self) {
        self.store_unsaved_stats();
        self.leave_lobby();
        self.clear_presence_of(|_| true);
        self.cancel_tickets(|_| true);
        self.end_ticket_checks(|_| true, &Err(SteamError::TimedOut));
    }
}

impl fmt::Debug for Steam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steam").field("user", &self.user).finish_non_exhaustive()
    }
}
