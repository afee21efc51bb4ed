//! Showing that long work goes on.

use std::fmt::Display;
use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::console;

const STEPS: u8 = 4;

pub(super) fn step(number: u8, what: impl Display) {
    console::note(format_args!("[{number}/{STEPS}] {what}"));
}

/// Cargo draws a bar only on a terminal. In a log, it is silent for as long as SDL takes.
pub(super) fn while_waiting<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    if std::io::stderr().is_terminal() {
        return work();
    }
    let (began, (working, done)) = (Instant::now(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(Duration::from_secs(30)) == Err(RecvTimeoutError::Timeout) {
                console::note(format_args!(
                    "      still {doing} after {} s",
                    began.elapsed().as_secs()
                ));
            }
        });
        let _working = working;
        work()
    })
}

/// Counts files, and says how far it is every few seconds.
pub(super) struct Meter {
    done: usize,
    total: usize,
    shown: Instant,
}

impl Meter {
    pub(super) fn new(total: usize) -> Self {
        Self { done: 0, total, shown: Instant::now() }
    }

    pub(super) fn advance(&mut self) {
        self.done += 1;
        if self.shown.elapsed() > Duration::from_secs(2) {
            console::note(format_args!("      file {} of {}", self.done, self.total));
            self.shown = Instant::now();
        }
    }
}
