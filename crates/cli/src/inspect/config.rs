//! Configuration files, read by the subsystems' own types.

use std::path::Path;

use engine::{
    App,
    core::{
        Config, Module, Result,
        codec::{Node, same_name},
        nearest,
    },
    i18n::I18nCx,
    input::InputCx,
};
use serde_json::Value;

use crate::console;

/// What every game has before its own code has run.
pub(crate) struct Stock {
    config: Config,
    pub(crate) actions: Vec<String>,
    /// The keys of the built-in texts.
    pub(crate) texts: Vec<String>,
}

impl Stock {
    /// Each subsystem makes itself known as it starts, so this starts an empty game, headless.
    pub(crate) fn read() -> Result<Self> {
        struct NoGame;
        impl Module for NoGame {}

        let app = App::new("cargo engine").set("resource.enabled", false).set("log.enabled", false);
        let mut game = app.set("scene.actions", true).harness(NoGame)?;
        let config = game.cx().launch().config().clone();
        let actions = game.cx().input().actions().map(|it| it.action().name().to_owned()).collect();
        let texts = game.cx().i18n().keys().map(String::from).collect();
        game.shutdown()?;
        Ok(Self { config, actions, texts })
    }

    /// Whether a top-level key is, or nearly is, one of the engine's sections. Short names are all
    /// near one another, so those have to match.
    pub(super) fn is_section(&self, key: &str) -> bool {
        let name = key.split('.').next().unwrap_or_default();
        let long_names = self.config.sections().filter(|known| known.len() > 4);
        self.config.sections().any(|known| same_name(known, name))
            || (name.len() > 3 && nearest(name, long_names).is_some())
    }

    /// A file's sections as they are understood. `is_the_games` spares one that looks like a slip.
    pub(crate) fn explain(
        &self,
        bytes: &[u8],
        file: &str,
        is_the_games: impl Fn(&str) -> bool,
    ) -> Result<Node> {
        let mut config = self.config.clone();
        for (key, content) in Node::parse(bytes, file)?.entries()? {
            let key = key.as_str().unwrap_or_default();
            let name = key.split('.').next().unwrap_or_default();
            let has_keys = content.as_map().is_some() || name != key;
            if has_keys && (!self.is_section(name) || is_the_games(name)) {
                config.ignore_section(name);
            }
        }
        Ok(config.explain(bytes, file)?)
    }
}

pub(super) fn read(path: &Path) -> Result<Value> {
    let stock = Stock::read()?;
    let sections =
        stock.explain(&console::read_file(path)?, &path.display().to_string(), |_| false)?;
    let names = sections.entries()?.iter().filter_map(|(name, _)| name.as_str());
    for name in names.filter(|name| stock.config.sections().all(|known| known != *name)) {
        console::note(format_args!(
            "note: `{name}` is no section of the engine; the game has to read it"
        ));
    }
    Ok(sections.read()?)
}
