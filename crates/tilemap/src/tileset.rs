//! Tilesets, their tiles and the images behind them.

use std::time::Duration;

use engine_core::Color;
use engine_resource::Handle;
use engine_spatial::IRect;
use glam::{IVec2, UVec2, Vec2};

use crate::error::{MAX_SIDE, MAX_TILES, Result};
use crate::tile::MAX_ID;
use crate::{MapObject, Properties, Tile, TileMapError};

/// An image that a map shows. The map itself never decodes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapImage {
    /// The file, from the data folder; empty if the image is embedded.
    pub path: String,
    /// The encoded image, if it is stored in the map.
    pub embedded: Option<Vec<u8>>,
    /// The colour that is to be made transparent.
    pub color_key: Option<Color>,
    /// The id of the image's asset handle: that of `path` for a plain file, and otherwise that of
    /// `MAP#imageN`, where N is its index in the map's images.
    pub id: u64,
}

impl MapImage {
    pub(crate) fn file(path: String) -> Self {
        Self { id: Handle::<()>::of(&path).id(), path, embedded: None, color_key: None }
    }
}

/// One picture of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileFrame {
    /// The tile that is shown.
    pub tile: Tile,
    /// For how long.
    pub duration: Duration,
}

/// How the tiles of a set are laid into cells and objects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TileStyle {
    pub(crate) offset: Vec2,
    /// The pivot of tile objects, where the orientation is not to decide.
    pub(crate) alignment: Option<Vec2>,
    pub(crate) fills_cell: bool,
    pub(crate) keeps_aspect: bool,
}

/// What a tileset says about one tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileData {
    /// Its class or type; for a value of an LDtk IntGrid, its identifier.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its collision shapes, from the top left of its picture: see
    /// [`TileMap::collision`](crate::TileMap::collision).
    pub shapes: Vec<MapObject>,
    /// Its image, as an index into [`TileMap::images`](crate::TileMap::images).
    pub image: Option<usize>,
    /// Its part of that image.
    pub source: IRect,
    /// The colour in which LDtk shows an IntGrid value that has no pictures.
    pub color: Option<Color>,
    /// The frames that it shows in a loop, if it is animated.
    pub animation: Vec<TileFrame>,
    /// Its number within its tileset.
    pub(crate) index: u32,
    pub(crate) style: TileStyle,
}

impl TileData {
    /// The size of its picture.
    pub fn size(&self) -> Vec2 {
        self.source.size().as_vec2()
    }

    /// The frame that it shows after `seconds`, if it is animated.
    pub fn frame_at(&self, seconds: f64) -> Option<Tile> {
        let first = self.animation.first()?;
        let length: u64 = self.animation.iter().map(|it| it.duration.as_millis() as u64).sum();
        let mut left = ((seconds * 1000.0) as u64).checked_rem(length).unwrap_or(0);
        let current = self.animation.iter().find(|frame| {
            let next = left.checked_sub(frame.duration.as_millis() as u64);
            left = next.unwrap_or(0);
            next.is_none()
        });
        Some(current.unwrap_or(first).tile)
    }
}

/// A named group of tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    pub(crate) first_id: u32,
    /// In order of their index, which may have gaps.
    pub(crate) tiles: Vec<TileData>,
    /// For one made in code, the image that is yet to join the map's.
    pub(crate) image: Option<String>,
}

impl Tileset {
    /// An image cut into tiles, row by row, for a map that is made in code.
    pub fn grid(name: &str, image: &str, image_size: UVec2, tile_size: UVec2) -> Self {
        let pixels = |size: UVec2| size.clamp(UVec2::ONE, UVec2::splat(MAX_SIDE as u32)).as_ivec2();
        let size = pixels(tile_size);
        let tiles = cut(pixels(image_size) / size, size, 0, 0, &TileData::default());
        Self { name: name.to_owned(), tiles, image: Some(image.to_owned()), ..Self::default() }
    }

    /// The tile with this number within the set, from 0.
    pub fn tile(&self, index: u32) -> Option<Tile> {
        self.position(index).map(|_| Tile::new(self.first_id + index))
    }

    /// Every tile.
    pub fn tiles(&self) -> impl Iterator<Item = (Tile, &TileData)> {
        self.tiles.iter().map(|data| (Tile::new(self.first_id + data.index), data))
    }

    /// A tile's class, properties and shapes, to be set before the set joins a map.
    pub fn data_mut(&mut self, index: u32) -> Option<&mut TileData> {
        self.position(index).map(|position| &mut self.tiles[position])
    }

    #[inline]
    fn position(&self, index: u32) -> Option<usize> {
        match self.tiles.get(index as usize) {
            Some(data) if data.index == index => Some(index as usize),
            _ => self.tiles.binary_search_by_key(&index, |data| data.index).ok(),
        }
    }

    fn end(&self) -> u32 {
        self.first_id.saturating_add(self.tiles.last().map_or(1, |last| last.index + 1))
    }
}

/// The tiles of a sheet: one more than the limit at most, so that it is refused and not made.
pub(crate) fn cut(
    count: IVec2,
    size: IVec2,
    margin: i32,
    spacing: i32,
    like: &TileData,
) -> Vec<TileData> {
    let cells = IRect::from_min_size(IVec2::ZERO, count).cells().take(MAX_TILES + 1);
    let source = |cell: IVec2| IRect::from_min_size(cell * (size + spacing) + margin, size);
    let tile = |(index, cell)| TileData { index, source: source(cell), ..like.clone() };
    (0..).zip(cells).map(tile).collect()
}

/// All the tiles and images of a map, which the levels of a project share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    /// In order of their first id.
    pub(crate) tilesets: Vec<Tileset>,
    pub(crate) images: Vec<MapImage>,
}

impl Catalog {
    #[inline]
    pub(crate) fn get(&self, tile: Tile) -> Option<&TileData> {
        let after = self.tilesets.partition_point(|set| set.first_id <= tile.id());
        let set = &self.tilesets[after.checked_sub(1)?];
        set.position(tile.id() - set.first_id).map(|position| &set.tiles[position])
    }

    /// What a tile looks like after `seconds`.
    #[inline]
    pub(crate) fn shown(&self, tile: Tile, seconds: f64) -> Option<&TileData> {
        let data = self.get(tile)?;
        data.frame_at(seconds).map_or(Some(data), |frame| self.get(frame))
    }

    pub(crate) fn next_id(&self) -> u32 {
        self.tilesets.iter().map(Tileset::end).max().unwrap_or(1)
    }

    pub(crate) fn add(&mut self, set: Tileset) -> Result {
        let count: usize = self.tilesets.iter().chain([&set]).map(|set| set.tiles.len()).sum();
        if count > MAX_TILES || set.end() > MAX_ID {
            return Err(TileMapError::TooManyTiles);
        }
        let place = self.tilesets.partition_point(|other| other.first_id <= set.first_id);
        self.tilesets.insert(place, set);
        Ok(())
    }

    pub(crate) fn add_image(&mut self, image: MapImage) -> usize {
        let same = |other: &MapImage| {
            (&other.path, other.color_key, &other.embedded)
                == (&image.path, image.color_key, &image.embedded)
        };
        self.images.iter().position(same).unwrap_or_else(|| {
            self.images.push(image);
            self.images.len() - 1
        })
    }
}
