//! The command line that every game has.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use engine_core::{Config, Error, Result};

/// A flag that is short for setting a configuration key.
pub(crate) struct Shorthand {
    pub(crate) name: &'static str,
    /// What `--help` calls its value; a switch has none, and sets `true`.
    pub(crate) value: Option<&'static str>,
    pub(crate) key: &'static str,
    pub(crate) help: &'static str,
}

struct Stock {
    flag: Shorthand,
    feature: &'static str,
    built: bool,
}

macro_rules! stock {
    ($name:literal $value:literal => $key:literal in $feature:literal, $help:literal) => {
        Stock {
            flag: Shorthand { name: $name, value: Some($value), key: $key, help: $help },
            feature: $feature,
            built: cfg!(feature = $feature),
        }
    };
}

const STOCK: [Stock; 5] = [
    stock!("input" "FILE" => "input.script" in "input", "Play a YAML script, on a simulated clock"),
    stock!("screenshot" "FILE" => "render.screenshot" in "render", "Save the last frame as a PNG"),
    stock!("data" "DIR" => "resource.dir" in "resource", "Where the game's data is"),
    stock!("storage" "DIR" => "storage.dir" in "storage", "Where saves and settings are"),
    stock!("connect-lobby" "ID" => "steam.connect_lobby" in "steam-interface", "Join a Steam lobby"),
];

/// What the name of a key that holds a secret contains.
const SECRETS: [&str; 3] = ["password", "secret", "token"];

pub(crate) struct Flags(ArgMatches);

impl Flags {
    /// None if the command line asked only for the help or the version, which is then printed.
    pub(crate) fn parse(
        name: &str,
        version: &str,
        own: &[Shorthand],
        arguments: Vec<OsString>,
    ) -> Result<Option<Self>> {
        let command = command(own).name(name.to_owned()).version(version.to_owned());
        // Steam's spelling, when a player accepts an invitation.
        let respell =
            |word: OsString| if word == "+connect_lobby" { "--connect-lobby".into() } else { word };
        match command.try_get_matches_from(arguments.into_iter().map(respell)) {
            Ok(matches) => Ok(Some(Self(matches))),
            Err(error) if error.use_stderr() => {
                Err(Error::msg(error.to_string().trim_start_matches("error: ").trim_end()))
            }
            Err(help) => Ok(help.print().map(|()| None)?),
        }
    }

    pub(crate) fn headless(&self) -> bool {
        self.0.get_flag("headless")
    }

    pub(crate) fn number(&self, name: &str) -> Option<u64> {
        self.0.get_one(name).copied()
    }

    pub(crate) fn path(&self, name: &str) -> Option<&PathBuf> {
        self.0.get_one(name)
    }

    /// The flags that a replay of this run needs as well, since a recording holds no configuration.
    /// They go into a report that gets passed around, so secrets are left out.
    pub(crate) fn for_replay(&self, own: &[Shorthand]) -> Vec<String> {
        let is_secret = |text: &str| SECRETS.iter().any(|word| text.to_lowercase().contains(word));
        let own = own.iter().filter(|flag| !is_secret(flag.key));
        let valued = own.map(|flag| (flag.name, flag.value.is_some()));
        let mut words = Vec::new();
        for (name, has_value) in valued.chain(["data", "config", "set"].map(|name| (name, true))) {
            for value in self.0.get_raw(name).into_iter().flatten() {
                let value = value.to_string_lossy();
                if !has_value {
                    words.push(format!("--{name}"));
                } else if !(name == "set" && is_secret(&value)) {
                    words.push(format!("--{name}={value}"));
                }
            }
        }
        words
    }

    pub(crate) fn storage(&self) -> Option<&Path> {
        self.0.get_one::<String>("storage").map(Path::new)
    }

    /// Puts `--set` and its shorthands into the configuration.
    pub(crate) fn apply(&self, own: &[Shorthand], config: &mut Config) -> Result {
        for pair in self.0.get_many::<String>("set").into_iter().flatten() {
            let (key, value) = pair.split_once('=').ok_or_else(|| {
                Error::msg(format!(
                    "--set {pair}: write KEY=VALUE, as in --set audio.enabled=false"
                ))
            })?;
            config.set(key.trim(), value);
        }
        for Stock { flag, feature, built } in &STOCK {
            if !built && self.0.contains_id(flag.name) {
                return Err(Error::msg(format!(
                    "--{} needs the engine's Cargo feature `{feature}`, which this build leaves out",
                    flag.name
                )));
            }
        }
        for flag in own.iter().chain(STOCK.iter().map(|stock| &stock.flag)) {
            if let Some(value) = self.0.get_one::<String>(flag.name) {
                config.set(flag.key, value);
            }
        }
        Ok(())
    }
}

fn command(own: &[Shorthand]) -> Command {
    let flag = |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help);
    let number = |name, help| flag(name, help).value_name("N").value_parser(value_parser!(u64));
    let file =
        |name, help| flag(name, help).value_name("FILE").value_parser(value_parser!(PathBuf));
    let shorthand = |short: &Shorthand| match short.value {
        Some(value) => flag(short.name, short.help).value_name(value),
        None => flag(short.name, short.help)
            .action(ArgAction::Set)
            .num_args(0)
            .default_missing_value("true"),
    };
    Command::new("game")
        .args_override_self(true)
        .args(own.iter().map(shorthand))
        .args([
            flag("headless", "No window and no sound; as fast as possible unless online")
                .action(ArgAction::SetTrue),
            number("ticks", "Stop after N fixed steps"),
            number("seed", "Seed the simulation"),
            file("record", "Record the run"),
            file("replay", "Replay a recording, and fail where it differs")
                .conflicts_with_all(["input", "seed"]),
            number("seek", "Start the replay at this tick").value_name("TICK").requires("replay"),
            file("report", "Write the run's figures as JSON"),
            file("config", "Read the configuration from this YAML file"),
            flag("set", "Set a configuration key")
                .value_name("KEY=VALUE")
                .action(ArgAction::Append),
        ])
        .args(STOCK.iter().map(|stock| shorthand(&stock.flag)))
}
