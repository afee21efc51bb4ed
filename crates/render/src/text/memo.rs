//! The finished quads of short texts that keep being drawn the same way.
//!
//! They lie end to end in the order of drawing, so a screen of labels is read straight through
//! memory, with no look-up for each layout and glyph. The buffers never grow: when one is full, all
//! is forgotten and gathered again.

use std::hash::BuildHasher;
use std::ops::Range;

use engine_spatial::Rect;
use foldhash::{HashMap, HashMapExt};
use glam::Vec2;

use super::TextStyle;
use super::painter::{Run, View};
use crate::recorder::Glyph;

const MAX_TEXTS: usize = 4096;
const MAX_BYTES: usize = 128 << 10;
const MAX_GLYPHS: usize = 64 << 10;
const SEEN_BITS: usize = 1 << 16;

/// Where a text's quads go, and what they are drawn from.
#[derive(Clone, Copy)]
pub(super) struct Finished {
    /// From the position to the corner of the box, which the quads are relative to.
    pub(super) offset: Vec2,
    pub(super) run: Run,
}

/// All that a text's quads depend on, besides the fonts and the glyph cache.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub(super) text: &'a str,
    pub(super) style: &'a TextStyle,
    pub(super) view: View,
}

struct Entry {
    text: Range<usize>,
    style: TextStyle,
    view: View,
    glyphs: Range<usize>,
    bounds: Rect,
    finished: Finished,
}

pub(super) struct Memo {
    by_hash: HashMap<u64, usize>,
    entries: Vec<Entry>,
    text: Vec<u8>,
    glyphs: Vec<Glyph>,
    /// A bit for each hash that was offered once. A text that is new in every frame gets no further.
    seen: Vec<u64>,
    seen_count: usize,
    generation: u64,
}

impl Memo {
    pub(super) fn new() -> Self {
        Self {
            by_hash: HashMap::with_capacity(MAX_TEXTS),
            entries: Vec::with_capacity(MAX_TEXTS),
            text: Vec::with_capacity(MAX_BYTES),
            glyphs: Vec::with_capacity(MAX_GLYPHS),
            seen: vec![0; SEEN_BITS / 64],
            seen_count: 0,
            generation: 0,
        }
    }

    /// Forgets everything if the fonts have changed or glyphs have been evicted.
    pub(super) fn follow(&mut self, generation: u64) {
        if std::mem::replace(&mut self.generation, generation) != generation {
            self.clear();
        }
    }

    pub(super) fn hash(&self, Request { text, style, view }: Request) -> u64 {
        let bits = |value: Option<f32>| value.map_or(0, f32::to_bits);
        let lengths = (bits(style.size), bits(style.wrap), view.scale.to_bits());
        let color = u32::from_ne_bytes(style.color.to_array());
        self.by_hash.hasher().hash_one((text, style.font, lengths, color, style.bold))
    }

    /// The quads, the rectangle around them, and where they go.
    pub(super) fn find(&self, hash: u64, request: Request) -> Option<(&[Glyph], Rect, Finished)> {
        let entry = &self.entries[*self.by_hash.get(&hash)?];
        let same = entry.view == request.view
            && entry.style == *request.style
            && self.text[entry.text.clone()] == *request.text.as_bytes();
        same.then(|| (&self.glyphs[entry.glyphs.clone()], entry.bounds, entry.finished))
    }

    /// Keeps the quads if this hash has been offered before, and no other style has it.
    pub(super) fn offer(
        &mut self,
        hash: u64,
        request: Request,
        glyphs: &[Glyph],
        finished: Finished,
    ) {
        let Request { text, style, view } = request;
        if !self.has_seen(hash) || text.len() > MAX_BYTES / 64 || self.by_hash.contains_key(&hash) {
            return;
        }
        if self.entries.len() == MAX_TEXTS
            || self.text.len() + text.len() > MAX_BYTES
            || self.glyphs.len() + glyphs.len() > MAX_GLYPHS
        {
            self.clear();
        }
        self.by_hash.insert(hash, self.entries.len());
        self.entries.push(Entry {
            text: self.text.len()..self.text.len() + text.len(),
            style: *style,
            view,
            glyphs: self.glyphs.len()..self.glyphs.len() + glyphs.len(),
            bounds: Rect::around(glyphs.iter().flat_map(|it| [it.position, it.position + it.size])),
            finished,
        });
        self.text.extend(text.as_bytes());
        self.glyphs.extend(glyphs);
    }

    fn has_seen(&mut self, hash: u64) -> bool {
        let (word, bit) = (hash as usize % SEEN_BITS / 64, 1 << (hash % 64));
        if self.seen[word] & bit != 0 {
            return true;
        }
        self.seen_count += 1;
        if self.seen_count > MAX_TEXTS {
            self.seen.fill(0);
            self.seen_count = 0;
        }
        self.seen[word] |= bit;
        false
    }

    fn clear(&mut self) {
        self.by_hash.clear();
        self.entries.clear();
        self.text.clear();
        self.glyphs.clear();
    }
}
