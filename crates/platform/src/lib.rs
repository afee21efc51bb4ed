//! The window, its GL context and the input devices, on SDL3.
//!
//! [`Window`] is the one service. A game changes video options and the cursor through it, a
//! renderer opens a [`GlSurface`] or a [`PixelSurface`] on it, and its events go to
//! [`engine_input::Input`]. In a headless run it does nothing, and SDL is never started.
//!
//! ```
//! use engine_core::{Launch, Runtime};
//! use engine_input::InputModule;
//! use engine_platform::{PlatformModule, WindowCx, WindowMode};
//!
//! let mut runtime = Runtime::new(Launch::new("demo").headless(true));
//! runtime.add(InputModule::default());
//! runtime.add(PlatformModule::default());
//! runtime.start()?;
//!
//! let window = runtime.cx_mut().window_mut();
//! window.set_options(window.options().clone().with_mode(WindowMode::Borderless));
//! assert_eq!(window.driver(), None);
//! # engine_core::Result::<()>::Ok(())
//! ```

mod desktop;
mod error;
mod event;
mod module;
mod options;
mod picture;
mod redraw;
#[allow(unsafe_code)]
mod sdl;
mod surface;
mod video;
mod window;

pub use error::PlatformError;
pub use event::{EventSource, ManualEvents, PlatformEvent};
pub use module::{PlatformModule, WindowCx};
pub use options::{Monitor, VideoOptions, WindowMode};
pub use picture::{Cursor, CursorId};
pub use sdl::{VirtualPad, video_drivers};
pub use surface::{GlSurface, PixelSurface};
pub use window::Window;

/// The names that a game needs.
pub mod prelude {
    pub use crate::{Cursor, VideoOptions, WindowCx, WindowMode};
}
