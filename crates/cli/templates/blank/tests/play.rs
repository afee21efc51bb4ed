use engine::prelude::*;
use game::{Game, app};

#[test]
fn the_ball_rolls_to_the_edge_and_stops() -> Result {
    let mut game = app().harness(Game::default())?;
    game.input().press(Key::Right);
    game.ticks(120)?;
    let ball = game.module::<Game>().map(|game| game.ball.position());
    assert_eq!(ball, Some(vec2(916.0, 0.0)));
    Ok(())
}
