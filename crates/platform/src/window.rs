//! The window service: its state, and the events that change it.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::{Rc, Weak};
use std::time::Duration;

use engine_core::Owner;
use engine_core::glam::{UVec2, Vec2};
use engine_input::{Input, InputEvent, Key, Modifiers, PadId};
use engine_spatial::Rect;

use crate::desktop::Claims;
use crate::redraw::Redraw;
use crate::sdl::{GlContext, NativeWindow, Pads, SystemEvents, Video};
use crate::{Cursor, EventSource, PlatformError, PlatformEvent, VideoOptions, WindowMode};

/// The game's window, and the devices that report through it.
///
/// In a headless run it keeps what it is told and shows nothing, so callers need no second path.
/// Nothing in it is recorded: the simulation must not depend on it.
pub struct Window {
    /// Present when there is a display.
    pub(crate) video: Option<Rc<Video>>,
    pub(crate) native: Option<Rc<NativeWindow>>,
    pub(crate) gl: Weak<GlContext>,
    source: Option<Box<dyn EventSource>>,
    pub(crate) pads: Option<Pads>,

    pub(crate) size: UVec2,
    pub(crate) density: f32,
    pub(crate) display_scale: f32,
    minimized: bool,
    focused: bool,
    mapping: Cell<(Vec2, Vec2)>,

    pub(crate) options: VideoOptions,
    pub(crate) default_options: VideoOptions,
    /// The options to go back to, and the seconds until then.
    pub(crate) trial: Option<(VideoOptions, f32)>,
    pub(crate) unsaved: bool,
    pub(crate) full_mode: WindowMode,
    pub(crate) refresh_rate: f32,
    pub(crate) vsync_works: bool,
    pub(crate) resizable: bool,
    pub(crate) alt_enter: bool,

    pub(crate) title: String,
    pub(crate) icon: Option<(Vec<u8>, UVec2)>,
    pub(crate) clipboard: String,
    pub(crate) dropped: Vec<PathBuf>,
    pub(crate) close_requested: bool,
    pub(crate) claims: Claims,
    pub(crate) shown_text_area: Option<Rect>,
    pub(crate) shown_cursor: Cursor,
    pub(crate) redraw: Redraw,
    /// Who is borrowing the service, and so owns what is claimed now.
    pub(crate) owner: Option<Owner>,
}

engine_core::opaque_debug!(Window);

impl Window {
    /// Connects to the display. The window itself appears with [`open_gl`](Self::open_gl) or
    /// [`open_pixels`](Self::open_pixels).
    pub fn new(title: &str, options: VideoOptions) -> Result<Self, PlatformError> {
        let video = Video::start(title)?;
        let mut window = Self::with_source(title, options, SystemEvents::new(video.clone()));
        window.video = Some(video);
        // A game is still playable without gamepads.
        window.pads = Pads::start(true).inspect_err(|error| tracing::warn!("{error}")).ok();
        Ok(window)
    }

    /// A window that shows nothing, and takes its events from `source`.
    pub fn with_source(title: &str, options: VideoOptions, source: impl EventSource) -> Self {
        Self::build(title, options, Some(Box::new(source)))
    }

    /// A window that shows nothing and has no events.
    pub fn headless(title: &str, options: VideoOptions) -> Self {
        Self::build(title, options, None)
    }

    pub(crate) fn build(
        title: &str,
        options: VideoOptions,
        source: Option<Box<dyn EventSource>>,
    ) -> Self {
        let full_mode = Some(options.mode()).filter(|mode| *mode != WindowMode::Windowed);
        Self {
            video: None,
            native: None,
            gl: Weak::new(),
            source,
            pads: None,
            size: options.size(),
            density: 1.0,
            display_scale: 1.0,
            minimized: false,
            focused: true,
            mapping: Cell::new((Vec2::ZERO, Vec2::ONE)),
            default_options: options.clone(),
            options,
            trial: None,
            unsaved: false,
            full_mode: full_mode.unwrap_or(WindowMode::Borderless),
            refresh_rate: 0.0,
            vsync_works: false,
            resizable: true,
            alt_enter: true,
            title: title.to_owned(),
            icon: None,
            clipboard: String::new(),
            dropped: Vec::new(),
            close_requested: false,
            claims: Claims::new(),
            shown_text_area: None,
            shown_cursor: Cursor::Arrow,
            redraw: Redraw::new(),
            owner: None,
        }
    }

    /// Whether there is a real window on a screen.
    pub fn is_open(&self) -> bool {
        self.on_screen().is_some()
    }

    /// The size of the picture in pixels. It can be zero.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// How much the system enlarges text and controls on this monitor.
    pub fn display_scale(&self) -> f32 {
        self.display_scale
    }

    /// Whether the window is minimised or wholly covered.
    pub fn is_minimized(&self) -> bool {
        self.minimized
    }

    /// Whether the window has the keyboard.
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// The system interface in use, such as `x11` or `offscreen`; none if none was started.
    pub fn driver(&self) -> Option<&str> {
        self.video.as_deref().or(self.native.as_deref().map(NativeWindow::video)).map(Video::driver)
    }

    /// Says where the reference area lies in the window: `pixel = origin + reference * scale`.
    /// A mapping that cannot be inverted, as in a window of no size, is ignored.
    pub fn set_pointer_mapping(&self, origin: Vec2, scale: Vec2) {
        if origin.is_finite() && scale.is_finite() && scale.recip().is_finite() {
            self.mapping.set((origin, scale));
        }
    }

    fn to_reference(&self, desktop: Vec2) -> Vec2 {
        let (origin, scale) = self.mapping.get();
        (desktop * self.density - origin) / scale
    }

    pub(crate) fn to_desktop(&self, reference: Vec2) -> Vec2 {
        let (origin, scale) = self.mapping.get();
        (origin + reference * scale) / self.density
    }

    pub(crate) fn on_screen(&self) -> Option<&NativeWindow> {
        self.native.as_deref().filter(|_| self.video.is_some())
    }

    pub(crate) fn has_source(&self) -> bool {
        self.source.is_some()
    }

    /// Takes in the system's events, feeds `input`, and starts the vibrations that it asks for.
    /// [`PlatformModule`](crate::PlatformModule) does this at the start of each frame.
    pub fn poll(&mut self, input: &mut Input) {
        self.dropped.clear();
        self.close_requested = false;
        self.apply_claims();
        if let Some(mut source) = self.source.take() {
            source.poll(&mut |event| self.handle(event, input));
            self.source = Some(source);
        }
        if self.is_open() && !self.is_text_input_on() && !input.composition().text().is_empty() {
            // Not every input method says that it has dropped its unfinished text.
            input.feed().composition("", 0..0);
        }
        if let Some(pads) = &mut self.pads {
            let mut any = false;
            pads.poll(&mut |event| {
                any = true;
                input.feed().device_event(event);
            });
            for pad in (0..engine_input::MAX_PADS).filter_map(PadId::new) {
                if let Some(rumble) = input.take_rumble(pad) {
                    pads.rumble(pad, rumble);
                }
            }
            if any {
                self.request_redraw();
            }
        }
    }

    pub(crate) fn sleep(&mut self, longest: Duration) {
        if let Some(source) = &mut self.source {
            source.wait(longest);
        }
    }

    fn handle(&mut self, event: PlatformEvent<'_>, input: &mut Input) {
        self.request_redraw();
        match event {
            PlatformEvent::Input(event) => self.handle_input(event, input),
            PlatformEvent::Composition(text, range) if input.feed().accepts_devices() => {
                input.feed().composition(text, range);
            }
            PlatformEvent::KeySymbol(key, symbol) => _ = input.feed().key_symbol(key, symbol),
            PlatformEvent::Resized { pixels, density, display_scale } => {
                let or_one =
                    |scale: f32| if scale.is_normal() && scale > 0.0 { scale } else { 1.0 };
                (self.size, self.density) = (pixels, or_one(density));
                self.display_scale = or_one(display_scale);
                self.follow_resize();
            }
            PlatformEvent::Minimized(minimized) => self.minimized = minimized,
            PlatformEvent::CloseRequested => self.close_requested = true,
            PlatformEvent::FileDropped(path) => self.dropped.push(path.to_owned()),
            PlatformEvent::MonitorsChanged => self.read_refresh_rate(),
            PlatformEvent::Composition(..) => {}
        }
    }

    fn handle_input(&mut self, mut event: InputEvent, input: &mut Input) {
        match &mut event {
            InputEvent::Pointer(position) | InputEvent::Mouse { position, .. } => {
                *position = self.to_reference(*position);
            }
            InputEvent::Focus(focused) => self.focused = *focused,
            InputEvent::Key {
                key: Key::Enter | Key::NumpadEnter,
                down: true,
                repeat,
                modifiers,
                ..
            } if self.alt_enter && *modifiers == Modifiers::ALT => {
                if !*repeat {
                    self.toggle_fullscreen();
                }
                return;
            }
            _ => {}
        }
        input.feed().device_event(event);
    }
}
