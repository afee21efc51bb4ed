//! A Steam in memory, for a game's tests.

mod client;
mod servers;

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::client::FakeClient;
use self::servers::{Account, Item, Servers, Value};
use crate::connector::{Notice, Stat};
use crate::{OverlayPage, SteamEvent, SteamId, SteamLobbyId, WorkshopId};

/// Steam's servers for one game, in memory. Its users are all friends, and share lobbies and the
/// Workshop. Answers come at a client's next update, and never within the call.
#[derive(Clone, Default)]
pub struct FakeSteam(Arc<Mutex<Servers>>);

impl FakeSteam {
    /// With no users, achievements or stats.
    pub fn new() -> Self {
        Self::default()
    }

    /// Defines achievements, as the Steamworks site does. Others are refused.
    #[must_use]
    pub fn achievements<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.define(names, Value::Achievement(false))
    }

    /// Defines integer stats, which start at 0.
    #[must_use]
    pub fn stats<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.define(names, Value::Stat(Stat::Integer(0)))
    }

    /// Defines floating-point stats, which start at 0.
    #[must_use]
    pub fn float_stats<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.define(names, Value::Stat(Stat::Float(0.0)))
    }

    /// Adds an account that owns the game, in English.
    pub fn user(&self, name: &str) -> FakeUser {
        FakeUser { id: self.lock().add_account(name), steam: self.clone() }
    }

    /// Adds a Workshop item by a stranger. Here, as with an upload, nothing is copied: subscribers
    /// get this very folder.
    pub fn publish(&self, folder: impl Into<PathBuf>) -> WorkshopId {
        self.lock().add_item(Item { author: None, folder: Some(folder.into()) })
    }

    /// Every lobby that exists, the oldest first.
    pub fn lobbies(&self) -> Vec<SteamLobbyId> {
        self.lock().lobbies.keys().copied().collect()
    }

    fn define<'a>(self, names: impl IntoIterator<Item = &'a str>, start: Value) -> Self {
        names.into_iter().for_each(|name| self.lock().define(name, start));
        self
    }

    fn lock(&self) -> MutexGuard<'_, Servers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for FakeSteam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FakeSteam").finish_non_exhaustive()
    }
}

/// An account of a [`FakeSteam`]: a test does with it what a player does in the Steam client, and
/// sees what Steam's servers know. It outlasts a run of the game.
#[derive(Clone, Debug)]
pub struct FakeUser {
    steam: FakeSteam,
    id: SteamId,
}

impl FakeUser {
    /// The account.
    pub fn id(&self) -> SteamId {
        self.id
    }

    /// Chooses the game's language for its next start, by Steam's name: `german`, `schinese`.
    pub fn set_language(&self, name: &str) {
        self.with(|account| name.clone_into(&mut account.language));
    }

    /// Opens or closes the overlay, as Shift+Tab does.
    pub fn show_overlay(&self, is_shown: bool) {
        self.with(|account| account.show_overlay(is_shown.then_some(OverlayPage::Friends)));
    }

    /// Where the overlay is open.
    pub fn overlay(&self) -> Option<OverlayPage> {
        self.with(|account| account.overlay.clone())
    }

    /// Accepts the latest invitation, and says to which lobby it was.
    pub fn accept_invitation(&self) -> Option<SteamLobbyId> {
        let lobby = self.with(|account| account.invitation.take())?;
        self.request_join(lobby);
        Some(lobby)
    }

    /// Chooses "Join game" on a friend who is in this lobby.
    pub fn request_join(&self, lobby: SteamLobbyId) {
        self.steam.lock().tell(self.id, Notice::Event(SteamEvent::JoinRequested { lobby }));
    }

    /// Subscribes to an item, or stops doing so.
    pub fn set_subscribed(&self, item: WorkshopId, is_subscribed: bool) {
        self.with(|account| {
            account.subscriptions.retain(|&known| known != item);
            account.subscriptions.extend(is_subscribed.then_some(item));
            account.inbox.push_back(Notice::Subscriptions);
        });
    }

    /// Cuts the client off from Steam's servers, which takes it out of its lobby; or reconnects it.
    pub fn set_offline(&self, is_offline: bool) {
        self.with(|account| account.is_offline = is_offline);
        if is_offline {
            self.steam.lock().drop_from_lobbies(self.id);
        }
    }

    /// Whether an achievement has been unlocked and stored.
    pub fn is_unlocked(&self, name: &str) -> bool {
        self.stored(name) == Some(Value::Achievement(true))
    }

    /// The last progress that was shown for an achievement, as done and total.
    pub fn progress(&self, name: &str) -> Option<(u32, u32)> {
        self.with(|account| account.records.get(name)?.progress)
    }

    /// An integer stat as it was last stored.
    pub fn stat(&self, name: &str) -> Option<i32> {
        match self.stored(name)? {
            Value::Stat(Stat::Integer(value)) => Some(value),
            _ => None,
        }
    }

    /// A floating-point stat as it was last stored.
    pub fn float_stat(&self, name: &str) -> Option<f32> {
        match self.stored(name)? {
            Value::Stat(Stat::Float(value)) => Some(value),
            _ => None,
        }
    }

    /// What friends see for a key of the rich presence.
    pub fn presence(&self, key: &str) -> Option<String> {
        self.with(|account| account.presence.get(key).filter(|value| !value.is_empty()).cloned())
    }

    pub(crate) fn connect(&self) -> FakeClient {
        self.with(|account| account.inbox.clear());
        FakeClient::new(self.clone())
    }

    fn stored(&self, name: &str) -> Option<Value> {
        self.with(|account| Some(account.records.get(name)?.stored))
    }

    fn with<T>(&self, use_account: impl FnOnce(&mut Account) -> T) -> T {
        use_account(self.steam.lock().account(self.id))
    }
}
