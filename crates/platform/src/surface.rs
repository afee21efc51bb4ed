//! The two ways in which a renderer gets its picture into the window.

use std::ffi::c_void;
use std::rc::Rc;

use engine_core::glam::UVec2;

use crate::picture::Picture;
use crate::sdl::{GlContext, NativeWindow, Style, Video};
use crate::{PlatformError, Window};

/// An OpenGL 3.3 core context, which lasts as long as this value.
pub struct GlSurface(Rc<GlContext>);

engine_core::opaque_debug!(GlSurface);

impl GlSurface {
    /// The address of a GL function, to be asked for while this context is current. Some systems
    /// give one for any name, so only the version and the extensions say whether it can be called.
    pub fn proc_address(&self, name: &str) -> *const c_void {
        self.0.proc_address(name)
    }

    /// Makes GL calls on this thread go to this context. A new surface is current already.
    pub fn make_current(&self) -> Result<(), PlatformError> {
        self.0.make_current()
    }

    /// Shows what was drawn, waiting for the monitor if vsync is on.
    pub fn present(&self) {
        self.0.swap();
    }
}

/// Shows pictures that were drawn in memory.
pub struct PixelSurface(Option<Rc<NativeWindow>>);

engine_core::opaque_debug!(PixelSurface);

impl PixelSurface {
    /// Shows RGBA rows, from the top down, ignoring alpha. A picture of another size than the
    /// window's is stretched. With no window, or no pixels, this does nothing.
    pub fn present(&self, rgba: &[u8], size: UVec2) -> Result<(), PlatformError> {
        match &self.0 {
            Some(window) if size.min_element() > 0 => window.present(Picture::new(rgba, size)?),
            _ => Ok(()),
        }
    }
}

/// For renderers.
impl Window {
    /// Opens the window with an OpenGL context. In a headless run the context is off screen, and
    /// needs no display. After an error, [`open_pixels`](Self::open_pixels) still works.
    pub fn open_gl(&mut self) -> Result<GlSurface, PlatformError> {
        self.close_native();
        let video = match &self.video {
            Some(video) => video.clone(),
            None => Video::start_offscreen()?,
        };
        let size = if self.video.is_some() { self.options.size() } else { self.size };
        let style = Style { gl: true, resizable: self.resizable };
        let no_gl = |error: PlatformError| PlatformError::NoOpenGl(error.to_string());
        let native = Rc::new(NativeWindow::create(video, size, style).map_err(no_gl)?);
        let context = Rc::new(GlContext::create(native.clone()).map_err(no_gl)?);
        self.gl = Rc::downgrade(&context);
        self.adopt(native);
        Ok(GlSurface(context))
    }

    /// Opens the window for pictures from memory, in place of any that is open. In a headless run
    /// the surface shows nothing.
    pub fn open_pixels(&mut self) -> Result<PixelSurface, PlatformError> {
        self.close_native();
        let Some(video) = self.video.clone() else { return Ok(PixelSurface(None)) };
        let style = Style { gl: false, resizable: self.resizable };
        let native = Rc::new(NativeWindow::create(video, self.options.size(), style)?);
        self.adopt(native.clone());
        Ok(PixelSurface(Some(native)))
    }

    fn close_native(&mut self) {
        if let Some(native) = self.native.take() {
            // A surface may keep it alive for a while yet.
            native.hide();
        }
        self.gl = std::rc::Weak::new();
    }

    fn adopt(&mut self, native: Rc<NativeWindow>) {
        self.native = Some(native.clone());
        if self.video.is_none() {
            return;
        }
        native.set_title(&self.title);
        if let Some((rgba, size)) = &self.icon
            && let Ok(icon) = Picture::new(rgba, *size)
        {
            native.set_icon(icon);
        }
        self.place();
        self.apply_vsync();
        native.show();
        (self.size, self.density, self.display_scale) = native.metrics();
        self.shown_text_area = None;
        self.request_redraw();
    }
}
