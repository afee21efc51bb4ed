//! A file as it is understood, for tools.

use std::path::Path;

use engine_core::{Error, Result, codec::Node};
use engine_resource::{Assets, Resources};
use serde::Serialize;

use super::{FOLDER, Progress, SceneFile, VERSION, Written, add_loader, lookup, one_or_many};
use crate::{Prefab, registry::Registry};

/// Reads a scene or prefab file on the disk as a game would, and gives it as understood: merged
/// over what it extends, with prefabs and map objects written out. Its data folder is the one that
/// holds `scenes`. Keys that are not stock components are taken for the game's own.
#[doc(hidden)]
pub fn describe_file(path: &Path) -> Result<Node> {
    let path = std::path::absolute(path)?;
    let mut folders = path.ancestors().skip(1);
    let root = folders.find(|it| it.join(FOLDER).is_dir() || it.join("prefabs").is_dir());
    let root = root.or(path.parent()).unwrap_or(&path);
    let mut assets = Assets::new(Resources::open(root)?);
    add_loader(&mut assets, &Registry::default(), &Progress::default(), true);
    let handle = assets.load_now::<SceneFile>(&*path.strip_prefix(root)?.to_string_lossy())?;
    let scene = assets.get(handle).ok_or_else(|| Error::msg("the scene could not be read"))?;
    if let Some(rejected) = scene.rejected.first() {
        return Err(rejected.error.clone().into());
    }

    let written: Written = scene.node.read()?;
    let on = scene.on.iter().map(|(action, list)| (action.clone(), typed(list)));
    let settings = [
        ("version", typed(&VERSION)),
        ("background", typed(&written.background)),
        ("lighting", typed(&written.lighting)),
        ("gravity", typed(&written.gravity)),
        ("transition", typed(&written._transition)),
        ("map", typed(&written.map)),
        ("modules", Node::list(scene.modules.iter().cloned())),
        ("on", Node::map(on)),
    ];
    let settings = settings
        .into_iter()
        .filter_map(|(key, value)| Some((key, understood(lookup(&scene.node, key)?, &value))));
    let prefabs = Node::map(scene.prefabs.iter().map(|(name, it)| (Node::text(name), entity(it))));
    let entities = Node::map(scene.placed.iter().map(|(name, it)| (Node::text(name), entity(it))));
    let all = settings.chain([("prefabs", prefabs), ("entities", entities)]);
    Ok(Node::map(all.map(|(key, value)| (Node::text(key), value))))
}

fn typed(value: &impl Serialize) -> Node {
    Node::from_value(value).unwrap_or_default()
}

fn entity(prefab: &Prefab) -> Node {
    let entries = prefab.node.as_map().unwrap_or_default().iter().map(|(key, written)| {
        let name = key.as_str().unwrap_or_default();
        let value = match (name, prefab.pieces.iter().find(|piece| piece.kind == name)) {
            (_, Some(piece)) => understood(written, &piece.part.to_node()),
            ("position", _) => typed(&prefab.transform.position),
            ("rotation", _) => typed(&prefab.transform.rotation),
            ("scale", _) => typed(&prefab.transform.scale),
            ("name", _) => typed(&prefab.name),
            ("screen" | "keep", _) => typed(&written.read::<bool>().unwrap_or_default()),
            ("children", _) => {
                let names = written.as_map().unwrap_or_default().iter().map(|it| it.0.clone());
                Node::map(names.zip(prefab.children.iter().map(entity)))
            }
            _ => written.clone(),
        };
        (key.clone(), value)
    });
    Node::map(entries)
}

/// The parts of `typed` that were written, and the paths of assets in place of their handles.
fn understood(written: &Node, typed: &Node) -> Node {
    if let (Some(fields), Some(_)) = (typed.as_map(), written.as_map()) {
        return Node::map(fields.iter().filter_map(|(key, value)| {
            Some((key.clone(), understood(lookup(written, key.as_str()?)?, value)))
        }));
    }
    match (typed.as_list(), typed.as_str()) {
        _ if typed.tag().is_some() || written.is_null() => written.clone(),
        (Some(items), _) => {
            Node::list(one_or_many(written).iter().zip(items).map(|(a, b)| understood(a, b)))
        }
        (_, Some(text)) if !text.starts_with("asset:") => typed.clone(),
        _ => written.clone(),
    }
}
