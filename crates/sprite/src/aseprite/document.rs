//! The chunks of an Aseprite file that bear on its picture. All others are skipped.

use std::rc::Rc;

use glam::{IVec2, UVec2};

use super::PIXEL_BUDGET;
use super::blend::BlendMode;
use super::reader::{Parsed, Reader};
use crate::sheet::MAX_CLIP_FRAMES;
use crate::{Clip, PlayOrder};

const MAX_NESTING: usize = 64;

pub(super) struct Document {
    pub(super) size: UVec2,
    /// 4 is RGBA, 2 is grey and alpha, 1 is an index into the palette.
    pub(super) bytes_per_pixel: usize,
    pub(super) transparent_index: u8,
    /// Whether a group is flattened by itself and then blended, which is an option in Aseprite.
    pub(super) composes_groups: bool,
    pub(super) layers: Vec<Layer>,
    pub(super) tilesets: Vec<Tileset>,
    pub(super) frames: Vec<DocumentFrame>,
    pub(super) clips: Vec<Clip>,
    has_layer_opacity: bool,
    has_new_palette: bool,
    pixels_left: u64,
    tagged_frames: usize,
    /// The layer and the groups around it that the next layer may belong to.
    open_groups: Vec<usize>,
}

pub(super) struct Layer {
    pub(super) parent: Option<usize>,
    /// False inside a hidden group too, and for reference layers, which are not exported.
    pub(super) visible: bool,
    pub(super) is_group: bool,
    pub(super) is_background: bool,
    pub(super) blend: BlendMode,
    pub(super) opacity: u8,
    pub(super) tileset: u32,
}

pub(super) struct Tileset {
    pub(super) id: u32,
    pub(super) tile: UVec2,
    /// The tiles, one below the other.
    pub(super) pixels: Vec<u8>,
}

pub(super) struct DocumentFrame {
    pub(super) millis: u16,
    pub(super) palette: Rc<[[u8; 4]; 256]>,
    pub(super) cels: Vec<Cel>,
}

#[derive(Clone)]
pub(super) struct Cel {
    pub(super) layer: usize,
    pub(super) at: IVec2,
    pub(super) opacity: u8,
    pub(super) z_index: i16,
    /// In pixels, or in tiles if there are `tile_masks`.
    pub(super) size: UVec2,
    pub(super) data: Rc<[u8]>,
    /// The bits of a tile's id, and of its x, y and diagonal flips.
    pub(super) tile_masks: Option<[u32; 4]>,
}

impl Document {
    pub(super) fn parse(bytes: &[u8]) -> Parsed<Self> {
        if bytes.len() < 128 || bytes[4..6] != [0xE0, 0xA5] {
            return Err("this is not an Aseprite file".to_owned());
        }
        let mut header = Reader(&bytes[6..]);
        let frame_count = header.u16()?;
        let size = read_size(&mut header)?;
        let (depth, flags, speed) = (header.u16()?, header.u32()?, header.u16()?);
        let pixels = size.as_u64vec2().element_product() * u64::from(frame_count);
        if !matches!(depth, 8 | 16 | 32) || pixels == 0 {
            return Err("the header is damaged; save the file again".to_owned());
        }
        if pixels > PIXEL_BUDGET {
            return Err(format!(
                "{frame_count} frames of {}x{} are more than {PIXEL_BUDGET} pixels; split the file",
                size.x, size.y
            ));
        }
        let mut document = Self {
            size,
            bytes_per_pixel: usize::from(depth / 8),
            transparent_index: bytes[28],
            composes_groups: flags & 2 != 0,
            layers: Vec::new(),
            tilesets: Vec::new(),
            frames: Vec::new(),
            clips: Vec::new(),
            has_layer_opacity: flags & 1 != 0,
            has_new_palette: false,
            pixels_left: PIXEL_BUDGET,
            tagged_frames: 0,
            open_groups: Vec::new(),
        };
        let mut file = Reader(&bytes[128..]);
        for number in 1..=frame_count {
            let frame = file.block().and_then(|block| document.read_frame(block, speed));
            let frame = frame.map_err(|problem| format!("frame {number}: {problem}"))?;
            document.frames.push(frame);
        }
        Ok(document)
    }

    fn read_frame(&mut self, mut block: Reader, speed: u16) -> Parsed<DocumentFrame> {
        if block.u16()? != 0xF1FA {
            return Err("its header is damaged; save the file again".to_owned());
        }
        let (old_count, millis, _, count) =
            (block.u16()?, block.u16()?, block.u16()?, block.u32()?);
        let palette = self.frames.last().map(|frame| Rc::clone(&frame.palette));
        let mut frame = DocumentFrame {
            millis: if millis == 0 { speed } else { millis },
            palette: palette.unwrap_or_else(|| Rc::new([[0, 0, 0, 255]; 256])),
            cels: Vec::new(),
        };
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = block.block()?;
            match chunk.u16()? {
                kind @ (0x0004 | 0x0011) if !self.has_new_palette => {
                    read_old_palette(chunk, kind == 0x0011, Rc::make_mut(&mut frame.palette))?;
                }
                0x2004 => self.read_layer(chunk)?,
                0x2005 => frame.cels.extend(self.read_cel(chunk)?),
                0x2018 => self.read_tags(chunk)?,
                0x2019 => {
                    self.has_new_palette = true;
                    read_palette(chunk, Rc::make_mut(&mut frame.palette))?;
                }
                0x2023 => self.read_tileset(chunk)?,
                _ => {}
            }
        }
        Ok(frame)
    }

    fn read_layer(&mut self, mut chunk: Reader) -> Parsed<()> {
        let (flags, kind, level) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        let (_, blend, opacity) = (chunk.u32()?, chunk.u16()?, chunk.array::<4>()?[0]);
        let name = chunk.string()?;
        if level > MAX_NESTING {
            return Err(format!("the layer `{name}` is more than {MAX_NESTING} groups deep"));
        }
        self.open_groups.truncate(level);
        let parent = self.open_groups.last().copied();
        self.open_groups.push(self.layers.len());
        if kind > 2 {
            return Err(format!("the layer `{name}` is of the unknown kind {kind}"));
        }
        // Aseprite ignores what the file says of these.
        let is_background = flags & 8 != 0;
        let is_plain = is_background || kind == 1 && !self.composes_groups;
        let blend = BlendMode::from_code(if is_plain { 0 } else { blend })
            .ok_or_else(|| format!("the layer `{name}` has the unknown blend mode {blend}"))?;
        let shown = flags & 1 != 0 && flags & 64 == 0;
        self.layers.push(Layer {
            parent,
            visible: shown && parent.is_none_or(|parent| self.layers[parent].visible),
            is_group: kind == 1,
            is_background,
            blend,
            opacity: if self.has_layer_opacity && !is_plain { opacity } else { 255 },
            tileset: if kind == 2 { chunk.u32()? } else { 0 },
        });
        Ok(())
    }

    /// `None` for a cel that will not be drawn.
    fn read_cel(&mut self, mut chunk: Reader) -> Parsed<Option<Cel>> {
        let layer = usize::from(chunk.u16()?);
        let at = IVec2::new(chunk.i16()?.into(), chunk.i16()?.into());
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        let owner = self.layers.get(layer).ok_or("a cel belongs to no layer")?;
        if !owner.visible {
            return Ok(None);
        }
        if kind == 1 {
            let frame = self.frames.get(usize::from(chunk.u16()?));
            let linked = frame.and_then(|frame| frame.cels.iter().find(|cel| cel.layer == layer));
            let linked = linked.ok_or("a cel is linked to one that is not there")?;
            return Ok(Some(Cel { at, opacity, z_index, ..linked.clone() }));
        }
        let tileset = owner.tileset;
        let size = read_size(&mut chunk)?;
        let count = self.spend(size.as_u64vec2().element_product())?;
        let (data, tile_masks) = match kind {
            0 => (chunk.take(count * self.bytes_per_pixel)?.to_vec(), None),
            2 => (chunk.inflate(count * self.bytes_per_pixel)?, None),
            3 if chunk.u16()? == 32 => {
                if !self.tilesets.iter().any(|it| it.id == tileset) {
                    return Err("a tilemap layer has no tileset".to_owned());
                }
                let masks = [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
                chunk.take(10)?;
                (chunk.inflate(count * 4)?, Some(masks))
            }
            _ => return Err(format!("a cel is of the unknown kind {kind}")),
        };
        Ok(Some(Cel { layer, at, opacity, z_index, size, data: data.into(), tile_masks }))
    }

    fn read_tags(&mut self, mut chunk: Reader) -> Parsed<()> {
        let count = chunk.u16()?;
        chunk.take(8)?;
        for _ in 0..count {
            let range = usize::from(chunk.u16()?)..=usize::from(chunk.u16()?);
            let order = match chunk.u8()? {
                1 => PlayOrder::Reverse,
                2 => PlayOrder::PingPong,
                3 => PlayOrder::PingPongReverse,
                _ => PlayOrder::Forward,
            };
            let repeat = chunk.u16()?;
            chunk.take(10)?;
            self.tagged_frames += range.clone().count();
            if self.tagged_frames > MAX_CLIP_FRAMES {
                return Err(format!("the tags add up to more than {MAX_CLIP_FRAMES} frames"));
            }
            let clip = Clip::new(chunk.string()?, range);
            self.clips.push(clip.with_order(order).with_repeat(repeat));
        }
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Reader) -> Parsed<()> {
        let (id, flags, tiles) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let tile = read_size(&mut chunk)?.max(UVec2::ONE);
        chunk.take(16)?;
        let name = chunk.string()?;
        if flags & 2 == 0 {
            return Err(format!("the tileset `{name}` is in another file; embed it"));
        }
        chunk.take(if flags & 1 != 0 { 12 } else { 4 })?;
        let count = self.spend(tile.as_u64vec2().element_product() * u64::from(tiles))?;
        let pixels = chunk.inflate(count * self.bytes_per_pixel)?;
        self.tilesets.push(Tileset { id, tile, pixels });
        Ok(())
    }

    fn spend(&mut self, pixels: u64) -> Parsed<usize> {
        let left = self.pixels_left.checked_sub(pixels);
        self.pixels_left = left.ok_or_else(|| {
            format!("the cels add up to more than {PIXEL_BUDGET} pixels; split the file")
        })?;
        Ok(pixels as usize)
    }
}

fn read_size(reader: &mut Reader) -> Parsed<UVec2> {
    Ok(UVec2::new(reader.u16()?.into(), reader.u16()?.into()))
}

fn read_palette(mut chunk: Reader, palette: &mut [[u8; 4]; 256]) -> Parsed<()> {
    let (_, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
    chunk.take(8)?;
    for index in first..=last.min(255) {
        let has_name = chunk.u16()? & 1 != 0;
        palette[index as usize] = chunk.array()?;
        if has_name {
            chunk.string()?;
        }
    }
    Ok(())
}

fn read_old_palette(mut chunk: Reader, six_bits: bool, palette: &mut [[u8; 4]; 256]) -> Parsed<()> {
    let mut index = 0;
    for _ in 0..chunk.u16()? {
        index += usize::from(chunk.u8()?);
        // A count of 0 stands for 256.
        for _ in 0..=chunk.u8()?.wrapping_sub(1) {
            let [r, g, b] = chunk.array()?.map(|v| if six_bits { v << 2 | v >> 4 } else { v });
            palette[index % 256] = [r, g, b, 255];
            index += 1;
        }
    }
    Ok(())
}
