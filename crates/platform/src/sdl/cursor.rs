//! Cursors that the system draws.

use std::ptr::null_mut;
use std::rc::Rc;

use engine_core::glam::UVec2;
use sdl3::sys::everything::*;

use super::{Video, check, with_surface};
use crate::picture::Picture;
use crate::{Cursor, PlatformError};

pub(crate) struct NativeCursor {
    raw: *mut SDL_Cursor,
    _video: Rc<Video>,
}

impl NativeCursor {
    /// The system's own cursor; none for a hidden or custom one.
    pub(crate) fn stock(video: Rc<Video>, cursor: Cursor) -> Option<Self> {
        let shape = match cursor {
            Cursor::Hidden | Cursor::Custom(_) => return None,
            Cursor::Arrow => SDL_SYSTEM_CURSOR_DEFAULT,
            Cursor::Text => SDL_SYSTEM_CURSOR_TEXT,
            Cursor::Hand => SDL_SYSTEM_CURSOR_POINTER,
            Cursor::Crosshair => SDL_SYSTEM_CURSOR_CROSSHAIR,
            Cursor::Wait => SDL_SYSTEM_CURSOR_WAIT,
            Cursor::Move => SDL_SYSTEM_CURSOR_MOVE,
            Cursor::NotAllowed => SDL_SYSTEM_CURSOR_NOT_ALLOWED,
            Cursor::ResizeHorizontal => SDL_SYSTEM_CURSOR_EW_RESIZE,
            Cursor::ResizeVertical => SDL_SYSTEM_CURSOR_NS_RESIZE,
            Cursor::ResizeFalling => SDL_SYSTEM_CURSOR_NWSE_RESIZE,
            Cursor::ResizeRising => SDL_SYSTEM_CURSOR_NESW_RESIZE,
        };
        // SAFETY: video is running. SDL ignores a request to destroy its default cursor.
        let raw = unsafe {
            let raw = SDL_CreateSystemCursor(shape);
            if raw.is_null() { SDL_GetDefaultCursor() } else { raw }
        };
        Some(Self { raw, _video: video })
    }

    pub(crate) fn picture(
        video: Rc<Video>,
        picture: Picture<'_>,
        tip: UVec2,
    ) -> Result<Self, PlatformError> {
        let tip = tip.min(picture.size() - 1).as_ivec2();
        // SAFETY: video is running. SDL may keep a surface of its own format, ARGB8888, but it
        // converts this one into a copy.
        let create = |surface| unsafe { SDL_CreateColorCursor(surface, tip.x, tip.y) };
        let raw = with_surface(picture, SDL_PIXELFORMAT_RGBA32, create).unwrap_or(null_mut());
        check(!raw.is_null(), "make a cursor")?;
        Ok(Self { raw, _video: video })
    }

    pub(super) fn raw(&self) -> *mut SDL_Cursor {
        self.raw
    }
}

impl Drop for NativeCursor {
    fn drop(&mut self) {
        // SAFETY: the cursor is ours, and video is still running.
        unsafe { SDL_DestroyCursor(self.raw) };
    }
}
