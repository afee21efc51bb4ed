//! The smallest parts of the wire format: sizes, packet kinds, numbers.

/// No datagram is larger, so that none is fragmented or dropped on any ordinary path.
pub const MAX_DATAGRAM: usize = 1200;
/// An unreliable message up to this size travels in one datagram.
pub const MAX_UNFRAGMENTED: usize = 1160;
/// The largest message on an unreliable channel. Losing any of its fragments loses it.
pub const MAX_UNRELIABLE: usize = 32 * 1024;

pub(crate) const ID_LEN: usize = 4;
pub(crate) const COUNTER_LEN: usize = 3;
pub(crate) const TAG_LEN: usize = 16;
/// The most plaintext in a datagram.
pub(crate) const MAX_PACKET: usize = MAX_DATAGRAM - ID_LEN - COUNTER_LEN - TAG_LEN;

/// A packet's first byte.
pub(crate) mod kind {
    /// Up to this value it is a data packet, and the byte is the length of its ack mask.
    pub(crate) const LAST_DATA: u8 = 4;
    pub(crate) const CLOSE: u8 = 0x10;
    pub(crate) const HELLO: u8 = 0x20;
    pub(crate) const CHALLENGE: u8 = 0x21;
    pub(crate) const RESPONSE: u8 = 0x22;
    pub(crate) const WELCOME: u8 = 0x23;
}

/// The number nearest to `reference` that ends in these `bytes` low bytes.
pub(crate) fn widen(low: u64, bytes: usize, reference: u64) -> u64 {
    let unused = 64 - 8 * bytes;
    let step = (low.wrapping_sub(reference) << unused).cast_signed() >> unused;
    reference.wrapping_add_signed(step)
}

/// Appends the low bytes of a number, least significant first.
pub(crate) fn put_number(out: &mut Vec<u8>, number: u64, bytes: usize) {
    out.extend_from_slice(&number.to_le_bytes()[..bytes]);
}

/// Appends seven bits a byte, least significant first.
pub(crate) fn put_varint(out: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub(crate) const MAX_VARINT: usize = 4;

/// Reads from the front of a slice; `None` means that it ended too soon.
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn bytes(&mut self, len: usize) -> Option<&'a [u8]> {
        self.0.split_off(..len)
    }

    pub(crate) fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub(crate) fn number(&mut self, bytes: usize) -> Option<u64> {
        let mut whole = [0; 8];
        whole[..bytes].copy_from_slice(self.bytes(bytes)?);
        Some(u64::from_le_bytes(whole))
    }

    /// One that is longer than [`MAX_VARINT`] reads as a number past every limit.
    pub(crate) fn varint(&mut self) -> Option<usize> {
        let mut number = 0;
        for place in 0..MAX_VARINT {
            let byte = self.byte()?;
            number |= usize::from(byte & 0x7f) << (7 * place);
            if byte < 0x80 {
                return Some(number);
            }
        }
        Some(usize::MAX)
    }
}

/// Which of the most recent numbers have been seen.
pub(crate) struct Window {
    highest: u64,
    /// Bit `n` stands for `highest - n`.
    seen: u128,
}

impl Window {
    /// Everything before `first` counts as seen.
    pub(crate) fn new(first: u64) -> Self {
        Self { highest: first - 1, seen: u128::MAX }
    }

    pub(crate) fn highest(&self) -> u64 {
        self.highest
    }

    /// False also for a number too old to tell.
    pub(crate) fn is_new(&self, number: u64) -> bool {
        self.highest.checked_sub(number).is_none_or(|age| age < 128 && self.seen >> age & 1 == 0)
    }

    pub(crate) fn mark(&mut self, number: u64) {
        if number > self.highest {
            let step = number - self.highest;
            self.seen = if step < 128 { self.seen << step } else { 0 };
            self.highest = number;
        }
        if self.highest - number < 128 {
            self.seen |= 1 << (self.highest - number);
        }
    }

    /// Bit `n` is set if `highest - 1 - n` has not been seen.
    pub(crate) fn missing(&self) -> u32 {
        !(self.seen >> 1) as u32
    }
}
