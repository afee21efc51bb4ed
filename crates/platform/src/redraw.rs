//! Drawing only when something changed, and sleeping in between.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::Window;

/// Frames go on this long after a change, so that the tick which answers it is drawn too.
const AFTERGLOW: f32 = 0.05;

#[derive(Debug)]
pub(crate) struct Redraw {
    on_change: bool,
    awake: Cell<f32>,
    due: Cell<Option<Instant>>,
}

impl Redraw {
    pub(crate) fn new() -> Self {
        Self { on_change: false, awake: Cell::new(AFTERGLOW), due: Cell::new(None) }
    }
}

/// Redrawing.
impl Window {
    /// Whether this frame should be drawn: not while minimised or of no size, nor while
    /// [redrawing on change](Self::set_redraw_on_change) with nothing changed.
    pub fn needs_redraw(&self) -> bool {
        let visible = !self.is_minimized() && self.size.min_element() > 0;
        !self.has_source() || (visible && !self.is_idle())
    }

    /// Draws only after an event or a [request](Self::request_redraw), and sleeps in between.
    /// Ticks fall behind the clock meanwhile, so this suits turn-based games and tools.
    pub fn set_redraw_on_change(&mut self, on_change: bool) {
        self.redraw.on_change = on_change;
        self.request_redraw();
    }

    /// Says that the picture changes. An animation calls it every frame.
    pub fn request_redraw(&self) {
        self.redraw.awake.set(AFTERGLOW);
    }

    /// Says that the picture changes after a while, as a blinking caret does.
    pub fn request_redraw_in(&self, delay: Duration) {
        let times = Instant::now().checked_add(delay).into_iter().chain(self.redraw.due.get());
        self.redraw.due.set(times.min());
    }

    fn is_idle(&self) -> bool {
        self.redraw.on_change && self.redraw.awake.get() <= 0.0
    }

    /// Ends a frame that took `seconds`. If nothing has changed, it sleeps until something does,
    /// but for at most `longest_sleep`. [`PlatformModule`](crate::PlatformModule) does this for
    /// a game.
    pub fn end_frame(&mut self, seconds: f32, longest_sleep: Duration) {
        self.apply_claims();
        // The frame after a sleep is long, and must not use the afterglow up.
        self.redraw.awake.set(self.redraw.awake.get() - seconds.min(AFTERGLOW / 3.0));
        self.count_down_trial(seconds);
        let due = self.redraw.due.get();
        if self.is_idle() && !longest_sleep.is_zero() {
            let until_due = due.map(|due| due.saturating_duration_since(Instant::now()));
            self.sleep(until_due.map_or(longest_sleep, |time| time.min(longest_sleep)));
        }
        if due.is_some_and(|due| due <= Instant::now()) {
            self.redraw.due.set(None);
            self.request_redraw();
        }
    }
}
