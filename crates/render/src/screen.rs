//! The passes that end in the window: the scene, its effects, the enlarged canvas and the overlay.

use std::ops::Range;

use engine_spatial::{IRect, Rect};
use engine_sprite::{Scaling, ScreenFit};
use glam::{UVec2, Vec2};

use crate::atlas::Region;
use crate::backend::{DrawCall, DrawState, Pass, Primitive, Quad, TextureId};
use crate::batcher::Batcher;
use crate::paint::{BLACK, WHITE};
use crate::pen::{Order, Pen, Surface};
use crate::recorder::Recorder;
use crate::textures::Textures;
use crate::{Blend, Filter};

/// A shader that all up to a point in the picture goes through.
pub(crate) struct Effect {
    pub(crate) order: Order,
    pub(crate) state: DrawState,
}

pub(crate) struct Screen {
    pub(crate) fit: ScreenFit,
    pub(crate) filter: Filter,
    pub(crate) background: [u8; 4],
    pub(crate) effects: Vec<Effect>,
    /// They change nothing that lasts, so they can be left out, or drawn twice.
    pub(crate) passes: Vec<Pass>,
    /// Textures for use within a frame, each with the last frame that had it.
    scratch: Vec<(TextureId, u64)>,
}

impl Surface {
    pub(crate) fn pass(
        &self,
        target: Option<TextureId>,
        clear: Option<[u8; 4]>,
        calls: Range<usize>,
    ) -> Pass {
        Pass { target, size: self.size, clear, viewport: self.viewport.round_out(), calls }
    }
}

impl Screen {
    pub(crate) fn new(fit: ScreenFit) -> Self {
        Self {
            fit,
            filter: Filter::Linear,
            background: BLACK,
            effects: Vec::with_capacity(16),
            passes: Vec::with_capacity(32),
            scratch: Vec::with_capacity(16),
        }
    }

    pub(crate) fn surface(&self, overlay: bool) -> Surface {
        let fit = &self.fit;
        if fit.scaling() == Scaling::PixelPerfect && !overlay {
            return Surface { is_pixel_canvas: true, ..Surface::pixels(fit.reference()) };
        }
        Surface {
            transform: fit.transform(),
            screen: fit.visible(),
            viewport: fit.viewport().as_rect(),
            ..Surface::pixels(if fit.is_empty() { fit.reference() } else { fit.window() })
        }
    }

    pub(crate) fn begin_frame(&mut self, textures: &mut Textures, frame: u64) {
        self.background = BLACK;
        self.effects.clear();
        self.passes.clear();
        for (id, _) in self.scratch.extract_if(.., |(_, used)| *used + 600 < frame) {
            textures.destroy(id);
        }
    }

    /// A texture that nothing else in this frame uses. Its contents are undefined.
    pub(crate) fn scratch(&mut self, recorder: &mut Recorder, size: UVec2) -> Region {
        let (textures, frame) = (&mut recorder.textures, recorder.frame);
        let idle = |(id, used): &(TextureId, u64)| *used != frame && textures.size(*id) == size;
        let id = match self.scratch.iter().position(idle) {
            Some(index) => self.scratch.swap_remove(index).0,
            None => {
                // The window was resized: those of the old size would pile up.
                for (id, _) in self.scratch.extract_if(.., |(_, used)| *used + 1 < frame) {
                    textures.destroy(id);
                }
                textures.create(size)
            }
        };
        self.scratch.push((id, frame));
        Region::whole(id, size)
    }

    /// Turns all that was drawn on the screen into passes.
    pub(crate) fn compose(&mut self, recorder: &mut Recorder) {
        recorder.close_run();
        recorder.batcher.sort(0);
        let (scene, window) = (self.surface(false), self.surface(true));
        let viewport = scene.viewport.round_out();
        let scene_end = recorder.batcher.runs.partition_point(|run| !run.overlay);
        let (mut next_run, mut first_call) = (0, recorder.batcher.calls.len());
        let mut clear = Some(self.background);
        let mut canvases = [None; 2];

        // Each effect, and the enlarging of a canvas, ends a pass and starts the next with its picture.
        let stages = self.effects.len() + usize::from(scene.is_pixel_canvas);
        for stage in 0..stages {
            let canvas =
                *canvases[stage % 2].get_or_insert_with(|| self.scratch(recorder, scene.size));
            let (batcher, effect) = (&mut recorder.batcher, self.effects.get(stage));
            let runs = &batcher.runs[..scene_end];
            let end = runs.partition_point(|run| effect.is_none_or(|it| run.order <= it.order));
            batcher.merge(next_run..end);
            self.passes.push(scene.pass(
                Some(canvas.texture),
                clear,
                first_call..batcher.calls.len(),
            ));
            (next_run, first_call, clear) = (end, batcher.calls.len(), Some(BLACK));

            let (area, state) = match effect {
                Some(effect) => (scene.viewport, effect.state),
                None => {
                    let filter =
                        if self.fit.scale() < 1.0 { Filter::Linear } else { Filter::Nearest };
                    let pen = Pen::new(Surface::pixels(window.size), filter);
                    (window.viewport, pen.state(None, Blend::Alpha, filter))
                }
            };
            copy(batcher, canvas, viewport, area, state);
        }
        let batcher = &mut recorder.batcher;
        batcher.merge(next_run..batcher.runs.len());
        self.passes.push(window.pass(None, clear, first_call..batcher.calls.len()));
    }
}

fn copy(batcher: &mut Batcher, from: Region, part: IRect, to: Rect, state: DrawState) {
    let Some(Region { texture, source }) = from.part(part) else { return };
    let quads = &mut batcher.geometry.quads;
    let (x_axis, y_axis) = (Vec2::X * to.width(), Vec2::Y * to.height());
    quads.push(Quad { origin: to.min, x_axis, y_axis, source, color: WHITE });
    batcher.calls.push(DrawCall {
        state: DrawState { texture: Some(texture), ..state },
        primitive: Primitive::Quads,
        kept: false,
        range: quads.len() - 1..quads.len(),
    });
}
