//! The player's changes to the bindings, as they are stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Binding;

pub(crate) const VERSION: u32 = 1;

/// What the player changed, and nothing else, so that a game's new defaults still arrive.
///
/// [`InputModule`](crate::InputModule) keeps it in the settings. Changes to actions that are not
/// registered at the moment are kept too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedBindings {
    pub(crate) version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) dead_zone: Option<f32>,
    /// For each player, the changes by action name.
    #[serde(default)]
    players: Vec<BTreeMap<String, Edits>>,
}

/// Bindings are kept as text, so that one which this release cannot read is not lost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Edits {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    removed: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    added: Vec<String>,
}

impl Default for SavedBindings {
    fn default() -> Self {
        Self { version: VERSION, dead_zone: None, players: Vec::new() }
    }
}

fn readable(texts: &[String]) -> Vec<Binding> {
    texts.iter().filter_map(|text| text.parse().ok()).collect()
}

impl SavedBindings {
    /// The defaults with the changes applied. An added binding takes the place of a removed one of
    /// the same device, so the columns of a controls screen keep their order.
    pub(crate) fn apply(
        &self,
        player: usize,
        action: &str,
        defaults: Vec<Binding>,
    ) -> Vec<Binding> {
        let Some(edits) = self.players.get(player).and_then(|actions| actions.get(action)) else {
            return defaults;
        };
        let (removed, mut added) = (readable(&edits.removed), readable(&edits.added));
        added.retain(|binding| !defaults.contains(binding));
        let mut bindings = Vec::new();
        for default in defaults {
            if !removed.contains(&default) {
                bindings.push(default);
            } else if let Some(at) =
                added.iter().position(|new| new.control().is_pad() == default.control().is_pad())
            {
                bindings.push(added.remove(at));
            }
        }
        bindings.append(&mut added);
        bindings
    }

    /// Stores how `wanted` differs from `defaults`.
    pub(crate) fn record(
        &mut self,
        player: usize,
        action: &str,
        defaults: &[Binding],
        wanted: &[Binding],
    ) {
        if self.players.len() <= player {
            self.players.resize_with(player + 1, BTreeMap::new);
        }
        let mut edits = self.players[player].remove(action).unwrap_or_default();
        for (texts, these, not) in
            [(&mut edits.removed, defaults, wanted), (&mut edits.added, wanted, defaults)]
        {
            texts.retain(|text| text.parse::<Binding>().is_err());
            texts.extend(these.iter().filter(|b| !not.contains(b)).map(Binding::to_string));
        }
        if edits != Edits::default() {
            self.players[player].insert(action.to_owned(), edits);
        }
    }

    pub(crate) fn forget(&mut self, player: usize, action: &str) {
        if let Some(actions) = self.players.get_mut(player) {
            actions.remove(action);
        }
    }
}
