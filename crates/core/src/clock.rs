//! Where the loop gets its time.

use std::time::{Duration, Instant};

/// A clock that the loop reads and sleeps on.
pub trait Clock {
    /// The time since any fixed moment. It never goes back.
    fn now(&mut self) -> Duration;

    /// Lets this much time pass.
    fn sleep(&mut self, time: Duration);
}

/// The real time.
#[derive(Debug)]
pub struct SystemClock(Instant);

impl Default for SystemClock {
    fn default() -> Self {
        Self(Instant::now())
    }
}

impl Clock for SystemClock {
    fn now(&mut self) -> Duration {
        self.0.elapsed()
    }

    fn sleep(&mut self, time: Duration) {
        std::thread::sleep(time);
    }
}

/// A clock for tests, on which time passes only by sleeping.
#[derive(Debug, Default)]
pub struct ManualClock(Duration);

impl Clock for ManualClock {
    fn now(&mut self) -> Duration {
        self.0
    }

    fn sleep(&mut self, time: Duration) {
        self.0 += time;
    }
}
