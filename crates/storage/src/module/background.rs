//! The thread that saves while the game runs.

use std::collections::VecDeque;
use std::thread::{self, JoinHandle};

use crossbeam::channel::{Receiver, Sender, bounded, unbounded};
use serde::{Deserialize, Serialize};

use crate::error::StorageError;
use crate::path::StoragePath;
use crate::storage::Storage;
use crate::transaction::Transaction;

/// With this many saves waiting, the next one waits for room: none is ever dropped.
const QUEUE: usize = 1024;

/// Who is told how a save ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    /// At a tick, through the journal.
    Simulation,
    /// At the start of a frame, so also while the game is paused.
    Frame,
    /// Only of a failure.
    Settings,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Finished {
    pub(super) paths: Vec<StoragePath>,
    pub(super) error: Option<StorageError>,
}

type Report = (Audience, Finished);

struct Job {
    transaction: Transaction,
    audience: Audience,
}

pub(super) struct Background {
    storage: Storage,
    worker: Option<(Sender<Job>, JoinHandle<()>)>,
    /// Holds at most one item for each job.
    results: (Sender<Report>, Receiver<Report>),
    running: usize,
    unreported: VecDeque<Report>,
}

impl Job {
    fn run(self, storage: &Storage) -> Report {
        let paths = self.transaction.paths();
        let error = storage.commit(self.transaction).err();
        if let Some(error) = &error {
            tracing::error!("a save failed: {error}");
        }
        (self.audience, Finished { paths, error })
    }
}

impl Background {
    pub(super) fn new(storage: Storage) -> Self {
        Self {
            storage,
            worker: None,
            results: unbounded(),
            running: 0,
            unreported: VecDeque::new(),
        }
    }

    /// Saves happen in the order in which they were started.
    pub(super) fn start(&mut self, transaction: Transaction, audience: Audience) {
        if self.worker.is_none() {
            self.worker = self.spawn();
        }
        let job = Job { transaction, audience };
        let unsent = match &self.worker {
            Some((jobs, _)) => jobs.send(job).err().map(|error| error.0),
            None => Some(job),
        };
        match unsent {
            Some(job) => self.unreported.push_back(job.run(&self.storage)),
            None => self.running += 1,
        }
    }

    fn spawn(&self) -> Option<(Sender<Job>, JoinHandle<()>)> {
        let (sender, jobs) = bounded::<Job>(QUEUE);
        let (storage, results) = (self.storage.clone(), self.results.0.clone());
        let work = move || jobs.iter().for_each(|job| drop(results.send(job.run(&storage))));
        let builder = thread::Builder::new().name("storage".into()).stack_size(8 << 20);
        Some((sender, builder.spawn(work).ok()?))
    }

    /// The storage, once it holds every save that has been started.
    pub(super) fn flushed(&mut self) -> &Storage {
        while self.running > 0 {
            self.running -= 1;
            self.unreported.extend(self.results.1.recv());
        }
        &self.storage
    }

    /// The oldest result that is ready for one of these audiences.
    pub(super) fn take(&mut self, wanted: impl Fn(Audience) -> bool) -> Option<Report> {
        while self.running > 0 {
            let Ok(result) = self.results.1.try_recv() else { break };
            self.running -= 1;
            self.unreported.push_back(result);
        }
        let place = self.unreported.iter().position(|(audience, _)| wanted(*audience))?;
        self.unreported.remove(place)
    }
}

impl Drop for Background {
    /// Also after a panic, what was started is finished.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
