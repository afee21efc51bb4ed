//! Tile maps on the screen: [`g.tilemap(&map)`](DrawMap::tilemap).

mod draw;
mod export;
mod images;

pub use draw::{DrawMap, MapDraw};
pub use export::export_map;
pub use images::{add_map_loader, load_map};
