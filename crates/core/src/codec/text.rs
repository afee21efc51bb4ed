//! Text files as editors save them: byte-order marks, UTF-16 and line endings.

use std::borrow::Cow;

use super::{CodecError, CodecErrorKind};

/// Decodes a text file: UTF-8, UTF-16 or UTF-32, without its byte-order mark, and with `\n` for
/// every kind of line ending. A clean file is borrowed.
pub fn decode_text<'a>(bytes: &'a [u8], file: &str) -> Result<Cow<'a, str>, CodecError> {
    let text = match Units::of(bytes) {
        Units::UTF8 => match std::str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(trim_marks(text)),
            Err(error) => {
                let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
                return Err(not_text(&before, "UTF-8", file));
            }
        },
        units => Cow::Owned(trim_marks(&units.decode(bytes, file)?).to_owned()),
    };
    if let Some(at) = text.find('\0') {
        return Err(fault_after(
            &text[..at],
            "a NUL character is here, so the file is damaged or is not text",
            file,
        ));
    }
    if text.contains('\r') {
        // Converting a Windows file a second time leaves two carriage returns.
        let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
        return Ok(Cow::Owned(text.replace('\r', "\n")));
    }
    Ok(text)
}

/// Drops byte-order marks, and the end-of-file mark that DOS tools append.
fn trim_marks(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}')
}

fn not_text(before: &str, encoding: &str, file: &str) -> CodecError {
    fault_after(before, &format!("this is not {encoding} text; save the file as UTF-8"), file)
}

fn fault_after(before: &str, message: &str, file: &str) -> CodecError {
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|c| *c != '\n').count() + 1;
    CodecError::new(CodecErrorKind::Encoding, message).at(file, line as u32, column as u32)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Units {
    width: usize,
    big_endian: bool,
}

impl Units {
    const UTF8: Self = Self { width: 1, big_endian: false };

    /// By the byte-order mark, or by the zero bytes of a first character in ASCII.
    fn of(bytes: &[u8]) -> Self {
        let (width, big_endian) = match bytes {
            [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0x7f, ..] => (4, true),
            [0xff, 0xfe, 0, 0, ..] | [1..=0x7f, 0, 0, 0, ..] => (4, false),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => (2, true),
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => (2, false),
            _ => (1, false),
        };
        Self { width, big_endian }
    }

    fn decode(self, bytes: &[u8], file: &str) -> Result<String, CodecError> {
        let shift_in = |unit: u32, byte: &u8| unit << 8 | u32::from(*byte);
        let units = bytes.chunks_exact(self.width).map(|unit| match self.big_endian {
            true => unit.iter().fold(0, shift_in),
            false => unit.iter().rev().fold(0, shift_in),
        });
        let mut text = String::with_capacity(bytes.len() / self.width);
        let mut push = |c: Option<char>| c.map(|c| text.push(c)).is_some();
        let valid = match self.width {
            2 => char::decode_utf16(units.map(|unit| unit as u16)).all(|c| push(c.ok())),
            _ => units.map(char::from_u32).all(push),
        };
        if valid && bytes.len().is_multiple_of(self.width) {
            Ok(text)
        } else {
            Err(not_text(&text, &format!("UTF-{}", self.width * 8), file))
        }
    }

    fn push(self, unit: u32, bytes: &mut Vec<u8>) {
        match self.big_endian {
            true => bytes.extend(&unit.to_be_bytes()[4 - self.width..]),
            false => bytes.extend(&unit.to_le_bytes()[..self.width]),
        }
    }
}

/// How a text file was saved, so that a tool can save it the same way. The default is UTF-8 with
/// no byte-order mark and `\n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct TextEncoding {
    units: Units,
    has_mark: bool,
    line_ending: &'static str,
}

impl Default for TextEncoding {
    fn default() -> Self {
        Self::detect(&[])
    }
}

impl TextEncoding {
    /// The encoding of these bytes, with the ending of their first line.
    pub fn detect(bytes: &[u8]) -> Self {
        let units = Units::of(bytes);
        let text = match units {
            Units::UTF8 => String::from_utf8_lossy(bytes),
            _ => Cow::Owned(units.decode(bytes, "").unwrap_or_default()),
        };
        let line_ending = match text.find(['\r', '\n']).map(|at| &text.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        Self { units, has_mark: text.starts_with('\u{feff}'), line_ending }
    }

    /// The reverse of [`decode_text`].
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut text = text.replace('\n', self.line_ending);
        if self.has_mark {
            text.insert(0, '\u{feff}');
        }
        let mut bytes = Vec::new();
        match self.units.width {
            1 => return text.into_bytes(),
            2 => text.encode_utf16().for_each(|unit| self.units.push(unit.into(), &mut bytes)),
            _ => text.chars().for_each(|c| self.units.push(c.into(), &mut bytes)),
        }
        bytes
    }
}
