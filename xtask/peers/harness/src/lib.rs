//! What the benchmarks share: choosing rows, alternating runs and printing results.
//!
//! A benchmark is the default binary of a package `bench-AREA`. It gets the wanted name
//! prefix as its one argument, and prints one JSON row a line on standard output. Its
//! manifest lists its rows, so that only the needed packages are built:
//!
//! ```toml
//! [package.metadata]
//! rows = ["sprites.build", "sprites.gl"]
//! display = true # if it opens a window
//! ```

use std::time::{Duration, Instant};

/// Whether the command line asks for this row.
pub fn wanted(name: &str) -> bool {
    std::env::args().nth(1).is_none_or(|prefix| name.starts_with(&prefix))
}

/// How long `work` takes.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

/// The middle value.
pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Runs the contenders in turn, once to warm up and then `rounds` times, and gives each one's
/// median in milliseconds. A contender returns the time of its measured part.
pub fn alternate<const N: usize>(
    rounds: usize,
    mut contenders: [&mut dyn FnMut() -> Duration; N],
) -> [f64; N] {
    let mut samples: [Vec<f64>; N] = std::array::from_fn(|_| Vec::new());
    for round in 0..=rounds {
        for (contender, samples) in contenders.iter_mut().zip(&mut samples) {
            let elapsed = contender();
            if round > 0 {
                samples.push(elapsed.as_secs_f64() * 1e3);
            }
        }
    }
    samples.map(median)
}

/// One result. Every value is a cost: less is better.
pub struct Row<'a> {
    pub name: &'a str,
    pub unit: &'a str,
    pub ours: f64,
    pub peer: Option<(&'a str, f64)>,
    /// A bare loop with none of an engine's features.
    pub floor: Option<f64>,
}

impl Row<'_> {
    /// Prints the row as one line of JSON.
    pub fn print(&self) {
        let Self { name, unit, ours, peer, floor } = self;
        let number = |value: Option<f64>| value.map_or("null".into(), |value| value.to_string());
        let peer_name = peer.map_or("null".into(), |(name, _)| format!("{name:?}"));
        let peer_value = number(peer.map(|(_, value)| value));
        let ratio = number(peer.map(|(_, value)| value / ours));
        let floor = number(*floor);
        println!(
            r#"{{"name":{name:?},"unit":{unit:?},"ours":{ours},"peer":{peer_name},"peer_value":{peer_value},"ratio":{ratio},"floor":{floor}}}"#
        );
    }
}
