//! The inner loop: Catmull-Rom interpolation, a gain ramp, and the sum into a bus.

use super::timeline::ONE;

/// A stretch of one voice, and where in it the first output frame lies.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    /// Interleaved; place 0 is the second frame.
    pub samples: &'a [f32],
    pub channels: usize,
    pub place: u64,
    pub step: u64,
}

/// The gains of the left and right at the first frame, and their change with each.
#[derive(Clone, Copy)]
pub(super) struct Gains {
    pub start: [f32; 2],
    pub slope: [f32; 2],
}

impl Gains {
    fn after(self, frames: usize) -> Self {
        let start = [0, 1].map(|side| self.start[side] + self.slope[side] * frames as f32);
        Self { start, ..self }
    }
}

/// The instructions to mix with.
#[derive(Clone, Copy)]
pub(super) enum Kernel {
    /// Nobody listens: voices only keep time.
    Mute,
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
}

impl Kernel {
    pub(super) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Plain
    }
}

/// The part of a bus's block that a voice has yet to add itself to.
pub(super) struct Target<'a> {
    pub kernel: Kernel,
    pub gains: Gains,
    pub left: &'a mut [f32],
    pub right: &'a mut [f32],
}

impl Target<'_> {
    pub(super) fn frames(&self) -> usize {
        self.left.len()
    }

    /// Adds the run up to the place `end`, or until the block is full. Gives the distance gone.
    pub(super) fn add(&mut self, run: Run, end: u64) -> u64 {
        let distance = end.saturating_sub(run.place);
        let fills_block = distance >= run.step * self.frames() as u64;
        let count = if fills_block { self.frames() } else { distance.div_ceil(run.step) as usize };
        let (left, rest_left) = std::mem::take(&mut self.left).split_at_mut(count);
        let (right, rest_right) = std::mem::take(&mut self.right).split_at_mut(count);
        (self.left, self.right) = (rest_left, rest_right);
        let gains = self.gains;
        self.gains = gains.after(count);
        let is_silent = gains.start == [0.0; 2] && gains.slope == [0.0; 2];
        let done = match self.kernel {
            _ if is_silent => count,
            Kernel::Mute => count,
            Kernel::Plain => 0,
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(avx2) => avx2.mix(run, gains, left, right),
        };
        if done < count {
            let rest = Run { place: run.place + run.step * done as u64, ..run };
            let mix = if run.channels == 1 { plain::<1> } else { plain::<2> };
            mix(rest, gains.after(done), &mut left[done..], &mut right[done..]);
        }
        run.step * count as u64
    }
}

fn plain<const CHANNELS: usize>(run: Run, gains: Gains, left: &mut [f32], right: &mut [f32]) {
    let frames = run.samples.as_chunks::<CHANNELS>().0;
    for (index, (left, right)) in left.iter_mut().zip(right).enumerate() {
        let place = run.place + run.step * index as u64;
        let first = (place >> 32) as usize;
        let Some([a, b, c, d]) = frames.get(first..first + 4) else { return };
        let t = place as u32 as f32 / ONE as f32;
        let weights = [
            t * (t * (1.0 - 0.5 * t) - 0.5),
            t * t * (1.5 * t - 2.5) + 1.0,
            t * (t * (2.0 - 1.5 * t) + 0.5),
            t * t * (0.5 * t - 0.5),
        ];
        let sample = |i: usize| {
            a[i] * weights[0] + b[i] * weights[1] + c[i] * weights[2] + d[i] * weights[3]
        };
        *left += sample(0) * (gains.start[0] + gains.slope[0] * index as f32);
        *right += sample(CHANNELS - 1) * (gains.start[1] + gains.slope[1] * index as f32);
    }
}
