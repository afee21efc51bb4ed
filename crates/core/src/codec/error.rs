//! The codec's error, and the wording of serde's complaints.

use std::fmt::{self, Display};

use serde::de::{Expected, Unexpected};

/// What sort of fault a [`CodecError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodecErrorKind {
    /// The bytes are not text in a known encoding.
    Encoding,
    /// The text is not YAML.
    Syntax,
    /// The YAML does not fit the wanted type.
    Value,
    /// The input is past one of the [`Limits`](super::Limits).
    Limit,
    /// Compressed data, Base64 or a digest is damaged.
    Damaged,
    /// The value cannot be written.
    Write,
}

/// A fault and its place, shown as `file:line:column: field: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodecError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: CodecErrorKind,
    file: Option<String>,
    line: u32,
    column: u32,
    field: String,
    message: String,
}

impl CodecError {
    pub(crate) fn new(kind: CodecErrorKind, message: impl Display) -> Self {
        Self(Box::new(Details {
            kind,
            file: None,
            line: 0,
            column: 0,
            field: String::new(),
            message: super::spaces::explained(message.to_string()),
        }))
    }

    /// Sets the place unless a more exact one is known. Line 0 means the whole file.
    pub(crate) fn at(mut self, file: &str, line: u32, column: u32) -> Self {
        if self.0.file.is_none() {
            self.0.file = Some(file.to_owned());
            self.0.line = line;
            self.0.column = column;
        }
        self
    }

    /// Puts a field name, or an index such as `[2]`, in front of the field path.
    #[must_use]
    pub fn inside(mut self, field: &str) -> Self {
        let rest = &self.0.field;
        let dot = if rest.is_empty() || rest.starts_with('[') { "" } else { "." };
        self.0.field = format!("{field}{dot}{rest}");
        self
    }

    /// What sort of fault this is.
    pub fn kind(&self) -> CodecErrorKind {
        self.0.kind
    }

    /// The name of the source; empty when writing.
    pub fn file(&self) -> &str {
        self.0.file.as_deref().unwrap_or_default()
    }

    /// The line, from 1, if the fault has a place.
    pub fn line(&self) -> Option<u32> {
        (self.0.line > 0).then_some(self.0.line)
    }

    /// The column in characters, from 1, if the fault has a place.
    pub fn column(&self) -> Option<u32> {
        self.line().map(|_| self.0.column)
    }

    /// The path to the field, such as `waves[2].count`; empty at the top.
    pub fn field(&self) -> &str {
        &self.0.field
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl Display for CodecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line()) {
            (file, Some(line)) => write!(f, "{file}:{line}:{}: ", self.0.column)?,
            ("", None) => {}
            (file, None) => write!(f, "{file}: ")?,
        }
        if !self.field().is_empty() {
            write!(f, "{}: ", self.field())?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for CodecError {}

impl serde::de::Error for CodecError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(CodecErrorKind::Value, message)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let expected = expected.to_string();
        let is_bare = matches!(
            found,
            Unexpected::Bool(_)
                | Unexpected::Signed(_)
                | Unexpected::Unsigned(_)
                | Unexpected::Float(_)
        );
        let hint = if is_bare && expected.contains("string") { "; put it in quotes" } else { "" };
        Self::custom(format!("expected {expected}, found {found}{hint}"))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(unknown("key", name, known))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(unknown("choice", name, known))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::custom(format!("the key `{name}` is missing"))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::custom(format!("the key `{name}` is given twice; remove one"))
    }
}

fn unknown(what: &str, name: &str, known: &[&str]) -> String {
    let advice = match crate::nearest(name, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if name.contains(':') => "put a space after the colon".to_owned(),
        None if known.is_empty() => "none is expected here".to_owned(),
        None => format!("expected one of: {}", known.join(", ")),
    };
    format!("unknown {what} {}; {advice}", excerpt(name))
}

/// The start of `text` in backticks, short enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take(60).take_while(|c| *c != '\n').collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{shown}{more}`")
}
