//! Writing a recording, on a thread of its own.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::format::{Header, MAGIC, Record, VERSION, put_frame};
use crate::{CoreError, Journal, StateHash};

/// Over a minute of ticks. If the disk falls further behind the game waits, and nothing is lost.
const RING_BYTES: usize = 1 << 20;
/// A killed game loses at most the ticks of this long.
const WRITE_INTERVAL: Duration = Duration::from_millis(15);
/// A scratch file goes with a killed game, so there is no hurry.
const SCRATCH_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct Recorder {
    file: String,
    ring: rtrb::Producer<u8>,
    writer: JoinHandle<io::Result<()>>,
    frames: Vec<u8>,
    changes: Vec<u8>,
    /// Each named part's digest as last written.
    digests: Vec<u32>,
    /// Nothing is written until the game has started, so that a typo costs no older recording.
    started: bool,
    written: u64,
}

impl Recorder {
    pub(crate) fn create(path: &Path, header: Header) -> Result<Self, CoreError> {
        let file = path.display().to_string();
        let out = File::options().write(true).create(true).truncate(false).open(path);
        let out = out.map_err(|error| cannot_write(&file, error))?;
        Self::start(file, out, header, false)
    }

    /// For an empty file that nobody reads but after a [`flush`](Self::flush).
    pub(super) fn scratch(file: String, out: File, header: Header) -> Result<Self, CoreError> {
        Self::start(file, out, header, true)
    }

    fn start(file: String, out: File, header: Header, scratch: bool) -> Result<Self, CoreError> {
        let (ring, source) = rtrb::RingBuffer::new(RING_BYTES);
        let writer = thread::Builder::new()
            .name("recorder".into())
            .spawn(move || write_all(source, out, scratch))
            .map_err(|error| cannot_write(&file, error))?;
        let mut recorder = Self {
            file,
            ring,
            writer,
            frames: Vec::with_capacity(128 * 1024),
            changes: Vec::with_capacity(4096),
            digests: Vec::with_capacity(512),
            started: scratch,
            written: 0,
        };
        recorder.frames.extend(MAGIC);
        recorder.frames.extend(VERSION.to_le_bytes());
        recorder.write(&Record::Header(header))?;
        Ok(recorder)
    }

    pub(crate) fn tick(
        &mut self,
        journal: &Journal,
        state: Option<&StateHash>,
    ) -> Result<(), CoreError> {
        self.started = true;
        let entries = &journal.current.0;
        let Some(state) = state else { return self.write(&Record::Unchecked { entries }) };
        let mut changes = std::mem::take(&mut self.changes);
        changes.clear();
        for (index, part) in (0..=u16::MAX).zip(&state.parts) {
            if usize::from(index) == self.digests.len() {
                self.write(&Record::Part { source: part.source, name: part.name })?;
                self.digests.push(0);
            }
            let digest = part.digest as u32;
            if std::mem::replace(&mut self.digests[usize::from(index)], digest) != digest {
                changes.extend(index.to_le_bytes());
                changes.extend(digest.to_le_bytes());
            }
        }
        let written = self.write(&Record::Tick { entries, hash: state.finish(), parts: &changes });
        self.changes = changes;
        written
    }

    /// The file's length in bytes, once the writer has caught up.
    pub(super) fn written(&self) -> u64 {
        self.written
    }

    /// Waits until the writer has caught up.
    pub(super) fn flush(&mut self) -> Result<(), CoreError> {
        while self.ring.slots() < RING_BYTES {
            if self.ring.is_abandoned() {
                return Err(cannot_write(&self.file, "the log says why"));
            }
            self.wait_for_writer();
        }
        Ok(())
    }

    /// Ends the file and waits until it is on disk.
    pub(crate) fn finish(mut self, journal: &Journal) -> Result<(), CoreError> {
        let ended = ending(journal).map(|frames| self.frames.extend(frames));
        self.send();
        drop(self.ring);
        self.writer.thread().unpark();
        let written = self.writer.join().unwrap_or_else(|_| Err(io::Error::other("a panic")));
        written.map_err(|error| cannot_write(&self.file, error))?;
        ended.map_err(|error| cannot_write(&self.file, error))
    }

    fn write(&mut self, record: &Record) -> Result<(), CoreError> {
        put_frame(&mut self.frames, record).map_err(|error| cannot_write(&self.file, error))?;
        self.send();
        Ok(())
    }

    fn send(&mut self) {
        if !self.started {
            return;
        }
        let mut rest = self.frames.as_slice();
        // A writer that failed has said so in the log; the game goes on, and `finish` reports it.
        while !self.ring.is_abandoned() {
            (_, rest) = self.ring.push_partial_slice(rest);
            if rest.is_empty() {
                break;
            }
            self.wait_for_writer();
        }
        if self.ring.slots() < RING_BYTES / 2 {
            self.writer.thread().unpark();
        }
        self.written += self.frames.len() as u64;
        self.frames.clear();
    }

    fn wait_for_writer(&self) {
        self.writer.thread().unpark();
        thread::sleep(Duration::from_millis(1));
    }
}

/// A recording's last frames. A tick that is still open goes in too, so that replaying reaches the
/// same failure.
pub(super) fn ending(journal: &Journal) -> Result<Vec<u8>, String> {
    let mut frames = Vec::new();
    if journal.is_open() {
        put_frame(&mut frames, &Record::Unfinished { entries: &journal.current.0 })?;
    }
    put_frame(&mut frames, &Record::End).map(|()| frames)
}

pub(super) fn cannot_write(file: &str, error: impl std::fmt::Display) -> CoreError {
    let reason = format!("cannot write the recording: {error}");
    CoreError::Recording { file: file.to_owned(), reason }
}

fn write_all(mut source: rtrb::Consumer<u8>, mut out: File, scratch: bool) -> io::Result<()> {
    // A pipe or a device can be neither emptied nor synced.
    let is_file = !scratch && out.metadata()?.is_file();
    let mut holds_old_content = is_file;
    loop {
        let last = source.is_abandoned();
        std::sync::atomic::fence(std::sync::atomic::Ordering::Acquire);
        if let Ok(chunk) = source.read_chunk(source.slots()) {
            let (first, second) = chunk.as_slices();
            if !first.is_empty() && std::mem::take(&mut holds_old_content) {
                out.set_len(0)?;
            }
            let written = out.write_all(first).and_then(|()| out.write_all(second));
            written.inspect_err(|error| tracing::error!("the recording ends here: {error}"))?;
            chunk.commit_all();
        }
        if last {
            return if is_file { out.sync_all() } else { Ok(()) };
        }
        thread::park_timeout(if scratch { SCRATCH_INTERVAL } else { WRITE_INTERVAL });
    }
}
