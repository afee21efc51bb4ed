//! The visible tiles of a layer, in drawing order and in pieces that a renderer can keep.

use std::hash::Hash;

use engine_spatial::{IRect, Rect};
use glam::{IVec2, Vec2, ivec2};

use crate::edits::{self, Edit};
use crate::tile_layer::{CHUNK, chunk_of};
use crate::tileset::Catalog;
use crate::{Orientation, PlacedTile, Tile, TileEdits, TileLayer, TileMap};

const SQUARE: IVec2 = IVec2::splat(CHUNK);
/// Tiles that overlap must be drawn row after row, which squares would not do.
const STRIP: IVec2 = ivec2(32, 1);

/// A layer as it looks at one moment.
#[derive(Clone, Copy)]
struct Look<'a> {
    catalog: &'a Catalog,
    tiles: &'a TileLayer,
    edits: &'a [Edit],
    seconds: f64,
    identity: (u64, usize),
    /// Stands for the current frames of the layer's animated tiles.
    frames: u64,
}

/// Some neighbouring tiles of a layer: see [`TileMap::batches`].
pub struct TileBatch<'a> {
    look: &'a Look<'a>,
    slots: IRect,
    stacked: bool,
    revision: u64,
}

engine_core::opaque_debug!(TileBatch<'_>);

fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}

impl<'a> TileBatch<'a> {
    /// Names this piece of this layer of this map, from frame to frame.
    pub fn key(&self) -> impl Hash + use<> {
        (self.look.identity, self.slots.min, self.slots.max, self.stacked)
    }

    /// Differs whenever its tiles or their animation frames may.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Visits its tiles in drawing order, placed from the layer's origin.
    pub fn each(&self, mut visit: impl FnMut(PlacedTile<'a>)) {
        let Look { catalog, tiles, edits, seconds, .. } = *self.look;
        let place = |cell: IVec2, tile: Tile| {
            Some(tiles.place(catalog.shown(tile, seconds)?, tile, tiles.layout.rect(cell).min))
        };
        if self.stacked {
            let chunk = tiles.chunks.get(&chunk_of(self.slots.min));
            for stacked in chunk.into_iter().flat_map(|chunk| &chunk.stacked) {
                if edits::in_cell(edits, stacked.cell).is_none()
                    && let Some(placed) = place(stacked.cell, stacked.tile)
                {
                    let center = placed.center + stacked.offset;
                    visit(PlacedTile { center, opacity: stacked.opacity, ..placed });
                }
            }
            return;
        }
        let (layout, IRect { min, max }) = (&tiles.layout, self.slots);
        for y in span(min.y, max.y - 1, layout.bottom_to_top) {
            for x in span(min.x, max.x - 1, layout.right_to_left) {
                let cell = layout.cell_of_slot(ivec2(x, y));
                let tile = edits::in_cell(edits, cell).unwrap_or_else(|| tiles.get(cell));
                place(cell, tile).into_iter().for_each(&mut visit);
            }
        }
    }
}

fn span(first: i32, last: i32, backwards: bool) -> impl Iterator<Item = i32> {
    (first..=last).map(move |value| if backwards { first + last - value } else { value })
}

impl Look<'_> {
    fn frame_of(&self, tile: Tile) -> u64 {
        let frame = self.catalog.get(tile).and_then(|data| data.frame_at(self.seconds));
        frame.map_or(0, |frame| frame.id().into())
    }

    /// `None` if nothing is there.
    fn revision(&self, slots: IRect, stacked: bool) -> Option<u64> {
        let ends = [slots.min, slots.max - 1].map(|slot| self.tiles.layout.cell_of_slot(slot));
        let (top, left) = chunk_of(ends[0].min(ends[1]));
        let (bottom, right) = chunk_of(ends[0].max(ends[1]));
        let mut revision = None;
        let mut add = |value: u64| revision = Some(mix(revision.unwrap_or(0), value));
        for at in (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column))) {
            match self.tiles.chunks.get(&at) {
                Some(chunk) if stacked && chunk.stacked.is_empty() => continue,
                Some(chunk) => add(mix(chunk.stamp, if chunk.animated { self.frames } else { 0 })),
                None => {}
            }
            for Edit { cell, tile, .. } in edits::in_chunk(self.edits, at) {
                add(mix(engine_core::digest(&(cell, tile)), self.frame_of(*tile)));
            }
        }
        revision
    }

    fn visit(&self, area: Rect, shape: IVec2, stacked: bool, visit: &mut impl FnMut(TileBatch)) {
        let layout = &self.tiles.layout;
        let pitch = layout.slot_pitch();
        let piece = |position: f32, pitch: f32, length: i32| {
            ((position / pitch).floor() as i32).div_euclid(length)
        };
        let (top, bottom) =
            (piece(area.min.y, pitch.y, shape.y), piece(area.max.y, pitch.y, shape.y));
        for row in span(top, bottom, layout.bottom_to_top) {
            let start = layout.rect(layout.cell_of_slot(ivec2(0, row * shape.y))).min.x;
            let [left, right] =
                [area.min.x, area.max.x].map(|x| piece(x - start, pitch.x, shape.x));
            for column in span(left, right, layout.right_to_left) {
                let slots = IRect::from_min_size(ivec2(column, row) * shape, shape);
                if let Some(revision) = self.revision(slots, stacked) {
                    visit(TileBatch { look: self, slots, stacked, revision });
                }
            }
        }
    }
}

impl TileMap {
    /// For renderers: visits, in drawing order, the pieces of a tile layer that may show in `area`,
    /// which is measured from the layer's origin. Its cost depends on the area and not on the map.
    pub fn batches(
        &self,
        layer: usize,
        area: Rect,
        edits: Option<&TileEdits>,
        seconds: f64,
        mut visit: impl FnMut(TileBatch),
    ) {
        let Some(tiles) = self.layers().get(layer).and_then(|layer| layer.tiles()) else { return };
        let (mut reach, mut cells) = (tiles.reach, tiles.cells());
        let own_edits = edits.map_or(&[][..], |edits| edits.in_layer(layer));
        if let Some(edits) = edits.filter(|_| !own_edits.is_empty()) {
            cells = cells.union(edits.cells);
            reach = reach.union(self.reach_of_any_tile(tiles));
        }
        // From here on, the area is where the corners of the cells that matter lie.
        let area = Rect::from_min_max(area.min - reach.max, area.max - reach.min);
        let Some(area) = area.intersection(tiles.layout.bounds(cells)) else { return };
        if area.min.is_nan() || area.max.is_nan() {
            return;
        }

        let (catalog, identity) = (&*self.catalog, (self.identity, layer));
        let mut look = Look { catalog, tiles, edits: own_edits, seconds, identity, frames: 0 };
        look.frames = tiles.animated.iter().fold(0, |hash, tile| mix(hash, look.frame_of(*tile)));
        let apart = tiles.layout.orientation == Orientation::Orthogonal
            && Rect::from_min_size(Vec2::ZERO, tiles.cell_size()).contains_rect(reach);
        look.visit(area, if apart { SQUARE } else { STRIP }, false, &mut visit);
        if tiles.has_stacks {
            look.visit(area, SQUARE, true, &mut visit);
        }
    }

    /// A box, from a cell's top left corner, that holds any tile of the map however it is flipped.
    fn reach_of_any_tile(&self, tiles: &TileLayer) -> Rect {
        let cell = Rect::from_min_size(Vec2::ZERO, tiles.cell_size());
        let boxes = self.extremes.iter().flat_map(|data| {
            let flips = [false, true].map(|diagonal| Tile::new(1).flipped(false, false, diagonal));
            flips.map(|tile| tiles.reach_of(data, tile, &self.catalog))
        });
        boxes.fold(cell, Rect::union)
    }
}
