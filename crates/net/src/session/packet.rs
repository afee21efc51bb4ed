//! The layout of a data packet.
//!
//! ```text
//! mask length 1 | number 2 | ack 2 | ack delay 1 | missing 0-4 | frames ...
//! frame: varint (length * 8 + type) | fields of that type | bytes
//! ```

use crate::Channel;
use crate::wire::{Reader, put_number, put_varint};

/// Packet numbers start just under the wrap of their two bytes, so that every run crosses it.
pub(crate) const FIRST_NUMBER: u64 = (1 << 16) - 256;
pub(crate) const NUMBER_LEN: usize = 2;
pub(crate) const OFFSET_LEN: usize = 3;
/// An ack delay that was too long to state.
pub(crate) const LONG_DELAY: u8 = u8::MAX;

/// Numbers are as on the wire: only their low bytes count.
pub(crate) struct Header {
    pub(crate) number: u64,
    pub(crate) ack: u64,
    pub(crate) ack_delay_ms: u8,
    /// Bit `n` is set if packet `ack - 1 - n` is not acknowledged.
    pub(crate) missing: u32,
}

impl Header {
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let mask_len = 4 - self.missing.leading_zeros() as usize / 8;
        out.push(mask_len as u8);
        put_number(out, self.number, NUMBER_LEN);
        put_number(out, self.ack, NUMBER_LEN);
        out.push(self.ack_delay_ms);
        put_number(out, self.missing.into(), mask_len);
    }

    pub(crate) fn read(reader: &mut Reader) -> Option<Self> {
        let mask_len = reader.byte().filter(|&len| len <= crate::wire::kind::LAST_DATA)?;
        Some(Self {
            number: reader.number(NUMBER_LEN)?,
            ack: reader.number(NUMBER_LEN)?,
            ack_delay_ms: reader.byte()?,
            missing: reader.number(mask_len.into())? as u32,
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Frame {
    /// An unreliable message.
    Whole(Channel),
    /// A piece of one. The pieces of a message travel in consecutive packets.
    Fragment { channel: Channel, index: u8, count: u8 },
    /// A piece of the reliable stream.
    Stream { offset: u64 },
}

impl Frame {
    /// The most that a frame adds to its bytes.
    pub(crate) const MAX_OVERHEAD: usize = 2 + OFFSET_LEN;

    pub(crate) fn write(self, bytes: &[u8], out: &mut Vec<u8>) {
        let latest = |channel| usize::from(channel == Channel::Latest);
        match self {
            Self::Whole(channel) => put_varint(out, bytes.len() * 8 + latest(channel)),
            Self::Fragment { channel, index, count } => {
                put_varint(out, bytes.len() * 8 + 2 + latest(channel));
                out.extend_from_slice(&[index, count]);
            }
            Self::Stream { offset } => {
                put_varint(out, bytes.len() * 8 + 4);
                put_number(out, offset, OFFSET_LEN);
            }
        }
        out.extend_from_slice(bytes);
    }

    pub(crate) fn read<'a>(reader: &mut Reader<'a>) -> Option<(Self, &'a [u8])> {
        let head = reader.varint()?;
        let channel = if head % 2 == 0 { Channel::Unreliable } else { Channel::Latest };
        let frame = match head % 8 {
            0 | 1 => Self::Whole(channel),
            2 | 3 => Self::Fragment { channel, index: reader.byte()?, count: reader.byte()? },
            4 => Self::Stream { offset: reader.number(OFFSET_LEN)? },
            _ => return None,
        };
        Some((frame, reader.bytes(head / 8)?))
    }
}
