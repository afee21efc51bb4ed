use engine::prelude::*;
use game::{Gem, Rules, Score, TITLE, protocol};

#[test]
fn a_player_takes_a_gem_and_another_appears() -> Result {
    let client = ClientModule::local(protocol(), |server| _ = server.add(Rules));
    let mut game = App::new(TITLE).harness(client.input(|_| Vec2::X))?;
    game.until(60, |game| game.cx().world().iter::<Score>().any(|score| score.0 == 1))?;
    game.ticks(10)?;
    assert_eq!(game.cx().world().count::<Gem>(), 4);
    Ok(())
}
