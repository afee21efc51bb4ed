//! Changing the video options while the game runs.

use std::time::Duration;

use crate::{Monitor, VideoOptions, Window, WindowMode};

/// Assumed of a monitor that does not say.
const COMMON_REFRESH_RATE: f32 = 60.0;

/// Video options.
impl Window {
    /// The options in force. Their size follows the window when the player drags its edge.
    pub fn options(&self) -> &VideoOptions {
        &self.options
    }

    /// The game's own options, before the player changed any.
    pub fn default_options(&self) -> &VideoOptions {
        &self.default_options
    }

    /// Applies options at once, and saves them.
    pub fn set_options(&mut self, options: VideoOptions) {
        self.apply(options);
        self.confirm_options();
    }

    /// Applies options, and goes back after `timeout` unless they are
    /// [confirmed](Self::confirm_options). Until then they are not saved.
    pub fn try_options(&mut self, options: VideoOptions, timeout: Duration) {
        let before = self.trial.take().map_or_else(|| self.options.clone(), |(before, _)| before);
        self.trial = Some((before, timeout.as_secs_f32()));
        self.apply(options);
    }

    /// Keeps and saves the options that are on trial.
    pub fn confirm_options(&mut self) {
        self.trial = None;
        self.unsaved = true;
    }

    /// Ends a trial now, by going back.
    pub fn revert_options(&mut self) {
        if let Some((before, _)) = self.trial.take() {
            self.apply(before);
        }
    }

    /// The seconds until the options on trial revert.
    pub fn seconds_to_revert(&self) -> Option<f32> {
        self.trial.as_ref().map(|(_, seconds)| *seconds)
    }

    /// Switches between the ordinary window and the full-screen mode that was used last, as
    /// Alt+Enter does.
    pub fn toggle_fullscreen(&mut self) {
        let windowed = self.options.mode() == WindowMode::Windowed;
        let mode = if windowed { self.full_mode } else { WindowMode::Windowed };
        self.apply(self.options.clone().with_mode(mode));
        self.unsaved = true;
    }

    /// The connected monitors; none in a headless run.
    pub fn monitors(&self) -> Vec<Monitor> {
        let monitors = self.video.iter().flat_map(|video| video.monitors());
        monitors.map(|(_, monitor)| monitor).collect()
    }

    /// The frame rate that the loop should not exceed: the player's cap, or one that keeps the
    /// processor from spinning where nothing waits for the monitor.
    pub(crate) fn frame_limit(&self) -> Option<u32> {
        let rate = if self.refresh_rate >= 1.0 { self.refresh_rate } else { COMMON_REFRESH_RATE };
        let pace = match (self.needs_redraw(), self.options.vsync(), self.vsync_works) {
            (false, ..) => Some(COMMON_REFRESH_RATE),
            (true, true, false) => Some(rate),
            // Some drivers accept vsync and then ignore it.
            (true, true, true) => Some(rate * 2.0),
            (true, false, _) => None,
        };
        pace.map(|rate| rate.round() as u32).into_iter().chain(self.options.frame_cap()).min()
    }

    /// The options that should outlast the run.
    pub(crate) fn confirmed_options(&self) -> &VideoOptions {
        self.trial.as_ref().map_or(&self.options, |(before, _)| before)
    }

    pub(crate) fn count_down_trial(&mut self, seconds: f32) {
        if let Some((_, left)) = &mut self.trial {
            *left -= seconds;
            if *left <= 0.0 {
                self.revert_options();
            }
            self.request_redraw();
        }
    }

    pub(crate) fn apply(&mut self, options: VideoOptions) {
        let before = std::mem::replace(&mut self.options, options);
        if self.options.mode() != WindowMode::Windowed {
            self.full_mode = self.options.mode();
        }
        if before.moves_window(&self.options) {
            let changes_monitor = before.monitor() != self.options.monitor();
            if let Some(native) = self.on_screen()
                && (changes_monitor || before.size() != self.options.size())
            {
                native.unmaximize();
            }
            self.place_on(changes_monitor);
        }
        if before.size() != self.options.size() && self.video.is_none() && self.native.is_none() {
            self.size = (self.options.size().as_vec2() * self.density).round().as_uvec2();
        }
        self.apply_vsync();
        self.request_redraw();
    }

    pub(crate) fn place(&mut self) {
        self.place_on(true);
    }

    /// Unless `chosen_monitor`, the window stays on the monitor that the player dragged it to.
    fn place_on(&mut self, chosen_monitor: bool) {
        let Some(native) = self.on_screen() else { return };
        let display = chosen_monitor.then(|| native.video().display_named(self.options.monitor()));
        if let Err(error) = native.place(&self.options, display) {
            tracing::warn!("{error}");
        }
        self.read_refresh_rate();
    }

    pub(crate) fn apply_vsync(&mut self) {
        let gl = self.gl.upgrade().filter(|_| self.is_open());
        self.vsync_works = gl.is_some_and(|gl| gl.set_vsync(self.options.vsync()));
    }

    pub(crate) fn read_refresh_rate(&mut self) {
        self.refresh_rate = self.on_screen().map_or(0.0, |native| native.refresh_rate());
    }

    pub(crate) fn follow_resize(&mut self) {
        let ordinary = self.options.mode() == WindowMode::Windowed
            && self.on_screen().is_none_or(|native| native.is_ordinary());
        if ordinary && self.size.min_element() > 0 {
            self.options.follow_window((self.size.as_vec2() / self.density).round().as_uvec2());
        }
    }
}
