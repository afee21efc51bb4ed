//! The back end, and the book-keeping of its textures.

use glam::UVec2;

use crate::RenderError;
use crate::backend::{Backend, TextureId};

#[derive(Clone, Copy, Default)]
struct Entry {
    size: UVec2,
    /// The stamp at which something that cached batches may show was last taken from it.
    invalidated: u64,
    /// The last frame in which a cached batch drew from it.
    pinned: u64,
}

pub(crate) struct Textures {
    pub(crate) backend: Box<dyn Backend>,
    entries: Vec<Entry>,
    free: Vec<TextureId>,
    /// Destroyed when the next frame begins: until then the last one can still be read.
    doomed: Vec<TextureId>,
    stamp: u64,
    pub(crate) uploaded_bytes: usize,
}

impl Textures {
    pub(crate) fn new(backend: Box<dyn Backend>) -> Self {
        let (entries, free, doomed) =
            (Vec::with_capacity(64), Vec::with_capacity(64), Vec::with_capacity(64));
        Self { backend, entries, free, doomed, stamp: 0, uploaded_bytes: 0 }
    }

    /// Sources are 16-bit rectangles, and the software sampler counts in 16.16 fixed point.
    pub(crate) fn max_size(&self) -> u32 {
        self.backend.max_texture_size().min(16_384)
    }

    pub(crate) fn check_size(&self, name: &str, size: UVec2) -> Result<(), RenderError> {
        let (limit, backend) = (self.max_size(), self.backend.name());
        if size.max_element() > limit {
            return Err(RenderError::TooLarge { name: name.to_owned(), size, backend, limit });
        }
        Ok(())
    }

    pub(crate) fn create(&mut self, size: UVec2) -> TextureId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Entry::default());
            TextureId(self.entries.len() as u32 - 1)
        });
        let size = size.max(UVec2::ONE);
        self.entries[id.index()].size = size;
        self.backend.create_texture(id, size);
        id
    }

    pub(crate) fn write(&mut self, id: TextureId, at: UVec2, size: UVec2, pixels: &[u8]) {
        if size.min_element() > 0 {
            self.uploaded_bytes += pixels.len();
            self.backend.write_texture(id, at, size, pixels);
        }
    }

    pub(crate) fn destroy(&mut self, id: TextureId) {
        self.invalidate(id);
        self.doomed.push(id);
    }

    pub(crate) fn destroy_now(&mut self, id: TextureId) {
        self.backend.destroy_texture(id);
        self.free.push(id);
    }

    pub(crate) fn destroy_doomed(&mut self) {
        while let Some(id) = self.doomed.pop() {
            self.destroy_now(id);
        }
    }

    pub(crate) fn size(&self, id: TextureId) -> UVec2 {
        self.entries[id.index()].size
    }

    pub(crate) fn count(&self) -> usize {
        self.entries.len() - self.free.len() - self.doomed.len()
    }

    /// A number that is greater than any before.
    pub(crate) fn next_stamp(&mut self) -> u64 {
        self.stamp += 1;
        self.stamp
    }

    pub(crate) fn invalidate(&mut self, id: TextureId) {
        self.entries[id.index()].invalidated = self.next_stamp();
    }

    pub(crate) fn is_intact_since(&self, id: TextureId, stamp: u64) -> bool {
        self.entries[id.index()].invalidated < stamp
    }

    pub(crate) fn pin(&mut self, id: TextureId, frame: u64) {
        self.entries[id.index()].pinned = frame;
    }

    pub(crate) fn is_pinned(&self, id: TextureId, frame: u64) -> bool {
        self.entries[id.index()].pinned == frame
    }
}
