//! What Steam tells a game.

use crate::{SteamError, SteamId, SteamLobbyId, Ticket, UploadProgress, WorkshopId};

/// News from Steam. [`SteamModule`](crate::SteamModule) fires it at the start of a frame, outside
/// the simulation and also during a pause; a handler that wants to change the game submits a
/// command.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SteamEvent {
    /// The overlay covers the game.
    OverlayShown,
    /// The overlay has gone.
    OverlayHidden,
    /// Steam has stored a new achievement.
    #[non_exhaustive]
    AchievementUnlocked {
        /// Its API name.
        name: String,
    },
    /// Steam has stored the changed stats and achievements.
    StatsStored,
    /// A search has ended; see [`Steam::found_lobbies`](crate::Steam::found_lobbies).
    LobbiesFound,
    /// The player has created or joined a lobby; see [`Steam::lobby`](crate::Steam::lobby).
    LobbyEntered,
    /// The lobby's data or owner, or a member's data or name, has changed.
    LobbyChanged,
    /// Steam has put the player out of the lobby.
    LobbyLost,
    /// Somebody else has entered the lobby.
    #[non_exhaustive]
    MemberJoined {
        /// Who.
        user: SteamId,
    },
    /// Somebody else has left the lobby, or lost their connection.
    #[non_exhaustive]
    MemberLeft {
        /// Who.
        user: SteamId,
    },
    /// A friend has sent an invitation, which Steam shows by itself.
    #[non_exhaustive]
    Invited {
        /// Where to.
        lobby: SteamLobbyId,
        /// Who sent it.
        friend: SteamId,
    },
    /// The player has accepted an invitation or chosen a friend's "Join game", now or before the
    /// game started. Leave what is running, and [`join_lobby`](crate::Steam::join_lobby).
    #[non_exhaustive]
    JoinRequested {
        /// Which.
        lobby: SteamLobbyId,
    },
    /// A Workshop item exists, with no content yet.
    #[non_exhaustive]
    ItemCreated {
        /// Its number, for uploads.
        item: WorkshopId,
        /// It stays hidden until the player accepts the Workshop's terms on its page.
        needs_agreement: bool,
    },
    /// The upload has come further.
    UploadProgressed(UploadProgress),
    /// The upload is complete.
    #[non_exhaustive]
    ItemUploaded {
        /// Which.
        item: WorkshopId,
        /// It stays hidden until the player accepts the Workshop's terms on its page.
        needs_agreement: bool,
    },
    /// An item was added, removed or installed; see
    /// [`Steam::subscriptions`](crate::Steam::subscriptions).
    SubscriptionsChanged,
    /// A ticket can be sent.
    TicketReady(Ticket),
    /// A request has failed.
    #[non_exhaustive]
    Failed {
        /// Which.
        request: SteamRequest,
        /// Why.
        error: SteamError,
    },
}

/// What a game had asked for, in [`SteamEvent::Failed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SteamRequest {
    /// Opening a page of the overlay.
    OpenOverlay,
    /// Changing an achievement.
    SetAchievement,
    /// Changing a stat.
    SetStat,
    /// Storing stats and achievements.
    StoreStats,
    /// Creating a lobby.
    CreateLobby,
    /// Searching for lobbies.
    FindLobbies,
    /// Joining a lobby.
    JoinLobby,
    /// Changing a lobby, or a member's data.
    ChangeLobby,
    /// Inviting a friend.
    Invite,
    /// Creating a Workshop item.
    CreateItem,
    /// Uploading a Workshop item.
    UploadItem,
    /// Asking for a login ticket.
    RequestTicket,
}
