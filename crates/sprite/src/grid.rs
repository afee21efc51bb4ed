//! Sheets of equal cells, in code and in YAML.

use std::collections::BTreeMap;
use std::time::Duration;

use engine_core::codec::{CodecError, Node};
use engine_resource::Handle;
use engine_spatial::IRect;
use glam::{UVec2, Vec2};
use serde::{Deserialize, de::DeserializeOwned};

use crate::{Clip, Frame, Image, PlayOrder, SpriteError, SpriteSheet};

/// How an image is cut into equal frames, left to right and then top to bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    cell: UVec2,
    margin: u32,
    spacing: u32,
    pivot: Option<Vec2>,
    duration: Duration,
}

impl Grid {
    /// Cells of this size, side by side.
    pub const fn new(width: u32, height: u32) -> Self {
        let cell = UVec2::new(width, height);
        Self { cell, margin: 0, spacing: 0, pivot: None, duration: Frame::DEFAULT_DURATION }
    }

    /// The pixels between the image's top and left edges and the first cell.
    #[must_use]
    pub const fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// The pixels between two cells.
    #[must_use]
    pub const fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// The point that frames are placed by, in fractions of a cell.
    #[must_use]
    pub const fn pivot(self, pivot: Vec2) -> Self {
        Self { pivot: Some(pivot), ..self }
    }

    /// How long an animation shows each frame.
    #[must_use]
    pub const fn frame_duration(self, duration: Duration) -> Self {
        Self { duration, ..self }
    }

    /// Cuts an image of `size` pixels. What is left over at the right and the bottom is ignored.
    pub fn sheet(self, image: Handle<Image>, size: UVec2) -> Result<SpriteSheet, SpriteError> {
        self.cut(image, size).map_err(|problem| SpriteError::invalid("sprite grid", problem))
    }

    fn cut(self, image: Handle<Image>, size: UVec2) -> Result<SpriteSheet, String> {
        let Self { cell, margin, spacing, pivot, duration } = self;
        let room = size.saturating_sub(UVec2::splat(margin));
        if cell.min_element() == 0 || cell.cmpgt(room).any() {
            return Err(format!(
                "no cell of {}x{} fits the {}x{} image with a margin of {margin}",
                cell.x, cell.y, size.x, size.y
            ));
        }
        let step = cell.saturating_add(UVec2::splat(spacing));
        let cells = (room - cell) / step + 1;
        let count = cells.as_u64vec2().element_product();
        if count > SpriteSheet::MAX_FRAMES as u64 {
            let most = SpriteSheet::MAX_FRAMES;
            return Err(format!("the grid has {count} cells, and a sheet holds {most} at most"));
        }
        let frames = (0..count as u32).map(|index| {
            let corner = UVec2::new(index % cells.x, index / cells.x) * step + margin;
            let source = IRect::from_min_size(corner.as_ivec2(), cell.as_ivec2());
            Frame { pivot, duration, ..Frame::new(image, source) }
        });
        Ok(SpriteSheet::new(frames.collect()))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GridFile {
    #[serde(rename = "version")]
    _version: Option<Node>,
    pub(crate) image: String,
    cell: Node,
    #[serde(default)]
    margin: u32,
    #[serde(default)]
    spacing: u32,
    pivot: Option<[f32; 2]>,
    fps: Option<Node>,
    #[serde(default)]
    animations: BTreeMap<String, Node>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClipEntry {
    frames: Option<Vec<usize>>,
    from: Option<u16>,
    to: Option<u16>,
    fps: Option<Node>,
    #[serde(default)]
    order: PlayOrder,
    #[serde(default)]
    repeat: u16,
}

impl GridFile {
    pub(crate) fn read(root: &Node) -> Result<Self, CodecError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<Node>,
        }
        // First, since a later version may have keys that this one lacks.
        if let Ok(Versioned { version: Some(node) }) = root.read()
            && let version @ 2.. = read::<u32>(&node, "version")?
        {
            let problem =
                format!("this is a version {version} sheet; update the engine to read it");
            return Err(node.error(problem));
        }
        root.read_strict()
    }

    pub(crate) fn sheet(
        self,
        image: Handle<Image>,
        size: UVec2,
    ) -> Result<SpriteSheet, CodecError> {
        let grid = Grid {
            cell: read::<[u32; 2]>(&self.cell, "cell")?.into(),
            margin: self.margin,
            spacing: self.spacing,
            pivot: self.pivot.map(Vec2::from),
            duration: self.fps.as_ref().map_or(Ok(Frame::DEFAULT_DURATION), period)?,
        };
        let mut sheet = grid.cut(image, size).map_err(|problem| self.cell.error(problem))?;
        for (name, node) in self.animations {
            let entry: ClipEntry = read(&node, &name).map_err(|it| it.inside("animations"))?;
            let frames = match (entry.frames, entry.from, entry.to) {
                (Some(frames), None, None) => frames,
                (None, Some(from), Some(to)) if from <= to => (from.into()..=to.into()).collect(),
                _ => {
                    return Err(node.error(format!(
                        "the animation `{name}` needs either `frames: [..]`, or `from` and a `to` \
                         that is not smaller"
                    )));
                }
            };
            let clip = Clip::new(name, frames).with_order(entry.order).with_repeat(entry.repeat);
            let clip = match &entry.fps {
                Some(fps) => clip.with_frame_duration(period(fps)?),
                None => clip,
            };
            sheet.add_clip(clip).map_err(|problem| node.error(problem))?;
        }
        Ok(sheet)
    }
}

fn read<T: DeserializeOwned>(node: &Node, key: &str) -> Result<T, CodecError> {
    node.read_strict().map_err(|error| error.inside(key))
}

fn period(node: &Node) -> Result<Duration, CodecError> {
    let fps: f64 = read(node, "fps")?;
    Duration::try_from_secs_f64(1.0 / fps)
        .map_err(|_| node.error(format!("`fps` is {fps}; make it above 0")))
}
