//! Input scripts: YAML files that say what is pressed at which tick.

mod playback;
mod read;

use std::io::Read;
use std::path::Path;

use engine_core::codec::Limits;
use serde::Serialize;

pub(crate) use playback::Playback;

use crate::{Binding, InputError};

/// A parsed input script. It serialises to a script again, with every tick and name spelled out.
///
/// ```
/// let text = "events:\n  - {tick: 5, key: Enter}\n  - {after: 10, action: fire, hold: 60}";
/// let script = engine_input::Script::parse(text.as_bytes(), "demo.yaml")?;
/// assert_eq!(script.last_tick(), 75);
/// # Ok::<(), engine_input::InputError>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Script {
    #[serde(skip)]
    file: String,
    version: u32,
    events: Vec<Entry>,
}

#[derive(Clone, Debug, Serialize)]
struct Entry {
    tick: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    action: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    key: Vec<Binding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mouse: Vec<Binding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pad: Vec<Binding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_stick: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    right_stick: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wheel: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "String::is_empty")]
    text: String,
    hold: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    every: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    times: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<usize>,
}

impl Entry {
    /// The ticks at which it starts.
    fn starts(&self) -> impl DoubleEndedIterator<Item = u64> {
        (0..self.times.unwrap_or(1)).map(|n| self.tick + n * self.every.unwrap_or(0))
    }
}

impl Script {
    /// Reads a script from the bytes of a file; `file` names it in errors.
    pub fn parse(bytes: &[u8], file: &str) -> Result<Self, InputError> {
        let events =
            read::entries(bytes, file).map_err(|e| InputError::BadScript(e.to_string()))?;
        Ok(Self { file: file.to_owned(), version: read::VERSION, events })
    }

    /// Reads a script from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        // One byte past the limit is enough for the parser to refuse it.
        let limit = Limits::default().size as u64 + 1;
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(limit).read_to_end(&mut bytes))
            .map_err(|cause| InputError::UnreadableScript { path: path.into(), cause })?;
        Self::parse(&bytes, &path.display().to_string())
    }

    /// The tick at which the last hold ends.
    pub fn last_tick(&self) -> u64 {
        let ends = self.events.iter().filter_map(|e| Some(e.starts().next_back()? + e.hold));
        ends.max().unwrap_or(0)
    }
}
