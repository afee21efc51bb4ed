//! A back end that hands a frame's particles to OpenGL as the peer does, and draws nothing.

use engine_core::glam::UVec2;
use engine_render::RenderError;
use engine_render::backend::{Backend, Frame, Square, TextureId};
use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend};

use crate::COUNT;

pub struct Upload(BufferId);

fn context() -> &'static mut dyn RenderingBackend {
    // SAFETY: each use ends before macroquad is next called.
    unsafe { macroquad::window::get_internal_gl().quad_context }
}

impl Upload {
    pub fn new() -> Self {
        let room = BufferSource::empty::<Square>(COUNT);
        Self(context().new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room))
    }
}

impl Backend for Upload {
    fn name(&self) -> &'static str {
        "upload"
    }

    fn max_texture_size(&self) -> u32 {
        4096
    }

    fn draw(&mut self, frame: &Frame<'_>) -> Result<(), RenderError> {
        assert_eq!(frame.geometry.squares.len(), COUNT);
        context().buffer_update(self.0, BufferSource::slice(&frame.geometry.squares));
        Ok(())
    }

    fn read_texture(&mut self, _: TextureId) -> Result<Vec<u8>, RenderError> {
        Err(RenderError::NoPicture("this back end draws nothing"))
    }

    fn create_texture(&mut self, _: TextureId, _: UVec2) {}
    fn write_texture(&mut self, _: TextureId, _: UVec2, _: UVec2, _: &[u8]) {}
    fn destroy_texture(&mut self, _: TextureId) {}
    fn present(&mut self, _: &mut dyn FnMut(&[u8], UVec2)) {}
}
