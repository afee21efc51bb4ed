//! CSV for spreadsheets: a row for each key, and a column for each language.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord, WriterBuilder};
use engine_core::codec::decode_text;
use foldhash::HashMap;

use super::{TranslationFile, edit::check_key, layout::Layout};
use crate::{
    I18nError, Language,
    error::Result,
    language::{is_code, same_code, usual_spelling},
};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
const ROWS_ABOVE_HEADER: usize = 20;
/// A last row of our own: the CSV reader ends an open quote in silence, and then this is gone.
const END_MARK: &str = "\0";

/// What an import changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportSummary {
    /// Texts and descriptions that were set or changed.
    pub changed: usize,
    /// Keys that were new.
    pub added_keys: Vec<String>,
    /// Languages that were new.
    pub added_languages: Vec<String>,
    /// Headings of the columns that were left out: not a language, or not one that this file can hold.
    pub ignored_columns: Vec<String>,
}

#[derive(Clone, PartialEq)]
enum Column {
    Key,
    Description,
    Language(String),
    Ignored,
}

impl TranslationFile {
    /// UTF-8 with a byte-order mark, as Excel needs it. `delimiter` is `b','`, or `b';'` for
    /// countries with a decimal comma. A cell that a spreadsheet would take for a formula or
    /// respell as a number starts with an apostrophe, which importing removes.
    pub fn to_csv(&self, delimiter: u8) -> Result<Vec<u8>> {
        let refused = |error: &dyn std::fmt::Display| {
            I18nError::Refused(format!("cannot write CSV: {error}"))
        };
        let mut builder = WriterBuilder::new();
        let mut writer = builder
            .delimiter(delimiter)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        let codes = self.codes();
        let mut write_row = |cells: Vec<&str>| {
            writer
                .write_record(cells.into_iter().map(|cell| guard(cell).into_owned()))
                .map_err(|error| refused(&error))
        };
        write_row([&["key", "description"], &codes[..]].concat())?;
        for key in self.keys() {
            let texts = codes.iter().map(|code| self.text(code, key));
            write_row(
                [Some(key), self.description(key)]
                    .into_iter()
                    .chain(texts)
                    .map(Option::unwrap_or_default)
                    .collect(),
            )?;
        }
        writer.into_inner().map_err(|error| refused(&error))
    }

    /// Merges a spreadsheet as one undoable edit, or refuses all of it. The delimiter and the header
    /// row are found by themselves, and an empty cell never replaces a text.
    pub fn import_csv(&mut self, bytes: &[u8], file: &str) -> Result<ImportSummary> {
        let sheet = Sheet::parse(&decode_text(bytes, file)?, file)?;
        let columns = self.columns_of(&sheet)?;
        let cells = sheet.cells(&columns)?;
        let mut summary = ImportSummary::default();
        let tables = self.key_tables();
        for (row, key) in sheet.keyed_rows() {
            if !tables.iter().any(|table| self.tree.get(*table, key).is_some())
                && cells.contains_key(key)
            {
                check_key(key).map_err(|error| sheet.error(row, error.to_string()))?;
                summary.added_keys.push(key.to_owned());
            }
        }
        let mut seen = foldhash::HashSet::default();
        summary.added_keys.retain(|key| seen.insert(key.clone()));

        for (index, (column, heading)) in columns.iter().zip(&sheet.header).enumerate() {
            match column {
                Column::Ignored if !heading.trim().is_empty() => {
                    summary.ignored_columns.push(heading.trim().to_owned())
                }
                Column::Language(code) if !self.has_language(code) => {
                    self.put_language(&Language::new(code));
                    summary.added_languages.push(code.clone());
                }
                _ => {}
            }
            for (_, key) in sheet.keyed_rows() {
                let Some(text) = cells.get(key).and_then(|row| row[index]) else { continue };
                let differs = |old: Option<&str>| {
                    old.is_none_or(|old| old != text && with_newlines(old) != text)
                };
                match column {
                    Column::Language(code) if differs(self.text(code, key)) => {
                        self.put_text(code, key, text)
                    }
                    Column::Description if differs(self.description(key)) => {
                        self.put_description(key, text)
                    }
                    _ => continue,
                }
                summary.changed += 1;
            }
        }
        self.commit().map(|()| summary)
    }

    fn columns_of(&self, sheet: &Sheet<'_>) -> Result<Vec<Column>> {
        let languages = self.languages();
        let is_full = self.layout == Layout::Full;
        let mut columns = Vec::new();
        for (index, heading) in sheet.header.iter().enumerate() {
            let heading = heading.trim();
            // `German (de)` and `de (German)` are as clear as `de`.
            let parts = || heading.split(['(', ')', '[', ']']).map(str::trim);
            let is_named = |language: &&Language| {
                parts().any(|part| same_code(part, language.code()))
                    || language.name().to_lowercase() == heading.to_lowercase()
            };
            let column = match (
                heading.to_lowercase().trim_end_matches('s'),
                languages.iter().find(is_named),
            ) {
                _ if index == sheet.key_column => Column::Key,
                (_, Some(language)) => Column::Language(language.code().to_owned()),
                ("description" | "note" | "comment" | "context", _)
                    if is_full && !columns.contains(&Column::Description) =>
                {
                    Column::Description
                }
                _ => match parts().find(|part| is_new_code(part)) {
                    Some(code) if is_full => Column::Language(usual_spelling(code)),
                    _ => Column::Ignored,
                },
            };
            if let Column::Language(code) = &column
                && columns
                    .iter()
                    .any(|other| matches!(other, Column::Language(other) if same_code(other, code)))
            {
                return Err(
                    sheet.error(&sheet.header, format!("two columns are for `{code}`; remove one"))
                );
            }
            columns.push(column);
        }
        if !columns.iter().any(|column| matches!(column, Column::Language(_))) {
            let message = format!(
                "no column is headed by a language code, such as: {}",
                self.codes().first().unwrap_or(&"en")
            );
            return Err(sheet.error(&sheet.header, message));
        }
        Ok(columns)
    }
}

/// Stricter than for a file's name, since `Max`, `ID` and `len` are likelier to head other columns.
fn is_new_code(heading: &str) -> bool {
    let base = heading.split(['-', '_']).next().unwrap_or_default();
    is_code(heading) && (base.len() == 2 || base != heading || base == "fil") && heading != "ID"
}

fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Whether a spreadsheet would run or respell the cell, with any apostrophes in front of it removed.
fn is_at_risk(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    let is_plain_integer =
        cell.len() < 12 && cell.parse::<u64>().is_ok_and(|number| number.to_string() == cell);
    let is_numeric = cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || ".,:/-%eE".contains(c));
    cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r'])
        || (is_numeric && !is_plain_integer)
        || cell.eq_ignore_ascii_case("true")
        || cell.eq_ignore_ascii_case("false")
}

fn guard(cell: &str) -> Cow<'_, str> {
    if is_at_risk(cell) { format!("'{cell}").into() } else { cell.into() }
}

fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_at_risk(rest)).unwrap_or(cell)
}

struct Sheet<'a> {
    file: &'a str,
    header: StringRecord,
    key_column: usize,
    rows: Vec<StringRecord>,
}

fn key_column(row: &StringRecord) -> Option<usize> {
    let headed = |name: &str| row.iter().position(|cell| cell.trim().eq_ignore_ascii_case(name));
    let filled = row.iter().filter(|cell| !cell.trim().is_empty()).count();
    headed("key").or_else(|| headed("keys")).or_else(|| headed("id")).filter(|_| filled > 1)
}

/// For a file typed as `key, en, de`: drops the spaces after each delimiter, if there are any.
fn without_padding(text: &str, delimiter: char) -> Option<String> {
    let (mut in_quotes, mut after_delimiter) = (false, false);
    let mut tight = text.to_owned();
    tight.retain(|c| {
        let is_padding = after_delimiter && c == ' ';
        in_quotes ^= c == '"';
        after_delimiter = is_padding || (c == delimiter && !in_quotes);
        !is_padding
    });
    (tight.len() < text.len()).then_some(tight)
}

impl<'a> Sheet<'a> {
    fn parse(text: &str, file: &'a str) -> Result<Self> {
        let marked = format!("{text}\n{END_MARK}");
        for delimiter in DELIMITERS {
            let mut builder = ReaderBuilder::new();
            let reader = builder
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(marked.as_bytes());
            // The text is UTF-8 and rows may have any length, so no record fails.
            let mut records = reader.into_records().flatten();
            let Some((key_column, header)) = records
                .by_ref()
                .take(ROWS_ABOVE_HEADER + 1)
                .find_map(|row| Some((key_column(&row)?, row)))
            else {
                continue;
            };
            if header.iter().skip(1).all(|heading| heading.starts_with(' '))
                && let Some(tight) = without_padding(text, delimiter.into())
            {
                return Self::parse(&tight, file);
            }
            let mut sheet = Self { file, header, key_column, rows: records.collect() };
            return match sheet.rows.pop() {
                Some(last) if last.get(0) == Some(END_MARK) => Ok(sheet),
                last => Err(sheet.error(
                    last.as_ref().unwrap_or(&sheet.header),
                    "a quote in this row is never closed".into(),
                )),
            };
        }
        let reason =
            "expected a header row with `key` and language codes, such as: key,en,de".into();
        Err(I18nError::Csv { file: file.to_owned(), line: 1, reason })
    }

    fn error(&self, row: &StringRecord, reason: String) -> I18nError {
        I18nError::Csv {
            file: self.file.to_owned(),
            line: row.position().map_or(1, csv::Position::line),
            reason,
        }
    }

    /// Each row with its key, which may be empty, but not the header where it is repeated.
    fn keyed_rows(&self) -> impl Iterator<Item = (&StringRecord, &str)> {
        let rows = self.rows.iter().filter(|row| **row != self.header);
        rows.map(|row| (row, unguard(row.get(self.key_column).unwrap_or_default().trim())))
    }

    /// The texts of each key that has any, by column.
    fn cells(&self, columns: &[Column]) -> Result<HashMap<&str, Vec<Option<&str>>>> {
        let mut cells: HashMap<&str, Vec<Option<&str>>> = HashMap::default();
        for (row, key) in self.keyed_rows() {
            for (index, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty())
            {
                let fault = match columns.get(index) {
                    None => "this row has more cells than the header; put quotes around a text that holds the delimiter".into(),
                    Some(Column::Key | Column::Ignored) => continue,
                    Some(Column::Description) if key.is_empty() => continue,
                    Some(_) if key.is_empty() => "this row has a text but no key".into(),
                    Some(_) => {
                        let slot = &mut cells.entry(key).or_insert_with(|| vec![None; columns.len()])[index];
                        if slot.replace(unguard(cell)).is_none_or(|earlier| earlier == unguard(cell)) {
                            continue;
                        }
                        format!("an earlier row has another text for `{key}`; remove one")
                    }
                };
                return Err(self.error(row, fault));
            }
        }
        Ok(cells)
    }
}
