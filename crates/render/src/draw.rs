//! Every drawing call, in one place.

use std::hash::Hash;
use std::ops::Range;

use engine_core::{Canvas, Color};
use engine_resource::Handle;
use engine_spatial::Rect;
use engine_sprite::Camera;
use glam::{Affine2, Vec2};

use crate::paint::{faded, premultiply};
use crate::pen::{self, Pen};
use crate::recorder::Recorder;
use crate::shape::Shape;
use crate::working_set::hash_of;
use crate::{
    Blend, Dot, Filter, Insets, Lights, MeshDraw, MeshVertex, NineSliceDraw, Particle, Picture,
    Renderer, Shader, ShapeDraw, SpriteDraw, SpritesDraw, Target, TiledDraw, Uniform,
};

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Canvas {}
    impl Sealed for crate::Renderer {}
}

/// Drawing, for a module's `Canvas` and for a plain [`Renderer`].
///
/// A call gives a value with further options, and draws when the statement ends. The picture is in
/// order of layer; within a layer, unsorted draws come first and then those sorted by y; ties keep
/// the order of the calls. The state that the `set_` calls, `tint`, `clip` and `transform` change
/// is reset before each module draws.
pub trait Draw: sealed::Sealed + Sized {
    /// The renderer behind it. A game with no `RenderModule` has none, and draws nothing.
    fn renderer(&mut self) -> Option<&mut Renderer>;

    /// Sets this frame's background, which is otherwise black.
    fn clear(&mut self, color: Color) {
        if let Some(renderer) = self.renderer()
            && !renderer.recorder.spoils_cache()
        {
            renderer.screen.background = premultiply(color);
        }
    }

    /// An image, centred on `position`.
    #[inline(always)]
    fn sprite(&mut self, picture: impl Into<Picture>, position: Vec2) -> SpriteDraw<'_> {
        SpriteDraw::new(recorder(self), picture.into(), position)
    }

    /// Many sprites of one image.
    fn sprites<I: IntoIterator<Item = Particle>>(
        &mut self,
        picture: impl Into<Picture>,
        particles: I,
    ) -> SpritesDraw<'_, I::IntoIter> {
        SpritesDraw::new(recorder(self), picture.into(), particles.into_iter())
    }

    /// Many upright, square sprites of one image: the quickest way to draw particles. They take
    /// their layer, blend and filter from the `set_` calls.
    fn dots(&mut self, picture: impl Into<Picture>, dots: impl IntoIterator<Item = Dot>) {
        if let Some(recorder) = recorder(self) {
            crate::dots::draw(recorder, picture.into(), dots.into_iter());
        }
    }

    /// An image stretched over `rect`, all but its corners.
    fn nine_slice(
        &mut self,
        picture: impl Into<Picture>,
        rect: Rect,
        insets: Insets,
    ) -> NineSliceDraw<'_> {
        NineSliceDraw::new(recorder(self), picture.into(), rect, insets)
    }

    /// An image repeated over `rect`. Only what is in view costs anything.
    fn tiled(&mut self, picture: impl Into<Picture>, rect: Rect) -> TiledDraw<'_> {
        TiledDraw::new(recorder(self), picture.into(), rect)
    }

    /// Triangles, as three indices each. One with an index beyond the vertices is left out.
    fn mesh<'a>(&'a mut self, vertices: &'a [MeshVertex], indices: &'a [u32]) -> MeshDraw<'a> {
        MeshDraw::new(recorder(self), vertices, indices)
    }

    /// A rectangle.
    fn rect(&mut self, rect: Rect, color: Color) -> ShapeDraw<'_> {
        ShapeDraw::new(recorder(self), Shape::Rect(rect), color)
    }

    /// A circle.
    fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> ShapeDraw<'_> {
        self.ellipse(center, Vec2::splat(radius), color)
    }

    /// An ellipse.
    fn ellipse(&mut self, center: Vec2, radii: Vec2, color: Color) -> ShapeDraw<'_> {
        ShapeDraw::new(recorder(self), Shape::Ellipse { center, radii }, color)
    }

    /// A slice of a circle. Angles run clockwise from the right.
    fn cone(
        &mut self,
        center: Vec2,
        radius: f32,
        angles: Range<f32>,
        color: Color,
    ) -> ShapeDraw<'_> {
        let shape = Shape::Cone { center, radius, from: angles.start, to: angles.end };
        ShapeDraw::new(recorder(self), shape, color)
    }

    /// A line along a part of a circle.
    fn arc(
        &mut self,
        center: Vec2,
        radius: f32,
        angles: Range<f32>,
        width: f32,
        color: Color,
    ) -> ShapeDraw<'_> {
        let shape = Shape::Arc { center, radius, from: angles.start, to: angles.end, width };
        ShapeDraw::new(recorder(self), shape, color)
    }

    /// A polygon, concave or not, that does not cross itself.
    fn polygon<'a>(&'a mut self, points: &'a [Vec2], color: Color) -> ShapeDraw<'a> {
        ShapeDraw::new(recorder(self), Shape::Polygon(points), color)
    }

    /// A straight line.
    fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) -> ShapeDraw<'_> {
        ShapeDraw::new(recorder(self), Shape::Line { from, to, width }, color)
    }

    /// Joined lines.
    fn polyline<'a>(&'a mut self, points: &'a [Vec2], width: f32, color: Color) -> ShapeDraw<'a> {
        ShapeDraw::new(recorder(self), Shape::Polyline { points, width }, color)
    }

    /// A line with a head whose tip is at `to`.
    fn arrow(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) -> ShapeDraw<'_> {
        ShapeDraw::new(recorder(self), Shape::Arrow { from, to, width }, color)
    }

    /// Runs `draw`, and then puts the state back as it was.
    fn scope<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let saved = recorder(self).map(|recorder| *recorder.pen());
        let result = draw(self);
        if let Some(saved) = saved {
            change(self, |pen| *pen = saved);
        }
        result
    }

    /// From here on, draws in the world that `camera` sees, and only within its viewport.
    fn set_camera(&mut self, camera: &Camera) {
        if recorder(self).is_some_and(|recorder| !recorder.spoils_cache()) {
            change(self, |pen| pen.set_camera(Some(camera)));
        }
    }

    /// From here on, draws on the screen again.
    fn clear_camera(&mut self) {
        if recorder(self).is_some_and(|recorder| !recorder.spoils_cache()) {
            change(self, |pen| pen.set_camera(None));
        }
    }

    /// From here on, draws above all else: after lights and effects, and at the window's full
    /// resolution even over a pixel-perfect canvas. A change ends the camera and the clip.
    fn set_overlay(&mut self, overlay: bool) {
        let Some(renderer) = self.renderer() else { return };
        let unchanged = renderer.recorder.pen().overlay == overlay || renderer.open_targets > 0;
        if !unchanged && !renderer.recorder.spoils_cache() {
            let pen = renderer.recorder.pen_mut();
            (pen.overlay, pen.surface) = (overlay, renderer.screen.surface(overlay));
            pen.clip = pen::EVERYWHERE;
            pen.set_camera(None);
        }
    }

    /// From here on, draws on this layer. Higher is nearer; it starts at 0.
    fn set_layer(&mut self, layer: i32) {
        change(self, |pen| pen.layer = pen.base_layer.saturating_add(layer));
    }

    /// From here on, sorts draws within their layer by this y, or with `None` not at all.
    fn set_sort_y(&mut self, y: impl Into<Option<f32>>) {
        change(self, |pen| {
            pen.depth = y.into().map_or(pen::UNSORTED, |y| pen::depth_of(pen.base_y + y))
        });
    }

    /// From here on, blends in this way.
    fn set_blend(&mut self, blend: Blend) {
        change(self, |pen| pen.blend = blend);
    }

    /// From here on, samples images in this way.
    fn set_filter(&mut self, filter: Filter) {
        change(self, |pen| pen.filter = filter);
    }

    /// From here on, draws through a shader, with these values for its uniforms.
    fn set_shader(&mut self, shader: Handle<Shader>, uniforms: &[(&'static str, Uniform)]) {
        if let Some(renderer) = self.renderer() {
            let mut pen = *renderer.recorder.pen();
            renderer.shade(&mut pen, shader, uniforms);
            *renderer.recorder.pen_mut() = pen;
        }
    }

    /// From here on, draws with no custom shader.
    fn clear_shader(&mut self) {
        change(self, |pen| (pen.shader, pen.uniforms) = (None, (0, 0)));
    }

    /// Multiplies every colour from here on.
    fn tint(&mut self, color: Color) {
        change(self, |pen| pen.tint(premultiply(color)));
    }

    /// Multiplies every opacity from here on.
    fn fade(&mut self, opacity: f32) {
        self.tint(faded(Color::WHITE, opacity));
    }

    /// From here on, draws only within `rect` and any earlier clip. A turned rectangle clips to
    /// the upright one around it.
    fn clip(&mut self, rect: Rect) {
        change(self, |pen| pen.clip(rect));
    }

    /// Moves all that is drawn from here on.
    fn translate(&mut self, offset: Vec2) {
        self.transform(Affine2::from_translation(offset));
    }

    /// Transforms all that is drawn from here on, inside any earlier transform.
    fn transform(&mut self, transform: Affine2) {
        change(self, |pen| pen.transform(transform));
    }

    /// Draws what `draw` draws, moved by `offset`, but runs it only when `key` is new to this
    /// module or `revision` has changed. Otherwise nothing is rebuilt or uploaded.
    ///
    /// The current camera, transform, clip, tint, blend and shader apply, and the layers inside
    /// count from the current one. The batch is also rebuilt when one of its images changes, and,
    /// if it has shapes or text, when the scale does. One that sets a camera, the overlay or a
    /// shader, or uses targets or lights, cannot be kept and runs every time.
    fn cached(
        &mut self,
        key: impl Hash,
        revision: u64,
        offset: Vec2,
        mut draw: impl FnMut(&mut Renderer),
    ) {
        if let Some(renderer) = self.renderer() {
            renderer.draw_cached((renderer.module, hash_of(key)), revision, offset, &mut draw);
        }
    }

    /// Runs `draw`, from a fresh state, into `target`: after filling it with `clear`, or with `None`
    /// over what it holds. All targets are drawn before the screen is.
    fn draw_to(
        &mut self,
        target: Target,
        clear: impl Into<Option<Color>>,
        draw: impl FnOnce(&mut Self),
    ) {
        if let Some(pass) = self.renderer().and_then(|renderer| renderer.open_target(target)) {
            draw(self);
            if let Some(renderer) = self.renderer() {
                renderer.close_target(pass, clear.into());
            }
        }
    }

    /// Lights the current layer and those below it, within the current camera's viewport. Where no
    /// light reaches, the picture is multiplied by `ambient`.
    fn lights(&mut self, ambient: Color, describe: impl FnOnce(&mut Lights)) {
        if let Some(renderer) = self.renderer() {
            renderer.light(ambient, describe);
        }
    }

    /// Passes the screen's current layer and those below it through a shader. Several make a chain.
    fn post_process(&mut self, shader: Handle<Shader>, uniforms: &[(&'static str, Uniform)]) {
        if let Some(renderer) = self.renderer() {
            renderer.add_effect(shader, uniforms);
        }
    }

    /// What can be seen of the screen, in its units; within a target, the target.
    fn screen_rect(&mut self) -> Rect {
        recorder(self).map(|recorder| recorder.pen().surface.screen).unwrap_or_default()
    }

    /// What can be seen, in the current coordinates: what to cull by.
    fn visible_rect(&mut self) -> Rect {
        recorder(self).map(|recorder| recorder.visible_rect()).unwrap_or_default()
    }

    /// Pixels for each current unit.
    fn pixel_scale(&mut self) -> f32 {
        recorder(self).map_or(1.0, Recorder::pixel_scale)
    }

    /// The nearest point, in the current coordinates, that lands on the corner of a pixel.
    fn snap(&mut self, point: Vec2) -> Vec2 {
        recorder(self).map_or(point, |recorder| recorder.snap(point))
    }

    /// An image's size in pixels, once it has loaded.
    fn image_size(&mut self, picture: impl Into<Picture>) -> Option<Vec2> {
        Some(picture.into().find(recorder(self)?)?.size())
    }
}

#[inline(always)]
fn recorder(g: &mut impl Draw) -> Option<&mut Recorder> {
    g.renderer().map(|renderer| &mut renderer.recorder)
}

fn change(g: &mut impl Draw, change: impl FnOnce(&mut Pen)) {
    if let Some(recorder) = recorder(g) {
        change(recorder.pen_mut());
    }
}

impl Draw for Canvas {
    #[inline(always)]
    fn renderer(&mut self) -> Option<&mut Renderer> {
        self.painter()
    }
}

impl Draw for Renderer {
    #[inline(always)]
    fn renderer(&mut self) -> Option<&mut Renderer> {
        Some(self)
    }
}
