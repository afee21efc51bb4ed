//! How a connection is doing.

use std::time::Duration;

/// Figures of one connection. Byte counts include the IP, UDP and encryption headers; in memory
/// they are what IPv4 would have cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The smoothed round trip, with the wait for each end's next `poll`. Zero until measured.
    pub rtt: Duration,
    /// How far round trips lie from that, on average.
    pub rtt_variation: Duration,
    /// The share of recently sent packets that were lost or came too late, from 0 to 1.
    pub loss: f32,
    /// Bytes sent since the start.
    pub bytes_sent: u64,
    /// Bytes received since the start.
    pub bytes_received: u64,
    /// Packets sent since the start.
    pub packets_sent: u64,
    /// Packets received since the start.
    pub packets_received: u64,
    /// Bytes sent in the last whole second.
    pub sent_per_second: u32,
    /// Bytes received in the last whole second.
    pub received_per_second: u32,
    /// The bytes a second that may be sent now. It falls when the link is congested.
    pub send_limit: u32,
}

/// Turns a running total into a rate.
#[derive(Default)]
pub(crate) struct Meter {
    since: Duration,
    total_then: u64,
    rate: u32,
}

impl Meter {
    pub(crate) fn read(&mut self, now: Duration, total: u64) -> u32 {
        let elapsed = now.saturating_sub(self.since).as_secs_f64();
        if elapsed >= 1.0 {
            let rate = ((total - self.total_then) as f64 / elapsed) as u32;
            *self = Self { since: now, total_then: total, rate };
        }
        self.rate
    }
}
