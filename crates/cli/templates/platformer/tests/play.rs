use engine::input::{InputModule, Script};
use engine::prelude::*;
use game::{Game, app};

fn has_coins(game: &mut engine::Harness) -> bool {
    let world = game.cx().world();
    world.named("score").and_then(|it| world.get::<Text>(it)).is_some_and(|text| text.value > 0)
}

#[test]
fn running_collects_coins_and_a_fall_loses_them() -> Result {
    let mut game = app().harness(Game::default())?;
    game.input().press(Key::Right);
    game.until(120, has_coins)?;
    game.until(400, |game| !has_coins(game))
}

#[test]
fn the_demo_reaches_the_beacon() -> Result {
    let demo = Script::parse(include_bytes!("../data/demo.yaml"), "demo.yaml")?;
    let mut game = app().with(InputModule::with_script(demo)).harness(Game::default())?;
    game.until(900, |game| game.cx().world().named("praise").is_some())
}
