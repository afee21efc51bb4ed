//! A queue of short messages in one buffer, which can pass through the journal.

use std::fmt;

use engine_core::{Command, Journal};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Repeats `tag: u8 | seat: u8 | length: u32 | bytes`.
#[derive(Default)]
pub(crate) struct Mail {
    bytes: Vec<u8>,
    read: usize,
}

impl Mail {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), read: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len() - self.read
    }

    pub(crate) fn push(&mut self, tag: u8, seat: u8, message: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.read));
        self.bytes.extend([tag, seat]);
        self.bytes.extend((message.len() as u32).to_le_bytes());
        self.bytes.extend_from_slice(message);
    }

    pub(crate) fn pop(&mut self) -> Option<(u8, u8, &[u8])> {
        let (&[tag, seat, a, b, c, d], rest) = self.bytes[self.read..].split_first_chunk()?;
        let message = rest.get(..u32::from_le_bytes([a, b, c, d]) as usize)?;
        self.read += 6 + message.len();
        Some((tag, seat, message))
    }

    /// Records what waits here; in a replay, swaps it for what was recorded.
    pub(crate) fn pass_through(&mut self, journal: &mut Journal) {
        if journal.is_replaying() {
            self.bytes.clear();
            self.read = 0;
            journal.entries::<Self>().for_each(|mail| self.bytes.extend(mail.bytes));
        } else if self.len() > 0 {
            journal.admit(self);
        }
    }
}

impl Command for Mail {
    const NAME: &'static str = "replication.arrivals.1";
}

impl Serialize for Mail {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.bytes[self.read..])
    }
}

impl<'de> Deserialize<'de> for Mail {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bytes;
        impl de::Visitor<'_> for Bytes {
            type Value = Mail;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("bytes")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Mail, E> {
                Ok(Mail { bytes: bytes.to_vec(), read: 0 })
            }
        }
        deserializer.deserialize_bytes(Bytes)
    }
}
