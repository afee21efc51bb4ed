//! `cargo engine`: a game developer's tool. Each command is a module with `command` and `run`.

mod check;
mod console;
mod editor;
mod i18n;
mod inspect;
mod map;
mod new;
mod package;
mod storage;

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use engine::core::Result;

type Run = fn(&ArgMatches) -> Result;

fn main() -> ExitCode {
    let commands: [(Command, Run); _] = [
        (new::command(), new::run),
        (check::command(), check::run),
        (package::command(), package::run),
        (inspect::command(), inspect::run),
        (map::command(), map::run),
        (storage::command(), storage::run),
        (i18n::command(), i18n::run),
    ];
    let tool = Command::new("cargo-engine")
        .bin_name("cargo engine")
        .about("Starts, checks and packages games, and looks into their files")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands.iter().map(|(command, _)| command.clone()));

    // Cargo passes the name of the subcommand on; a direct call has none.
    let arguments =
        std::env::args_os().enumerate().filter(|(index, word)| *index != 1 || word != "engine");
    let matches = match tool.try_get_matches_from(arguments.map(|(_, word)| word)) {
        Ok(matches) => matches,
        Err(error) => {
            // With nowhere to print, the exit status still tells.
            let _ = error.print();
            return if error.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    let mut chosen = commands
        .iter()
        .filter_map(|(command, run)| Some((run, matches.subcommand_matches(command.get_name())?)));
    match chosen.try_for_each(|(run, matches)| run(matches)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::note(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
