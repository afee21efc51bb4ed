//! The interface between the renderer and whatever makes the pixels.
//!
//! A back end keeps textures and draws [`Frame`]s: passes of textured quads and triangles, in
//! premultiplied 8-bit sRGB. Shapes, text, atlases, lights and sorting are all done before that.
//! To use your own, give it to [`RenderModule::with_backend`](crate::RenderModule::with_backend)
//! or [`Renderer::new`](crate::Renderer::new).

mod frame;
#[cfg(feature = "gl")]
mod gl;
mod software;

use glam::UVec2;

pub use frame::{
    Composite, DrawCall, DrawState, Frame, Geometry, GeometryChanges, Pass, Primitive, Quad,
    Square, SquareLook, Vertex,
};
#[cfg(feature = "gl")]
pub(crate) use gl::GlBackend;
pub use software::SoftwareBackend;

use crate::RenderError;

/// Names a texture. The renderer chooses small numbers, and uses those of destroyed textures again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureId(pub(crate) u32);

impl TextureId {
    /// A place for it in a back end's own list.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Names a custom shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShaderId(pub(crate) u64);

/// Something that can draw frames.
pub trait Backend: 'static {
    /// What the report and the capabilities call it.
    fn name(&self) -> &'static str;

    /// The longest side of a texture: at least 256.
    fn max_texture_size(&self) -> u32;

    /// Makes a transparent texture that can be sampled and drawn into.
    fn create_texture(&mut self, id: TextureId, size: UVec2);

    /// Replaces a rectangle inside a texture with tightly packed, premultiplied RGBA.
    fn write_texture(&mut self, id: TextureId, at: UVec2, size: UVec2, pixels: &[u8]);

    /// The whole texture as premultiplied RGBA, in rows from the top.
    fn read_texture(&mut self, id: TextureId) -> Result<Vec<u8>, RenderError>;

    /// Frees a texture.
    fn destroy_texture(&mut self, id: TextureId);

    /// Draws the frame's passes in order. One frame can come in several parts.
    fn draw(&mut self, frame: &Frame<'_>) -> Result<(), RenderError>;

    /// Shows what the last pass without a target drew. A back end that draws in memory gives its
    /// RGBA to `show`, which puts it into the window.
    fn present(&mut self, show: &mut dyn FnMut(&[u8], UVec2));

    /// Whether it has opened the window itself, and so has no use for `show`.
    fn owns_window(&self) -> bool {
        false
    }

    /// Whether it runs custom shaders. If not, it is never given one.
    fn supports_shaders(&self) -> bool {
        false
    }

    /// Compiles `source`, read from `file`. After an error, an earlier shader of this id stays.
    fn compile_shader(
        &mut self,
        _id: ShaderId,
        _file: &str,
        _source: &str,
    ) -> Result<(), RenderError> {
        Ok(())
    }

    /// Frees a shader.
    fn destroy_shader(&mut self, _id: ShaderId) {}
}
