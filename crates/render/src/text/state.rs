//! Text's part of the renderer.

use engine_core::Cx;
use engine_resource::{AssetTracker, Assets, Change};

use super::atlas::GlyphAtlas;
use super::memo::Memo;
use super::{Font, Typesetter, painter};
use crate::Renderer;
use crate::recorder::{Glyph, Recorder};

/// What the caches of text hold, and how much work they have done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextStats {
    /// Layouts in the cache.
    pub layouts: usize,
    /// Layouts made for the cache so far. If it keeps rising, some text is new in every frame.
    pub layouts_made: u64,
    /// Glyphs rasterised so far.
    pub glyphs_rasterised: u64,
    /// Textures of the glyph cache.
    pub pages: usize,
    /// The memory of those textures.
    pub page_bytes: usize,
}

pub(crate) struct TextState {
    pub(super) typesetter: Typesetter,
    pub(super) atlas: GlyphAtlas,
    pub(super) batch: Vec<Glyph>,
    pub(super) memo: Memo,
    /// The text that is about to be drawn.
    pub(super) text: String,
    fonts: AssetTracker<Font>,
    /// The typesetter's revision that cached batches were built with.
    revision: u64,
}

impl Default for TextState {
    fn default() -> Self {
        Self {
            typesetter: Typesetter::new(),
            atlas: GlyphAtlas::new(),
            batch: Vec::with_capacity(painter::BATCH),
            memo: Memo::new(),
            text: String::with_capacity(4096),
            fonts: AssetTracker::default(),
            revision: 0,
        }
    }
}

impl TextState {
    pub(crate) fn begin_frame(&mut self, recorder: &mut Recorder) {
        if self.revision != self.typesetter.revision() {
            self.revision = self.typesetter.revision();
            self.atlas.invalidate_batches(recorder);
        }
        self.typesetter.cache.begin_frame();
        self.atlas.begin_frame(recorder);
    }

    pub(crate) fn sync(&mut self, assets: &Assets) {
        self.fonts.poll(assets, |change| match change {
            Change::Added(handle, _) | Change::Changed(handle, _) => {
                if let Some(font) = assets.get(handle) {
                    self.typesetter.set_font(handle, font.clone());
                }
            }
            Change::Freed(handle, _) => self.typesetter.remove_font(handle),
        });
    }
}

impl Renderer {
    /// Its fonts, and the way to measure text with them.
    pub fn typesetter(&mut self) -> &mut Typesetter {
        self.text.typesetter.suit(&self.screen.fit);
        &mut self.text.typesetter
    }

    /// Limits the glyph cache, from the next frame on, to `pages` textures of `size` pixels a side
    /// (a power of two from 64 to 8192). A frame that shows more than they hold gets more.
    pub fn set_glyph_cache(&mut self, size: u32, pages: usize) {
        self.text.atlas.set_limits(size, pages);
    }

    /// What the caches of text hold.
    pub fn text_stats(&self) -> TextStats {
        let TextState { typesetter, atlas, .. } = &self.text;
        TextStats {
            layouts: typesetter.cache.len(),
            layouts_made: typesetter.cache.made(),
            glyphs_rasterised: atlas.rendered,
            pages: atlas.pages(),
            page_bytes: atlas.bytes(),
        }
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Cx {}
}

/// Text outside of drawing.
pub trait TextCx: sealed::Sealed {
    /// The renderer's typesetter, which knows every font that has loaded.
    ///
    /// What it measures depends on the machine's fonts and the player's language, so keep that out
    /// of the simulation.
    fn typesetter(&mut self) -> &mut Typesetter;
}

impl TextCx for Cx {
    fn typesetter(&mut self) -> &mut Typesetter {
        if self.try_service::<Assets>().is_some()
            && let Ok((renderer, assets)) = self.services::<(&mut Renderer, &Assets)>()
        {
            renderer.text.sync(assets);
        }
        self.stock_mut::<Renderer>().typesetter()
    }
}
