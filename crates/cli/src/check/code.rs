//! The paths, names and translation keys that a game's Rust code asks for.

use super::catalog::Catalog;
use super::findings::{Findings, Level};
use super::names::Names;
use super::project::Project;
use super::source::Use;

pub(super) fn check(project: &Project, catalog: &Catalog, names: &Names, findings: &mut Findings) {
    let calls = &project.source.calls;
    let is_made = |path: &str| calls.iter().any(|it| it.what == Use::MadeAsset && it.text == path);
    for call in calls {
        // `file#part` is a part of a file.
        let file = call.text.split('#').next().unwrap_or_default();
        let fault = match call.what {
            Use::Asset if file.contains('.') && !is_made(&call.text) => {
                let is_missing = !catalog.files.exists(file) && !catalog.files.exists(&call.text);
                is_missing.then(|| (Level::Error, catalog.not_found(file)))
            }
            Use::Name(sort) => names.fault(sort, &call.text),
            _ => None,
        };
        if let Some((level, message)) = fault {
            findings.add(level, &call.file, Some(call.line), message);
        }
    }
}
