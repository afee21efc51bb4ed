//! One playing sound. Its gains go in a straight line across each block, from where they were
//! to where they should be, so that no change can make a step.

use std::f32::consts::FRAC_PI_2;

use super::feed::{Cursor, Feed, Stream};
use super::kernel::{Gains, Kernel, Target};
use super::message::{Cue, Start, VoiceControls};
use super::{BLOCK, Block, ONE};

/// A value on its way to another, in equal steps of one block.
struct Ramp {
    value: f32,
    target: f32,
    blocks: u32,
}

impl Ramp {
    fn at(value: f32) -> Self {
        Self { value, target: value, blocks: 0 }
    }

    fn aim(&mut self, target: f32, blocks: u32) {
        (self.target, self.blocks) = (target, blocks.max(1));
    }

    fn advance(&mut self) -> f32 {
        self.blocks = self.blocks.saturating_sub(1);
        self.value += (self.target - self.value) / (self.blocks + 1) as f32;
        if self.blocks == 0 {
            self.value = self.target;
        }
        self.value
    }
}

const PITCH_BLOCKS: u32 = 3;

pub(super) struct Voice {
    pub serial: u64,
    pub feed: Feed,
    pub controls: VoiceControls,
    /// Set while it waits for another voice to end.
    pub cue: Option<Cue>,
    /// Frames of the next block before it starts.
    delay: usize,
    cursor: Cursor,
    /// The seek that `cursor` follows.
    epoch: u64,
    volume: Ramp,
    pitch: Ramp,
    /// Fading in and out, from 0 to 1, heard at equal power.
    presence: Ramp,
    is_stopping: bool,
    gains: [f32; 2],
    /// A start from the first frame is not ramped, and so keeps its attack.
    is_fresh: bool,
}

impl Voice {
    pub(super) fn new(start: Start, streams: &mut [Stream]) -> Self {
        let Start { serial, feed, timeline, controls, fade_in, cue } = start;
        let mut voice = Self {
            serial,
            feed,
            controls,
            cue,
            delay: 0,
            cursor: Cursor { timeline, place: 0, step: ONE, looping: false, in_seam: false },
            epoch: 0,
            volume: Ramp::at(controls.volume),
            pitch: Ramp::at(controls.pitch),
            presence: Ramp::at(1.0),
            is_stopping: false,
            gains: [0.0; 2],
            is_fresh: controls.from == 0 && fade_in == 0,
        };
        if fade_in > 0 {
            voice.presence = Ramp { value: 0.0, target: 1.0, blocks: fade_in };
        }
        voice.set(controls);
        voice.jump(streams);
        voice
    }

    pub(super) fn set(&mut self, controls: VoiceControls) {
        if (controls.volume, controls.volume_blocks)
            != (self.controls.volume, self.controls.volume_blocks)
        {
            self.volume.aim(controls.volume, controls.volume_blocks);
        }
        if controls.pitch != self.pitch.target {
            self.pitch.aim(controls.pitch, PITCH_BLOCKS);
        }
        if let Some(blocks) = controls.stop {
            self.fade_out(blocks);
        }
        self.cursor.looping = controls.looping && self.cursor.timeline.loop_length > 0;
        self.controls = controls;
    }

    pub(super) fn fade_out(&mut self, blocks: u32) {
        if !self.is_stopping || blocks < self.presence.blocks {
            self.presence.aim(0.0, blocks);
        }
        self.is_stopping = true;
    }

    /// Ends the wait for a cue, `delay` frames into the next block.
    pub(super) fn begin(&mut self, delay: usize) {
        (self.cue, self.delay) = (None, delay);
    }

    fn jump(&mut self, streams: &mut [Stream]) {
        self.epoch = self.controls.epoch;
        self.cursor.place = self.cursor.timeline.find(self.controls.from, self.cursor.looping);
        self.cursor.in_seam = false;
        if let Feed::Stream(index) = self.feed {
            streams[index].restart(self.epoch);
        }
    }

    pub(super) fn place(&self) -> u64 {
        let Cursor { timeline, place, in_seam, .. } = self.cursor;
        if in_seam { timeline.wrap(place) } else { place }
    }

    /// Output frames until its end, if it is on its way there.
    pub(super) fn frames_left(&self, streams: &[Stream]) -> Option<u64> {
        let Cursor { timeline, step, looping, .. } = self.cursor;
        let is_running = !self.controls.paused && self.cue.is_none();
        let distance = match self.feed {
            Feed::Stream(index) => streams[index].distance_left(),
            _ => (!looping).then(|| timeline.length.saturating_sub(self.place())),
        };
        distance.filter(|_| is_running).map(|distance| distance.div_ceil(step))
    }

    /// Adds one block to its bus; false when it has ended.
    pub(super) fn mix(
        &mut self,
        kernel: Kernel,
        streams: &mut [Stream],
        bus: &mut Block,
        is_bus_paused: bool,
    ) -> bool {
        let is_quiet = self.gains == [0.0; 2];
        if is_quiet && self.epoch != self.controls.epoch {
            self.jump(streams);
            self.is_fresh &= self.controls.from == 0;
        }
        self.cursor.step = (f64::from(self.pitch.advance()) * ONE as f64) as u64;
        let has_frames = match self.feed {
            Feed::Stream(index) => streams[index].refill(self.cursor.step),
            _ => true,
        };
        let is_paused = self.controls.paused || is_bus_paused || self.cue.is_some();
        let is_held = is_paused || !has_frames || self.epoch != self.controls.epoch;
        if is_held && is_quiet {
            return !self.is_stopping;
        }

        let (volume, presence) = (self.volume.advance(), self.presence.advance());
        let fade = if presence < 1.0 { (presence * FRAC_PI_2).sin() } else { 1.0 };
        let level = if is_held { 0.0 } else { volume * fade };
        let end = self.controls.sides.map(|side| side * level);
        let start = if std::mem::take(&mut self.is_fresh) { end } else { self.gains };
        self.gains = end;

        let delay = std::mem::take(&mut self.delay);
        let slope = [0, 1].map(|side| (end[side] - start[side]) / (BLOCK - delay) as f32);
        let [left, right] = bus.0.each_mut().map(|side| &mut side[delay..]);
        let mut target = Target { kernel, gains: Gains { start, slope }, left, right };
        let has_more = match &self.feed {
            Feed::Memory(sound) => self.cursor.play(sound, &mut target),
            Feed::Stream(index) => streams[*index].play(&mut self.cursor, &mut target),
            Feed::Clock => self.cursor.advance(target.frames()),
        };
        (has_more || self.epoch != self.controls.epoch) && !(self.is_stopping && presence == 0.0)
    }
}
