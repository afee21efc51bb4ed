//! The figures of a run.

use std::borrow::Cow;
use std::time::Duration;

use serde::Serialize;
use serde::ser::SerializeMap;

/// One figure of a [`Report`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum ReportValue {
    /// Not measured.
    Unknown,
    /// A count.
    Count(u64),
    /// A measurement.
    Number(f64),
    /// A name.
    Text(String),
    /// Figures that belong together.
    Group(Report),
}

macro_rules! conversions {
    ($($ty:ty => $variant:ident as $inner:ty),*) => {$(
        impl From<$ty> for ReportValue {
            fn from(value: $ty) -> Self {
                Self::$variant(value as $inner)
            }
        }
    )*};
}
conversions!(u32 => Count as u64, u64 => Count as u64, usize => Count as u64);
conversions!(f32 => Number as f64, f64 => Number as f64, String => Text as String);

impl From<&str> for ReportValue {
    fn from(value: &str) -> Self {
        Self::Text(value.to_owned())
    }
}

/// What `--report` writes: named figures, in the order in which they were added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report(Vec<(Cow<'static, str>, ReportValue)>);

impl Report {
    /// The figure with this key.
    pub fn get(&self, key: &str) -> Option<&ReportValue> {
        self.0.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
    }

    /// The figure with this key, if it is a count.
    pub fn count(&self, key: &str) -> Option<u64> {
        match self.get(key) {
            Some(ReportValue::Count(count)) => Some(*count),
            _ => None,
        }
    }

    pub(crate) fn set(&mut self, key: impl Into<Cow<'static, str>>, value: ReportValue) {
        let key = key.into();
        match self.0.iter_mut().find(|(known, _)| *known == key) {
            Some(entry) => entry.1 = value,
            None => self.0.push((key, value)),
        }
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|(key, value)| self.set(key.clone(), value.clone()));
    }
}

impl Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.len()))?;
        self.0.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        map.end()
    }
}

/// Rounded to a tenth of a microsecond.
pub(crate) fn milliseconds(ms: f64) -> ReportValue {
    ((ms * 1e4).round() / 1e4).into()
}

/// Buckets per doubling, which makes a percentile good to about 2%.
const RESOLUTION: f64 = 32.0;

/// Frame times as a histogram, so that a run of any length takes the same memory.
pub(crate) struct FrameStats {
    buckets: Vec<u64>,
    longest: Duration,
    pub(crate) steady_frames: u64,
    pub(crate) allocations: u64,
}

impl FrameStats {
    pub(crate) fn new() -> Self {
        let buckets = vec![0; 40 * RESOLUTION as usize];
        Self { buckets, longest: Duration::ZERO, steady_frames: 0, allocations: 0 }
    }

    pub(crate) fn add(&mut self, frame: Duration) {
        let bucket = ((frame.as_nanos() as f64).log2() * RESOLUTION) as usize;
        let last = self.buckets.len() - 1;
        self.buckets[bucket.min(last)] += 1;
        self.longest = self.longest.max(frame);
    }

    pub(crate) fn frame_ms(&self) -> Report {
        let total: u64 = self.buckets.iter().sum();
        let longest = self.longest.as_secs_f64() * 1e3;
        let percentile = |percent: u64| {
            let mut seen = 0;
            let below = self.buckets.iter().take_while(|&&count| {
                seen += count;
                seen * 100 < total * percent
            });
            (((below.count() as f64 + 0.5) / RESOLUTION).exp2() / 1e6).min(longest)
        };
        let figures = [("p50", percentile(50)), ("p99", percentile(99)), ("max", longest)];
        Report(figures.map(|(key, ms)| (key.into(), milliseconds(ms))).into())
    }
}
