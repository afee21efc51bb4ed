//! The repository's automation: `cargo xtask`.

mod api;
mod bench;
mod ci;
mod compat;
mod display;
mod gallery;
mod install;
mod layers;
mod play;
mod shell;
mod soak;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: cargo xtask COMMAND

  play [GAME] [-- FLAGS]       build and run a game (default: shooter)
  test                         run all that CI runs
  layers                       check that dependencies point down
  api                          check the rustdoc, and that no outside type is public
  compat [REV]                 check that nothing breaks REV (default: the last tag, else HEAD)
  bench [NAME] [--json FILE]   run the benchmarks whose names start with NAME;
        [--docs] [--from FILE] put the results, or those of a saved run, into the docs
  soak [NAME]                  run the long tests whose names start with NAME
  gallery [EXAMPLE...]         take the examples' pictures for the manual
  art [GAME]                   make the games' pictures and sounds from assets/";

fn main() -> ExitCode {
    if std::env::var_os(api::AS_RUSTDOC).is_some() {
        return api::rustdoc();
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result {
    match *arguments {
        ["play"] => play::run("shooter", &[]),
        ["play", "--", ref flags @ ..] => play::run("shooter", flags),
        ["play", game] => play::run(game, &[]),
        ["play", game, "--", ref flags @ ..] => play::run(game, flags),
        ["test"] => ci::run(),
        ["layers"] => layers::run(),
        ["api"] => api::run(),
        ["compat"] => compat::run(None),
        ["compat", revision] => compat::run(Some(revision)),
        ["bench", ref options @ ..] => bench::run(options),
        ["soak"] => soak::run(""),
        ["soak", name] => soak::run(name),
        ["gallery", ref names @ ..] => gallery::run(names),
        ["art", ref game @ ..] => shell::run(shell::cargo("run --package xtask-art").args(game)),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(format!("cannot make sense of `{}`\n\n{USAGE}", arguments.join(" ")).into()),
    }
}
