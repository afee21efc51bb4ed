//! Finds the numbers in a text. A layout leaves a gap for each, which is filled from digits shaped
//! once, so that a counter never needs a new layout.

use std::ops::Range;

/// The zeros of the digits that translations use: Western, Arabic-Indic, Persian, Devanagari,
/// Bengali, Thai and full-width.
const ZEROS: [char; 7] = ['0', '٠', '۰', '०', '০', '๐', '０'];
/// What may stand between two digits of one number, and then the signs.
const WESTERN_MARKS: [char; 8] = ['.', ',', ':', '\u{A0}', '\u{202F}', '-', '+', '−'];
const ARABIC_MARKS: [char; 5] = ['.', ',', ':', '٫', '٬'];
const SEPARATORS: usize = 5;
/// A longer run of digits is ordinary text, which may have to be broken across lines.
const MAX_BYTES: usize = 64;

pub(super) struct Number {
    pub(super) range: Range<usize>,
    pub(super) zero: char,
}

/// Every character of a number with this zero, in the order of [`position`].
pub(super) fn alphabet(zero: char) -> impl Iterator<Item = char> {
    (zero..).take(10).chain(marks(zero).iter().copied())
}

pub(super) fn position(character: char, zero: char) -> Option<usize> {
    digit(character, zero)
        .or_else(|| Some(10 + marks(zero).iter().position(|it| *it == character)?))
}

pub(super) fn digit(character: char, zero: char) -> Option<usize> {
    let value = (character as usize).wrapping_sub(zero as usize);
    (value < 10).then_some(value)
}

fn marks(zero: char) -> &'static [char] {
    if matches!(zero, '٠' | '۰') { &ARABIC_MARKS } else { &WESTERN_MARKS }
}

/// The first number at or after the byte `from`. A sign counts as part of it only if `signed`:
/// in right-to-left text it may belong on the other side.
pub(super) fn find(text: &str, mut from: usize, signed: bool) -> Option<Number> {
    loop {
        let may_start = |byte: &u8| matches!(byte, b'0'..=b'9' | 0xD9 | 0xDB | 0xE0 | 0xEF);
        let start = from + text.as_bytes()[from..].iter().position(may_start)?;
        let first = text[start..].chars().next()?;
        let Some(zero) = ZEROS.into_iter().find(|zero| digit(first, *zero).is_some()) else {
            from = start + first.len_utf8();
            continue;
        };
        let end = start + length(&text[start..], zero);
        // An accent or an emoji's keycap makes one grapheme with the digit before it.
        let joins =
            |next| matches!(next as u32, 0x300..0x370 | 0x200D | 0x20D0..0x2100 | 0xFE00..0xFE10);
        if end - start > MAX_BYTES || text[end..].starts_with(joins) {
            from = end;
            continue;
        }
        let unsigned = text[from..start].strip_suffix(&marks(zero)[SEPARATORS..]);
        let sign = unsigned
            .map(|before| from + before.len())
            .filter(|sign| signed && !text[..*sign].ends_with(char::is_alphanumeric));
        return Some(Number { range: sign.unwrap_or(start)..end, zero });
    }
}

fn length(text: &str, zero: char) -> usize {
    let mut end = 0;
    for (at, character) in text.char_indices() {
        if digit(character, zero).is_some() {
            end = at + character.len_utf8();
        } else if at != end || !marks(zero)[..SEPARATORS].contains(&character) {
            break;
        }
    }
    end
}
