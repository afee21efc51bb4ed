//! Turning the time that passed into fixed steps.

use std::time::Duration;

/// One step in units of 1/60 ns, in which steps and nanoseconds are both whole numbers.
const STEP: i64 = 1_000_000_000;

/// The part of the run that is going on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// The start-up modules load and activate.
    Start,
    /// The outside comes in.
    BeginFrame,
    /// A tick of the simulation.
    FixedUpdate,
    /// Interface and cosmetics.
    Update,
    /// Shown modules draw.
    Draw,
    /// After the picture, and between frames.
    EndFrame,
    /// Modules deactivate and unload for good.
    Stop,
}

/// The loop's counters and speed. Only [`ticks`](Self::ticks) may reach the simulation.
#[derive(Debug)]
pub struct Time {
    pub(crate) ticks: u64,
    pub(crate) steps: u64,
    pub(crate) frames: u64,
    pub(crate) steps_due: u32,
    pub(crate) max_catch_up: u32,
    pub(crate) simulated_rate: u32,
    paused: bool,
    held: bool,
    /// Ticks to run while held, one a frame.
    ticks_asked: u32,
    seek_target: Option<u64>,
    /// This frame's one step runs in spite of the hold.
    forced: bool,
    scale: f32,
    speed: f32,
    frame_cap: Option<u32>,
    frame_dt: f32,
    elapsed: Duration,
    /// When a module was last loaded or activated.
    unsettled_at: Duration,
    /// Time that has passed but is not simulated yet.
    owed: i64,
    /// A running mean of the frames' length per step.
    mean_step: i64,
    /// What snapping frames to whole steps has left over.
    drift: i64,
}

impl Time {
    /// Ticks in a second.
    pub const RATE: u32 = 60;
    /// The length of a tick in seconds.
    pub const TICK: f32 = 1.0 / Self::RATE as f32;

    pub(crate) fn new() -> Self {
        Self {
            ticks: 0,
            steps: 0,
            frames: 0,
            steps_due: 0,
            max_catch_up: 8,
            simulated_rate: Self::RATE,
            paused: false,
            held: false,
            ticks_asked: 0,
            seek_target: None,
            forced: false,
            scale: 1.0,
            speed: 1.0,
            frame_cap: None,
            frame_dt: Self::TICK,
            elapsed: Duration::ZERO,
            unsettled_at: Duration::ZERO,
            owed: 0,
            mean_step: STEP,
            drift: 0,
        }
    }

    /// Ticks finished so far.
    #[inline]
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Periods of 1/60 s finished so far: the ticks, and those that a pause skipped.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The steps that this frame has yet to begin.
    #[doc(hidden)]
    pub fn steps_due(&self) -> u32 {
        self.steps_due
    }

    /// Begins at most this many more steps in this frame, and leaves the rest to the next.
    #[doc(hidden)]
    pub fn limit_steps(&mut self, most: u32) {
        let postponed = self.steps_due.saturating_sub(most);
        self.steps_due -= postponed;
        self.owed += i64::from(postponed) * STEP;
    }

    /// Frames finished so far.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The length of all frames so far, unscaled and with pauses.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The length of the last frame in seconds, unscaled; after a stall, at most the catch-up limit.
    #[inline]
    pub fn frame_dt(&self) -> f32 {
        self.frame_dt
    }

    /// How far the picture is from the previous tick to the latest; 1 while paused.
    #[inline]
    pub fn alpha(&self) -> f32 {
        let stands = self.paused || self.held || self.forced;
        if stands { 1.0 } else { self.owed.min(STEP) as f32 / STEP as f32 }
    }

    /// Whether ticks are suspended, by the game or by a [hold](Self::set_held).
    pub fn is_paused(&self) -> bool {
        self.paused || self.holds_this_frame()
    }

    /// Suspends or resumes ticks; frames go on. A replay holds only the ticks that ran, so it
    /// plays on regardless.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Simulated seconds per real second.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Runs ticks more or less often, from 0 to 1,000 times. A tick stays 1/60 s long.
    pub fn set_scale(&mut self, scale: f32) {
        self.scale = as_factor(scale);
    }

    /// Simulated seconds per real second just now, all told: what cosmetics that follow the
    /// simulation multiply the frame's length by.
    pub fn pace(&self) -> f32 {
        match (self.is_paused(), self.forced) {
            (true, _) => 0.0,
            (false, true) => 1.0,
            (false, false) => self.scale * self.speed,
        }
    }

    /// Whether a tool holds the ticks.
    #[doc(hidden)]
    pub fn is_held(&self) -> bool {
        self.held
    }

    /// A tool's pause: the game's own does not end it, and it stops a replay too.
    #[doc(hidden)]
    pub fn set_held(&mut self, held: bool) {
        self.held = held;
        self.ticks_asked = 0;
    }

    /// Holds the ticks, but for this many more, one a frame.
    pub fn step(&mut self, ticks: u32) {
        self.held = true;
        self.ticks_asked = self.ticks_asked.saturating_add(ticks);
    }

    /// A tool's factor on top of the game's [`scale`](Self::scale).
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Slow motion or fast forward for a tool, from 0 to 1,000 times.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = as_factor(speed);
    }

    /// The tick that a replay is hurrying to; see [`Cx::seek`](crate::Cx::seek).
    #[doc(hidden)]
    pub fn seek_target(&self) -> Option<u64> {
        self.seek_target
    }

    /// The most frames in a second, if limited.
    pub fn frame_cap(&self) -> Option<u32> {
        self.frame_cap
    }

    /// Limits the frame rate by sleeping.
    pub fn set_frame_cap(&mut self, frames_per_second: Option<u32>) {
        self.frame_cap = frames_per_second.filter(|&cap| cap > 0);
    }

    /// Takes in a frame's length, and works out the steps that are due.
    pub(crate) fn advance(&mut self, frame: Duration) {
        if self.must_force() {
            return self.advance_one();
        }
        self.forced = false;
        self.elapsed = self.elapsed.saturating_add(frame);
        let longest = i64::from(self.max_catch_up.max(1)) * STEP;
        let passed = (frame.as_nanos() * u128::from(Self::RATE)).min(longest as u128) as i64;
        self.frame_dt = passed as f32 / STEP as f32 * Self::TICK;
        self.owed +=
            (self.snap(passed) as f64 * f64::from(as_factor(self.scale * self.speed))) as i64;
        self.steps_due = (self.owed / STEP) as u32;
        self.owed %= STEP;
    }

    /// A display near 60 Hz jitters around one step a frame, which would give runs of 0 and 2.
    /// While the mean is that close, frames count as whole steps, and the difference is paid back
    /// a step at a time.
    fn snap(&mut self, passed: i64) -> i64 {
        let steps = (passed + STEP / 2) / STEP;
        self.mean_step += (passed / steps.max(1) - self.mean_step) / 32;
        let locked = (self.mean_step - STEP).abs() < STEP * 3 / 100;
        self.drift += passed;
        let snapped = match locked {
            true => steps * STEP + (self.drift - steps * STEP) / STEP * STEP,
            false => self.drift,
        };
        self.drift -= snapped.max(0);
        snapped.max(0)
    }

    /// Takes in a frame of exactly one step.
    pub(crate) fn advance_one(&mut self) {
        self.elapsed += Duration::from_secs(1) / Self::RATE + Duration::from_nanos(1);
        self.frame_dt = Self::TICK;
        self.steps_due = 1;
        self.forced = self.must_force();
    }

    fn must_force(&self) -> bool {
        self.seek_target.is_some() || self.ticks_asked > 0
    }

    pub(crate) fn holds_this_frame(&self) -> bool {
        self.held && !self.forced
    }

    pub(crate) fn seek(&mut self, tick: u64) {
        self.seek_target = Some(tick).filter(|&tick| tick > self.ticks);
        (self.steps_due, self.ticks_asked) = (0, 0);
    }

    pub(crate) fn finish_step(&mut self) {
        self.steps += 1;
        self.ticks_asked = self.ticks_asked.saturating_sub(self.forced.into());
        self.seek_target.take_if(|target| *target <= self.ticks);
    }

    pub(crate) fn unsettle(&mut self) {
        self.unsettled_at = self.elapsed;
    }

    /// Whether more than a second has passed since a module was loaded or activated.
    pub(crate) fn is_steady(&self) -> bool {
        self.elapsed - self.unsettled_at > Duration::from_millis(1001)
    }
}

fn as_factor(factor: f32) -> f32 {
    if factor.is_nan() { 1.0 } else { factor.clamp(0.0, 1000.0) }
}
