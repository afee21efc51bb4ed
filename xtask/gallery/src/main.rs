//! Makes `docs/images/examples/` by running the built examples as `shots.yaml` says.
//! Its arguments are the folder of their programs, and the names of those to run; by default all.

mod shot;
mod thumbnail;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use engine_core::{Error, Result, codec};

use crate::shot::Shot;

fn main() -> Result {
    let mut arguments = std::env::args().skip(1);
    let programs = arguments.next().ok_or_else(|| Error::msg("name the folder of the examples"))?;
    let only: Vec<String> = arguments.collect();

    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let shots: BTreeMap<String, Shot> =
        codec::from_yaml_strict(&fs::read(home.join("shots.yaml"))?, "shots.yaml")?;
    if let Some(name) = only.iter().find(|name| !shots.contains_key(*name)) {
        return Err(Error::msg(format!("xtask/gallery/shots.yaml has no `{name}`")));
    }
    let pictures = home.join("../../docs/images/examples");
    fs::create_dir_all(&pictures)?;
    for (name, shot) in shots.iter().filter(|(name, _)| only.is_empty() || only.contains(name)) {
        eprintln!("{name}");
        let program = std::path::absolute(Path::new(&programs).join(name))?;
        let picture = shot.take(&program).map_err(|error| error.context(name))?;
        fs::write(pictures.join(format!("{name}.jpg")), thumbnail::jpeg(&picture, shot.crop)?)?;
    }
    Ok(())
}
