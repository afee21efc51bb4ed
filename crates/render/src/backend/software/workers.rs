//! Threads that share a pass's bands, with no allocation for each pass.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockWriteGuard};
use std::thread::{self, JoinHandle};

use super::Bitmap;
use super::bins::{BAND_ROWS, Job};
use super::raster::Band;

#[derive(Default)]
struct Shared {
    /// A thread claims and draws bands only while it reads this, so writing it waits for them all.
    job: RwLock<Job>,
    next_band: AtomicUsize,
    target: Mutex<Bitmap>,
    stop: AtomicBool,
}

impl Shared {
    fn target(&self) -> MutexGuard<'_, Bitmap> {
        self.target.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, band: &mut Band) {
        let job = self.job.read().unwrap_or_else(PoisonError::into_inner);
        loop {
            let index = self.next_band.fetch_add(1, Ordering::Relaxed);
            if index >= job.band_count {
                return;
            }
            band.start(job.size, index * BAND_ROWS);
            match job.clear {
                Some(color) => band.clear(color, job.viewport),
                None if job.bands[index].is_empty() => continue,
                None => band.load(&self.target()),
            }
            band.draw(&job, &job.bands[index]);
            band.store(&mut self.target());
        }
    }
}

pub(super) struct Workers {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
    unstarted: usize,
    band: Band,
}

impl Workers {
    pub(super) fn new(threads: usize) -> Self {
        let unstarted = threads.saturating_sub(1);
        let workers =
            Self { shared: Arc::default(), threads: Vec::new(), unstarted, band: Band::default() };
        workers.job().textures.reserve(64);
        workers
    }

    pub(super) fn job(&self) -> RwLockWriteGuard<'_, Job> {
        self.shared.job.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Draws the job that `prepare` sets up into `target`.
    pub(super) fn run(&mut self, target: Bitmap, prepare: impl FnOnce(&mut Job)) -> Bitmap {
        self.start_threads();
        *self.shared.target() = target;
        {
            let mut job = self.job();
            prepare(&mut job);
            self.shared.next_band.store(0, Ordering::Relaxed);
        }
        self.threads.iter().for_each(|thread| thread.thread().unpark());
        self.shared.work(&mut self.band);
        self.job().band_count = 0;
        std::mem::take(&mut self.shared.target())
    }

    fn start_threads(&mut self) {
        for _ in 0..std::mem::take(&mut self.unstarted) {
            let shared = Arc::clone(&self.shared);
            let started = thread::Builder::new().name("rasteriser".into()).spawn(move || {
                let mut band = Band::default();
                while !shared.stop.load(Ordering::Acquire) {
                    shared.work(&mut band);
                    thread::park();
                }
            });
            // With no more threads to be had, the caller draws their share.
            self.threads.extend(started);
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.shared.stop.store(true, Ordering::Release);
        for thread in self.threads.drain(..) {
            thread.thread().unpark();
            // A worker that panicked has already said so.
            let _ = thread.join();
        }
    }
}
