//! The client's two clocks: how far in the past it shows others, and how fast it should tick.

/// Ticks for which entities go on along their lines when snapshots stop.
const MAX_EXTRAPOLATION: f64 = 6.0;
const MAX_DELAY: f64 = 24.0;
/// Further behind than this, the picture jumps rather than hurries.
const MAX_BEHIND: f64 = 30.0;

/// Which of the server's ticks is shown. It runs on the client's ticks alone, so it replays.
pub(super) struct ViewClock {
    pub(super) view: f64,
    /// The tick of a snapshot that would arrive just now, on average.
    arriving: f64,
    newest: f64,
    interval: f64,
    /// The longest recent wait for a snapshot, slowly forgotten.
    pub(super) delay: f64,
}

impl ViewClock {
    /// An `interval` of 0 shows each snapshot as it comes.
    pub(super) fn new(tick: u64, interval: u32) -> Self {
        let (tick, interval) = (tick as f64, f64::from(interval));
        Self { view: tick - interval, arriving: tick, newest: tick, interval, delay: interval }
    }

    pub(super) fn heard(&mut self, tick: u64) {
        self.newest = tick as f64;
        let error = self.newest - self.arriving;
        self.arriving += if error.abs() > MAX_BEHIND { error } else { error * 0.05 };
    }

    pub(super) fn advance(&mut self) {
        if self.interval == 0.0 {
            self.view = self.newest;
            return;
        }
        let needed = (self.arriving - self.newest + 1.0).min(MAX_DELAY);
        self.delay = (self.delay - 0.01).max(self.interval).max(needed);
        let (wanted, next) = (self.arriving - self.delay, self.view + 1.0);
        let next = match wanted - next {
            behind if behind > MAX_BEHIND => wanted,
            behind => next + (behind * 0.03).clamp(-0.1, 0.1),
        };
        self.view = next.min(self.newest + MAX_EXTRAPOLATION).max(self.view);
        self.arriving += 1.0;
    }
}

/// The inputs that should wait on the server at its leanest tick: the one due, and one to spare.
const WANTED_WAITING: f32 = 2.0;
const MAX_CHANGE: f32 = 0.05;

/// Keeps the client's ticks in step with the server's, whose clock runs at another rate.
#[derive(Default)]
pub(super) struct Pace {
    shortfall: f32,
    drift: f32,
}

impl Pace {
    pub(super) fn heard(&mut self, waiting: usize, interval: u32) {
        // Running dry counts for more, so that a worse link gets a longer queue.
        let shortfall =
            if waiting == 0 { 5.0 } else { (WANTED_WAITING - waiting as f32).max(-8.0) };
        self.shortfall += (shortfall - self.shortfall) * 0.2;
        let gain = 0.000_02 * interval as f32;
        self.drift = (self.drift + shortfall * gain).clamp(-MAX_CHANGE, MAX_CHANGE);
    }

    pub(super) fn factor(&self) -> f32 {
        1.0 + (self.drift + self.shortfall * 0.008).clamp(-MAX_CHANGE, MAX_CHANGE)
    }
}
