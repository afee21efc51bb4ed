//! A save slot that outlives updates and damage. Each run is one day of a hero's life, and prints
//! what it found. Run it twice, spoil a file in `crates/engine/storage/data`, and run it again.
use engine::prelude::*;
use serde::{Deserialize, Serialize};

const HERO: &str = "slots/1/hero";
const DIARY: &str = "slots/1/diary";

/// What the first release saved.
#[derive(Serialize, Deserialize)]
struct HeroV1 {
    days: u32,
    gold: u32,
}

impl Versioned for HeroV1 {
    const VERSION: u32 = 1;
}

#[derive(Default, Serialize, Deserialize)]
struct Hero {
    days: u32,
    coppers: u32,
}

impl Versioned for Hero {
    const VERSION: u32 = 2;

    fn migrate(old: &OldSave) -> Result<Self> {
        let HeroV1 { days, gold } = old.read()?;
        Ok(Self { days, coppers: gold * 100 })
    }
}

fn load_hero(cx: &mut Cx) -> Result<Hero> {
    let mut hero = cx.storage().load_versioned(HERO);
    if let Err(error) = &hero
        && let Some(StorageError::Damaged { has_previous: true, .. }) = error.downcast_ref()
    {
        // A real game asks the player first.
        println!("{error}");
        cx.storage().restore_previous(HERO)?;
        hero = cx.storage().load_versioned(HERO);
    }
    Ok(hero?.unwrap_or_default())
}

struct Day;

impl Module for Day {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let mut hero = load_hero(cx)?;
        let mut diary: Vec<String> = cx.storage().load_or_default(DIARY)?;
        hero.days += 1;
        hero.coppers += 25;
        diary.push(format!("Day {}: {} coppers", hero.days, hero.coppers));
        println!("{}", diary.join("\n"));

        // Together, so that no crash leaves a diary that is ahead of its hero.
        let mut slot = Transaction::new();
        slot.store_versioned(HERO, &hero)?.store(DIARY, &diary)?;
        cx.storage().save_all(slot);

        cx.on(|_, cx, _: &Saved| {
            for entry in cx.storage().list_all("slots")? {
                println!("saved {} ({} bytes)", entry.path(), entry.size());
            }
            cx.quit();
            Ok(())
        });
        cx.on(|_, _, failed: &SaveFailed| Err(failed.error().clone().into()));
        Ok(())
    }
}

fn main() -> Result {
    App::new("Save slots").headless().run(Day)
}
