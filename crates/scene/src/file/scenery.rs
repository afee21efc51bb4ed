//! What a scene's file says of its look as a whole.

use engine_core::Color;
use serde::{Deserialize, Serialize};

/// Darkens a scene but for its lights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Lighting {
    /// The light where no other reaches.
    pub ambient: Color,
    /// Whether solid tiles and static colliders cast shadows.
    pub shadows: bool,
    /// Layers above this one shine by themselves; 500 unless set.
    pub layer: i32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self { ambient: Color::hex(0x303048), shadows: false, layer: 500 }
    }
}

/// How a whole scene looks. It is not part of the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scenery {
    /// Fills the screen behind the scene. A translucent one dims the scenes below.
    pub background: Option<Color>,
    /// With none, all is fully lit.
    pub lighting: Option<Lighting>,
}
