//! The data of tile layers, in every encoding and compression.

use std::borrow::Cow;
use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use engine_spatial::IRect;
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::ivec2;

use super::Tiled;
use crate::TileLayer;
use crate::error::{MAX_COORDINATE, Result};
use crate::read::{At, Value};
use crate::tile_layer::{CHUNK, check_reachable};

#[derive(Clone, Copy, PartialEq)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

impl Tiled<'_, '_> {
    pub(super) fn cells(&mut self, layer: &At) -> Result<TileLayer> {
        let is_base64 =
            layer.choice("encoding", &[("", false), ("csv", false), ("base64", true)])?;
        let compressions = [
            ("", Compression::None),
            ("zlib", Compression::Zlib),
            ("gzip", Compression::Gzip),
            ("zstd", Compression::Zstd),
        ];
        let compression = layer.choice("compression", &compressions)?;
        let mut tiles = TileLayer::new(self.map.layout, self.map.cells);
        let chunked = layer.has("chunks");
        let name = layer.string("name")?;
        for part in if chunked { layer.list("chunks")? } else { vec![layer.clone()] } {
            let fail = |problem: String| part.error(format!("layer `{name}`: {problem}"));
            let is_blank = match part.raw("data") {
                Some(Value::Text(text)) => text.trim().is_empty(),
                data => data.is_none(),
            };
            if is_blank && self.map.infinite {
                continue;
            }
            let area = self.area(&part)?;
            let count = area.area() as usize;
            let ids = match part.raw("data") {
                Some(Value::Ids(ids)) => Cow::Borrowed(&ids[..]),
                Some(Value::List(items)) => signed(items).map_err(fail)?.into(),
                Some(Value::Text(text)) if is_base64 => {
                    binary(text, compression, count).map_err(fail)?.into()
                }
                Some(Value::Text(text)) => csv(text).map_err(fail)?.into(),
                _ => return Err(part.wrong("data", "the layer's tiles")),
            };
            if ids.len() != count {
                let (found, width, height) = (ids.len(), area.width(), area.height());
                let found = if found > count { "more".to_owned() } else { found.to_string() };
                return Err(fail(format!(
                    "{width}x{height} cells need {count} tiles, but it has {found}; save it again"
                )));
            }
            tiles.write(area, &ids, &self.reader.catalog).map_err(|(cell, error)| {
                fail(format!("cell {cell}: {error}; erase it, or put its tileset back"))
            })?;
        }
        Ok(tiles)
    }

    fn area(&mut self, part: &At) -> Result<IRect> {
        let start = |key| part.int(key, -MAX_COORDINATE..=MAX_COORDINATE, Some(0));
        let side = |key, default| part.int(key, 0..=MAX_COORDINATE, Some(default));
        let size = self.map.cells.size();
        let size = ivec2(side("width", size.x)?, side("height", size.y)?);
        let area = IRect::from_min_size(ivec2(start("x")?, start("y")?), size);
        check_reachable(area.max - 1).map_err(|error| part.error(error))?;
        // Memory is spent by whole chunks.
        let [width, height] = ((size + CHUNK - 1) / CHUNK * CHUNK).as_u64vec2().to_array();
        self.reader.spend(part, width * height)?;
        Ok(area)
    }
}

/// Some tools write a flipped tile as a negative number.
fn id(number: i64) -> Option<u32> {
    u32::try_from(number).ok().or_else(|| i32::try_from(number).ok().map(i32::cast_unsigned))
}

fn signed(items: &[Value]) -> std::result::Result<Vec<u32>, String> {
    let ids = items.iter().enumerate().map(|(index, item)| {
        let found = match item {
            Value::Number(number) if number.fract() == 0.0 => id(*number as i64),
            _ => None,
        };
        found.ok_or_else(|| format!("entry {index} of its data is not a tile id"))
    });
    ids.collect()
}

fn csv(text: &str) -> std::result::Result<Vec<u32>, String> {
    let words = text.split(|it: char| it == ',' || it.is_ascii_whitespace());
    let ids = words.filter(|word| !word.is_empty()).enumerate().map(|(index, word)| {
        word.parse().ok().and_then(id).ok_or_else(|| {
            let word: String = word.chars().take(20).collect();
            format!("entry {index} of its data, `{word}`, is not a tile id")
        })
    });
    ids.collect()
}

pub(super) fn base64(text: &str) -> std::result::Result<Vec<u8>, String> {
    let letters = text.trim_end().trim_end_matches('=').bytes();
    let letters: Vec<u8> = letters.filter(|letter| !letter.is_ascii_whitespace()).collect();
    STANDARD_NO_PAD.decode(letters).map_err(|error| format!("its base64 is damaged ({error})"))
}

/// Unpacks at most one tile more than `count`, whatever the data claims to hold.
fn binary(
    text: &str,
    compression: Compression,
    count: usize,
) -> std::result::Result<Vec<u32>, String> {
    let packed = base64(text)?;
    let unpack = |source: &mut dyn Read| -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        source.take((count as u64 + 1) * 4).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = match compression {
        Compression::None => Ok(packed),
        Compression::Zlib => unpack(&mut ZlibDecoder::new(&packed[..])),
        Compression::Gzip => unpack(&mut GzDecoder::new(&packed[..])),
        Compression::Zstd => zstd::Decoder::new(&packed[..]).and_then(|mut it| unpack(&mut it)),
    };
    let bytes = bytes.map_err(|error| format!("its compressed data is damaged ({error})"))?;
    match bytes.as_chunks::<4>() {
        (ids, []) => Ok(ids.iter().map(|id| u32::from_le_bytes(*id)).collect()),
        _ => Err(format!("its data has {} bytes, but each tile takes four", bytes.len())),
    }
}
