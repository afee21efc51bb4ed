//! Entity ids, and the table that hands them out.

use std::fmt;
use std::num::NonZeroU32;

use engine_core::{Digester, Owner};
use serde::{Deserialize, Serialize};

use crate::mask::{Mask, PAGE, WORDS};
use crate::shares::Shares;

/// Names one thing in a [`World`](crate::World). Once that is despawned the id finds nothing,
/// even after its index has been given to another entity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Entity {
    index: u32,
    generation: NonZeroU32,
}

impl Entity {
    /// An id that no world ever holds. It is the default.
    pub const NONE: Self = Self { index: u32::MAX, generation: NonZeroU32::MAX };

    #[inline]
    pub(crate) fn new(index: usize, generation: NonZeroU32) -> Self {
        Self { index: index as u32, generation }
    }

    /// A small number that no other living entity has. Queries go in its order.
    #[inline]
    pub fn index(self) -> u32 {
        self.index
    }

    /// Tells apart the entities that have had the same index. It starts at 1.
    #[inline]
    pub fn generation(self) -> u32 {
        self.generation.get()
    }

    /// The id as one number, never 0.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.index)
    }

    /// The reverse of [`to_bits`](Self::to_bits); `None` for a number that it never gives.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { index: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

impl Default for Entity {
    fn default() -> Self {
        Self::NONE
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str("none");
        }
        write!(f, "{}v{}", self.index, self.generation)
    }
}

/// Who is alive. A new entity takes the lowest free index, so ids follow from the state alone.
#[derive(Default)]
pub struct Entities {
    pub(crate) alive: Vec<Mask>,
    /// Of the entity in each slot, or of the next one if the slot is free.
    pub(crate) generations: Vec<NonZeroU32>,
    /// For each slot, a place in `owners`.
    owner_of: Vec<u32>,
    owners: Shares,
    /// Who gets what is spawned now, and its place in `owners` once that has been looked up.
    spawner: Option<Owner>,
    spawner_share: Place,
    /// No word of `alive` below this one has a free slot.
    first_open_word: usize,
}

/// A place in the table of owners; by default, one past any table's end.
struct Place(u32);

impl Default for Place {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

impl Entities {
    #[inline]
    pub(crate) fn spawn(&mut self) -> Entity {
        let index = self.take_lowest_free();
        match self.owners.places.get_mut(self.spawner_share.0 as usize) {
            Some(share) => share.add(index),
            None => self.count_first_spawn(index),
        }
        match (self.generations.get(index), self.owner_of.get_mut(index)) {
            (Some(&generation), Some(owner)) => {
                *owner = self.spawner_share.0;
                Entity::new(index, generation)
            }
            _ => self.add_slot(),
        }
    }

    #[cold]
    fn count_first_spawn(&mut self, index: usize) {
        self.spawner_share = Place(self.owners.add(self.spawner, index));
    }

    #[inline]
    fn add_slot(&mut self) -> Entity {
        self.generations.push(NonZeroU32::MIN);
        self.owner_of.push(self.spawner_share.0);
        Entity::new(self.generations.len() - 1, NonZeroU32::MIN)
    }

    #[inline]
    fn take_lowest_free(&mut self) -> usize {
        loop {
            let at = self.first_open_word;
            match self.alive.get_mut(at / WORDS).map(|mask| &mut mask.0[at % WORDS]) {
                Some(word) if *word != u64::MAX => {
                    let bit = word.trailing_ones() as usize;
                    *word |= *word + 1;
                    return at * 64 + bit;
                }
                _ => self.pass_full_words(),
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn pass_full_words(&mut self) {
        let is_full =
            |at: usize| self.alive.get(at / WORDS).map(|mask| mask.0[at % WORDS] == u64::MAX);
        while is_full(self.first_open_word) == Some(true) {
            self.first_open_word += 1;
        }
        if is_full(self.first_open_word).is_none() {
            self.alive.push(Mask::EMPTY);
        }
    }

    pub(crate) fn spawner(&self) -> Option<Owner> {
        self.spawner
    }

    /// Gives the one before.
    #[inline]
    pub(crate) fn set_spawner(&mut self, owner: Option<Owner>) -> Option<Owner> {
        if self.spawner != owner {
            self.spawner_share = Place::default();
        }
        std::mem::replace(&mut self.spawner, owner)
    }

    pub(crate) fn free(&mut self, index: usize) {
        self.alive[index / PAGE].unset(index % PAGE);
        let generation = &mut self.generations[index];
        *generation = generation.checked_add(1).unwrap_or(NonZeroU32::MIN);
        self.owners.places[self.owner_of[index] as usize].entities -= 1;
        self.first_open_word = self.first_open_word.min(index / 64);
    }

    /// The entity's index, if it is alive.
    #[inline]
    pub(crate) fn locate(&self, entity: Entity) -> Option<usize> {
        let index = entity.index as usize;
        (self.at(index)? == entity).then_some(index)
    }

    /// The living entity with this index.
    #[inline]
    pub(crate) fn at(&self, index: usize) -> Option<Entity> {
        let generation = *self.generations.get(index)?;
        self.alive[index / PAGE].has(index % PAGE).then(|| Entity::new(index, generation))
    }

    /// One more than the highest index ever used.
    pub(crate) fn span(&self) -> usize {
        self.generations.len()
    }

    pub(crate) fn len(&self) -> usize {
        self.owners.places.iter().map(|share| share.entities).sum()
    }

    pub(crate) fn owner(&self, index: usize) -> Option<Owner> {
        self.owners.places[self.owner_of[index] as usize].owner
    }

    pub(crate) fn set_owner(&mut self, index: usize, owner: Option<Owner>) {
        self.owners.places[self.owner_of[index] as usize].entities -= 1;
        self.owner_of[index] = self.owners.add(owner, index);
        // The spawner's place may have been empty, and so have been given away.
        self.spawner_share = Place::default();
    }

    /// How many entities an owner has, and an index that none of them is below.
    pub(crate) fn holdings(&self, owner: Option<Owner>) -> (usize, usize) {
        self.owners.of(owner).map_or((0, 0), |share| (share.entities, share.lowest))
    }

    pub(crate) fn count_of(&self, owner: Option<Owner>) -> usize {
        self.holdings(owner).0
    }

    pub(crate) fn reserve(&mut self, capacity: usize) {
        /// Modules that can own entities at once before the table of owners grows.
        const OWNERS: usize = 64;
        reserve_total(&mut self.alive, capacity.div_ceil(PAGE));
        reserve_total(&mut self.generations, capacity);
        reserve_total(&mut self.owner_of, capacity);
        self.owners.reserve(OWNERS);
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.alive.clone_from(&source.alive);
        self.generations.clone_from(&source.generations);
        self.owner_of.clone_from(&source.owner_of);
        self.owners.copy_from(&source.owners);
        self.spawner_share = Place::default();
        self.first_open_word = source.first_open_word;
    }

    /// Covers the free slots' generations too, since they decide the ids to come.
    pub(crate) fn digest(&self) -> Option<u64> {
        if self.generations.is_empty() {
            return None;
        }
        let mut digester = Digester::new();
        let words = self.alive.iter().flat_map(|mask| mask.0);
        words.take(self.span().div_ceil(64)).for_each(|word| digester.add_u64(word));
        for generation in &self.generations {
            digester.add_u64(generation.get().into());
        }
        Some(digester.finish())
    }
}

pub(crate) fn reserve_total<T>(list: &mut Vec<T>, total: usize) {
    list.reserve_exact(total.saturating_sub(list.len()));
}
