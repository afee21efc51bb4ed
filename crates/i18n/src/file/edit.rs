//! Edits. Each checks first and then changes, so one that fails changes nothing.

use engine_core::codec::same_name;

use super::{
    TranslationFile,
    layout::{
        CURRENT_ID, DESCRIPTIONS, DIRECTION, INFO, LANGUAGES, Layout, NAME, PREFIX, SHORT_NAME,
    },
    tree::{ROOT, TableId},
};
use crate::{
    Direction, I18nError, Language,
    error::Result,
    language::{default_among, is_code, same_code},
};

/// YAML allows a key of 1,024 characters on one line, and an escape takes up to six.
const MAX_KEY_LENGTH: usize = 160;

impl TranslationFile {
    /// Sets a pattern, adding the key if it is new. An empty one marks the text as missing.
    pub fn set_text(&mut self, language: &str, key: &str, text: &str) -> Result {
        self.require_language(language)?;
        let is_known = self.has_key(key);
        if !is_known {
            check_key(key)?;
        }
        if !is_known || self.text(language, key).unwrap_or_default() != text {
            self.put_text(language, key, text);
        }
        self.commit()
    }

    /// Sets the note for translators, adding the key if it is new.
    pub fn set_description(&mut self, key: &str, description: &str) -> Result {
        self.require_full("descriptions")?;
        if !self.has_key(key) {
            check_key(key)?;
        }
        if self.description(key).unwrap_or_default() != description {
            self.put_description(key, description);
        }
        self.commit()
    }

    /// Adds a key, with an empty text in the default language.
    pub fn add_key(&mut self, key: &str) -> Result {
        self.put_key(key)?;
        self.commit()
    }

    /// The key that [`add_next_key`](Self::add_next_key) would add: `prefix-N`, or a bare number.
    pub fn next_key(&self) -> String {
        self.numbered_key(self.next_id())
    }

    /// Adds the next numbered key and returns it. The number of a removed key is not used again.
    pub fn add_next_key(&mut self) -> Result<String> {
        let (id, key) = (self.next_id(), self.next_key());
        self.put_key(&key)?;
        if self.layout == Layout::Full {
            self.put_field(ROOT, CURRENT_ID, &id.to_string());
        }
        self.commit().map(|()| key)
    }

    /// Sets what numbered keys start with; existing keys stay as they are.
    pub fn set_prefix(&mut self, prefix: &str) -> Result {
        self.require_full("a prefix")?;
        self.put_field(ROOT, PREFIX, prefix);
        self.commit()
    }

    /// Copies a key's texts and description to a new key.
    pub fn clone_key(&mut self, from: &str, to: &str) -> Result {
        self.require_key(from)?;
        self.require_free_key(to)?;
        for table in self.key_tables() {
            if let Some(text) = self.tree.text(table, from).map(str::to_owned) {
                self.tree.set_text(table, to, &text);
            }
        }
        self.commit()
    }

    /// Renames a key in every language, in place.
    pub fn rename_key(&mut self, from: &str, to: &str) -> Result {
        self.require_key(from)?;
        if from != to {
            self.require_free_key(to)?;
        }
        for table in self.key_tables() {
            self.tree.rename(table, from, to);
        }
        self.commit()
    }

    /// Removes a key from every language.
    pub fn remove_key(&mut self, key: &str) -> Result {
        self.require_key(key)?;
        for table in self.key_tables() {
            self.tree.remove(table, key);
        }
        self.commit()
    }

    /// Adds a language with no texts; `name` is what a menu shows.
    pub fn add_language(&mut self, code: &str, name: &str) -> Result {
        self.require_free_language(code)?;
        self.put_language(&Language {
            name: Some(name.into()),
            short_name: Some(code.into()),
            ..Language::new(code)
        });
        self.commit()
    }

    /// Sets the name that a menu shows.
    pub fn set_language_name(&mut self, code: &str, name: &str) -> Result {
        self.require_full("language names")?;
        self.require_language(code)?;
        self.put_language(&Language { name: Some(name.into()), ..Language::new(code) });
        self.commit()
    }

    /// Changes a language's code, and its short name if that was the code.
    pub fn rename_language(&mut self, from: &str, to: &str) -> Result {
        self.require_full("another language")?;
        self.require_language(from)?;
        if !same_code(from, to) {
            self.require_free_language(to)?;
        }
        if let Some(info) = self.section(INFO).and_then(|info| self.child(info, from, same_code))
            && self.field(info, SHORT_NAME).is_some_and(|short| same_code(short, from))
        {
            self.put_field(info, SHORT_NAME, to);
        }
        for (table, code) in self.places_of_language(from) {
            self.tree.rename(table, &code, to);
        }
        self.commit()
    }

    /// Removes a language with its texts.
    pub fn remove_language(&mut self, code: &str) -> Result {
        self.require_full("any other set of languages")?;
        self.require_language(code)?;
        for (table, code) in self.places_of_language(code) {
            self.tree.remove(table, &code);
        }
        self.commit()
    }

    /// Lays another file over this one. An empty text never replaces one.
    pub fn merge(&mut self, later: &Self) -> Result {
        let languages = later.languages();
        if languages.iter().any(|language| !self.has_language(language.code())) {
            self.require_full("another language")?;
        }
        for language in &languages {
            self.put_language(language);
            let table = self.make_texts(language.code());
            for (key, text) in later.shared_texts(language.code()) {
                if !text.is_empty() || self.tree.get(table, key).is_none() {
                    self.tree.set_text(table, key, text);
                }
            }
        }
        if self.layout == Layout::Full {
            for (key, description) in later.texts_in(later.section(DESCRIPTIONS)) {
                self.put_description(key, description);
            }
            if later.current_id() > self.current_id() {
                self.put_field(ROOT, CURRENT_ID, &later.current_id().to_string());
            }
            if !later.prefix().is_empty() {
                self.put_field(ROOT, PREFIX, later.prefix());
            }
        }
        self.commit()
    }

    /// A new file with only this language and its name, to hand out or to ship apart.
    pub fn extract_language(&self, code: &str) -> Result<Self> {
        self.require_language(code)?;
        let mut single = Self::new();
        for language in self.languages().iter().filter(|language| same_code(language.code(), code))
        {
            single.put_language(language);
        }
        for (key, text) in self.texts(code) {
            single.put_text(code, key, text);
        }
        single.tree.forget_history();
        Ok(single)
    }

    /// Takes back the last edit; false if there is none.
    pub fn undo(&mut self) -> bool {
        self.tree.undo()
    }

    /// Makes the last undone edit again; false if there is none.
    pub fn redo(&mut self) -> bool {
        self.tree.redo()
    }

    /// Whether there is an edit to take back.
    pub fn can_undo(&self) -> bool {
        self.tree.history().0 > 0
    }

    /// Whether there is an undone edit to make again.
    pub fn can_redo(&self) -> bool {
        self.tree.history().1 > 0
    }

    pub(super) fn commit(&mut self) -> Result {
        self.tree.commit();
        Ok(())
    }

    fn numbered_key(&self, id: u64) -> String {
        match self.prefix() {
            "" => id.to_string(),
            prefix => format!("{prefix}-{id}"),
        }
    }

    fn next_id(&self) -> u64 {
        let tables = self.key_tables();
        let is_free =
            |key: String| tables.iter().all(|table| self.tree.get(*table, &key).is_none());
        let mut candidates = self.current_id().saturating_add(1)..=u64::MAX;
        candidates.find(|id| is_free(self.numbered_key(*id))).unwrap_or(u64::MAX)
    }

    fn places_of_language(&self, code: &str) -> Vec<(TableId, String)> {
        let tables = [LANGUAGES, INFO].into_iter().filter_map(|name| self.section(name));
        tables
            .filter_map(|table| {
                Some((table, self.tree.spelling(table, code, same_code)?.to_string()))
            })
            .collect()
    }

    fn make_child(&mut self, table: TableId, key: &str, same: fn(&str, &str) -> bool) -> TableId {
        let spelling = self.tree.spelling(table, key, same).cloned();
        self.tree.make_table(table, spelling.as_deref().unwrap_or(key))
    }

    fn make_texts(&mut self, code: &str) -> TableId {
        self.texts_of(code).unwrap_or_else(|| {
            let codes = self.codes();
            let code =
                codes.into_iter().find(|known| same_code(known, code)).unwrap_or(code).to_owned();
            let languages = self.make_child(ROOT, LANGUAGES, same_name);
            self.make_child(languages, &code, same_code)
        })
    }

    fn put_field(&mut self, table: TableId, name: &str, text: &str) {
        let spelling = self.tree.spelling(table, name, same_name).cloned();
        self.tree.set_text(table, spelling.as_deref().unwrap_or(name), text);
    }

    fn put_key(&mut self, key: &str) -> Result {
        self.require_free_key(key)?;
        let codes = self.codes();
        let code = default_among("", &codes).map(|index| codes[index].to_owned());
        self.put_text(
            &code.ok_or_else(|| I18nError::Refused("add a language first".into()))?,
            key,
            "",
        );
        Ok(())
    }

    pub(super) fn put_text(&mut self, language: &str, key: &str, text: &str) {
        let table = self.make_texts(language);
        self.tree.set_text(table, key, text);
    }

    pub(super) fn put_description(&mut self, key: &str, description: &str) {
        let table = self.make_child(ROOT, DESCRIPTIONS, same_name);
        self.tree.set_text(table, key, description);
    }

    pub(super) fn put_language(&mut self, language: &Language) {
        if self.layout != Layout::Full {
            return;
        }
        let direction =
            language.direction.map(|way| if way == Direction::RightToLeft { "rtl" } else { "ltr" });
        let fields = [
            (NAME, language.name.as_deref()),
            (SHORT_NAME, language.short_name.as_deref()),
            (DIRECTION, direction),
        ];
        for (name, text) in fields.into_iter().filter_map(|(name, text)| Some((name, text?))) {
            let all = self.make_child(ROOT, INFO, same_name);
            let info = self.make_child(all, language.code(), same_code);
            self.put_field(info, name, text);
        }
        self.make_texts(language.code());
    }

    pub(super) fn require_full(&self, what: &str) -> Result {
        match &self.layout {
            Layout::Full => Ok(()),
            Layout::Flat(code) | Layout::Wrapped(code) => Err(I18nError::Refused(format!(
                "this file holds only the texts of `{code}`; {what} would need the layout with `languages:`"
            ))),
        }
    }

    fn require_language(&self, code: &str) -> Result {
        if self.texts_of(code).is_some() || self.codes().iter().any(|known| same_code(known, code))
        {
            return Ok(());
        }
        let known = self.codes().into_iter().map(str::to_owned).collect();
        Err(I18nError::UnknownLanguage { code: code.to_owned(), known })
    }

    fn require_free_language(&self, code: &str) -> Result {
        self.require_full("another language")?;
        if !is_code(code) {
            return Err(I18nError::Refused(format!(
                "`{code}` is not a language code such as `de` or `pt-BR`"
            )));
        }
        if self.has_language(code) { Err(I18nError::Exists(code.to_owned())) } else { Ok(()) }
    }

    fn require_key(&self, key: &str) -> Result {
        if self.has_key(key) { Ok(()) } else { Err(I18nError::UnknownKey(key.to_owned())) }
    }

    fn require_free_key(&self, key: &str) -> Result {
        if self.has_key(key) { Err(I18nError::Exists(key.to_owned())) } else { check_key(key) }
    }
}

pub(super) fn check_key(key: &str) -> Result {
    if key.is_empty()
        || key.trim() != key
        || key.contains(char::is_control)
        || key.chars().count() > MAX_KEY_LENGTH
    {
        let rule = format!(
            "a key is one line of 1 to {MAX_KEY_LENGTH} characters, with no space at either end"
        );
        return Err(I18nError::Refused(rule));
    }
    Ok(())
}
