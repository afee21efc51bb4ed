//! What a cell holds, and where its picture goes.

use glam::{Affine2, Mat2, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::TileData;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
pub(crate) const MAX_ID: u32 = TURN_120 - 1;

/// A tile of one of a map's tilesets, and how it is flipped. The number is Tiled's global tile id.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Tile(u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);

    /// The tile with this global id, which may carry Tiled's flags in its top four bits.
    #[inline]
    pub const fn new(id: u32) -> Self {
        if id & MAX_ID == 0 { Self::EMPTY } else { Self(id) }
    }

    /// Its number among all the map's tiles, from 1, without flags.
    #[inline]
    pub const fn id(self) -> u32 {
        self.0 & MAX_ID
    }

    /// Whether this is no tile.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.id() == 0
    }

    /// Whether it is mirrored from left to right.
    pub const fn flip_x(self) -> bool {
        self.0 & FLIP_X != 0
    }

    /// Whether it is mirrored from top to bottom.
    pub const fn flip_y(self) -> bool {
        self.0 & FLIP_Y != 0
    }

    /// Whether its rows and columns are swapped, before any mirroring. On a hexagonal map, whether
    /// it is turned by 60 degrees.
    pub const fn flip_diagonal(self) -> bool {
        self.0 & FLIP_DIAGONAL != 0
    }

    /// On a hexagonal map, whether it is turned by 120 degrees.
    pub const fn turn_120(self) -> bool {
        self.0 & TURN_120 != 0
    }

    /// The same tile with these flips in place of its own.
    #[must_use]
    pub const fn flipped(self, x: bool, y: bool, diagonal: bool) -> Self {
        let flags = x as u32 * FLIP_X + y as u32 * FLIP_Y + diagonal as u32 * FLIP_DIAGONAL;
        Self::new(self.id() | flags)
    }

    /// Another tile, flipped as this one is.
    pub(crate) const fn with_id(self, id: u32) -> Self {
        Self::new(self.0 & !MAX_ID | id & MAX_ID)
    }
}

/// A tile's picture, placed in the map: all that a renderer needs to draw it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlacedTile<'a> {
    /// The tile, or the current frame of an animated one.
    pub data: &'a TileData,
    /// Its middle.
    pub center: Vec2,
    /// Its width and height, after any diagonal flip.
    pub size: Vec2,
    /// Clockwise about its middle, in radians, after all flips.
    pub rotation: f32,
    /// Mirrored from left to right.
    pub flip_x: bool,
    /// Mirrored from top to bottom.
    pub flip_y: bool,
    /// Rows and columns swapped, before any mirroring.
    pub flip_diagonal: bool,
    /// From 0 to 1, apart from its layer's.
    pub opacity: f32,
    /// The y of its feet, by which it sorts among sprites.
    pub sort_y: f32,
}

impl<'a> PlacedTile<'a> {
    /// Fits a tile into the box of `size` whose bottom left corner is at `foot`.
    pub(crate) fn new(data: &'a TileData, tile: Tile, foot: Vec2, size: Vec2, hex: bool) -> Self {
        let natural = data.size().max(Vec2::ONE);
        let mut scale = size / natural;
        if data.style.keeps_aspect {
            scale = Vec2::splat(scale.min_element());
        }
        let flip_diagonal = tile.flip_diagonal() && !hex;
        let turned = |size: Vec2| if flip_diagonal { vec2(size.y, size.x) } else { size };
        let sixths = u8::from(tile.flip_diagonal()) + 2 * u8::from(tile.turn_120());
        Self {
            data,
            center: foot + data.style.offset * scale + turned(size) * vec2(0.5, -0.5),
            size: turned(if data.style.keeps_aspect { natural * scale } else { size }),
            rotation: if hex { f32::from(sixths) * std::f32::consts::FRAC_PI_3 } else { 0.0 },
            flip_x: tile.flip_x(),
            flip_y: tile.flip_y(),
            flip_diagonal,
            opacity: 1.0,
            sort_y: foot.y,
        }
    }

    /// From the pixels of the tile's picture to where they land.
    pub fn transform(&self) -> Affine2 {
        let natural = self.data.size().max(Vec2::ONE);
        let (swap, swapped) = if self.flip_diagonal {
            (Mat2::from_cols(Vec2::Y, Vec2::X), vec2(natural.y, natural.x))
        } else {
            (Mat2::IDENTITY, natural)
        };
        let sign = |flip: bool| if flip { -1.0 } else { 1.0 };
        let scale = self.size / swapped * vec2(sign(self.flip_x), sign(self.flip_y));
        let matrix = Mat2::from_angle(self.rotation) * Mat2::from_diagonal(scale) * swap;
        Affine2::from_mat2_translation(matrix, self.center - matrix * (natural * 0.5))
    }
}
