//! How one scene gives way to another.

use engine_core::{Color, Time};
use serde::{Deserialize, Serialize};

/// The shape of the curtain between two scenes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TransitionKind {
    /// None: the change is made in the same tick.
    Cut,
    /// The whole screen darkens.
    #[default]
    Fade,
    /// It closes from the left.
    Wipe,
    /// A circle closes on the centre.
    Iris,
}

/// A curtain that closes over the old scene, which stands still, and opens on the new one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Transition {
    /// Its shape.
    pub kind: TransitionKind,
    /// How long it takes to close, and again to open.
    pub seconds: f32,
    /// Its colour.
    pub color: Color,
}

impl Transition {
    /// No curtain.
    pub const CUT: Self = Self::new(TransitionKind::Cut, 0.0);

    /// A black curtain.
    pub const fn new(kind: TransitionKind, seconds: f32) -> Self {
        Self { kind, seconds, color: Color::BLACK }
    }

    /// Through black.
    pub const fn fade(seconds: f32) -> Self {
        Self::new(TransitionKind::Fade, seconds)
    }

    pub(crate) fn ticks(self) -> u32 {
        if self.kind == TransitionKind::Cut { 0 } else { ticks(self.seconds) }
    }
}

impl Default for Transition {
    fn default() -> Self {
        Self::fade(0.25)
    }
}

/// The nearest whole number of ticks.
pub(crate) fn ticks(seconds: f32) -> u32 {
    (seconds * Time::RATE as f32).round() as u32
}
