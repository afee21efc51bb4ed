use engine_net::{Channel, LinkConfig};

use crate::simulation::Simulation;

/// Offers 600 kB/s for some seconds, and gives the bytes a second that were sent and that arrived.
fn saturate(run: &mut Simulation, seconds: u32) -> (u64, u64) {
    let before = (run.server.stats().bytes_sent, run.client.stats().bytes_received);
    for _ in 0..seconds * 60 {
        for _ in 0..10 {
            let _ = run.server.send(Channel::Unreliable, &[0; 1000]);
        }
        run.tick();
        while run.client.receive().is_some() {}
    }
    let seconds = u64::from(seconds);
    (
        (run.server.stats().bytes_sent - before.0) / seconds,
        (run.client.stats().bytes_received - before.1) / seconds,
    )
}

#[test]
fn the_rate_backs_off_behind_a_bottleneck_and_recovers_without_it() {
    for queue_ms in [40, 2000] {
        let mut link = LinkConfig::new(40, 0.0);
        (link.bandwidth, link.queue_ms) = (30_000, queue_ms);
        let mut run = Simulation::new(link);
        saturate(&mut run, 10);
        for _ in 0..3 {
            let (sent, arrived) = saturate(&mut run, 20);
            assert!(sent < 40_000 && arrived > 20_000, "queue {queue_ms}: {sent} and {arrived}");
            assert!(run.server.stats().rtt.as_millis() < 400, "{:?}", run.server.stats());
        }
        run.client.simulate(LinkConfig::new(40, 0.0), LinkConfig::PERFECT);
        saturate(&mut run, 10);
        assert!(saturate(&mut run, 2).1 > 400_000);
    }
}

#[test]
fn random_loss_and_jitter_are_not_taken_for_congestion() {
    let mut link = LinkConfig::new(75, 0.1);
    link.jitter_ms = 20;
    let (_, arrived) = saturate(&mut Simulation::new(link), 20);
    assert!(arrived > 250_000, "{arrived}");
}

#[test]
fn a_longer_route_slows_the_sender_only_for_a_while() {
    let mut run = Simulation::new(LinkConfig::new(20, 0.0));
    saturate(&mut run, 5);
    run.client.simulate(LinkConfig::new(220, 0.0), LinkConfig::PERFECT);
    saturate(&mut run, 12);
    assert!(saturate(&mut run, 2).1 > 400_000);
}

#[test]
fn round_trip_and_loss_are_measured() {
    let mut run = Simulation::new(LinkConfig::new(75, 0.1));
    let mut loss = 0.0;
    for _ in 0..3600 {
        run.client.send(Channel::Latest, &[0]).unwrap();
        run.tick();
        run.server.receive();
        loss += run.client.stats().loss / 3600.0;
    }
    // Each way, a packet waits up to a tick for the next poll.
    let rtt = run.client.stats().rtt.as_millis();
    assert!((150..=185).contains(&rtt) && (loss - 0.1).abs() < 0.02, "{rtt} ms, {loss}");
}
