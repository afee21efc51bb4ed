//! Real messages, damaged. The soak uses it too.

use engine_core::allocated_bytes;
use engine_core::prelude::*;
use engine_ecs::prelude::*;
use engine_events::EventsCx;
use engine_replication::{Authority, Controlled, Replica};

use crate::arena::{Drone, Pad, Pilot, Ping, bus, protocol};

fn damage(message: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.range(0..message.len());
    match rng.range(0..5) {
        0 => message.truncate(at),
        1 => message[at] = rng.u32() as u8,
        2 => message[at..].iter_mut().for_each(|byte| *byte = rng.u32() as u8),
        3 => message.extend((0..rng.range(0..2000)).map(|_| 0xff)),
        _ => message[at] ^= 1 << rng.range(0..8),
    }
}

/// Plays a match in which some messages are damaged each way, and gives how many were.
pub(crate) fn round(seed: u64) -> u64 {
    let (mut rng, mut damaged, before) = (Rng::new(seed), 0, allocated_bytes());
    let (mut real, mut seen, mut bus) = (World::new(), World::new(), bus());
    let events = bus.cx_mut().events();
    let protocol = protocol().snapshot_rate(60).capacity(16, 24);
    let mut server = Authority::new(protocol.clone(), &mut real, events).unwrap();
    let mut client = Replica::new(protocol, &mut seen, events).unwrap();
    let ship = real.spawn((Transform::default(), Pilot::default(), Controlled(0)));
    let mut broken = true;
    for tick in 0..100 {
        if std::mem::take(&mut broken) {
            server.join(0, "Ada", tick as u8);
        }
        server.begin_tick(&mut real, events).unwrap();
        let drone = Drone { age: rng.u32(), sway: 0.0, target: ship };
        real.spawn((Transform::at(rng.direction() * 99.0), drone));
        real.retain::<(&mut Transform, &Velocity)>(|_| rng.chance(0.9));
        real.retain::<(&mut Transform, &Drone)>(|(at, _)| {
            at.position += rng.direction();
            rng.chance(0.8)
        });
        server.broadcast(&Ping(tick)).unwrap();

        let mut pass = |message: &[u8]| {
            let mut message = message.to_vec();
            if rng.chance(0.2) {
                damage(&mut message, &mut rng);
                damaged += 1;
            }
            message
        };
        let deliver = |_, _, message: &[u8]| broken |= client.receive(&pass(message)).is_err();
        server.end_tick(&real, deliver).unwrap();
        if let Some(message) = client.send_input(&Pad { direction: Vec2::X, fire: true }).unwrap() {
            broken |= server.receive(0, &pass(message)).is_err();
        }
        client.tick(&mut seen, events).unwrap();
        assert!(real.get::<Transform>(ship).unwrap().position.is_finite());
        let held = allocated_bytes() - before;
        assert!(held < 96 << 20, "{held} bytes at tick {tick} of seed {seed}");
    }
    damaged
}
