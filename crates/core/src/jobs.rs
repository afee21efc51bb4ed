//! Work on other threads, whose results enter through the journal.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crossbeam::channel::{self, Receiver, Sender, TryRecvError};

use crate::journal::Entries;
use crate::{Command, CoreError, Journal, Owner, Result, Service};

type Work = Box<dyn FnOnce() + Send>;

struct Job {
    owner: Owner,
    name: &'static str,
    result: Receiver<Result<Entries, CoreError>>,
}

#[derive(Default)]
pub(crate) struct Jobs {
    owner: Owner,
    running: Vec<Job>,
    /// Started with the first job. The workers end when this is dropped.
    pool: Option<Sender<Work>>,
}

impl Jobs {
    pub(crate) fn start<C: Command>(&mut self, job: impl FnOnce() -> C + Send + 'static) {
        let (done, result) = channel::bounded(1);
        let work: Work = Box::new(move || {
            let mut entries = Entries::default();
            let encoded = entries.push_command(&job());
            // Nobody listens if the owner has gone.
            let _ = done.send(encoded.map(|()| entries));
        });
        self.running.push(Job { owner: self.owner, name: C::NAME, result });
        // With no worker, as when the system has no thread to give, the job runs here.
        if let Err(unsent) = self.pool.get_or_insert_with(start_pool).send(work) {
            unsent.0();
        }
    }

    /// Lets the finished jobs' results into the running tick.
    pub(crate) fn deliver(&mut self, journal: &mut Journal, wait: bool) -> Result {
        let mut index = 0;
        while let Some(job) = self.running.get(index) {
            let result = match wait {
                true => job.result.recv().map_err(|_| TryRecvError::Disconnected),
                false => job.result.try_recv(),
            };
            match result {
                Ok(entries) => {
                    self.running.remove(index);
                    journal.admit_encoded(&entries?);
                }
                Err(TryRecvError::Empty) => index += 1,
                Err(TryRecvError::Disconnected) => {
                    return Err(CoreError::JobPanicked { name: job.name }.into());
                }
            }
        }
        Ok(())
    }
}

fn start_pool() -> Sender<Work> {
    let (sender, queue) = channel::unbounded::<Work>();
    let cores = std::thread::available_parallelism().map_or(2, usize::from);
    for _ in 0..cores.saturating_sub(1).clamp(1, 8) {
        let queue = queue.clone();
        let worker = move || {
            for work in queue {
                // A panic drops the job's sender, which `deliver` reports.
                let _ = catch_unwind(AssertUnwindSafe(work));
            }
        };
        if let Err(error) = std::thread::Builder::new().name("job".into()).spawn(worker) {
            tracing::warn!("cannot start a job thread: {error}");
        }
    }
    sender
}

impl Service for Jobs {
    fn borrowed_by(&mut self, owner: Owner) {
        self.owner = owner;
    }

    fn release(&mut self, owner: Owner) {
        self.running.retain(|job| job.owner != owner);
    }

    fn registrations(&self) -> usize {
        self.running.len()
    }
}
