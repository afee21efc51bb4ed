//! The system that a package is for.

use std::process::Command;

use engine::core::{Error, Result, nearest};

use super::output;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum System {
    Windows,
    Linux,
    MacOs,
}

pub(super) struct Platform {
    pub(super) triple: String,
    pub(super) system: System,
    /// Whether it is not the system that builds.
    pub(super) is_foreign: bool,
}

impl Platform {
    pub(super) fn new(target: Option<&str>) -> Result<Self> {
        let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
        let ask = |what| output(Command::new(&rustc).args(["--print", what]));
        let host = ask("host-tuple")?;
        let configured = std::env::var("CARGO_BUILD_TARGET").ok();
        let triple = match target.or(configured.as_deref()).unwrap_or(host.trim()) {
            "windows" if cfg!(windows) => host.trim(),
            "windows" => "x86_64-pc-windows-gnu",
            triple => triple,
        };
        let known = ask("target-list")?;
        if !known.lines().any(|line| line == triple) {
            let near = nearest(triple, known.lines()).unwrap_or("x86_64-pc-windows-gnu");
            return Err(Error::msg(format!("Rust has no target `{triple}`; try `{near}`")));
        }
        let systems = [
            ("-windows-", System::Windows),
            ("-unknown-linux-", System::Linux),
            ("-darwin", System::MacOs),
        ];
        let Some(&(_, system)) = systems.iter().find(|(part, _)| triple.contains(part)) else {
            return Err(Error::msg(format!(
                "games run on Windows, Linux and macOS, not on {triple}"
            )));
        };
        Ok(Self { triple: triple.into(), system, is_foreign: triple != host.trim() })
    }

    pub(super) fn processor(&self) -> &str {
        self.triple.split('-').next().unwrap_or_default()
    }

    /// Such as `linux-x86_64`.
    pub(super) fn label(&self) -> String {
        let system = match self.system {
            System::Windows => "windows",
            System::Linux => "linux",
            System::MacOs => "macos",
        };
        format!("{system}-{}", self.processor())
    }

    pub(super) fn shared_library(&self, name: &str) -> String {
        match self.system {
            System::Windows => format!("{name}.dll"),
            System::Linux => format!("lib{name}.so"),
            System::MacOs => format!("lib{name}.dylib"),
        }
    }
}
