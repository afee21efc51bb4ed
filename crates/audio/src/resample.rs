//! Rate conversion by a Kaiser-windowed sinc.
//!
//! Output frame `n` lies exactly at input frame `n * from / to`: there is no delay and no
//! drift, and any stretch can be converted alone. Loop seams and seeks rest on that.

use std::f64::consts::PI;
use std::ops::Range;

/// Taps at the lower of the two rates. With `BETA`, this stops 80 dB from its Nyquist frequency
/// on, and is flat to 84% of it.
const TAPS: usize = 64;
const BETA: f64 = 7.9;
const CUTOFF: f64 = 0.92;
/// A ratio that needs more phases takes the nearest, which errs by less than -70 dB.
const MAX_PHASES: usize = 4096;
const LANES: usize = 8;

pub(crate) struct Filter {
    from: u64,
    to: u64,
    taps: usize,
    phases: u64,
    weights: Vec<f32>,
}

impl Filter {
    pub(crate) fn new(from: u32, to: u32) -> Self {
        if from == to {
            return Self { from: 1, to: 1, taps: 1, phases: 1, weights: vec![1.0] };
        }
        let divisor = gcd(from, to);
        let (from, to) = (from / divisor, to / divisor);
        let stretch = (f64::from(from) / f64::from(to)).max(1.0);
        let taps = ((TAPS as f64 * stretch) as usize).next_multiple_of(LANES);
        let phases = (to as usize).min((MAX_PHASES as f64 / stretch).ceil() as usize);
        let mut weights = Vec::with_capacity((phases + 1) * taps);
        for phase in 0..=phases {
            let centre = (taps / 2 - 1) as f64 + phase as f64 / phases as f64;
            let row: Vec<f64> = (0..taps)
                .map(|tap| tap as f64 - centre)
                .map(|x| sinc(x * CUTOFF / stretch) * kaiser(x / (taps / 2) as f64))
                .collect();
            let total: f64 = row.iter().sum();
            weights.extend(row.iter().map(|weight| (weight / total) as f32));
        }
        Self { from: from.into(), to: to.into(), taps, phases: phases as u64, weights }
    }

    /// How many output frames lie within this many input frames.
    pub(crate) fn output_frames(&self, input: u64) -> u64 {
        (input * self.to).div_ceil(self.from)
    }

    /// How many output frames on each side one input frame reaches.
    pub(crate) fn reach(&self) -> u64 {
        self.output_frames(self.taps as u64 / 2 + 1)
    }

    /// The first input frame that an output frame reads.
    fn first_input(&self, frame: i64) -> i64 {
        (frame * self.from as i64).div_euclid(self.to as i64) - (self.taps as i64 - 1) / 2
    }

    /// An output frame, from the input that starts at its first.
    fn apply(&self, frame: i64, input: &[f32]) -> f32 {
        if self.taps == 1 {
            return input[0];
        }
        let remainder = (frame * self.from as i64).rem_euclid(self.to as i64) as u64;
        let phase = ((remainder * self.phases + self.to / 2) / self.to) as usize;
        let weights = self.weights[phase * self.taps..][..self.taps].as_chunks::<LANES>().0;
        let mut sums = [0.0; LANES];
        for (weights, samples) in weights.iter().zip(input.as_chunks::<LANES>().0) {
            for lane in 0..LANES {
                sums[lane] += weights[lane] * samples[lane];
            }
        }
        sums.iter().sum()
    }

    /// A stretch of the output, from a signal that is known at every frame.
    pub(crate) fn convert(&self, frames: Range<i64>, signal: impl Fn(i64) -> f32) -> Vec<f32> {
        let first = self.first_input(frames.start);
        let end = self.first_input(frames.end) + self.taps as i64;
        let input: Vec<f32> = (first..end).map(signal).collect();
        frames.map(|n| self.apply(n, &input[(self.first_input(n) - first) as usize..])).collect()
    }
}

/// Converts stereo as it arrives. It allocates nothing while no more is pushed than needed.
pub(crate) struct Resampler {
    pub filter: Filter,
    input: [Vec<f32>; 2],
    /// The input frame at the front of `input`.
    front: i64,
    /// How many frames have come out.
    pub pulled: u64,
}

impl Resampler {
    const SLACK: usize = 4096;

    pub(crate) fn new(from: u32, to: u32) -> Self {
        let filter = Filter::new(from, to);
        let input = [(); 2].map(|()| Vec::with_capacity(2 * filter.taps + Self::SLACK));
        Self { front: filter.first_input(0), filter, input, pulled: 0 }
    }

    pub(crate) fn push(&mut self, frame: [f32; 2]) {
        // The first frame also stands for those before it, so that the start does not ring.
        let copies =
            if self.input[0].is_empty() { 1 + self.front.min(0).unsigned_abs() } else { 1 };
        for (side, sample) in self.input.iter_mut().zip(frame) {
            side.extend(std::iter::repeat_n(sample, copies as usize));
        }
    }

    /// The next frame, or `None` if it needs more input.
    pub(crate) fn pull(&mut self) -> Option<[f32; 2]> {
        let frame = self.pulled as i64;
        let at = (self.filter.first_input(frame) - self.front) as usize;
        if at + self.filter.taps > self.input[0].len() {
            return None;
        }
        let output = self.input.each_ref().map(|side| self.filter.apply(frame, &side[at..]));
        self.pulled += 1;
        if at >= Self::SLACK {
            self.input.iter_mut().for_each(|side| drop(side.drain(..at)));
            self.front += at as i64;
        }
        Some(output)
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn sinc(x: f64) -> f64 {
    if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) }
}

/// The window at -1..=1, unscaled: the Bessel function I0 by its series.
fn kaiser(x: f64) -> f64 {
    let quarter_square = BETA * BETA * (1.0 - x * x).max(0.0) / 4.0;
    (1..=20).rev().fold(1.0, |sum, k| 1.0 + sum * quarter_square / f64::from(k * k))
}
