//! Entities as objects, and fields as properties.

use std::collections::BTreeMap;

use glam::Vec2;

use super::Ldtk;
use super::definitions::uid;
use crate::error::Result;
use crate::read::{At, Value};
use crate::{MapObject, Properties, Property, Tile};

/// Numbers the entities of all levels, since a field may refer to any of them.
pub(super) fn number<'a>(
    levels: impl Iterator<Item = &'a At<'a>>,
) -> Result<BTreeMap<String, u32>> {
    let mut numbers = BTreeMap::new();
    for level in levels {
        for layer in level.list("layerInstances")? {
            for entity in layer.list("entityInstances")? {
                let next = numbers.len() as u32 + 1;
                numbers.entry(entity.string("iid")?).or_insert(next);
            }
        }
    }
    Ok(numbers)
}

impl Ldtk<'_, '_, '_> {
    /// An entity of the layer that has its top left corner at `origin`.
    pub(super) fn entity(&mut self, at: &At, origin: Vec2, cell: Vec2) -> Result<MapObject> {
        let definition = self.definitions.entities.get(&uid(at, "defUid")?);
        let mode = definition.map_or(Ok(None), |it| it.text("tileRenderMode"))?;
        let tile = match at.get("__tile").filter(|rect| rect.has("w")) {
            Some(rect) => {
                let stretched = matches!(mode, Some("Stretch" | "Repeat" | "NineSlice" | "Cover"));
                self.definitions.picture(&rect, stretched)?
            }
            None => Tile::EMPTY,
        };
        let name = at.string("iid")?;
        let tags = at.list("__tags")?.into_iter().filter_map(|tag| match tag.value {
            Value::Text(tag) => Some(tag.clone()),
            _ => None,
        });
        Ok(MapObject {
            id: self.entities.get(&name).copied().unwrap_or(0),
            name,
            class: at.string("__identifier")?,
            tags: tags.collect(),
            position: origin + Vec2::from(at.numbers("px")?),
            pivot: at.numbers("__pivot")?.into(),
            size: at.vector("width", "height", cell)?,
            tile,
            properties: self.fields(at, origin, cell)?,
            ..MapObject::default()
        })
    }

    pub(super) fn fields(&self, owner: &At, origin: Vec2, cell: Vec2) -> Result<Properties> {
        let mut properties = Properties::default();
        for field in owner.list("fieldInstances")? {
            let Some(value) = field.get("__value") else { continue };
            let kind = field.string("__type")?;
            let kind = kind.trim_start_matches("Array<").trim_end_matches('>');
            let value = self.value(&value, kind, origin, cell)?;
            value.into_iter().try_for_each(|value| {
                field.string("__identifier").map(|name| properties.set(&name, value))
            })?;
        }
        Ok(properties)
    }

    fn value(&self, at: &At, kind: &str, origin: Vec2, cell: Vec2) -> Result<Option<Property>> {
        let number = |number: f64| match kind {
            "Float" => Property::Float(number),
            _ => Property::Int(number as i64),
        };
        Ok(Some(match (kind, at.value) {
            (_, Value::Null) => return Ok(None),
            (_, Value::Bool(flag)) => Property::Bool(*flag),
            (_, Value::Number(value)) => number(*value),
            (_, Value::Ids(ids)) => {
                Property::List(ids.iter().map(|id| number((*id).into())).collect())
            }
            (_, Value::List(_)) => {
                let items =
                    at.items().into_iter().map(|item| self.value(&item, kind, origin, cell));
                Property::List(items.filter_map(Result::transpose).collect::<Result<_>>()?)
            }
            ("Color", Value::Text(text)) => {
                Property::Color(text.parse().map_err(|error| at.error(error))?)
            }
            ("FilePath", Value::Text(path)) => Property::File(
                self.reader.resolve(self.root, path).unwrap_or_else(|_| path.clone()),
            ),
            (_, Value::Text(text)) => Property::Text(text.clone()),
            ("Point", _) => {
                Property::Point(origin + (at.vector("cx", "cy", Vec2::ZERO)? + 0.5) * cell)
            }
            ("EntityRef", _) => {
                return Ok(self
                    .entities
                    .get(&at.string("entityIid")?)
                    .copied()
                    .map(Property::Object));
            }
            (_, Value::Map(..)) => {
                let mut members = Properties::default();
                for (name, member) in at.entries() {
                    if let Some(value) = self.value(&member, "", origin, cell)? {
                        members.set(name, value);
                    }
                }
                Property::Class(members)
            }
        }))
    }
}
