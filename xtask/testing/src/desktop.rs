//! A private X server, its keyboard and mouse, and its screen.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::wait_for;
use crate::xvfb::Xvfb;

/// An Xvfb of 1280x720, which a game's default window fills exactly.
pub struct Desktop {
    server: Xvfb,
    screen: tempfile::TempDir,
}

impl Desktop {
    /// Starts the server; it ends when this is dropped.
    pub fn start() -> Self {
        Self::sized(1280, 720)
    }

    /// The same with another size of screen.
    pub fn sized(width: u32, height: u32) -> Self {
        let screen = tempfile::tempdir().unwrap();
        Self { server: Xvfb::start(width, height, Some(screen.path())).unwrap(), screen }
    }

    /// Makes a command open its windows here.
    pub fn host<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.server.name).env_remove("WAYLAND_DISPLAY")
    }

    /// Runs xdotool with these space-separated arguments, such as `keydown Up`.
    pub fn xdotool(&self, arguments: &str) {
        assert!(self.try_xdotool(arguments), "xdotool {arguments} failed");
    }

    fn try_xdotool(&self, arguments: &str) -> bool {
        let output = self.host(Command::new("xdotool").args(arguments.split(' '))).output();
        output.expect("xdotool is installed").status.success()
    }

    /// Waits for a window whose title matches, and gives it the keyboard.
    pub fn focus(&self, title: &str) {
        let search = format!("search --onlyvisible --name {title} windowfocus");
        wait_for(title, || self.try_xdotool(&search).then_some(()));
    }

    /// What is on the screen now.
    pub fn picture(&self) -> Picture {
        Picture::read(&self.screen_file())
    }

    /// Where another process finds the screen, for [`Picture::read`].
    pub fn screen_file(&self) -> PathBuf {
        self.screen.path().join("Xvfb_screen0")
    }
}

/// A screen's pixels.
pub struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// What a [`Desktop::screen_file`] shows now.
    pub fn read(file: &Path) -> Self {
        let file = std::fs::read(file).unwrap();
        // An XWD file: big-endian header fields, a colour map, and rows of BGRX.
        let field = |index: usize| u32::from_be_bytes(file.as_chunks::<4>().0[index]) as usize;
        let pixels = file[field(0) + field(19) * 12..].as_chunks::<4>().0;
        Self {
            width: field(12) / 4,
            pixels: pixels.iter().map(|&[b, g, r, _]| [r, g, b]).collect(),
        }
    }

    /// The colour at a place.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }

    /// Every place that has exactly this colour.
    pub fn find(&self, color: [u8; 3]) -> impl Iterator<Item = (usize, usize)> {
        let matching = self.pixels.iter().enumerate().filter(move |(_, pixel)| **pixel == color);
        matching.map(|(index, _)| (index % self.width, index / self.width))
    }
}
