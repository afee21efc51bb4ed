//! The renderer as a plain value: images in, frames out.

use engine_core::ModuleId;
use engine_resource::Handle;
use engine_sprite::{Image, Scaling, ScreenFit};
use glam::{UVec2, Vec2};

use crate::backend::{Backend, Frame, Geometry, Pass, ShaderId, SoftwareBackend};
use crate::cache::Cache;
use crate::paint::unpremultiply;
use crate::pen::Pen;
use crate::recorder::Recorder;
use crate::screen::Screen;
use crate::service::Hosting;
use crate::sheets::Sheets;
use crate::target::Targets;
use crate::text::TextState;
use crate::{Filter, Lights, RenderError, Uniform};

pub(crate) const DEFAULT_SPRITES: usize = 131_072;
pub(crate) const DEFAULT_VERTICES: usize = 262_144;

/// What the last frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RenderStats {
    /// Calls that the back end is given.
    pub draw_calls: usize,
    /// Cached batches and working sets that were built anew.
    pub rebuilt_batches: usize,
    /// Bytes of new geometry and texture.
    pub uploaded_bytes: usize,
    /// Textures that exist: atlas pages, large images, glyph pages and targets.
    pub textures: usize,
}

/// Collects what is drawn into batches, and has a back end draw them.
///
/// A game reaches it by `cx.renderer()`. Alone, it needs no window and no runtime: see the crate's
/// example.
pub struct Renderer {
    pub(crate) recorder: Recorder,
    pub(crate) text: TextState,
    pub(crate) sheets: Sheets,
    pub(crate) cache: Cache,
    pub(crate) screen: Screen,
    pub(crate) lights: Lights,
    pub(crate) targets: Targets,
    pub(crate) open_targets: u32,
    pub(crate) target_passes: Vec<Pass>,
    pub(crate) shaders: Vec<ShaderId>,
    pub(crate) uniforms: Vec<(&'static str, Uniform)>,
    /// The module that is drawing.
    pub(crate) module: Option<ModuleId>,
    /// What went wrong while drawing, where nothing can be returned.
    pub(crate) fault: Option<RenderError>,
    pub(crate) hosting: Hosting,
    filter: Option<Filter>,
    finished: bool,
    stats: RenderStats,
}

engine_core::opaque_debug!(Renderer);

impl Renderer {
    /// One for a window of `size` pixels, which is also its reference size.
    pub fn new(backend: Box<dyn Backend>, size: UVec2) -> Self {
        let mut renderer = Self {
            recorder: Recorder::new(backend),
            text: TextState::default(),
            sheets: Sheets::default(),
            cache: Cache::new(),
            screen: Screen::new(ScreenFit::new(Scaling::Fit, size, size)),
            lights: Lights::new(),
            targets: Vec::with_capacity(32),
            open_targets: 0,
            target_passes: Vec::with_capacity(64),
            shaders: Vec::new(),
            uniforms: Vec::with_capacity(4096),
            module: None,
            fault: None,
            hosting: Hosting::default(),
            filter: None,
            finished: false,
            stats: RenderStats::default(),
        };
        renderer.reserve(DEFAULT_SPRITES, DEFAULT_VERTICES);
        renderer
    }

    /// One that draws in memory.
    pub fn software(size: UVec2) -> Self {
        Self::new(Box::new(SoftwareBackend::new()), size)
    }

    /// The name of the back end.
    pub fn backend(&self) -> &'static str {
        self.recorder.textures.backend.name()
    }

    /// The longest side that an image or a target may have.
    pub fn max_texture_size(&self) -> u32 {
        self.recorder.textures.max_size()
    }

    /// Makes room for this many sprites (and glyphs) and vertices of shapes in a frame, and as many
    /// again in cached batches. Beyond the room, a frame allocates once, and the room grows.
    pub fn reserve(&mut self, sprites: usize, vertices: usize) {
        fn grow<T>(items: &mut Vec<T>, total: usize) {
            items.reserve(total.saturating_sub(items.len()));
        }
        let room = |geometry: &mut Geometry, copies: usize| {
            grow(&mut geometry.quads, sprites * copies);
            grow(&mut geometry.vertices, vertices);
            grow(&mut geometry.indices, vertices * 5 * copies);
        };
        let batcher = &mut self.recorder.batcher;
        // Sorting can copy each primitive once.
        room(&mut batcher.geometry, 2);
        room(self.cache.geometry_mut(), 1);
        grow(&mut batcher.geometry.squares, sprites);
        grow(&mut batcher.runs, sprites);
        grow(&mut batcher.states, sprites / 4);
        grow(&mut batcher.calls, sprites / 16);
    }

    /// How the screen lies in the window.
    pub fn fit(&self) -> ScreenFit {
        self.screen.fit
    }

    /// Changes the reference size and how it is scaled, from the next frame on.
    pub fn set_scaling(&mut self, scaling: Scaling, reference: UVec2) {
        let reference = reference.min(UVec2::splat(self.max_texture_size()));
        self.screen.fit = ScreenFit::new(scaling, reference, self.screen.fit.window());
    }

    /// Changes the window's size in pixels, from the next frame on. A game's follows its window.
    pub fn resize(&mut self, window: UVec2) {
        let window = window.min(UVec2::splat(self.max_texture_size()));
        self.screen.fit = ScreenFit::new(self.fit().scaling(), self.fit().reference(), window);
    }

    /// The point of the screen under a pixel of the window.
    pub fn to_screen(&self, window_pixel: Vec2) -> Vec2 {
        self.screen.fit.window_to_screen(window_pixel)
    }

    /// How images are sampled unless a draw says otherwise. With `None`, it is `Nearest` for
    /// pixel-perfect scaling and `Linear` for the others.
    pub fn set_default_filter(&mut self, filter: impl Into<Option<Filter>>) {
        self.filter = filter.into();
    }

    /// Makes `handle` show `image`. In a game, loading or inserting the asset does this.
    pub fn set_image(&mut self, handle: Handle<Image>, image: &Image) -> Result<(), RenderError> {
        self.set_named_image(handle, "an image", image)
    }

    pub(crate) fn set_named_image(
        &mut self,
        handle: Handle<Image>,
        name: &str,
        image: &Image,
    ) -> Result<(), RenderError> {
        self.recorder.atlas.set(&mut self.recorder.textures, handle.id(), name, image)
    }

    /// Frees an image's place.
    pub fn remove_image(&mut self, handle: Handle<Image>) {
        self.recorder.atlas.remove(&mut self.recorder.textures, handle.id());
    }

    /// Forgets the last frame, and starts a new one.
    pub fn begin_frame(&mut self) {
        let pixel_perfect = self.fit().scaling() == Scaling::PixelPerfect;
        self.screen.filter =
            self.filter.unwrap_or(if pixel_perfect { Filter::Nearest } else { Filter::Linear });
        self.reset_pen();
        self.finished = false;
        self.recorder.frame += 1;
        self.recorder.batcher.clear();
        self.recorder.textures.destroy_doomed();
        self.screen.begin_frame(&mut self.recorder.textures, self.recorder.frame);
        self.cache.begin_frame(self.recorder.frame);
        self.target_passes.clear();
        self.uniforms.clear();
        self.text.begin_frame(&mut self.recorder);
    }

    pub(crate) fn reset_pen(&mut self) {
        *self.recorder.pen_mut() = Pen::new(self.screen.surface(false), self.screen.filter);
    }

    /// Sorts and batches the frame, and draws its targets. The screen itself is drawn only by
    /// [`Self::present`] and [`Self::screenshot`].
    pub fn end_frame(&mut self) -> Result<(), RenderError> {
        if std::mem::replace(&mut self.finished, true) {
            return Ok(());
        }
        self.screen.compose(&mut self.recorder);
        let Recorder { batcher, textures, .. } = &mut self.recorder;
        let Geometry { quads, squares, vertices, indices } = &batcher.geometry;
        let geometry = size_of_val(&quads[..])
            + size_of_val(&squares[..])
            + size_of_val(&vertices[..])
            + size_of_val(&indices[..]);
        self.stats = RenderStats {
            draw_calls: batcher.calls.len(),
            rebuilt_batches: self.cache.rebuilt,
            uploaded_bytes: geometry
                + self.cache.stored_bytes
                + std::mem::take(&mut textures.uploaded_bytes),
            textures: textures.count(),
        };
        if !self.target_passes.is_empty() {
            self.submit(true)?;
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Has the back end draw the finished frame and show it, unless the window has no pixels. One
    /// that draws in memory gives its RGBA to `show`.
    pub fn present(&mut self, mut show: impl FnMut(&[u8], UVec2)) -> Result<(), RenderError> {
        if self.finished && !self.fit().is_empty() {
            self.submit(false)?;
            self.recorder.textures.backend.present(&mut show);
        }
        Ok(())
    }

    /// The last finished frame, at the size that the window had.
    pub fn screenshot(&mut self) -> Result<Image, RenderError> {
        let Some(last) = self.screen.passes.len().checked_sub(1).filter(|_| self.finished) else {
            return Err(RenderError::NoPicture("no frame has been drawn"));
        };
        let size = self.screen.passes[last].size;
        let texture = self.recorder.textures.create(size);
        self.screen.passes[last].target = Some(texture);
        let pixels =
            self.submit(false).and_then(|()| self.recorder.textures.backend.read_texture(texture));
        self.screen.passes[last].target = None;
        self.recorder.textures.destroy_now(texture);
        let mut pixels = pixels?;
        unpremultiply(&mut pixels);
        Image::from_rgba(size.x, size.y, pixels).map_err(|error| RenderError::Backend {
            backend: self.backend(),
            reason: error.to_string(),
        })
    }

    /// What the last finished frame took.
    pub fn stats(&self) -> RenderStats {
        self.stats
    }

    fn submit(&mut self, targets: bool) -> Result<(), RenderError> {
        let Recorder { batcher, textures, frame, .. } = &mut self.recorder;
        textures.backend.draw(&Frame {
            number: *frame,
            passes: if targets { &self.target_passes } else { &self.screen.passes },
            calls: &batcher.calls,
            geometry: &batcher.geometry,
            kept_changes: self.cache.take_changes(),
            kept: self.cache.geometry(),
            uniforms: &self.uniforms,
        })
    }
}
