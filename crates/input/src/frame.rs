//! A frame's events: how they come in, are consumed, and go on to the ticks.

use std::ops::Range;

use crate::rebinding::control_of;
use crate::{Action, Device, Input, InputEvent, InputState, Modifiers, Rebinding};

/// Pointer travel in one event below which the mouse is taken to lie still.
const POINTER_JITTER: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct FrameEvent {
    event: InputEvent,
    consumed: bool,
}

impl FrameEvent {
    fn for_game(&self) -> Option<InputEvent> {
        if self.consumed { self.event.remainder() } else { Some(self.event) }
    }
}

/// The text that an input method has not committed yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Composition {
    text: String,
    selection: Range<usize>,
}

impl Composition {
    pub(crate) fn new() -> Self {
        Self { text: String::with_capacity(256), selection: 0..0 }
    }

    pub(crate) fn set(&mut self, text: &str, characters: Range<usize>) {
        let byte = |n| text.char_indices().nth(n).map_or(text.len(), |(at, _)| at);
        self.text.replace_range(.., text);
        self.selection = byte(characters.start)..byte(characters.end.max(characters.start));
    }

    /// The text, to be drawn underlined at the caret; empty when nothing is being composed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The part being edited, in bytes; an empty range is the input method's caret.
    pub fn selection(&self) -> Range<usize> {
        self.selection.clone()
    }
}

/// The frame's view, for presentation code. None of this is recorded, so the simulation must not
/// read it.
impl Input {
    /// This frame's events in order, without those that were consumed.
    pub fn events(&self) -> impl Iterator<Item = InputEvent> {
        self.events.iter().filter(|entry| !entry.consumed).map(|entry| entry.event)
    }

    /// Offers each remaining event to `wants`, and hides those it takes from everyone after.
    ///
    /// Called in `begin_frame`, it keeps them from the ticks too. Releases always get through, so
    /// that nothing sticks.
    pub fn consume(&mut self, mut wants: impl FnMut(&InputEvent) -> bool) {
        self.consume_with(|_, event| wants(event));
    }

    /// Like [`consume`](Self::consume), for a closure that also asks the input, say for
    /// [`triggers`](Self::triggers).
    pub fn consume_with(&mut self, mut wants: impl FnMut(&Self, &InputEvent) -> bool) {
        let mut any = false;
        for at in 0..self.events.len() {
            let FrameEvent { event, consumed } = self.events[at];
            if !consumed && wants(self, &event) {
                self.events[at].consumed = true;
                any = true;
            }
        }
        if any {
            self.read_frame();
        }
    }

    /// Consumes the events that press an action or repeat its key, and says whether it was pressed
    /// or repeated.
    pub fn consume_action(&mut self, action: Action) -> bool {
        let pressed =
            (0..self.player_count()).any(|player| self.raw().player(player).pressed(action));
        let mut found = false;
        self.consume_with(|input, event| {
            let takes = input.triggers(event, action);
            // A stick that stays pushed keeps reporting, without pressing again.
            found |= takes && (pressed || !matches!(event, InputEvent::PadAxis { .. }));
            takes
        });
        found
    }

    /// This frame's state, without what was consumed.
    pub fn frame(&self) -> &InputState {
        &self.frame.state
    }

    /// This frame's state as if nothing had been consumed: for the UI that consumes it.
    pub fn raw(&self) -> &InputState {
        &self.raw.state
    }

    /// The last tick's state, also outside a tick. In a replay it shows the recorded input.
    pub fn tick(&self) -> &InputState {
        &self.tick
    }

    /// The modifier keys that are down.
    pub fn modifiers(&self) -> Modifiers {
        self.raw.modifiers()
    }

    /// The input method's unfinished text.
    pub fn composition(&self) -> &Composition {
        &self.composition
    }
}

/// Driving it by hand. [`InputModule`](crate::InputModule) does this for a game.
impl Input {
    /// Starts a frame with the events that were fed since the last one.
    ///
    /// While `paused`, presses show in the frame's view but are not saved up for the ticks.
    pub fn begin_frame(&mut self, paused: bool) {
        self.end_ticks();
        self.paused = paused;
        self.delivered = false;
        if !matches!(self.rebinding, Rebinding::Waiting { .. }) {
            self.rebinding = Rebinding::Idle;
        }
        self.events.clear();
        self.raw.advance(&self.map);
        let listening = self.rebinding != Rebinding::Idle;
        for at in 0..self.incoming.len() {
            let mut event = self.incoming[at];
            if let InputEvent::Key { modifiers, .. } = &mut event {
                *modifiers = *modifiers | self.raw.modifiers();
            }
            let consumed = self.capture(event);
            self.note_device(event);
            self.raw.handle(event, &self.map);
            self.events.push(FrameEvent { event, consumed });
        }
        if listening {
            // The press that was just bound must not also work the menu.
            self.raw.state.levels.iter_mut().for_each(|level| level.pressed = false);
        }
        self.incoming.clear();
        self.frame.state.advance();
        self.frame_start.copy_from(&self.frame);
        self.read_frame();
    }

    /// Starts a tick: until [`end_ticks`](Self::end_ticks), questions are answered for it.
    pub fn begin_tick(&mut self) {
        self.work_out_tick();
        self.changes.iter().for_each(|change| self.tick.apply(*change));
    }

    /// Ends this frame's ticks, if there were any: questions are answered for the frame again.
    pub fn end_ticks(&mut self) {
        self.deliver();
        self.ticking = false;
    }

    /// Leaves in `changes` how the next tick differs from the last, without applying that.
    pub(crate) fn work_out_tick(&mut self) {
        self.deliver();
        self.ticking = true;
        self.tick.advance();
        self.changes.clear();
        self.queue.next(&self.map).changes_from(&self.tick, &mut self.changes);
    }

    fn deliver(&mut self) {
        if std::mem::replace(&mut self.delivered, true) {
            return;
        }
        for event in self.events.iter().filter_map(FrameEvent::for_game) {
            self.queue.push(event, &self.map);
        }
        if self.paused {
            self.queue.skip(&self.map);
        }
    }

    fn read_frame(&mut self) {
        self.frame.copy_from(&self.frame_start);
        self.frame.refresh(&self.map);
        for event in self.events.iter().filter_map(FrameEvent::for_game) {
            self.frame.handle(event, &self.map);
        }
    }

    fn note_device(&mut self, event: InputEvent) {
        match event {
            InputEvent::PadConnected(pad, kind) => {
                if self.pads().next().is_none() {
                    self.last_pad = kind;
                }
                self.pads[pad.index()] = Some(kind);
            }
            InputEvent::PadDisconnected(pad) => {
                self.pads[pad.index()] = None;
                if self.pads().next().is_none() && matches!(self.last_device, Device::Pad(_)) {
                    self.last_device = Device::Keyboard;
                }
            }
            InputEvent::Pointer(to) if to.distance(self.raw.state.pointer) >= POINTER_JITTER => {
                self.last_device = Device::Mouse;
            }
            _ if control_of(event).is_none() => {}
            InputEvent::PadButton { pad, .. } | InputEvent::PadAxis { pad, .. } => {
                self.last_pad = self.pads[pad.index()].unwrap_or_default();
                self.last_device = Device::Pad(self.last_pad);
            }
            InputEvent::Key { .. } => self.last_device = Device::Keyboard,
            _ => self.last_device = Device::Mouse,
        }
    }
}
