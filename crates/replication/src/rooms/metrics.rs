//! The server's figures, and their text for Prometheus.

use std::fmt::{Display, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use engine_net::ServerStats;

/// How busy a server of rooms is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RoomsStats {
    /// Open rooms.
    pub rooms: usize,
    /// Those of them in which a match runs.
    pub playing: usize,
    /// Seats that are taken or held.
    pub players: usize,
    /// Clients who are in no room.
    pub browsing: usize,
    /// Matches that were played to their end.
    pub matches: u64,
    /// Rooms that ended in an error or a panic.
    pub failures: u64,
    /// Bytes sent to players in rooms, with all headers.
    pub bytes_sent: u64,
    /// Bytes received from them.
    pub bytes_received: u64,
}

/// What one thread of rooms counts. Times are in microseconds.
#[derive(Default)]
pub(super) struct Counters {
    pub(super) sent: AtomicU64,
    pub(super) received: AtomicU64,
    pub(super) overloads: AtomicU64,
    ticks: AtomicU64,
    busy: AtomicU64,
    last_tick: AtomicU64,
}

impl Counters {
    pub(super) fn count_traffic(&self, sent: u64, received: u64) {
        self.sent.fetch_add(sent, Relaxed);
        self.received.fetch_add(received, Relaxed);
    }

    pub(super) fn count_tick(&self, now: Duration, busy: Duration) {
        self.ticks.fetch_add(1, Relaxed);
        self.busy.fetch_add(busy.as_micros() as u64, Relaxed);
        self.last_tick.store(now.as_micros() as u64, Relaxed);
    }

    pub(super) fn last_tick(&self) -> Duration {
        Duration::from_micros(self.last_tick.load(Relaxed))
    }
}

/// Prometheus' text format. By its convention a counter's name ends in `_total`.
pub(super) fn exposition(rooms: RoomsStats, net: ServerStats, threads: &[&Counters]) -> String {
    let head = |text: &mut String, name: &str, help: &str| {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        let _ = writeln!(text, "# HELP game_{name} {help}\n# TYPE game_{name} {kind}");
    };
    let plain: [(&str, &str, &dyn Display); 12] = [
        ("rooms", "Open rooms.", &rooms.rooms),
        ("rooms_playing", "Rooms in which a match runs.", &rooms.playing),
        ("players", "Seats that are taken or held.", &rooms.players),
        ("browsing", "Clients who are in no room.", &rooms.browsing),
        ("connections", "Clients on sockets.", &net.connections),
        ("pending_logins", "Logins in progress.", &net.pending_logins),
        ("matches_total", "Matches played to their end.", &rooms.matches),
        ("room_failures_total", "Rooms ended by an error or a panic.", &rooms.failures),
        ("failed_logins_total", "Logins refused or broken off.", &net.failed_logins),
        ("junk_datagrams_total", "Datagrams dropped as not authentic.", &net.junk_datagrams),
        ("sent_bytes_total", "Bytes sent to players in rooms.", &rooms.bytes_sent),
        ("received_bytes_total", "Bytes received from players in rooms.", &rooms.bytes_received),
    ];
    let mut text = String::new();
    for (name, help, value) in plain {
        head(&mut text, name, help);
        let _ = writeln!(text, "game_{name} {value}");
    }
    let mut by_thread = |name: &str, help: &str, unit: f64, of: fn(&Counters) -> &AtomicU64| {
        head(&mut text, name, help);
        for (thread, counters) in threads.iter().enumerate() {
            let value = of(counters).load(Relaxed) as f64 / unit;
            let _ = writeln!(text, "game_{name}{{thread=\"{thread}\"}} {value}");
        }
    };
    by_thread("ticks_total", "Ticks of a thread of rooms.", 1.0, |thread| &thread.ticks);
    by_thread("busy_seconds_total", "Time spent in them.", 1e6, |thread| &thread.busy);
    by_thread("overloads_total", "Times it gave up ticks.", 1.0, |thread| &thread.overloads);
    text
}
