//! A window of the system.

use std::ptr::{null, null_mut};
use std::rc::Rc;

use engine_core::glam::{IVec2, UVec2};
use engine_spatial::Rect;
use sdl3::sys::everything::*;

use super::{Video, c_text, check, with_surface};
use crate::picture::Picture;
use crate::{PlatformError, VideoOptions, WindowMode};

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) gl: bool,
    pub(crate) resizable: bool,
}

pub(crate) struct NativeWindow {
    raw: *mut SDL_Window,
    video: Rc<Video>,
}

impl NativeWindow {
    /// A hidden window.
    pub(crate) fn create(
        video: Rc<Video>,
        size: UVec2,
        style: Style,
    ) -> Result<Self, PlatformError> {
        let mut flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_HIGH_PIXEL_DENSITY;
        if style.resizable {
            flags |= SDL_WINDOW_RESIZABLE;
        }
        // SAFETY: video is running, and the title is a terminated constant.
        let raw = unsafe {
            if style.gl {
                flags |= SDL_WINDOW_OPENGL;
                for (attribute, value) in [
                    (SDL_GL_CONTEXT_MAJOR_VERSION, 3),
                    (SDL_GL_CONTEXT_MINOR_VERSION, 3),
                    (SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE.0),
                    // macOS gives a core context only with this.
                    (SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG.0),
                    (SDL_GL_RED_SIZE, 8),
                    (SDL_GL_GREEN_SIZE, 8),
                    (SDL_GL_BLUE_SIZE, 8),
                    (SDL_GL_ALPHA_SIZE, 0),
                    (SDL_GL_DEPTH_SIZE, 0),
                ] {
                    SDL_GL_SetAttribute(attribute, value);
                }
            }
            SDL_CreateWindow(c"".as_ptr(), size.x as i32, size.y as i32, flags)
        };
        check(!raw.is_null(), "open a window")?;
        Ok(Self { raw, video })
    }

    pub(super) fn raw(&self) -> *mut SDL_Window {
        self.raw
    }

    pub(crate) fn video(&self) -> &Video {
        &self.video
    }

    pub(crate) fn show(&self) {
        // SAFETY: the window is alive.
        unsafe { SDL_ShowWindow(self.raw) };
    }

    pub(crate) fn hide(&self) {
        // SAFETY: the window is alive.
        unsafe { SDL_HideWindow(self.raw) };
    }

    pub(crate) fn metrics(&self) -> (UVec2, f32, f32) {
        // SAFETY: the window is alive.
        unsafe { metrics(self.raw) }
    }

    pub(crate) fn refresh_rate(&self) -> f32 {
        // SAFETY: the window is alive, and the mode lasts until the next poll.
        let mode = unsafe { SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(self.raw)).as_ref() };
        mode.map_or(0.0, |mode| mode.refresh_rate)
    }

    /// Whether it is neither maximised, minimised nor full screen.
    pub(crate) fn is_ordinary(&self) -> bool {
        let special = SDL_WINDOW_MAXIMIZED | SDL_WINDOW_MINIMIZED | SDL_WINDOW_FULLSCREEN;
        // SAFETY: the window is alive.
        (unsafe { SDL_GetWindowFlags(self.raw) } & special) == SDL_WindowFlags(0)
    }

    /// A maximised window ignores a new size or position.
    pub(crate) fn unmaximize(&self) {
        // SAFETY: the window is alive.
        unsafe {
            if SDL_GetWindowFlags(self.raw) & SDL_WINDOW_MAXIMIZED != SDL_WindowFlags(0) {
                SDL_RestoreWindow(self.raw);
            }
        }
    }

    pub(crate) fn set_title(&self, title: &str) {
        // SAFETY: the window is alive, and SDL copies the text.
        unsafe { SDL_SetWindowTitle(self.raw, c_text(title).as_ptr()) };
    }

    /// Some desktops take the icon from the game's launcher, and refuse this.
    pub(crate) fn set_icon(&self, icon: Picture<'_>) {
        // SAFETY: the window is alive, and SDL copies the pixels.
        with_surface(icon, SDL_PIXELFORMAT_RGBA32, |s| unsafe { SDL_SetWindowIcon(self.raw, s) });
    }

    /// Turns text input on around this part of the window, or off.
    pub(crate) fn set_text_input(&self, area: Option<Rect>) {
        // SAFETY: the window is alive, and SDL copies the rectangle.
        unsafe {
            let Some(area) = area else {
                SDL_StopTextInput(self.raw);
                return;
            };
            let (corner, size) = (area.min.as_ivec2(), area.size().as_ivec2());
            let rect = SDL_Rect { x: corner.x, y: corner.y, w: size.x, h: size.y };
            SDL_SetTextInputArea(self.raw, &rect, 0);
            if !SDL_TextInputActive(self.raw) {
                SDL_StartTextInput(self.raw);
            }
        }
    }

    /// Gives the window its mode and size, in the middle of `move_to` or else where it is.
    pub(crate) fn place(
        &self,
        options: &VideoOptions,
        move_to: Option<SDL_DisplayID>,
    ) -> Result<(), PlatformError> {
        let windowed = options.mode() == WindowMode::Windowed;
        // SAFETY: the window is alive; every pointer is to a local, or to a mode that SDL copies.
        unsafe {
            let display = move_to.unwrap_or_else(|| SDL_GetDisplayForWindow(self.raw));
            if windowed || move_to.is_some() {
                SDL_SetWindowFullscreen(self.raw, false);
                // Size and position are ignored until it is an ordinary window again.
                SDL_SyncWindow(self.raw);
                let (mut size, mut room) = (options.size().as_ivec2(), SDL_Rect::default());
                if SDL_GetDisplayUsableBounds(display, &mut room) {
                    size = size.min(IVec2::new(room.w, room.h));
                }
                SDL_SetWindowSize(self.raw, size.x, size.y);
            }
            if move_to.is_some() {
                let middle = SDL_WINDOWPOS_CENTERED_DISPLAY(display);
                SDL_SetWindowPosition(self.raw, middle, middle);
            }
            if windowed {
                return Ok(());
            }
            let mut closest: SDL_DisplayMode = std::mem::zeroed();
            let desktop = SDL_GetDesktopDisplayMode(display).as_ref().map(|m| IVec2::new(m.w, m.h));
            let wanted = options.resolution().map(|size| size.as_ivec2()).or(desktop);
            // A resolution that the monitor lacks leaves the window borderless.
            let exclusive = options.mode() == WindowMode::Fullscreen
                && wanted.is_some_and(|size| {
                    SDL_GetClosestFullscreenDisplayMode(
                        display,
                        size.x,
                        size.y,
                        0.0,
                        true,
                        &mut closest,
                    )
                });
            SDL_SetWindowFullscreenMode(self.raw, if exclusive { &closest } else { null() });
            check(SDL_SetWindowFullscreen(self.raw, true), "go full screen")
        }
    }

    pub(crate) fn present(&self, picture: Picture<'_>) -> Result<(), PlatformError> {
        // SAFETY: the window is alive. Its surface is SDL's, and lasts until the next poll.
        let shown = with_surface(picture, SDL_PIXELFORMAT_RGBX32, |source| unsafe {
            let target = SDL_GetWindowSurface(self.raw);
            !target.is_null()
                && SDL_BlitSurfaceScaled(source, null(), target, null_mut(), SDL_SCALEMODE_NEAREST)
                && SDL_UpdateWindowSurface(self.raw)
        });
        check(shown == Some(true), "show the picture")
    }
}

impl Drop for NativeWindow {
    fn drop(&mut self) {
        // SAFETY: the window is ours; a context on it would have kept this value alive.
        unsafe { SDL_DestroyWindow(self.raw) };
    }
}

/// The size in pixels, the pixels to a unit of the desktop, and the display's scale.
///
/// # Safety
/// The window is alive.
pub(super) unsafe fn metrics(window: *mut SDL_Window) -> (UVec2, f32, f32) {
    let mut size = IVec2::ZERO;
    // SAFETY: the caller's promise; the pointers are to a local.
    unsafe {
        SDL_GetWindowSizeInPixels(window, &mut size.x, &mut size.y);
        let size = size.max(IVec2::ZERO).as_uvec2();
        (size, SDL_GetWindowPixelDensity(window), SDL_GetWindowDisplayScale(window))
    }
}
