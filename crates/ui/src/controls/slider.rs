//! Sliders and progress bars.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::node::Kind;
use crate::{Element, Ui};

/// How many presses cross a slider that has no step of its own.
const PRESSES: f64 = 20.0;

mod sealed {
    pub trait Sealed: Copy + PartialEq {
        const WHOLE: bool;
        fn to_f64(self) -> f64;
        fn from_f64(value: f64) -> Self;
    }
}

/// A number that a slider can change.
pub trait SliderValue: sealed::Sealed {}

macro_rules! values {
    ($whole:literal: $($number:ty)*) => {$(
        impl SliderValue for $number {}
        impl sealed::Sealed for $number {
            const WHOLE: bool = $whole;
            fn to_f64(self) -> f64 {
                self as f64
            }
            fn from_f64(value: f64) -> Self {
                (if $whole { value.round() } else { value }) as Self
            }
        }
    )*};
}
values!(false: f32 f64);
values!(true: u8 u16 u32 u64 usize i8 i16 i32 i64);

fn fraction(value: f64) -> f32 {
    if value > 0.0 { value.min(1.0) as f32 } else { 0.0 }
}

/// # Numbers
impl Ui {
    /// A slider. A key or the pad moves it by its [`step`](Element::step), or by a twentieth.
    #[track_caller]
    pub fn slider<T: SliderValue>(
        &mut self,
        label: impl Display,
        value: &mut T,
        range: RangeInclusive<T>,
    ) -> Element<'_> {
        let id = self.add_labelled(label, Kind::Slider);
        let node = &mut self.nodes[id];
        let (start, span) = (range.start().to_f64(), range.end().to_f64() - range.start().to_f64());
        let (signals, step) = (node.signals, node.applied.look.step);
        let mut along = f64::from(fraction((value.to_f64() - start) / span));
        if (signals.pointer.is_some() || signals.steps != 0) && span != 0.0 && span.is_finite() {
            let press = span.abs() / PRESSES;
            let press = step.unwrap_or(if T::WHOLE { press.floor().max(1.0) } else { press });
            let mut distance = signals.pointer.map_or(along, |at| at.x.into()) * span.abs();
            if step.is_some() || signals.steps != 0 {
                distance = ((distance / press).round() + f64::from(signals.steps)) * press;
            }
            // The end can be reached even if it is no multiple of the step.
            let at_end = signals.steps == 0 && signals.pointer.is_some_and(|at| at.x >= 1.0);
            let new = match at_end || distance >= span.abs() {
                true => *range.end(),
                false => T::from_f64(start + distance.max(0.0) * span.signum()),
            };
            node.signals.changed = std::mem::replace(value, new) != new;
            along = (new.to_f64() - start) / span;
        }
        Element::new(self, id).look(|look| (look.value, look.adjustable) = (fraction(along), true))
    }

    /// A bar that is filled from 0 to 1.
    #[track_caller]
    pub fn progress(&mut self, label: impl Display, done: f32) -> Element<'_> {
        let id = self.add_labelled(label, Kind::Progress);
        Element::new(self, id).look(|look| look.value = fraction(done.into()))
    }
}
