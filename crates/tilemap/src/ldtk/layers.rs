//! The layers of levels, joined into those of one map.

use std::collections::BTreeSet;

use engine_spatial::{IRect, Rect};
use glam::{BVec2, IVec2, Vec2, ivec2};

use super::definitions::uid;
use super::{Ldtk, Placed};
use crate::error::{MAX_COORDINATE, MAX_SIDE, Result};
use crate::layout::Layout;
use crate::read::{At, Value};
use crate::tile_layer::{Stacked, check_reachable};
use crate::{ImageLayer, Layer, LayerContent, MapImage, Tile, TileLayer};

impl Ldtk<'_, '_, '_> {
    /// Levels share a layer wherever their grids line up.
    pub(super) fn layers(&mut self, levels: &[Placed]) -> Result<Vec<Layer>> {
        let mut layers: Vec<(usize, Layer)> = Vec::new();
        for level in levels {
            layers.extend(self.background(level)?.map(|layer| (0, layer)));
            if !level.at.has("layerInstances") {
                return Err(level.at.wrong("layerInstances", "the level's layers"));
            }
            for (height, at) in (1..).zip(level.at.list("layerInstances")?.iter().rev()) {
                let grid = at.int("__gridSize", 1..=MAX_SIDE, None)?;
                let (new, shift) = self.empty_layer(at, level.area.min, grid)?;
                let look = |layer: &Layer| (layer.offset, layer.visible, layer.opacity);
                let fits = |(other_height, other): &(usize, Layer)| {
                    (*other_height, &other.name, look(other)) == (height, &new.name, look(&new))
                };
                let index = layers.iter().position(fits).unwrap_or(layers.len());
                if index == layers.len() {
                    layers.push((height, new));
                }
                let layer = &mut layers[index].1;
                match &mut layer.content {
                    LayerContent::Tiles(tiles) => self.tiles(at, tiles, shift)?,
                    LayerContent::Objects(objects) => {
                        let origin = layer.offset + (shift * grid).as_vec2();
                        for entity in at.list("entityInstances")? {
                            objects.push(self.entity(&entity, origin, Vec2::splat(grid as f32))?);
                        }
                    }
                    _ => {}
                }
            }
        }
        layers.sort_by_key(|(height, _)| *height);
        Ok(layers.into_iter().map(|(_, layer)| layer).collect())
    }

    fn background(&mut self, level: &Placed) -> Result<Option<Layer>> {
        let (Some(path), Some(at)) = (level.at.text("bgRelPath")?, level.at.get("__bgPos")) else {
            return Ok(None);
        };
        if level.at.text("bgPos")? == Some("Repeat") {
            self.reader.warn(&at, "a repeating background is not supported, and is drawn once");
        }
        let [x, y, width, height] = at.numbers("cropRect")?.map(f32::round);
        let image = ImageLayer {
            image: self.reader.add_image(MapImage::file(self.reader.resolve(self.root, path)?)),
            source: Some(Rect::new(x, y, width, height).round_out()),
            scale: at.numbers("scale")?.into(),
            repeat: BVec2::FALSE,
        };
        let offset = level.area.min.as_vec2() + Vec2::from(at.numbers("topLeftPx")?);
        Ok(Some(Layer { offset, ..Layer::new("Background", LayerContent::Image(image)) }))
    }

    /// A layer for a level at `corner`, and the cell of it at which that level starts.
    fn empty_layer(&mut self, at: &At, corner: IVec2, grid: i32) -> Result<(Layer, IVec2)> {
        let grid = IVec2::splat(grid);
        let kinds =
            [("Entities", true), ("Tiles", false), ("IntGrid", false), ("AutoLayer", false)];
        let content = match at.choice("__type", &kinds)? {
            true => LayerContent::Objects(Vec::new()),
            false => {
                LayerContent::Tiles(TileLayer::new(Layout::orthogonal(grid), IRect::default()))
            }
        };
        let own_offset = at.vector("__pxTotalOffsetX", "__pxTotalOffsetY", Vec2::ZERO)?;
        let mut layer = Layer {
            visible: at.flag("visible", true)?,
            opacity: at.float("__opacity", 1.0)?.clamp(0.0, 1.0),
            offset: own_offset + corner.rem_euclid(grid).as_vec2(),
            ..Layer::new(&at.string("__identifier")?, content)
        };
        if let Some(definition) = self.definitions.layers.get(&uid(at, "layerDefUid")?) {
            layer.parallax -=
                definition.vector("parallaxFactorX", "parallaxFactorY", Vec2::ZERO)?;
            if layer.parallax != Vec2::ONE && definition.flag("parallaxScaling", false)? {
                self.reader.warn(definition, "parallax scaling is not supported; turn it off");
            }
        }
        Ok((layer, corner.div_euclid(grid)))
    }

    fn tiles(&mut self, at: &At, tiles: &mut TileLayer, shift: IVec2) -> Result {
        let side = |key| at.int(key, 0..=MAX_COORDINATE, None);
        let area = IRect::from_min_size(shift, ivec2(side("__cWid")?, side("__cHei")?));
        check_reachable(area.min).and(check_reachable(area.max)).map_err(|it| at.error(it))?;
        self.reader.spend(at, area.area())?;
        tiles.cover(area);
        let is_int_grid = at.text("__type")? == Some("IntGrid");
        if is_int_grid {
            self.grid_values(at, tiles, area)?;
        }
        self.pictures(at, tiles, shift, is_int_grid)
    }

    fn grid_values(&self, at: &At, tiles: &mut TileLayer, area: IRect) -> Result {
        let values = match at.raw("intGridCsv") {
            Some(Value::Ids(values)) if values.len() as u64 == area.area() => values,
            _ => return Err(at.wrong("intGridCsv", &format!("a list of {} values", area.area()))),
        };
        let layer = uid(at, "layerDefUid")?;
        let id = |value: &u32| match self.definitions.values.get(&(layer, *value)) {
            _ if *value == 0 => Ok(0),
            Some(tile) => Ok(tile.id()),
            None => Err(at.error(format!("the IntGrid value {value} has no definition"))),
        };
        let ids = values.iter().map(id).collect::<Result<Vec<u32>>>()?;
        tiles.write(area, &ids, &self.reader.catalog).map_err(|(_, error)| at.error(error))
    }

    /// The first plain tile in a cell becomes the cell's tile, unless the cells hold values.
    fn pictures(&mut self, at: &At, tiles: &mut TileLayer, shift: IVec2, taken: bool) -> Result {
        let list = [at.list("autoLayerTiles")?, at.list("gridTiles")?].concat();
        if list.is_empty() {
            return Ok(());
        }
        let sheet = self.definitions.sheets.get(&uid(at, "__tilesetDefUid")?).copied();
        let sheet = sheet.ok_or_else(|| at.wrong("__tilesetDefUid", "one of the tilesets"))?;
        if sheet.image.is_none() {
            self.reader.warn(at, "its tileset has no image file, so its tiles are not drawn");
        }
        let pivot = match self.definitions.layers.get(&uid(at, "layerDefUid")?) {
            Some(definition) => definition.vector("tilePivotX", "tilePivotY", Vec2::ZERO)?,
            None => Vec2::ZERO,
        };
        let (grid, size) = (tiles.cell_size(), Vec2::splat(sheet.grid as f32));
        let mut covered = BTreeSet::new();
        for item in list {
            let flips = item.int("f", 0..=3, Some(0))?;
            let tile: Option<Tile> = sheet.tile_at(item.numbers("src")?.into());
            let tile = tile.ok_or_else(|| item.wrong("src", "within the tileset's image"))?;
            let tile = tile.flipped(flips & 1 != 0, flips & 2 != 0, false);
            let place = Vec2::from(item.numbers("px")?);
            let own = (place / grid).round();
            let cell = own.as_ivec2() + shift;
            check_reachable(cell).map_err(|error| item.error(error))?;
            // The model stands a tile on its cell's bottom left corner.
            let offset = place - own * grid + (grid - size) * (pivot - Vec2::Y);
            let opacity = item.float("a", 1.0)?.clamp(0.0, 1.0);
            let is_plain = offset == Vec2::ZERO && opacity == 1.0 && size == grid;
            let is_first = covered.insert(cell.to_array());
            let added = if is_plain && is_first && !taken {
                tiles.fill(IRect::from_min_size(cell, IVec2::ONE), tile, &self.reader.catalog)
            } else {
                if offset != Vec2::ZERO || size != grid {
                    // What comes later must be drawn over the part that sticks out.
                    let around = IRect::from_min_size(cell, IVec2::ONE).expand(1);
                    covered.extend(around.cells().map(|cell| cell.to_array()));
                }
                tiles.stack(Stacked { cell, tile, offset, opacity }, &self.reader.catalog)
            };
            added.map_err(|error| item.error(error))?;
        }
        Ok(())
    }
}
