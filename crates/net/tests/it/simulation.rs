//! Two ends in memory, on a clock that jumps.

use std::time::Duration;

use engine_net::{Connection, LinkConfig, NetConfig};

pub(crate) struct Simulation {
    pub(crate) client: Connection,
    pub(crate) server: Connection,
    pub(crate) now: Duration,
}

impl Simulation {
    pub(crate) fn new(link: LinkConfig) -> Self {
        let mut config = NetConfig::default();
        config.link = link;
        let (client, server) = Connection::pair(&config);
        Self { client, server, now: Duration::ZERO }
    }

    /// A sixtieth of a second.
    pub(crate) fn tick(&mut self) {
        self.client.flush(self.now);
        self.server.flush(self.now);
        self.client.poll(self.now);
        self.server.poll(self.now);
        self.now += Duration::from_secs(1) / 60;
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }
}

/// A message that shows its number, and in which any wrong or misplaced byte is noticed.
pub(crate) fn numbered(number: u32, len: usize) -> Vec<u8> {
    let pattern: Vec<u8> = (0..251_u32).map(|at| (at ^ number) as u8).collect();
    let mut message = number.to_le_bytes().to_vec();
    message.extend_from_slice(&pattern.repeat(len / 251 + 1)[..len]);
    message
}

pub(crate) fn number_of(message: &[u8]) -> u32 {
    let number = u32::from_le_bytes(*message.first_chunk().unwrap());
    assert!(message == numbered(number, message.len() - 4), "message {number} is damaged");
    number
}
