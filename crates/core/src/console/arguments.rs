//! The words after a command's name.

use std::fmt::Display;
use std::str::FromStr;

use crate::{Error, Result};

/// The words that were typed after a command's name. Their number already fits its usage.
#[derive(Debug)]
pub struct Arguments<'a> {
    rest: &'a str,
    /// The usage's words for those that are left.
    names: &'static str,
}

/// The first word, and what follows it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

impl<'a> Arguments<'a> {
    /// Refuses too few words for `usage`, or too many.
    pub(super) fn new(usage: &'static str, words: &'a str) -> Result<Self> {
        let names = split_word(usage).1;
        let least = names.split_whitespace().filter(|name| !name.starts_with('[')).count();
        let most =
            if names.contains("...") { usize::MAX } else { names.split_whitespace().count() };
        if !(least..=most).contains(&words.split_whitespace().count()) {
            return Err(Error::msg(format!("write `{usage}`")));
        }
        Ok(Self { rest: words, names })
    }

    /// The next word, as a number, a `bool`, a `String` or anything else that parses.
    pub fn take<T: FromStr<Err: Display>>(&mut self) -> Result<T> {
        let (word, name);
        (word, self.rest) = split_word(self.rest);
        (name, self.names) = split_word(self.names);
        let name = name.trim_matches(['[', ']', '.']);
        word.parse().map_err(|error| Error::msg(format!("{name} cannot be `{word}`: {error}")))
    }

    /// The same for a word in brackets, which may be left out.
    pub fn take_or<T: FromStr<Err: Display>>(&mut self, default: T) -> Result<T> {
        if self.rest.is_empty() { Ok(default) } else { self.take() }
    }

    /// All that is left, spaces included, for a usage that ends in `...`.
    pub fn rest(&self) -> &'a str {
        self.rest
    }
}
