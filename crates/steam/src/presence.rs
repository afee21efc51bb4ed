//! What friends see the player doing.

use std::fmt::Display;

use engine_core::Owner;

use crate::Steam;
use crate::error::{Result, SteamError};
use crate::text::CText;

/// `k_cchMaxRichPresenceKeys`; the sizes below are the limits on key and value beside it.
const MAX_KEYS: usize = 30;

struct Entry {
    key: CText<64>,
    value: CText<256>,
    setter: Owner,
}

pub(crate) struct Presence(Vec<Entry>);

impl Presence {
    pub(crate) fn new() -> Self {
        Self(Vec::with_capacity(MAX_KEYS))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}

/// # Rich presence
impl Steam {
    /// Sets a key of the player's rich presence, until it is set to nothing or the calling module
    /// goes. Only a change reaches Steam, so it may be called each frame.
    ///
    /// The friends list shows the token that `steam_display` names, filled in from the other keys.
    pub fn set_presence(&mut self, key: &str, value: impl Display) -> Result {
        let key = CText::name("a presence key", key)?;
        let value = CText::new("a presence value", value)?;
        let new = Entry { key, value, setter: self.caller };
        let (key, value, entries) =
            (new.key.as_c_str(), new.value.as_c_str(), &mut self.presence.0);
        let known = entries.iter().position(|entry| entry.key.as_c_str() == key);
        if known.is_none() && !value.is_empty() && entries.len() == MAX_KEYS {
            let problem = format!("would be one more than Steam's limit of {MAX_KEYS}");
            return Err(SteamError::invalid("a presence key", problem));
        }
        let old = known.map(|index| entries.swap_remove(index));
        if old.as_ref().map_or(c"", |old| old.value.as_c_str()) != value {
            self.connector.set_presence(key, value);
        }
        if !value.is_empty() {
            entries.push(new);
        }
        Ok(())
    }

    pub(crate) fn clear_presence_of(&mut self, is_gone: impl Fn(Owner) -> bool) {
        for entry in self.presence.0.extract_if(.., |entry| is_gone(entry.setter)) {
            self.connector.set_presence(entry.key.as_c_str(), c"");
        }
    }
}
