//! A folder of small saves on the disk that holds this program.

use engine::prelude::*;
use engine::storage::Storage;

use super::{Laps, lap};

pub fn run(count: usize) -> Result<Laps> {
    let dir = std::env::current_exe()?.with_file_name(format!("saves-{}", std::process::id()));
    let paths: Vec<String> = (0..count).map(|number| format!("slots/{number}/hero")).collect();
    let hero: Vec<u32> = (0..100).collect();
    let storage = Storage::open(&dir)?;
    let setup = lap(|| {
        paths.iter().try_for_each(|path| Ok(storage.store(path.as_str(), &hero).map(drop)?))
    })?;
    drop(storage);

    let load = lap(|| {
        let storage = Storage::open(&dir)?;
        assert_eq!(storage.folders("slots")?.len(), count);
        for path in &paths {
            assert_eq!(storage.load::<Vec<u32>>(path.as_str())?.as_ref(), Some(&hero));
        }
        Ok(())
    })?;
    let storage = Storage::open(&dir)?;
    let teardown = lap(|| {
        let mut all = Transaction::new();
        paths.iter().for_each(|path| _ = all.delete(path.as_str()));
        Ok(storage.commit(all)?)
    })?;
    assert!(storage.list_all("")?.is_empty());
    drop(storage);
    std::fs::remove_dir_all(dir)?;
    Ok(vec![("setup", setup), ("load", load), ("teardown", teardown)])
}
