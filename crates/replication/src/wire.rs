//! The constants of the format that `docs/replication-format.md` specifies.

/// Messages whose first byte is this or more are not replication's: a lobby may share the
/// connection.
pub const LOBBY_KINDS: u8 = 0x80;

pub(crate) const VERSION: u64 = 1;

pub(crate) mod kind {
    pub(crate) const WELCOME: u64 = 1;
    pub(crate) const SNAPSHOT: u64 = 2;
    pub(crate) const EVENTS: u64 = 3;
    pub(crate) const INPUT: u64 = 4;
}

// Counters start just below the wrap of their short form, so that every match crosses it.
pub(crate) const FIRST_TICK: u64 = (1 << 16) - 120;
pub(crate) const FIRST_INPUT: u64 = (1 << 16) - 90;
pub(crate) const FIRST_SEQUENCE: u64 = (1 << 8) - 16;

/// Snapshots that may await acknowledgement.
pub(crate) const WINDOW: u64 = 64;
pub(crate) const MAX_SEATS: u8 = 64;
pub(crate) const MAX_KINDS: usize = 63;
/// Slot 0 holds the singletons, and slot `n + 1` the entity with index `n`.
pub(crate) const MAX_SLOT: usize = 1 << 16;
/// In one entity, or one event.
pub(crate) const MAX_NUMBERS: usize = 1024;
pub(crate) const MAX_INPUT_NUMBERS: usize = 32;
pub(crate) const MAX_REPEATED_INPUTS: usize = 32;
pub(crate) const MAX_NAME: usize = 128;

/// The counter nearest to `near` that ends in these 16 bits.
pub(crate) fn expand(short: u64, near: u64) -> u64 {
    near.saturating_add_signed(i64::from(short.wrapping_sub(near) as i16))
}

/// The first sequence number from `from` on that ends in these 8 bits.
pub(crate) fn expand_sequence(short: u64, from: u64) -> u64 {
    from + u64::from(short.wrapping_sub(from) as u8)
}
