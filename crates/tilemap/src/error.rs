//! What can go wrong with a map, and the limits that a map must keep.

/// The most cells that a map's tile layers may have together.
pub const MAX_CELLS: u64 = 1 << 27;
/// How far from the origin a cell may be, in cells.
pub const MAX_COORDINATE: i32 = 1 << 16;
/// The most tiles that a map's tilesets may have together.
pub const MAX_TILES: usize = 1 << 19;
/// The most bytes in a map, tileset, template or level file.
pub const MAX_FILE_SIZE: usize = 1 << 28;
/// How deep elements may be nested in a file.
pub(crate) const MAX_DEPTH: usize = 100;
/// The longest side of a tile or an image, in pixels.
pub(crate) const MAX_SIDE: i32 = 1 << 15;

/// Why a map could not be read or changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TileMapError {
    /// A file is damaged, is over a limit, or uses something that is not supported.
    #[error("{file}: {place}: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The map, tileset, template or level file.
        file: String,
        /// A line, or a path such as `layers[2].data`.
        place: String,
        /// What is wrong, and what to do.
        reason: String,
    },
    /// The map has no tile layer with this index.
    #[error("layer {0} of the map is not a tile layer")]
    NotATileLayer(usize),
    /// No tileset of the map has this tile.
    #[error("no tileset of the map has tile {0}")]
    UnknownTile(u32),
    /// The cell is beyond [`MAX_COORDINATE`].
    #[error("cell {0} is more than {MAX_COORDINATE} cells from the origin")]
    TooFar(glam::IVec2),
    /// The tilesets would have more than [`MAX_TILES`].
    #[error("the tilesets have more than the limit of {MAX_TILES} tiles")]
    TooManyTiles,
}

pub(crate) type Result<T = ()> = std::result::Result<T, TileMapError>;
