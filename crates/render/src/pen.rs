//! The drawing state that `Draw::scope` saves and restores.

use engine_spatial::Rect;
use engine_sprite::Camera;
use glam::{Affine2, UVec2, Vec2};

use crate::backend::{DrawState, ShaderId, TextureId};
use crate::paint::{self, WHITE};
use crate::{Blend, Filter};

/// A clip that cuts nothing, yet survives a transform.
pub(crate) const EVERYWHERE: Rect = Rect { min: Vec2::splat(-1e9), max: Vec2::splat(1e9) };

/// What is being drawn on: the window, a canvas, a target, or a batch that is being cached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub(crate) size: UVec2,
    /// From screen units to its pixels.
    pub(crate) transform: Affine2,
    /// What can be seen, in screen units.
    pub(crate) screen: Rect,
    /// The same in its pixels.
    pub(crate) viewport: Rect,
    /// Real pixels for each of its own: 1, but for a cached batch.
    pub(crate) density: f32,
    pub(crate) is_pixel_canvas: bool,
}

impl Surface {
    pub(crate) fn pixels(size: UVec2) -> Self {
        let all = Rect { min: Vec2::ZERO, max: size.as_vec2() };
        Self {
            size,
            transform: Affine2::IDENTITY,
            screen: all,
            viewport: all,
            density: 1.0,
            is_pixel_canvas: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub(crate) surface: Surface,
    /// The camera and the surface's transform: applied by the back end.
    pub(crate) view: Affine2,
    /// The game's own transform: applied here, so that it splits no batch.
    pub(crate) local: Affine2,
    /// Whether `local` and `tint` change nothing.
    pub(crate) plain: bool,
    pub(crate) tint: [u8; 4],
    pub(crate) clip: Rect,
    pub(crate) camera_clip: Rect,
    pub(crate) layer: i32,
    /// A key from [`depth_of`], or [`UNSORTED`].
    pub(crate) depth: u32,
    /// What layers and sorting heights count from, in a cached batch that is drawn directly.
    pub(crate) base_layer: i32,
    pub(crate) base_y: f32,
    pub(crate) blend: Blend,
    pub(crate) filter: Filter,
    pub(crate) shader: Option<ShaderId>,
    pub(crate) uniforms: (u32, u32),
    pub(crate) overlay: bool,
}

impl Pen {
    pub(crate) fn new(surface: Surface, filter: Filter) -> Self {
        Self {
            surface,
            view: surface.transform,
            local: Affine2::IDENTITY,
            plain: true,
            tint: WHITE,
            clip: EVERYWHERE,
            camera_clip: surface.viewport,
            layer: 0,
            depth: UNSORTED,
            base_layer: 0,
            base_y: 0.0,
            blend: Blend::Alpha,
            filter,
            shader: None,
            uniforms: (0, 0),
            overlay: false,
        }
    }

    pub(crate) fn set_camera(&mut self, camera: Option<&Camera>) {
        let Surface { transform, screen, viewport, .. } = self.surface;
        (self.view, self.camera_clip) = match camera {
            None => (transform, viewport),
            Some(camera) => (
                transform * camera.transform(screen),
                intersect(bounds(transform, camera.screen_viewport(screen)), viewport),
            ),
        };
    }

    pub(crate) fn transform(&mut self, transform: Affine2) {
        self.local *= transform;
        self.plain = false;
    }

    pub(crate) fn tint(&mut self, tint: [u8; 4]) {
        self.tint = paint::modulate(self.tint, tint);
        self.plain &= tint == WHITE;
    }

    pub(crate) fn clip(&mut self, rect: Rect) {
        self.clip = intersect(self.clip, bounds(self.to_pixels(), rect));
    }

    pub(crate) fn to_pixels(self) -> Affine2 {
        self.view * self.local
    }

    pub(crate) fn scissor(&self) -> Rect {
        intersect(self.clip, self.camera_clip)
    }

    pub(crate) fn pixel_scale(&self) -> f32 {
        let scale = self.to_pixels().matrix2.determinant().abs().sqrt() * self.surface.density;
        if scale.is_nan() { 1.0 } else { scale.clamp(1e-6, 1e6) }
    }

    pub(crate) fn visible_rect(&self) -> Rect {
        let visible = bounds(self.to_pixels().inverse(), self.scissor());
        if visible.min.is_finite() && visible.max.is_finite() { visible } else { Rect::default() }
    }

    pub(crate) fn state(
        &self,
        texture: Option<TextureId>,
        blend: Blend,
        filter: Filter,
    ) -> DrawState {
        DrawState {
            texture,
            filter,
            composite: blend.composite(),
            tint: WHITE,
            transform: self.view,
            shader: self.shader,
            uniforms: self.uniforms,
            clip: self.scissor(),
        }
    }
}

/// The smallest upright rectangle around a transformed one. An empty one stays empty.
pub(crate) fn bounds(transform: Affine2, rect: Rect) -> Rect {
    let rect = Rect { min: rect.min, max: rect.max.max(rect.min) };
    Rect::around(rect.corners().map(|corner| transform.transform_point2(corner)))
}

pub(crate) fn intersect(a: Rect, b: Rect) -> Rect {
    let min = a.min.max(b.min);
    Rect { min, max: a.max.min(b.max).max(min) }
}

/// The depths within a layer: unsorted draws, then those sorted by y, then light, then effects.
pub(crate) const UNSORTED: u32 = 0;
pub(crate) const LIGHT_DEPTH: u32 = u32::MAX - 1;
pub(crate) const EFFECT_DEPTH: u32 = u32::MAX;

/// An integer that orders as `y` does.
#[inline]
pub(crate) fn depth_of(y: f32) -> u32 {
    // Adding zero turns -0 into 0.
    let bits = if y.is_nan() { 0 } else { (y + 0.0).to_bits() };
    if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }
}

pub(crate) fn y_of(depth: u32) -> f32 {
    f32::from_bits(if depth >> 31 == 1 { depth & !(1 << 31) } else { !depth })
}

/// Where a draw comes in the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Order {
    pub(crate) layer: i32,
    pub(crate) depth: u32,
}
