//! What is held, pressed and released during one tick or one frame.

use engine_core::glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Action, Axes, Axis, Control, Key, MouseButton, PadButton, Stick, Way};

/// Anything that can be asked about: an [`Action`], a [`Key`], a [`MouseButton`] or a
/// [`PadButton`]. They all convert into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal(pub(crate) Source);

impl From<Action> for Signal {
    fn from(action: Action) -> Self {
        Self(Source::Action(action))
    }
}

impl From<Key> for Signal {
    fn from(key: Key) -> Self {
        Self(Source::Control(Control::Key(key)))
    }
}

impl From<MouseButton> for Signal {
    fn from(button: MouseButton) -> Self {
        Self(Source::Control(Control::Mouse(button)))
    }
}

impl From<PadButton> for Signal {
    fn from(button: PadButton) -> Self {
        Self(Source::Control(Control::Pad(button)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Action(Action),
    Control(Control),
}

/// A signal as recordings hold it. Variants are only ever appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Code {
    Action(u64),
    Key(u8),
    Mouse(u8),
    Pad(u8),
    Stick(u8),
    PadPresent,
}

impl Code {
    pub(crate) fn of(source: Source) -> Option<Self> {
        Some(match source {
            Source::Action(action) => Self::Action(action.id()),
            Source::Control(Control::Key(key)) => Self::Key(key.code()),
            Source::Control(Control::Mouse(button)) => Self::Mouse(button.code()),
            Source::Control(Control::Pad(button)) => Self::Pad(button.code()),
            Source::Control(Control::Stick(stick, way)) => {
                Self::Stick(stick as u8 * 4 + way.code())
            }
            Source::Control(Control::Symbol(_) | Control::Wheel(_)) => return None,
        })
    }
}

/// One signal of one player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Level {
    pub(crate) player: u8,
    pub(crate) code: Code,
    pub(crate) value: f32,
    pub(crate) held: bool,
    pub(crate) pressed: bool,
    pub(crate) released: bool,
}

/// What enters the journal: a difference from the tick before. Variants are only ever appended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Change {
    Level(Level),
    Pointer(f32, f32),
    Wheel(f32, f32),
    Text(char),
}

impl engine_core::Command for Change {
    const NAME: &'static str = "input.v1";
}

/// The input of one tick or one frame. Its own methods answer for the first player.
#[derive(Debug)]
pub struct InputState {
    /// Only the signals that are not at rest, so the list is short.
    pub(crate) levels: Vec<Level>,
    pub(crate) pointer: Vec2,
    pub(crate) previous_pointer: Vec2,
    pub(crate) wheel: Vec2,
    pub(crate) typed: String,
}

impl InputState {
    /// Whether it went down. Exactly one tick, and one frame, sees each press.
    pub fn pressed(&self, signal: impl Into<Signal>) -> bool {
        self.player(0).pressed(signal)
    }

    /// Whether it is down. A tap shorter than a tick counts for that tick.
    pub fn held(&self, signal: impl Into<Signal>) -> bool {
        self.player(0).held(signal)
    }

    /// Whether it went up. Exactly one tick, and one frame, sees each release.
    pub fn released(&self, signal: impl Into<Signal>) -> bool {
        self.player(0).released(signal)
    }

    /// How far it is pressed, from 0 to 1.
    pub fn value(&self, signal: impl Into<Signal>) -> f32 {
        self.player(0).value(signal)
    }

    /// The position of an axis, from -1 to 1.
    pub fn axis(&self, axis: Axis) -> f32 {
        self.player(0).axis(axis)
    }

    /// Four actions as a vector of length at most 1.
    pub fn vector(&self, axes: Axes) -> Vec2 {
        self.player(0).vector(axes)
    }

    /// Where the arrows, WASD, the directional pad or the left stick point; length at most 1.
    pub fn direction(&self) -> Vec2 {
        self.player(0).direction()
    }

    /// A stick's position after the dead zone.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        self.player(0).stick(stick)
    }

    /// Whether any key, button or action of any player went down.
    pub fn any_pressed(&self) -> bool {
        self.levels
            .iter()
            .any(|l| l.pressed && !matches!(l.code, Code::PadPresent | Code::Stick(_)))
    }

    /// Where the pointer is, in reference units.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// How far the pointer moved, in reference units.
    pub fn pointer_delta(&self) -> Vec2 {
        self.pointer - self.previous_pointer
    }

    /// How many notches the wheel turned; y is positive when scrolling down.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// The text that was typed. A window reports text only while text input is started.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// The input of a local player, from 0.
    pub fn player(&self, player: usize) -> PlayerInput<'_> {
        PlayerInput { state: self, player }
    }

    pub(crate) fn new() -> Self {
        Self {
            levels: Vec::with_capacity(256),
            pointer: Vec2::ZERO,
            previous_pointer: Vec2::ZERO,
            wheel: Vec2::ZERO,
            typed: String::with_capacity(1024),
        }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.levels.clone_from(&other.levels);
        self.typed.clone_from(&other.typed);
        self.pointer = other.pointer;
        self.previous_pointer = other.previous_pointer;
        self.wheel = other.wheel;
    }

    pub(crate) fn level(&self, player: usize, code: Code) -> Option<&Level> {
        self.levels.iter().find(|level| usize::from(level.player) == player && level.code == code)
    }

    /// Starts the next tick or frame: what is held stays, and the rest is forgotten.
    pub(crate) fn advance(&mut self) {
        self.levels.retain_mut(|level| {
            (level.pressed, level.released) = (false, false);
            level.held || level.value > 0.0
        });
        self.previous_pointer = self.pointer;
        self.wheel = Vec2::ZERO;
        self.typed.clear();
    }

    pub(crate) fn apply(&mut self, change: Change) {
        match change {
            Change::Level(new) => {
                self.levels.retain(|old| (old.player, old.code) != (new.player, new.code));
                self.levels.push(new);
            }
            Change::Pointer(x, y) => self.pointer = Vec2::new(x, y),
            Change::Wheel(x, y) => self.wheel = Vec2::new(x, y),
            Change::Text(character) => self.typed.push(character),
        }
    }

    /// The changes that turn `old`, freshly advanced, into this state.
    pub(crate) fn changes_from(&self, old: &Self, changes: &mut Vec<Change>) {
        for new in &self.levels {
            let before = old.level(new.player.into(), new.code);
            if before != Some(new) {
                let released = new.released || (before.is_some_and(|l| l.held) && !new.held);
                changes.push(Change::Level(Level { released, ..*new }));
            }
        }
        let gone = old.levels.iter().filter(|l| self.level(l.player.into(), l.code).is_none());
        changes.extend(gone.map(|level| {
            Change::Level(Level { value: 0.0, held: false, released: level.held, ..*level })
        }));
        if self.pointer != old.pointer {
            changes.push(Change::Pointer(self.pointer.x, self.pointer.y));
        }
        if self.wheel != Vec2::ZERO {
            changes.push(Change::Wheel(self.wheel.x, self.wheel.y));
        }
        changes.extend(self.typed.chars().map(Change::Text));
    }
}

/// One local player's share of an [`InputState`]. The keyboard and mouse, asked for directly,
/// belong to the first player.
#[derive(Clone, Copy, Debug)]
pub struct PlayerInput<'a> {
    state: &'a InputState,
    player: usize,
}

impl PlayerInput<'_> {
    fn level(&self, source: Source) -> Option<&Level> {
        self.state.level(self.player, Code::of(source)?)
    }

    /// Whether it went down.
    pub fn pressed(&self, signal: impl Into<Signal>) -> bool {
        self.level(signal.into().0).is_some_and(|level| level.pressed)
    }

    /// Whether it is down, or was tapped.
    pub fn held(&self, signal: impl Into<Signal>) -> bool {
        self.level(signal.into().0).is_some_and(|level| level.held || level.pressed)
    }

    /// Whether it went up.
    pub fn released(&self, signal: impl Into<Signal>) -> bool {
        self.level(signal.into().0).is_some_and(|level| level.released)
    }

    /// How far it is pressed, from 0 to 1.
    pub fn value(&self, signal: impl Into<Signal>) -> f32 {
        let tapped = |level: &Level| level.pressed && level.value == 0.0;
        self.level(signal.into().0)
            .map_or(0.0, |level| if tapped(level) { 1.0 } else { level.value })
    }

    /// The position of an axis, from -1 to 1.
    pub fn axis(&self, axis: Axis) -> f32 {
        self.value(axis.positive) - self.value(axis.negative)
    }

    /// Four actions as a vector of length at most 1.
    pub fn vector(&self, axes: Axes) -> Vec2 {
        Vec2::new(self.axis(axes.x), self.axis(axes.y)).clamp_length_max(1.0)
    }

    /// The four stock actions as a vector of length at most 1.
    pub fn direction(&self) -> Vec2 {
        self.vector(Axes::DIRECTION)
    }

    /// A stick's position after the dead zone.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        let push = |way: &Way| {
            let level = self.level(Source::Control(Control::Stick(stick, *way)));
            way.vector() * level.map_or(0.0, |level| level.value)
        };
        Way::ALL.iter().map(push).sum::<Vec2>().clamp_length_max(1.0)
    }

    /// Whether this player has a gamepad.
    pub fn has_pad(&self) -> bool {
        self.state.level(self.player, Code::PadPresent).is_some_and(|level| level.held)
    }
}
