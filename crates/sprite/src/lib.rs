//! What things look like, with no GPU: images, sprite sheets, animation and cameras.
//!
//! [`Image`] and [`SpriteSheet`] are assets. [`Animation`] and [`Camera`] are plain data that can
//! be components. [`ScreenFit`] puts a game's reference resolution into a window.
//!
//! ```
//! use engine_resource::Assets;
//! use engine_sprite::{Animation, Clip, Grid, Image, PlayOrder};
//!
//! let mut assets = Assets::default();
//! let strip = Image::new(48, 16);
//! let size = strip.size();
//! let sheet = Grid::new(16, 16)
//!     .sheet(assets.insert("strip", strip), size)?
//!     .with_clip(Clip::new("wave", 0..3).with_order(PlayOrder::PingPong))?;
//!
//! let mut animation = Animation::new("wave");
//! animation.advance(0.35);
//! assert_eq!(animation.frame(&sheet), Some(1));
//! # Ok::<(), engine_sprite::SpriteError>(())
//! ```

mod animation;
mod aseprite;
mod asset;
mod camera;
mod clip;
mod error;
mod grid;
mod image;
mod image_file;
mod scaling;
mod sheet;
mod sheet_json;

pub use self::image::Image;
pub use animation::{Animation, Looping};
pub use camera::Camera;
pub use clip::{Clip, PlayOrder};
pub use error::SpriteError;
pub use grid::Grid;
pub use scaling::{Scaling, ScreenFit};
pub use sheet::{Frame, FrameKey, SpriteSheet};

/// The names that a game needs.
pub mod prelude {
    pub use crate::{Animation, Camera, Image, Scaling, SpriteSheet};
}
