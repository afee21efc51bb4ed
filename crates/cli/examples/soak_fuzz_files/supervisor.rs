//! Watches the process that runs the cases, and starts another after each failure.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use xtask_testing::Running;

#[derive(Default)]
struct Tally {
    read: u64,
    refused: u64,
    failed: u64,
    time: Duration,
}

pub(crate) fn run(from: u64, only: Option<&str>, length: Duration, patience: Duration) -> ExitCode {
    let (end, mut next) = (Instant::now() + length, from);
    let mut tallies = BTreeMap::<String, Tally>::new();
    while Instant::now() < end {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg("--worker").arg(folder.path()).arg(format!("--from={next}"));
        command.args(only.map(|only| format!("--only={only}")));
        let errors = folder.path().join("errors");
        command.stdout(Stdio::piped()).stderr(std::fs::File::create(&errors).unwrap());
        let mut worker = Running::start(&mut command);
        let output = BufReader::new(worker.child().stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });

        let (mut case, mut began) = (None, Instant::now());
        let fault = loop {
            let line = match lines.recv_timeout(patience) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => break Some(format!("no end after {patience:?}")),
                Err(RecvTimeoutError::Disconnected) => {
                    let errors = std::fs::read_to_string(&errors).unwrap_or_default();
                    let last: Vec<&str> = errors.lines().rev().take(2).collect();
                    break Some(format!(
                        "{}: {}",
                        worker.child().wait().unwrap(),
                        last.join(" / ")
                    ));
                }
            };
            match (line.split_once(' '), &case) {
                (Some(("panic", message)), _) => break Some(message.to_owned()),
                (Some(("case", rest)), _) => {
                    let (number, format) = rest.split_once(' ').unwrap();
                    (next, case) = (number.parse::<u64>().unwrap() + 1, Some(format.to_owned()));
                    began = Instant::now();
                }
                (None, Some(format)) => {
                    let tally = tallies.entry(format.clone()).or_default();
                    *(if line == "read" { &mut tally.read } else { &mut tally.refused }) += 1;
                    tally.time += began.elapsed();
                    if Instant::now() >= end {
                        break None;
                    }
                }
                _ => {}
            }
        };
        match (fault, case) {
            (None, _) => {}
            (Some(fault), Some(format)) => {
                println!("FAILED: --case {} ({format}): {fault}", next - 1);
                tallies.entry(format).or_default().failed += 1;
            }
            (Some(fault), None) => {
                println!("FAILED before the first case: {fault}");
                return ExitCode::FAILURE;
            }
        }
    }
    println!("{:<14}{:>9}{:>9}{:>8}{:>9}", "format", "read", "refused", "failed", "seconds");
    for (format, Tally { read, refused, failed, time }) in &tallies {
        println!("{format:<14}{read:>9}{refused:>9}{failed:>8}{:>9.1}", time.as_secs_f32());
    }
    let (last, gibibytes) = (next.saturating_sub(1), crate::cap::BYTES >> 30);
    println!("cases {from} to {last}, each within {patience:?} and {gibibytes} GiB");
    if tallies.values().all(|it| it.failed == 0) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
