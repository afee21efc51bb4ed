//! Steam's windows over the game.

use crate::error::{Result, SteamError};
use crate::text::CText;
use crate::{Steam, SteamEvent, SteamId, SteamRequest, WorkshopId};

/// Where the overlay opens.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OverlayPage {
    /// The friends list.
    Friends,
    /// The game's achievements.
    Achievements,
    /// Steam's settings.
    Settings,
    /// The game's store page.
    Store,
    /// A choice of friends to invite to the player's lobby.
    Invite,
    /// Somebody's profile.
    Profile(SteamId),
    /// A Workshop item, where its author also accepts the Workshop's terms.
    Item(WorkshopId),
    /// A whole address, from `https://` on.
    Web(String),
}

/// # The overlay
impl Steam {
    /// Opens the overlay. With no Steam it does nothing.
    pub fn open_overlay(&mut self, page: OverlayPage) -> Result {
        if let OverlayPage::Web(address) = &page {
            CText::<2048>::new("a web address", address)?;
            let has_scheme = |scheme: &str| {
                address.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme))
            };
            if !has_scheme("https://") && !has_scheme("http://") {
                return Err(SteamError::invalid("a web address", "must start with https://"));
            }
        }
        if page != OverlayPage::Invite {
            self.connector.open_overlay(&page, None);
        } else if let Some(lobby) = self.lobby_for(SteamRequest::OpenOverlay) {
            self.connector.open_overlay(&page, Some(lobby));
        }
        Ok(())
    }

    /// Whether the overlay covers the game.
    pub fn is_overlay_shown(&self) -> bool {
        self.is_overlay_shown
    }

    /// Whether the overlay or one of its notices is moving. Steam draws them into the game's
    /// frames, so a game that draws only on a change must go on drawing meanwhile.
    #[doc(hidden)]
    pub fn overlay_needs_frames(&self) -> bool {
        self.is_overlay_shown || self.connector.overlay_needs_frames()
    }

    pub(crate) fn hear_overlay(&mut self, is_shown: bool) {
        if std::mem::replace(&mut self.is_overlay_shown, is_shown) != is_shown {
            self.events.push_back(match is_shown {
                true => SteamEvent::OverlayShown,
                false => SteamEvent::OverlayHidden,
            });
        }
    }
}
