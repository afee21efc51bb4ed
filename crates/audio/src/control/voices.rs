//! The game's side of each voice: handles, and the slots behind them.

use engine_core::Owner;
use engine_core::glam::Vec2;

use super::play::{as_pan, as_pitch, as_volume};
use crate::mixer::message::{Cue, VoiceControls};
use crate::mixer::{BLOCK, MIX_RATE};
use crate::{Listener, Play};

/// A handle to one playing of a sound. After that has ended, using the handle does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Voice {
    pub(super) slot: usize,
    pub(super) serial: u64,
}

impl Voice {
    /// The handle of no voice, and the default.
    pub const NONE: Self = Self { slot: 0, serial: 0 };
}

pub(super) struct Slot {
    pub voice: Voice,
    pub owner: Option<Owner>,
    pub play: Play,
    /// Started by the music queue, and so outside the voice limit.
    pub is_queued: bool,
    pub cue: Option<Cue>,
    pub volume_fade: f32,
    pub paused: bool,
    /// The seconds of the fade-out, once it is stopped.
    pub stop: Option<f32>,
    /// Whether `play.from` is a seek that the mixer has not been told.
    pub seeks: bool,
    /// What the mixer was last told; `None` until the voice has been started there.
    pub sent: Option<VoiceControls>,
    pub stream: Option<usize>,
    /// In seconds, once the sound is loaded.
    pub duration: f32,
}

impl Slot {
    pub(super) fn new(voice: Voice, owner: Option<Owner>, play: Play) -> Self {
        Self {
            voice,
            owner,
            play,
            is_queued: false,
            cue: None,
            volume_fade: 0.0,
            paused: false,
            stop: None,
            seeks: true,
            sent: None,
            stream: None,
            duration: 0.0,
        }
    }

    /// Whether it counts towards the voice limit.
    pub(super) fn is_counted(&self) -> bool {
        self.stop.is_none() && !self.is_queued
    }

    /// `epoch` is an unused one, for a seek.
    pub(super) fn controls(&self, listener: &Listener, epoch: u64) -> VoiceControls {
        let play = &self.play;
        VoiceControls {
            bus: play.bus.0,
            volume: play.volume,
            volume_blocks: blocks(self.volume_fade),
            sides: listener.sides(play.pan, play.position),
            pitch: play.pitch,
            looping: play.looping,
            paused: self.paused,
            stop: self.stop.map(blocks),
            epoch: self.sent.filter(|_| !self.seeks).map_or(epoch, |sent| sent.epoch),
            from: frames(play.from),
        }
    }
}

/// Negative and NaN times come out as 0.
pub(super) fn frames(seconds: f32) -> u64 {
    ((f64::from(seconds) * f64::from(MIX_RATE)).round() as u32).into()
}

pub(super) fn blocks(seconds: f32) -> u32 {
    frames(seconds).div_ceil(BLOCK as u64) as u32
}

/// Changes one voice. Every change is ramped over at least 5 ms, so none clicks.
pub struct VoiceMut<'a>(pub(super) Option<&'a mut Slot>);

engine_core::opaque_debug!(VoiceMut<'_>);

impl VoiceMut<'_> {
    fn change(&mut self, change: impl FnOnce(&mut Slot)) -> &mut Self {
        if let Some(slot) = &mut self.0 {
            change(slot);
        }
        self
    }

    /// See [`Play::volume`].
    pub fn set_volume(&mut self, volume: f32) -> &mut Self {
        self.fade_to(volume, 0.0)
    }

    /// Goes to a volume over some seconds.
    pub fn fade_to(&mut self, volume: f32, seconds: f32) -> &mut Self {
        self.change(|slot| (slot.play.volume, slot.volume_fade) = (as_volume(volume), seconds))
    }

    /// See [`Play::pan`].
    pub fn set_pan(&mut self, pan: f32) -> &mut Self {
        self.change(|slot| slot.play.pan = as_pan(pan))
    }

    /// See [`Play::pitch`].
    pub fn set_pitch(&mut self, pitch: f32) -> &mut Self {
        self.change(|slot| slot.play.pitch = as_pitch(pitch))
    }

    /// See [`Play::at`].
    pub fn set_position(&mut self, position: Vec2) -> &mut Self {
        self.change(|slot| slot.play.position = Some(position))
    }

    /// With the loop turned off, it plays on to the file's end. `Music` is decoded half a second
    /// ahead, and the change counts from there.
    pub fn set_looping(&mut self, looping: bool) -> &mut Self {
        self.change(|slot| slot.play.looping = looping)
    }

    /// Holds it where it is.
    pub fn pause(&mut self) -> &mut Self {
        self.change(|slot| slot.paused = true)
    }

    /// Goes on after a pause.
    pub fn resume(&mut self) -> &mut Self {
        self.change(|slot| slot.paused = false)
    }

    /// Jumps to this many seconds from the sound's start.
    pub fn seek(&mut self, seconds: f32) -> &mut Self {
        self.change(|slot| (slot.play.from, slot.seeks) = (seconds, true))
    }

    /// Ends it.
    pub fn stop(&mut self) {
        self.fade_out(0.0);
    }

    /// Ends it over some seconds.
    pub fn fade_out(&mut self, seconds: f32) {
        self.change(|slot| slot.stop = Some(seconds.min(slot.stop.unwrap_or(seconds))));
    }
}
