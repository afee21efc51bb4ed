//! A process that saves without pause, and one that kills it. The soak shares this file.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use engine_core::{Error, Result, Rng};
use engine_storage::{Storage, Transaction};

const DIR_VARIABLE: &str = "ENGINE_STORAGE_VICTIM";
const RETURNED: &str = "returned ";
const PAIR: [&str; 2] = ["pair/left", "pair/right"];

/// Some kilobytes that only this save has.
fn content(save: u64) -> Vec<u8> {
    save.to_le_bytes().repeat(1 + (save * 7919 % 4000) as usize)
}

/// Odd saves write one object, and even ones two in a transaction.
fn perform(storage: &Storage, save: u64) -> Result {
    let paths: &[&str] = if save % 2 == 1 { &["single"] } else { &PAIR };
    let mut transaction = Transaction::new();
    for path in paths {
        transaction.store_bytes(*path, content(save));
    }
    Ok(storage.commit(transaction)?)
}

/// The number of the last save, if the storage holds exactly what that save left.
fn last_save(storage: &Storage) -> Result<u64> {
    let number = |path: &str| {
        let Some(bytes) = storage.load_bytes(path)? else { return Ok(0) };
        let save = bytes.first_chunk().map_or(0, |start| u64::from_le_bytes(*start));
        if bytes == content(save) { Ok(save) } else { Err(Error::msg(format!("{path} is torn"))) }
    };
    match (number("single")?, number(PAIR[0])?, number(PAIR[1])?) {
        (single, left, right) if left == right && single.abs_diff(left) <= 1 => {
            Ok(single.max(left))
        }
        mix => Err(Error::msg(format!("the storage holds a mix of saves: {mix:?}"))),
    }
}

/// In the process that is to be killed, this never returns.
pub(crate) fn save_for_ever_if_asked() -> Result {
    let Some(dir) = std::env::var_os(DIR_VARIABLE) else { return Ok(()) };
    let storage = Storage::open(dir)?;
    for save in last_save(&storage)? + 1.. {
        perform(&storage, save)?;
        // This fails once the killer is gone, so that no victim outlives it.
        writeln!(std::io::stdout(), "\n{RETURNED}{save}")?;
    }
    Ok(())
}

pub(crate) struct Outcome {
    pub(crate) saves: u64,
    /// Kills that left a transaction's files half in place.
    pub(crate) mid_save: u32,
}

pub(crate) fn kill_while_saving(
    dir: &Path,
    kills: u32,
    victim: impl Fn() -> Command,
) -> Result<Outcome> {
    let (mut rng, bystander) = (Rng::new(1), Storage::open(dir)?);
    let mut outcome = Outcome { saves: 0, mid_save: 0 };
    for kill in 0..kills {
        let mut child = victim().env(DIR_VARIABLE, dir).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().ok_or(Error::msg("no pipe"))?);
        let lines = output.lines().map_while(std::result::Result::ok);
        let mut returned =
            lines.filter_map(|line| line.strip_prefix(RETURNED)?.parse::<u64>().ok());
        let first = returned.next();
        std::thread::sleep(Duration::from_micros(rng.range(0..6000)));
        child.kill()?;
        child.wait()?;
        let last = returned.last().or(first).ok_or(Error::msg("the process saved nothing"))?;

        let mut files = std::fs::read_dir(dir.join("data"))?.flatten().map(|file| file.path());
        let mid_save = files.any(|file| file.extension().is_some_and(|end| end == "commit"));
        outcome.mid_save += u32::from(mid_save);

        // The first to look is in turn a running copy of the game and one that starts.
        let storage = if kill % 2 == 0 { bystander.clone() } else { Storage::open(dir)? };
        outcome.saves = last_save(&storage)?;
        let report = storage.verify()?;
        if !(last..=last + 1).contains(&outcome.saves) || !report.is_ok() {
            let found = outcome.saves;
            return Err(Error::msg(format!("save {last} returned, {found} is there: {report:?}")));
        }
    }
    Ok(outcome)
}
