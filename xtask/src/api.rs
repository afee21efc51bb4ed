//! `cargo xtask api`: rustdoc has no warning, and no outside type shows in a public API.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, ExitCode};

use serde_json::Value;

use crate::Result;
use crate::shell::{self, Workspace, cargo, text};

/// Set when cargo runs this program in place of rustdoc.
pub(crate) const AS_RUSTDOC: &str = "XTASK_AS_RUSTDOC";

const VOCABULARY: [&str; 9] =
    ["std", "core", "alloc", "glam", "serde", "serde_core", "uuid", "tracing", "tracing_core"];

pub(crate) fn run() -> Result {
    let workspace = Workspace::read("Cargo.toml")?;
    shell::run(&mut json_docs("-D warnings")?)?;

    let mut leaks = BTreeSet::new();
    for package in libraries(&workspace) {
        let name = text(&package["name"]).replace('-', "_");
        let file = workspace.target_dir().join("doc").join(name).with_extension("json");
        leaks.extend(leaks_of(&read(&file)?)?);
    }
    if !leaks.is_empty() {
        return Err(Vec::from_iter(leaks).join("\n").into());
    }
    eprintln!("The public API shows no outside type but those of glam, serde, uuid and tracing.");
    Ok(())
}

/// The packages that games depend on.
pub(crate) fn libraries(workspace: &Workspace) -> impl Iterator<Item = &Value> {
    workspace.packages().iter().filter(|package| {
        let name = text(&package["name"]).replace('-', "_");
        is_ours(&name) && name != "engine_cli"
    })
}

/// The command that writes each library's rustdoc as `doc/NAME.json`.
pub(crate) fn json_docs(flags: &str) -> Result<Command> {
    let mut doc = cargo("doc --workspace --lib --all-features --no-deps");
    doc.env("RUSTDOC", std::env::current_exe()?).env(AS_RUSTDOC, "1");
    doc.env("RUSTDOCFLAGS", format!("{flags} -Z unstable-options --output-format json"));
    Ok(doc)
}

/// rustdoc's JSON is unstable. Unlocking it for all of cargo would rebuild every crate whose
/// build script watches that variable.
pub(crate) fn rustdoc() -> ExitCode {
    let mut rustdoc = Command::new("rustdoc");
    match rustdoc.args(std::env::args_os().skip(1)).env("RUSTC_BOOTSTRAP", "1").status() {
        Ok(status) if status.success() => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

pub(crate) fn read(file: &Path) -> Result<Value> {
    let json = std::fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?;
    Ok(serde_json::from_slice(&json)?)
}

fn is_ours(name: &str) -> bool {
    name == "engine" || name.starts_with("engine_")
}

fn leaks_of(api: &Value) -> Result<Vec<String>> {
    let (mut leaks, mut mentions) = (Vec::new(), 0);
    let items = api["index"].as_object().into_iter().flat_map(|index| index.values());
    for item in items.filter(|item| item["crate_id"] == 0) {
        let implementation = &item["inner"]["impl"];
        if implementation["is_synthetic"] == true || !implementation["blanket_impl"].is_null() {
            continue;
        }
        for_each_mention(&item["inner"], &mut |id| {
            mentions += 1;
            let path = shell::list(&api["paths"][id.to_string()]["path"]);
            let path: Vec<&str> = path.iter().map(text).collect();
            if path.first().is_some_and(|name| !is_ours(name) && !VOCABULARY.contains(name)) {
                let (file, line) = (text(&item["span"]["filename"]), &item["span"]["begin"][0]);
                leaks.push(format!("{file}:{line} shows {}", path.join("::")));
            }
        });
    }
    match mentions {
        0 => Err("rustdoc's JSON has changed its form; adapt xtask/src/api.rs".into()),
        _ => Ok(leaks),
    }
}

/// Finds the types, traits and re-exports that a declaration names.
fn for_each_mention(declaration: &Value, visit: &mut impl FnMut(u64)) {
    match declaration {
        Value::Object(fields) => {
            fields.get("id").and_then(Value::as_u64).map(&mut *visit);
            fields.values().for_each(|field| for_each_mention(field, visit));
        }
        Value::Array(items) => items.iter().for_each(|item| for_each_mention(item, visit)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn an_outside_type_in_a_signature_is_found() {
        let leaks = |path: [&str; 2]| {
            super::leaks_of(&json!({
                "index": {"1": {
                    "crate_id": 0,
                    "span": {"filename": "gl.rs", "begin": [7, 1]},
                    "inner": {"function": {"sig": {"output": {"resolved_path": {"id": 2}}}}},
                }},
                "paths": {"2": {"path": path}},
            }))
            .unwrap()
        };
        assert_eq!(leaks(["glow", "Context"]), ["gl.rs:7 shows glow::Context"]);
        assert!(leaks(["glam", "Vec2"]).is_empty());
        assert!(super::leaks_of(&json!({})).is_err());
    }
}
