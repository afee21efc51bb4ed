//! A project's tilesets, IntGrid values and layer settings.

use std::collections::BTreeMap;

use engine_spatial::IRect;
use glam::{IVec2, Vec2, ivec2};

use crate::error::{MAX_SIDE, Result};
use crate::read::{At, Reader, Value};
use crate::tileset::{Catalog, TileStyle, cut};
use crate::{MapImage, Property, Tile, TileData, Tileset};

pub(super) fn uid(at: &At, key: &str) -> Result<i64> {
    at.int(key, i64::MIN..=i64::MAX, Some(-1))
}

/// How a tileset's image is cut.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    first_id: u32,
    /// None for the icons that are part of the editor.
    pub(super) image: Option<usize>,
    pub(super) grid: i32,
    padding: i32,
    spacing: i32,
    count: IVec2,
}

impl Sheet {
    /// The tile whose top left corner is at this pixel.
    pub(super) fn tile_at(&self, source: Vec2) -> Option<Tile> {
        let cell = (source.as_ivec2() - self.padding) / (self.grid + self.spacing);
        let inside = IRect::from_min_size(IVec2::ZERO, self.count).contains(cell);
        inside.then(|| Tile::new(self.first_id + (cell.y * self.count.x + cell.x) as u32))
    }
}

#[derive(Default)]
pub(super) struct Definitions<'a> {
    pub(super) sheets: BTreeMap<i64, Sheet>,
    pub(super) layers: BTreeMap<i64, At<'a>>,
    pub(super) entities: BTreeMap<i64, At<'a>>,
    /// The tile that stands for each value of each IntGrid layer.
    pub(super) values: BTreeMap<(i64, u32), Tile>,
    /// The pictures of entities, which may be any rectangle of a sheet.
    pictures: Tileset,
}

impl<'a> Definitions<'a> {
    pub(super) fn read(reader: &mut Reader, defs: &At<'a>) -> Result<Self> {
        let mut definitions = Self::default();
        for at in defs.list("tilesets")? {
            definitions.sheets.insert(uid(&at, "uid")?, sheet(reader, &at)?);
        }
        for at in defs.list("layers")? {
            definitions.grid_values(reader, &at)?;
            definitions.layers.insert(uid(&at, "uid")?, at);
        }
        for at in defs.list("entities")? {
            definitions.entities.insert(uid(&at, "uid")?, at);
        }
        let (name, first_id) = ("entities".to_owned(), reader.catalog.next_id());
        definitions.pictures = Tileset { name, first_id, ..Tileset::default() };
        Ok(definitions)
    }

    fn grid_values(&mut self, reader: &mut Reader, layer: &At) -> Result {
        let (name, first_id) = (layer.string("identifier")?, reader.catalog.next_id());
        let mut set = Tileset { name, first_id, ..Tileset::default() };
        let grid = layer.int("gridSize", 1..=MAX_SIDE, None)?;
        let has_pictures = layer.has("tilesetDefUid") || layer.has("autoTilesetDefUid");
        for (index, at) in (0..).zip(layer.list("intGridValues")?) {
            let value = at.int("value", 0..=u32::MAX, Some(index + 1))?;
            let mut data = TileData {
                class: at.string("identifier")?,
                color: at.color("color")?.filter(|_| !has_pictures),
                source: IRect::new(0, 0, grid, grid),
                index,
                ..TileData::default()
            };
            data.properties.set("value", Property::Int(value.into()));
            set.tiles.push(data);
            self.values.insert((uid(layer, "uid")?, value), Tile::new(first_id + index));
        }
        if set.tiles.is_empty() {
            return Ok(());
        }
        reader.catalog.add(set).map_err(|error| layer.error(error))
    }

    /// The tile for an entity's picture.
    pub(super) fn picture(&mut self, rect: &At, stretched: bool) -> Result<Tile> {
        let image = self.sheets.get(&uid(rect, "tilesetUid")?).and_then(|sheet| sheet.image);
        if image.is_none() {
            return Ok(Tile::EMPTY);
        }
        let number = |key| rect.int(key, 0..=MAX_SIDE, None);
        let source = IRect::new(number("x")?, number("y")?, number("w")?, number("h")?);
        let style =
            TileStyle { keeps_aspect: !stretched, fills_cell: true, ..TileStyle::default() };
        let tiles = &mut self.pictures.tiles;
        let same =
            |data: &TileData| (data.image, data.source, data.style) == (image, source, style);
        let index = tiles.iter().position(same).unwrap_or(tiles.len()) as u32;
        if index as usize == tiles.len() {
            tiles.push(TileData { image, source, style, index, ..TileData::default() });
        }
        Ok(Tile::new(self.pictures.first_id + index))
    }

    pub(super) fn finish(self, reader: &mut Reader, defs: &At) -> Result<Catalog> {
        if !self.pictures.tiles.is_empty() {
            reader.catalog.add(self.pictures).map_err(|error| defs.error(error))?;
        }
        Ok(std::mem::take(&mut reader.catalog))
    }
}

fn sheet(reader: &mut Reader, at: &At) -> Result<Sheet> {
    let path = at.text("relPath")?.map(|path| reader.resolve(at, path)).transpose()?;
    let image = path.map(|path| reader.add_image(MapImage::file(path)));
    let number = |key| at.int(key, 0..=MAX_SIDE, Some(0));
    let (grid, padding, spacing) =
        (at.int("tileGridSize", 1..=MAX_SIDE, None)?, number("padding")?, number("spacing")?);
    let size = ivec2(number("pxWid")?, number("pxHei")?);
    // LDtk counts a tile that the image's edge cuts short.
    let count = ((size - 2 * padding + grid + spacing - 1) / (grid + spacing)).max(IVec2::ZERO);
    let first_id = reader.catalog.next_id();
    let like = TileData { image, ..TileData::default() };
    let tiles = cut(count, IVec2::splat(grid), padding, spacing, &like);
    let mut set = Tileset { name: at.string("identifier")?, first_id, tiles, ..Tileset::default() };

    for tag in at.list("enumTags")? {
        let name = tag.string("enumValueId")?;
        let Some(Value::Ids(ids)) = tag.raw("tileIds") else { continue };
        for index in ids {
            if let Some(data) = set.data_mut(*index) {
                data.properties.set(&name, Property::Bool(true));
            }
        }
    }
    for custom in at.list("customData")? {
        if let Some(data) = set.data_mut(custom.int("tileId", 0..=u32::MAX, None)?) {
            data.properties.set("data", Property::Text(custom.string("data")?));
        }
    }
    reader.catalog.add(set).map_err(|error| at.error(error))?;
    Ok(Sheet { first_id, image, grid, padding, spacing, count })
}
