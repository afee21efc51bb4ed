//! The video tab.

use std::{fmt, time::Duration};

use engine_core::{Cx, glam::UVec2};
use engine_i18n::I18nCx;
use engine_platform::{Monitor, VideoOptions, Window, WindowCx, WindowMode};

use super::including;
use crate::{
    Ui,
    screens::{dialog::Question, texts::percent},
};

const TRIAL: Duration = Duration::from_secs(15);
const MODES: [(WindowMode, &str); 3] = [
    (WindowMode::Windowed, "ui.video.windowed"),
    (WindowMode::Borderless, "ui.video.borderless"),
    (WindowMode::Fullscreen, "ui.video.fullscreen"),
];
const SIZES: [[u32; 2]; 8] = [
    [960, 540],
    [1280, 720],
    [1280, 800],
    [1600, 900],
    [1920, 1080],
    [1920, 1200],
    [2560, 1440],
    [3840, 2160],
];
const FRAME_CAPS: [u32; 6] = [30, 60, 90, 120, 144, 240];
const SCALES: [f32; 5] = [0.75, 0.9, 1.0, 1.1, 1.25];

#[derive(Clone, Default)]
pub(super) struct Video {
    monitors: Vec<Monitor>,
}

impl Video {
    pub(super) fn new(cx: &Cx) -> Self {
        Self { monitors: cx.try_service().map(Window::monitors).unwrap_or_default() }
    }

    pub(super) fn page(&self, cx: &mut Cx, ui: &mut Ui) {
        if let Some(changed) = self.controls(cx, ui) {
            start_trial(cx, changed);
        }
    }

    fn controls(&self, cx: &Cx, ui: &mut Ui) -> Option<VideoOptions> {
        let now = cx.window().options();
        let mut changed = None;

        let mut mode = now.mode();
        let modes = MODES.map(|(mode, key)| (mode, cx.tr(key)));
        if ui.dropdown(cx.tr("ui.video.mode"), &mut mode, modes).changed() {
            changed = Some(now.clone().with_mode(mode));
        }

        let monitor = self.monitors.iter().find(|known| Some(&*known.name) == now.monitor());
        if self.monitors.len() > 1 {
            let mut name = monitor.map(|monitor| &*monitor.name);
            let names = self.monitors.iter().map(|monitor| &*monitor.name);
            let choices = or_else(cx, "ui.video.primary", names, |name| name);
            if ui.dropdown(cx.tr("ui.video.monitor"), &mut name, choices).changed() {
                changed = Some(now.clone().with_monitor(name));
            }
        }

        let monitor = monitor.or(self.monitors.first());
        if now.mode() == WindowMode::Windowed {
            let mut size = now.size();
            let fits = |size: &UVec2| monitor.is_none_or(|monitor| size.cmple(monitor.size).all());
            let usual = SIZES.into_iter().map(UVec2::from).filter(fits);
            let sizes = including(usual, size).map(|size| (size, Size(size)));
            if ui.dropdown(cx.tr("ui.video.size"), &mut size, sizes).changed() {
                changed = Some(now.clone().with_size(size));
            }
        } else {
            let is_free = now.mode() == WindowMode::Fullscreen;
            let known = monitor.map_or(&[][..], |monitor| &monitor.resolutions);
            let mut chosen = now.resolution().filter(|size| is_free && known.contains(size));
            let choices = or_else(cx, "ui.video.desktop", known.iter().copied(), Size);
            let list = ui.dropdown(cx.tr("ui.video.resolution"), &mut chosen, choices);
            if list.enabled(is_free).changed() {
                changed = Some(now.clone().with_resolution(chosen));
            }
        }

        let mut vsync = now.vsync();
        if ui.switch(cx.tr("ui.video.vsync"), &mut vsync).changed() {
            changed = Some(now.clone().with_vsync(vsync));
        }

        let mut cap = now.frame_cap();
        let caps = including(FRAME_CAPS.into_iter(), cap.unwrap_or(FRAME_CAPS[0]));
        let caps = or_else(cx, "ui.video.unlimited", caps, |cap| cap);
        if ui.dropdown(cx.tr("ui.video.frame_cap"), &mut cap, caps).changed() {
            changed = Some(now.clone().with_frame_cap(cap));
        }

        let mut scale = now.ui_scale();
        let scales = including(SCALES.into_iter(), scale).map(|scale| (scale, percent(cx, scale)));
        if ui.dropdown(cx.tr("ui.video.ui_scale"), &mut scale, scales).changed() {
            changed = Some(now.clone().with_ui_scale(scale));
        }
        changed
    }
}

pub(super) fn reset(cx: &mut Cx) {
    start_trial(cx, cx.window().default_options().clone());
}

fn start_trial(cx: &mut Cx, options: VideoOptions) {
    if options != *cx.window().options() {
        cx.window_mut().try_options(options, TRIAL);
    }
}

/// The window keeps the time, so the options go back even if nobody can see this.
pub(super) fn ask_to_keep(cx: &mut Cx, ui: &mut Ui) {
    let Some(seconds) = cx.try_service().and_then(Window::seconds_to_revert) else { return };
    let question = Question { yes: "ui.video.keep", no: Some("ui.video.revert"), danger: false };
    let countdown = cx.tr("ui.video.reverting").arg(seconds.ceil() as u32);
    match question.ask(cx, ui, cx.tr("ui.video.keep_ask"), countdown) {
        Some(true) => cx.window_mut().confirm_options(),
        Some(false) => cx.window_mut().revert_options(),
        None => {}
    }
}

/// The choices of an optional value: first the one that stands for none, named by `key`.
fn or_else<'a, T: Copy, D: fmt::Display>(
    cx: &'a Cx,
    key: &'a str,
    values: impl Iterator<Item = T>,
    show: fn(T) -> D,
) -> impl Iterator<Item = (Option<T>, impl fmt::Display)> {
    std::iter::once(None).chain(values.map(Some)).map(move |value| {
        let shown = fmt::from_fn(move |f| match value {
            Some(value) => show(value).fmt(f),
            None => fmt::Display::fmt(&cx.tr(key), f),
        });
        (value, shown)
    })
}

struct Size(UVec2);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A Latin x keeps the width on the left in right-to-left languages, as × would not.
        write!(f, "{}x{}", self.0.x, self.0.y)
    }
}
