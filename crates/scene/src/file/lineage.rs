//! The scenes that a scene extends.

use engine_core::{Result, codec::Node};
use engine_resource::Resources;

use super::{check_version, entity::entry, lookup, names, path_of};
use crate::{SceneError, Transition};

const MAX_EXTENDS: usize = 16;

/// A file and those that it extends, the most basic first, with short forms written out.
pub(super) fn lineage(
    resources: &Resources,
    first: Node,
    mut read: impl FnMut(&str) -> Result<Node>,
) -> Result<Vec<Node>> {
    let (mut line, mut next) = (Vec::new(), Some(first));
    while let Some(node) = next.take() {
        check_version(&node)?;
        if let Some(base) = lookup(&node, "extends").filter(|base| !base.is_null()) {
            let name: String = base.read().map_err(|error| error.inside("extends"))?;
            if line.len() >= MAX_EXTENDS {
                let problem =
                    format!("scene `{name}` extends itself, or is over {MAX_EXTENDS} scenes up");
                return Err(base.error(problem).into());
            }
            let path = path_of(resources, &name).ok_or_else(|| {
                let known = names(resources);
                base.error(SceneError::unknown("scene", &name, known.iter().map(String::as_str)))
            })?;
            next = Some(read(&path)?);
        }
        let mut long = node.clone();
        for (key, field) in [("map", "file"), ("transition", "kind"), ("lighting", "ambient")] {
            if let Some(lone) =
                lookup(&node, key).filter(|it| it.as_str().is_some() && !it.is_null())
            {
                long = long.merge(&entry(key, entry(field, lone.clone())));
            }
        }
        line.insert(0, long);
    }
    Ok(line)
}

/// The transition that a scene's file asks for. It is needed before the scene is loaded.
pub(crate) fn transition_of(resources: &Resources, path: &str) -> Result<Option<Transition>> {
    let line = lineage(resources, resources.yaml(path)?, |path| Ok(resources.yaml(path)?))?;
    let merged = line.iter().fold(Node::map([]), |base, over| base.merge(over));
    let read = lookup(&merged, "transition").map(Node::read_strict).transpose();
    Ok(read.map_err(|error| error.inside("transition"))?.flatten())
}
