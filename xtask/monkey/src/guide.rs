//! Takes the monkey into play when it has been in the menus, or in one place, for long enough; and
//! always to the same place when the heap is to be weighed.

use engine::prelude::*;

use crate::hands::{Hands, LONGEST_DEED};
use crate::{Subject, heap};

/// Frames after which a way into play is given up, and the monkey has its hands back.
const LONGEST_WAY: u64 = 400;
/// Frames for which it is led at least: until all that it began has ended, and a few more.
const SHORTEST_WAY: u64 = LONGEST_DEED + 8;

pub(crate) struct Guide {
    rng: Rng,
    frame: u64,
    /// The frame from which the monkey is led.
    due: u64,
    has_set_off: bool,
    was_playing: bool,
    is_weighing: bool,
    pub(crate) leads: u64,
    /// The live bytes at each weighing.
    pub(crate) weights: Vec<usize>,
}

impl Guide {
    pub(crate) fn new(rng: Rng) -> Self {
        Self {
            rng,
            frame: 0,
            due: 240,
            has_set_off: false,
            was_playing: false,
            is_weighing: false,
            leads: 0,
            weights: Vec::with_capacity(64),
        }
    }

    /// Begins a frame, and says whether the monkey is led in it.
    pub(crate) fn is_leading(&mut self, is_playing: bool, weighings_due: usize) -> bool {
        self.frame += 1;
        let has_changed = std::mem::replace(&mut self.was_playing, is_playing) != is_playing;
        let way = self.frame.checked_sub(self.due);
        let is_over = |way| way > LONGEST_WAY || (is_playing && way > SHORTEST_WAY);
        if way.map_or(has_changed, is_over) {
            if std::mem::take(&mut self.is_weighing) && is_playing {
                self.weights.push(heap::live_bytes());
            }
            let patience = if is_playing { 1800..7200 } else { 60..600 };
            (self.due, self.has_set_off) = (self.frame + self.rng.range::<u64>(patience), false);
        }
        if self.frame < self.due && self.weights.len() < weighings_due {
            (self.due, self.is_weighing) = (self.frame, true);
        }
        self.frame >= self.due
    }

    pub(crate) fn lead<S: Subject>(&mut self, subject: &mut S, cx: &mut Cx, hands: &mut Hands) {
        let (way, is_paused) = (self.frame - self.due, cx.time().is_paused());
        hands.rest();
        if way == 0 && cx.ui().is_modal() || is_paused && way.is_multiple_of(4) {
            hands.tap(Key::Escape);
        } else if !is_paused && !std::mem::replace(&mut self.has_set_off, true) {
            if self.is_weighing {
                S::lighten(cx);
            }
            let mut rng = if self.is_weighing { Rng::new(0) } else { self.rng.fork() };
            subject.lead(cx, &mut rng).unwrap();
            self.leads += 1;
        }
        if self.is_weighing && way == LONGEST_DEED + 1 {
            hands.restore_size();
        } else if self.is_weighing && way == LONGEST_DEED + 3 {
            empty_text_caches(cx);
        }
    }
}

/// They fill and empty by tens of megabytes, which would hide any leak. The renderer's tests hold
/// them to their limits.
fn empty_text_caches(cx: &mut Cx) {
    let language = cx.i18n().language().code().to_owned();
    cx.typesetter().set_language("und");
    cx.typesetter().set_language(&language);
    cx.renderer_mut().set_glyph_cache(2048, 4);
}
