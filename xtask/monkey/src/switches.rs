//! Starting a game with one subsystem turned off.

use engine::prelude::*;

use crate::{Subject, confined};

/// Finds every `SECTION.enabled` that the game has, and goes from its title into play with each
/// set to `false`. Gives the keys with which the game failed; each error has to name its key.
pub fn turn_each_subsystem_off<S: Subject>() -> Vec<String> {
    let keys = S::start(confined::<S>(&[])).unwrap().cx().launch().config().keys();
    let is_switch = |key: &String| key.split_once('.').is_some_and(|(_, name)| name == "enabled");
    let mut switches: Vec<String> =
        keys.into_iter().map(|(key, _)| key).filter(is_switch).collect();
    assert!(switches.len() >= 16, "{switches:?}");
    switches.retain(|key| {
        println!("{key}");
        let Err(error) = visit::<S>(key) else { return false };
        assert!(error.to_string().contains(key), "with {key}=false: {error}");
        true
    });
    switches
}

fn visit<S: Subject>(key: &str) -> Result {
    let mut game = S::start(confined::<S>(&[]).set(key, false))?;
    let (mut subject, mut rng) = (S::default(), Rng::new(0));
    game.ticks(4)?;
    subject.lead(game.cx_mut(), &mut rng)?;
    game.ticks(40)?;
    for &key in S::KEYS.iter().chain(&[Key::Right, Key::Escape]) {
        game.tap(key)?;
    }
    game.shutdown()
}
