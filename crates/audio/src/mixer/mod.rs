//! The real-time half: voices into buses, buses into the master, the master through a limiter.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bus;
mod feed;
mod kernel;
mod limiter;
pub(crate) mod message;
mod timeline;
mod voice;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use feed::Feed;
use rtrb::{Consumer, Producer, RingBuffer};
pub(crate) use timeline::{ONE, Timeline, seconds};

use self::bus::Bus;
use self::feed::Stream;
use self::kernel::Kernel;
use self::limiter::{LOOKAHEAD, Limiter};
use self::message::{Command, Link, NOT_BEGUN};
use self::voice::Voice;
use crate::AudioError;
use crate::decode::RATES;
use crate::error::check_range;
use crate::resample::Resampler;
use crate::streamer::Streamer;

/// Everything is mixed at this rate, so a change of device touches no loaded sound.
pub(crate) const MIX_RATE: u32 = 48_000;
/// The frames that are mixed at a time, and the length of the shortest ramp: 5.3 ms.
pub(crate) const BLOCK: usize = 256;
pub(crate) const MAX_PITCH: f32 = 16.0;
pub(crate) const MAX_BUSES: usize = 32;

#[repr(align(64))]
struct Block([[f32; BLOCK]; 2]);

impl Default for Block {
    fn default() -> Self {
        Self([[0.0; BLOCK]; 2])
    }
}

/// Turns what its [`Audio`](crate::Audio) asks for into samples. It opens no device, and can
/// move to any thread.
pub struct Mixer {
    commands: Consumer<Command>,
    ended: Producer<(usize, Feed)>,
    places: Arc<[AtomicU64]>,
    kernel: Kernel,
    voices: Vec<Option<Voice>>,
    /// The slots that hold a voice, oldest first.
    playing: Vec<usize>,
    streams: Vec<Stream>,
    /// Here unless it has its own thread, or nobody listens.
    streamer: Option<Streamer>,
    buses: Vec<Bus>,
    limiter: Limiter,
    output: [[f32; 2]; BLOCK],
    /// How much of `output` has been given out; `None` before the first block.
    given: Option<usize>,
    /// Frames that `skip` still has to pass.
    owed: usize,
    rate: u32,
    resampler: Option<Box<Resampler>>,
}

engine_core::opaque_debug!(Mixer);

impl Mixer {
    pub(crate) fn new(slots: usize, simd: bool) -> (Self, Link) {
        let (sender, commands) = RingBuffer::new(2 * (slots + MAX_BUSES));
        let (ended, receiver) = RingBuffer::new(slots);
        let (streamer, orders, rings) = Streamer::new();
        let places: Arc<[_]> = (0..slots).map(|_| AtomicU64::new(NOT_BEGUN)).collect();
        let link = Link { commands: sender, orders, ended: receiver, places: places.clone() };
        let mixer = Self {
            commands,
            ended,
            places,
            kernel: if simd { Kernel::fastest() } else { Kernel::Plain },
            voices: (0..slots).map(|_| None).collect(),
            playing: Vec::with_capacity(slots),
            streams: rings.into_iter().map(Stream::new).collect(),
            streamer: Some(streamer),
            buses: Vec::with_capacity(MAX_BUSES),
            limiter: Limiter::new(),
            output: [[0.0; 2]; BLOCK],
            given: None,
            owed: 0,
            rate: MIX_RATE,
            resampler: None,
        };
        (mixer, link)
    }

    /// The frames a second that [`render`](Self::render) gives: 48,000 at first.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Changes the output's rate. What is playing goes on at the same pitch. It allocates.
    pub fn set_rate(&mut self, rate: u32) -> Result<(), AudioError> {
        check_range("the output's rate", rate, RATES)?;
        if std::mem::replace(&mut self.rate, rate) != rate {
            self.resampler = (rate != MIX_RATE).then(|| Box::new(Resampler::new(MIX_RATE, rate)));
        }
        Ok(())
    }

    /// Moves the decoding of [`Music`](crate::Music) to a thread, for a mixer that must keep up
    /// with a device. Without this, `render` decodes it, and its output repeats exactly.
    pub fn stream_in_background(&mut self) -> Result<(), AudioError> {
        self.streamer.take().map_or(Ok(()), Streamer::spawn)
    }

    /// Writes the next `[left, right]` frames, each sample within -1 and 1.
    ///
    /// The sound does not depend on how it is cut into calls. It takes no lock, and apart from
    /// [decoding music](Self::stream_in_background), neither allocates nor frees.
    pub fn render(&mut self, frames: &mut [[f32; 2]]) {
        let Some(mut resampler) = self.resampler.take() else { return self.render_mix(frames) };
        for frame in frames {
            *frame = loop {
                if let Some(frame) = resampler.pull() {
                    break frame.map(|sample| sample.clamp(-1.0, 1.0));
                }
                let mut input = [[0.0; 2]];
                self.render_mix(&mut input);
                resampler.push(input[0]);
            };
        }
        self.resampler = Some(resampler);
    }

    fn render_mix(&mut self, mut frames: &mut [[f32; 2]]) {
        while !frames.is_empty() {
            let from = match self.given {
                Some(given) if given < BLOCK => given,
                given => {
                    self.mix_voices();
                    self.mix_buses();
                    // The limiter's delay is cut off the front.
                    given.map_or(LOOKAHEAD, |_| 0)
                }
            };
            let (now, rest) = frames.split_at_mut(frames.len().min(BLOCK - from));
            now.copy_from_slice(&self.output[from..from + now.len()]);
            (self.given, frames) = (Some(from + now.len()), rest);
        }
    }

    /// Stops mixing and decoding for good; `skip` then keeps time.
    pub(crate) fn mute(&mut self) {
        (self.kernel, self.streamer) = (Kernel::Mute, None);
    }

    pub(crate) fn skip(&mut self, frames: usize) {
        self.owed += frames;
        while self.owed >= BLOCK {
            self.owed -= BLOCK;
            self.mix_voices();
        }
    }

    fn obey(&mut self) {
        for _ in 0..self.commands.slots() {
            match self.commands.pop() {
                Ok(Command::Start(slot, start)) => {
                    self.voices[slot] = Some(Voice::new(start, &mut self.streams));
                    self.playing.push(slot);
                }
                Ok(Command::Voice(slot, controls)) => {
                    self.voices[slot].iter_mut().for_each(|voice| voice.set(controls));
                }
                Ok(Command::Bus(index, controls)) => {
                    self.buses.resize_with(self.buses.len().max(index + 1), Bus::default);
                    self.buses[index].controls = controls;
                }
                Err(_) => break,
            }
        }
        for index in 0..self.buses.len() {
            let controls = self.buses[index].controls;
            let is_parent_paused = index > 0 && self.buses[controls.parent].is_paused;
            self.buses[index].is_paused = controls.paused || is_parent_paused;
        }
    }

    /// Starts, on the exact frame, each voice whose leader ends or starts to fade in this block.
    fn follow_cues(&mut self) {
        for &slot in &self.playing {
            let Some(cue) = self.voices[slot].as_ref().and_then(|voice| voice.cue) else {
                continue;
            };
            let mut delay = 0;
            if let Some(leader) = self.voices[cue.slot].as_mut().filter(|v| v.serial == cue.serial)
            {
                let is_paused = self.buses.get(leader.controls.bus).is_none_or(|bus| bus.is_paused);
                let left = leader.frames_left(&self.streams).filter(|_| !is_paused);
                let Some(left) = left.filter(|&left| left < cue.overlap + BLOCK as u64) else {
                    continue;
                };
                delay = left.saturating_sub(cue.overlap) as usize;
                if cue.overlap > 0 {
                    leader.fade_out((left / BLOCK as u64) as u32);
                }
            }
            self.voices[slot].iter_mut().for_each(|voice| voice.begin(delay));
        }
    }

    fn mix_voices(&mut self) {
        self.obey();
        self.streamer.iter_mut().for_each(Streamer::fill);
        self.follow_cues();
        self.playing.retain(|&slot| {
            let Some(voice) = &mut self.voices[slot] else { return false };
            let Some(bus) = self.buses.get_mut(voice.controls.bus) else { return true };
            bus.has_input = true;
            if voice.mix(self.kernel, &mut self.streams, &mut bus.block, bus.is_paused) {
                if voice.cue.is_none() {
                    self.places[slot].store(voice.place(), Ordering::Relaxed);
                }
                return true;
            }
            if let Some(Voice { feed, .. }) = self.voices[slot].take() {
                let _has_room = self.ended.push((slot, feed));
            }
            false
        });
    }

    fn mix_buses(&mut self) {
        for index in (0..self.buses.len()).rev() {
            let duck = self.buses[index].controls.duck;
            let duck = duck.filter(|&(by, _)| self.buses.get(by).is_some_and(|by| by.sounding > 0));
            let (parents, [bus, ..]) = self.buses.split_at_mut(index) else { continue };
            bus.process(duck.map_or(1.0, |(_, gain)| gain));
            match parents.get_mut(bus.controls.parent) {
                None => self.limiter.process(&bus.block, &mut self.output),
                Some(parent) if bus.has_input => {
                    let sums = parent.block.0.as_flattened_mut().iter_mut();
                    sums.zip(bus.block.0.as_flattened()).for_each(|(sum, sample)| *sum += sample);
                    parent.has_input = true;
                }
                Some(_) => {}
            }
            if std::mem::take(&mut bus.has_input) {
                bus.block = Block::default();
            }
        }
    }
}
