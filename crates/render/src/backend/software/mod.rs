//! Drawing with no graphics card.
//!
//! A pass is cut into bands of rows. Its primitives are transformed and listed in the bands that
//! they touch; threads then take a band at a time, and draw it in a buffer that fits their cache.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bins;
mod pixels;
mod raster;
mod workers;

use glam::UVec2;

use self::workers::Workers;
use super::{Backend, Frame, Pass, TextureId};
use crate::RenderError;

/// Premultiplied RGBA, as little-endian words.
#[derive(Default)]
struct Bitmap {
    size: UVec2,
    stride: usize,
    /// Empty until it is needed.
    pixels: Vec<u32>,
}

impl Bitmap {
    fn new(size: UVec2) -> Self {
        // Rows that lie a power of two apart would compete for the same few cache lines.
        let stride = size.x as usize + if size.x.is_multiple_of(256) { 16 } else { 0 };
        Self { size, stride, pixels: Vec::new() }
    }

    fn allocate(&mut self) {
        let length = self.stride * self.size.y as usize;
        if self.pixels.len() != length {
            self.pixels = vec![0; length];
        }
    }
}

/// The back end that draws on the processor, with SIMD and on every core. It draws all but custom
/// shaders, and gives the same pixels with any number of threads.
pub struct SoftwareBackend {
    workers: Workers,
    window: Bitmap,
}

engine_core::opaque_debug!(SoftwareBackend);

impl Default for SoftwareBackend {
    fn default() -> Self {
        Self::new()
    }
}

impl SoftwareBackend {
    /// One that uses every core, up to 16.
    pub fn new() -> Self {
        Self::with_threads(
            std::thread::available_parallelism().map_or(1, |cores| cores.get().min(16)),
        )
    }

    /// One that draws on this many threads, the caller's included. They start at the first draw.
    pub fn with_threads(threads: usize) -> Self {
        Self { workers: Workers::new(threads), window: Bitmap::default() }
    }

    fn draw_pass(&mut self, frame: &Frame<'_>, pass: &Pass) {
        let mut target = match pass.target {
            Some(id) => std::mem::take(&mut self.workers.job().textures[id.index()]),
            None => Bitmap {
                size: pass.size,
                stride: pass.size.x as usize,
                ..std::mem::take(&mut self.window)
            },
        };
        target.allocate();
        let target = self.workers.run(target, |job| job.prepare(frame, pass));
        match pass.target {
            Some(id) => self.workers.job().textures[id.index()] = target,
            None => self.window = target,
        }
    }
}

impl Backend for SoftwareBackend {
    fn name(&self) -> &'static str {
        "software"
    }

    fn max_texture_size(&self) -> u32 {
        16_384
    }

    fn create_texture(&mut self, id: TextureId, size: UVec2) {
        let textures = &mut self.workers.job().textures;
        textures.resize_with(textures.len().max(id.index() + 1), Bitmap::default);
        textures[id.index()] = Bitmap::new(size);
    }

    fn write_texture(&mut self, id: TextureId, at: UVec2, size: UVec2, pixels: &[u8]) {
        let texture = &mut self.workers.job().textures[id.index()];
        texture.allocate();
        let rows = texture.pixels.chunks_mut(texture.stride).skip(at.y as usize);
        for (row, from) in rows.zip(pixels.chunks_exact(size.x as usize * 4)) {
            bytemuck::cast_slice_mut(&mut row[at.x as usize..][..size.x as usize])
                .copy_from_slice(from);
        }
    }

    fn read_texture(&mut self, id: TextureId) -> Result<Vec<u8>, RenderError> {
        let texture = &mut self.workers.job().textures[id.index()];
        texture.allocate();
        let mut bytes = Vec::with_capacity(texture.pixels.len() * 4);
        for row in texture.pixels.chunks(texture.stride) {
            bytes.extend_from_slice(bytemuck::cast_slice(&row[..texture.size.x as usize]));
        }
        Ok(bytes)
    }

    fn destroy_texture(&mut self, id: TextureId) {
        self.workers.job().textures[id.index()] = Bitmap::default();
    }

    fn draw(&mut self, frame: &Frame<'_>) -> Result<(), RenderError> {
        frame.passes.iter().for_each(|pass| self.draw_pass(frame, pass));
        Ok(())
    }

    fn present(&mut self, show: &mut dyn FnMut(&[u8], UVec2)) {
        if !self.window.pixels.is_empty() {
            show(bytemuck::cast_slice(&self.window.pixels), self.window.size);
        }
    }
}
