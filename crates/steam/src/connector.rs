//! What [`Steam`](crate::Steam) needs from whatever stands behind it.
//!
//! Arguments are checked before they come here, so every connector has the same limits.

use std::collections::VecDeque;
use std::ffi::CStr;

use crate::error::{Result, SteamError};
use crate::workshop::Upload;
use crate::{
    LobbyVisibility, OverlayPage, SteamEvent, SteamId, SteamLobby, SteamLobbyId, SteamUser,
    Subscription, UploadProgress,
};

/// Names a request that is answered later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Call(pub(crate) u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stat {
    Integer(i32),
    Float(f32),
}

/// One of Steam's callbacks or call results.
#[derive(Debug, PartialEq)]
pub(crate) enum Notice {
    /// Needs no bookkeeping.
    Event(SteamEvent),
    Overlay(bool),
    Stored(Result),
    Entered(Call, Result<SteamLobbyId>),
    Found(Call, Result<Vec<SteamLobby>>),
    Member {
        lobby: SteamLobbyId,
        user: SteamId,
        is_in: bool,
    },
    LobbyData(SteamLobbyId),
    #[cfg_attr(not(feature = "steamworks"), expect(dead_code))]
    Renamed(SteamId),
    /// With whether the player has yet to accept the Workshop's terms.
    Uploaded(Result<bool>),
    Subscriptions,
    Ticket(u32, Result),
    Verdict(SteamId, Result),
}

/// The defaults are those of a machine with no Steam.
#[allow(unused_variables)]
pub(crate) trait Connector {
    /// The player, or why there is none.
    fn user(&self) -> Result<SteamUser>;

    /// The error of a request that nothing will answer.
    fn unanswered(&self) -> SteamError {
        self.user().err().unwrap_or(SteamError::Offline)
    }

    fn poll(&mut self, notices: &mut VecDeque<Notice>) {}

    /// Steam's name for the game's language.
    fn language(&self) -> String {
        String::new()
    }

    fn friends(&self) -> Vec<SteamUser> {
        Vec::new()
    }

    fn open_overlay(&mut self, page: &OverlayPage, lobby: Option<SteamLobbyId>) {}

    fn overlay_needs_frames(&self) -> bool {
        false
    }

    fn achievement(&self, name: &CStr) -> Option<bool> {
        None
    }

    fn set_achievement(&mut self, name: &CStr, unlocked: bool) -> bool {
        false
    }

    fn show_progress(&mut self, name: &CStr, done: u32, total: u32) {}

    fn stat(&self, name: &CStr) -> Option<Stat> {
        None
    }

    fn set_stat(&mut self, name: &CStr, value: Stat) -> bool {
        false
    }

    fn store_stats(&mut self) -> bool {
        false
    }

    /// An empty value removes the key.
    fn set_presence(&mut self, key: &CStr, value: &CStr) {}

    fn create_lobby(&mut self, visibility: LobbyVisibility, capacity: u32) -> Result<Call> {
        Err(self.unanswered())
    }

    fn find_lobbies(&mut self, equal: &[(String, String)], is_worldwide: bool) -> Result<Call> {
        Err(self.unanswered())
    }

    fn join_lobby(&mut self, lobby: SteamLobbyId) -> Result<Call> {
        Err(self.unanswered())
    }

    fn leave_lobby(&mut self, lobby: SteamLobbyId) {}

    /// A lobby that the player is in.
    fn lobby(&self, lobby: SteamLobbyId) -> Option<SteamLobby> {
        None
    }

    /// An empty value removes the key.
    fn set_lobby_data(&mut self, lobby: SteamLobbyId, key: &str, value: &str) -> bool {
        false
    }

    fn set_joinable(&mut self, lobby: SteamLobbyId, joinable: bool) -> bool {
        false
    }

    fn member_data(&self, lobby: SteamLobbyId, user: SteamId, key: &str) -> Option<String> {
        None
    }

    fn set_member_data(&mut self, lobby: SteamLobbyId, key: &str, value: &str) {}

    fn invite(&mut self, lobby: SteamLobbyId, friend: SteamId) -> bool {
        false
    }

    fn create_item(&mut self) -> Result {
        Err(self.unanswered())
    }

    /// Only while no other upload is running.
    fn upload(&mut self, upload: &Upload) -> Result {
        Err(self.unanswered())
    }

    fn upload_progress(&self) -> Option<UploadProgress> {
        None
    }

    fn subscriptions(&self) -> Vec<Subscription> {
        Vec::new()
    }

    /// A handle, and the bytes that may be sent once [`Notice::Ticket`] has come.
    fn make_ticket(&mut self, host: SteamId) -> Result<(u32, Vec<u8>)> {
        Err(self.unanswered())
    }

    fn cancel_ticket(&mut self, handle: u32) {}

    /// Answered by [`Notice::Verdict`].
    fn begin_check(&mut self, user: SteamId, ticket: &[u8]) -> Result {
        Err(self.unanswered())
    }

    fn end_check(&mut self, user: SteamId) {}
}

/// No Steam, for this reason.
pub(crate) struct Absent(pub(crate) String);

impl Connector for Absent {
    fn user(&self) -> Result<SteamUser> {
        Err(SteamError::Unavailable(self.0.clone()))
    }
}
