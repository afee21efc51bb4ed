//! Runs programs in real windows, for the repository's tests. Everything here panics on failure.
#![allow(clippy::unwrap_used)]

mod desktop;
mod program;
mod xvfb;

use std::time::{Duration, Instant};

pub use desktop::{Desktop, Picture};
pub use program::{Running, Session};

/// Polls until `check` gives a value. The limit is only there to end a test that hangs.
#[track_caller]
pub fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(began.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
