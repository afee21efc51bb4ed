use std::time::Duration;

use engine_net::fuzz::{self, RawSession};
use engine_net::{Channel, NetConfig};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn damaged_traffic_causes_no_panic_and_takes_no_memory() {
    assert!((0..300).map(crate::mutation::round).sum::<u64>() > 10_000);
}

/// The examples in `docs/wire-protocol.md`.
#[test]
fn packets_and_logins_are_laid_out_as_documented() {
    let (mut session, mut packets) = (RawSession::new(&NetConfig::default()), Vec::new());
    session.send(Channel::Latest, b"hi");
    session.send(Channel::Reliable, b"yo");
    session.transmit(Duration::ZERO, &mut |packet| packets.push(packet.to_vec()));
    assert_eq!(packets, [b"\x00\x00\xff\xff\xfe\x00\x11hi\x1c\x00\xf0\xff\x02yo"]);
    assert!(fuzz::login(b"\x01\x00\x04fuzz\x03\x03Ada\x04open\x00"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_bytes_get_past_no_decoder(bytes in prop::collection::vec(any::<u8>(), 0..1300)) {
        prop_assert!(!fuzz::login(&bytes));
        fuzz::tunnel(&bytes);
    }

    /// Well-formed pieces of the stream, in any order and overlap, give the messages that they spell.
    #[test]
    fn the_stream_is_rebuilt_from_any_pieces(pieces in prop::collection::vec((0..600_usize, 0..15_usize), 0..300)) {
        let stream: Vec<u8> = (0..60).flat_map(|n| [9, n, n, n, n, n, n, n, n, n]).collect();
        let (mut session, mut received) = (RawSession::new(&NetConfig::default()), Vec::new());
        let in_full = (0..60).rev().map(|n| (n * 10, 10));
        for (number, (start, len)) in (0xff00_u32..).zip(pieces.into_iter().chain(in_full)) {
            let piece = &stream[start..(start + len).min(600)];
            let header = [0, number as u8, (number >> 8) as u8, 0, 0, 0, piece.len() as u8 * 8 + 4];
            let packet = [&header, &(0xfff000 + start).to_le_bytes()[..3], piece].concat();
            prop_assert_eq!(session.handle(Duration::ZERO, &packet), Ok(()));
            received.extend(session.receive().map(<[u8]>::to_vec));
        }
        received.extend(std::iter::from_fn(|| session.receive().map(<[u8]>::to_vec)));
        prop_assert_eq!(received, Vec::from_iter((0..60).map(|n| vec![n; 9])));
    }
}
