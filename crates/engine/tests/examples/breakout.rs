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
    run.until(3000, player).unwrap();
}

/// Meets the ball so that it flies towards a brick.
fn at_a_brick(game: &Game) -> f32 {
    let way = game.bricks.last().map_or(FIELD, |brick| brick.0).center() - vec2(0.0, 990.0);
    let ball = game.ball.position().x;
    ball - (70.0 * (way.x - ball) / way.y.abs()).clamp(-60.0, 60.0)
}

#[test]
fn the_last_bricks_lead_to_another_wall() {
    let mut run = start(&[]);
    run.ticks(1).unwrap();
    let bricks = &mut run.module_mut::<Game>().unwrap().bricks;
    let first_wall = bricks.clone();
    bricks.drain(..first_wall.len() - 2);
    play(&mut run, at_a_brick, |game| game.level == 2);
    assert!(game(&run).bricks.len() > 50 && game(&run).bricks != first_wall);
}

#[test]
fn a_player_scores_loses_and_finds_the_best_score_saved_and_the_run_replays() {
    let dir = tempfile::tempdir().unwrap();
    let [saves, file] = ["saves", "run"].map(|name| dir.path().join(name).display().to_string());
    let mut run = start(&["--storage", &saves, "--record", &file]);
    play(&mut run, at_a_brick, |game| game.score >= 30);
    play(
        &mut run,
        |game| (game.ball.position().x - 960.0).signum() * -5000.0,
        |game| game.score == 0,
    );
    let best = run.module::<Best>().unwrap().0;
    assert!(best >= 30);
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
