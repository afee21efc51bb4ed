//! Paths that no loader of the engine follows, such as those in a game's own data and components.

use std::collections::BTreeMap;

use super::catalog::{Catalog, Kind, extension, folder};
use super::findings::Level;
use super::load::Loader;
use super::walk;

const EXTENSIONS: [&str; 27] = [
    "png", "jpg", "jpeg", "ogg", "oga", "wav", "ttf", "otf", "ttc", "frag", "glsl", "aseprite",
    "ase", "tmx", "tmj", "tsx", "tsj", "tx", "tj", "ldtk", "ldtkl", "json", "xml", "yaml", "yml",
    "txt", "wasm",
];

pub(super) fn check(loader: &mut Loader) {
    let catalog = loader.catalog;
    let mut spellings = BTreeMap::new();
    for (path, kind) in catalog.own() {
        if let Some(twin) = spellings.insert(path.to_lowercase(), path) {
            let message =
                format!("on Windows and macOS, this and `{twin}` are one file; rename it");
            loader.report(Level::Warning, path, None, message);
        }
        let Some(root) = catalog.yaml(path).filter(|_| matches!(kind, Kind::Scene | Kind::Yaml))
        else {
            continue;
        };
        walk::each(root, &mut |spot| {
            let is_font =
                kind == Kind::Scene && spot.route.ends_with(&["text", "font"].map(String::from));
            let text = walk::text(spot.value).filter(|text| is_like_a_path(text));
            if let Some(missing) = text.and_then(|text| missing(catalog, path, text, is_font)) {
                loader.report_missing(path, walk::line(spot.value), &missing);
            }
        });
    }
}

pub(super) fn is_like_a_path(text: &str) -> bool {
    EXTENSIONS.contains(&&*extension(text)) && !text.contains(['{', '*', '%', '$', ':', '\n'])
}

/// A game may read a path from the root, from the file, or after a folder of its own choosing. So
/// it counts as missing only if it fits no file in any way, and yet looks like one of the data.
fn missing(catalog: &Catalog, file: &str, text: &str, is_certain: bool) -> Option<String> {
    let path = handle_path(file, text)?;
    if is_certain {
        return (!catalog.files.exists(&path)).then_some(path);
    }
    let ending = format!("/{path}");
    if readings(file, text).any(|path| catalog.files.exists(path))
        || catalog.all().any(|(other, _)| other.ends_with(&ending))
    {
        return None;
    }
    let has_folder = !folder(&path).is_empty() && catalog.files.exists(folder(&path));
    if has_folder || catalog.nearest(&path).is_some() {
        return Some(path);
    }
    // A bare name with a slip in it, of a file in any folder.
    let names = catalog.all().filter_map(|(other, _)| other.rsplit('/').next());
    let near = engine::core::nearest(&path, names).filter(|_| path.len() > 7)?;
    let (home, _) = catalog.all().find(|(other, _)| other.ends_with(&format!("/{near}")))?;
    join(folder(home), &path)
}

/// What a `Handle` in a file means: a path from the root, or from the file if it starts with a dot.
pub(super) fn handle_path(file: &str, text: &str) -> Option<String> {
    let is_relative = matches!(text.split(['/', '\\']).next(), Some("." | ".."));
    join(if is_relative { folder(file) } else { "" }, text)
}

/// A path in a file, read from the root and read from the file.
pub(super) fn readings(file: &str, text: &str) -> impl Iterator<Item = String> {
    [join("", text), join(folder(file), text)].into_iter().flatten()
}

/// None if the path leads out of the data.
pub(super) fn join(folder: &str, relative: &str) -> Option<String> {
    let start = if relative.starts_with(['/', '\\']) { "" } else { folder };
    let mut segments = Vec::new();
    for segment in start.split('/').chain(relative.split(['/', '\\'])) {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()?),
            _ => segments.push(segment),
        }
    }
    Some(segments.join("/"))
}
