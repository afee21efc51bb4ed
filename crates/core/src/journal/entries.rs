//! One tick's entries, packed as a recording holds them:
//!
//! ```text
//! channel: u32 | length: u32 | postcard bytes      (little-endian; repeated)
//! ```

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Command, CoreError};

/// Which kind of command an entry holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Channel(u32);

impl Channel {
    /// The channel of a command type.
    pub const fn of<C: Command>() -> Self {
        const { Self(fnv1a(0x811c_9dc5, C::NAME.as_bytes())) }
    }

    pub(super) fn observing(name: &str) -> Self {
        Self(fnv1a(fnv1a(0x811c_9dc5, b"observed:"), name.as_bytes()))
    }
}

const fn fnv1a(mut hash: u32, mut bytes: &[u8]) -> u32 {
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
        bytes = rest;
    }
    hash
}

/// One thing that entered a tick.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    channel: Channel,
    bytes: &'a [u8],
}

impl Entry<'_> {
    /// Its kind.
    pub fn channel(&self) -> Channel {
        self.channel
    }

    /// The command, if it is a `C`.
    pub fn decode<C: Command>(&self) -> Option<C> {
        if self.channel != Channel::of::<C>() {
            return None;
        }
        let command = self.value();
        if command.is_none() {
            tracing::error!("the journal's `{}` does not read back as that command", C::NAME);
        }
        command
    }

    pub(super) fn value<T: DeserializeOwned>(&self) -> Option<T> {
        postcard::from_bytes(self.bytes).ok()
    }
}

#[derive(Default)]
pub(crate) struct Entries(pub(super) Vec<u8>);

impl Entries {
    pub(super) fn with_room() -> Self {
        Self(Vec::with_capacity(64 * 1024))
    }

    pub(crate) fn push_command<C: Command>(&mut self, command: &C) -> Result<(), CoreError> {
        self.push(Channel::of::<C>(), command)
            .map_err(|error| CoreError::Command { name: C::NAME, reason: error.to_string() })
    }

    pub(super) fn push(
        &mut self,
        channel: Channel,
        value: &impl Serialize,
    ) -> postcard::Result<()> {
        let start = self.0.len();
        self.0.extend(channel.0.to_le_bytes());
        self.0.extend([0; 4]);
        if let Err(error) = postcard::to_io(value, &mut self.0) {
            self.0.truncate(start);
            return Err(error);
        }
        let length = (self.0.len() - start - 8) as u32;
        self.0[start + 4..start + 8].copy_from_slice(&length.to_le_bytes());
        Ok(())
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Each entry, with an offset that tells it from the others.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, Entry<'_>)> {
        let mut rest = self.0.as_slice();
        std::iter::from_fn(move || {
            let offset = self.0.len() - rest.len();
            let (channel, after) = rest.split_first_chunk()?;
            let (length, after) = after.split_first_chunk()?;
            let (bytes, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            rest = after;
            Some((offset, Entry { channel: Channel(u32::from_le_bytes(*channel)), bytes }))
        })
    }
}
