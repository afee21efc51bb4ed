//! What can go wrong with a window.

/// An error from the platform crate.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlatformError {
    /// There is no display to open a window on.
    #[error("there is no display to open a window on ({0}); pass --headless to run without one")]
    NoDisplay(String),
    /// OpenGL 3.3 cannot be had.
    #[error("OpenGL 3.3 is not available: {0}")]
    NoOpenGl(String),
    /// The system refused a call.
    #[error("cannot {doing}: {reason}")]
    #[non_exhaustive]
    System {
        /// What was tried.
        doing: &'static str,
        /// What the system said.
        reason: String,
    },
    /// Another thread of this process has a window or a virtual gamepad.
    #[error(
        "another thread is using the window system; give each such test its own process, or a shared lock"
    )]
    OtherThread,
    /// A picture's bytes do not fit its size.
    #[error("a picture of {width}x{height} cannot be made of {bytes} bytes of RGBA")]
    #[non_exhaustive]
    BadPicture {
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
        /// The bytes given.
        bytes: usize,
    },
}
