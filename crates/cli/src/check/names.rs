//! The names that data and code refer to, and whether each of them exists.

use std::collections::{BTreeMap, BTreeSet};

use engine::core::{Result, codec::same_name, nearest};
use engine::i18n::TranslationFile;
use engine::scene::Outline;

use super::catalog::{Catalog, Kind};
use super::findings::Level;
use super::project::Project;
use super::source::Source;
use super::walk::{entries, field};
use crate::inspect::Stock;

/// What the keys of the ready-made screens start with.
const BUILT_IN: &str = "ui.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    Scene,
    Prefab,
    Module,
    Component,
    Action,
    Theme,
    Text,
    BuiltInText,
}

pub(super) struct Names<'a> {
    known: BTreeMap<Sort, BTreeSet<String>>,
    source: &'a Source,
    /// Files that cannot be read may hold any prefab or text.
    lacks_prefabs: bool,
    lacks_texts: bool,
}

impl<'a> Names<'a> {
    /// For a mod, `game` has the names of the game alone.
    pub(super) fn of(
        project: &'a Project,
        catalog: &Catalog,
        game: Option<&Names>,
    ) -> Result<Self> {
        let stem = |path: &str| path.rsplit_once('.').map_or(path, |(stem, _)| stem).to_owned();
        let below = |folder: &str, kind| {
            catalog.of_kind(kind).filter_map(|path| path.strip_prefix(folder)).map(stem).collect()
        };
        let roots = || catalog.all().filter_map(|(path, _)| catalog.yaml(path));
        let prefabs = roots().flat_map(|root| entries(field(root, "prefabs")));
        let mut themes: BTreeSet<String> = below("themes/", Kind::Theme);
        themes.extend(["dark", "light", "high_contrast"].map(String::from));

        let (mut texts, mut lacks_texts) = (BTreeSet::new(), false);
        for path in catalog.of_kind(Kind::Translations) {
            let bytes = catalog.files.read(path).unwrap_or_default();
            match TranslationFile::parse(&bytes, path) {
                Ok(file) => texts.extend(file.keys().into_iter().map(String::from)),
                Err(_) => lacks_texts = true,
            }
        }
        // A mod's file hides the game's of the same name, but its texts only add to them.
        texts.extend(game.into_iter().flat_map(|game| game.all(Sort::Text)).map(String::from));
        lacks_texts |= game.is_some_and(|game| game.lacks_texts);

        let stock = Stock::read()?;
        let known = [
            (Sort::Scene, below("scenes/", Kind::Scene)),
            (Sort::Prefab, prefabs.map(|(name, ..)| name.to_owned()).collect()),
            (Sort::Module, BTreeSet::new()),
            (Sort::Component, Outline::stock_keys().into_iter().map(String::from).collect()),
            (Sort::Action, stock.actions.into_iter().collect()),
            (Sort::Theme, themes),
            (Sort::Text, texts),
            (Sort::BuiltInText, stock.texts.into_iter().collect()),
        ];
        let is_unread =
            |(path, kind)| matches!(kind, Kind::Scene | Kind::Yaml) && catalog.yaml(path).is_none();
        let lacks_prefabs = catalog.all().any(is_unread);
        Ok(Self { known: known.into(), source: &project.source, lacks_prefabs, lacks_texts })
    }

    pub(super) fn all(&self, sort: Sort) -> impl Iterator<Item = &str> {
        self.known.get(&sort).into_iter().flatten().map(String::as_str)
    }

    pub(super) fn has(&self, sort: Sort, name: &str) -> bool {
        self.known.get(&sort).is_some_and(|known| known.contains(name))
    }

    /// Whether the game's code has this as a literal, or as a format such as `"level{n}"`.
    pub(super) fn is_in_code(&self, name: &str) -> bool {
        let fits = |format: &String| {
            let ends = format.split_once('{').zip(format.rsplit_once('}'));
            ends.is_some_and(|((start, _), (_, end))| {
                start.len() + end.len() > 1 && name.starts_with(start) && name.ends_with(end)
            })
        };
        self.source.literals.contains(name) || self.source.literals.iter().any(fits)
    }

    /// What is wrong with referring to `name`, if anything is.
    pub(super) fn fault(&self, sort: Sort, name: &str) -> Option<(Level, String)> {
        let literals = || self.source.literals.iter().map(String::as_str);
        let is_alike = |known: &str| same_name(known, name);
        let exists = match sort {
            Sort::Component => self.all(sort).chain(literals()).any(is_alike),
            Sort::Theme => self.all(sort).any(is_alike),
            Sort::Text => self.has(sort, name) || self.has(Sort::BuiltInText, name),
            _ => self.has(sort, name),
        };
        if exists {
            return None;
        }
        let (noun, code_may_add) = match sort {
            Sort::Scene => ("scene", true),
            Sort::Module => ("module", true),
            Sort::Component => ("component", true),
            Sort::Action => ("action", true),
            Sort::Theme => ("theme", false),
            Sort::Prefab if self.lacks_prefabs => return None,
            Sort::Prefab => ("prefab", false),
            Sort::Text if self.lacks_texts || self.source.adds_texts => return None,
            Sort::BuiltInText => ("translation key", false),
            Sort::Text if name.starts_with(BUILT_IN) => ("translation key", false),
            // With no translations at all, a key is shown as it is.
            Sort::Text => self.all(sort).next().map(|_| ("translation key", false))?,
        };
        if code_may_add && self.is_in_code(name) {
            return None;
        }
        let is_name = |text: &&str| code_may_add && !text.contains(' ') && text.len() > 3;
        let is_built_in = sort == Sort::Text && name.starts_with(BUILT_IN);
        let built_in = self.all(Sort::BuiltInText).filter(|_| is_built_in);
        let near = nearest(name, self.all(sort).chain(built_in).chain(literals().filter(is_name)));
        let advice = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
        let level = match code_may_add && self.source.files == 0 {
            true => near.map(|_| Level::Warning)?,
            false => Level::Error,
        };
        Some((level, format!("there is no {noun} `{name}`{advice}")))
    }

    /// The same for a text in a scene, which is a translation key or else the words themselves.
    pub(super) fn fault_in_words(&self, words: &str) -> Option<(Level, String)> {
        let is_like_a_key = words.starts_with(|c: char| c.is_ascii_lowercase())
            && words.len() > 3
            && words.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
        let (_, message) = self.fault(Sort::Text, words).filter(|_| is_like_a_key)?;
        let group = words.rfind('.').map(|dot| &words[..=dot]);
        let has_kin = self.all(Sort::Text).any(|key| group.is_some_and(|it| key.starts_with(it)));
        let is_slip = words.len() > 5 && nearest(words, self.all(Sort::Text)).is_some();
        Some(match has_kin || is_slip || words.starts_with(BUILT_IN) {
            true => (Level::Error, message),
            false => {
                (Level::Warning, format!("`{words}` is no translation key, so it shows as it is"))
            }
        })
    }
}
