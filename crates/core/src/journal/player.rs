//! Reading a recording tick by tick, and checking the state against it.

use std::fs::File;
use std::io::{BufReader, Read};
use std::ops::Range;
use std::path::Path;

use super::format::{Header, MAGIC, MAX_RECORD, Record, VERSION};
use crate::{CoreError, Error, Journal, Replay, StateHash, short_type_name};

pub(crate) struct Player {
    frames: Frames,
    pub(crate) header: Header,
    /// The parts' names in one string, so that a new one does not allocate.
    names: String,
    parts: Vec<(Range<usize>, u32)>,
    /// Unknown for a tick that the recorded run did not hash, or never finished.
    expected: Option<u64>,
    /// This tick is the one that the recorded run never finished.
    should_fail: bool,
}

impl Player {
    pub(crate) fn open(path: &Path, game: &str) -> Result<Self, CoreError> {
        let mut frames = Frames::open(path)?;
        let Some(Record::Header(header)) = frames.next(0)? else {
            return Err(frames.error("the recording ends before its header".into()));
        };
        if header.game != game {
            return Err(
                frames.error(format!("this is a recording of {}, not of {game}", header.game))
            );
        }
        let (names, parts) = (String::with_capacity(64 * 1024), Vec::with_capacity(512));
        Ok(Self { frames, header, names, parts, expected: None, should_fail: false })
    }

    /// Counts a recording's ticks, up to any damage. A pipe cannot be read twice.
    pub(crate) fn survey(path: &Path) -> Option<Replay> {
        let mut frames = path.is_file().then(|| Frames::open(path).ok())??;
        let (mut records, mut ends_in_failure) = (0u64, false);
        while let Ok(Some(record)) = frames.next(0) {
            match record {
                Record::Tick { .. } | Record::Unchecked { .. } => records += 1,
                Record::Unfinished { .. } => ends_in_failure = true,
                Record::End => break,
                Record::Header(_) | Record::Part { .. } => {}
            }
        }
        // The first is the start-up.
        Some(Replay { ticks: records.saturating_sub(1), ends_in_failure })
    }

    /// Whether the recording has a hash for this tick.
    pub(crate) fn checks(&self) -> bool {
        self.expected.is_some()
    }

    /// Puts the next tick's entries into the journal; false at the end of the recording.
    pub(crate) fn advance(&mut self, tick: u64, journal: &mut Journal) -> Result<bool, CoreError> {
        loop {
            let entries = match self.frames.next(tick)? {
                None => {
                    tracing::warn!("the recording was cut short; its last whole tick was played");
                    return Ok(false);
                }
                Some(Record::End) => return Ok(false),
                Some(Record::Header(_)) => return Err(self.frames.damaged(tick)),
                Some(Record::Part { source, name }) => {
                    let start = self.names.len();
                    self.names.extend([source, " ", name]);
                    self.parts.push((start..self.names.len(), 0));
                    continue;
                }
                Some(Record::Unfinished { entries }) => {
                    (self.expected, self.should_fail) = (None, true);
                    entries
                }
                Some(Record::Unchecked { entries }) => {
                    self.expected = None;
                    entries
                }
                Some(Record::Tick { entries, hash, parts }) => {
                    for &[i0, i1, digest @ ..] in parts.as_chunks::<6>().0 {
                        if let Some(part) =
                            self.parts.get_mut(usize::from(u16::from_le_bytes([i0, i1])))
                        {
                            part.1 = u32::from_le_bytes(digest);
                        }
                    }
                    self.expected = Some(hash);
                    entries
                }
            };
            journal.current.0.extend_from_slice(entries);
            return Ok(true);
        }
    }

    pub(crate) fn check(&self, tick: u64, state: &StateHash) -> Result<(), CoreError> {
        if self.should_fail {
            tracing::warn!("the recorded run failed in tick {tick}, and this one has not");
        }
        if self.expected.is_none_or(|expected| expected == state.finish()) {
            return Ok(());
        }
        let mut differences = std::collections::BTreeMap::<String, u32>::new();
        // Without their paths, since a type may have moved since the recording.
        for (range, digest) in &self.parts {
            *differences.entry(short_type_name(&self.names[range.clone()])).or_default() ^= digest;
        }
        for part in &state.parts {
            *differences
                .entry(short_type_name(&[part.source, part.name].join(" ")))
                .or_default() ^= part.digest as u32;
        }
        differences.retain(|_, difference| *difference != 0);
        let names: Vec<String> = differences.keys().map(|name| format!("`{name}`")).collect();
        let detail = match names.is_empty() {
            true => "the state hash differs".to_owned(),
            false => format!("the state differs in {}", names.join(", ")),
        };
        Err(CoreError::Diverged { tick, detail })
    }

    /// Names both versions of the game, if they differ.
    pub(crate) fn other_version(&self, version: &str) -> Option<String> {
        let recorded = &self.header.version;
        (recorded != version)
            .then(|| format!("it was recorded by version {recorded}, and this is {version}"))
    }

    /// Adds the cause to a divergence, so that nobody takes it for a damaged file.
    pub(crate) fn explain(&self, error: &mut Error, version: &str) {
        if let Some(CoreError::Diverged { detail, .. }) = error.downcast_mut() {
            *detail += "; the game's simulation has changed";
            *detail += &match self.other_version(version) {
                Some(versions) => format!(": {versions}"),
                None => ", or is not deterministic".to_owned(),
            };
        }
    }
}

struct Frames {
    file: String,
    input: BufReader<File>,
    buffer: Vec<u8>,
}

impl Frames {
    fn open(path: &Path) -> Result<Self, CoreError> {
        let file = path.display().to_string();
        let input = match File::open(path) {
            Ok(input) => BufReader::new(input),
            Err(error) => {
                let reason = format!("cannot open the recording: {error}");
                return Err(CoreError::Recording { file, reason });
            }
        };
        let mut frames = Self { file, input, buffer: Vec::with_capacity(128 * 1024) };
        frames.fill(MAGIC.len() + 4)?;
        match frames.buffer.strip_prefix(MAGIC).and_then(|rest| rest.try_into().ok()) {
            Some(version) if u32::from_le_bytes(version) == VERSION => Ok(frames),
            Some(version) => Err(frames.error(format!(
                "the recording has format version {}, and this game reads up to {VERSION}; \
                 update the game",
                u32::from_le_bytes(version)
            ))),
            None => Err(frames.error("this is not a recording; make one with --record".into())),
        }
    }

    /// The next record; none where the file ends, even in the middle of one.
    fn next(&mut self, tick: u64) -> Result<Option<Record<'_>>, CoreError> {
        if !self.fill(8)? {
            return Ok(None);
        }
        let length = checked(&self.buffer).and_then(|bytes| bytes.try_into().ok());
        let length = length.map(|bytes| u32::from_le_bytes(bytes) as usize);
        let length =
            length.filter(|&length| length <= MAX_RECORD).ok_or_else(|| self.damaged(tick))?;
        if !self.fill(length + 4)? {
            return Ok(None);
        }
        let record = checked(&self.buffer).and_then(|bytes| postcard::from_bytes(bytes).ok());
        record.map(Some).ok_or_else(|| self.damaged(tick))
    }

    /// Grows the buffer only by what the file really holds.
    fn fill(&mut self, length: usize) -> Result<bool, CoreError> {
        self.buffer.clear();
        match (&mut self.input).take(length as u64).read_to_end(&mut self.buffer) {
            Ok(read) => Ok(read == length),
            Err(error) => Err(self.error(format!("cannot read the recording: {error}"))),
        }
    }

    fn damaged(&self, tick: u64) -> CoreError {
        self.error(format!(
            "the recording is damaged at tick {tick}; --ticks {tick} plays up to there"
        ))
    }

    fn error(&self, reason: String) -> CoreError {
        CoreError::Recording { file: self.file.clone(), reason }
    }
}

/// The bytes before a trailing CRC, if it matches.
fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let (body, crc) = bytes.split_last_chunk()?;
    (crc32fast::hash(body) == u32::from_le_bytes(*crc)).then_some(body)
}
