//! A client on its way between the lobby and a room, and its allowance of requests.

use std::time::Duration;

use engine_net::Connection;

use crate::Players;

pub(super) struct Guest {
    pub(super) connection: Connection,
    /// Equal for the same name and login data, and so for a player who comes back.
    pub(super) key: u64,
    pub(super) requests: Allowance,
}

impl Guest {
    pub(super) fn new(connection: Connection) -> Self {
        let requests = Allowance::new(40, Duration::from_millis(100));
        Self { key: Players::key_of(&connection), connection, requests }
    }
}

/// Permits a burst, and after it one in each interval.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    interval: Duration,
    burst: u32,
    paid_until: Duration,
}

impl Allowance {
    pub(super) fn new(burst: u32, interval: Duration) -> Self {
        Self { interval, burst, paid_until: Duration::ZERO }
    }

    pub(super) fn take(&mut self, now: Duration) -> bool {
        let paid_until = self.paid_until.max(now) + self.interval;
        let allowed = paid_until <= now + self.interval * self.burst;
        if allowed {
            self.paid_until = paid_until;
        }
        allowed
    }
}
