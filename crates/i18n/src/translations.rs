//! The texts of all languages, and which language is shown.

use std::{fmt, sync::Arc};

use engine_resource::Resources;
use foldhash::HashMap;

use crate::{
    I18nError, Language, Message, TextKey, TranslationFile,
    error::Result,
    language::{best_match, default_among, lineage, same_code},
    message::Grammar,
    pattern::{Piece, Pieces},
    plural::Plurals,
    pseudo::pseudo,
};

#[derive(Clone)]
struct Text {
    pattern: Arc<str>,
    /// With its escapes resolved; mostly the same allocation.
    shown: Arc<str>,
}

impl Text {
    fn new(pattern: Arc<str>) -> Self {
        if !pattern.contains('\\') && !pattern.contains("{{") && !pattern.contains("}}") {
            return Self { shown: pattern.clone(), pattern };
        }
        let pieces = Pieces::of(&pattern).map(|(piece, source)| match piece {
            Piece::Escaped(text) => text,
            _ => source,
        });
        Self { shown: pieces.collect::<String>().into(), pattern }
    }
}

/// One language's texts, by key number.
struct Column {
    language: Language,
    plurals: Plurals,
    texts: Vec<Option<Text>>,
}

impl Column {
    fn new(code: &str, rules_of: &str) -> Self {
        Self { language: Language::new(code), plurals: Plurals::of(rules_of), texts: Vec::new() }
    }

    fn grammar(&self) -> Grammar<'_> {
        Grammar { plurals: &self.plurals, direction: self.language.direction() }
    }

    /// Its code without script or region.
    fn base(&self) -> &str {
        self.language.code().split(['-', '_']).next().unwrap_or_default()
    }

    fn text(&self, number: usize) -> Option<(&Text, &Self)> {
        Some((self.texts.get(number)?.as_ref()?, self))
    }
}

/// A text that a mounted file has set, with what it hides.
struct Cover {
    column: usize,
    number: usize,
    hidden: Option<Text>,
}

/// The texts of a game in all its languages. It is the service behind `cx.tr(..)`, and works alone
/// too.
pub struct Translations {
    keys: HashMap<Arc<str>, usize>,
    columns: Vec<Column>,
    /// Files that lie over all others, and can be taken off again.
    mounted: Vec<TranslationFile>,
    covers: Vec<Cover>,
    /// The columns after these hold languages that only mounted files have.
    own_columns: usize,
    /// The texts that come with the engine, by the same key numbers.
    built_in: Vec<Column>,
    /// The columns that a look-up tries.
    chain: Vec<usize>,
    default_column: Option<usize>,
    pseudo: Option<Column>,
    /// Stands in while nothing is loaded.
    empty: Column,
    wishes: Vec<String>,
    default_code: String,
    revision: u64,
    /// The player's last choice, until the module has saved it.
    pub(crate) unsaved_choice: Option<String>,
}

impl Default for Translations {
    fn default() -> Self {
        Self {
            keys: HashMap::default(),
            columns: Vec::new(),
            mounted: Vec::new(),
            covers: Vec::new(),
            own_columns: 0,
            built_in: Vec::new(),
            chain: Vec::new(),
            default_column: None,
            pseudo: None,
            empty: Column::new("en", "en"),
            wishes: Vec::new(),
            default_code: String::new(),
            revision: 0,
            unsaved_choice: None,
        }
    }
}

impl Translations {
    /// No texts: every message shows its default or its key.
    pub fn new() -> Self {
        Self::default()
    }

    /// The texts of one file; `file` names it in errors.
    pub fn parse(bytes: &[u8], file: &str) -> Result<Self> {
        let mut translations = Self::new();
        translations.merge(&TranslationFile::parse(bytes, file)?);
        Ok(translations)
    }

    /// Merges a file or a folder of the game's data, layer by layer, so that mods add to it.
    /// `i18n/i18n.yaml` stands for its folder. On an error nothing changes.
    pub fn load(&mut self, resources: &Resources, path: &str) -> Result {
        for file in crate::files::read_resources(resources, path)? {
            self.merge(&file);
        }
        Ok(())
    }

    /// Lays a file over what is there. An empty text never replaces one.
    pub fn merge(&mut self, file: &TranslationFile) {
        let mounted = self.take_mounted();
        self.lay(file, false);
        self.own_columns = self.columns.len();
        self.set_mounted(mounted);
    }

    /// Replaces the files that lie over all others, and gives back what the old ones hid.
    pub(crate) fn set_mounted(&mut self, files: Vec<TranslationFile>) {
        self.take_mounted();
        files.iter().for_each(|file| self.lay(file, true));
        self.mounted = files;
        self.resolve();
    }

    fn take_mounted(&mut self) -> Vec<TranslationFile> {
        while let Some(Cover { column, number, hidden }) = self.covers.pop() {
            self.columns[column].texts[number] = hidden;
        }
        self.columns.truncate(self.own_columns);
        std::mem::take(&mut self.mounted)
    }

    fn lay(&mut self, file: &TranslationFile, is_mounted: bool) {
        for language in file.languages() {
            let code = language.code();
            let known =
                self.columns.iter().position(|column| same_code(column.language.code(), code));
            let index = known.unwrap_or_else(|| {
                self.columns.push(Column::new(code, code));
                self.columns.len() - 1
            });
            let column = &mut self.columns[index];
            for (key, text) in file.shared_texts(code).filter(|(_, text)| !text.is_empty()) {
                let next = self.keys.len();
                let number = *self.keys.entry(key.clone()).or_insert(next);
                column.texts.resize(column.texts.len().max(number + 1), None);
                let hidden = column.texts[number].replace(Text::new(text.clone()));
                self.covers.extend(is_mounted.then_some(Cover { column: index, number, hidden }));
            }
            if !is_mounted || index >= self.own_columns {
                column.language.update(language);
            }
        }
    }

    /// Adds the texts that a library brings along, as the ready-made menus do. They add no language
    /// to [`languages`](Self::languages), and go by codes with no region.
    ///
    /// The first of these counts: the game's text in the player's language, the built-in one in that
    /// language, the game's in its default language, and the built-in English.
    #[doc(hidden)]
    pub fn add_built_in(&mut self, file: &TranslationFile) {
        for code in file.languages().iter().map(Language::code) {
            let known = self.built_in.iter().position(|it| same_code(it.language.code(), code));
            let index = known.unwrap_or_else(|| {
                self.built_in.push(Column::new(code, code));
                self.built_in.len() - 1
            });
            let texts = &mut self.built_in[index].texts;
            for (key, text) in file.shared_texts(code).filter(|(_, text)| !text.is_empty()) {
                let next = self.keys.len();
                let number = *self.keys.entry(key.clone()).or_insert(next);
                texts.resize(texts.len().max(number + 1), None);
                texts[number] = Some(Text::new(text.clone()));
            }
        }
        self.revision += 1;
    }

    /// The text of a key, ready for arguments and display.
    pub fn text<'a>(&'a self, key: impl Into<TextKey<'a>>) -> Message<'a> {
        Message::new(self, key.into())
    }

    /// Formats a pattern that is not in any file, by the rules of the current language.
    pub fn preview<'a>(&'a self, pattern: &'a str) -> Message<'a> {
        Message::of_pattern(self, pattern)
    }

    /// The text of a key that takes no arguments, if any language in the fallback chain has it.
    pub fn get<'k>(&self, key: impl Into<TextKey<'k>>) -> Option<&str> {
        self.find(key.into()).map(|(text, _)| &*text.shown)
    }

    /// Whether the game has a text for the key that could be shown now. Built-in ones do not count.
    #[doc(hidden)]
    pub fn has_own<'k>(&self, key: impl Into<TextKey<'k>>) -> bool {
        self.number(key.into()).and_then(|number| self.find_own(number)).is_some()
    }

    /// The built-in text of a key in one language, whatever is shown now.
    #[doc(hidden)]
    pub fn built_in<'k>(&self, code: &str, key: impl Into<TextKey<'k>>) -> Option<&str> {
        self.find_built_in(code, self.number(key.into())?).map(|(text, _)| &*text.shown)
    }

    /// Every key that was ever loaded, in no order. For `cargo engine check`.
    #[doc(hidden)]
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.keys.keys().map(|key| &**key)
    }

    pub(crate) fn pattern(&self, key: TextKey<'_>) -> Option<(&str, Grammar<'_>)> {
        self.find(key).map(|(text, column)| (&*text.pattern, column.grammar()))
    }

    fn find(&self, key: TextKey<'_>) -> Option<(&Text, &Column)> {
        let (number, base) = (self.number(key)?, self.current_column().base());
        let own = self.find_own(number);
        // A game that rewords a text in English alone must not put English into the German menu.
        own.filter(|(_, column)| column.base().eq_ignore_ascii_case(base))
            .or_else(|| self.find_built_in(base, number))
            .or(own)
            .or_else(|| self.find_built_in("en", number))
    }

    fn number(&self, key: TextKey<'_>) -> Option<usize> {
        key.with_name(|name| self.keys.get(name)).copied()
    }

    fn find_own(&self, number: usize) -> Option<(&Text, &Column)> {
        self.tried().find_map(|column| column.text(number))
    }

    fn find_built_in(&self, code: &str, number: usize) -> Option<(&Text, &Column)> {
        self.built_in.iter().find(|column| same_code(column.language.code(), code))?.text(number)
    }

    fn tried(&self) -> impl Iterator<Item = &Column> {
        self.pseudo.iter().chain(self.chain.iter().map(|index| &self.columns[*index]))
    }

    fn current_column(&self) -> &Column {
        self.tried().next().unwrap_or(&self.empty)
    }

    fn default_column(&self) -> &Column {
        self.default_column.map_or(&self.empty, |index| &self.columns[index])
    }

    pub(crate) fn current_grammar(&self) -> Grammar<'_> {
        self.current_column().grammar()
    }

    pub(crate) fn default_grammar(&self) -> Grammar<'_> {
        self.default_column().grammar()
    }

    /// The language that is shown.
    pub fn language(&self) -> &Language {
        &self.current_column().language
    }

    /// The language that the others fall back to.
    pub fn default_language(&self) -> &Language {
        &self.default_column().language
    }

    /// All languages in the order of their files, without the pseudo-language.
    pub fn languages(&self) -> impl ExactSizeIterator<Item = &Language> {
        self.columns.iter().map(|column| &column.language)
    }

    /// Changes whenever a look-up might give another result: compare it to keep laid-out text.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Switches to a language or its closest relative (`pt` for `pt-BR`), or to
    /// [`Language::PSEUDO`]. In a game the choice is saved, and `LanguageChanged` follows.
    pub fn set_language(&mut self, code: &str) -> Result {
        if same_code(code, Language::PSEUDO) {
            self.prefer([code]);
            return Ok(());
        }
        self.require(code)?;
        self.prefer([code]);
        self.unsaved_choice = Some(self.language().code().to_owned());
        Ok(())
    }

    pub(crate) fn require(&self, code: &str) -> Result {
        if same_code(code, Language::PSEUDO) || best_match(code, &self.codes()).is_some() {
            return Ok(());
        }
        let known = self.codes().into_iter().map(str::to_owned).collect();
        Err(I18nError::UnknownLanguage { code: code.to_owned(), known })
    }

    /// Shows the first of these languages that exists, now or after a later merge, and otherwise
    /// the default language.
    pub fn prefer<S: AsRef<str>>(&mut self, codes: impl IntoIterator<Item = S>) {
        self.wishes = codes.into_iter().map(|code| code.as_ref().to_owned()).collect();
        self.resolve();
    }

    /// The languages of the system's user, the best liked first, for [`prefer`](Self::prefer).
    pub fn system_languages() -> Vec<String> {
        sys_locale::get_locales().collect()
    }

    /// Chooses the language to fall back to. Otherwise it is English, or failing that the first.
    pub fn set_default_language(&mut self, code: &str) {
        code.clone_into(&mut self.default_code);
        self.empty = Column::new(code, code);
        self.resolve();
    }

    fn codes(&self) -> Vec<&str> {
        self.languages().map(Language::code).collect()
    }

    fn resolve(&mut self) {
        let codes = self.codes();
        let default = default_among(&self.default_code, &codes);
        let is_pseudo = self.wishes.first().is_some_and(|wish| same_code(wish, Language::PSEUDO));
        let wished =
            self.wishes.iter().find_map(|wish| best_match(wish, &codes)).filter(|_| !is_pseudo);
        let heads = wished.into_iter().chain(default);
        self.chain =
            heads.flat_map(|head| [vec![head], lineage(codes[head], &codes)]).flatten().collect();
        self.chain.dedup();
        self.default_column = default;
        self.pseudo = None;
        if is_pseudo {
            let source =
                |number: usize| self.tried().find_map(|column| column.texts.get(number)?.as_ref());
            let accented = |number| Some(Text::new(pseudo(&source(number)?.pattern).into()));
            let texts = (0..self.keys.len()).map(accented).collect();
            self.pseudo = Some(Column {
                texts,
                ..Column::new(Language::PSEUDO, self.default_language().code())
            });
        }
        self.revision += 1;
    }
}

impl fmt::Debug for Translations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Translations");
        fields.field("language", &self.language().code()).field("keys", &self.keys.len());
        fields.finish_non_exhaustive()
    }
}
