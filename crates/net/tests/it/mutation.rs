//! Damages real traffic and feeds it to the decoders. The soak `fuzz_net` runs this too.

use std::time::Duration;

use engine_core::{Rng, allocations};
use engine_net::fuzz::{self, RawSession};
use engine_net::{Channel, NetConfig};

fn below(rng: &mut Rng, limit: usize) -> usize {
    rng.u32() as usize % limit
}

fn damage(rng: &mut Rng, bytes: &mut Vec<u8>) {
    for _ in 0..=below(rng, 3) {
        // Mostly near the front, where the headers are.
        let reach = if rng.chance(0.8) { 16 } else { usize::MAX };
        let at = below(rng, bytes.len().clamp(1, reach));
        match below(rng, 5) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, rng.u32() as u8),
            _ if bytes.is_empty() => {}
            2 => bytes[at] ^= 1 << below(rng, 8),
            3 => bytes[at] = [0, 0x7f, 0x80, 0xff][below(rng, 4)],
            _ => bytes[at] = rng.u32() as u8,
        }
    }
}

/// One seeded round; it gives the number of damaged inputs. The sessions play on past errors, to
/// reach more states. It fails on a panic, or if a session takes any memory after it was made.
pub(crate) fn round(seed: u64) -> u64 {
    let (mut rng, mut config, mut inputs) = (Rng::new(seed), NetConfig::default(), 0);
    config.max_message = 8192;
    let (mut a, mut b) = (RawSession::new(&config), RawSession::new(&config));
    let (payload, mut packet) = ([0x85; 8192], Vec::with_capacity(2048));
    let share = rng.f32() * 0.5;

    let before = allocations();
    for tick in 0..200 {
        let now = Duration::from_millis(tick * 20);
        let channel = [Channel::Reliable, Channel::Latest, Channel::Unreliable][below(&mut rng, 3)];
        let limit = if rng.chance(0.2) { payload.len() } else { 100 };
        a.send(channel, &payload[..below(&mut rng, limit)]);
        a.transmit(now, &mut |sent| {
            sent.clone_into(&mut packet);
            if rng.chance(share) {
                damage(&mut rng, &mut packet);
                inputs += 1;
            }
            // A goodbye's text is the one thing that is allocated, as the connection ends.
            if packet.first() != Some(&0x10) {
                let _ = b.handle(now, &packet);
            }
        });
        while !seed.is_multiple_of(4)
            && let Some(message) = b.receive()
        {
            assert!(message.len() <= engine_net::MAX_UNRELIABLE);
        }
        std::mem::swap(&mut a, &mut b);
    }
    assert_eq!(allocations() - before, 0, "seed {seed}");

    for _ in 0..10 {
        let mut request = fuzz::login_request();
        assert!(fuzz::login(&request));
        damage(&mut rng, &mut request);
        fuzz::login(&request);
        request.insert(0, [0, 0x10, 0x20, 0x21, 0x22, 0x23][below(&mut rng, 6)]);
        request.truncate(below(&mut rng, 20));
        fuzz::tunnel(&request);
        let _ = a.handle(Duration::ZERO, &request);
        inputs += 2;
    }
    inputs
}
