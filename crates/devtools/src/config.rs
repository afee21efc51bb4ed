//! The configuration, and the module that reads it.

use engine_core::{ConfigSection, Cx, Error, Module, ModuleInfo, Result};
use engine_ecs::World;
use engine_input::{Binding, Control, Input, Key};
use serde::{Deserialize, Serialize};

use crate::overlay::Overlay;
use crate::pages::Page;

#[derive(Serialize, Deserialize)]
pub(crate) struct DevtoolsConfig {
    /// Unless given: on in the game's Cargo project and in a replay, and off in a shipped game.
    enabled: Option<bool>,
    pub(crate) key: Binding,
    pub(crate) scale: f32,
    pub(crate) open: bool,
    pub(crate) page: Page,
    /// The index of the entity that is selected at first.
    pub(crate) entity: Option<u32>,
}

impl Default for DevtoolsConfig {
    fn default() -> Self {
        let (key, page) = (Key::F3.into(), Page::Frame);
        Self { enabled: None, key, scale: 1.0, open: false, page, entity: None }
    }
}

impl ConfigSection for DevtoolsConfig {
    const NAME: &'static str = "devtools";
}

impl DevtoolsConfig {
    pub(crate) fn check(&self) -> Result {
        let Self { key, scale, .. } = self;
        if !matches!(key.control(), Control::Key(_)) {
            return Err(Error::msg(format!("devtools.key is {key}; name a key, such as F3")));
        }
        if !(0.5..=4.0).contains(scale) {
            return Err(Error::msg(format!(
                "devtools.scale is {scale}, but must be from 0.5 to 4"
            )));
        }
        Ok(())
    }
}

/// Adds the overlay, if `devtools.enabled` allows it. Add it after the input and the world; it uses
/// the renderer, the window and audio where they exist.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct DevtoolsModule;

impl Module for DevtoolsModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("devtools").presentation()
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: DevtoolsConfig = cx.config()?;
        config.check()?;
        let launch = cx.launch();
        if config.enabled.unwrap_or(launch.project_dir().is_some() || launch.is_replay()) {
            cx.service::<Input>()?;
            cx.service::<World>()?;
            cx.add_child(Overlay::new(&config));
        }
        Ok(())
    }
}
