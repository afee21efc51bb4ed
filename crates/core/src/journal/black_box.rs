//! The recording that every run can keep, in a file with no name.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Header;
use super::recorder::{Recorder, cannot_write, ending};
use crate::{CoreError, Journal, StateHash};

/// How a run records itself for [`Cx::save_replay`](crate::Cx::save_replay): into a temporary file
/// that goes with the process, so that memory stays flat.
#[derive(Clone, Copy, Debug)]
#[must_use]
#[doc(hidden)]
pub struct BlackBox {
    limit: u64,
    checked: bool,
}

impl BlackBox {
    /// One that gives up when it has grown past this many bytes.
    pub fn new(limit: u64) -> Self {
        Self { limit, checked: false }
    }

    /// Hashes the state in every tick, as `--record` does, so that a replay can say where it
    /// differs. That takes time in proportion to the state.
    pub fn checked(self, checked: bool) -> Self {
        Self { checked, ..self }
    }
}

pub(crate) struct Tape {
    recorder: Recorder,
    file: File,
    options: BlackBox,
}

impl Tape {
    pub(crate) fn start(options: BlackBox, header: Header) -> Result<Self, CoreError> {
        let name = std::env::temp_dir().display().to_string();
        let files = nameless_file().and_then(|file| Ok((file.try_clone()?, file)));
        let (out, file) = files.map_err(|error| cannot_write(&name, error))?;
        Ok(Self { recorder: Recorder::scratch(name, out, header)?, file, options })
    }

    pub(crate) fn is_checked(&self) -> bool {
        self.options.checked
    }

    /// An error is the reason for giving up.
    pub(crate) fn tick(
        &mut self,
        journal: &Journal,
        state: Option<&StateHash>,
    ) -> Result<(), String> {
        self.recorder.tick(journal, state).map_err(|error| error.to_string())?;
        if self.recorder.written() > self.options.limit {
            return Err(format!("it grew past its limit of {} MiB", self.options.limit >> 20));
        }
        Ok(())
    }

    pub(crate) fn save(&mut self, journal: &Journal, path: &Path) -> Result<(), CoreError> {
        let name = path.display().to_string();
        self.recorder.flush()?;
        let ending = ending(journal).map_err(|error| cannot_write(&name, error))?;
        // The writer shares this handle's position, and is idle until the next tick.
        let copied = File::create(path).and_then(|mut out| {
            self.file.rewind()?;
            io::copy(&mut self.file, &mut out)?;
            out.write_all(&ending)
        });
        let restored = self.file.seek(io::SeekFrom::End(0)).map(drop);
        copied.and(restored).map_err(|error| cannot_write(&name, error))
    }
}

fn nameless_file() -> io::Result<File> {
    static MADE: AtomicU64 = AtomicU64::new(0);
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    loop {
        let number = MADE.fetch_add(1, Ordering::Relaxed);
        let path = std::env::temp_dir().join(format!("black-box-{}-{number}", std::process::id()));
        match options.open(&path) {
            Ok(file) => return std::fs::remove_file(&path).map(|()| file),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
}
