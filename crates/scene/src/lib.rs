//! Scenes, prefabs, and stock components and behaviours: headless and deterministic.
//!
//! A scene is a module registered by name, a file `scenes/NAME.yaml`, or both. The components here
//! only say how things look; `engine-view` draws them.
//!
//! ```
//! use engine_core::{Cx, Module, Result};
//! use engine_scene::prelude::*;
//!
//! #[derive(Default)]
//! struct Title;
//!
//! impl Module for Title {
//!     fn fixed_update(&mut self, cx: &mut Cx) -> Result {
//!         cx.switch_scene("level1") // data/scenes/level1.yaml
//!     }
//! }
//!
//! struct Game;
//!
//! impl Module for Game {
//!     fn load(&mut self, cx: &mut Cx) -> Result {
//!         cx.scenes_mut().register("title", Title::default).set_default("title");
//!         Ok(())
//!     }
//! }
//! ```

#![warn(clippy::disallowed_methods)]

mod behaviours;
mod context;
mod director;
mod error;
mod family;
mod file;
mod host;
mod label;
mod map;
mod module;
mod particles;
mod prefab;
mod reaction;
mod registry;
mod scenes;
mod transition;
mod visuals;

pub use behaviours::{
    Animator, Behaviour, Controls, Ease, Enemy, Menu, MenuItem, OnTouch, Phase, PlatformPlayer,
    Repeat, Route, Timer, TopDownPlayer, TrackingCamera, Tween,
};
pub use context::SceneCx;
pub use error::SceneError;
pub use family::{Frozen, Name, Parent, SceneWorld, Tags, Teleports};
#[doc(hidden)]
pub use file::Outline;
pub use file::{Lighting, Scenery, describe_file};
pub use label::{Label, List};
pub use map::Map;
pub use module::{CONFIRM, JUMP, PAUSE, SceneConfig, SceneModule};
pub use particles::{Burst, Emitter, ParticleArea, ParticleEffect, ParticleLook, Spread};
pub use prefab::Prefab;
pub use reaction::{Reaction, Signal};
pub use scenes::{Scene, SceneChange, SceneEntered, SceneLeft, SceneReloaded, Scenes};
pub use transition::{Transition, TransitionKind};
pub use visuals::{Backdrop, Light, OnScreen, Panel, Sprite, Text};

/// The names that most games need.
pub mod prelude {
    pub use crate::{
        Behaviour, Burst, Emitter, Frozen, Menu, ParticleEffect, SceneChange, SceneCx,
        SceneEntered, SceneWorld, Scenes, Signal, Sprite, Text, Transition,
    };
}
