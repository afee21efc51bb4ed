//! From the objects of a map to prefabs.

use std::collections::BTreeMap;

use engine_core::{
    Error, Result,
    codec::{Node, same_name},
};
use engine_tilemap::{MapObject, ObjectShape, Property, TileMap};
use glam::Vec2;
use serde::Serialize;

use super::entity::{Compiler, entry};
use crate::{Label, List, Prefab, SceneError};

/// The most parts in the path of a field, such as `route.speed`. Each is a level of recursion.
const MAX_PATH: usize = 32;

/// The prefab that a class stands for.
pub(super) fn prefab_for<'a>(compiler: &'a Compiler, class: &str) -> Result<&'a str> {
    let names = || compiler.written.keys().map(String::as_str);
    let found = names().find(|name| *name == class);
    found.or_else(|| names().find(|name| same_name(name, class))).ok_or_else(|| {
        let unknown = SceneError::unknown("prefab", class, names());
        Error::msg(format!("{unknown} (to leave a class out, list it under `map: ignore:`)"))
    })
}

pub(super) fn compile(compiler: &Compiler, map: &TileMap, object: &MapObject) -> Result<Prefab> {
    let base = compiler.inherit(&Node::text(prefab_for(compiler, &object.class)?))?;
    let links: BTreeMap<String, List<Label>> =
        base.get("properties").map(Node::read_strict).transpose()?.unwrap_or_default();
    let mut node = base.clone();
    let mut set = |name: &str, value: Node, is_own_property: bool| -> Result {
        let linked = links.iter().find(|(link, _)| same_name(link, name));
        let direct = is_own_property && compiler.is_key(name.split('.').next().unwrap_or(name));
        let own = [Label::copy_of(name)];
        let paths: &[Label] = match linked {
            Some((_, paths)) => paths,
            None if direct || name.contains('.') => &own,
            None => &[],
        };
        for path in paths {
            if path.split('.').count() > MAX_PATH {
                return Err(Error::msg(format!("a field's path has more than {MAX_PATH} parts")));
            }
            let nested = path.rsplit('.').fold(value.clone(), |inner, key| entry(key, inner));
            node = node.merge(&compiler.normalise(&nested)?);
        }
        Ok(())
    };

    let is_path = matches!(object.shape, ObjectShape::Polyline(_) | ObjectShape::Polygon(_));
    let outline = if is_path { object.points() } else { Vec::new() };
    let position = outline.first().copied().unwrap_or_else(|| object.center());
    let shift: Vec2 = base.get("position").map(Node::read).transpose()?.unwrap_or_default();
    set("position", value(&(position + shift))?, true)?;
    if is_path {
        let points: Vec<Vec2> = outline.iter().map(|point| *point - position).collect();
        set("points", value(&points)?, false)?;
    } else if object.rotation != 0.0 {
        set("rotation", value(&object.rotation)?, true)?;
    }
    if object.size != Vec2::ZERO {
        set("size", value(&object.size)?, false)?;
    }
    if !object.name.is_empty() && base.get("name").is_none() {
        set("name", Node::text(&object.name), true)?;
    }
    if !object.tags.is_empty() {
        let own: List<String> = base.get("tags").map(Node::read).transpose()?.unwrap_or_default();
        set("tags", Node::list(own.iter().chain(&object.tags).map(|tag| Node::text(tag))), true)?;
    }
    for (name, property) in object.properties.iter() {
        set(name, property_value(property, map, position)?, true)?;
    }
    Ok(compiler.compile(&node, None)?)
}

fn value(value: &impl Serialize) -> Result<Node> {
    Ok(Node::from_value(value)?)
}

/// Points, and objects that are pointed at, become offsets from the entity.
fn property_value(property: &Property, map: &TileMap, origin: Vec2) -> Result<Node> {
    match property {
        Property::Point(point) => value(&(*point - origin)),
        Property::Object(id) => match map.object_by_id(*id) {
            Some(object) => value(&(object.center() - origin)),
            None => Ok(Node::default()),
        },
        Property::List(items) => {
            let items = items.iter().map(|item| property_value(item, map, origin));
            Ok(Node::list(items.collect::<Result<Vec<_>>>()?))
        }
        other => value(other),
    }
}
