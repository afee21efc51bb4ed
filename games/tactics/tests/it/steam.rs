use engine::Harness;
use engine::prelude::*;
use engine::steam::{FakeSteam, FakeUser, SteamModule};
use tactics::client::{Game, app};
use tactics::rules::*;

use crate::DATA;
use crate::support::*;

const ACHIEVEMENTS: [&str; 7] =
    ["FIRST_KILL", "ACE", "HUNTER", "NO_LOSSES", "PICKET", "CONVOY", "FLAGSHIP"];

fn account() -> FakeUser {
    FakeSteam::new().achievements(ACHIEVEMENTS).stats(["raiders_destroyed"]).user("Ada")
}

fn start_as(user: &FakeUser) -> Harness {
    let app = app().data_dir(DATA).set("render.enabled", false).with(SteamModule::fake(user));
    let mut game = app.harness(Game::default()).unwrap();
    game.ticks(5).unwrap();
    game
}

fn unlocked(user: &FakeUser) -> Vec<&'static str> {
    ACHIEVEMENTS.into_iter().filter(|name| user.is_unlocked(name)).collect()
}

#[test]
fn kills_and_victories_earn_achievements_and_a_defeat_earns_none() {
    let ada = account();
    let mut game = start_as(&ada);
    game.cx_mut().steam_mut().set_stat("raiders_destroyed", 39).unwrap();
    let mut lost = scenario(2);
    lost.ships.iter_mut().filter(|ship| ship.side == Side::Fleet).for_each(|ship| ship.hull = 0);
    resume(&mut game, 1, Some(lost));
    game.ticks(2).unwrap();
    assert_eq!((unlocked(&ada), ada.stat("raiders_destroyed")), (vec![], Some(39)));

    let mut easy = scenario(1);
    for ship in &mut easy.ships {
        (ship.hull, ship.kills) = if ship.side == Side::Fleet { (99, 2) } else { (1, 0) };
        ship.full_hull = ship.hull;
    }
    let raiders = easy.ships.iter().filter(|ship| ship.side == Side::Raiders).count() as i32;
    resume(&mut game, 0, Some(easy));
    while battle(&game).winner().is_none() {
        for order in plan(&battle(&game), 0).into_iter().chain([Order::EndTurn]) {
            game.cx_mut().submit(&order);
        }
        play_on(&mut game);
    }
    drop(game);
    assert_eq!(unlocked(&ada), ["FIRST_KILL", "ACE", "NO_LOSSES", "PICKET"]);
    assert_eq!(ada.stat("raiders_destroyed"), Some(39 + raiders));
    assert_eq!(ada.progress("HUNTER"), Some((40, 50)));
}

#[test]
fn friends_see_the_battle_in_tokens_that_exist_and_the_overlay_pauses_it() {
    let ada = account();
    ada.set_language("german");
    let mut game = start_as(&ada);
    let tokens = std::fs::read_to_string(format!("{DATA}/../steam/presence.vdf")).unwrap();
    let check = |token: &str| {
        assert_eq!(ada.presence("steam_display").as_deref(), Some(token));
        assert!(tokens.contains(&format!("\"{token}\"")));
    };
    check("#Harbor");
    for (won, token) in ["#Battle1", "#Battle2", "#Battle3"].into_iter().enumerate() {
        resume(&mut game, won, Some(scenario(won + 1)));
        check(token);
    }
    assert_eq!(ada.presence("round").as_deref(), Some("1"));
    assert!(ada.presence("status").unwrap().ends_with(", Runde 1"));

    game.settle().unwrap();
    ada.show_overlay(true);
    game.ticks(2).unwrap();
    assert!(game.cx().time().is_paused());
}
