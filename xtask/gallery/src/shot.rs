//! Running one example for its picture.

use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use engine_core::glam::{uvec2, vec2};
use engine_core::{Color, Error, Result};
use engine_render::Renderer;
use engine_render::prelude::*;
use engine_sprite::Image;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Shot {
    ticks: Option<u32>,
    /// The `events` of an input script.
    events: Option<String>,
    flags: String,
    /// The part to keep: its left, top and width, as fractions of the whole.
    pub(crate) crop: Option<[f32; 3]>,
    /// Another copy hosts on loopback, and the picture is the guest's.
    online: bool,
    /// It has no window: the picture is what this many runs print.
    prints: Option<u32>,
}

impl Shot {
    pub(crate) fn take(&self, program: &Path) -> Result<Image> {
        let scratch = tempfile::tempdir()?;
        let example = |saves: &str| {
            let mut command = Command::new(program);
            command.current_dir(&scratch).env("LANGUAGE", "en");
            command.args(["--headless", "--seed", "1", "--storage", saves]);
            command
        };
        if let Some(runs) = self.prints {
            let name = program.file_name().unwrap_or_default().display();
            let run = |_| Ok(format!("$ {name}\n{}", output(&mut example("saves"))?));
            return terminal(&(0..runs).map(run).collect::<Result<String>>()?);
        }

        let mut command = example("saves");
        command.args(["--screenshot", "shot.png", "--ticks"]);
        command.arg(self.ticks.unwrap_or(120).to_string()).args(self.flags.split_whitespace());
        if let Some(events) = &self.events {
            std::fs::write(scratch.path().join("script.yaml"), format!("events:\n{events}"))?;
            command.args(["--input", "script.yaml"]);
        }
        let host = self.online.then(|| Host::start(example("host"))).transpose()?;
        if let Some(host) = &host {
            command.args(["--connect", &host.address]);
        }
        output(&mut command)?;
        Ok(Image::open(scratch.path().join("shot.png"))?)
    }
}

/// It ends when this is dropped.
struct Host {
    process: Child,
    address: String,
}

impl Host {
    fn start(mut command: Command) -> Result<Self> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?.to_string();
        let host = Self { process: command.args(["--listen", &address]).spawn()?, address };
        let listens = (0..300).any(|_| {
            std::thread::sleep(Duration::from_millis(100));
            TcpStream::connect(&host.address).is_ok()
        });
        listens.then_some(host).ok_or_else(|| Error::msg("the host does not listen"))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(Error::msg(String::from_utf8_lossy(&output.stderr).into_owned()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn terminal(text: &str) -> Result<Image> {
    let mut g = Renderer::software(uvec2(640, 360));
    g.begin_frame();
    g.clear(Color::hex(0x14161f));
    for (row, line) in text.lines().enumerate() {
        let color = if line.starts_with('$') { Color::GOLD } else { Color::WHITE };
        g.text(line, vec2(16.0, 12.0 + row as f32 * 30.0)).size(22.0).color(color);
    }
    g.end_frame()?;
    Ok(g.screenshot()?)
}
