//! Draws a scene's world: sprites, text, tile maps, lights and particles, between ticks.
//!
//! [`ViewModule`] does it all, and reads only transforms and the visual components of
//! `engine-scene`. [`Particles`] and [`DrawMap`] also work by themselves:
//!
//! ```
//! use engine_resource::Handle;
//! use engine_scene::{Burst, ParticleEffect};
//! use engine_view::Particles;
//! use glam::vec2;
//!
//! let mut sparks = Particles::new(&ParticleEffect::default());
//! sparks.burst(&Burst::new(Handle::NONE, vec2(80.0, 45.0)).count(100));
//! sparks.update(1.0 / 60.0);
//! assert_eq!(sparks.len(), 100); // and in `draw`: sparks.draw(g)
//! ```

mod colliders;
mod curtain;
mod debug;
mod drift;
mod effects;
mod lighting;
mod module;
mod motion;
mod particles;
mod pass;
mod sprites;
pub mod tilemap;
mod words;

pub use module::{View, ViewConfig, ViewCx, ViewModule};
pub use particles::Particles;
pub use tilemap::{DrawMap, MapDraw, add_map_loader, load_map};

/// The names that game code uses.
pub mod prelude {
    pub use crate::{DrawMap, ViewCx};
}
