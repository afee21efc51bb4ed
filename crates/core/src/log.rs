//! The log: `tracing`'s events on standard error, and the latest of them in memory.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::config::ConfigSection;
use crate::{Cx, Error, Module, ModuleInfo, Result, Setup};

const KEPT_BYTES: usize = 64 * 1024;

/// Shared by the whole process, as `tracing`'s subscriber is.
static KEPT: Mutex<Kept> = Mutex::new(Kept { bytes: VecDeque::new(), total: 0 });

struct Kept {
    bytes: VecDeque<u8>,
    /// How many were ever logged.
    total: u64,
}

fn kept() -> MutexGuard<'static, Kept> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Output;

impl Write for Output {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut kept = kept();
        let tail = &line[line.len().saturating_sub(KEPT_BYTES)..];
        let excess = (kept.bytes.len() + tail.len()).saturating_sub(KEPT_BYTES);
        kept.bytes.drain(..excess);
        kept.bytes.extend(tail);
        kept.total += line.len() as u64;
        drop(kept);
        io::stderr().write_all(line).map(|()| line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

/// Reads the last 64 KiB of what [`LogModule`] printed in this process.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct LogTail {
    read: u64,
}

impl LogTail {
    /// The lines that this reader has not had yet. With none, it does not allocate.
    pub fn read(&mut self) -> String {
        let kept = kept();
        let unread = kept.total - std::mem::replace(&mut self.read, kept.total);
        let start = match (kept.bytes.len() as u64).checked_sub(unread) {
            Some(start) => start as usize,
            // The oldest line has lost its beginning.
            None => kept.bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1),
        };
        let bytes: Vec<u8> = kept.bytes.range(start..).copied().collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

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

impl LogConfig {
    fn filter(&self) -> Result<Targets> {
        let level = &self.level;
        // A bare word that is no level would be taken for a crate, and silence everything else.
        let is_directive = |part: &str| part.contains('=') || part.parse::<LevelFilter>().is_ok();
        let filter = level.parse::<Targets>().ok().filter(|_| level.split(',').all(is_directive));
        let filter = filter.ok_or_else(|| {
            Error::msg(format!(
                "log.level: `{level}` is no level; use error, warn, info, debug or trace, or a \
                 list such as `warn,engine_audio=debug`"
            ))
        })?;
        Ok(if self.enabled { filter } else { Targets::new() })
    }
}

/// Prints the log, unless the program has installed a `tracing` subscriber of its own.
#[derive(Default)]
pub struct LogModule {
    /// Present if the process's subscriber is this module's.
    set_filter: Option<Box<dyn Fn(Targets) -> Result>>,
}

crate::opaque_debug!(LogModule);

impl Module for LogModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("log").presentation()
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: LogConfig = cx.config()?;
        let (filter, handle) = tracing_subscriber::reload::Layer::new(config.filter()?);
        let output = tracing_subscriber::fmt::layer().with_writer(|| Output);
        let output = output.without_time().with_target(false);
        // Fails only where there is a subscriber already, which then stays.
        if config.enabled
            && tracing_subscriber::registry().with(output).with(filter).try_init().is_ok()
        {
            kept().bytes.reserve(KEPT_BYTES);
            self.set_filter = Some(Box::new(move |filter| Ok(handle.reload(filter)?)));
        }
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        if self.set_filter.is_some() {
            cx.on_config(|log, _, config: LogConfig| {
                log.set_filter.iter().try_for_each(|set| set(config.filter()?))
            });
        }
        Ok(())
    }
}
