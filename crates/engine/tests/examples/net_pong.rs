//! Plays the networking example with two clients over loopback.

use std::time::Duration;

use engine::Harness;

use super::*;

fn start(flags: &[&str]) -> Harness {
    app().set("render.enabled", false).args(flags).harness(Pong::default()).unwrap()
}

fn paddle(game: &Harness, seat: u8) -> Option<f32> {
    let mut paddles = game.cx().world().read::<(&Controlled, &Transform)>();
    paddles.find(|(by, _)| by.0 == seat).map(|(_, at)| at.position.y)
}

fn score(game: &Harness) -> Option<Score> {
    game.cx().world().singleton().copied()
}

/// Steps all the games, several times faster than real time.
#[track_caller]
fn until(games: &mut [Harness], done: impl Fn(&Harness) -> bool) {
    let reached = (0..10_000).any(|_| {
        games.iter_mut().for_each(|game| game.step().unwrap());
        std::thread::sleep(Duration::from_millis(3));
        games.iter().all(&done)
    });
    assert!(reached, "the scores are {:?}", games.iter().map(score).collect::<Vec<_>>());
}

#[test]
fn two_players_see_each_other_move_and_score() {
    let mut host = start(&["--listen", "127.0.0.1:0"]);
    host.input().press(Key::Up);
    let players = host.cx().session().server().unwrap().cx().players();
    let address = players.listener().unwrap().local_addr().unwrap().to_string();
    let mut games = vec![host, start(&["--connect", &address])];
    until(&mut games, |game| paddle(game, 1).is_some());
    assert_eq!(games[1].cx().session().seat(), Some(1));

    // The first serve goes straight at the guest, who returns it. The host has stepped aside.
    until(&mut games, |game| paddle(game, 0) == Some(PADDLE.y / 2.0));
    until(&mut games, |game| score(game).is_some_and(|Score([_, guest])| guest > 0));
    games[1].input().press(Key::Down);
    until(&mut games, |game| paddle(game, 1) == Some(FIELD.y - PADDLE.y / 2.0));

    games.remove(0).shutdown().unwrap();
    until(&mut games, |game| game.module::<Pong>().is_some_and(|pong| pong.ended.is_some()));
}
