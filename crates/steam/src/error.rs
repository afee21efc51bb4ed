//! What can go wrong.

pub(crate) type Result<T = ()> = std::result::Result<T, SteamError>;

/// Why a call or a request failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SteamError {
    /// There is no Steam, for this reason.
    #[error("Steam is unavailable: {0}")]
    Unavailable(String),
    /// An argument breaks one of the limits.
    #[error("{what} {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The argument.
        what: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// The Steamworks site lacks an achievement or a stat.
    #[error(
        "Steam has no {kind} `{name}` that the game may set so; define it on the Steamworks site, \
         and publish the change"
    )]
    #[non_exhaustive]
    Undefined {
        /// What was sought.
        kind: &'static str,
        /// Its API name.
        name: String,
    },
    /// The call needs a lobby.
    #[error("the player is in no lobby")]
    NotInLobby,
    /// The call is for the lobby's owner.
    #[error("only the lobby's owner may do that")]
    NotOwner,
    /// The lobby has closed.
    #[error("the lobby has closed")]
    NoSuchLobby,
    /// The lobby has no free place.
    #[error("the lobby is full")]
    LobbyFull,
    /// The player's account may not do that.
    #[error("the player is not allowed to do that")]
    NotAllowed,
    /// An earlier request is still running.
    #[error("an earlier request is still running; try again later")]
    Busy,
    /// Steam's servers cannot be reached.
    #[error("Steam's servers cannot be reached")]
    Offline,
    /// Steam did not answer in time.
    #[error("Steam did not answer in time")]
    TimedOut,
    /// A ticket is refused, for this reason.
    #[error("the Steam ticket {0}")]
    BadTicket(&'static str),
    /// Steam refused for another reason.
    #[error("Steam refused, with result {code}: {reason}")]
    #[non_exhaustive]
    Refused {
        /// Steam's number for the result.
        code: u32,
        /// The same in words.
        reason: String,
    },
}

impl SteamError {
    pub(crate) fn invalid(what: &'static str, reason: impl ToString) -> Self {
        Self::Invalid { what, reason: reason.to_string() }
    }
}
