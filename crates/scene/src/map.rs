//! A tile map in a scene: how it is shown, and what collides.

use std::collections::BTreeMap;

use engine_core::{Cx, Error, Result, codec::same_name};
use engine_ecs::{Entity, Transform, World, WorldCx};
use engine_physics::{Collider, GridCollider, Shape, TileShape};
use engine_resource::{Assets, Handle};
use engine_spatial::Rect;
use engine_tilemap::{MapObject, ObjectShape, Orientation, Properties, Tile, TileEdits, TileMap};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{Frozen, Label, List, Name, SceneError};

/// The `map` of a scene file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MapSettings {
    pub(crate) file: Label,
    pub(crate) level: Option<Label>,
    solid: List<Label>,
    one_way: List<Label>,
    ladder: List<Label>,
    ignore: List<Label>,
}

impl MapSettings {
    /// What a layer, tile or object is, by its names or by a flag among its properties.
    fn role(&self, names: &[&str], properties: &Properties) -> Option<TileShape> {
        let roles = [
            ("ladder", &self.ladder, TileShape::LADDER),
            ("one_way", &self.one_way, TileShape::ONE_WAY),
            ("solid", &self.solid, TileShape::SOLID),
        ];
        let fits = |(flag, listed, _): &(&str, &List<Label>, TileShape)| {
            let mut words = listed.iter().map(|word| &**word).chain([*flag]);
            words.any(|word| properties.flag(word) || names.iter().any(|it| same_name(it, word)))
        };
        roles.into_iter().find(fits).map(|(_, _, shape)| shape)
    }

    fn is_wall(&self, object: &MapObject) -> Option<TileShape> {
        self.role(&[&object.class], &Properties::default())
    }

    pub(crate) fn spawns(&self, object: &MapObject) -> bool {
        !object.class.is_empty()
            && self.is_wall(object).is_none()
            && !self.ignore.iter().any(|class| same_name(class, &object.class))
    }

    fn shape_of(
        &self,
        map: &TileMap,
        index: usize,
        tile: Tile,
        grid: &mut GridCollider,
    ) -> Result<TileShape> {
        let layer = &map.layers()[index];
        if tile.is_empty() || layer.properties.bool("solid") == Some(false) {
            return Ok(TileShape::EMPTY);
        }
        let data = map.tile(tile);
        let role = data.and_then(|data| self.role(&[&data.class], &data.properties));
        let role = role.or_else(|| self.role(&[&layer.name, &layer.class], &layer.properties));
        if data.is_none_or(|data| data.shapes.is_empty()) {
            return Ok(role.unwrap_or(TileShape::EMPTY));
        }
        let mut pieces = Vec::new();
        for shape in map.collision(index, tile) {
            let own = self.role(&[&shape.class], &shape.properties);
            pieces.extend(colliders(&shape, own.or(role))?);
        }
        Ok(grid.define(pieces)?)
    }
}

/// An object's outline as colliders, measured from the origin.
fn colliders(object: &MapObject, role: Option<TileShape>) -> Result<Vec<Collider>> {
    let plain = match object.shape {
        ObjectShape::Rect if object.rotation == 0.0 => vec![Collider::covering(object.bounds())],
        ObjectShape::Point => Vec::new(),
        _ => Shape::convex_pieces(&object.points())?.into_iter().map(Collider::new).collect(),
    };
    let dressed = plain.into_iter().map(|collider| match role {
        Some(TileShape::ONE_WAY) => collider.one_way(),
        Some(TileShape::LADDER) => collider.ladder(),
        _ => collider,
    });
    Ok(dressed.collect())
}

/// Shows a tile map at the entity. A scene's own is on the entity named `map`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Map {
    /// The map.
    pub map: Handle<TileMap>,
    /// The tiles that were changed since it was loaded.
    pub edits: TileEdits,
    /// The area that it covers. Tracking cameras stay inside it.
    pub bounds: Rect,
    /// The index of the first of its layers that is drawn in front of the entities.
    pub front: usize,
    /// The classes of object that became entities, and are not drawn with the map.
    pub spawned: List<Label>,
    settings: MapSettings,
}

impl Map {
    /// Shows all of a map behind the entities, with no collision.
    pub fn new(handle: Handle<TileMap>, map: &TileMap) -> Self {
        Self {
            map: handle,
            edits: TileEdits::default(),
            bounds: map.bounds(),
            front: usize::MAX,
            spawned: List::default(),
            settings: MapSettings::default(),
        }
    }
}

/// On the entity that collides for a layer of a map.
#[derive(Clone, Copy, Serialize)]
struct MapLayer(Entity, usize);

/// A map with its colliders, ready to be spawned.
pub(crate) struct Level {
    pub(crate) map: Map,
    grids: Vec<(usize, Vec2, GridCollider)>,
    walls: Vec<Collider>,
}

impl Level {
    pub(crate) fn build(
        map: &TileMap,
        handle: Handle<TileMap>,
        settings: &MapSettings,
    ) -> Result<Self> {
        let (mut grids, mut walls) = (Vec::new(), Vec::new());
        for (index, layer) in map.layers().iter().enumerate() {
            let blame = |error: Error| error.context(format!("layer `{}`", layer.name));
            for object in layer.objects() {
                let of_layer = || settings.role(&[&layer.name, &layer.class], &layer.properties);
                let role =
                    if object.class.is_empty() { of_layer() } else { settings.is_wall(object) };
                if role.is_some() {
                    walls.extend(colliders(object, role).map_err(blame)?);
                }
            }
            let Some(tiles) = layer.tiles().filter(|it| it.iter().next().is_some()) else {
                continue;
            };
            let mut grid = GridCollider::new(tiles.cells(), tiles.cell_size())?;
            let mut shapes = BTreeMap::new();
            for (cell, tile) in tiles.iter() {
                let shape = match shapes.get(&tile) {
                    Some(&shape) => shape,
                    None => settings.shape_of(map, index, tile, &mut grid).map_err(blame)?,
                };
                shapes.insert(tile, shape);
                grid.set(cell, shape);
            }
            if shapes.values().any(|&shape| shape != TileShape::EMPTY) {
                if map.orientation() != Orientation::Orthogonal {
                    let advice = "only tiles of orthogonal maps collide; give the layer the \
                                  property `solid: false`, and draw its walls as objects";
                    return Err(blame(Error::msg(advice)));
                }
                grids.push((index, layer.offset, grid));
            }
        }
        Ok(Self { map: Map { settings: settings.clone(), ..Map::new(handle, map) }, grids, walls })
    }

    /// Spawns the map, and then its colliders.
    pub(crate) fn spawn(&self, world: &mut World) -> Vec<Entity> {
        let map = Map { edits: TileEdits::with_capacity(256), ..self.map.clone() };
        let map = world.spawn((Transform::IDENTITY, Name(Label::new("map")), map));
        let mut entities = vec![map];
        for (index, offset, grid) in &self.grids {
            entities.push(world.spawn((
                Transform::at(*offset),
                grid.clone(),
                MapLayer(map, *index),
            )));
        }
        entities.extend(self.walls.iter().map(|&wall| world.spawn((Transform::IDENTITY, wall))));
        entities
    }
}

/// The map that is in play, or else a frozen one.
pub(crate) fn current(world: &World) -> Option<(Entity, &Map)> {
    world.read::<(Entity, &Map)>().min_by_key(|(entity, _)| world.has::<Frozen>(*entity))
}

pub(crate) fn set_tile(cx: &mut Cx, layer: &str, cell: IVec2, tile: Tile) -> Result {
    let absent = || Error::msg("the scene has no map");
    let (entity, handle) = current(cx.world()).map(|(it, map)| (it, map.map)).ok_or_else(absent)?;
    let (world, assets) = cx.services::<(&mut World, &Assets)>()?;
    let map = assets.get(handle).ok_or_else(absent)?;
    let tile_layers = map.layers().iter().filter(|it| it.tiles().is_some()).map(|it| &*it.name);
    let index = map.layer_index(layer).filter(|&index| map.layers()[index].tiles().is_some());
    let index = index.ok_or_else(|| SceneError::unknown("tile layer", layer, tile_layers))?;
    edit(world, entity, map, (index, cell, tile))
}

/// Changes a tile in the picture and in the collision grid.
pub(crate) fn edit(
    world: &mut World,
    entity: Entity,
    map: &TileMap,
    (index, cell, tile): (usize, IVec2, Tile),
) -> Result {
    let layer = map.layers().get(index).and_then(|layer| Some((layer.offset, layer.tiles()?)));
    let (Some(shown), Some((offset, tiles))) = (world.get_mut::<Map>(entity), layer) else {
        return Ok(());
    };
    shown.edits.set(index, cell, tile);
    let settings = shown.settings.clone();
    let is_its_grid = |it: &MapLayer| (it.0, it.1) == (entity, index);
    if let Some((_, grid)) =
        world.query::<(&MapLayer, &mut GridCollider)>().find(|(it, _)| is_its_grid(it))
    {
        let shape = settings.shape_of(map, index, tile, grid)?;
        grid.set(cell, shape);
    } else if !tile.is_empty() && map.orientation() == Orientation::Orthogonal {
        let mut grid = GridCollider::new(tiles.cells(), tiles.cell_size())?;
        let shape = settings.shape_of(map, index, tile, &mut grid)?;
        if shape != TileShape::EMPTY {
            grid.set(cell, shape);
            let parts = (Transform::at(offset), grid, MapLayer(entity, index));
            world.as_owner(world.owner(entity), |world| world.spawn(parts));
        }
    }
    Ok(())
}

/// Despawns what [`Level::spawn`] made, and gives the tiles that were changed since.
pub(crate) fn despawn(world: &mut World, entities: &[Entity]) -> Vec<(usize, IVec2, Tile)> {
    let Some(&map) = entities.first() else { return Vec::new() };
    let edits = world.get::<Map>(map).map(|it| it.edits.iter().collect()).unwrap_or_default();
    world.retain::<&MapLayer>(|layer| layer.0 != map);
    entities.iter().for_each(|&entity| _ = world.despawn(entity));
    edits
}
