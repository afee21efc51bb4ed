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
}

impl Recorder {
    pub(crate) fn create(path: &Path, header: Header) -> Result<Self, CoreError> {
        let file = path.display().to_string();
        let (ring, source) = rtrb::RingBuffer::new(RING_BYTES);
        let writer = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .and_then(|out| {
                thread::Builder::new().name("recorder".into()).spawn(move || write_all(source, out))
            })
            .map_err(|error| cannot_write(&file, error))?;
        let mut recorder = Self {
            file,
            ring,
            writer,
            frames: Vec::with_capacity(128 * 1024),
            changes: Vec::with_capacity(4096),
            digests: Vec::with_capacity(512),
            started: false,
        };
        recorder.frames.extend(MAGIC);
        recorder.frames.extend(VERSION.to_le_bytes());
        recorder.write(&Record::Header(header))?;
        Ok(recorder)
    }

    pub(crate) fn tick(&mut self, journal: &Journal, state: &StateHash) -> Result<(), CoreError> {
        let mut changes = std::mem::take(&mut self.changes);
        changes.clear();
        self.started = true;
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
        let entries = &journal.current.0;
        let written = self.write(&Record::Tick { entries, hash: state.finish(), parts: &changes });
        self.changes = changes;
        written
    }

    /// Ends the file and waits until it is on disk. A tick that is still open goes in too, so that
    /// replaying reaches the same failure.
    pub(crate) fn finish(mut self, journal: &Journal) -> Result<(), CoreError> {
        if journal.is_open() {
            self.write(&Record::Unfinished { entries: &journal.current.0 })?;
        }
        self.write(&Record::End)?;
        drop(self.ring);
        self.writer.thread().unpark();
        let written = self.writer.join().unwrap_or_else(|_| Err(io::Error::other("a panic")));
        written.map_err(|error| cannot_write(&self.file, error))
    }

    fn write(&mut self, record: &Record) -> Result<(), CoreError> {
        put_frame(&mut self.frames, record).map_err(|error| cannot_write(&self.file, error))?;
        if !self.started {
            return Ok(());
        }
        let mut rest = self.frames.as_slice();
        // A writer that failed has said so in the log; the game goes on, and `finish` reports it.
        while !self.ring.is_abandoned() {
            (_, rest) = self.ring.push_partial_slice(rest);
            if rest.is_empty() {
                break;
            }
            self.writer.thread().unpark();
            thread::sleep(Duration::from_millis(1));
        }
        self.frames.clear();
        Ok(())
    }
}

fn cannot_write(file: &str, error: impl std::fmt::Display) -> CoreError {
    let reason = format!("cannot write the recording: {error}");
    CoreError::Recording { file: file.to_owned(), reason }
}

fn write_all(mut source: rtrb::Consumer<u8>, mut out: File) -> io::Result<()> {
    // A pipe or a device can be neither emptied nor synced.
    let is_file = out.metadata()?.is_file();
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
        thread::park_timeout(WRITE_INTERVAL);
    }
}
