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

/// Whether any of a file's top-level keys is, or nearly is, one of the engine's sections.
pub(super) fn is_config(keys: &[&str]) -> Result<bool> {
    let config = known_sections()?;
    let mut names = keys.iter().map(|key| key.split('.').next().unwrap_or_default());
    Ok(names.any(|name| {
        let is_misspelt = name.len() > 4
            && nearest(name, config.sections().filter(|known| known.len() > 4)).is_some();
        is_misspelt || config.sections().any(|known| same_name(known, name))
    }))
}

pub(super) fn read(path: &Path) -> Result<Value> {
    let config = known_sections()?;
    let sections = config.explain(&console::read_file(path)?, &path.display().to_string())?;
    let names = sections.entries()?.iter().filter_map(|(name, _)| name.as_str());
    for name in names.filter(|name| config.sections().all(|known| known != *name)) {
        console::note(format_args!(
            "note: `{name}` is no section of the engine; the game has to read it"
        ));
    }
    Ok(sections.read()?)
}
