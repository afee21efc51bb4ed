//! A record, coded against one that the other end has.
//!
//! ```text
//! component = changed:1 [ resized:1 [ length ] value... ]
//! value     = changed:1 [ residual  bent:1 [ coarse:1 slope ] ]
//! ```

use crate::ReplicationError;
use crate::bits::{BitReader, BitWriter};
use crate::record::{Line, Record, kinds};
use crate::wire::MAX_NUMBERS;

/// A coarse slope has this many bits fewer.
pub(crate) const COARSE: u32 = 6;

/// What the other end expects: `record` as it was at `then`, moved to `now`.
#[derive(Clone, Copy)]
pub(crate) struct Guess<'a> {
    pub(crate) record: &'a Record,
    pub(crate) then: u64,
    pub(crate) now: u64,
}

impl Guess<'_> {
    #[inline]
    fn line(&self, part: &[Line], index: usize) -> Line {
        let line = part.get(index).copied().unwrap_or_default();
        Line::through(line.at(self.then), self.now, line.slope)
    }
}

pub(crate) fn write(record: &Record, guess: Guess, out: &mut BitWriter) {
    for (kind, lines) in record.parts() {
        let old = guess.record.part(kind).unwrap_or_default();
        let expected = |(index, line): (usize, &Line)| *line == guess.line(old, index);
        if !out.flag(lines.len() != old.len() || !lines.iter().enumerate().all(expected)) {
            continue;
        }
        if out.flag(lines.len() != old.len()) {
            out.number(lines.len() as u32);
        }
        for (index, &line) in lines.iter().enumerate() {
            let old = guess.line(old, index);
            if !out.flag(line != old) {
                continue;
            }
            out.signed(line.at(guess.now).wrapping_sub(old.at(guess.now)));
            if out.flag(line.slope != old.slope) {
                let shift =
                    if out.flag(line.slope.trailing_zeros() >= COARSE) { COARSE } else { 0 };
                out.signed((line.slope >> shift).wrapping_sub(old.slope >> shift));
            }
        }
    }
}

/// Fills in the lines of `record`, whose mask is set.
pub(crate) fn read(
    record: &mut Record,
    guess: Guess,
    from: &mut BitReader,
) -> Result<(), ReplicationError> {
    record.lines.clear();
    for kind in kinds(record.mask) {
        let old = guess.record.part(kind).unwrap_or_default();
        let changed = from.flag()?;
        let len = if changed && from.flag()? { from.up_to(MAX_NUMBERS)? } else { old.len() };
        if record.lines.len() + 1 + len > MAX_NUMBERS {
            return Err(ReplicationError::Malformed);
        }
        record.lines.push(Line::flat(len as i32));
        for index in 0..len {
            let mut line = guess.line(old, index);
            if changed && from.flag()? {
                let value = line.at(guess.now).wrapping_add(from.signed()?);
                let mut slope = line.slope;
                if from.flag()? {
                    let shift = if from.flag()? { COARSE } else { 0 };
                    slope = (slope >> shift).wrapping_add(from.signed()?) << shift;
                }
                line = Line::through(value, guess.now, slope);
            }
            record.lines.push(line);
        }
    }
    Ok(())
}
