//! A YAML tree that remembers how and where each value was written.

use std::{borrow::Cow, fmt, ops::Range, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    CodecError, CodecErrorKind, Limits, decode_text, read::Reader, repair::repair, scalar, yaml,
};

/// How a [`Node`] was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Style {
    /// A scalar with no quotes.
    #[default]
    Plain,
    /// `'text'`
    SingleQuoted,
    /// `"text"`
    DoubleQuoted,
    /// Lines of text after `|`.
    Literal,
    /// Lines of text after `>`.
    Folded,
    /// A list or map with one item a line.
    Block,
    /// A list or map in brackets.
    Flow,
    /// Text from a command line: taken as it is, or as YAML if a list or map is wanted.
    Argument,
    /// A map made by [`Node::merge`].
    Merged,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Scalar(Box<str>),
    List(Arc<[Node]>),
    Map(Arc<[(Node, Node)]>),
}

/// A scalar, list or map that has not been given a type yet. It keeps its raw text and its place
/// in the file, and is cheap to clone.
///
/// As a field of a serde struct it captures that part of the file, to be [read](Self::read) later.
/// Below `#[serde(flatten)]` or an untagged or internally tagged enum, serde copies values first,
/// and places and spellings are lost.
#[derive(Clone)]
pub struct Node {
    pub(super) value: Value,
    pub(super) style: Style,
    pub(super) tag: Option<Arc<str>>,
    pub(super) file: Arc<str>,
    pub(super) line: u32,
    pub(super) column: u32,
    pub(super) span: Range<u32>,
}

impl Node {
    /// Parses a file within the default [`Limits`]. An empty file gives a null.
    pub fn parse(bytes: &[u8], file: &str) -> Result<Self, CodecError> {
        Self::parse_within(bytes, file, &Limits::default())
    }

    /// Parses a file within other limits.
    pub fn parse_within(bytes: &[u8], file: &str, limits: &Limits) -> Result<Self, CodecError> {
        Self::parse_with_text(bytes, file, limits).map(|(node, _)| node)
    }

    /// For tools that edit a file: also gives the text that [spans](Self::span) count in, which is
    /// decoded and has its slips, such as indentation with tabs, mended.
    #[doc(hidden)]
    pub fn parse_with_text<'a>(
        bytes: &'a [u8],
        file: &str,
        limits: &Limits,
    ) -> Result<(Self, Cow<'a, str>), CodecError> {
        // Spans are 32 bits wide, and the text can double as it is decoded and mended.
        let most = limits.size.min(1 << 30);
        if bytes.len() > most {
            let message = format!("the file is larger than the limit of {most} bytes; split it");
            return Err(CodecError::new(CodecErrorKind::Limit, message).at(file, 0, 0));
        }
        let text = decode_text(bytes, file)?;
        match yaml::parse(&text, file, limits) {
            Err(error) if error.kind() == CodecErrorKind::Syntax => {
                let mended = repair(&text).ok_or(error)?;
                Ok((yaml::parse(&mended, file, limits)?, mended.into()))
            }
            parsed => Ok((parsed?, text)),
        }
    }

    /// The tree that `value` is written as.
    pub fn from_value<T: Serialize + ?Sized>(value: &T) -> Result<Self, CodecError> {
        Ok(Self::parse(super::to_yaml(value)?.as_bytes(), "")?.placed_in(&"".into()))
    }

    /// Text typed on a command line; `source` names it in errors.
    pub fn argument(text: &str, source: &str) -> Self {
        let bare = Self { file: source.into(), ..Self::scalar(text, Style::Argument) };
        let quoted = text.starts_with(['"', '\'']).then(|| bare.parse_again(text).ok()).flatten();
        quoted.filter(|node| node.as_str().is_some()).unwrap_or(bare)
    }

    /// A scalar that is text whatever it looks like.
    pub fn text(text: &str) -> Self {
        Self::scalar(text, Style::DoubleQuoted)
    }

    /// A list of these items.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::unplaced(Value::List(items.into_iter().collect()), Style::Block)
    }

    /// A map of these keys and values.
    pub fn map(entries: impl IntoIterator<Item = (Self, Self)>) -> Self {
        Self::unplaced(Value::Map(entries.into_iter().collect()), Style::Block)
    }

    pub(super) fn scalar(text: &str, style: Style) -> Self {
        Self::unplaced(Value::Scalar(text.into()), style)
    }

    fn unplaced(value: Value, style: Style) -> Self {
        Self { value, style, tag: None, file: Arc::default(), line: 0, column: 0, span: 0..0 }
    }

    /// This node at the place of another, for errors.
    #[doc(hidden)]
    #[must_use]
    pub fn placed_at(self, other: &Self) -> Self {
        Self { file: other.file.clone(), line: other.line, column: other.column, ..self }
    }

    /// The same tree, attributed to a source that has no lines.
    fn placed_in(&self, file: &Arc<str>) -> Self {
        let value = match &self.value {
            Value::Scalar(_) => self.value.clone(),
            Value::List(items) => {
                Value::List(items.iter().map(|item| item.placed_in(file)).collect())
            }
            Value::Map(entries) => Value::Map(
                entries.iter().map(|(k, v)| (k.placed_in(file), v.placed_in(file))).collect(),
            ),
        };
        Self { file: file.clone(), tag: self.tag.clone(), ..Self::unplaced(value, self.style) }
    }

    /// Parses `text` as if it stood at this node's source.
    pub(super) fn parse_again(&self, text: &str) -> Result<Self, CodecError> {
        match Self::parse(text.as_bytes(), &self.file) {
            Ok(node) => Ok(node.placed_in(&self.file)),
            Err(error) => Err(self.error(error.message())),
        }
    }

    /// The list or map that an argument in brackets stands for.
    pub(super) fn bracketed_argument(&self) -> Option<Result<Self, CodecError>> {
        let text = self.as_str().filter(|_| self.style == Style::Argument)?;
        text.starts_with(['[', '{']).then(|| self.parse_again(text))
    }

    /// Reads this node as a `T`. Unknown fields are skipped unless the type denies them.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, CodecError> {
        Reader::new(self, false).read(std::marker::PhantomData)
    }

    /// Reads this node as a `T`; an unknown field is an error that names the nearest known one.
    pub fn read_strict<T: DeserializeOwned>(&self) -> Result<T, CodecError> {
        Reader::new(self, true).read(std::marker::PhantomData)
    }

    /// An error at this node's place, for checks of one's own.
    pub fn error(&self, message: impl fmt::Display) -> CodecError {
        self.locate(CodecError::new(CodecErrorKind::Value, message))
    }

    pub(super) fn locate(&self, error: CodecError) -> CodecError {
        error.at(&self.file, self.line, self.column)
    }

    /// The text of a scalar, with quotes and escapes resolved but no type applied.
    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list.
    pub fn as_list(&self) -> Option<&[Self]> {
        match &self.value {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    /// The keys and values of a map, in the file's order.
    pub fn as_map(&self) -> Option<&[(Self, Self)]> {
        match &self.value {
            Value::Map(entries) => Some(entries),
            _ => None,
        }
    }

    /// The items of a list, none for a null, and otherwise an error.
    pub fn items(&self) -> Result<&[Self], CodecError> {
        let items = self.as_list().or(self.is_null().then_some(&[]));
        items.ok_or_else(|| self.mismatch("a list"))
    }

    /// The entries of a map, none for a null, and otherwise an error.
    pub fn entries(&self) -> Result<&[(Self, Self)], CodecError> {
        let entries = self.as_map().or(self.is_null().then_some(&[]));
        entries.ok_or_else(|| self.mismatch("a map of `key: value`"))
    }

    /// The value of exactly this key in a map. It looks at each entry in turn.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let mut entries = self.as_map()?.iter();
        entries.find(|(name, _)| name.as_str() == Some(key)).map(|(_, value)| value)
    }

    /// Whether this is an unquoted `null`, `~` or nothing at all.
    pub fn is_null(&self) -> bool {
        self.tag.is_none() && self.bare_text().is_some_and(scalar::is_null)
    }

    /// The text of a scalar that has no quotes, and so might be of any type.
    pub(super) fn bare_text(&self) -> Option<&str> {
        let is_bare = matches!(self.style, Style::Plain | Style::Argument);
        self.as_str().filter(|_| is_bare && self.tag.as_deref() != Some("!!str"))
    }

    /// The name in a tag such as `!Laser`, which is another way to write an enum variant.
    pub fn tag(&self) -> Option<&str> {
        self.tag.as_deref().filter(|tag| !tag.starts_with('!'))
    }

    /// The name of the source.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1; 0 if the node is not from a file.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> u32 {
        self.column
    }

    /// Its bytes in the text of [`parse_with_text`](Self::parse_with_text).
    /// An alias has the span of its anchor.
    #[doc(hidden)]
    pub fn span(&self) -> Range<usize> {
        self.span.start as usize..self.span.end as usize
    }

    /// How it was written.
    #[doc(hidden)]
    pub fn style(&self) -> Style {
        self.style
    }

    /// This tree with `over` laid on top: maps merge key by key, and anything else is replaced.
    /// A key with nothing after it leaves a map as it is.
    #[must_use]
    pub fn merge(&self, over: &Self) -> Self {
        let Some(base) = self.as_map().filter(|_| self.tag == over.tag) else {
            return over.clone();
        };
        if let Some(Ok(parsed)) = over.bracketed_argument() {
            return self.merge(&parsed);
        }
        let Some(changes) = over.as_map() else {
            return if over.bare_text() == Some("") { self } else { over }.clone();
        };
        let mut entries = base.to_vec();
        let mut kept = entries.len();
        for (key, value) in changes {
            let is_alike = |other: &Self| {
                key.as_str().zip(other.as_str()).is_some_and(|(a, b)| scalar::same_name(a, b))
            };
            let exact = entries[..kept].iter().position(|(other, _)| other.value == key.value);
            // What was written last goes last: that is the variant, if the map is read as an enum.
            match exact.or_else(|| entries[..kept].iter().position(|(other, _)| is_alike(other))) {
                Some(index) => {
                    let (known_key, old) = entries.remove(index);
                    kept -= 1;
                    entries.push((known_key.placed_at(key), old.merge(value)));
                }
                None => entries.push((key.clone(), value.clone())),
            }
        }
        let style = if kept > 0 { Style::Merged } else { over.style };
        Self { value: Value::Map(entries.into()), style, ..over.clone() }
    }

    pub(super) fn mismatch(&self, expected: &str) -> CodecError {
        let found = match &self.value {
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) if self.style == Style::Flow && expected == "text" => {
                "a map; put text that starts with `{` in quotes".to_owned()
            }
            Value::Map(_) => "a map".to_owned(),
            Value::Scalar(text) if text.is_empty() => "nothing".to_owned(),
            Value::Scalar(text) => {
                let hint = if expected.contains("map") && text.contains([':', '=']) {
                    "; write a colon and a space after each key"
                } else if expected.contains("number") && text.contains(',') {
                    "; write decimals with a point, and no separators"
                } else {
                    ""
                };
                format!("{}{hint}", super::error::excerpt(text))
            }
        };
        self.error(format!("expected {expected}, found {found}"))
    }
}

/// A null.
impl Default for Node {
    fn default() -> Self {
        Self::scalar("", Style::Plain)
    }
}

/// Compares content, not places or quoting.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (self.is_null(), other.is_null()) {
            (false, false) => self.value == other.value && self.tag() == other.tag(),
            (a, b) => a == b,
        }
    }
}

/// One line, in the manner of YAML's flow style; for people, not for parsing.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index: usize| if index > 0 { ", " } else { "" };
        match &self.value {
            Value::Scalar(text) => f.write_str(text),
            Value::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", comma(index))?;
                }
                f.write_str("]")
            }
            Value::Map(entries) => {
                f.write_str("{")?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    write!(f, "{}{key}: {value}", comma(index))?;
                }
                f.write_str("}")
            }
        }
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Node({self})")
    }
}
