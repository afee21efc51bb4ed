use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Frame;

/// The order in which a [`Clip`] plays its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayOrder {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back, showing each end once.
    #[serde(alias = "pingpong")]
    PingPong,
    /// Last to first and back.
    #[serde(alias = "pingpong_reverse")]
    PingPongReverse,
}

/// A named run of a sheet's frames, which an [`Animation`](crate::Animation) plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    name: String,
    key: ClipName,
    frames: Vec<usize>,
    order: PlayOrder,
    repeat: Option<u16>,
    frame_duration: Option<Duration>,
    /// One cycle: each frame shown, and the microsecond at which it ends.
    steps: Vec<(usize, u64)>,
}

impl Clip {
    /// A clip that plays these frames forward, for ever.
    pub fn new(name: impl Into<String>, frames: impl IntoIterator<Item = usize>) -> Self {
        let name = name.into();
        Self {
            key: ClipName::new(&name),
            name,
            frames: frames.into_iter().collect(),
            order: PlayOrder::Forward,
            repeat: None,
            frame_duration: None,
            steps: Vec::new(),
        }
    }

    /// The same clip in another order.
    #[must_use]
    pub fn with_order(self, order: PlayOrder) -> Self {
        Self { order, ..self }
    }

    /// The same clip, ending after so many passes; 0 is for ever. As in Aseprite, each way of a
    /// ping-pong is one pass.
    #[must_use]
    pub fn with_repeat(self, passes: u16) -> Self {
        Self { repeat: (passes > 0).then_some(passes), ..self }
    }

    /// The same clip, showing each frame for this long instead of the frame's own duration.
    #[must_use]
    pub fn with_frame_duration(self, duration: Duration) -> Self {
        Self { frame_duration: Some(duration), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The indexes of its frames in the sheet, before [`order`](Self::order) is applied.
    pub fn frames(&self) -> &[usize] {
        &self.frames
    }

    /// The order in which it plays.
    pub fn order(&self) -> PlayOrder {
        self.order
    }

    /// After how many passes it ends, or `None` if it loops.
    pub fn repeat(&self) -> Option<u16> {
        self.repeat
    }

    /// The length of one cycle (there and back for a ping-pong), once the clip is in a sheet.
    pub fn duration(&self) -> Duration {
        Duration::from_micros(self.cycle())
    }

    pub(crate) fn key(&self) -> &ClipName {
        &self.key
    }

    pub(crate) fn schedule(&mut self, frames: &[Frame]) {
        let mut order = self.frames.clone();
        if matches!(self.order, PlayOrder::Reverse | PlayOrder::PingPongReverse) {
            order.reverse();
        }
        if self.bounces() {
            let middle = order[1..order.len() - 1].to_vec();
            order.extend(middle.into_iter().rev());
        }
        let mut end = 0_u64;
        let steps = order.into_iter().map(|index| {
            let duration = self.frame_duration.unwrap_or(frames[index].duration);
            end += duration.as_micros().clamp(1, 1 << 40) as u64;
            (index, end)
        });
        self.steps = steps.collect();
    }

    /// The passes that make one cycle.
    pub(crate) fn passes_per_cycle(&self) -> u16 {
        if self.bounces() { 2 } else { 1 }
    }

    /// The microsecond at which so many passes are over.
    pub(crate) fn end_of(&self, passes: u16) -> u64 {
        if !self.bounces() {
            return self.cycle().saturating_mul(passes.into());
        }
        // An even number of passes ends on the first frame, an odd one on the far end.
        let last = if passes.is_multiple_of(2) { 0 } else { self.frames.len() - 1 };
        self.cycle().saturating_mul((passes / 2).into()).saturating_add(self.steps[last].1)
    }

    pub(crate) fn frame_at(&self, micros: u64) -> Option<usize> {
        let within = micros.checked_rem(self.cycle())?;
        Some(self.steps[self.steps.partition_point(|step| step.1 <= within)].0)
    }

    fn bounces(&self) -> bool {
        matches!(self.order, PlayOrder::PingPong | PlayOrder::PingPongReverse)
            && self.frames.len() > 1
    }

    fn cycle(&self) -> u64 {
        self.steps.last().map_or(0, |step| step.1)
    }
}

/// A clip's name in place, so that an animation is `Copy`. A long name keeps its start and a hash.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ClipName {
    length: u8,
    bytes: [u8; Self::ROOM],
}

impl ClipName {
    const ROOM: usize = 31;

    pub(crate) fn new(name: &str) -> Self {
        let mut bytes = [0; Self::ROOM];
        if name.len() <= Self::ROOM {
            bytes[..name.len()].copy_from_slice(name.as_bytes());
            return Self { length: name.len() as u8, bytes };
        }
        let kept = name.floor_char_boundary(Self::ROOM - 9);
        let fnv = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let hash = name.bytes().fold(0x811C_9DC5, fnv);
        bytes[..kept].copy_from_slice(&name.as_bytes()[..kept]);
        bytes[kept] = b'~';
        for digit in 0..8 {
            bytes[kept + 1 + digit] = b"0123456789abcdef"[(hash >> (4 * digit)) as usize & 15];
        }
        Self { length: kept as u8 + 9, bytes }
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.length)]).unwrap_or_default()
    }
}

impl fmt::Debug for ClipName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for ClipName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for ClipName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Name;
        impl de::Visitor<'_> for Name {
            type Value = ClipName;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("the name of an animation")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<ClipName, E> {
                Ok(ClipName::new(name))
            }
        }
        deserializer.deserialize_str(Name)
    }
}
