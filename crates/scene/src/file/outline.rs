//! A file's descriptions with their places, for `cargo engine check`.

use engine_core::{Error, Result, codec::Node};
use engine_resource::Assets;

use super::{Progress, SceneFile, add_loader, entity::OWN_KEYS};
use crate::{Prefab, registry::Registry};

/// A scene or prefab file as a game reads it, in which each value still knows its file and line.
/// It serves the engine's own tool, and is not part of the API.
pub struct Outline {
    /// The file, merged over those that it extends.
    pub settings: Node,
    /// Its prefabs and those that it includes, each with all that it inherits.
    pub prefabs: Vec<(String, Node)>,
    /// What it spawns. An object of its map is called `CLASS#ID`.
    pub entities: Vec<(String, Node)>,
    /// The ids of the map's objects that cannot be spawned, each with the reason.
    pub rejected: Vec<(u32, String)>,
}

impl Outline {
    /// Keys that are not stock components are taken for the game's own.
    pub fn read(mut assets: Assets, path: &str) -> Result<Self> {
        add_loader(&mut assets, &Registry::default(), &Progress::default(), true);
        let handle = assets.load_now::<SceneFile>(path)?;
        let scene = assets.get(handle).ok_or_else(|| Error::msg("the scene could not be read"))?;
        let named = |name: &String, prefab: &Prefab| (name.clone(), prefab.node.clone());
        Ok(Self {
            settings: scene.node.clone(),
            prefabs: scene.prefabs.iter().map(|(name, it)| named(name, it)).collect(),
            entities: scene.placed.iter().map(|(name, it)| named(name, it)).collect(),
            rejected: scene.rejected.iter().map(|it| (it.object, it.reason.clone())).collect(),
        })
    }

    /// The keys that a description may have in any game.
    pub fn stock_keys() -> Vec<&'static str> {
        Registry::default().kinds().iter().map(|kind| kind.name).chain(OWN_KEYS).collect()
    }
}
