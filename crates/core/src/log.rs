//! The log: `tracing`'s events on standard error.

use serde::{Deserialize, Serialize};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::config::ConfigSection;
use crate::{Cx, Error, Module, ModuleInfo, Result};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LogConfig {
    enabled: bool,
    level: String,
}

impl Default for LogConfig {
    fn default() -> Self {
        Self { enabled: true, level: "info".into() }
    }
}

impl ConfigSection for LogConfig {
    const NAME: &'static str = "log";
}

/// Prints the log, unless the program has installed a `tracing` subscriber of its own.
#[derive(Default)]
#[non_exhaustive]
pub struct LogModule;

impl Module for LogModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("log")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let LogConfig { enabled, level } = cx.config()?;
        // A bare word that is no level would be taken for a crate, and silence everything else.
        let is_directive = |part: &str| part.contains('=') || part.parse::<LevelFilter>().is_ok();
        let filter = level.parse::<Targets>().ok().filter(|_| level.split(',').all(is_directive));
        let filter = filter.ok_or_else(|| {
            Error::msg(format!(
                "log.level: `{level}` is no level; use error, warn, info, debug or trace, or a \
                 list such as `warn,engine_audio=debug`"
            ))
        })?;
        if enabled {
            let output = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
            let output = output.without_time().with_target(false);
            // Fails only where there is a subscriber already, which then stays.
            let _ = tracing_subscriber::registry().with(output).with(filter).try_init();
        }
        Ok(())
    }
}
