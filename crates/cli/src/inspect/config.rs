//! Configuration files, read by the subsystems' own types.

use std::path::Path;

use engine::{
    App,
    core::{Config, Module, Result, codec::same_name, nearest},
};
use serde_json::Value;

use crate::console;

/// Each subsystem makes its section known as it starts, so this starts an empty game, headless.
fn known_sections() -> Result<Config> {
    struct NoGame;
    impl Module for NoGame {}

    let app = App::new("cargo engine").set("resource.enabled", false).set("log.enabled", false);
    let mut game = app.harness(NoGame)?;
    let config = game.cx().launch().config().clone();
    game.shutdown()?;
    Ok(config)
}

/// Whether a top-level key is, or nearly is, one of the engine's sections. Short names are all near
/// one another, so those have to match.
fn is_the_engines(key: &str, config: &Config) -> bool {
    let name = key.split('.').next().unwrap_or_default();
    let long_names = config.sections().filter(|known| known.len() > 4);
    config.sections().any(|known| same_name(known, name))
        || (name.len() > 3 && nearest(name, long_names).is_some())
}

pub(super) fn is_config(keys: &[&str]) -> Result<bool> {
    let config = known_sections()?;
    Ok(keys.iter().any(|key| is_the_engines(key, &config)))
}

pub(super) fn read(path: &Path) -> Result<Value> {
    let mut config = known_sections()?;
    for (key, content) in super::parse(path)?.entries()? {
        if let Some(name) =
            key.as_str().filter(|name| content.as_map().is_some() && !is_the_engines(name, &config))
        {
            config.ignore_section(name);
        }
    }
    let sections = config.explain(&console::read_file(path)?, &path.display().to_string())?;
    let names = sections.entries()?.iter().filter_map(|(name, _)| name.as_str());
    for name in names.filter(|name| config.sections().all(|known| known != *name)) {
        console::note(format_args!(
            "note: `{name}` is no section of the engine; the game has to read it"
        ));
    }
    Ok(sections.read()?)
}
