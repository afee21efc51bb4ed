//! Translations: each file's layout, and then the texts of all of them together.

use engine::core::codec::Node;
use engine::i18n::{ProblemKind, TranslationFile};

use super::catalog::Kind;
use super::findings::Level;
use super::load::Loader;
use super::walk::{self, entries, field};

pub(super) fn check(loader: &mut Loader) {
    let catalog = loader.catalog;
    let mut paths: Vec<&str> = catalog.of_kind(Kind::Translations).collect();
    paths.sort_by_key(|path| *path != catalog.texts);
    let mut all = TranslationFile::new();
    for &path in &paths {
        let file = loader.load(path, |assets| {
            Ok(TranslationFile::parse(&assets.resources().read(path)?, path)?)
        });
        if let Some(Err(error)) = file.map(|file| all.merge(&file)) {
            loader.report(Level::Error, path, None, error);
        }
    }
    // A mod need not speak every language, and a text that was cut out is not missing.
    let should_be_whole = paths.iter().all(|path| catalog.is_own(path) && !loader.is_faulty(path))
        && catalog.own().count() == catalog.all().count();
    let roots: Vec<&Node> = paths.iter().rev().filter_map(|path| catalog.yaml(path)).collect();
    let place = |code: &str, key: &str| {
        let mut tables = roots.iter().filter_map(|root| texts_of(root, code));
        tables.find_map(|texts| entries(Some(texts)).find(|it| it.0 == key)).map(|it| it.1)
    };
    let languages = all.languages();
    for problem in all.problems(None) {
        let level = match problem.kind {
            ProblemKind::Missing if !should_be_whole => continue,
            ProblemKind::Missing => Level::Warning,
            _ => Level::Error,
        };
        let codes = [&*problem.language].into_iter().chain(languages.iter().map(|it| it.code()));
        match codes.into_iter().find_map(|code| place(code, &problem.key)) {
            Some(key) => loader.report(level, key.file(), walk::line(key), &problem),
            None => loader.report(level, paths[0], None, &problem),
        }
    }
}

/// A language's texts, in any of the layouts.
fn texts_of<'a>(root: &'a Node, code: &str) -> Option<&'a Node> {
    let table = |holder: &'a Node| field(holder, code).filter(|texts| texts.as_map().is_some());
    let name = root.file().rsplit('/').next()?.split('.').next()?;
    let flat = || engine::core::codec::same_name(name, code).then_some(root);
    table(field(root, "languages").unwrap_or(root)).or_else(flat)
}
