//! Projects from LDtk: a map of the whole world, and one for each level.

mod definitions;
mod entities;
mod layers;

use std::collections::BTreeMap;
use std::sync::Arc;

use engine_spatial::{IRect, Rect};
use glam::{IVec2, Vec2};

use crate::error::{MAX_SIDE, Result};
use crate::layout::Layout;
use crate::read::{At, Reader};
use crate::{Level, TileMap};
use definitions::Definitions;

/// How far from the origin a level may reach, in pixels.
const MAX_EXTENT: i32 = 1 << 24;

/// The state of reading one project.
struct Ldtk<'a, 'b, 'c> {
    reader: &'a mut Reader<'b>,
    /// Paths count from the project, in a level's own file too.
    root: &'a At<'c>,
    definitions: Definitions<'c>,
    /// The number of each entity, by its `iid`.
    entities: BTreeMap<String, u32>,
}

/// A level, and where it lies in the map that is being made.
#[derive(Clone)]
struct Placed<'a> {
    at: At<'a>,
    area: IRect,
}

pub(crate) fn read(reader: &mut Reader, root: &At) -> Result<TileMap> {
    let Some(defs) = root.get("defs") else {
        return Err(root.error("this is one level of an LDtk project; load the .ldtk file instead"));
    };
    let worlds = Some(root.list("worlds")?).filter(|worlds| !worlds.is_empty());
    let worlds = worlds.unwrap_or_else(|| vec![root.clone()]);
    let mut listed = Vec::new();
    for (index, world) in worlds.iter().enumerate() {
        for level in place_levels(world)? {
            let file =
                level.at.text("externalRelPath")?.filter(|_| !level.at.has("layerInstances"));
            let document = file.map(|path| reader.open(&level.at, path)).transpose()?;
            listed.push(((index, level.at.float("worldDepth", 0.0)?), level, document));
        }
    }
    let (mut all, mut shown) = (Vec::new(), Vec::new());
    for (floor, level, document) in &listed {
        let at = document.as_ref().map_or_else(|| level.at.clone(), |document| document.root());
        let (level, in_world) = (Placed { at, area: level.area }, *floor == listed[0].0);
        shown.extend(in_world.then(|| level.clone()));
        all.push((level, in_world));
    }

    let definitions = Definitions::read(reader, &defs)?;
    let entities = entities::number(all.iter().map(|(level, _)| &level.at))?;
    let mut ldtk = Ldtk { reader, root, definitions, entities };
    let mut world = ldtk.map(&shown)?;
    let mut alone = Vec::new();
    for (Placed { at, area }, _) in &all {
        alone.push(ldtk.map(&[Placed { at: at.clone(), area: area.translate(-area.min) }])?);
    }

    let catalog = Arc::new(ldtk.definitions.finish(ldtk.reader, &defs)?);
    for ((level, in_world), mut map) in all.into_iter().zip(alone) {
        map.set_catalog(Arc::clone(&catalog));
        let name = level.at.string("identifier")?;
        let (background, properties) = (map.background, map.properties.clone());
        let map = reader.file.add(&name, map);
        let bounds = level.area.as_rect();
        world.levels.push(Level { name, bounds, in_world, background, properties, map });
    }
    world.set_catalog(catalog);
    Ok(world)
}

/// In a linear layout the file gives no places, and the levels follow one another.
fn place_levels<'a>(world: &At<'a>) -> Result<Vec<Placed<'a>>> {
    let direction = match world.text("worldLayout")? {
        Some("LinearHorizontal") => Some(IVec2::X),
        Some("LinearVertical") => Some(IVec2::Y),
        _ => None,
    };
    let mut next = IVec2::ZERO;
    let place = |at: At<'a>| {
        let place = |key| at.int(key, -MAX_EXTENT..=MAX_EXTENT, Some(0));
        let side = |key| at.int(key, 0..=MAX_EXTENT, None);
        let size = IVec2::new(side("pxWid")?, side("pxHei")?);
        let mut corner = IVec2::new(place("worldX")?, place("worldY")?);
        if let Some(direction) = direction {
            (corner, next) = (next, next + size * direction);
        }
        if corner.max_element() > MAX_EXTENT {
            return Err(at.error(format!("the level is over {MAX_EXTENT} pixels from the origin")));
        }
        Ok(Placed { area: IRect::from_min_size(corner, size), at })
    };
    world.list("levels")?.into_iter().map(place).collect()
}

impl Ldtk<'_, '_, '_> {
    fn map(&mut self, levels: &[Placed]) -> Result<TileMap> {
        let grid = self.root.int("defaultGridSize", 1..=MAX_SIDE, Some(16))?;
        let area = levels.iter().map(|level| level.area).reduce(IRect::union).unwrap_or_default();
        let area = area.as_rect();
        let cells = Rect::from_min_max(area.min / grid as f32, area.max / grid as f32).round_out();
        let mut map = TileMap::empty(Layout::orthogonal(IVec2::splat(grid)), cells);
        (map.bounds, map.parallax_origin) = (Some(area), area.center());
        map.layers = self.layers(levels)?;
        map.background = self.root.color("defaultLevelBgColor")?;
        if let [level] = levels {
            map.background = level.at.color("__bgColor")?;
            let origin = level.area.min.as_vec2();
            map.properties = self.fields(&level.at, origin, Vec2::splat(grid as f32))?;
        }
        Ok(map)
    }
}
