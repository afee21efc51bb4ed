//! Spaces that look like ordinary ones, but are text to a parser. They come with pasting and input
//! methods, and nobody finds one without being told.

const ODD_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{202f}', '\u{3000}'];
const ADVICE: &str = "a no-break or wide space, which does not count as an ordinary one";

/// Adds a hint to a message that quotes text with such a space.
pub(super) fn explained(message: String) -> String {
    match message.contains(ODD_SPACES) && !message.contains(ADVICE) {
        true => format!("{message}; this has {ADVICE}"),
        false => message,
    }
}

/// What to add to a syntax error in `line`, from 1; mostly nothing. A parser may stumble a line late.
#[doc(hidden)]
pub fn odd_space_hint(text: &str, line: usize) -> String {
    let near = (1..).zip(text.lines()).take(line).skip(line.saturating_sub(2));
    let found = near.filter(|(_, text)| text.contains(ODD_SPACES)).last();
    found.map(|(line, _): (usize, _)| format!("; line {line} has {ADVICE}")).unwrap_or_default()
}
