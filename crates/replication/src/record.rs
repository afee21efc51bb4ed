//! An entity's replicated state: each of its numbers as a straight line through time.

use std::ops::{Index, IndexMut};

use crate::value::FRACTION;

/// One number at every tick. It is anchored at tick 0, so both ends get the same line from its
/// value at any tick, with no rounding between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    offset: i32,
    /// The change in a tick, with [`FRACTION`] more bits.
    pub(crate) slope: i32,
}

impl Line {
    #[inline]
    pub(crate) fn flat(value: i32) -> Self {
        Self { offset: value, slope: 0 }
    }

    #[inline]
    pub(crate) fn through(value: i32, tick: u64, slope: i32) -> Self {
        Self { offset: value.wrapping_sub(Self { offset: 0, slope }.at(tick)), slope }
    }

    #[inline]
    pub(crate) fn at(self, tick: u64) -> i32 {
        let rise = i64::from(self.slope).wrapping_mul(tick as i64) >> FRACTION;
        self.offset.wrapping_add(rise as i32)
    }
}

/// Which of a client's inputs spawned an entity, and as which of its spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) input: u64,
    pub(crate) index: u32,
}

/// Never changed once it is shared.
#[derive(Default)]
pub(crate) struct Record {
    holders: u32,
    pub(crate) generation: u32,
    /// Which kinds of component it has.
    pub(crate) mask: u64,
    /// Whether it is for the entity's own player, with no precision applied.
    pub(crate) exact: bool,
    /// Only on clients, for what they spawned.
    pub(crate) origin: Option<Origin>,
    /// For each component, a flat line with its length, and then its numbers.
    pub(crate) lines: Vec<Line>,
}

impl Record {
    /// Each component's kind and numbers.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (usize, &[Line])> {
        let mut rest = self.lines.as_slice();
        kinds(self.mask).map_while(move |kind| {
            let len = rest.split_off_first()?.offset as usize;
            Some((kind, rest.split_off(..len)?))
        })
    }

    pub(crate) fn part(&self, kind: usize) -> Option<&[Line]> {
        self.parts().find(|part| part.0 == kind).map(|part| part.1)
    }

    /// Whether a client shows it ahead of the server, not behind.
    pub(crate) fn is_own(&self) -> bool {
        self.exact || self.origin.is_some()
    }
}

/// The set bits, lowest first.
pub(crate) fn kinds(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let kind = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(kind)
    })
}

/// A counted reference to a record. The default is to the empty record, and means no entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ref(u32);

impl Ref {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn is_some(self) -> bool {
        self != Self::NONE
    }
}

/// Records, shared between the clients' baselines and reused when nobody holds them.
pub(crate) struct Pool {
    records: Vec<Record>,
    free: Vec<Ref>,
    stride: usize,
    /// The room for lines in all records.
    room: usize,
}

impl Pool {
    pub(crate) fn new(records: usize, stride: usize) -> Self {
        let mut pool = Self { records: vec![Record::default()], free: Vec::new(), stride, room: 0 };
        (0..records).for_each(|_| pool.grow());
        pool.free.reverse();
        pool
    }

    fn grow(&mut self) {
        self.free.push(Ref(self.records.len() as u32));
        self.records.push(Record { lines: Vec::with_capacity(self.stride), ..Record::default() });
        self.room += self.stride;
    }

    /// Roughly, in bytes.
    pub(crate) fn memory(&self) -> usize {
        self.room * size_of::<Line>() + self.records.capacity() * size_of::<Record>()
    }

    /// A copy of `draft`, held once.
    pub(crate) fn add(&mut self, draft: &Record) -> Ref {
        if self.free.is_empty() {
            self.grow();
        }
        let id = self.free.pop().unwrap_or_default();
        let mut lines = std::mem::take(&mut self[id].lines);
        self.room -= lines.capacity();
        lines.clone_from(&draft.lines);
        self.room += lines.capacity();
        self[id] = Record { holders: 1, lines, ..*draft };
        id
    }

    #[inline]
    pub(crate) fn hold(&mut self, id: Ref) -> Ref {
        if id.is_some() {
            self[id].holders += 1;
        }
        id
    }

    #[inline]
    pub(crate) fn release(&mut self, id: Ref) {
        if id.is_some() {
            self[id].holders -= 1;
            if self[id].holders == 0 {
                self.free.push(id);
            }
        }
    }

    /// Puts a reference that is already held into `place`, and releases what was there.
    #[inline]
    pub(crate) fn replace(&mut self, place: &mut Ref, held: Ref) {
        self.release(std::mem::replace(place, held));
    }
}

impl Index<Ref> for Pool {
    type Output = Record;

    #[inline]
    fn index(&self, id: Ref) -> &Record {
        &self.records[id.0 as usize]
    }
}

impl IndexMut<Ref> for Pool {
    #[inline]
    fn index_mut(&mut self, id: Ref) -> &mut Record {
        &mut self.records[id.0 as usize]
    }
}
