//! Read-only game data: layered files, typed handles, background loading and hot reload.
//!
//! [`Resources`] reads files from folders and zip archives. [`Assets`] turns them into values of
//! any [`Asset`] type, each named by a [`Handle`]. Both work alone; [`ResourceModule`] puts them
//! into a game, as [`cx.load`](ResourceCx::load) and [`cx.assets`](ResourceCx::assets).
//!
//! ```
//! use engine_resource::{Assets, Resources, yaml_asset};
//!
//! #[derive(serde::Deserialize)]
//! struct Wave {
//!     ships: u32,
//! }
//! yaml_asset!(Wave);
//!
//! # let data = tempfile::tempdir()?;
//! # std::fs::write(data.path().join("first.yaml"), "ships: 8")?;
//! let mut assets = Assets::new(Resources::open(&data)?);
//! let wave = assets.load::<Wave>("first.yaml")?;
//! assets.wait()?;
//! assert_eq!(assets.get(wave).map(|wave| wave.ships), Some(8));
//! # engine_core::Result::<()>::Ok(())
//! ```

mod archive;
mod assets;
mod error;
mod events;
mod folder;
mod handle;
mod module;
mod path;
mod resources;
mod source;
mod stream;
mod tracker;
mod watcher;
mod workers;

pub use assets::{Assets, Progress, Slot, Status, load_file};
#[doc(hidden)]
pub use engine_core::Result as LoadResult;
pub use error::ResourceError;
pub use events::{AssetFailed, AssetLoaded, AssetReloaded};
pub use handle::Handle;
pub use module::{ResourceCx, ResourceModule};
pub use path::ResourcePath;
pub use resources::{MAX_FILE_SIZE, ResourceEntry, Resources};
pub use source::{Asset, Source, decode_file};
pub use stream::Stream;
pub use tracker::{AssetTracker, Change};

/// The names that game code uses.
pub mod prelude {
    pub use crate::{
        Asset, AssetFailed, AssetLoaded, AssetReloaded, Assets, Handle, ResourceCx, yaml_asset,
    };
}
