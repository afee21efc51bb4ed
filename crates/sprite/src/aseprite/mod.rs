//! Aseprite's own files: read, flattened frame by frame, and packed into one image.

mod blend;
mod document;
mod flatten;
mod reader;

use std::collections::HashMap;
use std::time::Duration;

use engine_resource::Handle;
use engine_spatial::IRect;
use glam::{IVec2, UVec2};

use self::document::Document;
use crate::asset::without_file;
use crate::{Clip, Frame, Image, SpriteSheet};

/// The most pixels that all frames may add up to before trimming, and that cels may unpack to.
const PIXEL_BUDGET: u64 = 1 << 28;
/// The most pixels that are blended, over all layers of all frames.
const WORK_BUDGET: u64 = 1 << 30;

/// A sheet that waits for its image to get a handle.
pub(crate) struct Packed {
    image: Image,
    frames: Vec<Frame>,
    clips: Vec<Clip>,
}

impl Packed {
    pub(crate) fn sheet(
        mut self,
        store: impl FnOnce(Image) -> Handle<Image>,
    ) -> Result<SpriteSheet, String> {
        let image = store(self.image);
        self.frames.iter_mut().for_each(|frame| frame.image = image);
        let mut sheet = SpriteSheet::new(self.frames);
        self.clips.into_iter().try_for_each(|clip| sheet.add_clip(clip))?;
        Ok(sheet)
    }
}

pub(crate) fn read(bytes: &[u8]) -> Result<Packed, String> {
    let document = Document::parse(bytes)?;
    if flatten::work(&document) > WORK_BUDGET {
        return Err(format!(
            "the layers of all frames cover more than {WORK_BUDGET} pixels; merge layers, or split \
             the file"
        ));
    }
    let mut pictures: Vec<Image> = Vec::new();
    let mut known = HashMap::new();
    let mut uses = Vec::new();
    for frame in &document.frames {
        let whole = flatten::flatten(&document, frame);
        let used = used_area(&whole);
        let picture = whole.crop(used);
        let index =
            *known.entry((picture.size(), picture.pixels().to_vec())).or_insert_with(|| {
                pictures.push(picture);
                pictures.len() - 1
            });
        uses.push((index, used.min, Duration::from_millis(frame.millis.into())));
    }
    let (places, size) = shelve(&pictures);
    Image::check_size(size.x, size.y, "").map_err(|error| without_file(&error))?;
    let mut image = Image::new(size.x, size.y);
    for (picture, place) in pictures.iter().zip(&places) {
        image.paste(picture, place.min);
    }
    let frames = uses.into_iter().map(|(index, offset, duration)| Frame {
        offset,
        duration,
        size: document.size,
        ..Frame::new(Handle::NONE, places[index])
    });
    Ok(Packed { image, frames: frames.collect(), clips: document.clips })
}

/// What is not transparent, and one pixel around it for a smooth filter to fade into.
fn used_area(image: &Image) -> IRect {
    let (mut min, mut max) = (IVec2::MAX, IVec2::MIN);
    let width = image.width() as usize;
    for (index, pixel) in image.pixels().as_chunks::<4>().0.iter().enumerate() {
        if pixel[3] > 0 {
            let at = IVec2::new((index % width) as i32, (index / width) as i32);
            (min, max) = (min.min(at), max.max(at));
        }
    }
    if min.x > max.x {
        return IRect::new(0, 0, 1, 1);
    }
    IRect::from_min_max((min - 1).max(IVec2::ZERO), (max + 2).min(image.size().as_ivec2()))
}

/// Lays pictures out in rows, a pixel apart, in a roughly square image.
fn shelve(pictures: &[Image]) -> (Vec<IRect>, UVec2) {
    let area: u64 = pictures.iter().map(|it| (it.size() + 1).as_u64vec2().element_product()).sum();
    let (mut at, mut size) = (UVec2::ZERO, UVec2::ZERO);
    let places = pictures.iter().map(|picture| {
        if u64::from(at.x) >= area.isqrt() {
            at = UVec2::new(0, size.y + 1);
        }
        let place = IRect::from_min_size(at.as_ivec2(), picture.size().as_ivec2());
        size = size.max(at + picture.size());
        at.x += picture.width() + 1;
        place
    });
    (places.collect(), size)
}
