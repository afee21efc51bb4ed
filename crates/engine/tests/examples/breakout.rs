//! Plays the tutorial's game.

use engine::Harness;

use super::*;

fn start(flags: &[&str]) -> Harness {
    let app = App::new("Breakout").set("render.enabled", false).args(flags);
    app.with(Effects).with(Best(0)).harness(Game::default()).unwrap()
}

fn game(run: &Harness) -> &Game {
    run.module().unwrap()
}

/// Serves, and steers the paddle to where `aim` says, until `done`.
fn play(run: &mut Harness, aim: fn(&Game) -> f32, done: fn(&Game) -> bool) {
    let player = |run: &mut Harness| {
        let way = aim(game(run)) - game(run).paddle.position().x;
        for (key, is_down) in [(Key::Left, way < -15.0), (Key::Right, way > 15.0)] {
            match is_down {
                true => _ = run.input().press(key),
                false => _ = run.input().release(key),
            }
        }
        if game(run).heading == Vec2::ZERO {
            run.input().tap(Key::Space);
        }
        assert!(FIELD.expand(30.0).contains(game(run).ball.position()), "the ball is out");
        done(game(run))
    };
    run.ticks(1).unwrap();
    run.until(30_000, player).unwrap();
}

#[test]
fn a_player_clears_a_level_loses_and_finds_the_best_score_saved_and_the_run_replays() {
    let dir = tempfile::tempdir().unwrap();
    let [saves, file] = ["saves", "run"].map(|name| dir.path().join(name).display().to_string());
    let mut run = start(&["--storage", &saves, "--record", &file]);
    let at_a_brick = |game: &Game| {
        let brick = game.bricks.last().map_or(FIELD, |brick| brick.0).center();
        let way = brick - game.ball.position();
        game.ball.position().x - (70.0 * way.x / way.y.abs().max(1.0)).clamp(-60.0, 60.0)
    };
    play(&mut run, at_a_brick, |game| game.level == 2);
    let cleared = game(&run).score;
    assert!(cleared > 10 * game(&run).bricks.len() as u32, "combos count");

    play(&mut run, |game| 1920.0 - game.ball.position().x, |game| game.score == 0);
    let best = run.module::<Best>().unwrap().0;
    assert!(best >= cleared);
    let (ticks, hash) = (run.cx().tick(), run.state_hash());
    run.shutdown().unwrap();
    assert_eq!(start(&["--storage", &saves]).module::<Best>().unwrap().0, best);

    let mut replay = start(&["--replay", &file]);
    replay.ticks(ticks).unwrap();
    assert_eq!(replay.state_hash(), hash);
}

#[test]
fn a_serve_breaks_a_brick() {
    let mut run = App::new("Breakout").harness(Game::default()).unwrap();
    run.input().tap(Key::Space);
    run.until(120, |run| run.module::<Game>().is_some_and(|game| game.score > 0)).unwrap();
}
