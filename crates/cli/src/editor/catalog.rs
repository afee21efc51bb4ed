//! The open file, with what is too slow to work out every frame: keys, problems and the filter.

use std::collections::HashMap;
use std::path::PathBuf;

use engine::core::Result;
use engine::i18n::{Language, Problem, TranslationFile};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Filter {
    #[default]
    All,
    Missing,
    Faulty,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Status {
    Faulty,
    Missing,
    Done,
}

#[derive(Default)]
pub(super) struct Catalog {
    pub(super) file: TranslationFile,
    pub(super) path: Option<PathBuf>,
    pub(super) source: String,
    pub(super) target: String,
    pub(super) search: String,
    pub(super) filter: Filter,
    /// Each with the number of keys that it has a text for.
    pub(super) languages: Vec<(Language, usize)>,
    pub(super) keys: Vec<String>,
    /// The keys that pass the search and the filter. Typing leaves them alone, so that an entry
    /// does not vanish from "missing" at its first letter.
    pub(super) rows: Vec<usize>,
    /// Changes with the rows.
    pub(super) revision: u64,
    problems: HashMap<String, Vec<Problem>>,
    /// The key and language (none for the note) of the latest edit, if it was typed.
    typing: Option<(String, Option<String>)>,
}

impl Catalog {
    pub(super) fn new(file: TranslationFile, path: Option<PathBuf>) -> Self {
        let mut catalog = Self { file, path, ..Self::default() };
        catalog.refresh();
        catalog
    }

    /// Works everything out again, after any change but typing.
    pub(super) fn refresh(&mut self) {
        self.typing = None;
        self.keys = self.file.keys().into_iter().map(str::to_owned).collect();
        let counted = |language: Language| {
            let count = self.file.texts(language.code()).count();
            (language, count)
        };
        self.languages = self.file.languages().into_iter().map(counted).collect();
        let codes = || self.languages.iter().map(|(language, _)| language.code());
        if !self.file.has_language(&self.source) {
            let english = codes().find(|code| *code == "en");
            self.source = english.or(codes().next()).unwrap_or_default().to_owned();
        }
        if !self.file.has_language(&self.target) {
            self.target =
                codes().find(|code| *code != self.source).unwrap_or(&self.source).to_owned();
        }
        self.problems.clear();
        for problem in self.file.problems(Some(&self.source)) {
            self.problems.entry(problem.key.clone()).or_default().push(problem);
        }
        self.apply_filter();
    }

    pub(super) fn apply_filter(&mut self) {
        let search = self.search.trim().to_lowercase();
        let passes = |&index: &usize| {
            let key = self.keys[index].as_str();
            let texts =
                [key, self.text(&self.source, key), self.text(&self.target, key), self.note(key)];
            let wanted = match self.filter {
                Filter::All => true,
                Filter::Missing => self.status(key) == Status::Missing,
                Filter::Faulty => self.status(key) == Status::Faulty,
            };
            wanted
                && (search.is_empty()
                    || texts.iter().any(|text| text.to_lowercase().contains(&search)))
        };
        self.rows = (0..self.keys.len()).filter(passes).collect();
        self.revision += 1;
    }

    pub(super) fn key(&self, row: usize) -> &str {
        self.rows.get(row).map_or("", |&index| &self.keys[index])
    }

    pub(super) fn text(&self, language: &str, key: &str) -> &str {
        self.file.text(language, key).unwrap_or_default()
    }

    pub(super) fn note(&self, key: &str) -> &str {
        self.file.description(key).unwrap_or_default()
    }

    /// What is wrong with a key in the target language.
    pub(super) fn problems(&self, key: &str) -> impl Iterator<Item = &Problem> {
        self.problems
            .get(key)
            .into_iter()
            .flatten()
            .filter(|problem| problem.language == self.target)
    }

    pub(super) fn status(&self, key: &str) -> Status {
        match (self.problems(key).next(), self.text(&self.target, key)) {
            (None, _) => Status::Done,
            (Some(_), "") => Status::Missing,
            (Some(_), _) => Status::Faulty,
        }
    }

    /// Sets a text, or with no language the note. A run of typing in one place is one step of undo.
    pub(super) fn type_in(&mut self, key: &str, language: Option<&str>, text: &str) -> Result {
        let place = Some((key.to_owned(), language.map(str::to_owned)));
        let was_there = language.is_some_and(|language| !self.text(language, key).is_empty());
        if self.typing == place {
            self.file.undo();
        }
        let before = self.file.revision();
        match language {
            Some(language) => self.file.set_text(language, key, text)?,
            None => self.file.set_description(key, text)?,
        }
        self.typing = place.filter(|_| self.file.revision() != before);

        if let Some((_, count)) =
            self.languages.iter_mut().find(|(it, _)| Some(it.code()) == language)
        {
            *count = *count + usize::from(!text.is_empty()) - usize::from(was_there);
        }
        self.problems.insert(key.to_owned(), self.file.problems_of(&[key], Some(&self.source)));
        Ok(())
    }

    pub(super) fn save_as(&mut self, path: PathBuf) -> Result {
        self.file.save(&path)?;
        (self.path, self.typing) = (Some(path), None);
        Ok(())
    }
}
