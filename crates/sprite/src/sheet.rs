use std::time::Duration;

use engine_resource::Handle;
use engine_spatial::{IRect, Rect};
use glam::{IVec2, UVec2, Vec2};

use crate::clip::ClipName;
use crate::{Clip, Image, SpriteError};

/// The most frames in all clips of a sheet. A line in a file can ask for 65,535 of them.
pub(crate) const MAX_CLIP_FRAMES: usize = 1 << 20;

/// One picture of a [`SpriteSheet`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The name that the packing tool gave it; empty in grids and Aseprite files.
    pub name: String,
    /// The image that holds it.
    pub image: Handle<Image>,
    /// Its pixels in that image, as they lie there: a rotated frame has its sides swapped.
    pub source: IRect,
    /// Whether it is stored a quarter turn clockwise.
    pub rotated: bool,
    /// Where the stored pixels start in the whole frame, whose empty border may be trimmed off.
    pub offset: IVec2,
    /// The size of the whole frame, upright and untrimmed.
    pub size: UVec2,
    /// The point that it is placed and turned by, in fractions of `size`, if the file gives one.
    pub pivot: Option<Vec2>,
    /// How long an animation shows it.
    pub duration: Duration,
}

impl Frame {
    /// The duration of a frame whose file gives none.
    pub const DEFAULT_DURATION: Duration = Duration::from_millis(100);

    /// An upright, untrimmed frame.
    pub fn new(image: Handle<Image>, source: IRect) -> Self {
        Self {
            name: String::new(),
            image,
            source,
            rotated: false,
            offset: IVec2::ZERO,
            size: source.size().max(IVec2::ZERO).as_uvec2(),
            pivot: None,
            duration: Self::DEFAULT_DURATION,
        }
    }

    /// The part of the whole frame that the stored pixels cover, once upright.
    pub fn trimmed(&self) -> Rect {
        let stored = self.source.size().as_vec2();
        let size = if self.rotated { Vec2::new(stored.y, stored.x) } else { stored };
        Rect::from_min_size(self.offset.as_vec2(), size)
    }

    /// The frame as an image of its own, upright and untrimmed. `image` is the one that holds it.
    pub fn extract(&self, image: &Image) -> Image {
        let mut stored = image.crop(self.source);
        if self.rotated {
            let last = stored.width().saturating_sub(1);
            stored = Image::from_fn(stored.height(), stored.width(), |x, y| {
                stored.pixel(last - y, x).unwrap_or_default()
            });
        }
        let mut whole = Image::new(self.size.x, self.size.y);
        whole.paste(&stored, self.offset);
        whole
    }
}

/// Frames in one or more images, and the named [`Clip`]s that play them.
///
/// As an asset it is read from an Aseprite file (`.aseprite`, `.ase`), from the JSON that Aseprite
/// and TexturePacker export, or from a grid's description in YAML.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteSheet {
    frames: Vec<Frame>,
    clips: Vec<Clip>,
    /// Clips that no file declares: all frames, then each run of numbered names.
    implied: Vec<Clip>,
    clip_frames: usize,
}

impl SpriteSheet {
    /// The most frames that a sheet may have.
    pub const MAX_FRAMES: usize = 65_535;

    /// A sheet of these frames, with no clips of its own.
    pub fn new(frames: Vec<Frame>) -> Self {
        let mut implied = vec![Clip::new("", 0..frames.len())];
        implied.extend(numbered_runs(&frames));
        implied.iter_mut().for_each(|clip| clip.schedule(&frames));
        Self { frames, clips: Vec::new(), implied, clip_frames: 0 }
    }

    /// The sheet with one more clip. A clip that names a frame which is not there is an error.
    pub fn with_clip(mut self, clip: Clip) -> Result<Self, SpriteError> {
        self.add_clip(clip).map_err(|problem| SpriteError::invalid("sprite sheet", problem))?;
        Ok(self)
    }

    pub(crate) fn add_clip(&mut self, mut clip: Clip) -> Result<(), String> {
        let (name, count) = (clip.name(), self.frames.len());
        if clip.frames().is_empty() {
            return Err(format!("the animation `{name}` has no frames"));
        }
        if let Some(index) = clip.frames().iter().find(|index| **index >= count) {
            return Err(format!(
                "the animation `{name}` uses frame {index}, but there are {count}, counted from 0"
            ));
        }
        self.clip_frames += clip.frames().len();
        if self.clip_frames > MAX_CLIP_FRAMES {
            return Err(format!("the animations add up to more than {MAX_CLIP_FRAMES} frames"));
        }
        clip.schedule(&self.frames);
        self.clips.push(clip);
        Ok(())
    }

    /// The image of the first frame. Most sheets have no other.
    pub fn image(&self) -> Handle<Image> {
        self.frames.first().map_or(Handle::NONE, |frame| frame.image)
    }

    /// Every frame, in the order of the file.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The frame at `index`, counted from 0.
    pub fn frame(&self, index: usize) -> Option<&Frame> {
        self.frames.get(index)
    }

    /// The index of the frame called `name`, with or without its `.png`.
    pub fn find(&self, name: &str) -> Option<usize> {
        let names = || self.frames.iter().map(|frame| frame.name.as_str());
        names().position(|it| it == name).or_else(|| names().position(|it| stem(it) == name))
    }

    /// The clips that the file declares: tags in Aseprite, animations in TexturePacker.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The clip called `name`. Besides the declared ones, `"walk"` plays frames named `walk_1.png`,
    /// `walk_2.png` and so on, and `""` plays every frame.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clip_by_key(&ClipName::new(name))
    }

    pub(crate) fn clip_by_key(&self, key: &ClipName) -> Option<&Clip> {
        self.clips.iter().chain(&self.implied).find(|clip| clip.key() == key)
    }
}

/// Chooses a frame of a sheet: an index, a frame's name, or an [`Animation`](crate::Animation).
pub trait FrameKey: std::fmt::Debug {
    /// The frame, if the sheet has it.
    fn pick<'a>(&self, sheet: &'a SpriteSheet) -> Option<&'a Frame>;
}

impl FrameKey for usize {
    fn pick<'a>(&self, sheet: &'a SpriteSheet) -> Option<&'a Frame> {
        sheet.frame(*self)
    }
}

impl FrameKey for str {
    fn pick<'a>(&self, sheet: &'a SpriteSheet) -> Option<&'a Frame> {
        sheet.frame(sheet.find(self)?)
    }
}

impl<K: FrameKey + ?Sized> FrameKey for &K {
    fn pick<'a>(&self, sheet: &'a SpriteSheet) -> Option<&'a Frame> {
        (**self).pick(sheet)
    }
}

fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension)) if extension.bytes().all(|byte| byte.is_ascii_alphabetic()) => stem,
        _ => name,
    }
}

fn numbered_runs(frames: &[Frame]) -> Vec<Clip> {
    let mut numbered: Vec<(&str, u64, usize)> = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        let stem = stem(&frame.name);
        let prefix = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = stem[prefix.len()..].parse() {
            numbered.push((prefix.trim_end_matches(['_', '-', ' ', '/', '.']), number, index));
        }
    }
    numbered.sort_unstable();
    let runs = numbered.chunk_by(|a, b| a.0 == b.0);
    runs.map(|run| Clip::new(run[0].0, run.iter().map(|entry| entry.2))).collect()
}
