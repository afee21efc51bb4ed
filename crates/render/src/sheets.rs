//! Frames of sprite sheets on the screen.

use engine_resource::{AssetTracker, Assets, Change, Handle};
use engine_sprite::{Frame, FrameKey, SpriteSheet};
use foldhash::HashMap;
use glam::Vec2;

use crate::sprite::SpriteDraw;
use crate::{Draw, Picture, Renderer};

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
    /// rotated frame looks as it did before it was packed, and every option counts in that frame's
    /// pixels. One that the sheet lacks is logged once.
    fn frame(
        &mut self,
        sheet: Handle<SpriteSheet>,
        key: impl FrameKey,
        position: Vec2,
    ) -> SpriteDraw<'_> {
        let found = self.renderer().and_then(|Renderer { sheets, recorder, .. }| {
            Some((recorder, sheets.frame(sheet, key)?))
        });
        match found {
            Some((recorder, frame)) => SpriteDraw::of_frame(recorder, frame, position),
            None => SpriteDraw::new(None, Picture::default(), position),
        }
    }
}

impl<T: Draw> DrawFrame for T {}
