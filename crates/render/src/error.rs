use glam::UVec2;

/// What can go wrong in the renderer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// An image or a target does not fit a texture.
    #[error(
        "{name} is {}x{} pixels, but the {backend} back end allows {limit} on a side: \
         make it smaller, or cut it into several images", size.x, size.y
    )]
    TooLarge {
        /// Its path or name.
        name: String,
        /// Its size.
        size: UVec2,
        /// The back end in use.
        backend: &'static str,
        /// The longest side that it allows.
        limit: u32,
    },
    /// A custom shader does not compile.
    #[error("{file}{}: {message}", line.map(|line| format!(":{line}")).unwrap_or_default())]
    Shader {
        /// Its path.
        file: String,
        /// The line of the first fault, counted from 1, if the driver gives one.
        line: Option<u32>,
        /// What the driver says.
        message: String,
    },
    /// A picture was asked for before any was drawn.
    #[error("there is no picture to read: {0}")]
    NoPicture(&'static str),
    /// The back end could not start or could not draw.
    #[error("the {backend} back end failed: {message}")]
    Backend {
        /// Its name.
        backend: &'static str,
        /// What happened.
        message: String,
    },
}
