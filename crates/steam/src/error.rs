//! What can go wrong.

pub(crate) type Result<T = ()> = std::result::Result<T, SteamError>;

/// Why a call or a request failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SteamError {
    #[error("Steam is unavailable: {0}")]
    Unavailable(String),
    #[error("{what} {reason}")]
    #[non_exhaustive]
    Invalid { what: &'static str, reason: String },
    #[error(
        "Steam has no {kind} `{name}` that the game may set so; define it on the Steamworks site, \
         and publish the change"
    )]
    #[non_exhaustive]
    Undefined { kind: &'static str, name: String },
    #[error("the player is in no lobby")]
    NotInLobby,
    #[error("only the lobby's owner may do that")]
    NotOwner,
    #[error("the lobby has closed")]
    NoSuchLobby,
    #[error("the lobby is full")]
    LobbyFull,
    #[error("the player is not allowed to do that")]
    NotAllowed,
    #[error("an earlier request is still running; try again later")]
    Busy,
    #[error("Steam's servers cannot be reached")]
    Offline,
    #[error("Steam did not answer in time")]
    TimedOut,
    #[error("the Steam ticket {0}")]
    BadTicket(&'static str),
    #[error("Steam refused, with result {code}: {reason}")]
    #[non_exhaustive]
    Refused { code: u32, reason: String },
}

impl SteamError {
    pub(crate) fn invalid(what: &'static str, reason: impl ToString) -> Self {
        Self::Invalid { what, reason: reason.to_string() }
    }
}
