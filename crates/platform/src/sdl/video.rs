//! The connection to the display: monitors, the clipboard and the cursor.

use std::rc::Rc;

use engine_core::glam::UVec2;
use sdl3::sys::everything::*;

use super::{NativeCursor, Subsystem, System, bytes, c_text, check, last_error, take_list, text};
use crate::{Monitor, PlatformError};

/// The system interfaces that this build can open a window with, such as `x11` and `wayland`.
///
/// One whose headers were missing at build time is left out without a word, so check this list
/// before shipping.
pub fn video_drivers() -> Vec<&'static str> {
    // SAFETY: these read a constant table, from any thread, and SDL need not be running.
    unsafe { (0..SDL_GetNumVideoDrivers()).map(|index| text(SDL_GetVideoDriver(index))).collect() }
}

pub(crate) struct Video {
    _subsystem: Subsystem,
    driver: &'static str,
}

impl Video {
    pub(crate) fn start(game: &str) -> Result<Rc<Self>, PlatformError> {
        let system = System::acquire()?;
        system.hint(c"SDL_APP_NAME", &c_text(game));
        // Text fields draw the unfinished text; the system draws the candidates.
        system.hint(c"SDL_IME_IMPLEMENTED_UI", c"composition");
        let unset = |name| std::env::var_os(name).is_none();
        if cfg!(target_os = "linux") && unset("WAYLAND_DISPLAY") && unset("XDG_RUNTIME_DIR") {
            // There is no compositor to find, and looking for one prints an error.
            system.hint(c"SDL_VIDEO_DRIVER", c"x11");
        }
        let video = Self::connect(system).map_err(|error| match error {
            PlatformError::System { reason, .. } => PlatformError::NoDisplay(reason),
            other => other,
        })?;
        // SAFETY: the name is a terminated constant, and the result is not kept.
        let asked_for = unsafe { !bytes(SDL_GetHint(SDL_HINT_VIDEO_DRIVER)).is_empty() };
        if !asked_for && matches!(video.driver, "offscreen" | "dummy" | "evdev") {
            return Err(PlatformError::NoDisplay("no window system answers".into()));
        }
        Ok(video)
    }

    pub(crate) fn start_offscreen() -> Result<Rc<Self>, PlatformError> {
        let system = System::acquire()?;
        let (name, value) = (SDL_HINT_VIDEO_DRIVER, c"offscreen".as_ptr());
        // SAFETY: both strings are terminated constants.
        unsafe { SDL_SetHintWithPriority(name, value, SDL_HINT_OVERRIDE) };
        let video = Self::connect(system.clone());
        // SAFETY: as above.
        unsafe { SDL_ResetHint(name) };
        video
    }

    fn connect(system: Rc<System>) -> Result<Rc<Self>, PlatformError> {
        let subsystem = system.start(SDL_INIT_VIDEO, "start the video system")?;
        // SAFETY: driver names are constants.
        let driver = unsafe { text(SDL_GetCurrentVideoDriver()) };
        if driver == "x11" {
            // Pictures from memory are the way out when GL is broken, so they must not use it.
            subsystem.system.hint(c"SDL_FRAMEBUFFER_ACCELERATION", c"0");
        }
        Ok(Rc::new(Self { _subsystem: subsystem, driver }))
    }

    pub(crate) fn driver(&self) -> &str {
        self.driver
    }

    pub(crate) fn monitors(&self) -> Vec<(SDL_DisplayID, Monitor)> {
        let size = |mode: &SDL_DisplayMode| UVec2::new(mode.w as u32, mode.h as u32);
        let mut monitors: Vec<(SDL_DisplayID, Monitor)> = Vec::new();
        // SAFETY: video is running. Both lists are SDL allocations, and each mode lies within its
        // list; names and desktop modes last until the next poll.
        unsafe {
            for id in take_list(|count| SDL_GetDisplays(count), |id| *id) {
                let Some(desktop) = SDL_GetDesktopDisplayMode(id).as_ref() else { continue };
                let mut resolutions = take_list(
                    |count| SDL_GetFullscreenDisplayModes(id, count),
                    |mode| size(&**mode),
                );
                resolutions.push(size(desktop));
                resolutions.sort_by_key(|size| std::cmp::Reverse(size.to_array()));
                resolutions.dedup();
                let model = text(SDL_GetDisplayName(id));
                let name = (1..)
                    .map(|n| if n == 1 { model.to_owned() } else { format!("{model} ({n})") })
                    .find(|name| monitors.iter().all(|(_, other)| other.name != *name))
                    .unwrap_or_default();
                let refresh_rate = desktop.refresh_rate;
                monitors
                    .push((id, Monitor { name, size: size(desktop), refresh_rate, resolutions }));
            }
        }
        monitors
    }

    /// The monitor of this name, or else the primary one.
    pub(crate) fn display_named(&self, name: Option<&str>) -> SDL_DisplayID {
        if let Some(name) = name {
            match self.monitors().into_iter().find(|(_, monitor)| monitor.name == name) {
                Some((id, _)) => return id,
                None => {
                    tracing::info!("the monitor {name} is not connected; using the primary one")
                }
            }
        }
        // SAFETY: video is running.
        unsafe { SDL_GetPrimaryDisplay() }
    }

    pub(crate) fn clipboard(&self) -> String {
        // SAFETY: video is running. The text is ours to free, and is copied first.
        unsafe {
            let owned = SDL_GetClipboardText();
            let copy = String::from_utf8_lossy(bytes(owned)).into_owned();
            SDL_free(owned.cast());
            copy
        }
    }

    pub(crate) fn set_clipboard(&self, text: &str) -> Result<(), PlatformError> {
        // SAFETY: video is running, and SDL copies the text.
        check(unsafe { SDL_SetClipboardText(c_text(text).as_ptr()) }, "copy to the clipboard")
    }

    /// Shows this cursor, or hides the pointer.
    pub(crate) fn show_cursor(&self, cursor: Option<&NativeCursor>) {
        // SAFETY: video is running, and SDL stops showing a cursor that is destroyed.
        let worked = unsafe {
            match cursor {
                Some(cursor) => SDL_SetCursor(cursor.raw()) && SDL_ShowCursor(),
                None => SDL_HideCursor(),
            }
        };
        if !worked {
            tracing::debug!("cannot change the cursor: {}", last_error());
        }
    }
}
