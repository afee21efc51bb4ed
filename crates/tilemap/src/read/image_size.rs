//! The size of a PNG or JPEG, from its header.

use glam::{IVec2, ivec2};

use crate::error::MAX_SIDE;

pub(super) fn of(bytes: &[u8]) -> Option<IVec2> {
    let size = if bytes.starts_with(b"\x89PNG") { png(bytes) } else { jpeg(bytes) }?;
    (size.min_element() > 0 && size.max_element() <= MAX_SIDE).then_some(size)
}

fn png(bytes: &[u8]) -> Option<IVec2> {
    let number = |at: usize| Some(i32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
    Some(ivec2(number(16)?, number(20)?))
}

fn jpeg(bytes: &[u8]) -> Option<IVec2> {
    let mut rest = bytes.strip_prefix(&[0xFF, 0xD8])?;
    loop {
        let number = |at: usize| Some(u16::from_be_bytes(*rest.get(at..)?.first_chunk()?));
        match rest {
            [0xFF, 0xC0..=0xC2, ..] => return Some(ivec2(number(7)?.into(), number(5)?.into())),
            [0xFF, 0xFF, ..] => rest = &rest[1..],
            [0xFF, ..] => rest = rest.get(2 + usize::from(number(2)?)..)?,
            _ => return None,
        }
    }
}
