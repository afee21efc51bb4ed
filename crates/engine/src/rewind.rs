//! Going back in a replay, by starting the program afresh. That resets every module and every
//! static with no help from the game.

use std::path::Path;
use std::process::Command;

use engine_core::{Config, Error, Result, Rewind};

/// Holds the tick, and then a line of `KEY=VALUE` for each key. A variable reaches even a game that
/// chooses its own flags.
const VARIABLE: &str = "ENGINE_REWIND";

/// If this process is the fresh start, sets the keys that it was left and gives the tick.
pub(crate) fn resume(config: &mut Config) -> Option<u64> {
    let note = std::env::var(VARIABLE).ok()?;
    let mut lines = note.lines();
    let tick = lines.next()?.parse().ok()?;
    lines.filter_map(|line| line.split_once('=')).for_each(|(key, value)| config.set(key, value));
    Some(tick)
}

/// Returns only if the program cannot be started.
pub(crate) fn restart(program: &Path, rewind: &Rewind) -> Result {
    let keys = rewind.config().map(|(key, value)| format!("\n{key}={}", value.replace('\n', " ")));
    let mut command = Command::new(program);
    command.args(std::env::args_os().skip(1));
    command.env(VARIABLE, format!("{}{}", rewind.tick(), keys.collect::<String>()));
    let error = Error::from(replace_process(&mut command));
    Err(error.context(format!("cannot start {} again, to go back", program.display())))
}

#[cfg(unix)]
fn replace_process(command: &mut Command) -> std::io::Error {
    std::os::unix::process::CommandExt::exec(command)
}

#[cfg(not(unix))]
fn replace_process(command: &mut Command) -> std::io::Error {
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}
