//! Steam's numbers for users, lobbies and Workshop items.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u64);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids! {
    /// An account.
    SteamId,
    /// A lobby.
    SteamLobbyId,
    /// A Workshop item.
    WorkshopId,
}

/// The player, a friend, or a member of a lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SteamUser {
    pub(crate) id: SteamId,
    pub(crate) name: String,
}

impl SteamUser {
    /// The account, which never changes.
    pub fn id(&self) -> SteamId {
        self.id
    }

    /// The name that they have chosen; others may have the same.
    pub fn name(&self) -> &str {
        &self.name
    }
}
