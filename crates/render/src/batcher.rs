//! Turns runs of quads and triangles, in the order they were drawn, into few draw calls.

use std::ops::Range;

use crate::backend::{DrawCall, DrawState, Geometry, Primitive};
use crate::pen::Order;

/// Up to this many quads in a row become triangles, if that lets them share a call with some.
const SHORT_RUN: usize = 256;

/// Primitives that were drawn one after another with the same state and order.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) overlay: bool,
    pub(crate) order: Order,
    /// Breaks ties, so that a sort that needs no memory is stable.
    pub(crate) sequence: u32,
    /// An index of [`Batcher::states`].
    pub(crate) state: u32,
    pub(crate) primitive: Primitive,
    pub(crate) kept: bool,
    pub(crate) range: Range<u32>,
}

impl Run {
    fn span(&self) -> Range<usize> {
        self.range.start as usize..self.range.end as usize
    }

    /// Whether it can share a call only with what lies right beside it, and is never copied.
    fn stays_in_place(&self) -> bool {
        self.kept || matches!(self.primitive, Primitive::Squares(_))
    }
}

#[derive(Default)]
pub(crate) struct Batcher {
    pub(crate) geometry: Geometry,
    pub(crate) runs: Vec<Run>,
    pub(crate) states: Vec<DrawState>,
    pub(crate) calls: Vec<DrawCall>,
}

impl Batcher {
    pub(crate) fn clear(&mut self) {
        self.geometry.quads.clear();
        self.geometry.squares.clear();
        self.geometry.vertices.clear();
        self.geometry.indices.clear();
        self.runs.clear();
        self.states.clear();
        self.calls.clear();
    }

    pub(crate) fn push(&mut self, overlay: bool, order: Order, call: DrawCall) {
        if self.states.last() != Some(&call.state) {
            self.states.push(call.state);
        }
        self.runs.push(Run {
            overlay,
            order,
            sequence: self.runs.len() as u32,
            state: self.states.len() as u32 - 1,
            primitive: call.primitive,
            kept: call.kept,
            range: call.range.start as u32..call.range.end as u32,
        });
    }

    /// Puts the runs from `first` on into the order of the picture.
    pub(crate) fn sort(&mut self, first: usize) {
        self.runs[first..].sort_unstable_by_key(|run| (run.overlay, run.order, run.sequence));
    }

    /// Appends the calls that draw these sorted runs.
    pub(crate) fn merge(&mut self, runs: Range<usize>) {
        let mut next = runs.start;
        while next < runs.end {
            let (count, state, primitive) = self.longest_group(next..runs.end);
            let group = next..next + count;
            next = group.end;
            let kept = self.runs[group.start].kept;
            let range = self.gather(group, primitive);
            if !range.is_empty() {
                self.calls.push(DrawCall { state, primitive, kept, range });
            }
        }
    }

    /// How many of the first runs one call can draw, and how.
    fn longest_group(&self, runs: Range<usize>) -> (usize, DrawState, Primitive) {
        let runs = &self.runs[runs];
        let first = &runs[0];
        let mut state = self.states[first.state as usize];
        let mut primitive = first.primitive;
        let mut quads = 0;
        for (count, pair) in runs.windows(2).enumerate() {
            let (last, run) = (&pair[0], &pair[1]);
            quads = if last.primitive == Primitive::Quads { quads + last.range.len() } else { 0 };
            let fits = if first.stays_in_place() || run.stays_in_place() {
                first.kept == run.kept
                    && run.primitive == primitive
                    && last.range.end == run.range.start
            } else {
                match (primitive, run.primitive) {
                    (Primitive::Quads, Primitive::Triangles) => quads <= SHORT_RUN,
                    (Primitive::Triangles, Primitive::Quads) => {
                        quads + run.range.len() <= SHORT_RUN
                    }
                    _ => true,
                }
            };
            if !fits
                || (run.state != last.state
                    && !absorb(&mut state, &self.states[run.state as usize]))
            {
                return (count + 1, state, primitive);
            }
            if run.primitive == Primitive::Triangles {
                primitive = Primitive::Triangles;
            }
        }
        (runs.len(), state, primitive)
    }

    /// One range that holds all of the group: where it lies already, or else a copy at the end.
    fn gather(&mut self, group: Range<usize>, primitive: Primitive) -> Range<usize> {
        let runs = &self.runs[group];
        if runs.iter().all(|run| run.primitive == primitive)
            && runs.windows(2).all(|pair| pair[0].range.end == pair[1].range.start)
        {
            return runs[0].span().start..runs[runs.len() - 1].span().end;
        }
        let Geometry { quads, vertices, indices, .. } = &mut self.geometry;
        if primitive == Primitive::Quads {
            let start = quads.len();
            for run in runs {
                quads.extend_from_within(run.span());
            }
            return start..quads.len();
        }
        let start = indices.len();
        for run in runs {
            if run.primitive == Primitive::Triangles {
                indices.extend_from_within(run.span());
                continue;
            }
            for quad in &quads[run.span()] {
                let first = vertices.len() as u32;
                vertices.extend(quad.vertices());
                indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            }
        }
        start..indices.len()
    }
}

/// Widens `state` to draw `other` too, if it can. What samples nothing goes with any texture.
fn absorb(state: &mut DrawState, other: &DrawState) -> bool {
    let DrawState { texture, filter, .. } = if state.texture.is_some() { *state } else { *other };
    let widened = DrawState { texture, filter, ..*state };
    let fits = match other.texture {
        Some(_) => widened == *other,
        None => widened == DrawState { texture, filter, ..*other },
    };
    if fits {
        *state = widened;
    }
    fits
}
