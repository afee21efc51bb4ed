//! Reactions to touches and to time.

use engine_core::{Cx, Result};
use engine_ecs::{Entity, WorldCx};
use engine_physics::Contact;
use serde::{Deserialize, Serialize};

use super::Behaviour;
use crate::{Label, List, Reaction, SceneWorld, reaction::perform, transition::ticks};

/// Reacts when something begins to touch the entity's collider.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OnTouch {
    /// The names or tags of what counts; with none, everything does.
    pub by: List<Label>,
    /// Whether only the first touch counts. It is so for one that despawns.
    pub once: bool,
    /// What happens; `do` in a file.
    #[serde(rename = "do")]
    pub reactions: List<Reaction>,
    spent: bool,
}

impl Behaviour for OnTouch {
    fn touched(&mut self, me: Entity, other: Entity, _: &Contact, cx: &mut Cx) -> Result {
        let counts =
            self.by.is_empty() || self.by.iter().any(|it| cx.world().answers_to(other, it));
        if self.spent || !counts {
            return Ok(());
        }
        self.spent = self.once || self.reactions.contains(&Reaction::Despawn);
        perform(&self.reactions, cx, me, other)
    }
}

/// Reacts after a time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Timer {
    /// The time, which is rounded to whole ticks.
    pub seconds: f32,
    /// Whether it then starts again.
    pub repeat: bool,
    /// What happens; `do` in a file.
    #[serde(rename = "do")]
    pub reactions: List<Reaction>,
    elapsed: u32,
}

impl Timer {
    /// Fires once.
    pub fn new(seconds: f32, reactions: impl Into<List<Reaction>>) -> Self {
        Self { seconds, repeat: false, reactions: reactions.into(), elapsed: 0 }
    }

    /// Starts it again.
    pub fn restart(&mut self) {
        self.elapsed = 0;
    }

    /// Whether it has fired and does not repeat.
    pub fn is_finished(&self) -> bool {
        self.elapsed >= ticks(self.seconds).max(1)
    }
}

impl Behaviour for Timer {
    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        if self.is_finished() {
            return Ok(());
        }
        self.elapsed += 1;
        if !self.is_finished() {
            return Ok(());
        }
        if self.repeat {
            self.restart();
        }
        perform(&self.reactions, cx, me, Entity::NONE)
    }
}
