//! A pattern's first plural choice, taken apart so that each form gets a field of its own.

use std::fmt;

use engine::i18n::plural_forms;

pub(super) struct Plural {
    /// Up to and including `plural,`.
    before: String,
    /// Each form's name and text.
    pub(super) forms: Vec<(String, String)>,
    /// From the brace that closes the choice.
    after: String,
}

impl Plural {
    /// The forms of a translation, and empty ones for those that its language still needs. A
    /// missing translation takes its argument from the source.
    pub(super) fn of(text: &str, source: &str, language: &str) -> Option<Self> {
        let mut plural = if text.is_empty() {
            let before = Self::parse(source)?.before;
            Self {
                before: before[before.rfind('{')?..].to_owned(),
                forms: Vec::new(),
                after: "}".into(),
            }
        } else {
            Self::parse(text)?
        };
        let needed = plural_forms(language);
        for (name, _) in &needed {
            if plural.forms.iter().all(|(known, _)| known != name) {
                plural.forms.push(((*name).to_owned(), String::new()));
            }
        }
        plural.forms.sort_by_key(|(name, _)| needed.iter().position(|(form, _)| form == name));
        Some(plural)
    }

    fn parse(pattern: &str) -> Option<Self> {
        let start = pattern.match_indices('{').find_map(|(at, _)| {
            let mut parts = pattern[at + 1..].splitn(3, ',');
            let (name, kind, rest) = (parts.next()?, parts.next()?, parts.next()?);
            (kind.trim() == "plural" && !name.contains(['{', '}']))
                .then(|| pattern.len() - rest.len())
        })?;
        let (mut rest, mut forms) = (pattern[start..].trim_start(), Vec::new());
        while !rest.starts_with('}') {
            let (name, body) = rest.split_once('{')?;
            let end = closing_brace(body)?;
            forms.push((name.trim().to_owned(), body[..end].to_owned()));
            rest = body[end + 1..].trim_start();
        }
        Some(Self { before: pattern[..start].to_owned(), forms, after: rest.to_owned() })
    }
}

fn closing_brace(text: &str) -> Option<usize> {
    let (mut depth, mut letters) = (0, text.char_indices());
    loop {
        match letters.next()? {
            (_, '\\') => drop(letters.next()),
            (_, '{') => depth += 1,
            (at, '}') if depth == 0 => return Some(at),
            (_, '}') => depth -= 1,
            _ => {}
        }
    }
}

/// The pattern, without the forms that are still empty.
impl fmt::Display for Plural {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.before)?;
        for (name, text) in self.forms.iter().filter(|(_, text)| !text.is_empty()) {
            write!(f, " {name} {{{text}}}")?;
        }
        f.write_str(&self.after)
    }
}
