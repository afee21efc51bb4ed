//! Everything that calls SDL.
//!
//! It uses the C interface, because the safe wrapper's events allocate. Two facts make the calls
//! sound, and the SAFETY notes lean on them: each type here holds an `Rc` of the subsystem it needs,
//! so that is running; and an `Rc` cannot leave the one thread that [`System`] lets in.

mod cursor;
mod events;
mod gl;
mod pads;
mod video;
mod virtual_pad;
mod window;

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int};
use std::path::Path;
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicBool, Ordering};

use sdl3::sys::everything::*;

pub(crate) use cursor::NativeCursor;
pub(crate) use events::SystemEvents;
pub(crate) use gl::GlContext;
pub(crate) use pads::Pads;
pub(crate) use video::Video;
pub use video::video_drivers;
pub use virtual_pad::VirtualPad;
pub(crate) use window::{NativeWindow, Style};

use crate::PlatformError;
use crate::picture::Picture;

static IN_USE: AtomicBool = AtomicBool::new(false);

thread_local! {
    static SYSTEM: RefCell<Weak<System>> = const { RefCell::new(Weak::new()) };
}

/// This thread's right to call SDL.
struct System;

impl System {
    fn acquire() -> Result<Rc<Self>, PlatformError> {
        if let Some(system) = SYSTEM.with_borrow(Weak::upgrade) {
            return Ok(system);
        }
        if IN_USE.swap(true, Ordering::Acquire) {
            return Err(PlatformError::OtherThread);
        }
        let system = Rc::new(Self);
        SYSTEM.set(Rc::downgrade(&system));
        // The engine shuts down in order on signals and on closing; SDL would answer both itself.
        system.hint(c"SDL_NO_SIGNAL_HANDLERS", c"1");
        system.hint(c"SDL_QUIT_ON_LAST_WINDOW_CLOSE", c"0");
        Ok(system)
    }

    /// Sets a default, which a variable of the same name in the environment overrides.
    fn hint(&self, name: &CStr, value: &CStr) {
        // SAFETY: both strings are terminated, and SDL copies them.
        unsafe { SDL_SetHint(name.as_ptr(), value.as_ptr()) };
    }

    fn start(
        self: Rc<Self>,
        flags: SDL_InitFlags,
        doing: &'static str,
    ) -> Result<Subsystem, PlatformError> {
        // SAFETY: this thread holds the system.
        check(unsafe { SDL_InitSubSystem(flags) }, doing)?;
        Ok(Subsystem { system: self, flags })
    }
}

impl Drop for System {
    fn drop(&mut self) {
        // SAFETY: all that used SDL held this value, and so is gone.
        unsafe { SDL_Quit() };
        IN_USE.store(false, Ordering::Release);
    }
}

/// Keeps a part of SDL running.
struct Subsystem {
    system: Rc<System>,
    flags: SDL_InitFlags,
}

impl Drop for Subsystem {
    fn drop(&mut self) {
        // SAFETY: pairs with the start that made this value; SDL counts them.
        unsafe { SDL_QuitSubSystem(self.flags) };
    }
}

fn last_error() -> String {
    // SAFETY: SDL returns a terminated string that lasts until this thread's next call.
    unsafe { text(SDL_GetError()) }.to_owned()
}

fn check(worked: bool, doing: &'static str) -> Result<(), PlatformError> {
    if worked { Ok(()) } else { Err(PlatformError::System { doing, reason: last_error() }) }
}

/// # Safety
/// `pointer` is null, or points to a terminated string that outlives `'a`.
unsafe fn bytes<'a>(pointer: *const c_char) -> &'a [u8] {
    // SAFETY: the caller's promise.
    if pointer.is_null() { &[] } else { unsafe { CStr::from_ptr(pointer) }.to_bytes() }
}

/// Reads a C string up to its first byte that is not UTF-8.
///
/// # Safety
/// As for [`bytes`].
unsafe fn text<'a>(pointer: *const c_char) -> &'a str {
    // SAFETY: the caller's promise.
    unsafe { bytes(pointer) }.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

/// SDL passes a Unix path on as it is, and that need not be UTF-8.
///
/// # Safety
/// As for [`bytes`].
unsafe fn path<'a>(pointer: *const c_char) -> &'a Path {
    // SAFETY: the caller's promise.
    #[cfg(unix)]
    let name: &std::ffi::OsStr =
        std::os::unix::ffi::OsStrExt::from_bytes(unsafe { bytes(pointer) });
    // SAFETY: the caller's promise.
    #[cfg(not(unix))]
    let name = unsafe { text(pointer) };
    Path::new(name)
}

fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

/// Copies and frees a list that SDL allocated.
///
/// # Safety
/// `list` returns null, or an SDL allocation that starts with as many items as it counts.
unsafe fn take_list<T, U>(
    list: impl FnOnce(*mut c_int) -> *mut T,
    read: impl FnMut(&T) -> U,
) -> Vec<U> {
    let mut count = 0;
    let first = list(&raw mut count);
    if first.is_null() {
        return Vec::new();
    }
    // SAFETY: the caller's promise; nothing reads the list after it is freed.
    unsafe {
        let items = std::slice::from_raw_parts(first, count as usize).iter().map(read).collect();
        SDL_free(first.cast());
        items
    }
}

/// Lends a picture to SDL, which must only read it and not keep it.
fn with_surface<T>(
    picture: Picture<'_>,
    format: SDL_PixelFormat,
    lend: impl FnOnce(*mut SDL_Surface) -> T,
) -> Option<T> {
    let size = picture.size().as_ivec2();
    let pixels = picture.rgba().as_ptr().cast_mut().cast();
    // SAFETY: a `Picture` has four bytes for each pixel, and the surface ends before the borrow.
    unsafe {
        let surface = SDL_CreateSurfaceFrom(size.x, size.y, format, pixels, size.x * 4);
        let result = (!surface.is_null()).then(|| lend(surface));
        SDL_DestroySurface(surface);
        result
    }
}
