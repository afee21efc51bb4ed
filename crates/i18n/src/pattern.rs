//! Splits a pattern into pieces without allocating.
//!
//! ```text
//! {0}  {name}  {n, plural, =0 {none} one {# ship} other {# ships}}  {who, select, female {..} other {..}}
//! ```

/// How deeply choices may stand inside one another.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChoiceKind {
    Plural,
    Ordinal,
    Select,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece<'a> {
    Text(&'a str),
    /// What an escape stands for.
    Escaped(&'static str),
    /// `#`: the number of the plural around it.
    Count,
    Argument(&'a str),
    Choice {
        name: &'a str,
        kind: ChoiceKind,
        forms: Forms<'a>,
    },
    /// Shown as it was written.
    Malformed(&'static str),
}

/// Yields each piece with its source text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pieces<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Pieces<'a> {
    pub(crate) fn of(pattern: &'a str) -> Self {
        Self { rest: pattern, depth: 0 }
    }

    fn placeholder(&self, inside: &'a str) -> Piece<'a> {
        let mut parts = inside.splitn(3, ',');
        let name = parts.next().unwrap_or_default().trim();
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
            return Piece::Malformed("expected a number or a name in the braces");
        }
        let kind = match parts.next().map(str::trim) {
            None | Some("number") => None,
            Some("plural") => Some(ChoiceKind::Plural),
            Some("selectordinal") => Some(ChoiceKind::Ordinal),
            Some("select") => Some(ChoiceKind::Select),
            Some(_) => {
                return Piece::Malformed(
                    "expected `plural`, `select` or `selectordinal` after the comma",
                );
            }
        };
        let (kind, rest) = match (kind, parts.next()) {
            (None, None) => return Piece::Argument(name),
            (None, Some(_)) => return Piece::Malformed("number styles are not supported"),
            (Some(kind), rest) => (kind, rest.unwrap_or_default()),
        };
        let forms = Forms { rest, depth: self.depth + 1 };
        let mut all = forms;
        if forms.depth > MAX_DEPTH {
            Piece::Malformed("choices are nested more than 8 deep")
        } else if all.by_ref().count() == 0 || !all.rest.trim().is_empty() {
            Piece::Malformed("expected forms such as `one {# ship} other {# ships}`")
        } else {
            Piece::Choice { name, kind, forms }
        }
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = (Piece<'a>, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.rest;
        let (piece, length) = match rest.as_bytes() {
            [] => return None,
            [b'\\', b'n', ..] => (Piece::Escaped("\n"), 2),
            [b'\\', b'\\', ..] => (Piece::Escaped("\\"), 2),
            [b'\\', b'#', ..] => (Piece::Escaped("#"), 2),
            [b'\\', b'{', ..] => (Piece::Escaped("{"), 2),
            [b'\\', b'}', ..] => (Piece::Escaped("}"), 2),
            [b'{', b'{', ..] => (Piece::Escaped("{"), 2),
            [b'}', b'}', ..] => (Piece::Escaped("}"), 2),
            [b'#', ..] => (Piece::Count, 1),
            [b'}', ..] => (Piece::Malformed("a `}` closes nothing; write `}}` to show one"), 1),
            [b'{', ..] => match closing_brace(rest) {
                Some(end) => (self.placeholder(&rest[1..end]), end + 1),
                None => {
                    (Piece::Malformed("a `{` is never closed; write `{{` to show one"), rest.len())
                }
            },
            [_, after @ ..] => {
                let special =
                    after.iter().position(|byte| matches!(byte, b'{' | b'}' | b'#' | b'\\'));
                let end = special.map_or(rest.len(), |at| at + 1);
                (Piece::Text(&rest[..end]), end)
            }
        };
        self.rest = &rest[length..];
        Some((piece, &rest[..length]))
    }
}

/// Yields the selector and the pattern of each form of a choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forms<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Iterator for Forms<'a> {
    type Item = (&'a str, Pieces<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let (selector, form) = self.rest.split_at(self.rest.find('{')?);
        let selector = selector.trim();
        if selector.is_empty() || selector.contains(|c: char| c.is_whitespace() || c == ',') {
            return None;
        }
        let end = closing_brace(form)?;
        self.rest = &form[end + 1..];
        Some((selector, Pieces { rest: &form[1..end], depth: self.depth }))
    }
}

/// The number in a selector such as `=0`.
pub(crate) fn exact_number(selector: &str) -> Option<i128> {
    selector.strip_prefix('=').unwrap_or(selector).parse().ok()
}

/// Where the brace that `text` starts with is closed.
fn closing_brace(text: &str) -> Option<usize> {
    let mut open = 0;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'{' => open += 1,
            b'}' if open == 1 => return Some(at),
            b'}' => open -= 1,
            _ => {}
        }
    }
    None
}
