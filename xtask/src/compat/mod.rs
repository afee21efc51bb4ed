//! `cargo xtask compat`: what worked at an earlier revision still works.

mod fixtures;
mod interface;
mod manual;
mod programs;
mod release;

use self::release::Release;
use crate::Result;
use crate::shell::Workspace;

pub(crate) fn run(revision: Option<&str>) -> Result {
    let today = Workspace::read("Cargo.toml")?;
    let release = Release::unpack(revision, &today)?;
    let mut breaks = fixtures::altered(&release)?;
    breaks.extend(manual::lost(&release)?);
    breaks.extend(interface::breaks(&release, &today)?);
    breaks.extend(programs::broken(&release)?);
    if !breaks.is_empty() {
        return Err(format!("this breaks {}:\n  {}", release.name, breaks.join("\n  ")).into());
    }
    fixtures::open()?;
    eprintln!("Nothing that was checked breaks {}.", release.name);
    Ok(())
}
