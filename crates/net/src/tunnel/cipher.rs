//! Sealing packets into datagrams, and opening them.
//!
//! ```text
//! connection id 4 (to the server only) | counter 3 | encrypted packet | tag 16
//! ```

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

use crate::wire::{COUNTER_LEN, MAX_PACKET, Reader, TAG_LEN, Window, put_number, widen};

pub(crate) const KEY_LEN: usize = 32;
/// Counters start just under the wrap of their three bytes, so that every run crosses it.
const FIRST_COUNTER: u64 = (1 << 24) - 256;

/// One end's keys. It cannot be cloned, and each seal takes a new counter, so no nonce repeats.
pub(crate) struct Cipher {
    sealing: LessSafeKey,
    counter: u64,
    opening: LessSafeKey,
    seen: Window,
}

/// An authentic packet that has not been seen before.
pub(crate) struct Opened<'a> {
    pub(crate) packet: &'a [u8],
    pub(crate) is_newest: bool,
}

impl Cipher {
    pub(crate) fn new(sealing: &[u8; KEY_LEN], opening: &[u8; KEY_LEN]) -> Self {
        let key = |bytes| {
            LessSafeKey::new(
                UnboundKey::new(&CHACHA20_POLY1305, bytes)
                    .expect("the key has the cipher's length"),
            )
        };
        Self {
            sealing: key(sealing),
            counter: FIRST_COUNTER,
            opening: key(opening),
            seen: Window::new(FIRST_COUNTER),
        }
    }

    /// Replaces `out` with a datagram, whose header is `prefix` and the counter.
    pub(crate) fn seal(&mut self, prefix: &[u8], packet: &[u8], out: &mut Vec<u8>) {
        prefix.clone_into(out);
        put_number(out, self.counter, COUNTER_LEN);
        let header_len = out.len();
        out.extend_from_slice(packet);
        let (header, body) = out.split_at_mut(header_len);
        let tag =
            self.sealing.seal_in_place_separate_tag(nonce(self.counter), Aad::from(&*header), body);
        out.extend_from_slice(tag.expect("a packet is far under the cipher's limit").as_ref());
        self.counter += 1;
    }

    /// Nothing is remembered of a datagram that fails.
    pub(crate) fn open<'a>(
        &mut self,
        prefix_len: usize,
        datagram: &'a mut [u8],
    ) -> Option<Opened<'a>> {
        let (header, body) = datagram.split_at_mut_checked(prefix_len + COUNTER_LEN)?;
        let low = Reader(&header[prefix_len..]).number(COUNTER_LEN)?;
        let counter = widen(low, COUNTER_LEN, self.seen.highest());
        if !(TAG_LEN + 1..=TAG_LEN + MAX_PACKET).contains(&body.len()) || !self.seen.is_new(counter)
        {
            return None;
        }
        let packet = self.opening.open_in_place(nonce(counter), Aad::from(&*header), body).ok()?;
        self.seen.mark(counter);
        Some(Opened { packet, is_newest: counter == self.seen.highest() })
    }
}

fn nonce(counter: u64) -> Nonce {
    let mut bytes = [0; 12];
    bytes[..8].copy_from_slice(&counter.to_le_bytes());
    Nonce::assume_unique_for_key(bytes)
}
