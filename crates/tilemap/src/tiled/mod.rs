//! Maps from Tiled, in XML and JSON.

mod cells;
mod objects;
mod properties;
mod tilesets;

use std::collections::BTreeMap;
use std::sync::Arc;

use engine_core::Color;
use engine_spatial::IRect;
use glam::{BVec2, IVec2, Vec2, ivec2};

use crate::error::{MAX_COORDINATE, MAX_SIDE, Result};
use crate::layout::Layout;
use crate::read::{At, Reader};
use crate::{
    ImageLayer, Layer, LayerBlend, LayerContent, MapObject, Orientation, Stagger, TileMap,
};

/// The state of reading one map.
struct Tiled<'a, 'b> {
    reader: &'a mut Reader<'b>,
    map: TileMap,
    /// The first id of each external tileset, by its path.
    tilesets: BTreeMap<String, u32>,
    templates: BTreeMap<String, MapObject>,
}

pub(crate) fn read(reader: &mut Reader, root: &At) -> Result<TileMap> {
    match root.text("type")? {
        Some("map") => {}
        None if root.has("layers") => {}
        Some(kind @ ("tileset" | "template" | "world")) => {
            return Err(
                root.error(format!("this is a Tiled {kind}, not a map; load a map instead"))
            );
        }
        _ => return Err(root.error("this is neither a Tiled map nor an LDtk project")),
    }
    let infinite = root.flag("infinite", false)?;
    let side = |key| root.int(key, 0..=MAX_COORDINATE, infinite.then_some(0));
    let size = ivec2(side("width")?, side("height")?);
    let cells = IRect::from_min_size(IVec2::ZERO, if infinite { IVec2::ZERO } else { size });
    let map = TileMap { infinite, ..TileMap::empty(layout(root, size)?, cells) };
    let mut tiled = Tiled { reader, map, tilesets: BTreeMap::new(), templates: BTreeMap::new() };

    for tileset in root.list("tilesets")? {
        tiled.map_tileset(&tileset)?;
    }
    tiled.layers(root, &Layer::new("", LayerContent::Group), None)?;
    let properties = tiled.properties(root)?;

    let Tiled { reader, mut map, .. } = tiled;
    if infinite {
        let used = map.layers.iter().filter_map(Layer::tiles).map(|tiles| tiles.cells());
        let used = used.filter(|cells| !cells.is_empty()).reduce(IRect::union);
        map.cells = used.unwrap_or(IRect::new(0, 0, 1, 1));
    }
    map.properties = properties;
    map.class = root.string("class")?;
    map.background = root.color("backgroundcolor")?;
    map.parallax_origin = root.vector("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?;
    map.set_catalog(Arc::new(std::mem::take(&mut reader.catalog)));
    Ok(map)
}

fn layout(root: &At, size: IVec2) -> Result<Layout> {
    let orientations = [
        ("orthogonal", Orientation::Orthogonal),
        ("isometric", Orientation::Isometric),
        ("staggered", Orientation::Staggered),
        ("hexagonal", Orientation::Hexagonal),
    ];
    let orders = [
        ("right-down", (false, false)),
        ("right-up", (false, true)),
        ("left-down", (true, false)),
        ("left-up", (true, true)),
    ];
    let orientation = root.choice("orientation", &orientations)?;
    let side = |key| root.int(key, 1..=MAX_SIDE, None);
    let cell = ivec2(side("tilewidth")?, side("tileheight")?);
    let mut layout = Layout { orientation, ..Layout::orthogonal(cell) };
    match orientation {
        Orientation::Orthogonal => {
            (layout.right_to_left, layout.bottom_to_top) = root.choice("renderorder", &orders)?;
        }
        Orientation::Isometric => layout.apex = (i64::from(size.y) * i64::from(cell.x) / 2) as i32,
        Orientation::Staggered | Orientation::Hexagonal => {
            let side = root.int("hexsidelength", -MAX_SIDE..=MAX_SIDE, Some(0))?;
            layout.stagger = Stagger {
                columns: root.choice("staggeraxis", &[("y", false), ("x", true)])?,
                even: root.choice("staggerindex", &[("odd", false), ("even", true)])?,
                side: if layout.is_hexagonal() { side } else { 0 },
            };
        }
    }
    Ok(layout)
}

impl Tiled<'_, '_> {
    fn layers(&mut self, holder: &At, group: &Layer, parent: Option<usize>) -> Result {
        for at in holder.list("layers")? {
            let mut layer = Layer {
                class: at.string("class")?,
                visible: group.visible && at.flag("visible", true)?,
                opacity: group.opacity * at.float("opacity", 1.0)?.clamp(0.0, 1.0),
                tint: group.tint * at.color("tintcolor")?.unwrap_or(Color::WHITE),
                blend: self.blend(&at)?.unwrap_or(group.blend),
                offset: group.offset + at.vector("offsetx", "offsety", Vec2::ZERO)?,
                parallax: group.parallax * at.vector("parallaxx", "parallaxy", Vec2::ONE)?,
                properties: self.properties(&at)?,
                parent,
                ..Layer::new(&at.string("name")?, LayerContent::Group)
            };
            match at.text("type")? {
                Some("tilelayer") => layer.content = LayerContent::Tiles(self.cells(&at)?),
                Some("objectgroup") => {
                    layer.content = LayerContent::Objects(self.map_objects(&at, layer.offset)?);
                }
                Some("imagelayer") => self.image_layer(&at, &mut layer)?,
                Some("group") => {
                    self.map.layers.push(layer.clone());
                    self.layers(&at, &layer, Some(self.map.layers.len() - 1))?;
                    continue;
                }
                _ => return Err(at.wrong("type", "tilelayer, objectgroup, imagelayer or group")),
            }
            self.map.layers.push(layer);
        }
        Ok(())
    }

    fn blend(&mut self, at: &At) -> Result<Option<LayerBlend>> {
        Ok(match at.text("mode")? {
            None | Some("normal") => None,
            Some("add") => Some(LayerBlend::Add),
            Some("multiply") => Some(LayerBlend::Multiply),
            Some(mode) => {
                let problem = format!("the blend mode `{mode}` is not supported");
                self.reader
                    .warn(at, format!("{problem} and is drawn as normal; use add or multiply"));
                None
            }
        })
    }

    fn image_layer(&mut self, at: &At, layer: &mut Layer) -> Result {
        if !at.has("offsetx") && !at.has("offsety") {
            // Where Tiled kept an image's place before it had offsets.
            layer.offset += at.vector("x", "y", Vec2::ZERO)?;
        }
        if let Some(image) = self.image(at)? {
            let repeat = BVec2::new(at.flag("repeatx", false)?, at.flag("repeaty", false)?);
            layer.content =
                LayerContent::Image(ImageLayer { image, source: None, scale: Vec2::ONE, repeat });
        }
        Ok(())
    }
}
