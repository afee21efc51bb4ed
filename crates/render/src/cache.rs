//! Batches that are built once and drawn many times: see [`Draw::cached`](crate::Draw::cached).

use std::mem::take;
use std::ops::Range;

use engine_core::ModuleId;
use engine_spatial::Rect;
use foldhash::{HashMap, HashMapExt};
use glam::{Affine2, Vec2};

use crate::arena::Arena;
use crate::backend::{Composite, DrawCall, Geometry, GeometryChanges, Primitive};
use crate::paint::{WHITE, modulate};
use crate::pen::{self, EVERYWHERE, Order, Pen, Surface, UNSORTED};
use crate::recorder::{Dependencies, Recorder};
use crate::{Blend, Filter, Renderer};

/// A batch that has not been drawn for this many frames is forgotten.
const LIFETIME: u64 = 600;

/// The module that draws a batch, and the hash of its key.
pub(crate) type Key = (Option<ModuleId>, u64);

#[derive(Clone)]
struct Segment {
    order: Order,
    call: DrawCall,
}

/// Where a batch lies in the arenas.
#[derive(Clone, Default)]
struct Space {
    quads: Range<usize>,
    vertices: Range<usize>,
    indices: Range<usize>,
    segments: Range<usize>,
}

/// What a batch was built from, besides the game's own data.
#[derive(Clone, Copy, PartialEq)]
struct Conditions {
    revision: u64,
    filter: Filter,
    screen: Rect,
    scale: f32,
}

#[derive(Clone)]
struct Entry {
    conditions: Conditions,
    needs: Dependencies,
    /// Whether an image in it had not loaded.
    incomplete: bool,
    stamp: u64,
    drawn: u64,
    space: Space,
}

struct Store {
    geometry: Geometry,
    segments: Vec<Segment>,
    /// For quads, vertices, indices and segments.
    arenas: [Arena; 4],
}

impl Store {
    fn free(&mut self, space: &Space) {
        let ranges = [&space.quads, &space.vertices, &space.indices, &space.segments];
        self.arenas.iter_mut().zip(ranges).for_each(|(arena, range)| arena.remove(range.clone()));
    }
}

pub(crate) struct Cache {
    entries: HashMap<Key, Entry>,
    store: Store,
    /// Batches that were replaced after this frame had drawn them.
    retired: Vec<Space>,
    staged: Vec<Segment>,
    pub(crate) rebuilt: usize,
    pub(crate) stored_bytes: usize,
}

impl Cache {
    pub(crate) fn new() -> Self {
        let store = Store {
            geometry: Geometry::default(),
            segments: Vec::with_capacity(8192),
            arenas: std::array::from_fn(|_| Arena::new()),
        };
        Self {
            entries: HashMap::with_capacity(4096),
            store,
            retired: Vec::with_capacity(256),
            staged: Vec::with_capacity(4096),
            rebuilt: 0,
            stored_bytes: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn geometry(&self) -> &Geometry {
        &self.store.geometry
    }

    pub(crate) fn geometry_mut(&mut self) -> &mut Geometry {
        &mut self.store.geometry
    }

    pub(crate) fn take_changes(&mut self) -> GeometryChanges {
        let [quads, vertices, indices, _] =
            self.store.arenas.each_mut().map(|it| take(&mut it.changed));
        GeometryChanges { quads, vertices, indices }
    }

    pub(crate) fn begin_frame(&mut self, frame: u64) {
        (self.rebuilt, self.stored_bytes) = (0, 0);
        self.retired.drain(..).for_each(|space| self.store.free(&space));
        if frame.is_multiple_of(64) {
            self.forget(|_, entry| entry.drawn + LIFETIME < frame);
        }
    }

    pub(crate) fn release(&mut self, module: ModuleId) {
        self.forget(|key, _| key.0 == Some(module));
    }

    fn forget(&mut self, unwanted: impl Fn(&Key, &Entry) -> bool) {
        self.entries.retain(|key, entry| {
            let keep = !unwanted(key, entry);
            if !keep {
                self.store.free(&entry.space);
            }
            keep
        });
    }

    fn current(&mut self, key: Key, now: Conditions, recorder: &Recorder) -> Option<Entry> {
        let entry = self.entries.get_mut(&key)?;
        let then = entry.conditions;
        let same_scale = (now.scale / then.scale - 1.0).abs() < 1e-4;
        let segments = &self.store.segments[entry.space.segments.clone()];
        let mut textures = segments.iter().filter_map(|segment| segment.call.state.texture);
        let valid = then == Conditions { scale: then.scale, ..now }
            && (same_scale || !entry.needs.scale)
            && !(entry.incomplete && recorder.atlas.grown > entry.stamp)
            && textures.all(|id| recorder.textures.is_intact_since(id, entry.stamp));
        if valid {
            entry.drawn = recorder.frame;
            return Some(entry.clone());
        }
        let stale = self.entries.remove(&key)?;
        if stale.drawn == recorder.frame {
            self.retired.push(stale.space);
        } else {
            self.store.free(&stale.space);
        }
        None
    }

    /// Moves what was drawn since `marks` into the arenas.
    fn keep(&mut self, recorder: &mut Recorder, marks: &Marks) -> Space {
        let batcher = &mut recorder.batcher;
        batcher.sort(marks.runs);
        self.staged.clear();
        let mut next = marks.runs;
        while let Some(order) = batcher.runs.get(next).map(|run| run.order) {
            let count = batcher.runs[next..].iter().take_while(|run| run.order == order).count();
            batcher.merge(next..next + count);
            self.staged
                .extend(batcher.calls.drain(marks.calls..).map(|call| Segment { order, call }));
            next += count;
        }

        let drawn = &batcher.geometry;
        let ranges = |primitive| {
            let calls = self.staged.iter().map(|segment| &segment.call);
            calls.filter(move |call| call.primitive == primitive).map(|call| call.range.clone())
        };
        let quads = ranges(Primitive::Quads).map(|range| range.len()).sum();
        let indices = ranges(Primitive::Triangles).map(|range| range.len()).sum();
        let vertices = &drawn.vertices[marks.vertices..];
        let Store { geometry, segments, arenas } = &self.store;
        let has_room = arenas[0].has_room(&geometry.quads, quads)
            && arenas[1].has_room(&geometry.vertices, vertices.len())
            && arenas[2].has_room(&geometry.indices, indices)
            && arenas[3].has_room(segments, self.staged.len())
            && self.entries.len() < 2048;
        if !has_room {
            // Rather than grow, let go of what has left the screen.
            self.forget(|_, entry| entry.drawn + 1 < recorder.frame);
        }

        let Store { geometry, segments, arenas } = &mut self.store;
        let quads = arenas[0].insert(&mut geometry.quads, (0..quads).map(|_| Default::default()));
        let vertices = arenas[1].insert(&mut geometry.vertices, vertices.iter().copied());
        let indices = arenas[2].insert(&mut geometry.indices, (0..indices).map(|_| 0));
        let (mut next_quad, mut next_index) = (quads.start, indices.start);
        for Segment { call, .. } in &mut self.staged {
            let from = call.range.clone();
            let next =
                if call.primitive == Primitive::Quads { &mut next_quad } else { &mut next_index };
            (call.range, call.kept) = (*next..*next + from.len(), true);
            *next = call.range.end;
            if call.primitive == Primitive::Quads {
                geometry.quads[call.range.clone()].copy_from_slice(&drawn.quads[from]);
            } else {
                for (to, index) in
                    geometry.indices[call.range.clone()].iter_mut().zip(&drawn.indices[from])
                {
                    *to = index - marks.vertices as u32 + vertices.start as u32;
                }
            }
        }
        let segments = arenas[3].insert(segments, self.staged.drain(..));
        self.stored_bytes += size_of_val(&geometry.quads[quads.clone()])
            + size_of_val(&geometry.vertices[vertices.clone()])
            + size_of_val(&geometry.indices[indices.clone()]);
        Space { quads, vertices, indices, segments }
    }

    fn replay(&self, entry: &Entry, recorder: &mut Recorder, offset: Vec2) {
        let pen = *recorder.pen_mut();
        let mut transform = pen.to_pixels() * Affine2::from_translation(offset);
        if entry.needs.snapping {
            transform.translation = (transform.translation + 0.5).floor();
        }
        let tint =
            modulate(pen.tint, if pen.blend == Blend::Add { [255, 255, 255, 0] } else { WHITE });
        for segment in &self.store.segments[entry.space.segments.clone()] {
            let Segment { order, mut call } = segment.clone();
            let state = &mut call.state;
            state.clip = pen::intersect(pen.scissor(), pen::bounds(transform, state.clip));
            (state.transform, state.tint) = (transform, tint);
            (state.shader, state.uniforms) = (pen.shader, pen.uniforms);
            if pen.blend == Blend::Multiply {
                state.composite = Composite::Multiply;
            }
            if let Some(texture) = state.texture {
                recorder.textures.pin(texture, recorder.frame);
            }
            let depth = match order.depth {
                UNSORTED => pen.depth,
                depth => pen::depth_of(pen::y_of(depth) + offset.y),
            };
            let layer = pen.layer.saturating_add(order.layer);
            recorder.batcher.push(pen.overlay, Order { layer, depth }, call);
        }
    }
}

/// How full the batcher was before a batch was built in it.
struct Marks {
    runs: usize,
    states: usize,
    calls: usize,
    quads: usize,
    vertices: usize,
    indices: usize,
}

impl Renderer {
    pub(crate) fn draw_cached(
        &mut self,
        key: Key,
        revision: u64,
        offset: Vec2,
        draw: &mut dyn FnMut(&mut Renderer),
    ) {
        let outer = *self.recorder.pen_mut();
        if self.recorder.caching.is_none() {
            let (filter, screen) = (outer.filter, outer.surface.screen);
            let conditions = Conditions { revision, filter, screen, scale: outer.pixel_scale() };
            let entry = match self.cache.current(key, conditions, &self.recorder) {
                Some(entry) => entry,
                None => self.build(key, conditions, draw),
            };
            if !entry.needs.frame {
                return self.cache.replay(&entry, &mut self.recorder, offset);
            }
        }
        let pen = self.recorder.pen_mut();
        pen.transform(Affine2::from_translation(offset));
        (pen.base_layer, pen.base_y) = (outer.layer, outer.base_y + offset.y);
        draw(self);
        *self.recorder.pen_mut() = outer;
    }

    fn build(
        &mut self,
        key: Key,
        conditions: Conditions,
        draw: &mut dyn FnMut(&mut Renderer),
    ) -> Entry {
        let recorder = &mut self.recorder;
        let (outer, batcher) = (*recorder.pen(), &recorder.batcher);
        let marks = Marks {
            runs: batcher.runs.len(),
            states: batcher.states.len(),
            calls: batcher.calls.len(),
            quads: batcher.geometry.quads.len(),
            vertices: batcher.geometry.vertices.len(),
            indices: batcher.geometry.indices.len(),
        };
        let (transform, density) = (Affine2::IDENTITY, conditions.scale);
        let surface = Surface { transform, viewport: EVERYWHERE, density, ..outer.surface };
        *recorder.pen_mut() = Pen { overlay: outer.overlay, ..Pen::new(surface, outer.filter) };
        recorder.caching = Some(Dependencies::default());
        let missed_before = recorder.atlas.missed.take();

        draw(self);

        let recorder = &mut self.recorder;
        *recorder.pen_mut() = outer;
        let needs = recorder.caching.take().unwrap_or_default();
        let incomplete = recorder.atlas.missed.is_some();
        recorder.atlas.missed = recorder.atlas.missed.or(missed_before);
        let space = if needs.frame { Space::default() } else { self.cache.keep(recorder, &marks) };
        let batcher = &mut recorder.batcher;
        batcher.runs.truncate(marks.runs);
        batcher.states.truncate(marks.states);
        batcher.geometry.quads.truncate(marks.quads);
        batcher.geometry.vertices.truncate(marks.vertices);
        batcher.geometry.indices.truncate(marks.indices);

        let (stamp, drawn) = (recorder.textures.next_stamp(), recorder.frame);
        let entry = Entry { conditions, needs, incomplete, stamp, drawn, space };
        self.cache.entries.insert(key, entry.clone());
        self.cache.rebuilt += 1;
        entry
    }
}
