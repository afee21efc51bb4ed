//! Tiled and LDtk maps as one model, with no window and no GPU.
//!
//! A [`TileMap`] is an asset: a game calls `cx.load::<TileMap>("levels/cave.tmx")`. It holds
//! [`Layer`]s of [`Tile`]s, [`MapObject`]s and images, with their [`Properties`]. What changes
//! during play goes into [`TileEdits`].
//!
//! ```
//! use engine_tilemap::TileMap;
//!
//! # let data = tempfile::tempdir()?;
//! # std::fs::write(data.path().join("cave.tmx"), r#"
//! # <map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
//! # <objectgroup><object id="1" name="start" x="24" y="40"><properties>
//! # <property name="lives" type="int" value="3"/></properties></object></objectgroup></map>"#)?;
//! let map: TileMap = engine_resource::decode_file(data.path().join("cave.tmx"))?;
//! let lives = map.object("start").and_then(|start| start.properties.int("lives"));
//! assert_eq!(lives, Some(3));
//! # engine_core::Result::<()>::Ok(())
//! ```

mod batch;
mod edits;
mod error;
mod layer;
mod layout;
mod ldtk;
mod map;
mod object;
mod properties;
mod read;
mod tile;
mod tile_layer;
mod tiled;
mod tileset;

pub use batch::TileBatch;
pub use edits::TileEdits;
pub use error::{MAX_CELLS, MAX_COORDINATE, MAX_FILE_SIZE, MAX_TILES, TileMapError};
pub use layer::{ImageLayer, Layer, LayerBlend, LayerContent};
pub use layout::{Orientation, Stagger};
pub use map::{Level, TileMap};
pub use object::{MapObject, MapText, ObjectShape};
pub use properties::{Properties, Property};
pub use tile::{PlacedTile, Tile};
pub use tile_layer::TileLayer;
pub use tileset::{MapImage, TileData, TileFrame, Tileset};

/// The names that game code uses.
pub mod prelude {
    pub use crate::{MapObject, Tile, TileEdits, TileMap};
}
