//! `mod.yaml`: what a mod says about itself.

use engine_core::codec::Node;
use serde::{Deserialize, Serialize};

use crate::error::Result;

/// The version of the manifest and of the way in which a mod's code is called.
const FORMAT: u32 = 1;
const MAX_ID: usize = 64;

/// The contents of `mod.yaml`. Only `format` and `id` are required.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The version of this file's format and of the guest interface.
    pub format: u32,
    /// What the game, recordings and other mods call it.
    pub id: String,
    /// What players call it; by default its id.
    #[serde(default)]
    pub name: String,
    /// Its own version, as text.
    #[serde(default)]
    pub version: String,
    /// What it does.
    #[serde(default)]
    pub description: String,
    /// Who made it.
    #[serde(default)]
    pub author: String,
    /// The game that it is for; others refuse it.
    #[serde(default)]
    pub game: Option<String>,
    /// The version of the game's [`ModApi`](crate::ModApi) that it was written for.
    #[serde(default = "first_version")]
    pub api: u32,
    /// Its WebAssembly, as binary or text; by default `mod.wasm` or `mod.wat`, if there is one.
    #[serde(default)]
    pub code: Option<String>,
    /// Mods that it cannot do without. They are loaded before it.
    #[serde(default)]
    pub requires: Vec<String>,
    /// Mods that come before it, if they are loaded at start-up too.
    #[serde(default)]
    pub after: Vec<String>,
}

fn first_version() -> u32 {
    1
}

impl Manifest {
    pub(crate) fn parse(bytes: &[u8], file: &str) -> Result<Self> {
        let root = Node::parse(bytes, file)?;
        root.entries()?;
        // First, since a later format may have fields that this one lacks.
        if let Some(format) = root.get("format") {
            let number: u32 = format.read()?;
            if number != FORMAT {
                let fix = if number > FORMAT { "update the game" } else { "write `format: 1`" };
                let problem = format!("this game reads mods of format {FORMAT}, not {number}");
                return Err(format.error(format!("{problem}; {fix}")).into());
            }
        }
        let mut manifest: Self = root.read_strict()?;
        let lists = [("requires", &manifest.requires), ("after", &manifest.after)];
        let others = lists.into_iter().flat_map(|(key, ids)| ids.iter().map(move |id| (key, id)));
        if let Some((key, id)) =
            [("id", &manifest.id)].into_iter().chain(others).find(|(_, id)| !is_id(id))
        {
            let rule = format!("1 to {MAX_ID} of the characters a-z, 0-9, `-` and `_`");
            let place = root.get(key).unwrap_or(&root);
            return Err(place.error(format!("`{id}` is not a mod's id; use {rule}")).into());
        }
        if manifest.name.is_empty() {
            manifest.name.clone_from(&manifest.id);
        }
        Ok(manifest)
    }
}

pub(crate) fn is_id(text: &str) -> bool {
    (1..=MAX_ID).contains(&text.len())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
}
