//! Rate limiting.

use std::time::Duration;

/// A token bucket. It starts full, and may go into debt so that large things can pass whole.
pub(crate) struct Bucket {
    tokens: f64,
    filled_at: Duration,
}

impl Bucket {
    pub(crate) fn new() -> Self {
        Self { tokens: f64::MAX, filled_at: Duration::ZERO }
    }

    /// Adds `rate` tokens a second, and keeps at most `depth` seconds' worth.
    pub(crate) fn fill(&mut self, now: Duration, rate: f64, depth: f64) {
        let elapsed = now.saturating_sub(self.filled_at).as_secs_f64();
        self.tokens = (self.tokens + rate * elapsed).min(rate * depth);
        self.filled_at = now;
    }

    pub(crate) fn has_tokens(&self) -> bool {
        self.tokens > 0.0
    }

    pub(crate) fn spend(&mut self, tokens: usize) {
        self.tokens -= tokens as f64;
    }
}
