//! Channels and the messages on them.

use serde::Deserialize;

use crate::NetError;

/// What is promised about a message. On every channel it arrives whole or not at all, and never
/// twice. There is no order between channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Channel {
    /// It may be lost or overtaken.
    Unreliable,
    /// It may be lost, and never arrives after a newer one; a newer one also replaces it while
    /// it waits to be sent. For snapshots and input.
    Latest,
    /// It arrives, in the order of sending, unless the connection ends first.
    Reliable,
}

/// Names a sent message. Ids count up from 0 on each connection, across its channels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MessageId(pub(crate) u64);

/// A received message, borrowed from its connection.
#[derive(Clone, Copy, Debug)]
pub struct Message<'a> {
    pub(crate) channel: Channel,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Message<'a> {
    /// The channel that it was sent on.
    pub fn channel(&self) -> Channel {
        self.channel
    }

    /// Its content.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Reads what [`Connection::send_value`](crate::Connection::send_value) wrote.
    pub fn decode<T: Deserialize<'a>>(&self) -> Result<T, NetError> {
        match postcard::take_from_bytes(self.bytes) {
            Ok((value, [])) => Ok(value),
            _ => Err(NetError::Encoding),
        }
    }
}
