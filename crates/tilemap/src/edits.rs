//! Tiles that a game changes while it runs.

use engine_spatial::IRect;
use glam::IVec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::tile_layer::{check_reachable, chunk_of};
use crate::{Tile, TileMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Edit {
    layer: usize,
    pub(crate) cell: IVec2,
    pub(crate) tile: Tile,
}

/// The edits of a chunk lie together.
fn order(layer: usize, cell: IVec2) -> (usize, (i32, i32), i32, i32) {
    (layer, chunk_of(cell), cell.y, cell.x)
}

/// Changes that lie over a map, which itself stays as it was loaded.
///
/// This is plain data, as large as the changes and not as the map, so it can sit in a component, a
/// snapshot or a save, and it outlasts a hot reload. Within its capacity nothing allocates.
///
/// ```
/// # use engine_tilemap::{Tile, TileEdits, TileMap};
/// # use glam::{ivec2, uvec2};
/// # let mut map = TileMap::new(uvec2(8, 8), uvec2(16, 16));
/// # let ground = map.add_tile_layer("ground");
/// let mut edits = TileEdits::with_capacity(256);
/// edits.set(ground, ivec2(3, 4), Tile::EMPTY);
/// assert!(edits.tile(&map, ground, ivec2(3, 4)).is_empty());
/// ```
#[derive(Debug, Default)]
pub struct TileEdits {
    edits: Vec<Edit>,
    /// Around every cell that has been set.
    pub(crate) cells: IRect,
}

impl TileEdits {
    /// No changes, and room for this many.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { edits: Vec::with_capacity(capacity), cells: IRect::default() }
    }

    /// Puts a tile, or [`Tile::EMPTY`], into a cell of the layer with this index. False, with no
    /// change, if the cell is beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    pub fn set(&mut self, layer: usize, cell: IVec2, tile: Tile) -> bool {
        if check_reachable(cell).is_err() {
            return false;
        }
        match self.find(layer, cell) {
            Ok(index) => self.edits[index].tile = tile,
            Err(index) => self.edits.insert(index, Edit { layer, cell, tile }),
        }
        self.cells = self.cells.union(IRect::from_min_size(cell, IVec2::ONE));
        true
    }

    /// What a cell was changed to, if it was.
    pub fn get(&self, layer: usize, cell: IVec2) -> Option<Tile> {
        self.find(layer, cell).ok().map(|index| self.edits[index].tile)
    }

    /// What a cell holds now: its change, or else the map's tile.
    pub fn tile(&self, map: &TileMap, layer: usize, cell: IVec2) -> Tile {
        self.get(layer, cell).unwrap_or_else(|| map.tile_at(layer, cell))
    }

    /// Gives a cell the map's tile back.
    pub fn revert(&mut self, layer: usize, cell: IVec2) {
        if let Ok(index) = self.find(layer, cell) {
            self.edits.remove(index);
        }
    }

    /// Reverts every cell.
    pub fn clear(&mut self) {
        self.edits.clear();
        self.cells = IRect::default();
    }

    /// Every change as (layer, cell, tile), in an order that does not depend on when it was made.
    pub fn iter(&self) -> impl Iterator<Item = (usize, IVec2, Tile)> {
        self.edits.iter().map(|edit| (edit.layer, edit.cell, edit.tile))
    }

    /// How many cells are changed.
    pub fn len(&self) -> usize {
        self.edits.len()
    }

    /// Whether no cell is changed.
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    fn find(&self, layer: usize, cell: IVec2) -> Result<usize, usize> {
        self.edits.binary_search_by_key(&order(layer, cell), |edit| order(edit.layer, edit.cell))
    }

    pub(crate) fn in_layer(&self, layer: usize) -> &[Edit] {
        let from = &self.edits[self.edits.partition_point(|edit| edit.layer < layer)..];
        &from[..from.partition_point(|edit| edit.layer == layer)]
    }
}

/// Those of a layer's edits that are in a chunk.
pub(crate) fn in_chunk(edits: &[Edit], chunk: (i32, i32)) -> &[Edit] {
    let from = &edits[edits.partition_point(|edit| chunk_of(edit.cell) < chunk)..];
    &from[..from.partition_point(|edit| chunk_of(edit.cell) == chunk)]
}

/// What a layer's edits say about a cell.
pub(crate) fn in_cell(edits: &[Edit], cell: IVec2) -> Option<Tile> {
    let index = edits.binary_search_by_key(&order(0, cell), |edit| order(0, edit.cell)).ok()?;
    Some(edits[index].tile)
}

/// A copy has the same capacity, and `clone_from` reuses its memory.
impl Clone for TileEdits {
    fn clone(&self) -> Self {
        let mut copy = Self::with_capacity(self.edits.capacity());
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.edits.clone_from(&source.edits);
        self.cells = source.cells;
    }
}

impl PartialEq for TileEdits {
    fn eq(&self, other: &Self) -> bool {
        self.edits == other.edits
    }
}

impl Eq for TileEdits {}

impl Serialize for TileEdits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.edits.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileEdits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut list = Vec::<Edit>::deserialize(deserializer)?;
        list.sort_by_key(|edit| order(edit.layer, edit.cell));
        let mut edits = Self::with_capacity(list.len());
        for Edit { layer, cell, tile } in list {
            check_reachable(cell).map_err(serde::de::Error::custom)?;
            edits.set(layer, cell, tile);
        }
        Ok(edits)
    }
}
