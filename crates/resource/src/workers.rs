//! The threads that load assets.

use std::thread;

use crossbeam::channel::{Receiver, Sender, unbounded};

use crate::error::Result;
use crate::source::{Files, Key, Kind, Loaded, Source};

const MAX_THREADS: usize = 4;

pub(crate) struct Job {
    pub(crate) kind: Kind,
    pub(crate) path: String,
    /// Tells this load from an earlier one of the same asset.
    pub(crate) ticket: u64,
    pub(crate) source: Source,
    /// The game's own files, for when mounted ones do not load.
    pub(crate) unmounted: Option<Source>,
}

pub(crate) struct Done {
    pub(crate) key: Key,
    pub(crate) ticket: u64,
    pub(crate) result: Result<Loaded>,
    pub(crate) others: Vec<Loaded>,
    /// Also after a failure: mending any of them is a reason to try again.
    pub(crate) files: Files,
}

impl Job {
    pub(crate) fn run(self) -> Done {
        let Self { kind, path, ticket, mut source, unmounted } = self;
        let mut result = source.build(kind, &path);
        if let (Err(error), Some(mut own)) = (&result, unmounted)
            && let Ok(loaded) = own.build(kind, &path)
        {
            tracing::warn!("using the game's own `{path}`: {error}");
            // The files to watch are still those that failed.
            result = Ok(Loaded { files: source.files.clone(), ..loaded });
            source.others = own.others;
        }
        Done { key: kind.key(&path), ticket, result, others: source.others, files: source.files }
    }
}

/// The queues hold one item for each asset that is loading, and need no other bound.
pub(crate) struct Workers {
    jobs: (Sender<Job>, Receiver<Job>),
    done: (Sender<Done>, Receiver<Done>),
    threads: usize,
    running: usize,
}

impl Default for Workers {
    fn default() -> Self {
        Self { jobs: unbounded(), done: unbounded(), threads: 0, running: 0 }
    }
}

impl Workers {
    pub(crate) fn start(&mut self, job: Job) {
        self.running += 1;
        if self.threads < self.running.min(MAX_THREADS) {
            self.add_thread();
        }
        // Both ends of both queues are held here, so sending cannot fail.
        if self.threads == 0 {
            let _ = self.done.0.send(job.run());
        } else {
            let _ = self.jobs.0.send(job);
        }
    }

    fn add_thread(&mut self) {
        let (jobs, done) = (self.jobs.1.clone(), self.done.0.clone());
        let work = move || jobs.iter().all(|job| done.send(job.run()).is_ok());
        let builder = thread::Builder::new().name("asset loader".into()).stack_size(8 << 20);
        self.threads += usize::from(builder.spawn(work).is_ok());
    }

    /// A finished job, if there is one.
    pub(crate) fn poll(&mut self) -> Option<Done> {
        let done = self.done.1.try_recv().ok()?;
        self.running -= 1;
        Some(done)
    }

    /// The next job to finish, unless none is running.
    pub(crate) fn wait(&mut self) -> Option<Done> {
        self.running = self.running.checked_sub(1)?;
        self.done.1.recv().ok()
    }
}
