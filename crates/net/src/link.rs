//! A simulated network path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use engine_core::Rng;
use serde::{Deserialize, Serialize};

use crate::config::within;
use crate::{MAX_DATAGRAM, NetError};

/// A link holds no more datagrams than this; further ones are lost.
const MAX_IN_FLIGHT: usize = 8192;

/// One direction of a simulated link. The default is a perfect one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LinkConfig {
    /// The time from one end to the other: half of the round trip.
    pub delay_ms: u32,
    /// Each datagram takes up to this much longer or shorter.
    pub jitter_ms: u32,
    /// The share of datagrams that is lost, from 0 to 1.
    pub loss: f32,
    /// The mean length of a run of losses. At 1 each loss is independent of the last.
    pub burst: f32,
    /// The share of datagrams that arrives twice.
    pub duplicate: f32,
    /// The share of datagrams that is held back for up to 100 ms, so that others overtake it.
    pub reorder: f32,
    /// Bytes a second through a bottleneck; 0 for none.
    pub bandwidth: u32,
    /// How long a datagram may wait for the bottleneck before it is dropped instead.
    pub queue_ms: u32,
    /// The same seed and the same traffic give the same faults.
    pub seed: u64,
}

impl Default for LinkConfig {
    fn default() -> Self {
        Self::PERFECT
    }
}

impl LinkConfig {
    /// Everything arrives at once.
    pub const PERFECT: Self = Self {
        delay_ms: 0,
        jitter_ms: 0,
        loss: 0.0,
        burst: 1.0,
        duplicate: 0.0,
        reorder: 0.0,
        bandwidth: 0,
        queue_ms: 500,
        seed: 0,
    };

    /// A link with this one-way delay and share of losses.
    pub const fn new(delay_ms: u32, loss: f32) -> Self {
        Self { delay_ms, loss, ..Self::PERFECT }
    }

    /// The same link with other luck: one for each `salt`.
    #[doc(hidden)]
    #[must_use]
    pub fn reseeded(self, salt: u64) -> Self {
        Self { seed: engine_core::digest(&(self.seed, salt)), ..self }
    }

    pub(crate) fn is_perfect(&self) -> bool {
        *self == Self { seed: self.seed, ..Self::PERFECT }
    }

    pub(crate) fn validate(&self) -> Result<(), NetError> {
        within("link.loss", self.loss, 0.0..=1.0)?;
        within("link.burst", self.burst, 1.0..=1000.0)?;
        within("link.duplicate", self.duplicate, 0.0..=1.0)?;
        within("link.reorder", self.reorder, 0.0..=1.0)
    }
}

/// Delays, drops, repeats and reorders datagrams in one direction. Connections use it by
/// `net.link` or [`Connection::simulate`](crate::Connection::simulate); it also works alone.
pub struct Link {
    config: LinkConfig,
    rng: Rng,
    in_burst: bool,
    /// When the bottleneck will have passed on all that it has accepted.
    free_at: Duration,
    /// By time of arrival, then by order of sending.
    in_flight: BinaryHeap<Reverse<(Duration, u64, Vec<u8>)>>,
    count: u64,
    spare: Vec<Vec<u8>>,
}

engine_core::opaque_debug!(Link);

impl Link {
    /// An empty link.
    pub fn new(config: LinkConfig) -> Self {
        Self {
            config,
            rng: Rng::new(config.seed),
            in_burst: false,
            free_at: Duration::ZERO,
            in_flight: BinaryHeap::new(),
            count: 0,
            spare: Vec::new(),
        }
    }

    /// Changes the conditions. What is in flight stays so.
    pub fn configure(&mut self, config: LinkConfig) {
        if config.seed != self.config.seed {
            self.rng = Rng::new(config.seed);
        }
        self.config = config;
    }

    /// Puts a datagram in. One over [`MAX_DATAGRAM`] bytes is dropped, as real paths may do.
    pub fn send(&mut self, now: Duration, datagram: &[u8]) {
        self.send_with_headers(now, datagram, 0);
    }

    pub(crate) fn send_with_headers(&mut self, now: Duration, datagram: &[u8], headers: usize) {
        let LinkConfig { delay_ms, jitter_ms, duplicate, reorder, .. } = self.config;
        if datagram.len() > MAX_DATAGRAM || self.loses() {
            return;
        }
        let Some(departure) = self.queue(now, datagram.len() + headers) else { return };
        for _ in 0..1 + usize::from(self.rng.f32() < duplicate) {
            let mut ms = delay_ms as f32 + jitter_ms as f32 * (self.rng.f32() * 2.0 - 1.0);
            if self.rng.f32() < reorder {
                ms += 100.0 * self.rng.f32();
            }
            if self.in_flight.len() < MAX_IN_FLIGHT {
                let mut copy = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(MAX_DATAGRAM));
                datagram.clone_into(&mut copy);
                self.count += 1;
                let arrival = departure + Duration::from_micros((ms * 1e3) as u64);
                self.in_flight.push(Reverse((arrival, self.count, copy)));
            }
        }
    }

    /// The next datagram that has arrived by `now`.
    pub fn receive(&mut self, now: Duration) -> Option<&[u8]> {
        self.in_flight.peek().filter(|Reverse((arrival, ..))| *arrival <= now)?;
        let Reverse((.., datagram)) = self.in_flight.pop()?;
        self.spare.push(datagram);
        self.spare.last().map(Vec::as_slice)
    }

    /// Whether nothing is in flight.
    pub fn is_empty(&self) -> bool {
        self.in_flight.is_empty()
    }

    /// Whether a datagram would come out just as it went in.
    pub(crate) fn is_transparent(&self) -> bool {
        self.is_empty() && self.config.is_perfect()
    }

    /// A chain of two states, tuned so that both the share lost and the run length come out.
    fn loses(&mut self) -> bool {
        let LinkConfig { loss, burst, .. } = self.config;
        let chance = match self.in_burst {
            _ if loss <= 0.0 || loss >= 1.0 || burst * (1.0 - loss) <= 1.0 => loss,
            true => 1.0 - 1.0 / burst,
            false => loss / (burst * (1.0 - loss)),
        };
        self.in_burst = self.rng.f32() < chance;
        self.in_burst
    }

    /// When a datagram leaves the bottleneck, if there is room for it.
    fn queue(&mut self, now: Duration, len: usize) -> Option<Duration> {
        if self.config.bandwidth == 0 {
            return Some(now);
        }
        if self.free_at > now + Duration::from_millis(self.config.queue_ms.into()) {
            return None;
        }
        self.free_at =
            self.free_at.max(now) + Duration::from_secs(len as u64) / self.config.bandwidth;
        Some(self.free_at)
    }
}
