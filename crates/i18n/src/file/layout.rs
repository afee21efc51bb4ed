//! Tells the layouts of a translation file apart, and refuses what fits none.

use engine_core::{
    codec::{CodecError, Node, same_name},
    nearest,
};

use crate::{
    Direction,
    language::{is_code, same_code},
};

pub(super) const FORMAT_VERSION: u32 = 1;

pub(super) const VERSION: &str = "version";
pub(super) const CURRENT_ID: &str = "curId";
pub(super) const PREFIX: &str = "prefix";
pub(super) const INFO: &str = "languagesInfo";
pub(super) const DESCRIPTIONS: &str = "descriptions";
pub(super) const LANGUAGES: &str = "languages";

pub(super) const NAME: &str = "name";
pub(super) const SHORT_NAME: &str = "shortName";
pub(super) const DIRECTION: &str = "direction";

const TOP_KEYS: [&str; 6] = [VERSION, CURRENT_ID, PREFIX, INFO, DESCRIPTIONS, LANGUAGES];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// Any number of languages, with names and descriptions.
    Full,
    /// `key: text` for the language that the file is named after.
    Flat(String),
    /// The same below the language's code.
    Wrapped(String),
}

type Result<T = ()> = std::result::Result<T, CodecError>;

/// The language that a file such as `i18n/pt-BR.yaml` is named after.
pub(super) fn language_in_name(file: &str) -> Option<&str> {
    let name = file.rsplit(['/', '\\']).next()?;
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| is_code(stem))
}

impl Layout {
    pub(super) fn of(root: &Node, file: &str) -> Result<Self> {
        let entries = root.entries()?;
        let is_section =
            |key: &Node| TOP_KEYS[3..].iter().any(|name| same_name(name, text_of(key)));
        let has_sections =
            entries.iter().any(|(key, value)| is_section(key) && value.as_map().is_some());
        let (layout, texts) = match (language_in_name(file), entries) {
            (Some(code), [(key, texts)])
                if same_code(code, text_of(key)) && texts.as_map().is_some() =>
            {
                (Self::Wrapped(text_of(key).to_owned()), texts)
            }
            (Some(code), _) if !has_sections => (Self::Flat(code.to_owned()), root),
            _ => return check_full(root).map(|()| Self::Full),
        };
        check_texts(texts).map(|()| layout)
    }
}

fn text_of(node: &Node) -> &str {
    node.as_str().unwrap_or_default()
}

/// Calls `check` for each entry of a map, and adds the key to its error.
fn each(map: &Node, mut check: impl FnMut(&Node, &Node) -> Result) -> Result {
    map.entries()?.iter().try_for_each(|(key, value)| {
        let name = key.as_str().ok_or_else(|| key.error("a key must be text or a number"))?;
        check(key, value).map_err(|error| error.inside(name))
    })
}

/// Which of `known` the key is. Keys of other tools are kept; one close to ours is a slip.
fn known_key<'a>(key: &Node, known: &[&'a str]) -> Result<Option<&'a str>> {
    let name = text_of(key);
    let found = known.iter().copied().find(|known| same_name(known, name));
    // `nmae` is a slip for `name`, but `note` is not.
    let is_alike = |near: &&str| name.chars().filter(|c| near.contains(*c)).count() >= 3;
    match nearest(name, known.iter().copied()).filter(is_alike) {
        Some(near) if found.is_none() => {
            Err(key.error(format!("unknown key; did you mean `{near}`?")))
        }
        _ => Ok(found),
    }
}

fn check_full(root: &Node) -> Result {
    // First, since a newer file may differ in any other way.
    if let Some((_, version)) =
        root.entries()?.iter().find(|(key, _)| same_name(text_of(key), VERSION))
        && version.read::<u32>().map_err(|error| error.inside(VERSION))? > FORMAT_VERSION
    {
        return Err(version.error(format!(
            "this file is for a newer engine; this one reads version {FORMAT_VERSION}"
        )));
    }
    let mut seen = Vec::new();
    each(root, |key, value| {
        let Some(name) = known_key(key, &TOP_KEYS)? else {
            return match value.as_map() {
                Some(_) if is_code(text_of(key)) => {
                    Err(key.error("a language belongs below `languages:`; indent it"))
                }
                _ => Ok(()),
            };
        };
        if seen.contains(&name) {
            return Err(key.error("this key is given twice; remove one"));
        }
        seen.push(name);
        match name {
            CURRENT_ID => value.read::<Option<u64>>().map(drop),
            PREFIX => value.read::<String>().map(drop),
            DESCRIPTIONS => check_texts(value),
            INFO => check_codes(value).and_then(|()| each(value, |_, info| each(info, check_info))),
            LANGUAGES => {
                check_codes(value).and_then(|()| each(value, |_, texts| check_texts(texts)))
            }
            _ => Ok(()),
        }
    })?;
    if seen.iter().all(|name| *name == VERSION) && root.entries()?.len() > seen.len() {
        return Err(root.error("expected `languages:`; for a plain list of texts, name the file after its language, such as de.yaml"));
    }
    Ok(())
}

fn check_codes(languages: &Node) -> Result {
    let mut seen = std::collections::HashSet::new();
    each(languages, |code, _| match seen.insert(text_of(code).replace('_', "-").to_lowercase()) {
        true => Ok(()),
        false => Err(code.error("this language is given twice; remove one")),
    })
}

fn check_info(key: &Node, value: &Node) -> Result {
    match known_key(key, &[NAME, SHORT_NAME, DIRECTION])? {
        Some(DIRECTION) => value.read::<Option<Direction>>().map(drop),
        Some(_) => value.read::<String>().map(drop),
        None => Ok(()),
    }
}

fn check_texts(texts: &Node) -> Result {
    each(texts, |_, text| {
        let advice = match text.as_map() {
            _ if text.tag().is_some() => "put text that starts with `!` in quotes",
            _ if text.as_str().is_some() => return Ok(()),
            Some([(_, first), ..]) if first.as_str() == Some("") => {
                "put text that starts with `{` in quotes"
            }
            Some(_) if text.get("other").is_some() => {
                "write plurals in the text: \"{n, plural, one {# ship} other {# ships}}\""
            }
            Some(_) => "keys do not nest, so write `menu.start: Start`",
            None => "put text that starts with `[` in quotes",
        };
        Err(text.error(format!("expected text; {advice}")))
    })
}
