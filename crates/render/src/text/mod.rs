//! Text: fonts, shaping, measuring and drawing.
//!
//! ```
//! use engine_core::Color;
//! use engine_render::{Renderer, text::DrawText};
//! use glam::{uvec2, vec2};
//!
//! let mut g = Renderer::software(uvec2(640, 360));
//! let score = 1200;
//! g.begin_frame();
//! g.text("Move me", vec2(20.0, 20.0));
//! g.text(format_args!("Score: {score}"), vec2(620.0, 20.0)).size(24.0).top_right();
//! g.text("[color=gold]Level up[/color]", vec2(320.0, 180.0))
//!     .markup()
//!     .centered()
//!     .outline(2.0, Color::BLACK);
//! g.end_frame()?;
//! # Ok::<(), engine_render::RenderError>(())
//! ```

// A text is read into a `template`, which the `shaper` turns into a `block` that the `cache`
// keeps. The `painter` makes quads of a block, with glyphs from the `atlas`, and the `memo`
// keeps those of labels that do not change.
mod atlas;
mod block;
mod cache;
mod config;
mod draw;
mod font;
mod layout;
mod library;
mod markup;
mod memo;
mod names;
mod numbers;
mod painter;
mod pixel_font;
mod raster;
mod shaper;
mod state;
mod style;
mod template;
mod typesetter;

pub use block::TextMetrics;
pub use config::TextConfig;
pub(crate) use config::configure;
pub use draw::{DrawText, TextDraw, TextLayoutDraw};
pub use font::Font;
pub use layout::{Caret, CaretMove, TextLayout};
pub use markup::Escaped;
pub(crate) use state::TextState;
pub use state::{TextCx, TextStats};
pub use style::{TextAlign, TextDirection, TextStyle};
pub use typesetter::Typesetter;

/// The names that a game needs for text.
pub mod prelude {
    pub use super::{DrawText, Escaped, Font, TextAlign, TextCx, TextStyle};
}
