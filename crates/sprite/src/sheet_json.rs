//! The JSON that Aseprite and TexturePacker export: hash, array, and Phaser's list of textures.

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use engine_core::codec::odd_space_hint;
use engine_resource::Handle;
use engine_spatial::IRect;
use glam::{IVec2, UVec2, Vec2};
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use crate::{Clip, Frame, Image, PlayOrder, SpriteSheet};

#[derive(Deserialize)]
pub(crate) struct SheetFile {
    frames: Option<FrameList>,
    #[serde(default)]
    textures: Vec<Texture>,
    #[serde(default)]
    animations: serde_json::Map<String, Value>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    image: Option<String>,
    frames: FrameList,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    #[serde(default)]
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: u16,
    to: u16,
    #[serde(default)]
    direction: PlayOrder,
    /// Aseprite writes this number as a string.
    repeat: Option<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    #[serde(default)]
    filename: String,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    #[serde(alias = "anchor")]
    pivot: Option<Point>,
    duration: Option<u32>,
}

#[derive(Deserialize)]
struct Area {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
struct Size {
    w: u16,
    h: u16,
}

/// Frames in the order of the file, whether it holds a list or a map of them.
struct FrameList(Vec<Entry>);

impl<'de> Deserialize<'de> for FrameList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Frames;
        impl<'de> de::Visitor<'de> for Frames {
            type Value = FrameList;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list or a map of frames")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<FrameList, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(FrameList)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<FrameList, A::Error> {
                let mut entries = Vec::new();
                while let Some((filename, entry)) = map.next_entry()? {
                    entries.push(Entry { filename, ..entry });
                }
                Ok(FrameList(entries))
            }
        }
        deserializer.deserialize_any(Frames)
    }
}

impl SheetFile {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let mut file: Self = serde_json::from_str(text).map_err(|error| {
            let hint =
                if error.is_syntax() { odd_space_hint(text, error.line()) } else { String::new() };
            format!("not a sheet from Aseprite or TexturePacker: {error}{hint}")
        })?;
        if let Some(frames) = file.frames.take() {
            file.textures.push(Texture { image: file.meta.image.take(), frames });
        }
        let most = SpriteSheet::MAX_FRAMES;
        match file.textures.iter().map(|texture| texture.frames.0.len()).sum() {
            0 => Err("it has no `frames`; export the sheet as JSON (hash or array)".to_owned()),
            count if count > most => Err(format!("it has {count} frames; {most} is the most")),
            _ => Ok(file),
        }
    }

    /// The path of each image, where the file gives one.
    pub(crate) fn images(&self) -> impl Iterator<Item = Option<&str>> {
        self.textures.iter().map(|texture| texture.image.as_deref())
    }

    /// `images` holds the handle and size of each of [`Self::images`].
    pub(crate) fn sheet(self, images: &[(Handle<Image>, UVec2)]) -> Result<SpriteSheet, String> {
        let mut frames = Vec::new();
        for (texture, &(image, size)) in self.textures.into_iter().zip(images) {
            for entry in texture.frames.0 {
                frames.push(entry.frame(image, size)?);
            }
        }
        let mut clips = Vec::new();
        let by_name: HashMap<&str, usize> =
            frames.iter().enumerate().map(|(index, frame)| (frame.name.as_str(), index)).collect();
        for (name, list) in self.animations {
            let index = |frame: &Value| {
                let index = frame.as_str().and_then(|frame| by_name.get(frame).copied());
                index.ok_or_else(|| format!("the animation `{name}` has an unknown frame, {frame}"))
            };
            let indexes = list.as_array().into_iter().flatten().map(index);
            clips.push(Clip::new(&name, indexes.collect::<Result<Vec<_>, _>>()?));
        }
        let mut sheet = SpriteSheet::new(frames);
        let tags = self.meta.frame_tags.into_iter().map(Tag::clip);
        tags.chain(clips).try_for_each(|clip| sheet.add_clip(clip))?;
        Ok(sheet)
    }
}

impl Entry {
    fn frame(self, image: Handle<Image>, image_size: UVec2) -> Result<Frame, String> {
        // `w` and `h` are those of the upright picture, even when it is stored turned.
        let Area { x, y, w, h } = self.frame;
        let (across, down) = if self.rotated { (h, w) } else { (w, h) };
        let source = IRect::new(x.into(), y.into(), across.into(), down.into());
        if source.max.as_uvec2().cmpgt(image_size).any() {
            return Err(format!(
                "the frame `{}` reaches to ({}, {}), outside the {}x{} image; export both again",
                self.filename, source.max.x, source.max.y, image_size.x, image_size.y
            ));
        }
        let size = self.source_size.unwrap_or(Size { w, h });
        let point = |point: Point| Vec2::new(point.x, point.y);
        let millis = |duration: u32| Duration::from_millis(duration.into());
        Ok(Frame {
            name: self.filename,
            image,
            source,
            rotated: self.rotated,
            offset: self.sprite_source_size.map_or(IVec2::ZERO, |at| point(at).round().as_ivec2()),
            size: UVec2::new(size.w.into(), size.h.into()),
            pivot: self.pivot.map(point),
            duration: self.duration.map_or(Frame::DEFAULT_DURATION, millis),
        })
    }
}

impl Tag {
    fn clip(self) -> Clip {
        let repeat = self.repeat.and_then(|it| it.as_u64().or_else(|| it.as_str()?.parse().ok()));
        Clip::new(self.name, self.from.into()..=self.to.into())
            .with_order(self.direction)
            .with_repeat(repeat.map_or(0, |count| count.try_into().unwrap_or(u16::MAX)))
    }
}
