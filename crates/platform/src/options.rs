//! The video options that a player can change.

use engine_core::glam::UVec2;
use serde::{Deserialize, Serialize};

pub(crate) const VERSION: u32 = 1;
const LARGEST_SIDE: u32 = 16384;
/// Below this, a menu could not be worked to raise the cap again.
const LOWEST_FRAME_CAP: u32 = 10;

/// How the window sits on its monitor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WindowMode {
    /// An ordinary window.
    #[default]
    Windowed,
    /// Covers the monitor, at the desktop's resolution.
    Borderless,
    /// Takes the monitor over, at a resolution of its own.
    Fullscreen,
}

/// A monitor that is connected.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Monitor {
    /// Its name, numbered if two have the same; what [`VideoOptions::with_monitor`] takes.
    pub name: String,
    /// The size of its desktop.
    pub size: UVec2,
    /// Pictures a second; 0 if unknown.
    pub refresh_rate: f32,
    /// Its full-screen resolutions, largest first.
    pub resolutions: Vec<UVec2>,
}

/// The player's video options. Values out of range are brought into it.
#[derive(Clone, Debug, PartialEq)]
pub struct VideoOptions {
    mode: WindowMode,
    monitor: Option<String>,
    size: UVec2,
    resolution: Option<UVec2>,
    vsync: bool,
    frame_cap: Option<u32>,
    ui_scale: f32,
}

impl Default for VideoOptions {
    fn default() -> Self {
        Self {
            mode: WindowMode::Windowed,
            monitor: None,
            size: UVec2::new(1280, 720),
            resolution: None,
            vsync: true,
            frame_cap: None,
            ui_scale: 1.0,
        }
    }
}

impl VideoOptions {
    /// Window, borderless or full screen.
    pub fn mode(&self) -> WindowMode {
        self.mode
    }

    /// The chosen monitor's name. Without one, or while it is unplugged, the primary one serves.
    pub fn monitor(&self) -> Option<&str> {
        self.monitor.as_deref()
    }

    /// The size of the ordinary window, in the desktop's units.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The resolution of [`WindowMode::Fullscreen`]; without one, the desktop's.
    pub fn resolution(&self) -> Option<UVec2> {
        self.resolution
    }

    /// Whether frames wait for the monitor.
    pub fn vsync(&self) -> bool {
        self.vsync
    }

    /// The most frames in a second, if limited.
    pub fn frame_cap(&self) -> Option<u32> {
        self.frame_cap
    }

    /// How much larger the interface is drawn, from 0.5 to 4.
    pub fn ui_scale(&self) -> f32 {
        self.ui_scale
    }

    /// The same in another mode.
    #[must_use]
    pub fn with_mode(self, mode: WindowMode) -> Self {
        Self { mode, ..self }
    }

    /// The same on another monitor.
    #[must_use]
    pub fn with_monitor(self, name: Option<&str>) -> Self {
        Self { monitor: name.filter(|name| !name.is_empty()).map(String::from), ..self }
    }

    /// The same with another window size, from 1 to 16,384 each way.
    #[must_use]
    pub fn with_size(self, size: UVec2) -> Self {
        Self { size: clamp_size(size), ..self }
    }

    /// The same with another full-screen resolution.
    #[must_use]
    pub fn with_resolution(self, resolution: Option<UVec2>) -> Self {
        Self {
            resolution: resolution.filter(|size| size.min_element() > 0).map(clamp_size),
            ..self
        }
    }

    /// The same with vsync on or off.
    #[must_use]
    pub fn with_vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// The same with another frame cap, of at least 10.
    #[must_use]
    pub fn with_frame_cap(self, cap: Option<u32>) -> Self {
        Self { frame_cap: cap.filter(|cap| *cap > 0).map(|cap| cap.max(LOWEST_FRAME_CAP)), ..self }
    }

    /// The same with another interface scale.
    #[must_use]
    pub fn with_ui_scale(self, scale: f32) -> Self {
        Self { ui_scale: if scale.is_nan() { 1.0 } else { scale.clamp(0.5, 4.0) }, ..self }
    }

    pub(crate) fn follow_window(&mut self, size: UVec2) {
        self.size = clamp_size(size);
    }

    /// Whether the window has to be placed anew to go from `self` to `other`.
    pub(crate) fn moves_window(&self, other: &Self) -> bool {
        (self.mode, &self.monitor, self.size, self.resolution)
            != (other.mode, &other.monitor, other.size, other.resolution)
    }
}

fn clamp_size(size: UVec2) -> UVec2 {
    size.clamp(UVec2::ONE, UVec2::splat(LARGEST_SIDE))
}

/// The options in which the player departs from the game's. An empty name or a zero means "none".
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedOptions {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mode: Option<WindowMode>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    monitor: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    size: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    resolution: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    vsync: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    frame_cap: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ui_scale: Option<f32>,
}

impl SavedOptions {
    pub(crate) fn between(game: &VideoOptions, player: &VideoOptions) -> Self {
        fn changed<T: PartialEq>(from: T, to: T) -> Option<T> {
            (from != to).then_some(to)
        }
        Self {
            version: VERSION,
            mode: changed(game.mode, player.mode),
            monitor: changed(game.monitor(), player.monitor())
                .map(|m| m.unwrap_or_default().into()),
            size: changed(game.size, player.size).map(Into::into),
            resolution: changed(game.resolution, player.resolution)
                .map(|r| r.unwrap_or_default().into()),
            vsync: changed(game.vsync, player.vsync),
            frame_cap: changed(game.frame_cap, player.frame_cap).map(Option::unwrap_or_default),
            ui_scale: changed(game.ui_scale, player.ui_scale),
        }
    }

    pub(crate) fn over(&self, game: &VideoOptions) -> VideoOptions {
        VideoOptions::default()
            .with_mode(self.mode.unwrap_or(game.mode))
            .with_monitor(self.monitor.as_deref().or(game.monitor()))
            .with_size(self.size.map_or(game.size, Into::into))
            .with_resolution(self.resolution.map(Into::into).or(game.resolution))
            .with_vsync(self.vsync.unwrap_or(game.vsync))
            .with_frame_cap(self.frame_cap.or(game.frame_cap))
            .with_ui_scale(self.ui_scale.unwrap_or(game.ui_scale))
    }
}
