//! Which slots of a page are taken.

/// Entities a page. A column spends memory only on the pages where it has a component.
pub(crate) const PAGE: usize = 1024;
pub(crate) const WORDS: usize = PAGE / 64;

/// One bit for each slot of a page.
#[derive(Clone, Copy, Default)]
pub struct Mask(pub(crate) [u64; WORDS]);

impl Mask {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);
    pub(crate) const FULL: Self = Self([u64::MAX; WORDS]);

    #[inline]
    pub(crate) fn has(&self, slot: usize) -> bool {
        self.0[slot / 64 % WORDS] >> (slot % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, slot: usize) {
        self.0[slot / 64 % WORDS] |= 1 << (slot % 64);
    }

    #[inline]
    pub(crate) fn unset(&mut self, slot: usize) {
        self.0[slot / 64 % WORDS] &= !(1 << (slot % 64));
    }

    #[inline]
    pub(crate) fn keep(&mut self, other: &Self) {
        for word in 0..WORDS {
            self.0[word] &= other.0[word];
        }
    }

    #[inline]
    pub(crate) fn exclude(&mut self, other: &Self) {
        for word in 0..WORDS {
            self.0[word] &= !other.0[word];
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0 == Self::EMPTY.0
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.0.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX
    }

    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The taken slots, lowest first.
    #[inline]
    pub(crate) fn slots(self) -> Slots {
        Slots { mask: self, word: 0, bits: self.0[0] }
    }
}

/// Walks the set bits of a mask.
pub(crate) struct Slots {
    mask: Mask,
    word: usize,
    bits: u64,
}

impl Slots {
    /// The slots that have not been visited.
    #[inline]
    pub(crate) fn rest(&self) -> Mask {
        let mut mask = self.mask;
        mask.0[..self.word].fill(0);
        mask.0[self.word] = self.bits;
        mask
    }
}

impl Iterator for Slots {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.bits = *self.mask.0.get(self.word + 1)?;
            self.word += 1;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(self.word * 64 + bit)
    }
}
