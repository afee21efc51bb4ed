//! Shapes and what can be asked of them.

mod circle;
mod intercept;
mod irect;
mod polygon;
mod ray;
mod rect;
mod segment;

pub use circle::Circle;
pub use intercept::{Interception, intercept};
pub use irect::IRect;
pub use polygon::Polygon;
pub use ray::Ray;
pub use rect::Rect;
pub use segment::{Segment, Side};
