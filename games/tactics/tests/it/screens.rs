use engine::Harness;
use engine::prelude::*;
use tactics::client::View;
use tactics::rules::{Battle, Side};

use crate::support::*;

const LANGUAGES: [&str; 6] = ["de", "ru", "ja", "zh", "ar", "en"];

/// Checks the screen in each language, and ends in English. With `TACTICS_SHOTS` set to a folder,
/// it saves their pictures there.
fn check(game: &mut Harness, screen: &str, shows: &str) {
    for language in LANGUAGES {
        game.cx_mut().i18n_mut().set_language(language).unwrap();
        game.settle().unwrap();
        let problems = game.problems();
        if let Some(folder) = std::env::var_os("TACTICS_SHOTS") {
            game.ticks(15).unwrap();
            let picture = game.screenshot().unwrap();
            let file = format!("{screen}-{language}-{}.png", picture.size().y);
            picture.save_png(std::path::Path::new(&folder).join(file)).unwrap();
        }
        let is_key = |text: &&String| {
            text.starts_with("ui.") || text.contains(".about") || text.contains('{')
        };
        assert_eq!(game.texts().iter().find(is_key), None, "{screen} in {language}");
        assert!(problems.is_empty(), "{screen} in {language}: {problems:#?}");
    }
    assert!(game.texts().iter().any(|text| text.contains(shows)), "{screen}: {:?}", game.texts());
}

fn back(game: &mut Harness) {
    game.tap(Key::Escape).unwrap();
    game.settle().unwrap();
}

fn point(game: &mut Harness, cell: IVec2) {
    let at = game.cx().stock::<View>().to_screen(cell);
    game.input().point(at);
    game.ticks(32).unwrap();
}

/// The last battle, with the fleets in range of each other.
fn melee() -> Battle {
    let mut battle = scenario(3);
    for (ship, cell) in [(0, [7, 2]), (1, [7, 7]), (2, [5, 2]), (3, [8, 3]), (5, [7, 5])] {
        battle.ships[ship].cell = cell.into();
    }
    (battle.round, battle.turn) = (3, Side::Raiders);
    battle
}

pub(crate) fn ended(winner: Side) -> Battle {
    let mut battle = scenario(3);
    for (id, ship) in battle.ships.iter_mut().enumerate() {
        ship.kills = id as u32 % 4;
        ship.hull *= u32::from(ship.side == winner && id != 1);
    }
    battle
}

fn every_screen(size: &str) {
    let game = &mut start(&format!("--set window.size={size}"));
    check(game, "title", "New game");
    click(game, &["Credits"]);
    check(game, "credits", "language model");
    back(game);
    click(game, &["Options"]);
    for tab in ["Video", "Audio", "Controls", "Language", "Appearance"] {
        click(game, &[tab]);
        check(game, tab, tab);
    }
    back(game);
    for (won, goal) in ["all raiders", "freighter", "dreadnought"].into_iter().enumerate() {
        resume(game, won, None);
        check(game, &format!("briefing{won}"), "Engage");
        click(game, &["Engage"]);
        check(game, &format!("battle{won}"), goal);
    }

    resume(game, 2, Some(melee()));
    play_on(game);
    point(game, battle(game).ships[5].cell);
    game.tap(MouseButton::Left).unwrap();
    let target = battle(game)
        .present()
        .find(|(id, _)| battle(game).shot(5, battle(game).ships[5].cell, *id).is_some())
        .unwrap()
        .1
        .cell;
    point(game, target);
    check(game, "aim", "Fire for");
    point(game, ivec2(4, 0));
    check(game, "terrain", "Nebula");
    click(game, &["End turn"]);
    check(game, "end-turn", "still has a target");
    back(game);
    click(game, &["Manual"]);
    for (tab, text) in [("Orders", "Crossfire"), ("Ships", "Lancer"), ("Terrain", "Debris")] {
        click(game, &[tab]);
        check(game, tab, text);
    }
    back(game);
    click(game, &["Fleets"]);
    check(game, "fleets", "Dreadnought 1");
    back(game);
    for ship in [5, 6] {
        point(game, battle(game).ships[ship].cell);
        game.tap(MouseButton::Right).unwrap();
        check(game, &format!("ship{ship}"), "Armour");
        back(game);
    }
    click(game, &["Menu"]);
    check(game, "pause", "Resume");
    for (entry, text) in [("Save game", "Slot 1"), ("Load game", "round 4"), ("Restart", "Yes")] {
        click(game, &[entry]);
        check(game, entry, text);
        back(game);
    }
    back(game);

    for (winner, title) in [(Side::Raiders, "Defeat"), (Side::Fleet, "Victory")] {
        resume(game, 2, Some(ended(winner)));
        check(game, title, title);
    }
    click(game, &["Continue"]);
    check(game, "ending", "The beacon burns");
    click(game, &["Main menu"]);
    check(game, "title", "Continue");
}

#[test]
fn every_screen_is_sound_in_six_languages_at_1280x800() {
    every_screen("[1280,800]");
}

#[test]
fn every_screen_is_sound_in_six_languages_at_1920x1080() {
    every_screen("[1920,1080]");
}
