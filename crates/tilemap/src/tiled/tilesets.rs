//! Tilesets: embedded and external, sheets and collections.

use std::collections::BTreeMap;

use engine_spatial::IRect;
use glam::{IVec2, Vec2, ivec2, vec2};

use super::{Tiled, cells, objects};
use crate::error::{MAX_SIDE, Result};
use crate::read::{At, Value};
use crate::tile::MAX_ID;
use crate::tileset::{TileStyle, cut};
use crate::{MapImage, MapObject, Tile, TileData, TileFrame, Tileset};

const ALIGNMENTS: &[(&str, Option<Vec2>)] = &[
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

impl Tiled<'_, '_> {
    pub(super) fn map_tileset(&mut self, at: &At) -> Result {
        self.add_tileset(at, at.int("firstgid", 1..=MAX_ID, Some(1))?)
    }

    /// The first id of a template's tileset, which the map need not list.
    pub(super) fn template_tileset(&mut self, at: &At) -> Result<u32> {
        let path = self.reader.resolve(at, &at.string("source")?)?;
        if let Some(first_id) = self.tilesets.get(&path) {
            return Ok(*first_id);
        }
        let first_id = self.reader.catalog.next_id();
        self.add_tileset(at, first_id).map(|()| first_id)
    }

    fn add_tileset(&mut self, at: &At, first_id: u32) -> Result {
        let tileset = match at.text("source")? {
            Some(source) => {
                let document = self.reader.open(at, source)?;
                let root = document.root();
                if root.text("type")?.is_some_and(|kind| kind != "tileset") {
                    return Err(at.error(format!("`{source}` is not a tileset")));
                }
                self.tilesets.insert(root.file().to_owned(), first_id);
                self.tileset(&root, first_id)?
            }
            None => self.tileset(at, first_id)?,
        };
        self.reader.catalog.add(tileset).map_err(|error| at.error(error))
    }

    fn tileset(&mut self, at: &At, first_id: u32) -> Result<Tileset> {
        let offset = at.get("tileoffset").map(|offset| offset.vector("x", "y", Vec2::ZERO));
        let style = TileStyle {
            offset: offset.unwrap_or(Ok(Vec2::ZERO))?,
            alignment: at.choice("objectalignment", ALIGNMENTS)?,
            fills_cell: at.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: at
                .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
        };
        let blank = TileData { style, ..TileData::default() };
        let sheet = self.sheet(at, &blank)?;
        let mut tiles: BTreeMap<u32, TileData> =
            sheet.into_iter().map(|it| (it.index, it)).collect();
        for (index, tile) in numbered(at, "tiles")? {
            let data = tiles.entry(index).or_insert_with(|| TileData { index, ..blank.clone() });
            self.tile(&tile, first_id, data)?;
        }
        // Before Tiled 1.2, JSON kept the tiles' properties apart.
        for (index, properties) in numbered(at, "tileproperties")? {
            let types = at.get("tilepropertytypes").and_then(|all| all.get(&index.to_string()));
            if let Some(data) = tiles.get_mut(&index) {
                data.properties = self.members(Some(properties), types)?;
            }
        }
        Ok(Tileset {
            name: at.string("name")?,
            class: at.string("class")?,
            properties: self.properties(at)?,
            first_id,
            tiles: tiles.into_values().collect(),
            image: None,
        })
    }

    /// The tiles of a tileset that has one image. Like Tiled, it goes by the image's real size.
    fn sheet(&mut self, at: &At, blank: &TileData) -> Result<Vec<TileData>> {
        let Some(image) = self.image(at)? else { return Ok(Vec::new()) };
        let side = |key| at.int(key, 1..=MAX_SIDE, None);
        let size = ivec2(side("tilewidth")?, side("tileheight")?);
        let gap = |key| at.int(key, 0..=MAX_SIDE, Some(0));
        let (margin, spacing) = (gap("margin")?, gap("spacing")?);
        let count = (self.size_of(at, image)? - margin + spacing) / (size + spacing);
        Ok(cut(count, size, margin, spacing, &TileData { image: Some(image), ..blank.clone() }))
    }

    fn tile(&mut self, at: &At, first_id: u32, data: &mut TileData) -> Result {
        if let Some(image) = self.image(at)? {
            let whole = self.size_of(at, image)?;
            let number = |key, default| at.int(key, 0..=MAX_SIDE, Some(default));
            let corner = ivec2(number("x", 0)?, number("y", 0)?);
            let size = ivec2(number("width", whole.x)?, number("height", whole.y)?);
            (data.image, data.source) = (Some(image), IRect::from_min_size(corner, size));
        }
        data.class = objects::class(at)?.unwrap_or_default();
        data.properties = self.properties(at)?;
        for frame in at.list("animation")? {
            data.animation.push(TileFrame {
                tile: Tile::new(first_id + frame.int("tileid", 0..=MAX_ID - first_id, None)?),
                duration: std::time::Duration::from_millis(
                    frame.int("duration", 0..=u32::MAX, Some(0))?.into(),
                ),
            });
        }
        for shape in at.get("objectgroup").map_or(Ok(Vec::new()), |group| group.list("objects"))? {
            let base = match shape.text("template")? {
                Some(path) => self.shape_template(&shape, path)?,
                None => MapObject::default(),
            };
            data.shapes.push(self.object(&shape, base)?);
        }
        Ok(())
    }

    /// Its tileset is left alone: a shape shows no tile, and that tileset may be the one being read.
    fn shape_template(&mut self, at: &At, path: &str) -> Result<MapObject> {
        let document = self.reader.open(at, path)?;
        Ok(MapObject { tile: Tile::EMPTY, ..self.template_object(&document.root())? })
    }

    /// The image of a tileset, a tile or a layer, as an index into the map's images.
    pub(super) fn image(&mut self, at: &At) -> Result<Option<usize>> {
        let source = at.text("image")?.unwrap_or_default();
        let inline = source.strip_prefix("data:").and_then(|uri| uri.split_once(";base64,"));
        let image = match at.text("imagedata")?.or(inline.map(|(_, data)| data)) {
            Some(data) => {
                let bytes =
                    cells::base64(data).map_err(|it| at.error(format!("the image: {it}")))?;
                MapImage { embedded: Some(bytes), ..MapImage::file(String::new()) }
            }
            None if source.is_empty() => return Ok(None),
            None => MapImage::file(self.reader.resolve(at, source)?),
        };
        let color_key = at.color("transparentcolor")?;
        Ok(Some(self.reader.add_image(MapImage { color_key, ..image })))
    }

    fn size_of(&mut self, at: &At, image: usize) -> Result<IVec2> {
        if let Some(size) = self.reader.image_size(image) {
            return Ok(size);
        }
        if !at.has("imagewidth") {
            let path = &self.reader.catalog.images[image].path;
            return Err(at.error(format!(
                "the image `{path}` is missing or is not a PNG or JPEG, and its size is not given"
            )));
        }
        let side = |key| at.int(key, 0..=MAX_SIDE, None);
        Ok(ivec2(side("imagewidth")?, side("imageheight")?))
    }
}

/// Items with an `id`; or, before Tiled 1.2, values whose keys are the ids.
fn numbered<'a>(holder: &At<'a>, key: &str) -> Result<Vec<(u32, At<'a>)>> {
    match holder.get(key) {
        Some(map) if matches!(map.value, Value::Map(..)) => map
            .entries()
            .map(|(name, item)| match name.parse() {
                Ok(index @ 0..=MAX_ID) => Ok((index, item)),
                _ => Err(item.error("this key is not a tile's id")),
            })
            .collect(),
        _ => {
            let items = holder.list(key)?.into_iter();
            items.map(|item| Ok((item.int("id", 0..=MAX_ID, None)?, item))).collect()
        }
    }
}
