//! Finding a display, or making one.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::Result;

pub(crate) fn exists() -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// An X server in memory, which ends when this is dropped.
pub(crate) struct Xvfb {
    server: Child,
    pub(crate) name: String,
}

impl Xvfb {
    pub(crate) fn start() -> Result<Self> {
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1920x1080x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut xvfb = Self { server, name: ":".into() };
        let output = xvfb.server.stdout.take().ok_or("Xvfb has no output")?;
        if BufReader::new(output).read_line(&mut xvfb.name)? == 0 {
            return Err("Xvfb did not start".into());
        }
        xvfb.name.truncate(xvfb.name.trim_end().len());
        Ok(xvfb)
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
