use engine::{Harness, prelude::*};
use shooter::client::{Game, GameOver, HighScores, Title, app};
use shooter::rules::{Enemy, FIELD, FULL_CHARGE, Kind, Progress, Ship, Shot, Weapon};

fn started(app: App) -> Harness {
    let mut game = app.set("render.enabled", false).harness(Game).unwrap();
    game.input().tap(Key::Enter);
    game.until(60, |game| {
        game.cx().scenes().current() == Some("flight") && !game.cx().scenes().is_changing()
    })
    .unwrap();
    game
}

fn ship(game: &Harness) -> (Ship, Vec2) {
    game.cx()
        .world()
        .read::<(&Ship, &Transform)>()
        .map(|(ship, at)| (*ship, at.position))
        .next()
        .unwrap()
}

fn progress(game: &Harness) -> Progress {
    *game.cx().world().singleton().unwrap()
}

#[test]
fn a_press_moves_the_ship_in_its_tick_and_the_edge_stops_it() {
    let mut game = started(app());
    let (_, start) = ship(&game);
    game.input().press(PadButton::Up);
    game.ticks(1).unwrap();
    assert_eq!(ship(&game).1, start - vec2(0.0, 2.5));
    game.ticks(100).unwrap();
    assert!((0.0..30.0).contains(&ship(&game).1.y));
}

#[test]
fn a_press_fires_a_bolt_and_holding_charges_a_beam() {
    let mut game = started(app());
    let weapons = |game: &Harness| {
        game.cx().world().iter::<Shot>().map(|shot| shot.weapon).collect::<Vec<_>>()
    };
    game.input().press(Key::Space);
    game.ticks(1).unwrap();
    assert_eq!(weapons(&game), [Weapon::Bolt]);
    game.ticks(80).unwrap();
    game.input().release(Key::Space);
    game.ticks(1).unwrap();
    assert_eq!(weapons(&game), [Weapon::Beam(FULL_CHARGE)]);
}

#[test]
fn a_shielded_gunner_meets_every_enemy_collects_power_and_beats_the_boss() {
    let (mut game, mut met, mut armed) = (started(app()), std::collections::BTreeSet::new(), false);
    game.until(9000, |game| {
        met.extend(game.cx().world().iter::<Enemy>().map(|enemy| enemy.kind));
        let world = game.cx_mut().session_mut().server_mut().unwrap().cx_mut().world_mut();
        let boss = world.read::<(&Enemy, &Transform)>().find(|(enemy, _)| enemy.kind == Kind::Boss);
        let y = boss.map_or(FIELD.y / 2.0, |(_, at)| at.position.y);
        for (ship, at) in world.query::<(&mut Ship, &mut Transform)>() {
            (ship.shield, at.position.y) = (true, y);
            armed |= ship.spread > 0;
        }
        if game.cx().tick().is_multiple_of(8) {
            game.input().tap(Key::Space);
        }
        progress(game).stage == 1
    })
    .unwrap();
    assert!(met.len() == 6 && armed && progress(&game).score > 10_000, "{met:?}");
}

#[test]
fn a_lost_game_leaves_its_score_and_nothing_else() {
    let saves = tempfile::tempdir().unwrap();
    let app = || app().set("storage.dir", saves.path().display());
    let mut game = started(app());
    game.until(9000, |game| game.module::<GameOver>().is_some()).unwrap();
    let score = progress(&game).score;
    game.input().tap(Key::Enter);
    game.ticks(30).unwrap();
    assert!(game.module::<Title>().is_some() && game.cx().world().is_empty());
    drop(game);
    assert_eq!(started(app()).cx().stock::<HighScores>().scores, [score]);
}

#[test]
fn language_and_bindings_are_kept() {
    let saves = tempfile::tempdir().unwrap();
    let app = || app().set("storage.dir", saves.path().display());
    let mut game = app().harness(Game).unwrap();
    game.cx_mut().i18n_mut().set_language("de").unwrap();
    game.cx_mut().input_mut().listen(0, Action::new("fire"), Some(Key::Space.into()));
    game.ticks(1).unwrap();
    game.input().tap(Key::X);
    game.ticks(3).unwrap();
    drop(game);

    let mut game = started(app());
    assert_eq!(game.cx().tr("warning").to_string(), "WARNUNG");
    game.input().tap(Key::X);
    game.ticks(1).unwrap();
    assert_eq!(game.cx().world().count::<Shot>(), 1);
}
