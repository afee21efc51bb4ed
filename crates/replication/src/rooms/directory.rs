//! Which rooms there are, and who is in them or on the way.
//!
//! A seat counts as taken from the moment that a guest is sent to it, so players who arrive
//! together fill one room, and a room is never closed in front of one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Refusal, RoomId, RoomListing};

/// The most rooms in a list, and the most keys that a room keeps out.
const MAX_LISTED: usize = 100;
const MAX_BANNED: usize = 256;

pub(super) struct Entry {
    pub(super) name: String,
    pub(super) hall: usize,
    pub(super) playing: bool,
    pub(super) keys: Vec<u64>,
    /// Those among `keys` whose seats are held.
    pub(super) absent: Vec<u64>,
    /// Keys that are there twice, until their old admission is reported to have ended.
    returning: usize,
    banned: Vec<u64>,
}

impl Entry {
    pub(super) fn taken(&self) -> usize {
        self.keys.len().saturating_sub(self.returning)
    }

    pub(super) fn admit(&mut self, key: u64) {
        self.keys.push(key);
        self.returning += usize::from(remove_one(&mut self.absent, key));
    }

    pub(super) fn vacate(&mut self, key: u64) {
        remove_one(&mut self.keys, key);
        self.returning = self.returning.saturating_sub(1);
    }

    pub(super) fn ban(&mut self, key: u64) {
        if self.banned.len() == MAX_BANNED {
            self.banned.remove(0);
        }
        self.banned.push(key);
    }
}

fn remove_one(keys: &mut Vec<u64>, key: u64) -> bool {
    keys.iter().position(|&known| known == key).map(|index| keys.swap_remove(index)).is_some()
}

pub(super) struct Directory {
    pub(super) rooms: BTreeMap<RoomId, Entry>,
    seats: usize,
    last_id: u64,
}

impl Directory {
    pub(super) fn new(seats: usize) -> Self {
        Self { rooms: BTreeMap::new(), seats, last_id: 0 }
    }

    /// Puts a new room in the hall that has the fewest.
    pub(super) fn open(&mut self, name: String, halls: usize) -> (RoomId, usize) {
        let load = |hall: &usize| self.rooms.values().filter(|room| room.hall == *hall).count();
        let hall = (0..halls).min_by_key(load).unwrap_or(0);
        self.last_id += 1;
        let (keys, absent, banned) = Default::default();
        let entry = Entry { name, hall, playing: false, keys, absent, returning: 0, banned };
        self.rooms.insert(RoomId(self.last_id), entry);
        (RoomId(self.last_id), hall)
    }

    pub(super) fn check(&self, room: RoomId, key: u64) -> Result<RoomId, Refusal> {
        match self.rooms.get(&room) {
            None => Err(Refusal::NoSuchRoom),
            Some(entry) if entry.banned.contains(&key) => Err(Refusal::Kicked),
            Some(entry) if entry.keys.len() >= self.seats && !entry.absent.contains(&key) => {
                Err(Refusal::RoomFull)
            }
            Some(_) => Ok(room),
        }
    }

    pub(super) fn holding(&self, key: u64) -> Option<RoomId> {
        self.rooms.iter().find(|(_, room)| room.absent.contains(&key)).map(|(&id, _)| id)
    }

    pub(super) fn is_playing(&self, key: u64) -> bool {
        self.rooms.values().any(|room| room.playing && room.keys.contains(&key))
    }

    /// A running match before a waiting room, and then the fullest and the oldest.
    pub(super) fn best_for(&self, key: u64) -> Option<RoomId> {
        let open = self.rooms.iter().filter(|&(&id, _)| self.check(id, key).is_ok());
        open.min_by_key(|(_, room)| Reverse((room.playing, room.keys.len()))).map(|(&id, _)| id)
    }

    /// Those with a free seat come first.
    pub(super) fn list(&self) -> Vec<RoomListing> {
        let mut rooms: Vec<_> = self.rooms.iter().collect();
        rooms.sort_by_key(|(_, room)| room.keys.len() >= self.seats);
        let listing = |(&id, room): (&RoomId, &Entry)| RoomListing {
            id,
            name: room.name.clone(),
            players: room.taken().min(self.seats) as u8,
            seats: self.seats as u8,
            playing: room.playing,
        };
        rooms.into_iter().take(MAX_LISTED).map(listing).collect()
    }
}
