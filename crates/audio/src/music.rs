//! Long sounds, which stay compressed.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::AudioError;
use crate::decode::Encoded;
use crate::mixer::Timeline;
use crate::sound::with_file;

/// A sound that is decoded while it plays, so that it takes only its file's size in memory:
/// music, ambience, long speech. Clones share it.
#[derive(Clone)]
pub struct Music(pub(crate) Arc<Encoded>);

impl Music {
    /// Reads an Ogg Vorbis or WAV file, and checks that it is whole.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, AudioError> {
        with_file(path.as_ref(), Self::decode)
    }

    /// Takes the bytes of an Ogg Vorbis or WAV file; errors call it `name`.
    pub fn decode(bytes: &[u8], name: &str) -> Result<Self, AudioError> {
        Encoded::parse(bytes, name).map(Self)
    }

    /// How long it lasts, in seconds.
    pub fn seconds(&self) -> f32 {
        Timeline::of(&self.0.format).seconds()
    }
}

impl PartialEq for Music {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Music {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Music({})", self.0.name)
    }
}
