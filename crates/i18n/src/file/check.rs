//! Finds missing texts, malformed patterns, mismatched arguments and missing plural forms.

use std::{collections::BTreeSet, fmt};

use super::{TranslationFile, tree::TableId};
use crate::{
    language::{default_among, lineage},
    pattern::{ChoiceKind, Forms, Piece, Pieces, exact_number},
    plural::{CATEGORIES, Plurals},
};

/// What is wrong with a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// There is no text, nor one in a parent language (`pt` for `pt-BR`).
    Missing,
    /// The pattern is malformed.
    Syntax,
    /// Its arguments differ from those of the source language.
    Arguments,
    /// A plural or selection lacks a form, or has one that does not exist.
    Forms,
}

/// A fault in the text of one key in one language.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The code of the language.
    pub language: String,
    /// The key.
    pub key: String,
    /// What sort of fault it is.
    pub kind: ProblemKind,
    /// The fault in words.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: {}", self.language, self.key, self.message)
    }
}

impl TranslationFile {
    /// The problems of every key, by language. Arguments are compared with `source`, or with
    /// English or the first language if that is `None`.
    pub fn problems(&self, source: Option<&str>) -> Vec<Problem> {
        self.problems_of(&self.keys(), source)
    }

    /// The problems of some keys: enough after an edit, and quick in a file of any size.
    #[doc(hidden)]
    pub fn problems_of(&self, keys: &[&str], source: Option<&str>) -> Vec<Problem> {
        let codes = self.codes();
        let source =
            default_among(source.unwrap_or_default(), &codes).map_or("", |index| codes[index]);
        let source_table = self.texts_of(source);
        let text_in = |table: Option<TableId>, key: &str| {
            self.tree.text(table?, key).filter(|text| !text.is_empty())
        };
        let mut problems = Vec::new();
        for code in &codes {
            let rules = Rules::of(code);
            let table = self.texts_of(code);
            let parents: Vec<_> = lineage(code, &codes)
                .into_iter()
                .map(|index| self.texts_of(codes[index]))
                .collect();
            for key in keys {
                let mut report = |kind, message: String| {
                    problems.push(Problem {
                        language: (*code).into(),
                        key: (*key).into(),
                        kind,
                        message,
                    });
                };
                match text_in(table, key) {
                    Some(text) => {
                        check_text(text, text_in(source_table, key), source, &rules, &mut report)
                    }
                    None if parents.iter().any(|parent| text_in(*parent, key).is_some()) => {}
                    None => report(ProblemKind::Missing, "the text is missing".into()),
                }
            }
        }
        problems
    }
}

type Report<'a> = &'a mut dyn FnMut(ProblemKind, String);

/// The plural category of each sample number, cardinal and ordinal.
struct Rules([Vec<(i128, &'static str)>; 2]);

impl Rules {
    fn of(code: &str) -> Self {
        let plurals = Plurals::of(code);
        Self([false, true].map(|is_ordinal| plurals.samples(is_ordinal).collect()))
    }
}

/// The arguments of a pattern.
#[derive(Default)]
struct Usage<'a> {
    /// A translation has to keep these.
    needed: BTreeSet<&'a str>,
    /// These only choose a form, which another language may have no use for.
    choosing: BTreeSet<&'a str>,
    is_malformed: bool,
}

impl<'a> Usage<'a> {
    fn of(pattern: &'a str) -> Self {
        let mut usage = Self::default();
        usage.add(Pieces::of(pattern), None);
        usage
    }

    fn add(&mut self, pieces: Pieces<'a>, counted: Option<&'a str>) {
        for (piece, _) in pieces {
            match piece {
                Piece::Argument(name) => self.needed.extend([name]),
                Piece::Count => self.needed.extend(counted),
                Piece::Choice { name, kind, forms } => {
                    self.choosing.insert(name);
                    let counted = if kind == ChoiceKind::Select { counted } else { Some(name) };
                    forms.for_each(|(_, form)| self.add(form, counted));
                }
                Piece::Malformed(_) => self.is_malformed = true,
                Piece::Text(_) | Piece::Escaped(_) => {}
            }
        }
    }

    fn has(&self, name: &str) -> bool {
        self.needed.contains(name) || self.choosing.contains(name)
    }
}

fn check_text(text: &str, original: Option<&str>, source: &str, rules: &Rules, report: Report<'_>) {
    check_pieces(Pieces::of(text), rules, report);
    let Some(original) = original.filter(|original| *original != text) else {
        return;
    };
    let (ours, theirs) = (Usage::of(text), Usage::of(original));
    if ours.is_malformed || theirs.is_malformed {
        return;
    }
    for name in theirs.needed.difference(&ours.needed) {
        report(
            ProblemKind::Arguments,
            format!("the argument {{{name}}} is left out; `{source}` shows it"),
        );
    }
    for name in ours.needed.union(&ours.choosing).filter(|name| !theirs.has(name)) {
        report(ProblemKind::Arguments, format!("the argument {{{name}}} is not in `{source}`"));
    }
}

fn check_pieces(pieces: Pieces<'_>, rules: &Rules, report: Report<'_>) {
    for (piece, source) in pieces {
        match piece {
            Piece::Malformed(reason) => {
                let start: String = source.chars().take(30).collect();
                report(ProblemKind::Syntax, format!("at `{start}`: {reason}"));
            }
            Piece::Choice { name, kind, forms } => {
                check_forms(name, kind, forms, rules, report);
                forms.for_each(|(_, form)| check_pieces(form, rules, report));
            }
            _ => {}
        }
    }
}

fn check_forms(name: &str, kind: ChoiceKind, forms: Forms<'_>, rules: &Rules, report: Report<'_>) {
    let selectors: Vec<String> = forms.map(|(selector, _)| selector.to_ascii_lowercase()).collect();
    let lacks = |form: &str| !selectors.iter().any(|selector| selector == form);
    if lacks("other") {
        report(ProblemKind::Forms, format!("{{{name}}} lacks the form `other`"));
    }
    if kind == ChoiceKind::Select {
        return;
    }
    let exact: Vec<i128> = selectors.iter().filter_map(|selector| exact_number(selector)).collect();
    for selector in
        selectors.iter().filter(|s| exact_number(s).is_none() && !CATEGORIES.contains(&s.as_str()))
    {
        report(
            ProblemKind::Forms,
            format!(
                "`{selector}` is not a plural form; use `=N` or one of: {}",
                CATEGORIES.join(", ")
            ),
        );
    }
    let samples = &rules.0[usize::from(kind == ChoiceKind::Ordinal)];
    for form in CATEGORIES.into_iter().filter(|form| *form != "other" && lacks(form)) {
        if let Some((number, _)) =
            samples.iter().find(|(number, category)| *category == form && !exact.contains(number))
        {
            report(
                ProblemKind::Forms,
                format!("{{{name}}} lacks the plural form `{form}`, as for {number}"),
            );
        }
    }
}
