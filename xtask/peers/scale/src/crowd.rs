//! The example `stress` at three sizes. Each runs in a process of its own, so that its memory shows.

#[path = "../../../../crates/engine/examples/stress.rs"]
#[allow(dead_code, reason = "its `main`")]
mod example;

use std::collections::BTreeMap;
use std::process::Command;
use std::time::{Duration, Instant};

use engine::prelude::*;
use harness::{Row, median, time, wanted};

use crate::page::{self, figure};

/// The flag that makes this program measure one case, and print `NAME VALUE` lines.
pub const CHILD: &str = "--crowd";
const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../assets/examples/garden");

/// The row, the column's title, the robots and the zoom.
const CASES: [(&str, &str, usize, &str); 4] = [
    ("stress.10k", "10,000", 10_000, "3"),
    ("stress.100k", "100,000", 100_000, "3"),
    ("stress.1m", "1,000,000", 1_000_000, "3"),
    ("stress.overview", "100,000, all in sight", 100_000, "0"),
];
/// The parts of a frame, by how their modules' names begin. The last takes all others.
const PARTS: [(&str, &str); 6] = [
    ("physics", "physics"),
    ("scene", "scene"),
    ("game", "Plaza"),
    ("view", "view"),
    ("render", "render"),
    ("other", ""),
];

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The most memory that the process has had, in MB. Only Linux tells.
fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

pub fn measure(robots: usize, zoom: &str) -> Result {
    let flags = ["--data", DATA, "--robots", &robots.to_string(), "--zoom", zoom];
    let mut game = example::app().args(flags).harness(example::Stress)?;
    game.cx_mut().profile_mut().set_enabled(true);
    game.ticks(70)?;
    let before = game.cx().world().hash();
    let mut samples: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    let mut note = |name, value| samples.entry(name).or_default().push(value);
    for _ in 0..(6_000_000 / robots).clamp(10, 300) {
        let (mut result, allocations) = (Ok(()), engine::core::allocations());
        let frame = time(|| result = game.step());
        let allocations = engine::core::allocations() - allocations;
        result?;
        let mut parts = [0.0; PARTS.len()];
        for module in game.cx().profile().modules() {
            let part = PARTS.iter().position(|(_, start)| module.name().starts_with(start));
            parts[part.unwrap_or(PARTS.len() - 1)] += milliseconds(module.last().time());
        }
        PARTS.iter().zip(parts).for_each(|((name, _), time)| note(*name, time));
        note("frame", milliseconds(frame));
        note("bumps", game.cx().physics().began().len() as f64);
        assert_eq!(allocations, 0, "a steady frame has allocated");
    }
    let world = game.cx().world();
    assert!(world.count::<Body>() == robots && world.hash() != before, "the robots do not walk");
    let memory = peak_memory();
    // With no window, the back end fills pixels only when they are asked for.
    for _ in 0..5 {
        game.step()?;
        let start = Instant::now();
        game.screenshot()?;
        note("pixels", milliseconds(start.elapsed()));
    }
    samples.extend(memory.map(|memory| ("memory", vec![memory])));
    samples.into_iter().for_each(|(name, values)| println!("{name} {}", median(values)));
    Ok(())
}

pub fn run() -> Result {
    let mut columns = Vec::new();
    for (row, _, robots, zoom) in CASES.into_iter().filter(|case| wanted(case.0)) {
        let mut child = Command::new(std::env::current_exe()?);
        let output = child.args([CHILD, &robots.to_string(), zoom]).output()?;
        assert!(output.status.success(), "{row}: {}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8(output.stdout)?;
        let parse = |(name, value): (&str, &str)| Some((name.to_owned(), value.parse().ok()?));
        let found: BTreeMap<String, f64> =
            text.lines().filter_map(|line| parse(line.split_once(' ')?)).collect();
        assert!(found["bumps"] > robots as f64 / 500.0, "the robots do not collide");
        let print =
            |name: &str, unit, ours| Row { name, unit, ours, peer: None, floor: None }.print();
        print(row, "ms", found["frame"]);
        PARTS.iter().for_each(|(part, _)| print(&format!("{row}.{part}"), "ms", found[*part]));
        print(&format!("{row}.pixels"), "ms", found["pixels"]);
        found.get("memory").inspect(|&&memory| print(&format!("{row}.memory"), "MB", memory));
        columns.push(found);
    }
    if columns.len() < CASES.len() {
        return Ok(());
    }
    let parts = PARTS.map(|(name, _)| (name, format!("{name}, ms")));
    let totals = [
        ("frame", "**frame**, ms"),
        ("pixels", "pixels, ms"),
        ("memory", "memory, MB"),
        ("bumps", "new contacts a tick"),
    ];
    let line = |(name, title): (&str, String)| -> Vec<String> {
        let cell = |found: &BTreeMap<String, f64>| match found.get(name) {
            Some(count) if name == "bumps" => count.to_string(),
            value => value.map_or(String::new(), |&value| figure(value)),
        };
        [title].into_iter().chain(columns.iter().map(cell)).collect()
    };
    let lines = parts.into_iter().chain(totals.map(|(name, title)| (name, title.to_owned())));
    let head: Vec<String> =
        ["robots"].into_iter().chain(CASES.map(|it| it.1)).map(Into::into).collect();
    page::write("stress", &head, &lines.map(line).collect::<Vec<_>>())
}
