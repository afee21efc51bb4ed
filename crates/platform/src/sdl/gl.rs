//! An OpenGL context.

use std::ffi::c_void;
use std::rc::Rc;

use sdl3::sys::everything::*;

use super::{NativeWindow, c_text, check};
use crate::PlatformError;

pub(crate) struct GlContext {
    raw: SDL_GLContext,
    window: Rc<NativeWindow>,
}

impl GlContext {
    pub(crate) fn create(window: Rc<NativeWindow>) -> Result<Self, PlatformError> {
        // SAFETY: the window is alive.
        let raw = unsafe { SDL_GL_CreateContext(window.raw()) };
        check(!raw.is_null(), "create a context")?;
        Ok(Self { raw, window })
    }

    pub(crate) fn proc_address(&self, name: &str) -> *const c_void {
        // SAFETY: the GL library is loaded while the window lives, and the name is terminated.
        let function = unsafe { SDL_GL_GetProcAddress(c_text(name).as_ptr()) };
        function.map_or(std::ptr::null(), |function| function as *const c_void)
    }

    pub(crate) fn make_current(&self) -> Result<(), PlatformError> {
        // SAFETY: the window and the context are alive.
        check(unsafe { SDL_GL_MakeCurrent(self.window.raw(), self.raw) }, "use the GL context")
    }

    pub(crate) fn swap(&self) {
        // SDL swaps only the window whose context is current.
        if self.make_current().is_ok() {
            // SAFETY: the window is alive.
            unsafe { SDL_GL_SwapWindow(self.window.raw()) };
        }
    }

    /// Whether the driver agreed.
    pub(crate) fn set_vsync(&self, vsync: bool) -> bool {
        // SAFETY: it is called only once the context is current.
        self.make_current().is_ok() && unsafe { SDL_GL_SetSwapInterval(vsync.into()) }
    }
}

impl Drop for GlContext {
    fn drop(&mut self) {
        // SAFETY: the context is ours, and its window outlives it.
        unsafe { SDL_GL_DestroyContext(self.raw) };
    }
}
