//! The reliable channel: one stream of bytes, in which each message follows its length.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use super::packet::{Frame, OFFSET_LEN};
use crate::DisconnectReason;
use crate::wire::{MAX_PACKET, MAX_UNFRAGMENTED, MAX_VARINT, Reader, put_varint, widen};

/// Offsets start just under the wrap of their three bytes.
const FIRST_OFFSET: u64 = (1 << 24) - 4096;
/// A sender stays within this many bytes and segments of the first that is unacknowledged.
const WINDOW: usize = 128 * 1024;
const MAX_SEGMENTS: usize = 256;
/// Data is not cut up to fill less room than this.
const LEAST_SEGMENT: usize = 64;

/// The segments in one packet: bit `n` stands for segment `first + n`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Carried {
    first: u64,
    bits: u64,
}

impl Carried {
    fn add(&mut self, segment: u64) -> bool {
        if self.bits == 0 {
            self.first = segment;
        }
        let fits = segment - self.first < 64;
        if fits {
            self.bits |= 1 << (segment - self.first);
        }
        fits
    }
}

/// A stretch of the stream that has been sent, and is sent again as it is.
struct Segment {
    offset: u64,
    len: usize,
    sent_at: Duration,
    packet: u64,
    acknowledged: bool,
}

/// What tells that a segment was lost.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    pub(crate) now: Duration,
    pub(crate) highest_acked: u64,
    pub(crate) overdue: Duration,
    pub(crate) timeout: Duration,
}

impl Patience {
    fn misses(&self, segment: &Segment) -> bool {
        let wait = if segment.packet < self.highest_acked { self.overdue } else { self.timeout };
        !segment.acknowledged && self.now >= segment.sent_at + wait
    }
}

pub(crate) struct ReliableSender {
    /// The stream from `base` on.
    bytes: Vec<u8>,
    base: u64,
    /// The offset of the first byte that was never sent.
    unsent: u64,
    limit: usize,
    segments: VecDeque<Segment>,
    first_segment: u64,
}

impl ReliableSender {
    pub(crate) fn new(limit: usize) -> Self {
        Self {
            bytes: Vec::with_capacity(limit + MAX_VARINT),
            base: FIRST_OFFSET,
            unsent: FIRST_OFFSET,
            limit: limit + MAX_VARINT,
            segments: VecDeque::with_capacity(MAX_SEGMENTS),
            first_segment: 0,
        }
    }

    fn unacknowledged(&self) -> u64 {
        self.segments.front().map_or(self.unsent, |segment| segment.offset)
    }

    fn end(&self) -> u64 {
        self.base + self.bytes.len() as u64
    }

    pub(crate) fn waiting(&self) -> usize {
        (self.end() - self.unacknowledged()) as usize
    }

    /// The size of the largest message that fits.
    pub(crate) fn room(&self) -> Option<usize> {
        self.limit.checked_sub(self.waiting() + MAX_VARINT)
    }

    pub(crate) fn push(&mut self, message: &[u8]) -> bool {
        if self.room().is_none_or(|room| message.len() > room) {
            return false;
        }
        // Moving what waits to the front keeps a quiet connection within a page or two of memory.
        let done = self.bytes.len() - self.waiting();
        if done >= self.waiting() || self.bytes.len() + MAX_VARINT + message.len() > self.limit {
            self.bytes.drain(..done);
            self.base += done as u64;
        }
        put_varint(&mut self.bytes, message.len());
        self.bytes.extend_from_slice(message);
        true
    }

    /// How many bytes may be sent for the first time.
    fn fresh(&self) -> usize {
        if self.segments.len() == MAX_SEGMENTS {
            return 0;
        }
        (self.end().min(self.unacknowledged() + WINDOW as u64) - self.unsent) as usize
    }

    pub(crate) fn is_ready(&self, patience: Patience) -> bool {
        self.fresh() > 0 || self.segments.iter().any(|segment| patience.misses(segment))
    }

    /// Fills the rest of a packet: first with what was lost, then with what is new.
    pub(crate) fn write(&mut self, patience: Patience, packet: u64, out: &mut Vec<u8>) -> Carried {
        let room = |out: &Vec<u8>| MAX_PACKET.saturating_sub(out.len() + Frame::MAX_OVERHEAD);
        let (bytes, base) = (&self.bytes, self.base);
        let put = |offset: u64, len: usize, out: &mut Vec<u8>| {
            Frame::Stream { offset }.write(&bytes[(offset - base) as usize..][..len], out);
        };
        let mut carried = Carried::default();
        for (id, segment) in (self.first_segment..).zip(&mut self.segments) {
            if patience.misses(segment) && segment.len <= room(out) && carried.add(id) {
                put(segment.offset, segment.len, out);
                (segment.sent_at, segment.packet) = (patience.now, packet);
            }
        }
        let len = self.fresh().min(room(out)).min(MAX_UNFRAGMENTED);
        if len >= self.fresh().clamp(1, LEAST_SEGMENT)
            && carried.add(self.first_segment + self.segments.len() as u64)
        {
            let offset = self.unsent;
            put(offset, len, out);
            self.segments.push_back(Segment {
                offset,
                len,
                sent_at: patience.now,
                packet,
                acknowledged: false,
            });
            self.unsent += len as u64;
        }
        carried
    }

    pub(crate) fn acknowledge(&mut self, Carried { first, mut bits }: Carried) {
        while bits != 0 {
            let place = (first + u64::from(bits.trailing_zeros())).checked_sub(self.first_segment);
            if let Some(segment) = place.and_then(|place| self.segments.get_mut(place as usize)) {
                segment.acknowledged = true;
            }
            bits &= bits - 1;
        }
        while self.segments.pop_front_if(|segment| segment.acknowledged).is_some() {
            self.first_segment += 1;
        }
    }
}

pub(crate) struct ReliableReceiver {
    /// The stream from `base` on, with gaps after `complete`.
    bytes: Vec<u8>,
    base: u64,
    /// Places in `bytes`: the first that the game has not read, the end of the last whole
    /// message, and the first gap.
    read: usize,
    whole: usize,
    complete: usize,
    /// What has arrived past the first gap, sorted and apart.
    islands: Vec<Range<usize>>,
    max_message: usize,
}

impl ReliableReceiver {
    pub(crate) fn new(max_message: usize) -> Self {
        Self {
            bytes: Vec::with_capacity(max_message + WINDOW),
            base: FIRST_OFFSET,
            read: 0,
            whole: 0,
            complete: 0,
            islands: Vec::with_capacity(MAX_SEGMENTS),
            max_message,
        }
    }

    /// False if there is no room, because the game is not reading: the sender must try again.
    pub(crate) fn accept(&mut self, offset: u64, bytes: &[u8]) -> Result<bool, DisconnectReason> {
        self.discard_read();
        let expected = self.base + self.complete as u64;
        let offset = widen(offset, OFFSET_LEN, expected);
        let known = expected.saturating_sub(offset) as usize;
        let Some(bytes) = bytes.get(known..).filter(|bytes| !bytes.is_empty()) else {
            return Ok(true);
        };
        let start = (offset.max(expected) - self.base) as usize;
        let mut range = start..start + bytes.len();

        let from = self.islands.partition_point(|island| island.end < range.start);
        let to = self.islands.partition_point(|island| island.start <= range.end);
        let needs_island = from == to && start > self.complete;
        if range.end > self.max_message + WINDOW
            || needs_island && self.islands.len() == MAX_SEGMENTS
        {
            return Ok(false);
        }
        if self.bytes.len() < range.end {
            self.bytes.resize(range.end, 0);
        }
        self.bytes[range.clone()].copy_from_slice(bytes);

        for island in self.islands.drain(from..to) {
            range = range.start.min(island.start)..range.end.max(island.end);
        }
        if range.start > self.complete {
            self.islands.insert(from, range);
            return Ok(true);
        }
        self.complete = range.end;
        self.find_messages().map(|()| true)
    }

    fn find_messages(&mut self) -> Result<(), DisconnectReason> {
        let mut reader = Reader(&self.bytes[self.whole..self.complete]);
        while let Some(len) = reader.varint() {
            if len > self.max_message {
                return Err(DisconnectReason::MessageTooLarge);
            }
            if reader.bytes(len).is_none() {
                break;
            }
            self.whole = self.complete - reader.0.len();
        }
        Ok(())
    }

    fn discard_read(&mut self) {
        let done = std::mem::take(&mut self.read);
        if done > 0 {
            self.bytes.drain(..done);
            self.base += done as u64;
            self.whole -= done;
            self.complete -= done;
            for island in &mut self.islands {
                *island = island.start - done..island.end - done;
            }
        }
    }

    pub(crate) fn next(&mut self) -> Option<&[u8]> {
        let mut reader = Reader(&self.bytes[self.read..self.whole]);
        let len = reader.varint()?;
        let message = reader.bytes(len)?;
        self.read = self.whole - reader.0.len();
        Some(message)
    }
}
