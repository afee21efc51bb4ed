//! An X server in memory. `xtask` compiles this file too, so it uses only the standard library.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// Ends when it is dropped.
pub(crate) struct Xvfb {
    server: Child,
    /// What `DISPLAY` must be.
    pub(crate) name: String,
}

impl Xvfb {
    /// Given a folder, it keeps its screen there, in the file `Xvfb_screen0`.
    pub(crate) fn start(width: u32, height: u32, folder: Option<&Path>) -> io::Result<Self> {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]);
        command.arg(format!("{width}x{height}x24"));
        if let Some(folder) = folder {
            command.arg("-fbdir").arg(folder);
        }
        let started = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let server =
            started.map_err(|error| io::Error::other(format!("cannot start Xvfb: {error}")))?;
        let mut xvfb = Self { server, name: String::new() };
        let output = xvfb.server.stdout.as_mut();
        let number = output.and_then(|output| BufReader::new(output).lines().next());
        xvfb.name = format!(":{}", number.ok_or_else(|| io::Error::other("Xvfb did not start"))??);
        Ok(xvfb)
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // Asked politely, it removes its socket.
        let asked = Command::new("sh").arg("-c").arg(format!("kill {}", self.server.id())).status();
        if !asked.is_ok_and(|status| status.success()) {
            let _ = self.server.kill();
        }
        let _ = self.server.wait();
    }
}
