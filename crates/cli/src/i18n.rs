//! `cargo engine i18n`: checks translations, and exchanges them with spreadsheets.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command};
use engine::core::{Error, Result};
use engine::i18n::{ImportSummary, TranslationFile, Translations};

use crate::console::{self, counted, path_argument};

pub(crate) fn command() -> Command {
    let file = || {
        path_argument(
            "FILE",
            "A translation file or a folder of them; i18n/i18n.yaml stands for its folder",
        )
    };
    let source = Arg::new("source").long("source").value_name("LANGUAGE");
    let semicolons = Arg::new("semicolons").long("semicolons").action(ArgAction::SetTrue);
    Command::new("i18n")
        .about("Edit and check translations, and exchange them as CSV")
        .subcommand_required(true)
        .subcommands([
            Command::new("edit").about("Open the translation editor").arg(
                path_argument("FILE", "A translation file; it need not exist yet").required(false),
            ),
            Command::new("check")
                .about("List missing texts, mismatched arguments and missing plural forms")
                .arg(file())
                .arg(
                    source
                        .help("The language to compare with [default: English, or else the first]"),
                ),
            Command::new("export")
                .about("Write CSV for a spreadsheet")
                .arg(file())
                .arg(
                    path_argument("CSV", "Where to write [default: standard output]")
                        .required(false)
                        .short('o')
                        .long("output"),
                )
                .arg(semicolons.help("For spreadsheets in countries with a decimal comma")),
            Command::new("import")
                .about("Merge CSV from a spreadsheet; an empty cell never replaces a text")
                .arg(file())
                .arg(
                    path_argument("CSV", "The spreadsheet [default: standard input]")
                        .required(false),
                ),
        ])
}

pub(crate) fn run(matches: &ArgMatches) -> Result {
    let Some((action, matches)) = matches.subcommand() else { return Ok(()) };
    if action == "edit" {
        return crate::editor::run(matches.get_one::<PathBuf>("FILE").map(PathBuf::as_path));
    }
    let path = console::path(matches, "FILE");
    let csv = || {
        matches.get_one::<PathBuf>("CSV").map(PathBuf::as_path).filter(|csv| *csv != Path::new("-"))
    };
    match action {
        "check" => check(path, console::text(matches, "source")),
        "export" => export(path, csv(), if matches.get_flag("semicolons") { b';' } else { b',' }),
        _ => import(path, csv()),
    }
}

fn check(path: &Path, source: Option<&str>) -> Result {
    let all = TranslationFile::open_all(path)?;
    if let Some(code) = source {
        let mut translations = Translations::new();
        translations.merge(&all);
        translations.set_language(code)?;
    }
    let problems = all.problems(source);
    console::write_lines(&problems)?;
    let size = format!(
        "{} in {}",
        counted(all.keys().len(), "key"),
        counted(all.languages().len(), "language")
    );
    match problems.len() {
        0 => console::write_lines([format!("{size}, no problems")]),
        count => Err(Error::msg(format!(
            "{}: {} among {size}",
            path.display(),
            counted(count, "problem")
        ))),
    }
}

fn export(path: &Path, output: Option<&Path>, delimiter: u8) -> Result {
    let csv = TranslationFile::open_all(path)?.to_csv(delimiter)?;
    let Some(output) = output else { return console::write(&csv) };
    if output
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"))
    {
        return Err(Error::msg(format!(
            "{} would be replaced with CSV; give a name that ends in .csv",
            output.display()
        )));
    }
    std::fs::write(output, csv)
        .map_err(|error| Error::msg(format!("cannot write {}: {error}", output.display())))
}

fn import(path: &Path, csv: Option<&Path>) -> Result {
    let (bytes, name) = match csv {
        Some(csv) => (console::read_file(csv)?, csv.display().to_string()),
        None => (console::read_input()?, "standard input".to_owned()),
    };
    let paths = TranslationFile::paths_at(path)?;
    let mut files =
        paths.iter().map(TranslationFile::open).collect::<std::result::Result<Vec<_>, _>>()?;
    let summary = match &mut files[..] {
        [only] => only.import_csv(&bytes, &name)?,
        several => import_into_several(several, &bytes, &name)?,
    };
    for (file, path) in files.iter_mut().zip(&paths).filter(|(file, _)| file.is_modified()) {
        file.save(path)?;
    }
    let lists = [
        ("new keys", &summary.added_keys),
        ("new languages", &summary.added_languages),
        ("columns left out", &summary.ignored_columns),
    ];
    let details = lists
        .into_iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(title, list)| format!("{title}: {}", list.join(", ")));
    console::write_lines(
        [format!("{} changed", counted(summary.changed, "text"))].into_iter().chain(details),
    )
}

/// Each change goes to the file that a game takes that text from, or else to its language's last file.
fn import_into_several(
    files: &mut [TranslationFile],
    bytes: &[u8],
    name: &str,
) -> Result<ImportSummary> {
    let mut before = TranslationFile::new();
    for file in &*files {
        before.merge(file)?;
    }
    let mut after = before.clone();
    let summary = after.import_csv(bytes, name)?;
    for language in after.languages() {
        let code = language.code();
        let home = files.iter().rposition(|file| file.has_language(code));
        if home.is_none() {
            files[0].add_language(code, language.name())?;
        }
        for (key, text) in
            after.texts(code).filter(|(key, text)| before.text(code, key) != Some(text))
        {
            let holder = files.iter().rposition(|file| file.text(code, key).is_some());
            files[holder.or(home).unwrap_or(0)].set_text(code, key, text)?;
        }
    }
    for key in
        after.keys().into_iter().filter(|key| before.description(key) != after.description(key))
    {
        let holder = files.iter().rposition(|file| file.description(key).is_some());
        files[holder.unwrap_or(0)]
            .set_description(key, after.description(key).unwrap_or_default())?;
    }
    Ok(summary)
}
