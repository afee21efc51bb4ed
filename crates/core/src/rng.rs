//! Seeded random numbers that are the same on every platform.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Service, StateHash, digest, digest::mix};

/// A small, fast generator (xoshiro256++). Not for secrets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng([u64; 4]);

impl Rng {
    /// The generator for this seed.
    pub fn new(seed: u64) -> Self {
        Self([1u64, 2, 3, 4].map(|n| mix(seed.wrapping_add(n.wrapping_mul(0x9e37_79b9_7f4a_7c15)))))
    }

    /// A generator that differs on every call. Keep it out of the simulation.
    pub fn from_entropy() -> Self {
        use std::hash::{BuildHasher, RandomState};
        // The standard hasher's keys come from the system's entropy.
        Self([0, 1, 2, 3].map(|word: u8| RandomState::new().hash_one(word)))
    }

    /// A new generator, independent of what this one gives from now on.
    #[must_use]
    pub fn fork(&mut self) -> Self {
        Self::new(self.u64())
    }

    /// 64 random bits.
    #[inline]
    pub fn u64(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        let (c, next_d) = (c ^ a, d ^ b);
        self.0 = [a ^ next_d, b ^ c, c ^ (b << 17), next_d.rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// 32 random bits.
    #[inline]
    pub fn u32(&mut self) -> u32 {
        (self.u64() >> 32) as u32
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn f32(&mut self) -> f32 {
        (self.u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number in `a..b` or `a..=b`. An empty range gives its start.
    #[inline]
    pub fn range<T>(&mut self, range: impl RandomRange<T>) -> T {
        range.sample(self)
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.f32() < probability
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> glam::Vec2 {
        glam::Vec2::from_angle(self.f32() * std::f32::consts::TAU)
    }

    /// One of the items, unless there is none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// A version 4 UUID, with no system call.
    pub fn uuid(&mut self) -> Uuid {
        let bits = (u128::from(self.u64()) << 64) | u128::from(self.u64());
        uuid::Builder::from_random_bytes(bits.to_le_bytes()).into_uuid()
    }

    #[inline]
    fn below(&mut self, count: i128) -> i128 {
        ((u128::from(self.u64()) * count.max(0) as u128) >> 64) as i128
    }
}

mod sealed {
    use super::{Range, RangeInclusive, Rng};

    pub trait Uniform: Copy {
        fn between(start: Self, end: Self, inclusive: bool, rng: &mut Rng) -> Self;
    }

    macro_rules! integers {
        ($($int:ty),*) => {$(
            impl Uniform for $int {
                #[inline]
                fn between(start: Self, end: Self, inclusive: bool, rng: &mut Rng) -> Self {
                    let count = end as i128 - start as i128 + i128::from(inclusive);
                    (start as i128 + rng.below(count)) as Self
                }
            }
        )*};
    }
    integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

    impl Uniform for f32 {
        #[inline]
        fn between(start: Self, end: Self, inclusive: bool, rng: &mut Rng) -> Self {
            let value = start + (end - start).max(0.0) * rng.f32();
            // Rounding can reach an excluded end.
            if inclusive || value < end { value } else { start }
        }
    }

    pub trait Sample<T> {
        fn sample(self, rng: &mut Rng) -> T;
    }

    impl<T: Uniform> Sample<T> for Range<T> {
        #[inline]
        fn sample(self, rng: &mut Rng) -> T {
            T::between(self.start, self.end, false, rng)
        }
    }

    impl<T: Uniform> Sample<T> for RangeInclusive<T> {
        #[inline]
        fn sample(self, rng: &mut Rng) -> T {
            T::between(*self.start(), *self.end(), true, rng)
        }
    }
}

/// A range of integers or of `f32` that [`Rng::range`] can draw from.
pub trait RandomRange<T>: sealed::Sample<T> {}

impl<T: sealed::Uniform> RandomRange<T> for Range<T> {}
impl<T: sealed::Uniform> RandomRange<T> for RangeInclusive<T> {}

/// The simulation's named streams of random numbers, as a service.
///
/// A stream depends only on the run's seed and its name, so drawing more from one never changes
/// another. Streams are part of the state hash: give effects that run per frame their own [`Rng`].
pub struct Random {
    seed: u64,
    streams: Vec<(&'static str, Rng)>,
}

crate::opaque_debug!(Random);

impl Random {
    /// The streams of this seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, streams: Vec::with_capacity(64) }
    }

    /// The stream of this name.
    pub fn stream(&mut self, name: &'static str) -> &mut Rng {
        let index =
            self.streams.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
                self.streams.push((name, Rng::new(digest(&(self.seed, name)))));
                self.streams.len() - 1
            });
        &mut self.streams[index].1
    }
}

impl Service for Random {
    fn state(&self, state: &mut StateHash) {
        for (name, rng) in &self.streams {
            state.add(name, rng);
        }
    }
}
