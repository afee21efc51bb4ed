//! Damage to bytes and to text, aimed at the values that parsers get wrong.

use std::ops::Range;

use engine::core::Rng;

const NUMBERS: [&str; 30] = [
    "0",
    "-1",
    "1",
    "2",
    "7",
    "255",
    "256",
    "4096",
    "32767",
    "32768",
    "-32768",
    "65535",
    "65536",
    "-65536",
    "1000000",
    "16777216",
    "268435455",
    "999999999",
    "-999999999",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
    "18446744073709551616",
    "0.5",
    "1e-40",
    "3e38",
    "-1e308",
    ".nan",
    ".inf",
];

const TOKENS: [&str; 36] = [
    "[",
    "]",
    "{",
    "}",
    "{a: ",
    "- ",
    "? ",
    ": ",
    ",",
    ";",
    "\"",
    "'",
    "\\",
    "#",
    "\n",
    "\n  ",
    "\t",
    "&a ",
    "*a",
    "<<: ",
    "!x ",
    "---\n",
    "null",
    "[]",
    "{}",
    "a.",
    "../",
    "<a>",
    "<!--",
    "&amp;",
    "é",
    "\u{301}",
    "\u{feff}",
    "\u{202e}",
    "\u{10ffff}",
    "{n, plural, other {",
];

const EDGES: [u64; 14] = [
    0,
    1,
    2,
    0x7f,
    0x80,
    0xff,
    0x100,
    0x1000,
    0x7fff,
    0xffff,
    0x7fff_ffff,
    0x8000_0000,
    i64::MAX as u64,
    u64::MAX,
];

pub(crate) fn below(rng: &mut Rng, end: usize) -> usize {
    (rng.u64() % end.max(1) as u64) as usize
}

pub(crate) fn any(bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    match String::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') && rng.chance(0.95) => of_text(text, rng),
        Ok(text) => of_bytes(text.into_bytes(), rng),
        Err(error) => of_bytes(error.into_bytes(), rng),
    }
}

pub(crate) fn of_bytes(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    if bytes.is_empty() {
        return bytes;
    }
    // Headers are at the start, and a zip's directory is at the end.
    let reach = bytes.len().min(*rng.pick(&[32, 256, 1024, usize::MAX]).unwrap());
    let at = if rng.chance(0.85) { below(rng, reach) } else { bytes.len() - 1 - below(rng, reach) };
    let piece = at..bytes.len().min(at + 1 + below(rng, 64));
    match below(rng, 12) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(piece)),
        2 => drop(bytes.splice(at..at, bytes[piece].repeat(1 + below(rng, 40)))),
        3 => bytes[piece].fill(*rng.pick(&[0, 0xff]).unwrap()),
        4 | 5 => bytes[at] ^= 1 << below(rng, 8),
        6 => bytes[at] = bytes[at].wrapping_add(*rng.pick(&[1, 255]).unwrap()),
        _ => {
            let mut field = rng.pick(&EDGES).unwrap().to_le_bytes()[..1 << below(rng, 4)].to_vec();
            if rng.chance(0.4) {
                field.reverse();
            }
            bytes[at..].iter_mut().zip(field).for_each(|(old, new)| *old = new);
        }
    }
    bytes
}

fn of_text(mut text: String, rng: &mut Rng) -> Vec<u8> {
    let word = |text: &str, rng: &mut Rng| run(text, rng, |c| c.is_alphabetic() || c == '_');
    let line = |text: &str, rng: &mut Rng| run(text, rng, |c| c != '\n');
    let token = *rng.pick(&TOKENS).unwrap();
    let (range, new) = match below(rng, 20) {
        0..=9 => (number(&text, rng), (*rng.pick(&NUMBERS).unwrap()).to_owned()),
        10..=12 => (word(&text, rng), text[word(&text, rng)].to_owned()),
        13 => (line(&text, rng), String::new()),
        14 => (line(&text, rng), text[line(&text, rng)].to_owned()),
        15 => {
            let line = line(&text, rng);
            let times = *rng.pick(&[2, 300]).unwrap();
            let times = if line.len() > 2000 { 2 } else { times };
            (line.clone(), [&text[line], "\n"].concat().repeat(times))
        }
        16 => (word(&text, rng), token.to_owned()),
        17 => (word(&text, rng), token.repeat(*rng.pick(&[9, 130, 50_000]).unwrap())),
        18 => {
            let at = text.floor_char_boundary(below(rng, text.len()));
            (at..at, token.to_owned())
        }
        _ => return text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    };
    text.replace_range(range, &new);
    text.into_bytes()
}

/// A number; mostly one after a key, since a map's tiles would take nearly every turn.
fn number(text: &str, rng: &mut Rng) -> Range<usize> {
    let is_digit = |c: char| c.is_ascii_digit() || c == '.';
    let after_key =
        |at: &usize| text[..*at].trim_end_matches([' ', '[', '"']).ends_with([':', '=']);
    let keyed: Vec<usize> =
        text.match_indices(|c: char| c.is_ascii_digit()).map(|it| it.0).filter(after_key).collect();
    match rng.pick(&keyed).copied().filter(|_| rng.chance(0.8)) {
        Some(at) => at..text[at..].find(|c| !is_digit(c)).map_or(text.len(), |end| at + end),
        None => run(text, rng, is_digit),
    }
}

/// A random run of the wanted characters; an empty one if there is none.
fn run(text: &str, rng: &mut Rng, is_wanted: impl Fn(char) -> bool) -> Range<usize> {
    let from = text.floor_char_boundary(below(rng, text.len()));
    let inside =
        text[from..].find(&is_wanted).map(|at| from + at).or_else(|| text.find(&is_wanted));
    let Some(inside) = inside else { return 0..0 };
    let start = text[..inside].trim_end_matches(&is_wanted).len();
    start..text.len() - text[inside..].trim_start_matches(&is_wanted).len()
}
