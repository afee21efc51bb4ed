/// Why an image or a sprite sheet could not be read, made or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpriteError {
    /// The disk refused.
    #[error("{file}: {cause}")]
    #[non_exhaustive]
    Io {
        /// The file that was being read or written.
        file: String,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The file is damaged, or is not what it was taken for.
    #[error("{file}: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The file at fault.
        file: String,
        /// What is wrong, and where.
        reason: String,
    },
    /// The picture is past [`Image::MAX_SIDE`](crate::Image::MAX_SIDE) or
    /// [`Image::MAX_PIXELS`](crate::Image::MAX_PIXELS).
    #[error(
        "{file}: {width}x{height} pixels is too large; an image holds at most {} a side and {} in \
         all, so scale it down or split it",
        crate::Image::MAX_SIDE,
        crate::Image::MAX_PIXELS
    )]
    #[non_exhaustive]
    TooLarge {
        /// The file at fault.
        file: String,
        /// Its width in pixels.
        width: u32,
        /// Its height in pixels.
        height: u32,
    },
    /// A pixel buffer does not fit the size given with it.
    #[error("a {width}x{height} image needs 4 bytes for each pixel, but {bytes} bytes were given")]
    #[non_exhaustive]
    WrongLength {
        /// The stated width.
        width: u32,
        /// The stated height.
        height: u32,
        /// The buffer's length.
        bytes: usize,
    },
}

impl SpriteError {
    pub(crate) fn invalid(file: &str, reason: impl Into<String>) -> Self {
        Self::Invalid { file: file.to_owned(), reason: reason.into() }
    }

    pub(crate) fn io(path: &std::path::Path, cause: std::io::Error) -> Self {
        Self::Io { file: path.display().to_string(), cause }
    }
}
