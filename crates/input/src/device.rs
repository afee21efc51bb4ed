//! The controls of mice and gamepads.

use engine_core::glam::Vec2;

use crate::names::named_enum;

/// The most gamepads that can be connected at once.
pub const MAX_PADS: usize = 8;
/// The most local players.
pub const MAX_PLAYERS: usize = 8;

named_enum! {
    /// A mouse button.
    MouseButton { Left = 0, Right = 1, Middle = 2, Back = 3, Forward = 4, }
}

named_enum! {
    /// A gamepad button, named by its position.
    PadButton {
        /// The lower face button: A on Xbox, Cross on PlayStation, B on Nintendo.
        South = 0,
        East = 1, West = 2, North = 3, Back = 4, Guide = 5, Start = 6,
        /// The left stick, pressed in.
        LeftStick = 7,
        /// The right stick, pressed in.
        RightStick = 8,
        LeftShoulder = 9, RightShoulder = 10,
        /// The directional pad, like the next three.
        Up = 11,
        Down = 12, Left = 13, Right = 14,
        /// Share, capture or microphone.
        Misc = 15,
        RightPaddle1 = 16, LeftPaddle1 = 17, RightPaddle2 = 18, LeftPaddle2 = 19, Touchpad = 20,
        /// Analogue: its value runs from 0 to 1.
        LeftTrigger = 64,
        /// Analogue: its value runs from 0 to 1.
        RightTrigger = 65,
    }
}

named_enum! {
    /// An analogue axis of a gamepad. Sticks run from -1 to 1 with y down, triggers from 0 to 1.
    PadAxis { LeftX = 0, LeftY = 1, RightX = 2, RightY = 3, LeftTrigger = 4, RightTrigger = 5, }
}

/// One of a gamepad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stick {
    /// The left stick.
    Left,
    /// The right stick.
    Right,
}

impl Stick {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Its x and y axes.
    pub const fn axes(self) -> [PadAxis; 2] {
        match self {
            Self::Left => [PadAxis::LeftX, PadAxis::LeftY],
            Self::Right => [PadAxis::RightX, PadAxis::RightY],
        }
    }
}

named_enum! {
    /// The way that a stick is pushed or the wheel is turned.
    Way { Left = 0, Right = 1, Up = 2, Down = 3, }
}

impl Way {
    /// The unit vector, with y down.
    pub const fn vector(self) -> Vec2 {
        match self {
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
            Self::Up => Vec2::NEG_Y,
            Self::Down => Vec2::Y,
        }
    }
}

/// A gamepad's slot, below [`MAX_PADS`]. A new pad takes the lowest free one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PadId(u8);

impl PadId {
    /// The first slot.
    pub const FIRST: Self = Self(0);

    /// The slot with this index, if there is one.
    pub const fn new(index: usize) -> Option<Self> {
        if index < MAX_PADS { Some(Self(index as u8)) } else { None }
    }

    /// The slot's index.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..MAX_PADS as u8).map(Self)
    }
}

/// The family of a gamepad, which decides how its buttons are labelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadKind {
    /// Xbox pads, and those of no known family.
    #[default]
    Xbox,
    /// PlayStation pads.
    PlayStation,
    /// Switch pads.
    Nintendo,
}

/// A kind of device, for button prompts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard.
    #[default]
    Keyboard,
    /// The mouse, or a touch screen acting as one.
    Mouse,
    /// A gamepad.
    Pad(PadKind),
}

/// A vibration. A new one replaces the one that is running.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// The strength of the heavy, low-frequency motor, from 0 to 1.
    pub low: f32,
    /// The strength of the light, high-frequency motor, from 0 to 1.
    pub high: f32,
    /// How long it lasts.
    pub seconds: f32,
}

impl Rumble {
    /// Ends the vibration that is running.
    pub const STOP: Self = Self::new(0.0, 0.0);

    /// Both motors at one strength.
    pub const fn new(strength: f32, seconds: f32) -> Self {
        Self::motors(strength, strength, seconds)
    }

    /// Each motor at its own strength.
    pub const fn motors(low: f32, high: f32, seconds: f32) -> Self {
        Self { low, high, seconds }
    }
}

/// Applies a round dead zone: the angle is kept, and the rest of the travel is spread over 0 to 1.
pub(crate) fn radial_dead_zone(stick: Vec2, dead_zone: f32) -> Vec2 {
    let length = stick.length();
    if !length.is_finite() || length <= dead_zone.max(0.0) {
        return Vec2::ZERO;
    }
    stick / length * ((length - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}
