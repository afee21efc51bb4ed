//! Pictures that a game draws into, and then draws.

use engine_core::{Color, ModuleId};
use glam::{Affine2, UVec2};

use crate::atlas::Region;
use crate::paint::premultiply;
use crate::pen::{Pen, Surface};
use crate::{Picture, Renderer};

/// A picture to draw into with [`Draw::draw_to`](crate::Draw::draw_to), and to draw like an image.
///
/// It is only a name and a size, so it can be a constant. Its pixels come into being when it is
/// first drawn into, last from frame to frame, and go with the module that did so. A change of
/// size makes it transparent again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    name: &'static str,
    key: u64,
    size: Option<UVec2>,
}

impl Target {
    /// One of this size, whose units are its pixels.
    pub const fn new(name: &'static str, width: u32, height: u32) -> Self {
        Self { size: Some(UVec2::new(width, height)), ..Self::screen(name) }
    }

    /// One that has the screen's units and follows its pixels. Drawn over
    /// [`screen_rect`](crate::Draw::screen_rect), it matches them one to one.
    pub const fn screen(name: &'static str) -> Self {
        // FNV-1a, since it can run in a constant.
        let (mut key, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
        while at < name.len() {
            key = (key ^ name.as_bytes()[at] as u64).wrapping_mul(0x100_0000_01b3);
            at += 1;
        }
        Self { name, key: !key, size: None }
    }

    /// Another target of the same name and size: one for each player, say.
    #[must_use]
    pub const fn numbered(self, number: u32) -> Self {
        Self { key: self.key.rotate_left(17) ^ (number as u64 + 1), ..self }
    }
}

impl From<Target> for Picture {
    fn from(target: Target) -> Self {
        Self::new(target.key)
    }
}

/// A pass into a texture that is being recorded.
pub(crate) struct OpenPass {
    outer: Pen,
    first_run: usize,
    region: Region,
}

/// The targets that exist, and the modules that they go with.
pub(crate) type Targets = Vec<(u64, Option<ModuleId>)>;

impl Renderer {
    pub(crate) fn open_target(&mut self, target: Target) -> Option<OpenPass> {
        if self.recorder.spoils_cache() {
            return None;
        }
        let surface = match target.size {
            Some(size) => Surface::pixels(size.max(UVec2::ONE)),
            None => {
                let canvas = self.screen.surface(self.recorder.pen().overlay);
                let size = canvas.viewport.size();
                let transform = Affine2::from_translation(-canvas.viewport.min) * canvas.transform;
                let Surface { screen, is_pixel_canvas, .. } = canvas;
                Surface { transform, screen, is_pixel_canvas, ..Surface::pixels(size.as_uvec2()) }
            }
        };
        let recorder = &mut self.recorder;
        let region = match recorder.atlas.get(target.key) {
            Some(region) if region.size() == surface.size.as_vec2() => region,
            found => {
                if let Err(error) = recorder.textures.check_size(target.name, surface.size) {
                    self.fault.get_or_insert(error);
                    return None;
                }
                if found.is_none() {
                    self.targets.push((target.key, self.module));
                }
                recorder.atlas.set_texture(&mut recorder.textures, target.key, surface.size)
            }
        };
        self.open_targets += 1;
        Some(self.open_pass(region, Pen::new(surface, self.screen.filter)))
    }

    pub(crate) fn close_target(&mut self, pass: OpenPass, clear: Option<Color>) {
        self.close_pass(pass, clear.map(premultiply));
        self.open_targets -= 1;
    }

    pub(crate) fn open_pass(&mut self, region: Region, pen: Pen) -> OpenPass {
        let outer = std::mem::replace(self.recorder.pen_mut(), pen);
        OpenPass { outer, first_run: self.recorder.batcher.runs.len(), region }
    }

    pub(crate) fn close_pass(&mut self, pass: OpenPass, clear: Option<[u8; 4]>) {
        let surface = std::mem::replace(self.recorder.pen_mut(), pass.outer).surface;
        let batcher = &mut self.recorder.batcher;
        let (target, first_call) = (Some(pass.region.texture), batcher.calls.len());
        // A texture cannot be read while it is written.
        for run in &mut batcher.runs[pass.first_run..] {
            if batcher.states[run.state as usize].texture == target {
                run.range.end = run.range.start;
                run.state = batcher.states.len() as u32;
                batcher.states.push(pass.outer.state(None, pass.outer.blend, pass.outer.filter));
            }
        }
        batcher.sort(pass.first_run);
        batcher.merge(pass.first_run..batcher.runs.len());
        batcher.runs.truncate(pass.first_run);

        let passes =
            if self.open_targets > 0 { &mut self.target_passes } else { &mut self.screen.passes };
        passes.push(surface.pass(target, clear, first_call..batcher.calls.len()));
    }

    pub(crate) fn release_targets(&mut self, module: ModuleId) {
        let recorder = &mut self.recorder;
        for (key, _) in self.targets.extract_if(.., |(_, owner)| *owner == Some(module)) {
            recorder.atlas.remove(&mut recorder.textures, key);
        }
    }
}
