use std::path::PathBuf;

/// What can go wrong with sound. Playing never fails; loading and setting up can.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AudioError {
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The file is sound, or anything else, in a form that the engine does not play.
    #[error("{file}: {reason}; convert it to Ogg Vorbis or PCM WAV")]
    #[non_exhaustive]
    Unsupported {
        /// The file.
        file: String,
        /// What it is.
        reason: String,
    },
    /// The file is cut short or corrupt.
    #[error("{file}: {reason}; copy or export the file again")]
    #[non_exhaustive]
    Damaged {
        /// The file.
        file: String,
        /// What is wrong, and where.
        reason: String,
    },
    /// The file is too long to be held in memory as a [`Sound`](crate::Sound).
    #[error("{file}: lasts {seconds} s, and a Sound at most {limit} s; load it as Music")]
    #[non_exhaustive]
    TooLong {
        /// The file.
        file: String,
        /// Its duration.
        seconds: u64,
        /// The longest allowed.
        limit: u64,
    },
    /// A value is outside its range.
    #[error("{name} is {value}; it must be from {min} to {max}")]
    #[non_exhaustive]
    OutOfRange {
        /// The config key or argument.
        name: &'static str,
        /// What was given.
        value: u64,
        /// The least allowed.
        min: u64,
        /// The most allowed.
        max: u64,
    },
    /// Every bus is in use.
    #[error("cannot add the bus `{name}`: there are already {limit}; let sounds share a bus")]
    #[non_exhaustive]
    TooManyBuses {
        /// The bus that was asked for.
        name: String,
        /// How many there can be.
        limit: usize,
    },
    /// The system would not start a thread.
    #[error("cannot start an audio thread: {0}")]
    Thread(std::io::Error),
}

pub(crate) fn check_range(
    name: &'static str,
    value: u32,
    range: std::ops::RangeInclusive<u32>,
) -> Result<(), AudioError> {
    if range.contains(&value) {
        return Ok(());
    }
    let (min, max) = range.into_inner();
    Err(AudioError::OutOfRange { name, value: value.into(), min: min.into(), max: max.into() })
}
