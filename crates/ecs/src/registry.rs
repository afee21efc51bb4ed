//! Things filed by Rust type, in the order of their first use.

use std::any::TypeId;
use std::hash::{Hash, Hasher};

const HINTS: usize = 512;

pub(crate) struct Registry<T: ?Sized> {
    pub(crate) items: Vec<Box<T>>,
    pub(crate) types: Vec<TypeId>,
    /// Open addressing, at most a quarter full. A look-up is on the path of every spawn and
    /// `get`, and a type's hash is a constant, so this beats a general hash map.
    table: Vec<Option<(TypeId, u32)>>,
    /// Likely positions, for callers whose downcast checks the type anyway.
    hints: [u8; HINTS],
}

impl<T: ?Sized> Default for Registry<T> {
    fn default() -> Self {
        Self { items: Vec::new(), types: Vec::new(), table: Vec::new(), hints: [0; HINTS] }
    }
}

impl<T: ?Sized> Registry<T> {
    #[inline]
    pub(crate) fn position(&self, id: TypeId) -> Option<usize> {
        let mut at = bits(id);
        loop {
            let (filed, position) = (*self.table.get(at & self.table.len().wrapping_sub(1))?)?;
            if filed == id {
                return Some(position as usize);
            }
            at = at.wrapping_add(1);
        }
    }

    #[inline]
    pub(crate) fn get(&self, id: TypeId) -> Option<&T> {
        Some(&self.items[self.position(id)?])
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: TypeId) -> Option<&mut T> {
        let position = self.position(id)?;
        Some(&mut self.items[position])
    }

    /// Nearly always this type's item, if it has one; otherwise any other.
    #[inline]
    pub(crate) fn guess_mut(&mut self, id: TypeId) -> Option<&mut T> {
        Some(self.items.get_mut(usize::from(self.hints[bits(id) % HINTS]))?)
    }

    #[inline]
    pub(crate) fn position_or_add(&mut self, id: TypeId, make: impl FnOnce() -> Box<T>) -> usize {
        self.position(id).unwrap_or_else(|| self.add(id, make))
    }

    #[inline]
    pub(crate) fn get_or_add(&mut self, id: TypeId, make: impl FnOnce() -> Box<T>) -> &mut T {
        let position = self.position_or_add(id, make);
        &mut self.items[position]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (TypeId, &T)> {
        self.types.iter().copied().zip(self.items.iter().map(|item| &**item))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (TypeId, &mut T)> {
        self.types.iter().copied().zip(self.items.iter_mut().map(|item| &mut **item))
    }

    #[cold]
    #[inline(never)]
    fn add(&mut self, id: TypeId, make: impl FnOnce() -> Box<T>) -> usize {
        self.hints[bits(id) % HINTS] = self.items.len() as u8;
        self.items.push(make());
        self.types.push(id);
        let size = (self.types.len() * 4).next_power_of_two().max(64);
        self.table.clear();
        self.table.resize(size, None);
        for (position, &id) in self.types.iter().enumerate() {
            let mut at = bits(id) % size;
            while self.table[at].is_some() {
                at = (at + 1) % size;
            }
            self.table[at] = Some((id, position as u32));
        }
        self.items.len() - 1
    }
}

/// A type id is a hash already.
#[inline]
fn bits(id: TypeId) -> usize {
    struct Bits(u64);

    impl Hasher for Bits {
        #[inline]
        fn finish(&self) -> u64 {
            self.0
        }

        #[inline]
        fn write_u64(&mut self, value: u64) {
            self.0 ^= value;
        }

        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.iter().fold(self.0, |sum, &byte| sum.rotate_left(8) ^ u64::from(byte));
        }
    }

    let mut hasher = Bits(0);
    id.hash(&mut hasher);
    hasher.finish() as usize
}
