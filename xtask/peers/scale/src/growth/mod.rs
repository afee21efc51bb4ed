//! Six kinds of thing, at the usual size and at ten times that. A row's figure is how many times
//! longer the larger takes, so 10 is in step with the job.

mod modules;
mod rooms;
mod saves;
mod translations;
mod widgets;

use std::time::Instant;

use engine::prelude::*;
use harness::{Row, median, wanted};

use crate::page::{self, figure};

/// The phases of one run with their times in milliseconds.
type Laps = Vec<(&'static str, f64)>;

struct Kind {
    name: &'static str,
    usual: usize,
    rounds: usize,
    run: fn(usize) -> Result<Laps>,
}

const KINDS: [Kind; 6] = [
    Kind { name: "modules", usual: 100, rounds: 15, run: modules::modules },
    Kind { name: "handlers", usual: 1000, rounds: 15, run: modules::handlers },
    Kind { name: "widgets", usual: 200, rounds: 7, run: widgets::run },
    Kind { name: "translations", usual: 2000, rounds: 3, run: translations::run },
    Kind { name: "saves", usual: 30, rounds: 3, run: saves::run },
    Kind { name: "rooms", usual: 10, rounds: 3, run: rooms::run },
];

/// The milliseconds that `work` takes.
fn lap<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    std::hint::black_box(work()?);
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

/// The median of many frames.
fn steady(mut frame: impl FnMut() -> Result) -> Result<f64> {
    Ok(median((0..31).map(|_| lap(&mut frame)).collect::<Result<_>>()?))
}

pub fn run() -> Result {
    let (mut lines, mut complete) = (Vec::new(), true);
    for Kind { name, usual, rounds, run } in KINDS {
        if !wanted(&format!("scale.{name}.")) {
            complete = false;
            continue;
        }
        let pair = |_| Ok([run(usual)?, run(10 * usual)?]);
        let runs: Vec<[Laps; 2]> = (0..rounds).map(pair).collect::<Result<_>>()?;
        for (at, &(phase, _)) in runs[0][0].iter().enumerate() {
            let [small, large] =
                [0, 1].map(|size| median(runs.iter().map(|pair| pair[size][at].1).collect()));
            let (row, growth) = (format!("scale.{name}.{phase}"), large / small);
            Row { name: &row, unit: "times", ours: growth, peer: None, floor: None }.print();
            let (small, large) = (figure(small), figure(large));
            lines.push(vec![
                format!("`{row}`"),
                usual.to_string(),
                small,
                large,
                format!("{growth:.1}"),
            ]);
        }
    }
    let head = ["row", "usual size", "ms", "ms at ten times", "growth"].map(String::from);
    if complete { page::write("scale", &head, &lines) } else { Ok(()) }
}
