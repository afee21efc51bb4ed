//! The engine's own modules, in the order of their layers.

use std::any::TypeId;

use engine_core::{AnyModule, Config, Module, Runtime};

/// Adds one module for each subsystem, taking it from `given` where the game has its own, and then
/// the rest of `given`.
pub(crate) fn add(runtime: &mut Runtime, mut given: Vec<(TypeId, AnyModule)>) {
    macro_rules! stock {
        ($module:ty) => {
            runtime.add(take::<$module>(&mut given));
        };
    }
    stock!(engine_core::LogModule);
    stock!(engine_events::EventsModule);
    #[cfg(feature = "storage")]
    stock!(engine_storage::StorageModule);
    #[cfg(feature = "resource")]
    stock!(engine_resource::ResourceModule);
    #[cfg(feature = "steam-interface")]
    {
        // Before all that reads the data, and before the window, which the overlay hooks into.
        stock!(engine_steam::SteamModule);
        stock!(crate::steam_wiring::SteamWiring);
    }
    #[cfg(feature = "input")]
    stock!(engine_input::InputModule);
    #[cfg(feature = "ecs")]
    stock!(engine_ecs::EcsModule);
    #[cfg(feature = "sandbox")]
    stock!(engine_sandbox::SandboxModule);
    #[cfg(feature = "i18n")]
    stock!(engine_i18n::I18nModule);
    #[cfg(feature = "physics")]
    stock!(engine_physics::PhysicsModule);
    #[cfg(feature = "net")]
    stock!(engine_net::NetModule);
    #[cfg(feature = "scene")]
    stock!(engine_scene::SceneModule);
    #[cfg(feature = "window")]
    stock!(engine_platform::PlatformModule);
    #[cfg(feature = "audio")]
    stock!(engine_audio::AudioModule);
    #[cfg(feature = "render")]
    stock!(engine_render::RenderModule);
    #[cfg(all(feature = "render", feature = "i18n"))]
    stock!(language::TextLanguage);
    #[cfg(feature = "view")]
    stock!(engine_view::ViewModule);
    #[cfg(feature = "ui")]
    stock!(engine_ui::UiModule);
    #[cfg(feature = "devtools")]
    stock!(engine_devtools::DevtoolsModule);
    for (_, module) in given {
        runtime.add(module);
    }
}

fn take<M: Module + Default>(given: &mut Vec<(TypeId, AnyModule)>) -> AnyModule {
    let own = given.extract_if(.., |(type_id, _)| *type_id == TypeId::of::<M>()).next();
    own.map_or_else(|| M::default().into(), |(_, module)| module)
}

/// Lets one configuration file serve both a client and a server that lacks some subsystems.
pub(crate) fn ignore_absent(config: &mut Config) {
    let sections = [
        ("audio", cfg!(feature = "audio")),
        ("devtools", cfg!(feature = "devtools")),
        ("ecs", cfg!(feature = "ecs")),
        ("i18n", cfg!(feature = "i18n")),
        ("input", cfg!(feature = "input")),
        ("mods", cfg!(feature = "sandbox")),
        ("physics", cfg!(feature = "physics")),
        ("render", cfg!(feature = "render")),
        ("resource", cfg!(feature = "resource")),
        ("server", cfg!(feature = "replication")),
        ("steam", cfg!(feature = "steam-interface")),
        ("storage", cfg!(feature = "storage")),
        ("text", cfg!(feature = "render")),
        ("net", cfg!(feature = "net")),
        ("scene", cfg!(feature = "scene")),
        ("view", cfg!(feature = "view")),
        ("ui", cfg!(feature = "ui")),
        ("window", cfg!(feature = "window")),
    ];
    for (section, _) in sections.into_iter().filter(|(_, built)| !built) {
        config.ignore_section(section);
    }
}

#[cfg(all(feature = "render", feature = "i18n"))]
mod language {
    use crate::prelude::*;

    /// Tells the typesetter the player's language, by which it chooses fallback fonts.
    #[derive(Default)]
    pub(super) struct TextLanguage(Option<u64>);

    impl Module for TextLanguage {
        fn info(&self) -> ModuleInfo {
            ModuleInfo::subsystem("text language")
        }

        fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
            self.update(cx)
        }

        fn update(&mut self, cx: &mut Cx) -> Result {
            let (renderer, translations) = cx.services::<(&mut Renderer, &Translations)>()?;
            // Only on a change, so that a game can also choose for itself.
            if self.0.replace(translations.revision()) != Some(translations.revision()) {
                renderer.typesetter().set_language(translations.language().code());
            }
            Ok(())
        }
    }
}
