use engine_net::{Channel, DisconnectReason};

use super::*;

/// Ada's room, with the others in it.
fn gathered(others: &[&str]) -> Town {
    let mut town = Town::new(|_| ());
    town.arrive("Ada").create("  The\nDen ");
    town.until(all_at(Place::Waiting));
    let room = town.clients[0].lobby().room().unwrap().id;
    for name in others {
        town.arrive(name).join(room);
        town.until(|all| all.iter().all(|one| one.names().len() == all.len()));
    }
    town
}

#[test]
fn rooms_are_listed_filled_and_closed() {
    let mut town = gathered(&["Bo", "Cy"]);
    town.arrive("Di");
    town.until(|all| !all[3].lobby().rooms().is_empty());
    let room = town.clients[3].lobby().rooms()[0].clone();
    assert_eq!((&*room.name, room.players, room.seats, room.playing), ("The Den", 3, 3, false));
    town.clients[3].ask().join(room.id);
    town.until(|all| all[3].lobby().refusal() == Some(Refusal::RoomFull));

    town.clients[0].ask().leave();
    town.until(|all| all[1].names() == ["Bo", "Cy"] && all[3].lobby().rooms()[0].players == 2);
    assert!(town.clients[1].lobby().room().unwrap().is_mine());
    town.clients[1].ask().leave();
    town.clients[2].ask().disconnect();
    town.until(|all| all[3].lobby().rooms().is_empty());
    town.clients[3].ask().join(room.id);
    town.until(|all| all[3].lobby().refusal() == Some(Refusal::NoSuchRoom));
    assert_eq!((town.rooms.stats().rooms, town.rooms.stats().browsing), (0, 3));
}

#[test]
fn a_match_waits_for_all_or_for_the_countdown() {
    let mut town = gathered(&["Bo", "Cy"]);
    town.clients[0].ask().set_ready(true);
    town.run(1500);
    assert_eq!(town.clients[2].lobby().room().unwrap().starts_in, None);
    town.clients[1].ask().set_ready(true);
    town.until(|all| all[2].lobby().room().unwrap().starts_in == Some(1));
    assert!(all_at(Place::Waiting)(&town.clients));
    town.until(all_at(Place::Playing));

    let mut town = gathered(&["Bo"]);
    town.clients.iter_mut().for_each(|client| client.ask().set_ready(true));
    town.run(60);
    assert!(all_at(Place::Playing)(&town.clients));
}

#[test]
fn chat_is_one_clean_line_in_the_room_and_in_the_match() {
    let mut town = gathered(&["Bo"]);
    town.arrive("Outsider").create("");
    town.clients[0].ask().say(" [b]héllo\r\n\u{202e}世界 ");
    town.clients[0].ask().say("   ");
    town.clients[..2].iter_mut().for_each(|client| client.ask().set_ready(true));
    town.until(|all| all[1].seat().is_some());
    town.clients[1].ask().say(&"🚀".repeat(500));
    town.until(|all| all[0].lobby().chat().len() == 2);
    let said: Vec<_> =
        town.clients[0].lobby().chat().iter().map(|line| (&*line.name, &*line.text)).collect();
    assert_eq!(said, [("Ada", "[b]héllo   世界"), ("Bo", &"🚀".repeat(MAX_CHAT))]);
    assert!(town.clients[2].lobby().chat().is_empty());
    assert_eq!(town.clients[2].lobby().room().unwrap().name, "Outsider");

    town.run(400);
    (0..8).for_each(|line| town.clients[0].ask().say(&line.to_string()));
    town.run(60);
    assert_eq!(town.clients[0].lobby().refusal(), Some(Refusal::TooFast));
    assert_eq!(town.clients[1].lobby().lines_heard(), 2 + 5);
}

#[test]
fn only_the_owner_kicks_and_the_kicked_stay_out() {
    let mut town = gathered(&["Bo"]);
    let room = town.clients[0].lobby().room().unwrap().clone();
    town.clients[1].ask().kick(room.members[0].id);
    town.until(|all| all[1].lobby().refusal() == Some(Refusal::NotOwner));
    town.clients.iter_mut().for_each(|client| client.ask().set_ready(true));
    town.until(|all| all[0].tokens().len() == 2);

    town.clients[0].ask().kick(room.members[1].id);
    town.until(|all| all[1].lobby().place() == Place::Browsing && all[0].tokens().len() == 1);
    assert_eq!(town.clients[1].lobby().refusal(), Some(Refusal::Kicked));
    town.arrive("Bo").join(room.id);
    town.until(|all| all[2].lobby().refusal() == Some(Refusal::Kicked));
    assert_eq!(town.clients[0].names(), ["Ada"]);
}

#[test]
fn the_number_of_rooms_is_limited() {
    let mut town = Town::new(|config| config.max_rooms = 1);
    town.play(&["Ada", "Bo", "Cy"]);
    town.arrive("Di").join_any();
    town.until(|all| all[3].lobby().refusal() == Some(Refusal::TooManyRooms));
}

#[test]
fn junk_is_ignored_and_a_flood_of_it_ends_only_its_sender() {
    for in_room in [false, true] {
        let mut town = gathered(&[]);
        let mut raw = town.rooms.server().connector().connect(Login::new(version(), "Raw"));
        if in_room {
            // Join(1), as docs/server.md spells it.
            raw.send(Channel::Reliable, &[0x80, 1, 1]).unwrap();
        }
        let (mut rng, mut sent) = (Rng::new(7), 0);
        for tick in 0..600 {
            let burst = if tick < 300 { usize::from(tick % 10 == 9) } else { 20 };
            for _ in 0..burst {
                let mut junk = vec![0x80, rng.range(5..=255)];
                junk.extend((0..rng.range(0..1000)).map(|_| rng.range(0..=255u8)));
                sent += u32::from(raw.send(Channel::Reliable, &junk).is_ok());
            }
            raw.poll(town.now());
            while raw.receive().is_some() {}
            raw.flush(town.now());
            town.run(1);
            if tick == 299 {
                assert!(raw.is_connected() && sent == 30);
                assert_eq!(town.clients[0].names().len(), 1 + usize::from(in_room));
            }
        }
        assert_eq!(raw.disconnect_reason(), Some(&DisconnectReason::Flooding));
        assert_eq!(town.clients[0].names(), ["Ada"]);
    }
}

#[test]
fn a_hundred_rooms_are_listed_and_a_full_one_is_the_first_to_go() {
    let mut town = gathered(&["Bo", "Cy"]);
    (0..100).for_each(|host| town.arrive(&format!("Host {host}")).create(""));
    town.until(all_at(Place::Waiting));
    town.arrive("Di");
    town.until(|all| !all[103].lobby().rooms().is_empty());
    let listed = town.clients[103].lobby().rooms();
    assert_eq!((town.rooms.stats().rooms, listed.len()), (101, 100));
    assert!(listed.iter().all(|room| room.players == 1));
}
