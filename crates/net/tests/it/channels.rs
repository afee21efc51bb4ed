use std::collections::{HashMap, HashSet};
use std::time::Duration;

use engine_core::{Rng, allocations};
use engine_net::{
    Channel, Connection, DisconnectReason, Link, LinkConfig, MAX_UNFRAGMENTED, MAX_UNRELIABLE,
    MessageId, NetError, State,
};

use crate::simulation::{Simulation, number_of, numbered};

/// What one direction has sent and received, checked against each channel's promise.
#[derive(Default)]
struct Flow {
    reliable: (u32, u32),
    sent: HashMap<MessageId, u32>,
    received: HashSet<u32>,
    newest: Option<u32>,
    receipts: usize,
}

impl Flow {
    fn send(&mut self, from: &mut Connection, rng: &mut Rng) {
        let len = if rng.chance(0.05) { rng.range(1100..6000_u32) } else { rng.range(0..80_u32) }
            as usize;
        let channel =
            [Channel::Reliable, Channel::Latest, Channel::Unreliable][rng.range(0..3_u32) as usize];
        if channel == Channel::Reliable {
            from.send(channel, &numbered(self.reliable.0, len)).unwrap();
            self.reliable.0 += 1;
        } else if let Ok(id) = from.send(channel, &numbered(self.sent.len() as u32, len)) {
            self.sent.insert(id, self.sent.len() as u32);
        }
    }

    fn check(&mut self, from: &mut Connection, to: &mut Connection) {
        while let Some(message) = to.receive() {
            let number = number_of(message.bytes());
            if message.channel() == Channel::Reliable {
                assert_eq!(number, self.reliable.1, "once and in order");
                self.reliable.1 += 1;
                continue;
            }
            assert!(self.received.insert(number), "never twice");
            if message.channel() == Channel::Latest {
                assert!(self.newest.replace(number) < Some(number), "never after a newer one");
            }
        }
        while let Some(id) = from.next_delivered() {
            assert!(self.received.contains(&self.sent[&id]), "a receipt is a promise");
            self.receipts += 1;
        }
    }
}

/// Plays random traffic both ways, past the wrap of packet numbers, until all has arrived.
fn play(link: LinkConfig, ticks: u32) -> Simulation {
    let (mut run, mut rng) = (Simulation::new(link), Rng::new(link.seed));
    let (mut up, mut down) = (Flow::default(), Flow::default());
    for tick in 0.. {
        if tick < ticks {
            up.send(&mut run.client, &mut rng);
            down.send(&mut run.server, &mut rng);
        } else if run.client.is_drained() && run.server.is_drained() {
            break;
        }
        run.tick();
        up.check(&mut run.client, &mut run.server);
        down.check(&mut run.server, &mut run.client);
        assert!(run.client.is_connected() && tick < ticks + 60 * 90, "{link:?} {:?}", run.client);
    }
    for flow in [up, down] {
        assert!(flow.reliable.0 == flow.reliable.1 && flow.receipts > 0, "{link:?}");
    }
    run
}

#[test]
fn every_channel_keeps_its_promise_on_random_bad_links() {
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let mut link = LinkConfig::new(rng.range(0..150_u32), rng.f32() * 0.2);
        link.jitter_ms = rng.range(0..50_u32);
        link.burst = 1.0 + rng.f32() * 3.0;
        (link.duplicate, link.reorder, link.seed) = (rng.f32() * 0.2, rng.f32() * 0.2, seed);
        play(link, 400);
    }
}

#[test]
fn reliable_messages_survive_a_second_of_delay_with_a_quarter_lost_and_a_quarter_doubled() {
    for seed in 0..5 {
        let mut link = LinkConfig::new(1000, 0.25);
        (link.jitter_ms, link.duplicate, link.seed) = (100, 0.25, seed);
        play(link, 1200);
    }
}

#[test]
fn the_same_seed_gives_the_same_run() {
    let stats = |seed| play(LinkConfig::new(40, 0.2).reseeded(seed), 200).client.stats();
    assert_eq!(stats(1), stats(1));
    assert_ne!(stats(1), stats(2));
}

#[test]
fn a_long_connection_outlives_every_wire_counter() {
    let mut run = Simulation::new(LinkConfig::new(20, 0.01));
    let (mut sent, mut received) = (0, 0);
    while run.server.stats().packets_sent < 70_000 {
        while run.server.reliable_room() > 300_000 {
            run.server.send(Channel::Reliable, &numbered(sent, 50_000)).unwrap();
            sent += 1;
        }
        run.tick();
        while let Some(message) = run.client.receive() {
            assert_eq!(number_of(message.bytes()), received);
            received += 1;
        }
        assert!(run.server.is_connected());
    }
    assert!(received * 50_000 > 2 << 24, "only {received} arrived");
}

#[test]
fn messages_of_every_boundary_size_arrive_and_larger_ones_are_refused() {
    let mut run = Simulation::new(LinkConfig::new(1, 0.0));
    for (channel, limit) in [
        (Channel::Unreliable, MAX_UNRELIABLE),
        (Channel::Latest, MAX_UNRELIABLE),
        (Channel::Reliable, 256 * 1024),
    ] {
        for len in [0, 1, MAX_UNFRAGMENTED, MAX_UNFRAGMENTED + 1, 2 * MAX_UNFRAGMENTED, limit] {
            let message = &numbered(7, len)[..len];
            run.server.send(channel, message).unwrap();
            run.run(180);
            assert!(run.client.receive().unwrap().bytes() == message, "{channel:?} {len}");
        }
        assert!(matches!(
            run.server.send(channel, &vec![0; limit + 1]),
            Err(NetError::TooLarge { .. })
        ));
    }
    assert!(run.server.is_connected());
}

#[test]
fn a_game_that_reads_late_loses_nothing_and_one_that_never_reads_is_dropped() {
    let mut run = Simulation::new(LinkConfig::PERFECT);
    for number in 0..50 {
        run.server.send(Channel::Reliable, &numbered(number, 10_000)).unwrap();
    }
    run.run(600);
    assert!(!run.server.is_drained());
    let mut numbers = Vec::new();
    for _ in 0..3000 {
        numbers.extend(run.client.receive().map(|message| number_of(message.bytes())));
        run.tick();
    }
    assert_eq!(numbers, Vec::from_iter(0..50));

    while run.server.send(Channel::Reliable, &[0; 10_000]).is_ok() {
        run.tick();
    }
    run.tick();
    assert_eq!(run.client.state(), &State::Closed(DisconnectReason::TooSlow));
}

#[test]
fn an_idle_connection_lives_and_a_silent_one_times_out() {
    let mut run = Simulation::new(LinkConfig::new(50, 0.2));
    run.run(60 * 60);
    let Simulation { client, mut server, now } = run;
    client.abandon();
    for (seconds, connected) in [(1, true), (9, true), (12, false)] {
        server.poll(now + Duration::from_secs(seconds));
        assert_eq!(server.is_connected(), connected);
    }
    assert_eq!(server.disconnect_reason(), Some(&DisconnectReason::TimedOut));
}

#[test]
fn a_goodbye_brings_the_last_words_and_a_harmless_reason() {
    let mut run = Simulation::new(LinkConfig::new(30, 0.0));
    run.server.send_value(Channel::Reliable, &("bye", 7_u8)).unwrap();
    run.server.close(DisconnectReason::Kicked(format!("\x1b[2J!{}", "é".repeat(500))));
    run.run(5);
    let expected = DisconnectReason::Kicked(format!(" [2J!{}", "é".repeat(125)));
    assert_eq!(run.client.disconnect_reason(), Some(&expected));
    let message = run.client.receive().unwrap();
    assert_eq!(message.decode::<(&str, u8)>().unwrap(), ("bye", 7));
    assert!(message.decode::<&str>().is_err());
    assert!(matches!(run.client.send(Channel::Latest, &[]), Err(NetError::Closed)));
}

#[test]
fn traffic_allocates_nothing_from_the_first_tick() {
    let (mut run, message) = (Simulation::new(LinkConfig::PERFECT), [7; 9000]);
    let (before, mut received) = (allocations(), 0);
    for tick in 0..600 {
        for channel in [Channel::Reliable, Channel::Latest, Channel::Unreliable] {
            let len = if tick % 50 == 49 { 9000 } else { tick };
            run.server.send_value(channel, &message[..len]).unwrap();
        }
        run.tick();
        while run.client.receive().is_some() {
            received += 1;
        }
    }
    assert_eq!(allocations() - before, 0);
    assert!(received > 1600);
}

#[test]
fn twenty_snapshots_a_second_cost_twenty_small_headers() {
    let mut run = Simulation::new(LinkConfig::new(75, 0.0));
    for tick in 0..600 {
        run.client.send(Channel::Latest, &[0; 8]).unwrap();
        if tick % 3 == 0 {
            run.server.send(Channel::Latest, &[0; 150]).unwrap();
        }
        run.tick();
        while run.client.receive().or(run.server.receive()).is_some() {}
    }
    let stats = run.server.stats();
    assert_eq!((stats.packets_sent, stats.bytes_sent), (200, 200 * (150 + 55)));
    assert!(stats.sent_per_second.abs_diff(20 * 205) < 205, "{stats:?}");
}

#[test]
fn the_simulator_loses_as_much_and_in_such_runs_as_asked() {
    let mut config = LinkConfig::new(0, 0.2);
    config.burst = 4.0;
    let mut link = Link::new(config);
    let mut lost = |datagram: &[u8]| {
        link.send(Duration::ZERO, datagram);
        link.receive(Duration::ZERO).is_none()
    };
    let fates: Vec<bool> = (0..50_000).map(|_| lost(&[0])).collect();
    let losses = fates.iter().filter(|&&lost| lost).count() as f32;
    let runs = fates.windows(2).filter(|pair| !pair[0] && pair[1]).count() as f32;
    assert!((losses / 50_000.0 - 0.2).abs() < 0.02 && (losses / runs - 4.0).abs() < 0.3);
    assert!((0..100).all(|_| lost(&[0; 1201])));
}
