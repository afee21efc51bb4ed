//! Bit streams, lowest bit first.

use crate::ReplicationError;

type Result<T> = std::result::Result<T, ReplicationError>;

#[derive(Default)]
pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    len: usize,
}

impl BitWriter {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), len: 0 }
    }

    /// In bits.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len.div_ceil(8)]
    }

    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// The lowest `count` bits of `value`; at most 56.
    #[inline]
    pub(crate) fn bits(&mut self, value: u64, count: u32) {
        let (at, used) = (self.len / 8, self.len % 8);
        if self.bytes.len() < at + 8 {
            self.bytes.resize(at + 8, 0);
        }
        let kept = u64::from(self.bytes[at]) & ((1 << used) - 1);
        let word = kept | (value & ((1 << count) - 1)) << used;
        self.bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
        self.len += count as usize;
    }

    /// Up to 64 bits.
    pub(crate) fn wide(&mut self, value: u64, count: u32) {
        self.bits(value, count.min(32));
        self.bits(value >> 32, count.saturating_sub(32));
    }

    /// Gives `value` back, so that writing can branch the way reading does.
    #[inline]
    pub(crate) fn flag(&mut self, value: bool) -> bool {
        self.bits(value.into(), 1);
        value
    }

    /// Its length in bits as an Exp-Golomb code of order 1, then its bits below the highest.
    #[inline]
    pub(crate) fn number(&mut self, value: u32) {
        let length = 32 - value.leading_zeros();
        let code = length + 2;
        let extra = code.ilog2();
        let head = 1 << (extra - 1) | (code ^ 1 << extra) << extra;
        let all = u64::from(head) | u64::from(value) << (2 * extra);
        self.bits(all, 2 * extra + length.saturating_sub(1));
    }

    #[inline]
    pub(crate) fn signed(&mut self, value: i32) {
        self.number((value << 1 ^ value >> 31) as u32);
    }

    /// Appends `len` bits of `other`, from `start` on.
    #[inline]
    pub(crate) fn copy(&mut self, other: &Self, mut start: usize, len: usize) {
        let end = start + len;
        while start < end {
            let count = (end - start).min(56);
            self.bits(peek(&other.bytes, start), count as u32);
            start += count;
        }
    }
}

/// At least 56 bits from `at` on, with zeros past the end.
#[inline]
fn peek(bytes: &[u8], at: usize) -> u64 {
    let rest = bytes.get(at / 8..).unwrap_or_default();
    let word = rest.first_chunk().copied().unwrap_or_else(|| {
        let mut word = [0; 8];
        word[..rest.len()].copy_from_slice(rest);
        word
    });
    u64::from_le_bytes(word) >> (at % 8)
}

pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> BitReader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    #[inline]
    pub(crate) fn bits(&mut self, count: u32) -> Result<u64> {
        let value = peek(self.bytes, self.at) & ((1 << count) - 1);
        self.at += count as usize;
        if self.at > self.bytes.len() * 8 { Err(ReplicationError::Malformed) } else { Ok(value) }
    }

    pub(crate) fn wide(&mut self, count: u32) -> Result<u64> {
        Ok(self.bits(count.min(32))? | self.bits(count.saturating_sub(32))? << 32)
    }

    #[inline]
    pub(crate) fn flag(&mut self) -> Result<bool> {
        Ok(self.bits(1)? == 1)
    }

    pub(crate) fn number(&mut self) -> Result<u32> {
        let extra = peek(self.bytes, self.at).trailing_zeros() + 1;
        if extra > 5 {
            return Err(ReplicationError::Malformed);
        }
        self.at += extra as usize;
        match (1 << extra | self.bits(extra)? as u32) - 2 {
            0 => Ok(0),
            length @ ..=32 => Ok(1 << (length - 1) | self.bits(length - 1)? as u32),
            _ => Err(ReplicationError::Malformed),
        }
    }

    /// A number that must not be above `most`.
    pub(crate) fn up_to(&mut self, most: usize) -> Result<usize> {
        Some(self.number()? as usize).filter(|&n| n <= most).ok_or(ReplicationError::Malformed)
    }

    pub(crate) fn signed(&mut self) -> Result<i32> {
        let zigzag = self.number()?;
        Ok((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32))
    }
}
