//! The tags of rich text.

use std::fmt::{self, Display, Write};

/// Shows a value as it is inside text that is drawn with `markup`, whatever tags it holds.
///
/// ```
/// # use engine_render::text::Escaped;
/// let name = "[b]Mallory";
/// assert_eq!(format!("[i]{}[/i] joined", Escaped(name)), "[i][[b]Mallory[/i] joined");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Escaped<T>(pub T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Doubling<'a, 'b>(&'a mut fmt::Formatter<'b>);
        impl Write for Doubling<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                text.split_inclusive('[').try_for_each(|part| {
                    self.0.write_str(part)?;
                    if part.ends_with('[') { self.0.write_char('[') } else { Ok(()) }
                })
            }
        }
        write!(Doubling(f), "{}", self.0)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tag<'a> {
    /// `[[`
    Bracket,
    Bold,
    Italic,
    Color(&'a str),
    Icon(&'a str),
    EndBold,
    EndItalic,
    EndColor,
}

impl<'a> Tag<'a> {
    const MAX_BYTES: usize = 256;

    /// The tag at the start of `text`, which is a `[`, and its length.
    pub(super) fn parse(text: &'a str) -> Option<(Self, usize)> {
        let inside = text.bytes().skip(1).take(Self::MAX_BYTES);
        let end = 1 + inside.into_iter().position(|byte| matches!(byte, b'[' | b']'))?;
        if text.as_bytes()[end] == b'[' {
            return (end == 1).then_some((Self::Bracket, 2));
        }
        let (name, value) = text[1..end].split_once('=').unwrap_or((&text[1..end], ""));
        let value = value.trim().trim_matches(['"', '\'']);
        let tags = [
            ("b", Self::Bold),
            ("i", Self::Italic),
            ("color", Self::Color(value)),
            ("icon", Self::Icon(value)),
            ("/b", Self::EndBold),
            ("/i", Self::EndItalic),
            ("/color", Self::EndColor),
        ];
        let tag = tags.into_iter().find(|tag| tag.0.eq_ignore_ascii_case(name.trim()))?;
        Some((tag.1, end + 1))
    }
}
