//! One translation file: reading it, looking into it and saving it.

mod check;
mod edit;
mod emit;
mod layout;
mod sheet;
mod splice;
mod tree;

pub use check::{Problem, ProblemKind};
pub use sheet::ImportSummary;

use std::{fmt, path::Path, sync::Arc};

use engine_core::codec::{Limits, Node, TextEncoding, same_name};
use foldhash::HashSet;
use serde::{Serialize, Serializer, ser::SerializeMap};

use self::{
    layout::{
        CURRENT_ID, DESCRIPTIONS, DIRECTION, FORMAT_VERSION, INFO, LANGUAGES, Layout, NAME, PREFIX,
        SHORT_NAME, VERSION, language_in_name,
    },
    tree::{ROOT, TableId, Tree, Value},
};
use crate::{I18nError, Language, error::Result, files, language::same_code};

/// A translation file that can be edited and saved. Saving keeps its order, quoting, comments,
/// encoding and line endings, so one edit changes one line. Every edit can be undone.
///
/// ```
/// use engine_i18n::TranslationFile;
///
/// let mut file = TranslationFile::parse(b"# Menus\nquit: 'Ende'  # short!\n", "de.yaml")?;
/// file.set_text("de", "quit", "Beenden")?;
/// assert_eq!(file.to_bytes()?, b"# Menus\nquit: 'Beenden'  # short!\n");
/// # Ok::<(), engine_i18n::I18nError>(())
/// ```
#[derive(Clone)]
pub struct TranslationFile {
    bytes: Arc<[u8]>,
    /// What the spans of `original` count in.
    text: Arc<str>,
    original: Node,
    layout: Layout,
    tree: Tree,
    saved_state: u64,
}

impl Default for TranslationFile {
    fn default() -> Self {
        let original = Node::default();
        let mut tree = Tree::of(&original);
        tree.set_text(ROOT, VERSION, &FORMAT_VERSION.to_string());
        tree.forget_history();
        Self {
            bytes: Arc::default(),
            text: Arc::default(),
            original,
            layout: Layout::Full,
            saved_state: tree.state,
            tree,
        }
    }
}

impl TranslationFile {
    /// A file with no languages.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads any of the layouts. `file` names it in errors, and gives a flat file its language.
    pub fn parse(bytes: &[u8], file: &str) -> Result<Self> {
        let (original, text) = Node::parse_with_text(bytes, file, &Limits::default())?;
        let layout = Layout::of(&original, file)?;
        Ok(Self {
            bytes: bytes.into(),
            text: text.into(),
            layout,
            tree: Tree::of(&original),
            original,
            saved_state: 0,
        })
    }

    /// Reads a file from disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&files::read(path)?, &path.display().to_string())
    }

    /// Reads a file or a folder of them, merged as in a game. `i18n/i18n.yaml` stands for its folder.
    pub fn open_all(path: impl AsRef<Path>) -> Result<Self> {
        let mut all = Self::new();
        for path in Self::paths_at(path)? {
            all.merge(&Self::open(path)?)?;
        }
        Ok(all)
    }

    /// The files that [`open_all`](Self::open_all) reads, in order.
    #[doc(hidden)]
    pub fn paths_at(path: impl AsRef<Path>) -> Result<Vec<std::path::PathBuf>> {
        files::on_disk(path.as_ref())
    }

    /// The file as it would be saved; if nothing was edited, the bytes that were read.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        if self.tree.agrees_with(ROOT, &self.original) {
            return Ok(self.bytes.to_vec());
        }
        let text = splice::write(&self.text, &self.original, &self.tree);
        let text = text.ok_or_else(|| {
            I18nError::Refused("the file would be too large to read again; split it".into())
        })?;
        Ok(TextEncoding::detect(&self.bytes).encode(&text))
    }

    /// Saves atomically: after a crash the file is the old one or the new one.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        if let Layout::Flat(code) | Layout::Wrapped(code) = &self.layout
            && !language_in_name(&path.to_string_lossy())
                .is_some_and(|named| same_code(named, code))
        {
            return Err(I18nError::Refused(format!(
                "this file gets its language from its name; save it as {code}.yaml"
            )));
        }
        files::write_atomically(path, &self.to_bytes()?)?;
        self.saved_state = self.tree.state;
        Ok(())
    }

    /// Whether it was edited since it was read or saved.
    pub fn is_modified(&self) -> bool {
        self.tree.state != self.saved_state
    }

    /// Changes with every edit, undo and redo: compare it to keep a list of keys or problems.
    pub fn revision(&self) -> u64 {
        self.tree.revision
    }

    /// Its languages in order: those with texts, then those that only have a name.
    pub fn languages(&self) -> Vec<Language> {
        let language = |code: &str| {
            let info = self.section(INFO).and_then(|info| self.child(info, code, same_code));
            let field = |name| self.field(info?, name).filter(|text| !text.is_empty());
            Language {
                code: code.to_owned(),
                name: field(NAME).map(str::to_owned),
                short_name: field(SHORT_NAME).map(str::to_owned),
                direction: field(DIRECTION).and_then(|text| Node::text(text).read().ok()),
            }
        };
        self.codes().into_iter().map(language).collect()
    }

    /// Whether it has this language, in any letter case and with `-` or `_`.
    pub fn has_language(&self, code: &str) -> bool {
        self.texts_of(code).is_some() || self.codes().iter().any(|known| same_code(known, code))
    }

    fn codes(&self) -> Vec<&str> {
        if let Layout::Flat(code) | Layout::Wrapped(code) = &self.layout {
            return vec![code];
        }
        let languages = self.section(LANGUAGES);
        let has_texts = |code: &str| {
            languages.is_some_and(|table| self.tree.spelling(table, code, same_code).is_some())
        };
        let named_only =
            self.tree.entries(self.section(INFO)).filter(|entry| !has_texts(&entry.key));
        self.tree.entries(languages).chain(named_only).map(|entry| &*entry.key).collect()
    }

    /// Every key, in the order of the first language that has it. It walks the whole file.
    pub fn keys(&self) -> Vec<&str> {
        let mut seen = HashSet::default();
        let entries =
            self.key_tables().into_iter().flat_map(|table| self.tree.entries(Some(table)));
        entries.map(|entry| &*entry.key).filter(|key| seen.insert(*key)).collect()
    }

    /// Whether any language or description has this key.
    pub fn has_key(&self, key: &str) -> bool {
        self.key_tables().into_iter().any(|table| self.tree.get(table, key).is_some())
    }

    /// The pattern as it is written, if this language has a text that is not empty.
    pub fn text(&self, language: &str, key: &str) -> Option<&str> {
        self.tree.text(self.texts_of(language)?, key).filter(|text| !text.is_empty())
    }

    /// The keys and patterns of a language that are not empty, in the file's order.
    pub fn texts(&self, language: &str) -> impl Iterator<Item = (&str, &str)> + use<'_> {
        self.texts_in(self.texts_of(language))
    }

    /// The note for translators.
    pub fn description(&self, key: &str) -> Option<&str> {
        self.tree.text(self.section(DESCRIPTIONS)?, key).filter(|text| !text.is_empty())
    }

    /// What the keys that [`add_next_key`](Self::add_next_key) makes start with.
    pub fn prefix(&self) -> &str {
        self.setting(PREFIX)
            .map_or("", |prefix| if matches!(prefix, "~" | "null") { "" } else { prefix })
    }

    /// The number of the last key that was made.
    pub(crate) fn current_id(&self) -> u64 {
        self.setting(CURRENT_ID).and_then(|id| Node::text(id).read().ok()).unwrap_or(0)
    }

    pub(crate) fn shared_texts(
        &self,
        language: &str,
    ) -> impl Iterator<Item = (&Arc<str>, &Arc<str>)> + use<'_> {
        self.tree.entries(self.texts_of(language)).filter_map(|entry| match &entry.value {
            Value::Text(text) => Some((&entry.key, text)),
            _ => None,
        })
    }

    fn texts_in(&self, table: Option<TableId>) -> impl Iterator<Item = (&str, &str)> {
        self.tree.entries(table).filter_map(|entry| match &entry.value {
            Value::Text(text) if !text.is_empty() => Some((&*entry.key, &**text)),
            _ => None,
        })
    }

    fn child(&self, table: TableId, key: &str, same: fn(&str, &str) -> bool) -> Option<TableId> {
        self.tree.table(table, self.tree.spelling(table, key, same)?)
    }

    fn field(&self, table: TableId, name: &str) -> Option<&str> {
        self.tree.text(table, self.tree.spelling(table, name, same_name)?)
    }

    fn setting(&self, name: &str) -> Option<&str> {
        (self.layout == Layout::Full).then(|| self.field(ROOT, name))?
    }

    fn section(&self, name: &str) -> Option<TableId> {
        (self.layout == Layout::Full).then(|| self.child(ROOT, name, same_name))?
    }

    fn texts_of(&self, language: &str) -> Option<TableId> {
        match &self.layout {
            Layout::Full => self.child(self.section(LANGUAGES)?, language, same_code),
            Layout::Flat(code) => same_code(code, language).then_some(ROOT),
            Layout::Wrapped(_) => self.child(ROOT, language, same_code),
        }
    }

    /// All tables whose keys are the keys of texts.
    fn key_tables(&self) -> Vec<TableId> {
        let texts = self.codes().into_iter().filter_map(|code| self.texts_of(code));
        texts.chain(self.section(DESCRIPTIONS)).collect()
    }
}

impl fmt::Debug for TranslationFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TranslationFile").field("languages", &self.codes()).finish_non_exhaustive()
    }
}

/// The content as it is understood, in the full layout, with keys sorted and empty texts left out.
impl Serialize for TranslationFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        use std::collections::BTreeMap;

        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Info<'a> {
            name: &'a str,
            short_name: &'a str,
            direction: crate::Direction,
        }

        let languages = self.languages();
        let info: BTreeMap<_, _> = languages
            .iter()
            .map(|l| {
                (
                    l.code(),
                    Info { name: l.name(), short_name: l.short_name(), direction: l.direction() },
                )
            })
            .collect();
        let sorted = |table| self.texts_in(table).collect::<BTreeMap<_, _>>();
        let texts: BTreeMap<_, _> =
            info.keys().map(|code| (code, sorted(self.texts_of(code)))).collect();
        let mut map = serializer.serialize_map(Some(6))?;
        map.serialize_entry(VERSION, &FORMAT_VERSION)?;
        map.serialize_entry(CURRENT_ID, &self.current_id())?;
        map.serialize_entry(PREFIX, self.prefix())?;
        map.serialize_entry(INFO, &info)?;
        map.serialize_entry(DESCRIPTIONS, &sorted(self.section(DESCRIPTIONS)))?;
        map.serialize_entry(LANGUAGES, &texts)?;
        map.end()
    }
}
