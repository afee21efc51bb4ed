//! Where each image lies: packed into shared pages, or alone in a texture if it is large.
//!
//! Images touch with no padding. Back ends clamp sampling to each draw's source rectangle, which
//! also keeps apart the tiles within one image.

use engine_core::Color;
use engine_spatial::IRect;
use engine_sprite::Image;
use etagere::{AllocId, AtlasAllocator, size2};
use foldhash::{HashMap, HashMapExt};
use glam::{IVec2, UVec2, Vec2, uvec2};

use crate::RenderError;
use crate::backend::TextureId;
use crate::paint::premultiply;
use crate::textures::Textures;

const PAGE_SIDE: u32 = 2048;

/// A rectangle of a texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Region {
    pub(crate) texture: TextureId,
    pub(crate) source: [u16; 4],
}

impl Region {
    pub(crate) fn whole(texture: TextureId, size: UVec2) -> Self {
        Self { texture, source: [0, 0, size.x as u16, size.y as u16] }
    }

    #[inline]
    pub(crate) fn corner(self) -> Vec2 {
        Vec2::new(self.source[0].into(), self.source[1].into())
    }

    #[inline]
    pub(crate) fn size(self) -> Vec2 {
        Vec2::new(self.source[2].into(), self.source[3].into())
    }

    /// What `rect` covers of it, if anything.
    #[inline]
    pub(crate) fn part(self, rect: IRect) -> Option<Self> {
        let [x, y, width, height] = self.source;
        let min = rect.min.max(IVec2::ZERO);
        let max = rect.max.min(IVec2::new(width.into(), height.into()));
        (min.x < max.x && min.y < max.y).then(|| {
            let size = max - min;
            Self {
                source: [x + min.x as u16, y + min.y as u16, size.x as u16, size.y as u16],
                ..self
            }
        })
    }
}

struct Entry {
    region: Region,
    /// None if the texture is its own.
    space: Option<AllocId>,
}

struct Page {
    texture: TextureId,
    packer: AtlasAllocator,
}

pub(crate) struct Atlas {
    entries: HashMap<u64, Entry>,
    pages: Vec<Page>,
    /// Most draws show the same image as the one before.
    last_key: Option<u64>,
    last: Region,
    /// The stamp at which an image last arrived.
    pub(crate) grown: u64,
    /// An image that was drawn but is not here.
    pub(crate) missed: Option<u64>,
    premultiplied: Vec<u8>,
}

impl Atlas {
    pub(crate) fn new() -> Self {
        let entries = HashMap::with_capacity(256);
        Self {
            entries,
            pages: Vec::new(),
            last_key: None,
            last: Region::whole(TextureId(0), UVec2::ZERO),
            grown: 0,
            missed: None,
            premultiplied: Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn find(&mut self, key: u64) -> Option<Region> {
        if self.last_key != Some(key) {
            self.look_up(key)?;
        }
        Some(self.last)
    }

    fn look_up(&mut self, key: u64) -> Option<()> {
        let Some(region) = self.get(key) else {
            self.missed = Some(key);
            return None;
        };
        (self.last_key, self.last) = (Some(key), region);
        Some(())
    }

    pub(crate) fn get(&self, key: u64) -> Option<Region> {
        self.entries.get(&key).map(|entry| entry.region)
    }

    pub(crate) fn set(
        &mut self,
        textures: &mut Textures,
        key: u64,
        name: &str,
        image: &Image,
    ) -> Result<(), RenderError> {
        let size = image.size();
        textures.check_size(name, size)?;
        if size.min_element() == 0 {
            self.remove(textures, key);
            return Ok(());
        }
        let region = match self.get(key) {
            Some(region) if region.size() == size.as_vec2() => region,
            _ => {
                self.remove(textures, key);
                let entry = self.allocate(textures, size);
                self.insert(textures, key, entry)
            }
        };
        self.upload(textures, region, image);
        Ok(())
    }

    /// Gives `key` a transparent texture of its own.
    pub(crate) fn set_texture(&mut self, textures: &mut Textures, key: u64, size: UVec2) -> Region {
        self.remove(textures, key);
        let region = Region::whole(textures.create(size), size);
        self.insert(textures, key, Entry { region, space: None })
    }

    pub(crate) fn remove(&mut self, textures: &mut Textures, key: u64) {
        let Some(Entry { region, space }) = self.entries.remove(&key) else { return };
        self.last_key = None;
        textures.invalidate(region.texture);
        let page = self.pages.iter().position(|page| page.texture == region.texture);
        if let (Some(page), Some(space)) = (page, space) {
            self.pages[page].packer.deallocate(space);
            if !self.pages[page].packer.is_empty() {
                return;
            }
            self.pages.remove(page);
        }
        textures.destroy(region.texture);
    }

    fn insert(&mut self, textures: &mut Textures, key: u64, entry: Entry) -> Region {
        let region = entry.region;
        self.grown = textures.next_stamp();
        self.entries.insert(key, entry);
        region
    }

    fn allocate(&mut self, textures: &mut Textures, size: UVec2) -> Entry {
        let side = PAGE_SIDE.min(textures.max_size());
        let pack = |page: &mut Page| {
            let space = page.packer.allocate(size2(size.x as i32, size.y as i32))?;
            let at = space.rectangle.min;
            let source = [at.x as u16, at.y as u16, size.x as u16, size.y as u16];
            Some(Entry { region: Region { texture: page.texture, source }, space: Some(space.id) })
        };
        let mut packed = None;
        if size.max_element() <= side / 2 {
            packed = self.pages.iter_mut().find_map(pack);
            if packed.is_none() {
                let texture = textures.create(UVec2::splat(side));
                let packer = AtlasAllocator::new(size2(side as i32, side as i32));
                packed = pack(self.pages.push_mut(Page { texture, packer }));
            }
        }
        packed.unwrap_or_else(|| Entry {
            region: Region::whole(textures.create(size), size),
            space: None,
        })
    }

    /// Goes in strips, so that a huge image needs no second copy.
    fn upload(&mut self, textures: &mut Textures, region: Region, image: &Image) {
        let row = image.width() as usize * 4;
        let rows = ((1 << 20) / row).max(1);
        let mut at = region.corner().as_uvec2();
        for strip in image.pixels().chunks(row * rows) {
            self.premultiplied.clear();
            self.premultiplied.extend_from_slice(strip);
            for pixel in self.premultiplied.as_chunks_mut::<4>().0 {
                if pixel[3] != 255 {
                    *pixel = premultiply(Color::rgba(pixel[0], pixel[1], pixel[2], pixel[3]));
                }
            }
            let size = uvec2(image.width(), (strip.len() / row) as u32);
            textures.write(region.texture, at, size, &self.premultiplied);
            at.y += size.y;
        }
    }
}
