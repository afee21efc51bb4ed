//! A JSON or XML file as one kind of tree, read with errors that know their place.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use engine_core::Color;
use engine_core::codec::{decode_text, odd_space_hint};
use glam::{Vec2, vec2};

use crate::TileMapError;
use crate::error::{MAX_FILE_SIZE, Result};

/// Coordinates beyond this are damage, and sums of them stay far from overflow.
const MAX_NUMBER: f64 = 1e9;

#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    /// A list of whole numbers, kept small because a layer has millions.
    Ids(Vec<u32>),
    /// Named values, and in XML the line that they are on.
    Map(Vec<(String, Value)>, Option<u32>),
}

pub(crate) struct Document {
    path: String,
    root: Value,
}

impl Document {
    pub(crate) fn parse(path: &str, bytes: &[u8]) -> Result<Self> {
        let invalid = |line: usize, reason: String| TileMapError::Invalid {
            file: path.to_owned(),
            place: format!("line {line}"),
            reason,
        };
        if bytes.len() > MAX_FILE_SIZE {
            let reason = format!("the file is over the limit of {MAX_FILE_SIZE} bytes");
            return Err(invalid(1, format!("{reason}; save its layers compressed")));
        }
        let text = decode_text(bytes, path)
            .map_err(|error| invalid(error.line().unwrap_or(1) as usize, error.message().into()))?;
        let damaged = |line, reason: String| invalid(line, reason + &odd_space_hint(&text, line));
        let root = match text.trim_start().as_bytes().first() {
            Some(b'<') => super::xml::parse(&text).map_err(|(line, it)| damaged(line, it))?,
            Some(b'{') => serde_json::from_str(&text).map_err(|error| {
                damaged(error.line(), format!("the JSON is damaged ({error}); save it again"))
            })?,
            Some(_) => return Err(invalid(1, "this is neither XML nor JSON".into())),
            None => return Err(invalid(1, "the file is empty".into())),
        };
        Ok(Self { path: path.to_owned(), root })
    }

    pub(crate) fn root(&self) -> At<'_> {
        At { file: &self.path, value: &self.root, path: String::new(), line: None }.lined()
    }
}

/// A value of a document, and how to tell a person where it is.
#[derive(Clone)]
pub(crate) struct At<'a> {
    file: &'a str,
    pub(crate) value: &'a Value,
    path: String,
    line: Option<u32>,
}

impl<'a> At<'a> {
    pub(crate) fn file(&self) -> &'a str {
        self.file
    }

    pub(crate) fn error(&self, reason: impl Display) -> TileMapError {
        let place = match self.line {
            Some(line) => format!("line {line}"),
            None if self.path.is_empty() => "at the top".to_owned(),
            None => format!("in {}", self.path.trim_start_matches('.')),
        };
        TileMapError::Invalid { file: self.file.to_owned(), place, reason: reason.to_string() }
    }

    fn lined(self) -> Self {
        match self.value {
            Value::Map(_, Some(line)) => Self { line: Some(*line), ..self },
            _ => self,
        }
    }

    fn child(&self, value: &'a Value, step: fmt::Arguments) -> Self {
        let path = if self.line.is_some() { String::new() } else { format!("{}{step}", self.path) };
        Self { file: self.file, value, path, line: self.line }.lined()
    }

    fn pairs(&self) -> &'a [(String, Value)] {
        if let Value::Map(pairs, _) = self.value { pairs } else { &[] }
    }

    /// A null counts as absent.
    pub(crate) fn raw(&self, key: &str) -> Option<&'a Value> {
        let (_, value) = self.pairs().iter().find(|(name, _)| name == key)?;
        (!matches!(value, Value::Null)).then_some(value)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.raw(key).is_some()
    }

    pub(crate) fn get(&self, key: &str) -> Option<Self> {
        self.raw(key).map(|value| self.child(value, format_args!(".{key}")))
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&'a str, Self)> + use<'a, '_> {
        self.pairs().iter().map(|(key, value)| (&**key, self.child(value, format_args!(".{key}"))))
    }

    pub(crate) fn items(&self) -> Vec<Self> {
        let Value::List(items) = self.value else { return Vec::new() };
        items.iter().enumerate().map(|(n, item)| self.child(item, format_args!("[{n}]"))).collect()
    }

    /// The items of a list, which may be absent.
    pub(crate) fn list(&self, key: &str) -> Result<Vec<Self>> {
        match self.get(key) {
            Some(list) if matches!(list.value, Value::List(_)) => Ok(list.items()),
            Some(At { value: Value::Ids(ids), .. }) if ids.is_empty() => Ok(Vec::new()),
            Some(_) => Err(self.wrong(key, "a list")),
            None => Ok(Vec::new()),
        }
    }

    pub(crate) fn wrong(&self, key: &str, wanted: &str) -> TileMapError {
        let found = match self.raw(key) {
            None => return self.error(format!("`{key}` is missing; it must be {wanted}")),
            Some(Value::Text(text)) => format!("`{}`", text.chars().take(40).collect::<String>()),
            Some(Value::Number(number)) => number.to_string(),
            Some(Value::Bool(flag)) => flag.to_string(),
            Some(_) => return self.error(format!("`{key}` must be {wanted}")),
        };
        self.error(format!("`{key}` is {found}; it must be {wanted}"))
    }

    pub(crate) fn text(&self, key: &str) -> Result<Option<&'a str>> {
        match self.raw(key) {
            Some(Value::Text(text)) => Ok(Some(text)),
            Some(_) => Err(self.wrong(key, "text")),
            None => Ok(None),
        }
    }

    /// Text that is empty when absent.
    pub(crate) fn string(&self, key: &str) -> Result<String> {
        Ok(self.text(key)?.unwrap_or_default().to_owned())
    }

    pub(crate) fn number(&self, key: &str) -> Result<Option<f64>> {
        let number = match self.raw(key) {
            Some(Value::Number(number)) => Some(*number),
            Some(Value::Text(text)) => text.trim().parse().ok(),
            Some(_) => None,
            None => return Ok(None),
        };
        number.filter(|it| it.is_finite()).map(Some).ok_or_else(|| self.wrong(key, "a number"))
    }

    pub(crate) fn float(&self, key: &str, default: f32) -> Result<f32> {
        match self.number(key)? {
            Some(number) if number.abs() > MAX_NUMBER => Err(self.wrong(key, "under a billion")),
            number => Ok(number.map_or(default, |number| number as f32)),
        }
    }

    pub(crate) fn vector(&self, x: &str, y: &str, default: Vec2) -> Result<Vec2> {
        Ok(vec2(self.float(x, default.x)?, self.float(y, default.y)?))
    }

    /// A whole number within `range`, which must be there unless it has a default.
    pub(crate) fn int<T>(
        &self,
        key: &str,
        range: RangeInclusive<T>,
        default: Option<T>,
    ) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let value = match self.number(key)? {
            Some(number) if number.fract() == 0.0 => T::try_from(number as i64).ok(),
            Some(_) => None,
            None if default.is_some() => return default.ok_or_else(|| self.wrong(key, "set")),
            None => None,
        };
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            self.wrong(key, &format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// A list of exactly `N` numbers.
    pub(crate) fn numbers<const N: usize>(&self, key: &str) -> Result<[f32; N]> {
        let number = |value: &Value| match value {
            Value::Number(number) if number.abs() <= MAX_NUMBER => Some(*number as f32),
            _ => None,
        };
        let numbers: Option<Vec<f32>> = match self.raw(key) {
            Some(Value::Ids(ids)) => {
                ids.iter().map(|id| number(&Value::Number((*id).into()))).collect()
            }
            Some(Value::List(items)) => items.iter().map(number).collect(),
            _ => None,
        };
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers.ok_or_else(|| self.wrong(key, &format!("a list of {N} numbers")))
    }

    pub(crate) fn flag(&self, key: &str, default: bool) -> Result<bool> {
        match self.raw(key) {
            Some(Value::Bool(flag)) => Ok(*flag),
            Some(Value::Number(number)) => Ok(*number != 0.0),
            Some(Value::Text(text)) if matches!(&**text, "1" | "true") => Ok(true),
            Some(Value::Text(text)) if matches!(&**text, "0" | "false") => Ok(false),
            Some(_) => Err(self.wrong(key, "true or false")),
            None => Ok(default),
        }
    }

    /// One of some words, the first of which is the default.
    pub(crate) fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text(key)?;
        let chosen = choices.iter().find(|(name, _)| word.is_none_or(|word| word == *name));
        chosen.map(|(_, value)| *value).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|it| it.0).filter(|it| !it.is_empty()).collect();
            self.wrong(key, &format!("one of those that are supported: {}", names.join(", ")))
        })
    }

    /// `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
    pub(crate) fn color(&self, key: &str) -> Result<Option<Color>> {
        let Some(text) = self.text(key)?.filter(|text| !text.is_empty()) else { return Ok(None) };
        let digits = text.trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
            (6, Ok([_, r, g, b])) => Ok(Some(Color::rgb(r, g, b))),
            (8, Ok([a, r, g, b])) => Ok(Some(Color::rgba(r, g, b, a))),
            _ => Err(self.wrong(key, "a colour, #RRGGBB or #AARRGGBB")),
        }
    }
}
