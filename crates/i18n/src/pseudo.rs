//! The pseudo-language, which shows overflow, missing glyphs and text that bypasses translation.

use crate::pattern::{ChoiceKind, Piece, Pieces};

const LOWER: &str = "åbçðéƒgĥîĵķļmñöþqŕšţûvŵxýž";
const UPPER: &str = "ÅBÇÐÉFGĤÎĴĶĻMÑÖÞQŔŠŢÛVŴXÝŽ";

/// `Start {0}` as `[Šţåŕţ {0} ~~~]`: about 40% longer, with arguments and markup untouched.
pub(crate) fn pseudo(pattern: &str) -> String {
    let mut result = "[".to_owned();
    let length = rewrite(Pieces::of(pattern), &mut result);
    result.push(' ');
    result.extend(std::iter::repeat_n('~', (length * 2).div_ceil(5)));
    result + "]"
}

/// Returns the characters that the longest reading shows.
fn rewrite(pieces: Pieces<'_>, result: &mut String) -> usize {
    let mut length = 0;
    let mut in_markup = false;
    for (piece, source) in pieces {
        match piece {
            Piece::Text(text) => {
                length += text.chars().count();
                result.extend(text.chars().map(|c| {
                    in_markup = matches!(c, '[' | '<') || (in_markup && !matches!(c, ']' | '>'));
                    if in_markup { c } else { accented(c) }
                }));
            }
            Piece::Choice { name, kind, forms } => {
                let kind = match kind {
                    ChoiceKind::Plural => "plural",
                    ChoiceKind::Ordinal => "selectordinal",
                    ChoiceKind::Select => "select",
                };
                result.extend(["{", name, ",", kind, ","]);
                let lengths = forms.map(|(selector, form)| {
                    result.extend([selector, "{"]);
                    let length = rewrite(form, result);
                    result.push('}');
                    length
                });
                length += lengths.max().unwrap_or(0);
                result.push('}');
            }
            _ => result.push_str(source),
        }
    }
    length
}

fn accented(c: char) -> char {
    let letter = match c {
        'a'..='z' => LOWER.chars().nth(c as usize - 'a' as usize),
        'A'..='Z' => UPPER.chars().nth(c as usize - 'A' as usize),
        _ => None,
    };
    letter.unwrap_or(c)
}
