use engine_net::DisconnectReason;

use super::*;

#[test]
fn players_who_ask_for_any_seat_fill_one_room_before_the_next() {
    let mut town = Town::new(|_| ());
    town.play(&["Bot"]);
    town.clients[0].push(Push::Forward);
    town.run(60);
    town.play(&["Bot"; 4]);
    town.run(60);
    let seen: Vec<_> = town.clients.iter().map(|client| client.tokens().len()).collect();
    assert_eq!(seen.iter().filter(|&&tokens| tokens == 3).count(), 3, "{seen:?}");
    assert_eq!((town.rooms.stats().playing, town.rooms.stats().players), (2, 5));
    let late = town.clients[1..].iter().find(|client| client.tokens().len() == 3).unwrap();
    assert!(late.tokens()[2] > 60, "a late joiner sees the match as it stands");
}

#[test]
fn a_crashed_player_is_back_in_the_same_seat_without_asking() {
    // At once, before the server has noticed; and after it has.
    for away in [0, 900] {
        let mut town = Town::new(|_| ());
        ["Ada", "Bo", "Cy"].iter().for_each(|name| town.play(&[name]));
        town.clients[1].push(Push::Forward);
        town.until(|all| all[0].tokens().last() > Some(&30));
        town.clients.remove(1).crash();
        town.run(away);
        town.arrive("Di").join_any();
        town.arrive("Bo");
        town.until(|all| all[3].tokens().len() == 3);
        assert_eq!(town.clients[3].seat(), Some(1));
        assert!(town.clients[3].tokens()[2] > 30);
        town.run(60);
        assert_eq!(town.clients[0].names(), ["Ada", "Bo", "Cy"]);
        assert_eq!(town.clients[2].names(), ["Di"]);
        assert_eq!(town.rooms.stats().players, 4);
    }
}

#[test]
fn a_held_seat_is_shown_and_given_up_in_time() {
    let mut town = Town::new(|_| ());
    town.play(&["Ada"]);
    town.play(&["Bo"]);
    town.clients.remove(1).crash();
    town.until(|all| all[0].lobby().room().unwrap().members.iter().any(|one| !one.present));
    town.until(|all| all[0].names() == ["Ada"] && all[0].tokens().len() == 1);
    town.clients.remove(0).crash();
    town.run(2000);
    assert_eq!((town.rooms.stats().rooms, town.rooms.stats().players), (0, 0));
}

#[test]
fn a_room_plays_match_after_match_and_each_replays() {
    let dir = tempfile::tempdir().unwrap();
    let (folder, own) = (dir.path().join("matches"), dir.path().join("client.replay"));
    let mut town = Town::new(|config| config.record_dir = Some(folder.clone()));
    town.arrive_as("Ada", Launch::new("tokens").record(&own)).join_any();
    town.play(&["Bo"]);
    for _ in 0..2 {
        town.until(|all| all.iter().all(|client| client.tokens() == [0, 0]));
        town.clients[0].push(Push::Forward);
        town.until(|all| all[1].tokens()[1] > 20);
        town.clients[1].push(Push::Win);
        town.until(all_at(Place::Waiting));
        town.run(30);
        assert!(town.clients[0].tokens().is_empty());
        town.clients.iter_mut().for_each(|client| client.ask().set_ready(true));
    }
    assert_eq!(town.rooms.stats().matches, 2);
    let hash = town.clients[0].0.state_hash();
    drop(town);

    let mut seeds = Vec::new();
    for file in std::fs::read_dir(folder).unwrap() {
        let played = game().replay(&Launch::new("tokens"), &file.unwrap().path()).unwrap();
        assert!(played.cx().world().iter::<Token>().any(|token| token.1 > 20));
        seeds.push(played.cx().launch().seed());
    }
    assert!(seeds.len() == 2 && seeds[0] != seeds[1]);

    let mut client = Client::new(Launch::new("tokens").replay(own));
    while client.0.is_running() {
        client.0.step().unwrap();
    }
    assert_eq!(client.0.state_hash(), hash);
}

#[test]
fn a_panic_or_an_error_ends_its_room_and_no_other() {
    for fault in [Push::Panic, Push::Fail] {
        let mut town = Town::new(|_| ());
        town.play(&["Ada", "Bo", "Cy"]);
        town.play(&["Di"]);
        town.clients[0].push(fault);
        town.clients[3].push(Push::Forward);
        town.until(|all| all[..3].iter().all(|one| one.lobby().room().is_none()));
        if fault == Push::Panic {
            assert_eq!(town.clients[1].lobby().refusal(), Some(Refusal::RoomFailed));
            assert_eq!(town.clients[1].lobby().place(), Place::Browsing);
        }
        town.play(&["Ed"]);
        town.until(|all| all[4].tokens().last() > Some(&100));
        assert_eq!((town.rooms.stats().rooms, town.rooms.stats().failures), (1, 1));
    }
}

#[test]
fn draining_lets_matches_end_and_says_goodbye_to_the_rest() {
    let stopped =
        |one: &Client| one.lobby().disconnect_reason() == Some(&DisconnectReason::ServerStopped);
    let mut town = Town::new(|config| config.drain_s = 30);
    town.play(&["Ada"]);
    town.arrive("Bo").create("waiting");
    town.arrive("Cy");
    town.run(30);
    town.rooms.drain();
    town.arrive("Late");
    town.until(|all| all[1..].iter().all(stopped) && all[0].lobby().closes_in().is_some());
    town.run(120);
    assert!(town.clients[0].lobby().place() == Place::Playing && !town.rooms.is_drained());
    town.clients[0].push(Push::Win);
    town.until(|all| stopped(&all[0]));
    assert!(town.rooms.is_drained());

    let mut town = Town::new(|config| config.drain_s = 2);
    town.play(&["Ada"]);
    town.rooms.drain();
    town.run(121);
    assert!(town.rooms.is_drained());
    let Town { rooms, mut clients, .. } = town;
    drop(rooms);
    (0..30).for_each(|_| clients[0].0.step().unwrap());
    assert!(stopped(&clients[0]));
}

#[test]
fn ticks_that_run_in_groups_cost_a_player_no_step_snapshot_or_round_trip() {
    let mut town = Town::new(|_| ());
    town.play(&["Ada"]);
    town.clients[0].push(Push::Forward);
    town.run(300);
    let session = |town: &Town| {
        let session = town.clients[0].0.cx().stock::<Session>();
        (town.clients[0].tokens()[0], session.stats(), session.connection().unwrap().stats().rtt)
    };
    let (steps, before, _) = session(&town);
    town.run(1200);
    let (later, after, round_trip) = session(&town);
    assert!((1195..=1205).contains(&(later - steps)), "{} steps", later - steps);
    // Of 400, the link loses one in twenty.
    assert!((365..=400).contains(&(after.snapshots - before.snapshots)), "{after:?}");
    // Tick by tick, the lead is 8 and the round trip 84 ms.
    assert!(after.corrections == 0 && after.lead <= 8, "{after:?}");
    assert!(round_trip < Duration::from_millis(90), "{round_trip:?}");
}
