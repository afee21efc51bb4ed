//! `config.yaml`, and the files and names that the configuration refers to.

use engine::core::Result;

use super::catalog::Catalog;
use super::findings::{Findings, Level};
use super::load::Loader;
use super::names::{Names, Sort};
use super::project::{CONFIG, Project};
use crate::inspect::Stock;

pub(super) fn check(
    project: &Project,
    catalog: &Catalog,
    names: &Names,
    findings: &mut Findings,
) -> Result {
    if project.home.join(CONFIG).is_file() {
        let (lone, stock) = (Catalog::lone(&project.home, CONFIG)?, Stock::read()?);
        Loader::new(&lone, findings)?.load(CONFIG, |assets| {
            stock.explain(&assets.resources().read(CONFIG)?, CONFIG, |it| names.is_in_code(it))
        });
    }
    let in_data = |path: &str| {
        let exists = matches!(path, "sans" | "pixel") || catalog.files.exists(path);
        (!exists).then(|| (Level::Error, catalog.not_found(path)))
    };
    type Fault<'a> = &'a dyn Fn(&str) -> Option<(Level, String)>;
    let checks: [(&str, Fault); _] = [
        ("text.font", &in_data),
        ("text.fallbacks", &in_data),
        ("i18n.path", &in_data),
        ("ui.theme", &|name| names.fault(Sort::Theme, name)),
        ("scene.default", &|name| names.fault(Sort::Scene, name)),
    ];
    for (key, fault) in checks {
        // In code, a list or a map is one text.
        for setting in project.settings(key).iter().filter(|it| !it.value.contains(['[', '{', ',']))
        {
            if let Some((level, message)) = fault(&setting.value) {
                findings.add(level, &setting.file, setting.line, format!("{key}: {message}"));
            }
        }
    }
    Ok(())
}
