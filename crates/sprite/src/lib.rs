//! What things look like, with no GPU: images, sprite sheets, animation and cameras.

mod camera;
mod error;
mod image;
mod image_file;
mod scaling;

pub use self::image::Image;
pub use camera::Camera;
pub use error::SpriteError;
pub use scaling::{Scaling, ScreenFit};

/// The names that a game needs.
pub mod prelude {
    pub use crate::{Camera, Image, Scaling};
}
