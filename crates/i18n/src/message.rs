//! A text with its arguments, formatted as it is displayed.

use std::fmt::{self, Write};

use crate::{
    Argument, Direction, TextKey, Translations,
    argument::{Number, Value},
    pattern::{ChoiceKind, Forms, Piece, Pieces, exact_number},
    plural::Plurals,
};

const MAX_ARGUMENTS: usize = 12;

type Escape = fn(&str, &mut dyn Write) -> fmt::Result;

/// A translated text with up to 12 arguments. Pass it wherever a `Display` is taken; neither
/// building nor displaying it allocates. A placeholder with no argument is shown as written.
#[derive(Clone, Copy)]
#[must_use]
pub struct Message<'a> {
    translations: &'a Translations,
    /// `None` in a preview, which shows `default`.
    key: Option<TextKey<'a>>,
    default: Option<&'a str>,
    escape: Option<Escape>,
    /// A positional argument has no name.
    arguments: [Option<(&'a str, Argument<'a>)>; MAX_ARGUMENTS],
}

impl<'a> Message<'a> {
    pub(crate) fn new(translations: &'a Translations, key: TextKey<'a>) -> Self {
        Self { key: Some(key), default: None, ..Self::of_pattern(translations, "") }
    }

    pub(crate) fn of_pattern(translations: &'a Translations, pattern: &'a str) -> Self {
        Self {
            translations,
            key: None,
            default: Some(pattern),
            escape: None,
            arguments: [None; MAX_ARGUMENTS],
        }
    }

    /// Adds the next positional argument: `{0}`, then `{1}`. It is a number, a `bool`, or a
    /// reference to anything that can be displayed.
    pub fn arg(self, value: impl Into<Argument<'a>>) -> Self {
        self.with("", value)
    }

    /// Adds the argument `{name}`.
    pub fn with(mut self, name: &'a str, value: impl Into<Argument<'a>>) -> Self {
        if let Some(free) = self.arguments.iter_mut().find(|slot| slot.is_none()) {
            *free = Some((name, value.into()));
        }
        self
    }

    /// The pattern to use if no language has the key.
    pub fn or(self, default: &'a str) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Passes the arguments' text through `escape`, for a message that is read as markup next.
    pub fn escape_arguments(self, escape: fn(&str, &mut dyn Write) -> fmt::Result) -> Self {
        Self { escape: Some(escape), ..self }
    }

    /// Replaces the content of `buffer`, which allocates only if it has to grow.
    pub fn write_into(&self, buffer: &mut String) {
        buffer.clear();
        // Only an argument's own `Display` can fail, and what came before it is still worth showing.
        let _ = write!(buffer, "{self}");
    }

    fn argument(&self, name: &str) -> Option<Argument<'a>> {
        let mut all = self.arguments.iter().flatten();
        let named = all.clone().find(|(given, _)| *given == name);
        let positional =
            || all.by_ref().filter(|(given, _)| given.is_empty()).nth(name.parse().ok()?);
        named.or_else(positional).map(|(_, argument)| *argument)
    }

    fn write(
        &self,
        pieces: Pieces<'_>,
        count: Option<Argument<'_>>,
        grammar: Grammar<'_>,
        out: &mut dyn Write,
    ) -> fmt::Result {
        for (piece, source) in pieces {
            let argument = match piece {
                Piece::Argument(name) | Piece::Choice { name, .. } => self.argument(name),
                Piece::Count => count,
                _ => None,
            };
            match (piece, argument) {
                (Piece::Text(text) | Piece::Escaped(text), _) => out.write_str(text)?,
                (Piece::Choice { kind, forms, .. }, _) => {
                    let count = if kind == ChoiceKind::Select { count } else { argument };
                    if let Some(form) = choose(forms, kind, argument, grammar.plurals) {
                        self.write(form, count, grammar, out)?;
                    }
                }
                (_, Some(argument)) => self.write_argument(argument, grammar.direction, out)?,
                (_, None) => out.write_str(source)?,
            }
        }
        Ok(())
    }

    fn write_argument(
        &self,
        argument: Argument<'_>,
        direction: Direction,
        out: &mut dyn Write,
    ) -> fmt::Result {
        // Unicode isolates keep a Latin name from reordering the Arabic or Hebrew around it.
        let isolate =
            direction == Direction::RightToLeft && !matches!(argument.0, Value::Number(_));
        let (open, close) = if isolate { ("\u{2068}", "\u{2069}") } else { ("", "") };
        out.write_str(open)?;
        match self.escape {
            Some(escape) => write!(Escaping { escape, out }, "{argument}")?,
            None => write!(out, "{argument}")?,
        }
        out.write_str(close)
    }
}

/// What formatting needs to know of the language that a text came from.
#[derive(Clone, Copy)]
pub(crate) struct Grammar<'a> {
    pub(crate) plurals: &'a Plurals,
    pub(crate) direction: Direction,
}

/// Whether a pattern arranges several arguments, and has no words of its own.
fn is_only_arguments(pattern: &str) -> bool {
    let count = Pieces::of(pattern).try_fold(0, |count, (piece, _)| match piece {
        Piece::Argument(_) => Some(count + 1),
        Piece::Text(text) if text.contains(char::is_alphabetic) => None,
        Piece::Choice { .. } => None,
        _ => Some(count),
    });
    count > Some(1)
}

fn choose<'a>(
    forms: Forms<'a>,
    kind: ChoiceKind,
    argument: Option<Argument<'_>>,
    plurals: &Plurals,
) -> Option<Pieces<'a>> {
    let named = |name: &str| { forms }.find(|(selector, _)| selector.eq_ignore_ascii_case(name));
    let mut room = [0; 64];
    let value = match argument.map(|argument| argument.0) {
        Some(Value::Display(value)) => displayed(value, &mut room).map(Value::Text),
        other => other,
    };
    let value = match value {
        Some(Value::Text(text)) if kind != ChoiceKind::Select => {
            Number::parse(text).map(Value::Number)
        }
        other => other,
    };
    let chosen = match value {
        Some(Value::Number(number)) => {
            let is_exact =
                |selector: &str| exact_number(selector).is_some_and(|n| number.equals(n));
            let by_rule = || named(plurals.category(number, kind == ChoiceKind::Ordinal));
            { forms }.find(|(selector, _)| is_exact(selector)).or_else(by_rule)
        }
        Some(Value::Text(text)) => named(text),
        _ => None,
    };
    chosen.or_else(|| named("other")).or_else(|| forms.last()).map(|(_, form)| form)
}

/// What a value displays, if that fits into `room`.
fn displayed<'a>(value: &dyn fmt::Display, room: &'a mut [u8]) -> Option<&'a str> {
    struct Filling<'a>(&'a mut [u8], usize);
    impl Write for Filling<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let free = self.0.get_mut(self.1..self.1 + text.len()).ok_or(fmt::Error)?;
            free.copy_from_slice(text.as_bytes());
            self.1 += text.len();
            Ok(())
        }
    }
    let mut filling = Filling(room, 0);
    write!(filling, "{value}").ok()?;
    let Filling(room, length) = filling;
    str::from_utf8(&room[..length]).ok()
}

struct Escaping<'a> {
    escape: Escape,
    out: &'a mut dyn Write,
}

impl Write for Escaping<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        (self.escape)(text, self.out)
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(key) = self.key else {
            let pieces = Pieces::of(self.default.unwrap_or_default());
            return self.write(pieces, None, self.translations.current_grammar(), f);
        };
        let default = || Some((self.default?, self.translations.default_grammar()));
        match self.translations.pattern(key).or_else(default) {
            Some((pattern, grammar)) => {
                // Isolates give a text no direction, so `{class} {n}` would run left to right.
                if grammar.direction == Direction::RightToLeft && is_only_arguments(pattern) {
                    f.write_char('\u{200f}')?;
                }
                self.write(Pieces::of(pattern), None, grammar, f)
            }
            None => key.with_name(|name| f.write_str(name)),
        }
    }
}

impl fmt::Debug for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Message({self})")
    }
}
