//! Images on the screen: one at a time, or many at once.

use engine_core::Color;
use engine_resource::Handle;
use engine_spatial::IRect;
use engine_sprite::{Frame, Image};
use glam::{IVec2, Vec2, Vec2Swizzles};

use crate::atlas::Region;
use crate::backend::{Primitive, Quad};
use crate::placement::Placement;
use crate::recorder::Recorder;

/// What a draw shows: an image or a [`Target`](crate::Target), or a rectangle of one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Picture {
    pub(crate) key: u64,
    source: Option<IRect>,
}

impl Picture {
    #[inline]
    pub(crate) const fn new(key: u64) -> Self {
        Self { key, source: None }
    }

    /// This rectangle of the whole image's pixels.
    #[inline]
    #[must_use]
    pub fn part(self, source: IRect) -> Self {
        Self { source: Some(source), ..self }
    }

    #[inline(always)]
    pub(crate) fn find(self, recorder: &mut Recorder) -> Option<Region> {
        let whole = recorder.atlas.find(self.key)?;
        match self.source {
            Some(source) => whole.part(source),
            None => Some(whole),
        }
    }
}

impl From<Handle<Image>> for Picture {
    #[inline]
    fn from(image: Handle<Image>) -> Self {
        Self::new(image.id())
    }
}

impl From<(Handle<Image>, IRect)> for Picture {
    #[inline]
    fn from((image, source): (Handle<Image>, IRect)) -> Self {
        Self::from(image).part(source)
    }
}

/// The frame's rectangle as it is stored: neither turned back nor moved to where it was trimmed from.
impl From<&Frame> for Picture {
    #[inline]
    fn from(frame: &Frame) -> Self {
        Self::from(frame.image).part(frame.source)
    }
}

/// A sprite that is drawn at the end of the statement: see [`Draw::sprite`](crate::Draw::sprite)
/// and [`DrawFrame::frame`](crate::DrawFrame::frame).
pub struct SpriteDraw<'a> {
    recorder: Option<&'a mut Recorder>,
    picture: Picture,
    /// With one, the options are about this frame as it was before it was packed.
    frame: Option<&'a Frame>,
    position: Vec2,
    pivot: Vec2,
    origin: Option<Vec2>,
    size: Option<Vec2>,
    scale: Vec2,
    rotation: f32,
    flip_x: bool,
    flip_y: bool,
    flip_diagonal: bool,
    tint: Color,
    opacity: Option<f32>,
    pub(crate) placement: Placement,
}

engine_core::opaque_debug!(SpriteDraw<'_>);

impl<'a> SpriteDraw<'a> {
    #[inline(always)]
    pub(crate) fn new(
        recorder: Option<&'a mut Recorder>,
        picture: Picture,
        position: Vec2,
    ) -> Self {
        Self {
            recorder,
            picture,
            frame: None,
            position,
            pivot: Vec2::splat(0.5),
            origin: None,
            size: None,
            scale: Vec2::ONE,
            rotation: 0.0,
            flip_x: false,
            flip_y: false,
            flip_diagonal: false,
            tint: Color::WHITE,
            opacity: None,
            placement: Placement::default(),
        }
    }

    #[inline]
    pub(crate) fn of_frame(recorder: &'a mut Recorder, frame: &'a Frame, position: Vec2) -> Self {
        let mut sprite = Self::new(Some(recorder), frame.image.into(), position);
        sprite.frame = Some(frame);
        sprite.pivot = frame.pivot.unwrap_or(sprite.pivot);
        sprite
    }

    /// Restates the options for the frame's stored pixels, which may be trimmed and turned.
    #[inline]
    fn unpack(&mut self, frame: &Frame) -> Option<()> {
        let stored = frame.source.size();
        let is_whole = frame.offset == IVec2::ZERO && stored == frame.size.as_ivec2();
        if is_whole && !frame.rotated && self.picture.source.is_none() {
            self.picture.source = Some(frame.source);
            return (stored.min_element() > 0).then_some(());
        }
        let upright = if frame.rotated { stored.yx() } else { stored };
        let mut wanted = IRect::from_min_size(IVec2::ZERO, frame.size.as_ivec2());
        let mut shown = IRect::from_min_size(frame.offset, upright);
        if let Some(part) = self.picture.source {
            wanted = wanted.intersection(part)?;
            shown = shown.intersection(wanted)?;
        }
        let IRect { min, max } = shown.translate(-frame.offset);
        let (min, max) = match frame.rotated {
            true => (IVec2::new(upright.y - max.y, min.x), IVec2::new(upright.y - min.y, max.x)),
            false => (min, max),
        };
        self.picture.source = Some(IRect::from_min_max(min, max).translate(frame.source.min));

        let turn = |size: IVec2| if self.flip_diagonal { size.yx() } else { size }.as_vec2();
        let whole = turn(wanted.size());
        let (min, max) = (turn(shown.min - wanted.min), turn(shown.max - wanted.min));
        let corner = Vec2::select([self.flip_x, self.flip_y].into(), whole - max, min);
        self.origin = Some(self.origin.unwrap_or(self.pivot * whole) - corner);
        self.scale *= self.size.take().map_or(Vec2::ONE, |size| size / whole);
        if frame.rotated {
            // Undoing a quarter turn clockwise is a swap of the axes and then a flip.
            self.flip_x ^= self.flip_diagonal;
            self.flip_y ^= !self.flip_diagonal;
            self.flip_diagonal ^= true;
        }
        Some(())
    }

    image_options!();
    placement_options!();

    /// The point that sits at the position, and that it turns and scales about, in fractions of its
    /// size. Unless this says otherwise, it is a frame's own or the centre, (0.5, 0.5).
    #[inline]
    pub fn pivot(mut self, pivot: Vec2) -> Self {
        (self.pivot, self.origin) = (pivot, None);
        self
    }

    /// The pivot in pixels of the source, from its top left.
    #[inline]
    pub fn origin(mut self, origin: Vec2) -> Self {
        self.origin = Some(origin);
        self
    }

    /// Puts its top left corner at the position.
    #[inline]
    pub fn top_left(self) -> Self {
        self.pivot(Vec2::ZERO)
    }

    /// Turns it clockwise, in radians.
    #[inline]
    pub fn rotation(mut self, rotation: f32) -> Self {
        self.rotation = rotation;
        self
    }

    /// Enlarges it.
    #[inline]
    pub fn scale(self, scale: f32) -> Self {
        self.scale_xy(Vec2::splat(scale))
    }

    /// Stretches it. A negative factor mirrors it about the pivot.
    #[inline]
    pub fn scale_xy(mut self, scale: Vec2) -> Self {
        self.scale = scale;
        self
    }

    /// Its size before scaling, in place of the source's.
    #[inline]
    pub fn size(mut self, size: Vec2) -> Self {
        self.size = Some(size);
        self
    }

    /// Mirrors the picture from left to right, within the same rectangle.
    #[inline]
    pub fn flip_x(mut self, flip: bool) -> Self {
        self.flip_x = flip;
        self
    }

    /// Mirrors the picture from top to bottom, within the same rectangle.
    #[inline]
    pub fn flip_y(mut self, flip: bool) -> Self {
        self.flip_y = flip;
        self
    }

    /// Swaps the source's rows and columns before all else, as Tiled's diagonal flag does.
    #[inline]
    pub fn flip_diagonal(mut self, flip: bool) -> Self {
        self.flip_diagonal = flip;
        self
    }
}

impl Drop for SpriteDraw<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.frame.is_some_and(|frame| self.unpack(frame).is_none()) {
            return;
        }
        let color = self.color();
        let Some(recorder) = &mut self.recorder else { return };
        let Some(region) = self.picture.find(recorder) else { return };
        let mut source_size = region.size();
        if self.flip_diagonal {
            source_size = Vec2::new(source_size.y, source_size.x);
        }
        let size = self.size.unwrap_or(source_size) * self.scale;
        let pivot = self.origin.map_or(self.pivot, |origin| origin / source_size);
        let [mut origin, mut x_axis, mut y_axis] = axes(self.position, size, pivot, self.rotation);
        if self.flip_x {
            (origin, x_axis) = (origin + x_axis, -x_axis);
        }
        if self.flip_y {
            (origin, y_axis) = (origin + y_axis, -y_axis);
        }
        if self.flip_diagonal {
            (x_axis, y_axis) = (y_axis, x_axis);
        }
        let quad = Quad { origin, x_axis, y_axis, source: region.source, color: [0; 4] };
        recorder.sprite(region.texture, self.placement, quad, color);
    }
}

/// The top left corner of a turned rectangle, and the two sides from there.
#[inline(always)]
fn axes(position: Vec2, size: Vec2, pivot: Vec2, rotation: f32) -> [Vec2; 3] {
    if rotation == 0.0 {
        return [position - size * pivot, Vec2::new(size.x, 0.0), Vec2::new(0.0, size.y)];
    }
    let (sin, cos) = rotation.sin_cos();
    let (x_axis, y_axis) = (Vec2::new(cos, sin) * size.x, Vec2::new(-sin, cos) * size.y);
    [position - x_axis * pivot.x - y_axis * pivot.y, x_axis, y_axis]
}

/// One of many sprites of the same image: see [`Draw::sprites`](crate::Draw::sprites).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Its centre.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// What the image is multiplied by.
    pub color: Color,
}

/// Sprites that are drawn at the end of the statement: see [`Draw::sprites`](crate::Draw::sprites).
pub struct SpritesDraw<'a, I: Iterator<Item = Particle>> {
    recorder: Option<&'a mut Recorder>,
    picture: Picture,
    particles: Option<I>,
    placement: Placement,
}

engine_core::opaque_debug!([I: Iterator<Item = Particle>] SpritesDraw<'_, I>);

impl<'a, I: Iterator<Item = Particle>> SpritesDraw<'a, I> {
    pub(crate) fn new(recorder: Option<&'a mut Recorder>, picture: Picture, particles: I) -> Self {
        Self { recorder, picture, particles: Some(particles), placement: Placement::default() }
    }

    placement_options!();

    /// Samples them in this way, whatever the current one is.
    pub fn filter(mut self, filter: crate::Filter) -> Self {
        self.placement.filter = Some(filter);
        self
    }
}

impl<I: Iterator<Item = Particle>> Drop for SpritesDraw<'_, I> {
    #[inline]
    fn drop(&mut self) {
        let (Some(recorder), Some(particles)) = (&mut self.recorder, self.particles.take()) else {
            return;
        };
        let Some(Region { texture, source }) = self.picture.find(recorder) else { return };
        let ink = recorder.begin(Primitive::Quads, Some(texture), self.placement);
        recorder.quads(particles.map(|Particle { position, size, rotation, color }| {
            let [origin, x_axis, y_axis] = axes(position, size, Vec2::splat(0.5), rotation);
            Quad { origin, x_axis, y_axis, source, color: ink.of(color) }
        }));
    }
}
