//! Puts the window into the loop.

use std::time::Duration;

use engine_core::{ConfigSection, Cx, Module, ModuleInfo, Owner, Result, Service, Setup};
use engine_input::Input;
use serde::{Deserialize, Serialize};

use crate::options::{SavedOptions, VERSION};
use crate::{EventSource, VideoOptions, Window, WindowMode};

const SETTINGS_PATH: &[&str] = &["gameEngine", "videoOptions"];

#[derive(Serialize, Deserialize)]
struct WindowConfig {
    enabled: bool,
    title: Option<String>,
    mode: WindowMode,
    monitor: Option<String>,
    size: [u32; 2],
    resolution: Option<[u32; 2]>,
    vsync: bool,
    ui_scale: f32,
    resizable: bool,
    alt_enter: bool,
    remember: bool,
    redraw_on_change: bool,
    idle_ms: u32,
}

impl Default for WindowConfig {
    fn default() -> Self {
        let options = VideoOptions::default();
        Self {
            enabled: true,
            title: None,
            mode: options.mode(),
            monitor: None,
            size: options.size().into(),
            resolution: None,
            vsync: options.vsync(),
            ui_scale: options.ui_scale(),
            resizable: true,
            alt_enter: true,
            remember: true,
            redraw_on_change: false,
            idle_ms: 250,
        }
    }
}

impl ConfigSection for WindowConfig {
    const NAME: &'static str = "window";
}

/// Provides the [`Window`], feeds its events to [`Input`], and keeps the video options in the
/// settings. Add it after `InputModule`.
#[derive(Default)]
pub struct PlatformModule {
    source: Option<Box<dyn EventSource>>,
    remembers: bool,
    /// The options as they were last saved or read.
    saved: VideoOptions,
    /// The cap that this module gave the loop; any other is the game's own, and stands.
    cap_given: Option<u32>,
    game_cap: Option<u32>,
}

engine_core::opaque_debug!(PlatformModule);

impl PlatformModule {
    /// Takes events from `source`, headless or not, and opens no window.
    pub fn with_source(source: impl EventSource) -> Self {
        Self { source: Some(Box::new(source)), ..Self::default() }
    }

    fn save(&mut self, cx: &mut Cx) -> Result {
        let window = cx.window();
        if self.remembers && self.saved != *window.confirmed_options() {
            self.saved = window.confirmed_options().clone();
            let changes = SavedOptions::between(window.default_options(), &self.saved);
            cx.settings_mut().set(SETTINGS_PATH, &changes)?;
        }
        Ok(())
    }

    fn pace(&mut self, cx: &mut Cx) {
        if cx.time().frame_cap() != self.cap_given {
            self.game_cap = cx.time().frame_cap();
        }
        self.cap_given = cx.window().frame_limit().into_iter().chain(self.game_cap).min();
        cx.time_mut().set_frame_cap(self.cap_given);
    }
}

impl Module for PlatformModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("platform").presentation()
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.service::<Input>()?;
        let config: WindowConfig = cx.config()?;
        let defaults = VideoOptions::default()
            .with_mode(config.mode)
            .with_monitor(config.monitor.as_deref())
            .with_size(config.size.into())
            .with_resolution(config.resolution.map(Into::into))
            .with_vsync(config.vsync)
            .with_ui_scale(config.ui_scale);
        self.remembers = config.remember;
        let saved: Option<SavedOptions> = config
            .remember
            .then(|| cx.settings_mut().get_versioned(SETTINGS_PATH, VERSION))
            .flatten();
        self.saved = saved.map_or_else(|| defaults.clone(), |saved| saved.over(&defaults));

        let title = config.title.as_deref().unwrap_or(cx.launch().name());
        let shown = config.enabled && !cx.launch().is_headless();
        let mut window = match self.source.take().filter(|_| config.enabled) {
            None if shown => Window::new(title, self.saved.clone())?,
            source => Window::build(title, self.saved.clone(), source),
        };
        if !window.has_source() {
            // A headless picture does not depend on the window that somebody last played in.
            window.size = defaults.size();
        }
        window.default_options = defaults;
        window.resizable = config.resizable;
        window.alt_enter = config.alt_enter;
        window.set_redraw_on_change(config.redraw_on_change);
        cx.provide(window)?;
        cx.add_child(FrameEnd { longest_sleep: Duration::from_millis(config.idle_ms.into()) });
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let window = cx.window_mut();
        if window.native.is_none() {
            window.open_pixels()?;
        }
        Ok(())
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        let simulated = cx.launch().is_simulated();
        let (window, input) = cx.services::<(&mut Window, &mut Input)>()?;
        window.poll(input);
        if simulated {
            window.request_redraw();
        }
        if window.should_close() {
            cx.quit();
        }
        Ok(())
    }

    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        if cx.window().has_source() {
            self.pace(cx);
        }
        if std::mem::take(&mut cx.window_mut().unsaved) { self.save(cx) } else { Ok(()) }
    }

    fn unload(&mut self, cx: &mut Cx) -> Result {
        self.save(cx)
    }
}

/// Sleeps once everybody else has finished the frame.
struct FrameEnd {
    longest_sleep: Duration,
}

impl Module for FrameEnd {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("platform.sleep").order(i32::MAX)
    }

    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        let hurried = cx.is_quitting() || cx.launch().is_replay() || cx.launch().is_online();
        let seconds = cx.time().frame_dt();
        cx.window_mut()
            .end_frame(seconds, if hurried { Duration::ZERO } else { self.longest_sleep });
        Ok(())
    }
}

impl Service for Window {
    fn borrowed_by(&mut self, owner: Owner) {
        self.owner = Some(owner);
    }

    fn release(&mut self, owner: Owner) {
        self.claims.release(owner);
        self.request_redraw();
    }

    fn registrations(&self) -> usize {
        self.claims.count()
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Cx {}
}

/// Reaches the [`Window`] from a hook.
pub trait WindowCx: sealed::Sealed {
    /// The window, to ask.
    fn window(&self) -> &Window;

    /// The window, to change.
    fn window_mut(&mut self) -> &mut Window;
}

impl WindowCx for Cx {
    fn window(&self) -> &Window {
        self.stock()
    }

    fn window_mut(&mut self) -> &mut Window {
        self.stock_mut()
    }
}
