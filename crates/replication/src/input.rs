//! One tick of a player's input, as numbers.

use crate::ReplicationError;
use crate::bits::{BitReader, BitWriter};
use crate::record::Line;
use crate::wire::MAX_INPUT_NUMBERS;

/// The default has no numbers, and reads as the game's default input.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Input {
    len: usize,
    numbers: [i32; MAX_INPUT_NUMBERS],
}

impl Input {
    pub(crate) fn new(numbers: impl ExactSizeIterator<Item = i32>) -> Option<Self> {
        let mut input = Self { len: numbers.len(), ..Self::default() };
        input.numbers.iter_mut().zip(numbers).for_each(|(place, number)| *place = number);
        (input.len <= MAX_INPUT_NUMBERS).then_some(input)
    }

    pub(crate) fn with_lines<T>(&self, read: impl FnOnce(&[Line]) -> T) -> T {
        read(&self.numbers.map(Line::flat)[..self.len])
    }

    pub(crate) fn write(&self, previous: &Self, out: &mut BitWriter) {
        if out.flag(self != previous) {
            out.number(self.len as u32);
            for (number, previous) in self.numbers[..self.len].iter().zip(previous.numbers) {
                out.signed(number.wrapping_sub(previous));
            }
        }
    }

    pub(crate) fn read(previous: &Self, from: &mut BitReader) -> Result<Self, ReplicationError> {
        if !from.flag()? {
            return Ok(*previous);
        }
        let mut input = Self { len: from.up_to(MAX_INPUT_NUMBERS)?, ..Self::default() };
        for (number, previous) in input.numbers[..input.len].iter_mut().zip(previous.numbers) {
            *number = previous.wrapping_add(from.signed()?);
        }
        Ok(input)
    }
}
