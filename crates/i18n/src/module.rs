//! Translations in the game loop.

use engine_core::{ConfigSection, Cx, Module, ModuleInfo, Result, Service};
use engine_events::Events;
use engine_resource::{Asset, Assets, Handle, Source};
use serde::{Deserialize, Serialize};

use crate::{Direction, Language, Message, TextKey, Translations, files};

const DEFAULT_PATH: &str = "i18n/i18n.yaml";
const SETTINGS_PATH: &[&str] = &["gameEngine", "languageOptions"];

#[derive(Serialize, Deserialize)]
struct I18nConfig {
    /// Off, nothing is loaded or saved, and messages show their default or their key.
    enabled: bool,
    path: String,
    load_on_start: bool,
    /// For this run only, over the player's choice and the system's language.
    language: Option<String>,
    default_language: Option<String>,
}

impl Default for I18nConfig {
    fn default() -> Self {
        Self {
            enabled: true,
            path: DEFAULT_PATH.into(),
            load_on_start: true,
            language: None,
            default_language: None,
        }
    }
}

impl ConfigSection for I18nConfig {
    const NAME: &'static str = "i18n";
}

const OPTIONS_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct LanguageOptions {
    #[serde(default)]
    version: u32,
    language: String,
}

/// Fired at the start of the frame after a switch, outside the simulation.
#[derive(Clone, Debug)]
pub struct LanguageChanged(Language);

impl LanguageChanged {
    /// The code of the new language.
    pub fn code(&self) -> &str {
        self.0.code()
    }

    /// The way in which its lines run.
    pub fn direction(&self) -> Direction {
        self.0.direction()
    }
}

impl Service for Translations {}

/// The language that a store or a launcher has for the player. Provided before [`I18nModule`]
/// loads, it comes after the player's own choice, and before the system's languages.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct SuggestedLanguage(String);

impl SuggestedLanguage {
    /// From a code such as `pt-BR`.
    pub fn new(code: &str) -> Self {
        Self(code.to_owned())
    }
}

impl Service for SuggestedLanguage {}

/// A translation file as an asset, only so that hot reload watches it.
struct Watched;

impl Asset for Watched {
    fn load(file: &mut Source) -> Result<Self> {
        file.bytes()?;
        Ok(Self)
    }
}

/// Loads the game's translations, provides [`Translations`], and remembers the player's language.
#[derive(Default)]
pub struct I18nModule {
    enabled: bool,
    path: String,
    announced: String,
    watched: Vec<Handle<Watched>>,
    watched_revision: u64,
    mount_revision: u64,
}

engine_core::opaque_debug!(I18nModule);

impl I18nModule {
    fn read_files(&mut self, cx: &mut Cx, translations: &mut Translations) -> Result {
        let is_developing = cx.launch().project_dir().is_some() && !cx.launch().waits_for_work();
        let is_optional = self.path == DEFAULT_PATH;
        if is_optional && cx.try_service::<Assets>().is_none() {
            return Ok(());
        }
        let assets = cx.service_mut::<Assets>()?;
        let paths = files::in_resources(assets.resources(), &self.path)?;
        if !(is_optional && paths.is_empty()) {
            translations.load(assets.resources(), &self.path)?;
        }
        self.follow_mounts(assets, translations);
        for path in paths.iter().filter(|_| is_developing) {
            self.watched.push(assets.load_now(path.as_str())?);
        }
        self.watched_revision = self.newest_revision(assets);
        Ok(())
    }

    /// A mod's bad file must not stop the game.
    fn follow_mounts(&mut self, assets: &Assets, translations: &mut Translations) {
        self.mount_revision = assets.mount_revision();
        let read = |mount| {
            let read = files::read_mounted(mount, &self.path);
            read.inspect_err(|error| tracing::warn!("leaving translations out: {error}")).ok()
        };
        translations.set_mounted(assets.mounts().filter_map(read).flatten().collect());
    }

    fn newest_revision(&self, assets: &Assets) -> u64 {
        self.watched
            .iter()
            .filter_map(|file| assets.slot(*file))
            .map(|slot| slot.revision)
            .max()
            .unwrap_or(0)
    }

    fn reload_changed_files(&mut self, cx: &mut Cx) -> Result {
        let (assets, translations) = cx.services::<(&Assets, &mut Translations)>()?;
        let revision = self.newest_revision(assets);
        if std::mem::replace(&mut self.watched_revision, revision) != revision {
            if let Err(error) = translations.load(assets.resources(), &self.path) {
                tracing::warn!("keeping the old translations: {error}");
            }
            self.follow_mounts(assets, translations);
        }
        Ok(())
    }

    fn save_choice(&self, cx: &mut Cx) -> Result {
        match cx.i18n_mut().unsaved_choice.take().filter(|_| self.enabled) {
            Some(language) => {
                let options = LanguageOptions { version: OPTIONS_VERSION, language };
                cx.settings_mut().set(SETTINGS_PATH, &options)
            }
            None => Ok(()),
        }
    }
}

impl Module for I18nModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("i18n")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: I18nConfig = cx.config()?;
        (self.enabled, self.path) = (config.enabled, config.path);
        let mut translations = Translations::new();
        if !self.enabled {
            self.announced = translations.language().code().to_owned();
            return cx.provide(translations);
        }
        if config.load_on_start {
            self.read_files(cx, &mut translations)?;
        }
        if translations.languages().len() > 0 {
            for (key, code) in
                [("language", &config.language), ("default_language", &config.default_language)]
            {
                let known = code.as_ref().map_or(Ok(()), |code| translations.require(code));
                known.map_err(|error| engine_core::Error::msg(format!("i18n.{key}: {error}")))?;
            }
        }
        if let Some(code) = &config.default_language {
            translations.set_default_language(code);
        }
        let saved = cx.settings_mut().get_versioned(SETTINGS_PATH, OPTIONS_VERSION);
        let saved = saved.map(|saved: LanguageOptions| saved.language);
        let suggested = cx.try_service::<SuggestedLanguage>().map(|language| language.0.clone());
        let chosen = [config.language, saved, suggested].into_iter().flatten();
        translations.prefer(chosen.chain(Translations::system_languages()));
        self.announced = translations.language().code().to_owned();
        cx.provide(translations)
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        if !self.watched.is_empty() {
            self.reload_changed_files(cx)?;
        }
        let mount_revision = cx.try_service().map_or(0, Assets::mount_revision);
        if self.enabled && mount_revision != self.mount_revision {
            let (assets, translations) = cx.services::<(&Assets, &mut Translations)>()?;
            self.follow_mounts(assets, translations);
        }
        self.save_choice(cx)?;
        let language = cx.i18n().language();
        if language.code() != self.announced {
            let event = LanguageChanged(language.clone());
            event.code().clone_into(&mut self.announced);
            if let Some(events) = cx.try_service_mut::<Events>() {
                events.fire(event);
            }
        }
        Ok(())
    }

    fn unload(&mut self, cx: &mut Cx) -> Result {
        self.save_choice(cx)
    }
}

/// Translations on the context. Needs the [`I18nModule`].
pub trait I18nCx: sealed::Sealed {
    /// The text of a key in the player's language: `cx.tr("score").arg(points)`.
    fn tr<'a>(&'a self, key: impl Into<TextKey<'a>>) -> Message<'a>;

    /// The translations.
    fn i18n(&self) -> &Translations;

    /// The same, to switch the language or to load more.
    fn i18n_mut(&mut self) -> &mut Translations;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for engine_core::Cx {}
}

impl I18nCx for Cx {
    fn tr<'a>(&'a self, key: impl Into<TextKey<'a>>) -> Message<'a> {
        self.i18n().text(key)
    }

    fn i18n(&self) -> &Translations {
        self.stock()
    }

    fn i18n_mut(&mut self) -> &mut Translations {
        self.stock_mut()
    }
}
