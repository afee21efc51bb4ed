//! The libraries' public items and features, against a release's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::release::Release;
use crate::shell::{self, Workspace, list, text};
use crate::{Result, api, install};

/// It must read the rustdoc JSON of the toolchain in use.
const SEMVER_CHECKS: &str = "0.51";

pub(super) fn breaks(release: &Release, today: &Workspace) -> Result<Vec<String>> {
    let checker = || install::plugin("semver-checks", SEMVER_CHECKS, &today.target_dir());
    checker()?;
    let old_docs = document(&release.sources(), &release.folder, today)?;
    let new_docs = document(shell::root(), &today.target_dir(), today)?;

    let mut breaks = Vec::new();
    for old in api::libraries(&release.workspace) {
        let name = text(&old["name"]);
        let Some(new) = api::libraries(today).find(|new| new["name"] == name) else {
            breaks.push(format!("the crate {name} is gone"));
            continue;
        };
        breaks.extend(lost_features(old, new).iter().map(|it| format!("{name} has lost {it}")));

        let file = format!("{}.json", name.replace('-', "_"));
        let (old_file, new_file) = (old_docs.join(&file), new_docs.join(&file));
        let (old_api, new_api) = (api::read(&old_file)?, api::read(&new_file)?);
        let (old_names, new_names) = (names(&old_api), names(&new_api));
        if old_names.is_empty() {
            return Err("rustdoc's JSON has changed its form; adapt xtask/src/compat".into());
        }
        breaks.extend(old_names.difference(&new_names).map(|path| format!("{path} is gone")));

        if old_api["index"] == new_api["index"] {
            eprintln!("{name} is as it was.");
            continue;
        }
        // Said outright, since a step from 0.1 to 0.2 would otherwise allow any break.
        let mut check = checker()?;
        check.args(["--release-type", "minor", "--baseline-rustdoc"]).arg(old_file);
        if shell::run(check.arg("--current-rustdoc").arg(new_file)).is_err() {
            breaks.push(format!("{name} fails cargo-semver-checks, which says why above"));
        }
    }
    Ok(breaks)
}

/// Writes a workspace's rustdoc JSON under `output`, with the outside crates of today's builds.
fn document(workspace: &Path, output: &Path, today: &Workspace) -> Result<PathBuf> {
    // cargo-semver-checks needs the private and hidden items, to tell which traits are sealed.
    let mut doc =
        api::json_docs("--cap-lints allow --document-private-items --document-hidden-items")?;
    doc.arg("--manifest-path").arg(workspace.join("Cargo.toml"));
    shell::run(
        doc.env("CARGO_TARGET_DIR", output).env("CARGO_BUILD_BUILD_DIR", today.build_dir()),
    )?;
    Ok(output.join("doc"))
}

/// Features that are gone, and those that a feature no longer turns on.
fn lost_features(old: &Value, new: &Value) -> Vec<String> {
    let mut lost = Vec::new();
    for feature in old["features"].as_object().into_iter().flat_map(|all| all.keys()) {
        if new["features"].get(feature).is_none() {
            lost.push(format!("the feature `{feature}`"));
        } else {
            let (before, now) = (implied(old, feature), implied(new, feature));
            lost.extend(before.difference(&now).map(|it| format!("`{it}` from `{feature}`")));
        }
    }
    lost
}

fn implied<'a>(package: &'a Value, feature: &'a str) -> BTreeSet<&'a str> {
    let (mut found, mut next) = (BTreeSet::new(), vec![feature]);
    while let Some(feature) = next.pop() {
        if let Some(others) = package["features"].get(feature)
            && found.insert(feature)
        {
            next.extend(list(others).iter().map(text));
        }
    }
    found
}

/// Every path that a crate's modules offer. cargo-semver-checks does not see what one crate
/// re-exports from another, which is nearly all of the facade.
fn names(api: &Value) -> BTreeSet<String> {
    let (root, mut names) = (&api["index"][api["root"].to_string()], BTreeSet::new());
    add_names(api, root, text(&root["name"]), &mut names);
    names
}

fn add_names(api: &Value, module: &Value, path: &str, names: &mut BTreeSet<String>) {
    for id in list(&module["inner"]["module"]["items"]) {
        let item = &api["index"][id.to_string()];
        let import = &item["inner"]["use"];
        let target = if import.is_null() { item } else { &api["index"][import["id"].to_string()] };
        if item["visibility"] != "public" || is_hidden(item) || is_hidden(target) {
            continue;
        }
        if import["is_glob"] != true {
            let name = item["name"].as_str().unwrap_or(text(&import["name"]));
            let path = format!("{path}::{name}");
            if names.insert(path.clone()) {
                add_names(api, target, &path, names);
            }
        } else if target["inner"]["module"].is_null() {
            // The other crate's own check covers what the glob brings.
            let source = list(&api["paths"][import["id"].to_string()]["path"]);
            let source = source.iter().map(text).collect::<Vec<_>>().join("::");
            names.insert(format!("{source}::* in {path}"));
        } else {
            add_names(api, target, path, names);
        }
    }
}

fn is_hidden(item: &Value) -> bool {
    list(&item["attrs"]).iter().any(|attribute| attribute["other"] == "#[doc(hidden)]")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn the_names_have_re_exports_and_nothing_private_or_hidden() {
        let mut api = json!({
            "root": 0,
            "index": {
                "0": {"name": "engine", "inner": {"module": {"items": [1, 2, 7, 8]}}},
                "1": {"inner": {"use": {"name": "audio", "id": 90, "is_glob": false}}},
                "2": {"name": "prelude", "inner": {"module": {"items": [3, 4]}}},
                "3": {"inner": {"use": {"name": "prelude", "id": 91, "is_glob": true}}},
                "4": {"inner": {"use": {"name": "screens", "id": 5, "is_glob": true}}},
                "5": {"name": "screens", "inner": {"module": {"items": [6]}}},
                "6": {"name": "Pause", "inner": {"struct": {}}},
                "7": {"name": "Hidden", "attrs": [{"other": "#[doc(hidden)]"}]},
                "8": {"name": "Private"},
            },
            "paths": {"91": {"path": ["engine_audio", "prelude"]}},
        });
        for id in ["1", "2", "3", "4", "6", "7"] {
            api["index"][id]["visibility"] = "public".into();
        }
        let glob = "engine_audio::prelude::* in engine::prelude";
        assert_eq!(
            Vec::from_iter(super::names(&api)),
            ["engine::audio", "engine::prelude", "engine::prelude::Pause", glob]
        );
    }

    #[test]
    fn a_feature_may_not_go_or_turn_on_less() {
        let old =
            json!({"features": {"default": ["ui"], "ui": ["net", "dep:a"], "net": [], "gl": []}});
        let new = json!({"features": {"default": ["ui", "net"], "ui": [], "net": [], "new": []}});
        let mut lost = super::lost_features(&old, &new);
        lost.sort();
        assert_eq!(lost, ["`net` from `ui`", "the feature `gl`"]);
    }
}
