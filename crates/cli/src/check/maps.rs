//! Maps, with their tilesets, templates and images.

use std::collections::BTreeSet;

use engine::resource::{Asset, Source};
use engine::tilemap::{MapObject, TileMap};

use super::catalog::{Catalog, extension, folder};
use super::findings::Level;
use super::load::Loader;
use super::paths;

/// The keys under which Tiled and LDtk name another file.
const REFERENCES: [&str; 6] =
    ["source", "template", "image", "relPath", "bgRelPath", "externalRelPath"];

/// A map that has loaded its images, as it does in a game with a window.
struct Illustrated(TileMap);

impl Asset for Illustrated {
    fn load(file: &mut Source) -> engine::core::Result<Self> {
        engine::view::tilemap::load_map(file).map(Self)
    }
}

pub(super) fn check(loader: &mut Loader, path: &str) {
    // The loader would stop at the first missing file, and knows no line of an image.
    let (mut unread, mut seen) = (vec![path.to_owned()], BTreeSet::new());
    while let Some(file) = unread.pop() {
        let fields = fields(loader.catalog, &file);
        for (index, field) in fields.iter().enumerate() {
            let is_file_property = field.key == "value"
                && index.checked_sub(1).is_some_and(|before| fields[before].is("type", "file"));
            let is_reference = REFERENCES.contains(&&*field.key) && field.holder != "value";
            if !(is_reference || is_file_property) || !paths::is_like_a_path(&field.value) {
                continue;
            }
            let Some(other) = paths::join(folder(&file), &field.value) else { continue };
            if !loader.catalog.files.exists(&other) {
                loader.report_missing(&file, Some(field.line), &other);
            } else if matches!(&*field.key, "source" | "template")
                && !matches!(&*extension(&other), "png" | "jpg" | "jpeg")
                && seen.insert(other.clone())
            {
                unread.push(other);
            }
        }
    }
    let Some(map) = loader.asset::<Illustrated>(path) else { return };
    for warning in map.0.warnings() {
        let is_file = |name: &str| loader.catalog.kind(name).is_some();
        let trail = super::trail::Trail::parse(path, warning, is_file);
        if let Some(step) = trail.steps.last() {
            loader.report(Level::Warning, &step.file, step.line, &trail.message);
        }
    }
}

/// Finds the lines of a map's objects.
pub(super) struct ObjectLines(Vec<Field>);

impl ObjectLines {
    pub(super) fn of(catalog: &Catalog, path: &str) -> Self {
        let mut fields = fields(catalog, path);
        fields.retain(|it| it.key == "iid" || it.key == "id" && it.holder.starts_with("object"));
        // The shapes of an embedded tileset have ids too. In XML they come first.
        if extension(path) == "tmx" {
            fields.reverse();
        }
        fields.retain(|it| it.holder != "objectgroup");
        Self(fields)
    }

    pub(super) fn line(&self, object: &MapObject) -> Option<u32> {
        let id = object.id.to_string();
        self.0.iter().find(|it| it.is("iid", &object.name) || it.is("id", &id)).map(|it| it.line)
    }
}

/// An attribute in XML, or a key with a plain value in JSON.
struct Field {
    /// The element's name, or the key of the list or object around it.
    holder: String,
    key: String,
    value: String,
    line: u32,
}

impl Field {
    fn is(&self, key: &str, value: &str) -> bool {
        self.key == key && self.value == value
    }
}

/// These read on where a parser would give up, and keep the lines that JSON's parser does not.
fn fields(catalog: &Catalog, path: &str) -> Vec<Field> {
    let text = catalog.files.text(path).unwrap_or_default();
    let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line = |rest: &str| ends.partition_point(|end| *end < text.len() - rest.len()) as u32 + 1;
    if text.trim_start().starts_with('<') {
        xml_fields(&text, line)
    } else {
        json_fields(&text, line)
    }
}

fn xml_fields(mut rest: &str, line: impl Fn(&str) -> u32) -> Vec<Field> {
    let mut fields = Vec::new();
    while let Some((_, tag)) = rest.split_once('<') {
        if let Some(comment) = tag.strip_prefix("!--") {
            rest = comment.split_once("-->").map_or("", |(_, after)| after);
            continue;
        }
        let holder;
        (holder, rest) = tag.split_at(tag.find(|c: char| !c.is_alphanumeric()).unwrap_or(0));
        while let Some(at) = rest.find(['"', '\'', '>', '<'])
            && let Some(quote) = rest[at..].chars().next().filter(|c| !"<>".contains(*c))
            && let Some((value, after)) = rest[at + 1..].split_once(quote)
        {
            let key = rest[..at].trim_matches(|c: char| c == '=' || c.is_whitespace()).to_owned();
            let value = value.replace("&apos;", "'").replace("&amp;", "&");
            // The loader knows the other entities.
            if !value.contains(';') {
                fields.push(Field { holder: holder.to_owned(), key, value, line: line(tag) });
            }
            rest = after;
        }
    }
    fields
}

fn json_fields(mut rest: &str, line: impl Fn(&str) -> u32) -> Vec<Field> {
    let (mut fields, mut holders, mut key) = (Vec::new(), Vec::<String>::new(), None);
    while let Some(at) = rest.find(|c: char| "\"{}[]".contains(c) || c.is_ascii_digit()) {
        rest = &rest[at..];
        let (mut length, mut value) = (1, None);
        match rest.as_bytes()[0] {
            b'{' | b'[' => holders.push(key.take().or(holders.last().cloned()).unwrap_or_default()),
            b'}' | b']' => (_, key) = (holders.pop(), None),
            b'"' => {
                let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
                let Some(Ok(text)) = strings.next() else { break };
                length = strings.byte_offset();
                let is_key = rest[length..].trim_start().starts_with(':');
                *(if is_key { &mut key } else { &mut value }) = Some(text);
            }
            _ => {
                length = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
                value = key.is_some().then(|| rest[..length].to_owned());
            }
        }
        if let Some((value, key)) = value.and_then(|value| Some((value, key.take()?))) {
            let holder = holders.last().cloned().unwrap_or_default();
            fields.push(Field { holder, key, value, line: line(rest) });
        }
        rest = &rest[length..];
    }
    fields
}
