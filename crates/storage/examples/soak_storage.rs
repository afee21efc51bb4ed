//! Kills a real process 1,000 times while it saves, and checks that nothing is lost.

#[path = "../tests/it/processes/kill.rs"]
mod kill;

use std::process::Command;

fn main() -> engine_core::Result {
    kill::save_for_ever_if_asked()?;
    let executable = std::env::current_exe()?;
    let dir = tempfile::tempdir_in(executable.parent().unwrap_or(".".as_ref()))?;
    let outcome = kill::kill_while_saving(dir.path(), 1000, || Command::new(&executable))?;
    println!(
        "1000 kills, {} of them with files half in place; {} saves returned, and none was lost",
        outcome.mid_save, outcome.saves
    );
    Ok(())
}
