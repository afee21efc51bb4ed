//! Joins Steam to the subsystems beside and above it.

use crate::prelude::*;

/// Loads right after Steam, and so before the subsystems that it has something for.
#[derive(Default)]
pub(crate) struct SteamWiring;

impl Module for SteamWiring {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("steam wiring")
    }

    #[cfg(any(feature = "i18n", feature = "sandbox"))]
    fn load(&mut self, cx: &mut Cx) -> Result {
        #[cfg(feature = "sandbox")]
        {
            let items = cx.steam().mounted_items().iter();
            let mods =
                engine_sandbox::ModLocations::new(items.filter_map(|it| it.dir()).map(Into::into));
            cx.provide(mods)?;
        }
        #[cfg(feature = "i18n")]
        if let Some(language) = cx.steam().language().map(engine_i18n::SuggestedLanguage::new) {
            cx.provide(language)?;
        }
        Ok(())
    }

    #[cfg(feature = "ui")]
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        if cx.config::<engine_steam::SteamConfig>()?.pause_on_overlay {
            cx.on(|_, cx, event: &SteamEvent| {
                if *event == SteamEvent::OverlayShown {
                    cx.fire(PauseRequest::default());
                }
                Ok(())
            });
        }
        Ok(())
    }

    #[cfg(feature = "window")]
    fn update(&mut self, cx: &mut Cx) -> Result {
        if cx.steam().overlay_needs_frames() {
            cx.window().request_redraw();
        }
        Ok(())
    }
}
