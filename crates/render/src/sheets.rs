//! Frames of sprite sheets on the screen.

use engine_core::Color;
use engine_resource::{AssetTracker, Assets, Change, Handle};
use engine_spatial::Rect;
use engine_sprite::{Frame, FrameKey, SpriteSheet};
use foldhash::HashMap;
use glam::Vec2;

use crate::recorder::{Placement, Recorder};
use crate::sprite::SpriteDraw;
use crate::{Draw, Filter, Picture, Renderer};

/// The sheets that can be drawn by handle, since a canvas cannot reach the assets.
#[derive(Default)]
pub(crate) struct Sheets {
    /// Each sheet, and whether a frame that it lacks has been reported.
    known: HashMap<Handle<SpriteSheet>, (SpriteSheet, bool)>,
    tracker: AssetTracker<SpriteSheet>,
}

impl Sheets {
    pub(crate) fn sync(&mut self, assets: &Assets) {
        self.tracker.poll(assets, |change| match change {
            Change::Added(handle, _) | Change::Changed(handle, _) => {
                self.known.extend(assets.get(handle).map(|sheet| (handle, (sheet.clone(), false))));
            }
            Change::Freed(handle, _) => drop(self.known.remove(&handle)),
        });
    }

    fn frame(&mut self, handle: Handle<SpriteSheet>, key: impl FrameKey) -> Option<&Frame> {
        let (sheet, reported) = self.known.get_mut(&handle)?;
        let frame = key.pick(sheet);
        if frame.is_none() && !std::mem::replace(reported, true) {
            let clips: Vec<&str> = sheet.clips().iter().map(|clip| clip.name()).collect();
            let count = sheet.frames().len();
            tracing::warn!("{key:?} is not in its sheet, which has {count} frames and {clips:?}");
        }
        frame
    }
}

impl Renderer {
    /// Makes `handle` stand for `sheet`. In a game, loading or inserting the asset does this.
    pub fn set_sheet(&mut self, handle: Handle<SpriteSheet>, sheet: SpriteSheet) {
        self.sheets.known.insert(handle, (sheet, false));
    }
}

/// Sprite sheets, on anything that can be drawn on.
pub trait DrawFrame: Draw {
    /// A frame of a sheet, chosen by index, by name or by an `Animation`.
    ///
    /// Its pivot lands on `position`: the one that the file gives, or else the centre. A trimmed or
    /// rotated frame looks as it did before it was packed. One that the sheet lacks is logged once.
    fn frame(
        &mut self,
        sheet: Handle<SpriteSheet>,
        key: impl FrameKey,
        position: Vec2,
    ) -> FrameDraw<'_> {
        let found = self.renderer().and_then(|Renderer { sheets, recorder, .. }| {
            Some((recorder, sheets.frame(sheet, key)?))
        });
        FrameDraw {
            pivot: found.as_ref().and_then(|found| found.1.pivot).unwrap_or(Vec2::splat(0.5)),
            found,
            position,
            size: None,
            scale: Vec2::ONE,
            rotation: 0.0,
            flip: [false; 2],
            tint: Color::WHITE,
            opacity: 1.0,
            placement: Placement::default(),
        }
    }
}

impl<T: Draw> DrawFrame for T {}

/// A frame that is drawn at the end of the statement: see [`DrawFrame::frame`].
pub struct FrameDraw<'a> {
    found: Option<(&'a mut Recorder, &'a Frame)>,
    position: Vec2,
    pivot: Vec2,
    size: Option<Vec2>,
    scale: Vec2,
    rotation: f32,
    flip: [bool; 2],
    tint: Color,
    opacity: f32,
    placement: Placement,
}

impl FrameDraw<'_> {
    placement_options!();

    /// The point that sits at the position, in fractions of the untrimmed frame.
    pub fn pivot(mut self, pivot: Vec2) -> Self {
        self.pivot = pivot;
        self
    }

    /// Puts the untrimmed frame's top left corner at the position.
    pub fn top_left(self) -> Self {
        self.pivot(Vec2::ZERO)
    }

    /// Turns it clockwise about the pivot, in radians.
    pub fn rotation(mut self, rotation: f32) -> Self {
        self.rotation = rotation;
        self
    }

    /// Enlarges it.
    pub fn scale(self, scale: f32) -> Self {
        self.scale_xy(Vec2::splat(scale))
    }

    /// Stretches it. A negative factor mirrors it about the pivot.
    pub fn scale_xy(mut self, scale: Vec2) -> Self {
        self.scale = scale;
        self
    }

    /// The size of the untrimmed frame before scaling, in place of its own.
    pub fn size(mut self, size: Vec2) -> Self {
        self.size = Some(size);
        self
    }

    /// Mirrors it from left to right, within the untrimmed frame.
    pub fn flip_x(mut self, flip: bool) -> Self {
        self.flip[0] = flip;
        self
    }

    /// Mirrors it from top to bottom, within the untrimmed frame.
    pub fn flip_y(mut self, flip: bool) -> Self {
        self.flip[1] = flip;
        self
    }

    /// Multiplies the image's colours.
    pub fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// From 0, invisible, to 1.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.opacity = opacity;
        self
    }

    /// Samples it in this way, whatever the current one is.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.placement.filter = Some(filter);
        self
    }
}

impl Drop for FrameDraw<'_> {
    fn drop(&mut self) {
        let Some((recorder, frame)) = self.found.take() else { return };
        let (whole, Rect { min, max }) = (frame.size.as_vec2(), frame.trimmed());
        let corner = Vec2::select(self.flip.into(), whole - max, min);
        let stretch = self.size.map_or(Vec2::ONE, |size| size / whole);
        // Undoing a quarter turn clockwise is a swap of the axes and then a flip.
        let mut sprite = SpriteDraw::new(Some(recorder), Picture::from(frame), self.position)
            .flip_diagonal(frame.rotated)
            .flip_x(self.flip[0])
            .flip_y(self.flip[1] != frame.rotated)
            .origin(self.pivot * whole - corner)
            .scale_xy(self.scale * stretch)
            .rotation(self.rotation)
            .tint(self.tint)
            .opacity(self.opacity);
        sprite.placement = self.placement;
    }
}
