//! Round-trip time, loss, and the send rate that follows from them.
//!
//! The rate falls when a queue builds up on the path or much is lost, and otherwise climbs.
//! Moderate loss alone does not lower it: on wireless links that is rarely congestion.

use std::time::Duration;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// How long an ack may wait for a packet to ride on: longer than a gap between 20 snapshots a second.
pub(crate) const ACK_DELAY: Duration = ms(70);
/// Bytes a second.
const FIRST_RATE: f64 = 128_000.0;
const LEAST_RATE: f64 = 8_000.0;
/// A standing queue this long, or this share of a period's packets lost, is congestion.
const CONGESTED_DELAY: Duration = ms(100);
const CONGESTED_LOSS: f64 = 0.3;
/// Fewer packets than this say too little about loss.
const LOSS_SAMPLE: u32 = 24;
/// Delay that outlasts this many cuts in a row is not our queue, but a longer route.
const FUTILE_CUTS: u32 = 4;

pub(crate) struct Congestion {
    pub(crate) rtt: Option<Duration>,
    pub(crate) variation: Duration,
    pub(crate) loss: f32,
    pub(crate) rate: f64,
    max_rate: f64,
    /// The round trip of the empty path.
    base: Duration,
    /// The round trip that the cuts are meant to bring down, and how many have failed to.
    standing: Option<(Duration, u32)>,
    period: Period,
    /// Packets judged, and how many of them were lost, since loss was last considered.
    sample: (u32, u32),
    /// What was sent before the last cut says nothing about the new rate.
    cut_at: Duration,
}

#[derive(Default)]
struct Period {
    since: Duration,
    least_rtt: Option<Duration>,
    acked_bytes: usize,
}

impl Congestion {
    pub(crate) fn new(max_rate: u32) -> Self {
        Self {
            rtt: None,
            variation: Duration::ZERO,
            loss: 0.0,
            rate: FIRST_RATE.min(max_rate.into()),
            max_rate: max_rate.into(),
            base: Duration::MAX,
            standing: None,
            period: Period::default(),
            sample: (0, 0),
            cut_at: Duration::ZERO,
        }
    }

    pub(crate) fn measured(&mut self, sent_at: Duration, sample: Duration) {
        self.variation = match self.rtt {
            Some(rtt) => (self.variation * 3 + rtt.abs_diff(sample)) / 4,
            None => sample / 4,
        };
        self.rtt = Some(self.rtt.map_or(sample, |rtt| (rtt * 7 + sample) / 8));
        self.base = self.base.min(sample);
        if sent_at >= self.cut_at {
            self.period.least_rtt =
                Some(self.period.least_rtt.map_or(sample, |rtt| rtt.min(sample)));
        }
    }

    pub(crate) fn acknowledged(&mut self, bytes: usize) {
        self.period.acked_bytes += bytes;
    }

    pub(crate) fn judged(&mut self, sent_at: Duration, lost: bool) {
        self.loss += (f32::from(lost) - self.loss) / 64.0;
        if sent_at >= self.cut_at {
            self.sample = (self.sample.0 + 1, self.sample.1 + u32::from(lost));
        }
    }

    /// The age at which a packet is missed, once a later one has been acknowledged.
    pub(crate) fn overdue(&self) -> Duration {
        self.rtt.unwrap_or(ms(300)) + (self.variation * 2).max(ms(10))
    }

    /// The age at which a packet is missed with no such sign.
    pub(crate) fn timeout(&self) -> Duration {
        self.overdue() + self.variation * 2 + ACK_DELAY + ms(35)
    }

    pub(crate) fn adjust(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.period.since);
        if elapsed < self.rtt.unwrap_or_default().max(ms(250)) {
            return;
        }
        let period =
            std::mem::replace(&mut self.period, Period { since: now, ..Period::default() });
        let queued = period.least_rtt.map(|rtt| self.queue_delay(rtt));
        let (judged, lost) = self.sample;
        let lossy = f64::from(lost) > f64::from(judged) * CONGESTED_LOSS;
        if judged >= LOSS_SAMPLE {
            self.sample = (0, 0);
        }

        if queued.is_some_and(|queued| queued > CONGESTED_DELAY) || lossy && judged >= LOSS_SAMPLE {
            let delivered = period.acked_bytes as f64 / elapsed.as_secs_f64();
            self.rate = (self.rate.min(delivered) * 0.8).max(LEAST_RATE);
            self.cut_at = now;
            self.sample = (0, 0);
        } else if let Some(queued) = queued.filter(|_| !lossy) {
            self.rate *= if queued < CONGESTED_DELAY / 2 { 1.15 } else { 1.02 };
        }
        self.rate = self.rate.min(self.max_rate);
    }

    /// How much of a period's least round trip was spent in a queue.
    fn queue_delay(&mut self, rtt: Duration) -> Duration {
        self.standing = match self.standing {
            _ if rtt <= self.base + CONGESTED_DELAY => None,
            Some((before, cuts)) if rtt.abs_diff(before) < CONGESTED_DELAY / 2 => {
                Some((before, cuts + 1))
            }
            _ => Some((rtt, 0)),
        };
        if self.standing.take_if(|(_, cuts)| *cuts == FUTILE_CUTS).is_some() {
            self.base = rtt;
        }
        rtt.saturating_sub(self.base)
    }
}
