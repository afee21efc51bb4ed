//! How many entities each owner has.

use engine_core::Owner;

use crate::entity::reserve_total;

#[derive(Clone, Copy)]
pub(crate) struct Share {
    pub(crate) owner: Option<Owner>,
    pub(crate) entities: usize,
    /// None of them has a lower index.
    pub(crate) lowest: usize,
}

impl Share {
    #[inline]
    pub(crate) fn add(&mut self, index: usize) {
        (self.entities, self.lowest) = (self.entities + 1, self.lowest.min(index));
    }
}

/// A share keeps its place while it has entities. An empty one may go to another owner.
#[derive(Default)]
pub(crate) struct Shares {
    pub(crate) places: Vec<Share>,
    /// The places in use, by their owners.
    sorted: Vec<u32>,
    spare: Vec<u32>,
}

impl Shares {
    fn search(&self, owner: Option<Owner>) -> Result<usize, usize> {
        self.sorted.binary_search_by_key(&owner, |&place| self.places[place as usize].owner)
    }

    pub(crate) fn of(&self, owner: Option<Owner>) -> Option<Share> {
        Some(self.places[self.sorted[self.search(owner).ok()?] as usize])
    }

    /// Counts the entity at `index` as this owner's, and gives the share's place.
    pub(crate) fn add(&mut self, owner: Option<Owner>, index: usize) -> u32 {
        let place = match self.search(owner) {
            Ok(rank) => self.sorted[rank],
            Err(_) => self.open(owner),
        };
        self.places[place as usize].add(index);
        place
    }

    fn open(&mut self, owner: Option<Owner>) -> u32 {
        let Self { places, sorted, spare } = self;
        if spare.is_empty() && places.len() == places.capacity() {
            spare.extend(sorted.extract_if(.., |place| places[*place as usize].entities == 0));
        }
        let share = Share { owner, entities: 0, lowest: usize::MAX };
        let place = spare.pop().unwrap_or_else(|| {
            places.push(share);
            places.len() as u32 - 1
        });
        places[place as usize] = share;
        let (Ok(rank) | Err(rank)) = self.search(owner);
        self.sorted.insert(rank, place);
        self.reserve(self.places.capacity());
        place
    }

    pub(crate) fn reserve(&mut self, owners: usize) {
        reserve_total(&mut self.places, owners);
        reserve_total(&mut self.sorted, owners);
        reserve_total(&mut self.spare, owners);
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.reserve(source.places.capacity());
        self.places.clone_from(&source.places);
        self.sorted.clone_from(&source.sorted);
        self.spare.clone_from(&source.spare);
    }
}
