//! Objects and their templates.

use engine_core::Color;
use glam::{Vec2, vec2};

use super::Tiled;
use crate::error::Result;
use crate::read::At;
use crate::tile::MAX_ID;
use crate::{MapObject, MapText, ObjectShape, Orientation, Tile};

/// Tiled 1.9 alone writes `class`.
pub(super) fn class(at: &At) -> Result<Option<String>> {
    let mut names = [at.text("type")?, at.text("class")?].into_iter().flatten();
    Ok(names.find(|name| !name.is_empty()).map(str::to_owned))
}

impl Tiled<'_, '_> {
    /// The objects of a layer, in drawing order and in the map's pixels.
    pub(super) fn map_objects(&mut self, layer: &At, offset: Vec2) -> Result<Vec<MapObject>> {
        let mut objects = Vec::new();
        for at in layer.list("objects")? {
            let base = match at.text("template")? {
                Some(path) => self.template(&at, path)?,
                None => MapObject::default(),
            };
            let mut object = self.object(&at, base)?;
            if !object.tile.is_empty() {
                self.inherit_from_tile(&at, &mut object)?;
            }
            objects.push(object);
        }
        if layer.choice("draworder", &[("topdown", true), ("index", false)])? {
            objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        for object in &mut objects {
            match self.map.layout.projection() {
                // A picture stands upright, and a shape lies on the ground. Both turn on the screen.
                Some(projection) if object.tile.is_empty() => {
                    let rotation = std::mem::take(&mut object.rotation);
                    *object = MapObject { rotation, ..object.transformed(projection) };
                }
                Some(projection) => object.position = projection.transform_point2(object.position),
                None => {}
            }
            object.position += offset;
        }
        Ok(objects)
    }

    fn inherit_from_tile(&self, at: &At, object: &mut MapObject) -> Result {
        let data = self.reader.catalog.get(object.tile).ok_or_else(|| {
            let id = object.tile.id();
            at.error(format!(
                "no tileset of the map has tile {id}; delete the object, or put its tileset back"
            ))
        })?;
        let isometric = self.map.layout.orientation == Orientation::Isometric;
        object.pivot = data.style.alignment.unwrap_or(vec2(if isometric { 0.5 } else { 0.0 }, 1.0));
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), data.size(), object.size);
        if object.class.is_empty() {
            object.class.clone_from(&data.class);
        }
        let own = std::mem::replace(&mut object.properties, data.properties.clone());
        object.properties.merge(own);
        Ok(())
    }

    /// What `at` says, over `base`.
    pub(super) fn object(&self, at: &At, base: MapObject) -> Result<MapObject> {
        let mut properties = base.properties;
        properties.merge(self.properties(at)?);
        let gid = at.int("gid", i64::from(i32::MIN)..=u32::MAX.into(), Some(0))?;
        let degrees = at.has("rotation").then(|| at.float("rotation", 0.0)).transpose()?;
        Ok(MapObject {
            id: at.int("id", 0..=u32::MAX, Some(0))?,
            name: at.text("name")?.map_or(base.name, str::to_owned),
            class: class(at)?.unwrap_or(base.class),
            position: at.vector("x", "y", Vec2::ZERO)?,
            size: at.vector("width", "height", base.size)?,
            rotation: degrees.map_or(base.rotation, f32::to_radians),
            visible: at.flag("visible", base.visible)?,
            opacity: at.float("opacity", base.opacity)?.clamp(0.0, 1.0),
            tile: if gid == 0 { base.tile } else { Tile::new(gid as u32) },
            shape: shape(at)?.unwrap_or(base.shape),
            properties,
            ..MapObject::default()
        })
    }

    pub(super) fn template_object(&self, root: &At) -> Result<MapObject> {
        let own =
            root.get("object").ok_or_else(|| root.wrong("object", "the template's object"))?;
        self.object(&own, MapObject::default())
    }

    fn template(&mut self, at: &At, relative: &str) -> Result<MapObject> {
        let path = self.reader.resolve(at, relative)?;
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let document = self.reader.open(at, relative)?;
        let root = document.root();
        let mut object = self.template_object(&root)?;
        if let Some(tileset) = root.get("tileset").filter(|_| !object.tile.is_empty()) {
            // A template numbers its tiles by itself.
            let first = tileset.int("firstgid", 1..=object.tile.id(), Some(1))?;
            let id = self.template_tileset(&tileset)? + (object.tile.id() - first);
            object.tile = object.tile.with_id(id.min(MAX_ID));
        }
        self.templates.insert(path, object.clone());
        Ok(object)
    }
}

fn shape(at: &At) -> Result<Option<ObjectShape>> {
    let points = |key| -> Result<Vec<Vec2>> {
        at.list(key)?.iter().map(|point| point.vector("x", "y", Vec2::ZERO)).collect()
    };
    Ok(Some(match at.get("text") {
        Some(at) => ObjectShape::Text(Box::new(text(&at)?)),
        _ if at.has("polygon") => ObjectShape::Polygon(points("polygon")?),
        _ if at.has("polyline") => ObjectShape::Polyline(points("polyline")?),
        _ if at.flag("ellipse", false)? => ObjectShape::Ellipse,
        _ if at.flag("capsule", false)? => ObjectShape::Capsule,
        _ if at.flag("point", false)? => ObjectShape::Point,
        _ => return Ok(None),
    }))
}

fn text(at: &At) -> Result<MapText> {
    let across = [("left", 0.0), ("center", 0.5), ("right", 1.0), ("justify", 0.0)];
    let down = [("top", 0.0), ("center", 0.5), ("bottom", 1.0)];
    Ok(MapText {
        text: at.string("text")?,
        font: at.text("fontfamily")?.unwrap_or("sans-serif").to_owned(),
        size: at.float("pixelsize", 16.0)?,
        color: at.color("color")?.unwrap_or(Color::BLACK),
        align: vec2(at.choice("halign", &across)?, at.choice("valign", &down)?),
        wrap: at.flag("wrap", false)?,
        bold: at.flag("bold", false)?,
        italic: at.flag("italic", false)?,
        underline: at.flag("underline", false)?,
        strikeout: at.flag("strikeout", false)?,
    })
}
