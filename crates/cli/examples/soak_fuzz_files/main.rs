//! Feeds damaged files to every reader of files in the engine. An error is a pass; a panic, an
//! abort, a hang or memory past the cap is a failure.
//!
//! A case is a number, from which its format, its sample and its damage follow. Cases run in a
//! child process, so that one which brings it down is named and the rest still run.
#![allow(clippy::unwrap_used)]

mod cap;
mod containers;
mod damage;
mod readers;
mod samples;
mod supervisor;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Arg, Command, value_parser};
use engine::core::Rng;

use samples::{Format, Sample};

fn main() -> ExitCode {
    let number =
        |name: &'static str, help| Arg::new(name).help(help).value_parser(value_parser!(u64));
    let matches = Command::new("soak_fuzz_files")
        .arg(number("SECONDS", "How long to run").default_value("120"))
        .arg(number("from", "The first case").long("from").default_value("0"))
        .arg(number("case", "Run this case alone, and keep its files").long("case"))
        .arg(
            number("patience", "Seconds after which a case hangs")
                .long("patience")
                .default_value("30"),
        )
        .arg(Arg::new("only").long("only").help("One format, as the summary names it"))
        .arg(Arg::new("worker").long("worker").hide(true))
        .get_matches();
    let number = |name| matches.get_one::<u64>(name).copied();
    let only = matches.get_one::<String>("only").map(String::as_str);
    let from = number("from").unwrap();

    if let Some(folder) = matches.get_one::<String>("worker") {
        work(Path::new(folder), from, only);
    }
    if let Some(case) = number("case") {
        let folder = tempfile::tempdir().unwrap().keep();
        let formats = samples::all(&folder, None);
        let case = Case::make(case, &formats, &folder);
        println!("{}: {}", case.format.name, case.damaged.join(&case.sample.path).display());
        println!("{:?}", case.run());
        return ExitCode::SUCCESS;
    }
    let [length, patience] =
        ["SECONDS", "patience"].map(|it| Duration::from_secs(number(it).unwrap()));
    supervisor::run(from, only, length, patience)
}

struct Case<'a> {
    format: &'a Format,
    sample: &'a Sample,
    /// The folder that holds the damaged file.
    damaged: PathBuf,
}

impl<'a> Case<'a> {
    fn format_of(number: u64, formats: &[Format]) -> &Format {
        &formats[(number % formats.len() as u64) as usize]
    }

    fn make(number: u64, formats: &'a [Format], folder: &Path) -> Self {
        let (format, rng) = (Self::format_of(number, formats), &mut Rng::new(number));
        let sample = rng.pick(&format.samples).unwrap();
        let mut bytes = std::fs::read(sample.root.join(&sample.path)).unwrap();
        for _ in 0..*rng.pick(&[1, 1, 1, 2, 3, 6]).unwrap() {
            bytes = containers::damage(bytes, rng);
        }
        let damaged = folder.join("damaged");
        let _ = std::fs::remove_dir_all(&damaged);
        samples::write(&damaged.join(&sample.path), bytes);
        Self { format, sample, damaged }
    }

    fn run(&self) -> engine::core::Result {
        (self.format.read)(self.sample, &self.damaged)
    }
}

/// Tells the supervisor of each case before it runs, and of its outcome.
fn work(folder: &Path, from: u64, only: Option<&str>) -> ! {
    // Loaders catch panics, which must count all the same. lewton's are how it refuses a file.
    std::panic::set_hook(Box::new(|panic| {
        if !panic.location().is_some_and(|place| place.file().contains("lewton")) {
            println!("panic {}", panic.to_string().replace('\n', " "));
            std::process::abort();
        }
    }));
    let formats = samples::all(folder, only);
    // Each format gets the same time, so the slow ones pass over most of their cases.
    let wanted = formats.iter().filter(|it| only.is_none_or(|only| only == it.name));
    let mut spent: BTreeMap<_, _> = wanted.map(|it| (it.name, Duration::ZERO)).collect();
    for number in from.. {
        let (name, least) = (Case::format_of(number, &formats).name, spent.values().min().copied());
        if let Some(spent) = spent.get_mut(name).filter(|spent| Some(**spent) == least) {
            println!("case {number} {name}");
            let began = Instant::now();
            let is_read = Case::make(number, &formats, folder).run().is_ok();
            *spent += began.elapsed();
            println!("{}", if is_read { "read" } else { "refused" });
        }
    }
    unreachable!("the numbers do not run out")
}
