//! The built-in texts, and how a game's own take their place.

use std::{collections::HashMap, fmt, sync::OnceLock};

use engine_core::Cx;
use engine_i18n::{Argument, TranslationFile, Translations};

const SOURCES: [(&str, &str); 6] = [
    ("en", include_str!("../../texts/en.yaml")),
    ("de", include_str!("../../texts/de.yaml")),
    ("ru", include_str!("../../texts/ru.yaml")),
    ("ja", include_str!("../../texts/ja.yaml")),
    ("zh", include_str!("../../texts/zh.yaml")),
    ("ar", include_str!("../../texts/ar.yaml")),
];

static PATTERNS: [OnceLock<HashMap<String, String>>; SOURCES.len()] =
    [const { OnceLock::new() }; SOURCES.len()];

thread_local! {
    /// Formats for a game that has no translations.
    static UNTRANSLATED: Translations = Translations::new();
}

/// The built-in pattern of `key` in a language, whatever its region.
pub(super) fn built_in(language: &str, key: &str) -> Option<&'static str> {
    let base = language.split(['-', '_']).next()?;
    let index = SOURCES.iter().position(|(code, _)| code.eq_ignore_ascii_case(base))?;
    let patterns = PATTERNS[index].get_or_init(|| {
        let (code, source) = SOURCES[index];
        let file = TranslationFile::parse(source.as_bytes(), &format!("{code}.yaml"));
        let texts = file.iter().flat_map(|file| file.texts(code));
        texts.map(|(key, text)| (key.to_owned(), text.to_owned())).collect()
    });
    patterns.get(key).map(String::as_str)
}

/// Whether the game has a text for `key`, in this language or the one that it falls back to.
pub(super) fn game_has(cx: &Cx, key: &str) -> bool {
    cx.try_service::<Translations>().is_some_and(|game| game.get(key).is_some())
}

/// The text of a key, looked up as it is displayed. An unknown key shows as it is.
pub(super) fn text<'a>(cx: &'a Cx, key: &'a str) -> Text<'a> {
    text_in(cx.try_service(), key)
}

pub(crate) fn text_in<'a>(game: Option<&'a Translations>, key: &'a str) -> Text<'a> {
    Text { game, key, argument: None }
}

/// The text of `key` if there is one, and otherwise that of `fallback`.
pub(super) fn text_or<'a>(cx: &'a Cx, key: &'a str, fallback: &'a str) -> Text<'a> {
    let is_known = game_has(cx, key) || built_in("en", key).is_some();
    text(cx, if is_known { key } else { fallback })
}

/// A fraction as a percentage.
pub(super) fn percent(cx: &Cx, fraction: f32) -> Text<'_> {
    text(cx, "ui.percent").arg((fraction * 100.0).round() as i32)
}

#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    game: Option<&'a Translations>,
    key: &'a str,
    argument: Option<Argument<'a>>,
}

impl<'a> Text<'a> {
    pub(super) fn arg(self, value: impl Into<Argument<'a>>) -> Self {
        Self { argument: Some(value.into()), ..self }
    }

    fn write(&self, game: &Translations, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The player's language comes first, so that a game which rewords a text in English alone
        // does not put English into the German menu.
        let stock = || {
            let english = || built_in("en", self.key).filter(|_| game.get(self.key).is_none());
            built_in(game.language().code(), self.key).or_else(english)
        };
        let message = match (!game.is_translated(self.key)).then(stock).flatten() {
            Some(pattern) => game.preview(pattern),
            None => game.text(self.key),
        };
        fmt::Display::fmt(&self.argument.map_or(message, |value| message.arg(value)), f)
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game {
            Some(game) => self.write(game, f),
            None => UNTRANSLATED.with(|none| self.write(none, f)),
        }
    }
}

/// Builds keys such as `action.fire` in one buffer, which soon stops growing.
#[derive(Clone, Default)]
pub(super) struct KeyBuffer(String);

impl KeyBuffer {
    pub(super) fn join(&mut self, prefix: &str, name: &str) -> &str {
        self.0.clear();
        self.0.extend([prefix, name]);
        &self.0
    }
}
