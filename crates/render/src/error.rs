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
    #[non_exhaustive]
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
    #[error("{file}{}: {reason}", line.map(|line| format!(":{line}")).unwrap_or_default())]
    #[non_exhaustive]
    Shader {
        /// Its path.
        file: String,
        /// The line of the first fault, counted from 1, if the driver gives one.
        line: Option<u32>,
        /// What the driver says.
        reason: String,
    },
    /// A picture was asked for before any was drawn.
    #[error("there is no picture to read: {0}")]
    NoPicture(&'static str),
    /// The back end could not start or could not draw.
    #[error("the {backend} back end failed: {reason}")]
    #[non_exhaustive]
    Backend {
        /// Its name.
        backend: &'static str,
        /// What happened.
        reason: String,
    },
}

impl RenderError {
    /// For a back end of a game's own, which could not start or could not draw.
    pub fn backend(name: &'static str, reason: impl Into<String>) -> Self {
        Self::Backend { backend: name, reason: reason.into() }
    }

    /// For a back end of a game's own, which could not compile a shader.
    pub fn shader(file: &str, line: Option<u32>, reason: impl Into<String>) -> Self {
        Self::Shader { file: file.into(), line, reason: reason.into() }
    }
}
