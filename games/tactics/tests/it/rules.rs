use engine::core::codec;
use engine::prelude::*;
use tactics::rules::*;

use crate::support::scenario;

fn read(text: &str) -> Result<Battle> {
    let scenario: Scenario = codec::from_yaml_strict(text.as_bytes(), "test.yaml")?;
    Ok(scenario.begin(&Campaign::default()))
}

/// A battle in empty space, but for the start of the first row.
fn text(row: &str, fleet: &str, raiders: &str) -> String {
    let map = format!("{row:.<15}\\n{}", "...............\\n".repeat(8));
    format!("{{goal: rout, map: \"{map}\", fleet: [{fleet}], raiders: [{raiders}]}}")
}

fn duel(row: &str, class: &str, target: &str, column: i32) -> Battle {
    let raider = format!("{{class: {target}, at: [{column}, 0]}}");
    read(&text(row, &format!("{{class: {class}, at: [0, 0]}}"), &raider)).unwrap()
}

fn damage(battle: &Battle, target: ShipId) -> Option<u32> {
    battle.shot(0, battle.ships[0].cell, target).map(|shot| shot.amount)
}

fn obeys(battle: &mut Battle, order: Order) -> bool {
    let (before, mut told) = (battle.clone(), false);
    battle.apply(order, &mut Map::pathfinder(), |_| told = true);
    assert_eq!(told, *battle != before);
    told
}

#[test]
fn range_sight_cover_and_armor_decide_a_shot() {
    for (row, class, target, column, expected) in [
        ("", "frigate", "frigate", 3, Some(3)),
        ("", "frigate", "frigate", 4, None),
        (".#", "frigate", "frigate", 2, None),
        (".~", "frigate", "frigate", 2, None),
        ("..~", "frigate", "frigate", 2, Some(3)),
        ("...~", "frigate", "frigate", 3, None),
        ("~", "frigate", "frigate", 3, Some(3)),
        (".%%", "frigate", "frigate", 2, Some(2)),
        ("", "frigate", "cruiser", 2, Some(2)),
        ("..%", "corvette", "cruiser", 2, Some(1)),
        ("", "lancer", "frigate", 2, None),
        ("", "lancer", "frigate", 6, Some(5)),
    ] {
        assert_eq!(
            damage(&duel(row, class, target, column), 1),
            expected,
            "{row} {class} {column}"
        );
    }
}

#[test]
fn a_friend_beside_the_target_adds_crossfire_and_a_tender_repairs() {
    let fleet =
        "{class: frigate, at: [0, 0]}, {class: corvette, at: [4, 0]}, {class: tender, at: [0, 1]}";
    let mut battle = read(&text("", fleet, "{class: frigate, at: [3, 0]}")).unwrap();
    assert_eq!(damage(&battle, 3), Some(4));
    assert!(!obeys(&mut battle, Order::Fire(2, 0)), "nothing to repair");
    battle.ships[0].hull -= 2;
    assert!(obeys(&mut battle, Order::Fire(2, 0)));
    assert_eq!(battle.ships[0].hull, 9);
}

#[test]
fn moving_unsettles_a_lancer_until_it_is_undone() {
    let mut battle = duel("", "lancer", "frigate", 5);
    assert!(obeys(&mut battle, Order::Move(0, ivec2(1, 0))));
    assert_eq!(damage(&battle, 1), Some(3));
    assert!(obeys(&mut battle, Order::Undo));
    assert_eq!(battle, duel("", "lancer", "frigate", 5));
}

#[test]
fn only_a_corvette_moves_after_firing_and_no_shot_is_taken_back() {
    for (class, moves_on) in [("corvette", true), ("frigate", false)] {
        let mut battle = duel("", class, "frigate", 3);
        assert!(obeys(&mut battle, Order::Move(0, ivec2(1, 0))));
        assert!(obeys(&mut battle, Order::Fire(0, 1)));
        assert!(!obeys(&mut battle, Order::Undo) && !obeys(&mut battle, Order::Fire(0, 1)));
        assert_eq!(obeys(&mut battle, Order::Move(0, ivec2(0, 0))), moves_on);
    }
}

#[test]
fn orders_against_the_rules_do_nothing() {
    let mut battle = duel(".~#", "lancer", "frigate", 9);
    for order in [
        Order::Move(0, ivec2(2, 0)),
        Order::Move(0, ivec2(0, 3)),
        Order::Move(0, ivec2(-1, 0)),
        Order::Move(1, ivec2(8, 0)),
        Order::Move(7, ivec2(0, 1)),
        Order::Fire(0, 0),
        Order::Fire(0, 7),
    ] {
        assert!(!obeys(&mut battle, order), "{order:?}");
    }
}

#[test]
fn a_ship_on_their_hex_holds_reinforcements_off() {
    let raiders = "{class: frigate, at: [9, 0]}, {class: frigate, at: [0, 0], arrives: 2}";
    let mut battle = read(&text("", "{class: frigate, at: [0, 0]}", raiders)).unwrap();
    for order in [Order::EndTurn, Order::EndTurn, Order::Move(0, ivec2(1, 0)), Order::EndTurn] {
        assert!(obeys(&mut battle, order) && !battle.ships[2].is_present());
    }
    assert!(obeys(&mut battle, Order::EndTurn) && battle.ships[2].is_present());
}

#[test]
fn a_faulty_battle_file_says_what_to_change() {
    let (ship, other) = ("{class: frigate, at: [0, 0]}", "{class: frigate, at: [5, 5]}");
    for (text, advice) in [
        (text("?", ship, other), "row 0 of the map has `?`"),
        (text("................", ship, other), "row 0 has 16 hexes"),
        (text("#", ship, other), "the ship at [0, 0] needs a free hex"),
        (text("", ship, ""), "over at once"),
        (text("", ship, other).replace("rout", "escort"), "needs a gate"),
    ] {
        let error = format!("{:#}", read(&text).unwrap_err());
        assert!(error.contains(advice) && error.contains("test.yaml"), "{error}");
    }
}

fn play_out(number: usize, seed: u64, fleet_plays: bool) -> Battle {
    let mut battle = scenario(number);
    while battle.winner().is_none() {
        assert!(battle.round < 40, "battle {number} is a stand-off");
        if fleet_plays || battle.turn == Side::Raiders {
            for order in plan(&battle, seed + u64::from(battle.round)) {
                assert!(obeys(&mut battle, order), "{order:?}");
            }
        }
        obeys(&mut battle, Order::EndTurn);
    }
    battle
}

#[test]
fn each_battle_can_be_won_by_novices_and_is_lost_by_doing_nothing() {
    for number in 1..=Campaign::LENGTH {
        assert!(
            (0..8).any(|seed| play_out(number, seed * 100, true).winner() == Some(Side::Fleet))
        );
        assert_eq!(play_out(number, 0, false).winner(), Some(Side::Raiders));
    }
}

#[test]
fn survivors_keep_their_kills_as_hull() {
    let mut battle = duel("", "lancer", "corvette", 4);
    battle.ships[1].hull = 5;
    assert!(obeys(&mut battle, Order::Fire(0, 1)));
    assert_eq!(battle.winner(), Some(Side::Fleet));
    let mut campaign = Campaign::default();
    campaign.record_victory(&battle);
    assert_eq!((campaign.won, campaign.crews[0].extra_hull()), (1, 1));
    battle.ships[0].hull = 0;
    campaign.record_victory(&battle);
    assert_eq!(campaign.crews[0].extra_hull(), 0);
}

#[test]
fn the_translations_pass_the_check() {
    let texts = engine::i18n::TranslationFile::open_all(format!("{}/i18n", crate::DATA)).unwrap();
    assert_eq!(texts.languages().len(), 6);
    assert_eq!(texts.problems(None).iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
}
