//! The way in for events.

use std::ops::Range;

use engine_core::glam::Vec2;

use crate::state::Source;
use crate::{Action, Control, Input, InputEvent, Key, MouseButton, PadId, Signal, Stick};

/// Feeds events to an [`Input`]. They show from the next frame on, as a device's would.
#[derive(Debug)]
pub struct Feed<'a> {
    input: &'a mut Input,
    player: usize,
}

impl<'a> Feed<'a> {
    pub(crate) fn new(input: &'a mut Input) -> Self {
        Self { input, player: 0 }
    }

    /// Makes the calls that follow use this player's actions, and the pad with the same number.
    pub fn player(&mut self, player: usize) -> &mut Self {
        self.player = player;
        self
    }

    /// Any event. One that holds a NaN or an infinity is dropped.
    pub fn event(&mut self, event: InputEvent) -> &mut Self {
        if event.is_finite() {
            self.input.incoming.push(event);
        }
        self
    }

    /// An event from a real device. While a script plays, these are dropped, so that it repeats.
    pub fn device_event(&mut self, event: InputEvent) -> &mut Self {
        // Plugging is reported only once, so it must not be lost.
        let plugs = matches!(event, InputEvent::PadConnected(..) | InputEvent::PadDisconnected(_));
        if self.accepts_devices() || plugs { self.event(event) } else { self }
    }

    /// Whether [`device_event`](Self::device_event) lets events in.
    pub fn accepts_devices(&self) -> bool {
        !self.input.ignores_devices
    }

    /// Holds down a key, a button or an action.
    pub fn press(&mut self, signal: impl Into<Signal>) -> &mut Self {
        self.switch(signal.into(), true)
    }

    /// Lets go of a key, a button or an action.
    pub fn release(&mut self, signal: impl Into<Signal>) -> &mut Self {
        self.switch(signal.into(), false)
    }

    /// Presses and releases at once.
    pub fn tap(&mut self, signal: impl Into<Signal>) -> &mut Self {
        let signal = signal.into();
        self.press(signal).release(signal)
    }

    /// Holds an action at a strength from 0 to 1, whatever it is bound to.
    pub fn set(&mut self, action: Action, value: f32) -> &mut Self {
        self.event(InputEvent::Action { player: self.player, action, value })
    }

    /// Holds a stick at a position.
    pub fn stick(&mut self, stick: Stick, position: Vec2) -> &mut Self {
        let Some(pad) = PadId::new(self.player) else { return self };
        for (axis, value) in stick.axes().into_iter().zip(position.to_array()) {
            self.event(InputEvent::PadAxis { pad, axis, value });
        }
        self
    }

    /// Moves the pointer, in reference units.
    pub fn point(&mut self, position: Vec2) -> &mut Self {
        self.event(InputEvent::Pointer(position))
    }

    /// Moves the pointer and taps the left button.
    pub fn click(&mut self, position: Vec2) -> &mut Self {
        self.point(position).tap(MouseButton::Left)
    }

    /// Turns the wheel by a number of notches.
    pub fn wheel(&mut self, notches: Vec2) -> &mut Self {
        self.event(InputEvent::Wheel(notches))
    }

    /// Types a text. No key goes down for it.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.input.incoming.extend(text.chars().map(InputEvent::Text));
        self
    }

    /// Sets the input method's unfinished text, and the characters of it that are being edited.
    pub fn composition(&mut self, text: &str, characters: Range<usize>) -> &mut Self {
        self.input.composition.set(text, characters);
        self.event(InputEvent::Composition)
    }

    /// Says what a key types in the player's layout; none for keys such as Enter.
    pub fn key_symbol(&mut self, key: Key, symbol: Option<char>) -> &mut Self {
        self.input.map.layout_mut().set(key, symbol);
        self
    }

    fn switch(&mut self, signal: Signal, down: bool) -> &mut Self {
        match signal.0 {
            Source::Action(action) => self.set(action, f32::from(down)),
            Source::Control(control) => self.control(control, down),
        }
    }

    pub(crate) fn control(&mut self, control: Control, down: bool) -> &mut Self {
        match (control, PadId::new(self.player)) {
            (Control::Key(key), _) => self.event(InputEvent::key(key, down)),
            (Control::Mouse(button), _) => {
                self.event(InputEvent::Mouse { button, down, position: self.pointer(), clicks: 1 })
            }
            (Control::Pad(button), Some(pad)) => {
                self.event(InputEvent::PadButton { pad, button, down })
            }
            _ => self,
        }
    }

    /// Where the pointer will be once the events fed so far have arrived.
    fn pointer(&self) -> Vec2 {
        let last = self.input.incoming.iter().rev().find_map(|event| match *event {
            InputEvent::Pointer(position) | InputEvent::Mouse { position, .. } => Some(position),
            _ => None,
        });
        last.unwrap_or(self.input.raw.state.pointer)
    }
}
