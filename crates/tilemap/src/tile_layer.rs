//! A layer's tiles, kept in chunks so that empty space costs nothing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use engine_spatial::{IRect, Rect};
use glam::{IVec2, Vec2, ivec2};

use crate::error::{MAX_COORDINATE, Result};
use crate::layout::Layout;
use crate::tileset::Catalog;
use crate::{PlacedTile, Tile, TileData, TileMapError};

/// The side of a chunk in cells. It is Tiled's too, which decides the size of an infinite map.
pub(crate) const CHUNK: i32 = 16;
const CHUNK_CELLS: usize = (CHUNK * CHUNK) as usize;

/// A number that no other call gives. It tells caches apart, and never reaches the simulation.
pub(crate) fn unique_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The chunk of a cell, as (row, column), so that chunks sort by rows.
#[inline]
pub(crate) fn chunk_of(cell: IVec2) -> (i32, i32) {
    (cell.y.div_euclid(CHUNK), cell.x.div_euclid(CHUNK))
}

fn place_in_chunk(cell: IVec2) -> usize {
    (cell.y.rem_euclid(CHUNK) * CHUNK + cell.x.rem_euclid(CHUNK)) as usize
}

pub(crate) fn check_reachable(cell: IVec2) -> Result {
    let within = |value| (-MAX_COORDINATE..=MAX_COORDINATE).contains(&value);
    if within(cell.x) && within(cell.y) { Ok(()) } else { Err(TileMapError::TooFar(cell)) }
}

/// A further picture in a cell: LDtk piles tiles up, and shifts and fades them one by one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stacked {
    pub(crate) cell: IVec2,
    pub(crate) tile: Tile,
    pub(crate) offset: Vec2,
    pub(crate) opacity: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    tiles: Arc<[Tile; CHUNK_CELLS]>,
    pub(crate) stacked: Vec<Stacked>,
    pub(crate) stamp: u64,
    pub(crate) animated: bool,
}

/// The cells of a tile layer.
#[derive(Clone, Debug)]
pub struct TileLayer {
    pub(crate) layout: Layout,
    pub(crate) chunks: BTreeMap<(i32, i32), Chunk>,
    cells: IRect,
    /// Around every picture, from the top left of its cell.
    pub(crate) reach: Rect,
    /// The animated tiles that it has had, in order.
    pub(crate) animated: Vec<Tile>,
    pub(crate) has_stacks: bool,
}

impl TileLayer {
    pub(crate) fn new(layout: Layout, cells: IRect) -> Self {
        let reach = Rect::from_min_size(Vec2::ZERO, layout.size());
        let (chunks, animated) = Default::default();
        Self { layout, chunks, cells, reach, animated, has_stacks: false }
    }

    /// The tile in a cell; empty outside the layer.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Tile {
        self.chunks.get(&chunk_of(cell)).map_or(Tile::EMPTY, |it| it.tiles[place_in_chunk(cell)])
    }

    /// Every cell that has a tile, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.chunks.iter().flat_map(|(&(row, column), chunk)| {
            let cells = IRect::new(column * CHUNK, row * CHUNK, CHUNK, CHUNK).cells();
            cells.zip(chunk.tiles.iter().copied()).filter(|(_, tile)| !tile.is_empty())
        })
    }

    /// The cells that it covers. In an infinite map, those of the chunks in use.
    pub fn cells(&self) -> IRect {
        self.cells
    }

    /// The size of a cell, which in LDtk differs from layer to layer.
    pub fn cell_size(&self) -> Vec2 {
        self.layout.size()
    }

    /// A tile's picture in the cell whose top left corner is at `corner`.
    #[inline]
    pub(crate) fn place<'a>(&self, data: &'a TileData, tile: Tile, corner: Vec2) -> PlacedTile<'a> {
        let size = if data.style.fills_cell { self.layout.cell.as_vec2() } else { data.size() };
        let foot = corner + Vec2::Y * self.layout.size();
        PlacedTile::new(data, tile, foot, size, self.layout.is_hexagonal())
    }

    /// The box around all frames of a tile, from the top left of its cell.
    pub(crate) fn reach_of(&self, data: &TileData, tile: Tile, catalog: &Catalog) -> Rect {
        let frames = data.animation.iter().filter_map(|frame| catalog.get(frame.tile));
        let boxes = frames.chain([data]).map(|data| {
            let PlacedTile { center, size, rotation, .. } = self.place(data, tile, Vec2::ZERO);
            let size = if rotation == 0.0 { size } else { Vec2::splat(size.length()) };
            Rect::from_center(center, size)
        });
        Rect::around(boxes.flat_map(|rect| [rect.min, rect.max]))
    }

    /// Takes note of a tile that is about to be used, and tells whether it is animated.
    fn admit(&mut self, tile: Tile, offset: Vec2, catalog: &Catalog) -> Result<bool> {
        let data = catalog.get(tile).ok_or(TileMapError::UnknownTile(tile.id()))?;
        self.reach = self.reach.union(self.reach_of(data, tile, catalog).translate(offset));
        let (animated, plain) = (!data.animation.is_empty(), Tile::new(tile.id()));
        if animated && let Err(place) = self.animated.binary_search(&plain) {
            self.animated.insert(place, plain);
        }
        Ok(animated)
    }

    pub(crate) fn cover(&mut self, cells: IRect) {
        self.cells = self.cells.union(cells);
    }

    /// The chunk of a cell, marked as changed.
    fn touch(&mut self, cell: IVec2) -> &mut Chunk {
        let (row, column) = chunk_of(cell);
        if !self.cells.contains(cell) {
            self.cover(IRect::new(column * CHUNK, row * CHUNK, CHUNK, CHUNK));
        }
        let chunk = self.chunks.entry((row, column)).or_insert_with(|| Chunk {
            tiles: Arc::new([Tile::EMPTY; CHUNK_CELLS]),
            stacked: Vec::new(),
            stamp: 0,
            animated: false,
        });
        chunk.stamp = unique_stamp();
        chunk
    }

    pub(crate) fn fill(&mut self, area: IRect, tile: Tile, catalog: &Catalog) -> Result {
        if area.is_empty() {
            return Ok(());
        }
        check_reachable(area.min).and(check_reachable(area.max - 1))?;
        let animated = !tile.is_empty() && self.admit(tile, Vec2::ZERO, catalog)?;
        let ((top, left), (bottom, right)) = (chunk_of(area.min), chunk_of(area.max - 1));
        let mut full = None;
        for at in IRect::from_min_max(ivec2(left, top), ivec2(right, bottom) + 1).cells() {
            let whole = IRect::from_min_size(at * CHUNK, IVec2::splat(CHUNK));
            let part = whole.intersection(area).unwrap_or_default();
            if tile.is_empty() && !self.chunks.contains_key(&(at.y, at.x)) {
                continue;
            }
            if !self.cells.contains_rect(part) {
                self.cover(whole);
            }
            let chunk = self.touch(part.min);
            chunk.animated |= animated;
            chunk.stacked.retain(|stacked| !part.contains(stacked.cell));
            if part == whole {
                chunk.tiles = Arc::clone(full.get_or_insert_with(|| Arc::new([tile; CHUNK_CELLS])));
            } else {
                let tiles = Arc::make_mut(&mut chunk.tiles);
                part.cells().for_each(|cell| tiles[place_in_chunk(cell)] = tile);
            }
        }
        Ok(())
    }

    /// Fills an empty area, row by row. On failure, gives the cell whose tile is unknown.
    pub(crate) fn write(
        &mut self,
        area: IRect,
        ids: &[u32],
        catalog: &Catalog,
    ) -> std::result::Result<(), (IVec2, TileMapError)> {
        // Maps repeat few tiles, so most need no second look.
        let mut admitted = [(0, false); 1024];
        for (y, mut row) in (area.min.y..).zip(ids.chunks(area.width().max(1) as usize)) {
            let mut start = ivec2(area.min.x, y);
            while !row.is_empty() {
                let length = row.len().min((CHUNK - start.x.rem_euclid(CHUNK)) as usize);
                let (run, rest) = row.split_at(length);
                let (mut used, mut animated) = (false, false);
                for (x, &id) in (start.x..).zip(run).filter(|(_, id)| !Tile::new(**id).is_empty()) {
                    let known = &mut admitted[(id ^ id >> 22) as usize % 1024];
                    if known.0 != id {
                        let admission = self.admit(Tile::new(id), Vec2::ZERO, catalog);
                        *known = (id, admission.map_err(|error| (ivec2(x, y), error))?);
                    }
                    (used, animated) = (true, animated || known.1);
                }
                if used {
                    let chunk = self.touch(start);
                    chunk.animated |= animated;
                    let cells = &mut Arc::make_mut(&mut chunk.tiles)[place_in_chunk(start)..];
                    cells.iter_mut().zip(run).for_each(|(cell, id)| *cell = Tile::new(*id));
                }
                (row, start.x) = (rest, start.x + length as i32);
            }
        }
        Ok(())
    }

    pub(crate) fn stack(&mut self, stacked: Stacked, catalog: &Catalog) -> Result {
        check_reachable(stacked.cell)?;
        let animated = self.admit(stacked.tile, stacked.offset, catalog)?;
        self.has_stacks = true;
        let chunk = self.touch(stacked.cell);
        chunk.animated |= animated;
        chunk.stacked.push(stacked);
        Ok(())
    }
}
