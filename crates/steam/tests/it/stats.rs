use engine_steam::*;

use crate::{events, events_at, failures, player};

fn service() -> FakeSteam {
    FakeSteam::new().achievements(["WIN", "ACE"]).stats(["kills"]).float_stats(["miles"])
}

#[test]
fn an_achievement_is_stored_at_once_and_announced_once() {
    let (ada, mut steam) = player(&service(), "Ada");
    steam.unlock("WIN").unwrap();
    assert!(steam.is_unlocked("WIN") && !ada.is_unlocked("WIN"));
    assert!(matches!(&events(&mut steam)[..],
        [SteamEvent::StatsStored, SteamEvent::AchievementUnlocked { name, .. }] if name == "WIN"));
    steam.unlock("WIN").unwrap();
    assert_eq!(events_at(&mut steam, 100), []);

    steam.show_progress("ACE", 2, 5).unwrap();
    assert_eq!((ada.progress("ACE"), steam.is_unlocked("ACE")), (Some((2, 5)), false));
    steam.show_progress("ACE", 5, 5).unwrap();
    steam.relock("WIN").unwrap();
    events_at(&mut steam, 101);
    assert_eq!((ada.is_unlocked("ACE"), ada.is_unlocked("WIN")), (true, false));
}

#[test]
fn stats_that_change_all_the_time_are_stored_once_a_minute_and_at_the_end() {
    let (ada, mut steam) = player(&service(), "Ada");
    let stores: Vec<u64> = (0..150)
        .filter(|&second| {
            steam.add_stat("kills", 2).unwrap();
            !events_at(&mut steam, second).is_empty()
        })
        .collect();
    assert_eq!((stores, ada.stat("kills")), (vec![60, 121], Some(244)));
    steam.set_float_stat("miles", 1.5).unwrap();
    steam.add_stat("kills", i32::MAX).unwrap();
    drop(steam);
    assert_eq!((ada.stat("kills"), ada.float_stat("miles")), (Some(i32::MAX), Some(1.5)));
    assert_eq!(Steam::fake(&ada).float_stat("miles"), Some(1.5));
}

#[test]
fn a_store_that_fails_is_tried_again() {
    let (ada, mut steam) = player(&service(), "Ada");
    ada.set_offline(true);
    steam.unlock("WIN").unwrap();
    assert_eq!(failures(&mut steam), [(SteamRequest::StoreStats, SteamError::Offline)]);
    ada.set_offline(false);
    assert_eq!(events_at(&mut steam, 59), []);
    events_at(&mut steam, 60);
    assert!(ada.is_unlocked("WIN"));
}

#[test]
fn a_name_that_is_not_defined_is_reported_once() {
    let (_, mut steam) = player(&service(), "Ada");
    for _ in 0..3 {
        steam.unlock("WON").unwrap();
        steam.set_stat("miles", 3).unwrap();
    }
    let told: Vec<String> = failures(&mut steam).iter().map(|(_, why)| why.to_string()).collect();
    assert_eq!(told.len(), 2);
    assert!(
        told[0].contains("no achievement `WON`") && told[1].contains("no integer stat `miles`")
    );
}
