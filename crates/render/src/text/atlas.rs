//! The glyph cache: pages of pixels that are added as needed, and emptied when longest unused.

use foldhash::{HashMap, HashMapExt};
use glam::{UVec2, Vec2};

use super::library::Face;
use super::raster::{Look, Rasteriser};
use crate::backend::TextureId;
use crate::recorder::Recorder;

/// Most games never fill the first page, so it is smaller than the rest.
const FIRST_PAGE: u32 = 1024;
/// A frame that needs more than this loses glyphs, rather than the process its memory.
const MAX_BYTES: usize = 512 << 20;

/// Where a glyph's pixels are.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub(super) texture: TextureId,
    pub(super) source: [u16; 4],
    /// From the pen to the top left corner, in pixels of the screen, as is the size.
    pub(super) offset: Vec2,
    pub(super) size: Vec2,
    pub(super) colored: bool,
    /// It was too large for a page, and has fewer pixels than it covers.
    pub(super) reduced: bool,
    page: u16,
}

/// A face's id, and all else about a glyph packed together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey(u32, u64);

impl GlyphKey {
    #[inline]
    pub(super) fn new(face: &Face, id: u16, look: Look, shift: u8) -> Self {
        let look = u64::from(look.size) << 9 | u64::from(look.outline) << 1 | u64::from(look.crisp);
        Self(face.id, look << 18 | u64::from(shift) << 16 | u64::from(id))
    }
}

struct Page {
    texture: TextureId,
    size: u32,
    /// For each row: where its next glyph goes, and its height.
    shelves: Vec<(UVec2, u32)>,
    used: u64,
}

impl Page {
    fn allocate(&mut self, size: UVec2) -> Option<UVec2> {
        let height = size.y.next_multiple_of(4);
        let fits = |(at, room): &(UVec2, u32)| {
            (height..=height + height / 4).contains(room) && at.x + size.x <= self.size
        };
        let index = self.shelves.iter().position(fits).or_else(|| {
            let top = self.shelves.last().map_or(0, |(at, room)| at.y + room);
            (top + height <= self.size && size.x <= self.size).then(|| {
                self.shelves.push((UVec2::new(0, top), height));
                self.shelves.len() - 1
            })
        })?;
        let at = self.shelves[index].0;
        self.shelves[index].0.x += size.x;
        Some(at)
    }
}

pub(super) struct GlyphAtlas {
    /// `None` is a glyph with no pixels.
    stamps: HashMap<GlyphKey, Option<Stamp>>,
    pages: Vec<Page>,
    rasteriser: Rasteriser,
    page_size: u32,
    max_pages: usize,
    /// More than `max_pages` while a single frame needs more.
    allowed_pages: usize,
    just_emptied: bool,
    stale: bool,
    frame: u64,
    pub(super) rendered: u64,
    /// How often glyphs have been dropped.
    pub(super) evictions: u64,
}

impl GlyphAtlas {
    pub(super) const PAGE_SIZE: u32 = 2048;
    pub(super) const MAX_PAGES: usize = 4;

    pub(super) fn new() -> Self {
        Self {
            stamps: HashMap::with_capacity(4096),
            pages: Vec::with_capacity(16),
            rasteriser: Rasteriser::new(),
            page_size: Self::PAGE_SIZE,
            max_pages: Self::MAX_PAGES,
            allowed_pages: Self::MAX_PAGES,
            just_emptied: false,
            stale: false,
            frame: 0,
            rendered: 0,
            evictions: 0,
        }
    }

    /// Takes effect at the start of the next frame.
    pub(super) fn set_limits(&mut self, page_size: u32, max_pages: usize) {
        self.page_size = page_size.clamp(64, 8192).next_power_of_two();
        self.max_pages = max_pages.clamp(1, 256);
        (self.allowed_pages, self.stale) = (self.max_pages, true);
        // Its buffers are as large as the largest glyph so far.
        self.rasteriser = Rasteriser::new();
    }

    pub(super) fn pages(&self) -> usize {
        self.pages.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.pages.iter().map(|page| (page.size as usize).pow(2) * 4).sum()
    }

    /// Has every cached batch that holds text built again.
    pub(super) fn invalidate_batches(&self, recorder: &mut Recorder) {
        self.pages.iter().for_each(|page| recorder.invalidate_texture(page.texture));
    }

    pub(super) fn begin_frame(&mut self, recorder: &mut Recorder) {
        self.frame += 1;
        if std::mem::take(&mut self.just_emptied) {
            self.allowed_pages = self.max_pages.max(self.pages.len() + 1);
        }
        // One glyph in use holds a whole page, so pages can pile up. Starting again packs them.
        let outgrown = self.pages.len() > self.allowed_pages || self.stamps.len() > 1 << 18;
        if std::mem::take(&mut self.stale) || outgrown {
            self.pages.drain(..).for_each(|page| recorder.destroy_texture(page.texture));
            self.stamps.clear();
            self.evictions += 1;
            self.just_emptied = outgrown;
        }
    }

    /// Notes that this frame draws from the page.
    pub(super) fn touch(&mut self, texture: TextureId) {
        if let Some(page) = self.pages.iter_mut().find(|page| page.texture == texture) {
            page.used = self.frame;
        }
    }

    /// The outer `None` is a glyph that is not in the cache.
    #[inline]
    pub(super) fn find(&mut self, key: GlyphKey) -> Option<Option<Stamp>> {
        let stamp = *self.stamps.get(&key)?;
        if let Some(stamp) = &stamp {
            self.pages[usize::from(stamp.page)].used = self.frame;
        }
        Some(stamp)
    }

    #[inline(never)]
    pub(super) fn find_or_add(
        &mut self,
        recorder: &mut Recorder,
        (face, id): (&Face, u16),
        look: Look,
        shift: u8,
    ) -> Option<Stamp> {
        let key = GlyphKey::new(face, id, look, shift);
        if let Some(known) = self.find(key) {
            return known;
        }
        self.rendered += 1;
        let limit = self.page_size.min(recorder.max_texture_size());
        // An em takes half a page at most, and sizes count quarters of a pixel.
        let mut halvings = (0..16).find(|it| u32::from(look.size) >> it <= 2 * limit).unwrap_or(0);
        let stamp = loop {
            let outline = (u16::from(look.outline) >> halvings) as u8;
            let smaller = Look { size: look.size >> halvings, outline, ..look };
            let bitmap = self.rasteriser.render(face, id, smaller, shift);
            let Some(bitmap) = bitmap.filter(|_| smaller.size > 0) else { break None };
            if bitmap.size.max_element() > limit {
                halvings += 1;
                continue;
            }
            let mut room = Room {
                pages: &mut self.pages,
                stamps: &mut self.stamps,
                evictions: &mut self.evictions,
                frame: self.frame,
            };
            let (page, at) = room.make(recorder, bitmap.size, limit, self.allowed_pages)?;
            let texture = self.pages[page].texture;
            self.pages[page].used = self.frame;
            recorder.write_texture(texture, at, bitmap.size, bitmap.pixels);
            let magnify = f32::from(look.size) / f32::from(smaller.size);
            break Some(Stamp {
                texture,
                source: [at.x, at.y, bitmap.size.x, bitmap.size.y].map(|it| it as u16),
                offset: bitmap.offset.as_vec2() * magnify,
                size: bitmap.size.as_vec2() * magnify,
                colored: bitmap.colored,
                reduced: halvings > 0,
                page: page as u16,
            });
        };
        self.stamps.insert(key, stamp);
        stamp
    }
}

/// The parts of the atlas that finding room changes, apart from the bitmap that needs it.
struct Room<'a> {
    pages: &'a mut Vec<Page>,
    stamps: &'a mut HashMap<GlyphKey, Option<Stamp>>,
    evictions: &'a mut u64,
    frame: u64,
}

impl Room<'_> {
    fn make(
        &mut self,
        recorder: &mut Recorder,
        size: UVec2,
        page_size: u32,
        allowed_pages: usize,
    ) -> Option<(usize, UVec2)> {
        let mut pages = self.pages.iter_mut().enumerate().rev();
        if let Some(found) = pages.find_map(|(index, page)| Some((index, page.allocate(size)?))) {
            return Some(found);
        }
        let full = self.pages.len() >= allowed_pages;
        let index = match full.then(|| self.evict(recorder, size)).flatten() {
            Some(index) => index,
            None => self.add_page(recorder, size, page_size)?,
        };
        Some((index, self.pages[index].allocate(size)?))
    }

    /// Empties the page that has gone unused for longest, unless this frame draws from them all.
    fn evict(&mut self, recorder: &mut Recorder, size: UVec2) -> Option<usize> {
        let idle = self.pages.iter_mut().enumerate().filter(|(_, page)| {
            page.used < self.frame
                && page.size >= size.max_element()
                && !recorder.texture_is_pinned(page.texture)
        });
        let (index, page) = idle.min_by_key(|(_, page)| page.used)?;
        recorder.invalidate_texture(page.texture);
        page.shelves.clear();
        *self.evictions += 1;
        self.stamps.retain(|_, stamp| stamp.is_some_and(|stamp| usize::from(stamp.page) != index));
        Some(index)
    }

    fn add_page(&mut self, recorder: &mut Recorder, glyph: UVec2, most: u32) -> Option<usize> {
        let modest = self.pages.is_empty() && glyph.max_element() <= FIRST_PAGE;
        let size = if modest { most.min(FIRST_PAGE) } else { most };
        if (self.pages.len() + 1) * (size as usize).pow(2) * 4 > MAX_BYTES {
            return None;
        }
        let texture = recorder.create_texture(UVec2::splat(size));
        let shelves = Vec::with_capacity(size as usize / 4);
        self.pages.push(Page { texture, size, shelves, used: self.frame });
        Some(self.pages.len() - 1)
    }
}
