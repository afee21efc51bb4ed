//! The 2D renderer and its back ends.
//!
//! Games draw through [`Draw`], in a module's `draw` hook, or keep objects in a [`WorkingSet`].
//! What they draw is sorted and batched into quads and triangles, which a [`backend`] turns into
//! pixels: OpenGL 3.3, a software rasteriser, or the game's own. [`RenderModule`] puts all this into
//! the loop; a [`Renderer`] also works alone:
//!
//! ```
//! use engine_core::Color;
//! use engine_render::{Draw, Renderer};
//! use glam::{uvec2, vec2};
//!
//! let mut g = Renderer::software(uvec2(64, 64));
//! g.begin_frame();
//! g.clear(Color::SKY);
//! g.circle(vec2(32.0, 32.0), 20.0, Color::GOLD).outline(4.0);
//! g.end_frame()?;
//! assert_eq!(g.screenshot()?.pixel(32, 14), Some(Color::GOLD.to_array()));
//! # Ok::<(), engine_render::RenderError>(())
//! ```

#[macro_use]
mod placement;

mod arena;
mod atlas;
pub mod backend;
mod batcher;
mod cache;
mod dots;
mod draw;
mod error;
mod lights;
mod mesh;
mod module;
mod paint;
mod panel;
mod pen;
mod recorder;
mod renderer;
mod screen;
mod service;
mod shader;
mod shape;
mod sheets;
mod sprite;
mod target;
mod tessellate;
pub mod text;
mod textures;
#[cfg_attr(not(feature = "gl"), path = "no_window.rs")]
mod window;
mod working_set;

pub use dots::Dot;
pub use draw::Draw;
pub use error::RenderError;
pub use lights::Lights;
pub use mesh::{MeshDraw, MeshVertex};
pub use module::{RenderCx, RenderModule};
pub use paint::{Blend, Filter};
pub use panel::{Insets, NineSliceDraw, TiledDraw};
pub use renderer::{RenderStats, Renderer};
pub use shader::{Shader, Uniform};
pub use shape::ShapeDraw;
pub use sheets::DrawFrame;
pub use sprite::{Particle, Picture, SpriteDraw, SpritesDraw};
pub use target::Target;
pub use working_set::{Drawable, WorkingSet};

/// The names that a game needs.
pub mod prelude {
    pub use crate::text::prelude::*;
    pub use crate::{
        Blend, Draw, DrawFrame, Drawable, Filter, Insets, MeshVertex, Particle, RenderCx, Renderer,
        Shader, Target,
    };
}
