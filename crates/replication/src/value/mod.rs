//! Any serde value as a flat list of 32-bit numbers, and back.

mod flatten;
mod rebuild;

use std::f32::consts::TAU;
use std::fmt;

pub(crate) use flatten::flatten;
pub(crate) use rebuild::{Blend, Rebuilder, Source, field_names};

/// How finely a component's or event's floats are sent, and which of its fields not at all.
///
/// Fields are those of the outermost struct, by their serde names. A rule covers all that is
/// nested in its field.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Precision {
    pub(crate) all: Rule,
    pub(crate) fields: Vec<(&'static str, Rule)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Rule {
    #[default]
    Exact,
    Step(f32),
    Angle,
    Omit,
}

impl Rule {
    pub(crate) fn step(self) -> Option<f32> {
        match self {
            Self::Step(step) => Some(step),
            Self::Angle => Some(TAU / 4096.0),
            Self::Exact | Self::Omit => None,
        }
    }
}

pub(crate) static EXACT: Precision = Precision::exact();

impl Precision {
    /// Floats go bit for bit, and change at a snapshot rather than glide between two.
    pub const fn exact() -> Self {
        Self { all: Rule::Exact, fields: Vec::new() }
    }

    /// Floats go as multiples of `step`, and are interpolated. One that moves may be a step off.
    pub const fn step(step: f32) -> Self {
        Self { all: Rule::Step(step), fields: Vec::new() }
    }

    /// Another step for one field.
    pub fn field(self, name: &'static str, step: f32) -> Self {
        self.with(name, Rule::Step(step))
    }

    /// A field in radians: it goes in 4,096ths of a turn, and is interpolated the shorter way.
    pub fn angle(self, name: &'static str) -> Self {
        self.with(name, Rule::Angle)
    }

    /// A field that stays on the server. Clients see zero, `None`, nothing or the first variant.
    pub fn omit(self, name: &'static str) -> Self {
        self.with(name, Rule::Omit)
    }

    fn with(mut self, name: &'static str, rule: Rule) -> Self {
        self.fields.retain(|(known, _)| *known != name);
        self.fields.insert(self.fields.partition_point(|(known, _)| *known < name), (name, rule));
        self
    }

    #[inline(always)]
    pub(crate) fn rule(&self, field: &str) -> Rule {
        for &(name, rule) in &self.fields {
            if name == field {
                return rule;
            }
        }
        self.all
    }
}

/// Bits after the binary point, in samples and slopes.
pub(crate) const FRACTION: u32 = 8;

/// One number of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    /// With [`FRACTION`] more bits than are sent.
    pub(crate) fine: i64,
    pub(crate) nature: Nature,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nature {
    /// A length, a variant or raw bits, which never follow a line.
    Shape,
    Whole,
    Real,
}

impl Sample {
    #[inline]
    pub(crate) fn shape(value: i32) -> Self {
        Self { fine: i64::from(value) << FRACTION, nature: Nature::Shape }
    }

    #[inline]
    pub(crate) fn rounded(self) -> i32 {
        ((self.fine + (1 << (FRACTION - 1))) >> FRACTION) as i32
    }
}

/// Why a value and its numbers do not go together.
#[derive(Debug)]
pub(crate) struct Unfit(pub(crate) &'static str);

pub(crate) const TOO_LARGE: Unfit = Unfit("an entity or event holds at most 1,024 numbers");

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Unfit {}

impl serde::ser::Error for Unfit {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self("its `Serialize` failed")
    }
}

impl serde::de::Error for Unfit {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self("its `Deserialize` failed")
    }
}
